import { inLanguage } from "..";
import type { ScreenTexts } from "./en";

/** The first screen's texts and all the others', for code that is loaded on demand. */
export const t = inLanguage(
  import.meta.glob<ScreenTexts>(["./*.ts", "!./index.ts"], { import: "default", eager: true }),
);
