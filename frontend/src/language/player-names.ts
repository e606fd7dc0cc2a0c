/** How a player's name is shown. */

import type { Me, Named } from "../api/shapes";
import { verbatim } from "../platform/translatable";
import { t } from ".";
import english, { type Texts } from "./texts/en";

/** Cyrillic and Greek letters, and a digit, that pass for the Latin ones in "You" and "Bot". */
const LOOKALIKES: [RegExp, string][] = [
  [/[\u043e\u03bf]|0(?=\p{L})/gu, "o"],
  [/[\u0443\u04af\u03c5]/g, "y"],
  [/[\u0432\u03b2]/g, "b"],
  [/[\u0442\u03c4]/g, "t"],
];

function lettersOf(text: string): string {
  const plain = text.normalize("NFKD").toLowerCase();
  return LOOKALIKES.reduce((sofar, [them, it]) => sofar.replace(them, it), plain).replace(
    /\P{L}/gu,
    "",
  );
}

/** Whether it reads as one of the page's own words for the viewer or a bot, or ends in "(you)". */
function posesAsLabel(name: string, { seats, party, board }: Texts): boolean {
  const labels = [...Object.values(seats), party.bot(1), party.player(1)].map(lettersOf);
  const aside = /[([].*/.exec(name.normalize("NFKC"))?.[0] ?? "";
  return labels.includes(lettersOf(name)) || lettersOf(aside) === lettersOf(board.you);
}

/** As its owner would type it. */
export function bareName({ name, name_generated }: Named): string {
  const [adjective = "", animal = "", number = ""] = name.split(" ");
  return name_generated ? t.generatedName(adjective, animal, number) : name;
}

/** For telling apart those who share a browser, who may not know their own generated names. */
export function familiarNameOf(player: Me): string {
  const [club] = player.clubs;
  return club ? verbatim(club.nickname) : nameOf(player);
}

/** A club's key is told no ids. */
export const nicknameOf = (member: { player_id?: string; name: string }): string =>
  nameOf({ player_id: "", ...member, name_generated: false });

export function nameOf(player: Named): string {
  const name = bareName(player);
  const poses = !player.name_generated && [t, english].some((texts) => posesAsLabel(name, texts));
  const tag = player.player_id && ` #${player.player_id.slice(0, 4)}`;
  return verbatim(poses ? `“${name}”${tag}` : name);
}
