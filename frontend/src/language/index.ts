/** The page's language. docs/page.md says how to add one. */

import { signal } from "@preact/signals";
import { loadCode } from "../net/fresh-code";
import { remembered } from "../platform/storage";
import english, { type Texts } from "./texts/en";

const others = import.meta.glob<Texts>(["./texts/*.ts", "!./texts/en.ts"], { import: "default" });

/** Each language's name for itself, by its code. */
export const LANGUAGES: Record<string, string> = { en: "English", sw: "Kiswahili" };

const chosen = remembered<string>("language");
export const language = signal("en");

const texts = signal<Texts>(english);
/** The first screen's texts. A component that reads them renders again when the language changes. */
export const t = new Proxy(english, { get: (_, key) => texts.value[key as keyof Texts] });

/** The same for a folder of texts that comes with a screen's code, given as its files by path. */
export function inLanguage<T extends object>(files: Record<string, T>): T {
  const fileOf = (code: string): T | undefined =>
    Object.entries(files).find(([path]) => path.endsWith(`/${code}.ts`))?.[1];
  return new Proxy({} as T, {
    get: (_, key) => (fileOf(language.value) ?? fileOf("en"))?.[key as keyof T],
  });
}

async function load(code: string): Promise<void> {
  const loader = others[`./texts/${code}.ts`];
  texts.value = loader ? await loadCode(loader) : english;
  document.documentElement.lang = code;
  language.value = code;
}

export function loadFirstLanguage(): Promise<void> {
  const wishes = [chosen.value, ...navigator.languages.map((tag) => tag.split("-")[0] ?? "")];
  return load(wishes.find((code) => code in LANGUAGES) ?? "en").catch(() => {});
}

export function chooseLanguage(code: string): Promise<void> {
  chosen.value = code;
  return load(code);
}

/** The browser's own variety of the page's language, such as en-GB, if it has one. */
export function locale(): string {
  const isVariety = (tag: string): boolean => new RegExp(`^${language.value}-[A-Z]{2}$`).test(tag);
  return navigator.languages.find(isVariety) ?? language.value;
}

const DATES = {
  short: { day: "numeric", month: "short" },
  medium: { day: "numeric", month: "short", year: "numeric" },
  long: { day: "numeric", month: "long", year: "numeric" },
  full: { weekday: "long", day: "numeric", month: "long", year: "numeric" },
  month: { month: "long", year: "numeric" },
  initial: { weekday: "narrow" },
} as const;

export const format = {
  number: (value: number): string => value.toLocaleString(locale()),
  /** A table's is in fours, and a club's in threes. */
  code: (code: string): string => code.replace(code.length % 4 ? /...\B/g : /....\B/g, "$& "),
  seconds: (ms: number): string => t.seconds((ms / 1000).toFixed(2)),
  /** Such as 2:05, or 1:02:05. */
  clock(ms: number): string {
    const [hours, rest] = [Math.floor(ms / 3_600_000), new Date(ms).toISOString().slice(14, 19)];
    return hours ? `${hours}:${rest}` : rest.replace(/^0/, "");
  },
  /** A Daily's date, which is the same in every time zone. */
  day: (day: string, form: keyof typeof DATES): string =>
    new Date(day).toLocaleDateString(locale(), { ...DATES[form], timeZone: "UTC" }),
  localDay: (at: string): string => new Date(at).toLocaleDateString(locale(), DATES.medium),
  localTime: (at: Date): string =>
    at.toLocaleTimeString(locale(), { hour: "2-digit", minute: "2-digit" }),
};
