/** Opens a tournament's lobby, and shows its wall. */

import { clubs, refusalOf } from "../../api/clubs";
import { scores } from "../../api/scores";
import { tournaments } from "../../api/tournaments";
import { randomText } from "../../identity/token";
import { words } from "../../language/club";
import { lastOf } from "../../platform/lists";
import { go, route } from "../../platform/router";
import { read, write } from "../../platform/storage";
import { Refusal } from "../../widgets/attempt";

async function clubToHost(wanted: string): Promise<{ id: string | null; code: string }> {
  const own = (await scores.me()).clubs.filter((club) => club.organiser);
  return (
    own.find((club) => club.id === wanted) ??
    lastOf(own) ??
    clubs.create(words.defaultName, words.defaultNickname, randomText(), false).catch((error) => {
      const said = words.refusals[refusalOf(error) ?? ""];
      throw said ? new Refusal(said) : error;
    })
  );
}

export async function openTournament(clubId?: string): Promise<string> {
  const from = route.value;
  const { id, code } = await (clubId ? clubs.get(clubId) : clubToHost(read("hosted")));
  await tournaments.open(id ?? "");
  write("hosted", id ?? "");
  if (route.value === from) go(`club/${code}/wall`);
  return "";
}
