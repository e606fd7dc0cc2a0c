import { inLanguage } from "..";
import type { TournamentTexts } from "./en";

export const words = inLanguage(
  import.meta.glob<TournamentTexts>(["./*.ts", "!./index.ts"], { import: "default", eager: true }),
);
