import { inLanguage } from "..";
import type { ClubTexts } from "./en";

export const words = inLanguage(
  import.meta.glob<ClubTexts>(["./*.ts", "!./index.ts"], { import: "default", eager: true }),
);
