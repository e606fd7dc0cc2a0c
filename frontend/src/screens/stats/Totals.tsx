import type { JSX } from "preact";
import type { Player } from "../../api/shapes";
import { format } from "../../language";
import { nameOf } from "../../language/player-names";
import { t } from "../../language/screens";
import { Tiles } from "../../widgets/figures/Figures";

export function Totals({ player }: { player: Player }): JSX.Element {
  const tiles: [string, number][] = [
    [t.stats.streak, player.current_streak],
    [t.stats.longest, player.longest_streak],
    [t.stats.dailies, player.dailies_played],
    [t.stats.played, player.matches_played],
    [t.stats.won, player.matches_won],
    [t.stats.best, player.best_points],
  ];
  return (
    <>
      <h2>{nameOf(player)}</h2>
      <Tiles tiles={tiles.map(([label, figure]) => [label, format.number(figure)])} />
    </>
  );
}
