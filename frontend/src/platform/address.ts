/**
 * Reads an address as chat apps, mail clients and people leave it. Each screen knows the form of
 * what follows its name, takes that much, and ignores the rest.
 */

import figures from "../language/figures.json";
import { isDay, isWeek } from "./dates";

/** The kind of link that is cut short, or the part of an address that cannot exist. */
export type AddressFault = LinkKind | "day" | "week" | "month" | "period" | "screen";
type LinkKind = "match" | "replay" | "challenge" | "friend";

export interface Address {
  /** The screen's name, and then its own parts. Empty for the first screen. */
  parts: string[];
  fault?: AddressFault;
}

type Reader = (rest: string) => string[] | AddressFault;

const TABLE_VIEWS = ["lobby", "match", "replay"] as const;
export type TableView = (typeof TABLE_VIEWS)[number];

const CLUB_VIEWS = "board invite members settings projector tournament wall standings".split(" ");

const NAMED_PERIODS = ["today", "yesterday", "this-week", "last-week", "all-time"];

/** Undoes escaping, twice since redirectors escape again, and what word processors do. */
function tidy(text: string): string {
  const unescaped = (escaped: string): string =>
    escaped.replace(/(%[0-9a-f]{2})+/gi, (run) => new URLSearchParams(`a=${run}`).get("a") ?? "");
  return unescaped(unescaped(text))
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .replace(/[\p{Pd}\u2212]/gu, "-");
}

/** The word that the text starts with, if it is one of these. */
function oneOf(words: readonly string[], text = ""): string[] {
  const starts = (word: string): boolean =>
    new RegExp(`^${word.replace("-", "[-_. ]?")}(?![a-z\\d])`, "i").test(text);
  return words.filter(starts);
}

/** A mail client may have broken the line anywhere in it. */
function hexId(rest: string): string | undefined {
  return /^[^a-z\d]*([a-f\d]{32})/.exec(rest.toLowerCase().replace(/[\s>-]/g, ""))?.[1];
}

const uuidIn = (rest: string): string | undefined =>
  hexId(rest)?.replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");

function matchId(kind: LinkKind): Reader {
  return (rest) => {
    const id = uuidIn(rest);
    return id ? [id] : kind;
  };
}

const friend: Reader = (rest) => {
  const id = hexId(rest);
  return id ? [id] : "friend";
};

/** With its sender's id cut short, it still opens the Daily. */
const daily: Reader = (rest) => {
  const id = hexId(rest);
  return id ? [id] : [];
};

function codeIn(typed: string, length: number): string | undefined {
  const form = `^[^a-z\\d]*((?:[a-z\\d][\\s._>-]*){${length - 1}}[a-z\\d])(?![a-z\\d])`;
  return new RegExp(form, "i").exec(typed)?.[1]?.replace(/\s*\n[\s>]*/g, "");
}

/** The server judges a code. One of the wrong length is kept as typed, to be mended in the form. */
const asTyped = (typed: string): string[] => (/[\p{L}\p{N}]/u.test(typed) ? [typed] : []);

const table: Reader = (rest) => {
  const [typed = "", view] = rest.split("/");
  const code = codeIn(typed, figures.codeLength);
  return code ? [code, ...oneOf(TABLE_VIEWS, view)] : asTyped(typed);
};

const twoDigits = (digits = ""): string => digits.padStart(2, "0");

function periodIn(text: string): string[] | AddressFault {
  const week = /^(\d{4})[-_. ]*w(?:eek)?[-_. ]*(\d\d?)(?!\d)/i.exec(text);
  if (week) {
    const key = `${week[1]}-W${twoDigits(week[2])}`;
    return isWeek(key) ? [key] : "week";
  }
  if (/^\d/.test(text)) {
    const day = /^(\d{4})[-_. ]?(\d\d?)[-_. ]?(\d\d?)(?!\d)/.exec(text);
    const key = `${day?.[1]}-${twoDigits(day?.[2])}-${twoDigits(day?.[3])}`;
    return isDay(key) ? [key] : "day";
  }
  const named = oneOf(NAMED_PERIODS, text);
  return named.length || !/^[a-z]/i.test(text) ? named : "period";
}

const leaderboard: Reader = (rest) => {
  const [typed = "", typedView, typedCursor = ""] = rest.split("/").filter(Boolean);
  const period = periodIn(typed);
  if (typeof period === "string" || !period.length) return period;
  const view = oneOf(["top", "me", "friends"], typedView);
  const cursor = view.length ? (/^[\w-]+/.exec(typedCursor) ?? []) : [];
  return [...period, ...view, ...cursor];
};

const archive: Reader = (rest) => {
  if (!/^[a-z\d]/i.test(rest)) return [];
  const [, year, month] = /^(\d{4})[-_./ ](\d\d?)(?!\d)/.exec(rest) ?? [];
  const key = `${year}-${twoDigits(month)}`;
  return isDay(`${key}-01`) ? [key] : "month";
};

function clubPeriodIn(text: string): string[] | AddressFault {
  const ends = text.split(/\.{2,}(?=\d)/, 2).map(periodIn);
  if (ends.length > 1) return ends.every((end) => isDay(end[0] ?? "")) ? [ends.join("..")] : "day";
  if (/^\d{4}-\d\d?(?!-?\d)/.test(text)) return archive(text);
  const month = oneOf(["this-month", "last-month"], text);
  return month.length ? month : periodIn(text);
}

const club: Reader = (rest) => {
  const [typed = "", typedView, typedPeriod = ""] = rest.split("/");
  const code = codeIn(typed, figures.clubCodeLength);
  if (!code) return asTyped(typed);
  const view = oneOf(CLUB_VIEWS, typedView);
  if (view[0] === "standings") {
    const id = uuidIn(typedPeriod);
    return id ? [code, ...view, id] : [code, "board"];
  }
  const period = view.length ? clubPeriodIn(typedPeriod) : [];
  return typeof period === "string" ? period : [code, ...view, ...period];
};

const READERS = {
  match: matchId("match"),
  replay: matchId("replay"),
  challenge: matchId("challenge"),
  daily,
  friend,
  player: friend,
  table,
  club,
  players: () => [],
  leaderboard,
  archive,
  settings: (rest) => oneOf(["transfer"], rest),
  menu: () => [],
  learn: () => [],
  drill: () => [],
  stats: (rest) => oneOf(["30", "90"], rest),
  help: () => [],
  privacy: () => [],
} satisfies Record<string, Reader>;

export type ScreenName = keyof typeof READERS;

/** Takes a whole link with words around it, or only its `#` and what follows. */
export function readAddress(link: string): Address {
  const text = tidy(link);
  const found =
    /#!?(\/+)([a-z]*)(?:\/+([^?&]*))?/i.exec(text) ?? /#!?()([a-z]+)(?:\/+([^?&]*))?/i.exec(text);
  const [, slash, typed = "", rest = ""] = found ?? [];
  const name = typed.toLowerCase();
  // Some apps add a fragment of their own to a link that has none.
  if (!Object.keys(READERS).includes(name))
    return slash && name ? { parts: [name], fault: "screen" } : { parts: [] };
  const read = READERS[name as ScreenName](rest);
  return typeof read === "string" ? { parts: [name], fault: read } : { parts: [name, ...read] };
}
