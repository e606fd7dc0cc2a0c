import type { Me } from "../../api/shapes";

/** A club's own link enters any tournament that is on, which its organiser seldom means to do. */
export const addressOf = ({ code, organiser }: Me["clubs"][number]): string =>
  `#/club/${code}${organiser ? "/board" : ""}`;
