/** What the coach noticed in a replay: as marks on its slider, and as a list to jump from. */

import type { JSX } from "preact";
import { coachTexts, momentWords } from "../../coach/words";
import { FactKind } from "../../generated/spoons/game/v1/coach_pb";
import type { GetReplayResponse } from "../../generated/spoons/game/v1/replay_pb";
import { t } from "../../language/screens";
import { standInSpans } from "../../match/finished/replay";
import { coach } from "../../platform/settings";

export interface Moment {
  atMs: number;
  deal: number;
  seat: number;
  words: string;
  byBot: boolean;
}

/** With the coach off, only who was playing is told. */
export function momentsOf({ deals, game }: GetReplayResponse): Moment[] {
  const all = deals
    .flatMap(({ reviews }) => reviews)
    .flatMap(({ deal, seat, facts }) =>
      facts.flatMap((fact) => {
        const [words, byBot] = [momentWords(fact, game), fact.kind === FactKind.STOOD_IN];
        return words && (byBot || coach.value === "on")
          ? { atMs: fact.atMs, deal, seat, words, byBot }
          : [];
      }),
    );
  return all.sort((a, b) => a.atMs - b.atMs);
}

export function SliderMarks({
  replay,
  moments,
}: {
  replay: GetReplayResponse;
  moments: Moment[];
}): JSX.Element {
  const share = (ms: number): string => `${(100 * ms) / replay.lengthMs}%`;
  return (
    <span class="slider-marks" aria-hidden="true">
      {standInSpans(replay).map(([from, to]) => (
        <i
          key={`bot ${from}`}
          data-stand-in
          style={{ left: share(from), width: share(to - from) }}
        />
      ))}
      {moments.map(
        ({ atMs, byBot }, at) => byBot || <i key={at} data-moment style={{ left: share(atMs) }} />,
      )}
    </span>
  );
}

interface ListProps {
  moments: Moment[];
  names: string[];
  onJump(deal: number, atMs: number): void;
}

export function MomentList({ moments, names, onJump }: ListProps): JSX.Element | null {
  if (!moments.length) return null;
  return (
    <section id="moments">
      <h2 class="list-title">{coachTexts().moments.title}</h2>
      <ul class="lines-list">
        {moments.map(({ atMs, deal, seat, words }, at) => (
          <li key={at}>
            <button type="button" class="row-title" onClick={() => onJump(deal, atMs)}>
              <span>{words}</span>
              <span class="quiet">{`${t.table.deal(deal)} · ${names[seat]}`}</span>
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
