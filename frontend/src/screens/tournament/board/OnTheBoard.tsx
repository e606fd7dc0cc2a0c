/** What a club's board says of its tournaments: the one that is on, and those that are over. */

import type { JSX } from "preact";
import type { InClubProps } from "../../../api/clubs";
import { type Finished, tournaments } from "../../../api/tournaments";
import { Icon } from "../../../art/Icon";
import type { TournamentView } from "../../../generated/spoons/game/v1/tournament_pb";
import { format } from "../../../language";
import { t } from "../../../language/screens";
import { words } from "../../../language/tournament";
import { useLoaded } from "../../../loading/loading";
import { usePolled } from "../../../loading/polling";
import { isOn } from "../../../match/tournament/stages";
import { verbatim } from "../../../platform/translatable";
import { NewTournament } from "../NewTournament";

const LEAST_POLL_MS = 4000;
/** So that a whole club on one address asks at most 600 times a minute, which its limit allows. */
const POLL_MS_A_MEMBER = 100;
const MOST_LISTED = 3;

export interface Latest {
  view?: TournamentView;
  /** Whether there has been an answer or a failure. */
  isKnown: boolean;
}

export function useLatest({ id, members }: InClubProps["club"]): Latest {
  const everyMs = Math.max(LEAST_POLL_MS, members.length * POLL_MS_A_MEMBER);
  const { value, failure } = usePolled(() => tournaments.latest(id), id, everyMs);
  return { view: value === "gone" ? undefined : value?.view, isKnown: Boolean(value ?? failure) };
}

type Props = Pick<InClubProps, "club"> & Pick<Latest, "view">;

export function OnNow({ club, own, view }: Props & Pick<InClubProps, "own">): JSX.Element | null {
  const { tournament, part } = view ?? {};
  if (!isOn(tournament))
    return own.organiser ? <NewTournament club={club.id} class="button" /> : null;
  const isIn = part?.entrant && !part.left;
  return (
    <div class="row">
      {own.organiser && (
        <a class="button primary" data-action="new-tournament" href={`#/club/${club.code}/wall`}>
          {words.board.wall}
          <small>{words.board.isOn}</small>
        </a>
      )}
      {!part?.removed && (
        <a
          class={own.organiser ? "button" : "button primary"}
          data-action="enter"
          href={`#/club/${club.code}/tournament`}
        >
          {isIn ? words.board.goBack : words.board.join}
          {!own.organiser && <small>{isIn ? words.board.goBackHint : words.board.isOn}</small>}
        </a>
      )}
    </div>
  );
}

export function describe({ game, rounds, entrants, started_at: at }: Finished): string {
  const when = `${format.localDay(at)}, ${format.localTime(new Date(at))}`;
  return [when, t.games[game], words.rounds(rounds), words.players(entrants)].join(" · ");
}

export function FinishedList({ club, view }: Props): JSX.Element | null {
  const key = `${club.id} ${isOn(view?.tournament)}`;
  const all = useLoaded(() => tournaments.finished(club.id), key).value ?? [];
  if (!all.length) return null;
  const row = (one: Finished): JSX.Element => (
    <a key={one.id} class="club-row" href={`#/club/${club.code}/standings/${one.id}`}>
      <span>
        <b>{one.winner ? words.board.wonBy(verbatim(one.winner)) : words.title}</b>
        <span class="quiet">{describe(one)}</span>
      </span>
      <Icon name="next" />
    </a>
  );
  return (
    <section id="tournaments" class="box">
      <h2 class="list-title">{words.board.finished}</h2>
      {all.slice(0, MOST_LISTED).map(row)}
      {all.length > MOST_LISTED && (
        <details>
          <summary class="link">{words.board.earlier(all.length - MOST_LISTED)}</summary>
          {all.slice(MOST_LISTED).map(row)}
        </details>
      )}
    </section>
  );
}
