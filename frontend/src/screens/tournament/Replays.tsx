import type { JSX } from "preact";
import { words } from "../../language/tournament";

/** The final's number is 0. */
export const roundName = (round: number): string => (round ? words.round(round) : words.final);

export function Replays({
  rounds,
}: {
  rounds: { round: number; matchId: string }[];
}): JSX.Element | null {
  if (!rounds.length) return null;
  return (
    <section id="replays" class="box stack">
      <h2>{words.board.replays}</h2>
      <div class="row">
        {rounds.map(({ round, matchId }) => (
          <a key={matchId} class="button" data-action="replay" href={`#/replay/${matchId}`}>
            {roundName(round)}
          </a>
        ))}
      </div>
    </section>
  );
}
