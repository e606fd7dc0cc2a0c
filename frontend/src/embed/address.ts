/** What a frame's address asks for. Its options may come before the `#`, or at the end. */

export type View =
  | { name: "play" | "unknown" }
  | { name: "board"; period: string }
  | { name: "club" | "wall"; key: string; period: string };

export interface Address {
  view: View;
  theme: "auto" | "light" | "dark";
  language?: string;
}

const KEY = /^[\da-f-]{36}\.[\da-f]{32}$/;

function viewOf([name = "play", ...rest]: string[]): View {
  if (name === "play") return { name };
  if (name === "board") return { name, period: rest.join("-") || "today" };
  const [key = "", ...period] = rest;
  if ((name !== "club" && name !== "wall") || !KEY.test(key)) return { name: "unknown" };
  return { name, key, period: period.join("-") || "today" };
}

export function readAddress({ search, hash }: Pick<Location, "search" | "hash">): Address {
  const [path = "", query = ""] = hash.slice(1).split("?");
  const options = new URLSearchParams(`${search}&${query}`.toLowerCase().replace(/&amp;/g, "&"));
  const theme = options.get("theme");
  const parts = path.toLowerCase().split("/").filter(Boolean);
  return {
    view: viewOf(parts.map((part) => part.replace(/%20/g, " ").replace(/%2f/g, "-").trim())),
    theme: theme === "light" || theme === "dark" ? theme : "auto",
    language: (options.get("lang") ?? options.get("language"))?.split(/[-_]/)[0],
  };
}
