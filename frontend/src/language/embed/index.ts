import { inLanguage } from "..";
import type { EmbedTexts } from "./en";

export const words = inLanguage(
  import.meta.glob<EmbedTexts>(["./*.ts", "!./index.ts"], { import: "default", eager: true }),
);
