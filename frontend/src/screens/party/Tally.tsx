import type { JSX } from "preact";
import type { FriendsTable } from "../../generated/spoons/game/v1/friends_pb";
import { nameOf } from "../../language/player-names";
import { t } from "../../language/screens";
import { useNames } from "../../players/fresh-names";

const NAMES_MS = 30_000;

/** Who has won this table's matches, the most first. */
export function Tally({ table: { people } }: { table: FriendsTable }): JSX.Element | null {
  const winners = people.filter((one) => one.wins).sort((a, b) => b.wins - a.wins);
  const names = useNames(
    winners.map((one) => one.playerId),
    NAMES_MS,
  );
  const scores = winners.map((one) => {
    const named = names.get(one.playerId);
    const name = named ? nameOf(named) : t.party.player(people.indexOf(one) + 1);
    const wins = t.party.winCount(one.wins).replace(" ", "\u00a0");
    return `${one.caller ? t.seats.south : name}\u00a0(${wins})`;
  });
  if (!scores.length) return null;
  return (
    <p id="tally" class="notice">
      <b>{t.party.tally}</b> {scores.join(" · ")}
    </p>
  );
}
