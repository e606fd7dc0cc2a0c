/**
 * Follows a club's tournaments while the page is in sight. An open stream is what gets an entrant
 * a seat, so a phone that is locked lets go of it.
 */

import { Code, ConnectError } from "@connectrpc/connect";
import { batch, signal } from "@preact/signals";
import { affinity } from "../../api/affinity";
import { game, isTurnedAway } from "../../api/game";
import type {
  Part,
  Tournament,
  TournamentView,
} from "../../generated/spoons/game/v1/tournament_pb";
import { replaceSilentConnections } from "../../net/connection";
import { isBehind } from "./stages";

export interface Seen {
  tournament?: Tournament;
  part?: Part;
  /** Moments on `performance.now()`, or 0 if there is none to come. */
  opensAt: number;
  endsAt: number;
}

export type FeedLink =
  | "connecting"
  | "live"
  | "reconnecting"
  /** Too many other tabs have it. Only a press takes it back, or they would take turns for ever. */
  | "elsewhere"
  /** The club has been deleted, or the player is no longer in it. */
  | "gone";

/** Views come about once a second. */
const SILENCE_MS = 4000;
const RETRY_MS = [0, 300, 1000, 1000, 2000];
/** For this long after a call's answer, the stream may still give views from before the call. */
const STALE_MS = 500;
/** A clock that took up every small difference would show some seconds twice. */
const JITTER_MS = 400;
const FINAL: Partial<Record<Code, FeedLink>> = {
  [Code.Aborted]: "elsewhere",
  [Code.NotFound]: "gone",
};

function steadied(before: number | undefined, inMs: number): number {
  const at = inMs && performance.now() + inMs;
  return at && before && Math.abs(at - before) < JITTER_MS ? before : at;
}

export class Feed {
  readonly seen = signal<Seen | undefined>(undefined);
  readonly link = signal<FeedLink>("connecting");
  #stream?: AbortController;
  #timer?: ReturnType<typeof setTimeout>;
  #failures = 0;
  #staleUntil = 0;

  constructor(
    readonly clubId: string,
    private readonly wall: boolean,
  ) {}

  /** Returns the function that stops. */
  follow(): () => void {
    const onVisibility = (): unknown =>
      Object.values(FINAL).includes(this.link.value) || this.open();
    affinity.joinTable(this.clubId);
    document.addEventListener("visibilitychange", onVisibility);
    this.open();
    return () => {
      document.removeEventListener("visibilitychange", onVisibility);
      this.#close();
      affinity.joinTable("");
    };
  }

  open(): void {
    const stream = this.#replace();
    if (document.hidden) return;
    this.#awaitWord();
    void this.#read(stream);
  }

  /** Takes the view that a call was answered with. */
  answered(view?: TournamentView): void {
    this.#staleUntil = performance.now() + STALE_MS;
    this.#show(view);
  }

  #close(): void {
    clearTimeout(this.#timer);
    this.#stream?.abort();
  }

  #replace(): AbortSignal {
    this.#close();
    this.#stream = new AbortController();
    return this.#stream.signal;
  }

  async #read(signal: AbortSignal): Promise<void> {
    const request = { clubId: this.clubId, wall: this.wall };
    let [views, failure]: [number, unknown] = [0, undefined];
    try {
      for await (const { view } of (await game()).watchTournament(request, { signal })) {
        if (signal.aborted) return;
        // Only a stream that has lasted is a recovery, or a flapping one would never back off.
        if (++views > 1) this.#failures = 0;
        this.#awaitWord();
        batch(() => {
          this.link.value = "live";
          if (performance.now() >= this.#staleUntil) this.#show(view);
        });
      }
    } catch (error) {
      failure = error;
    }
    if (signal.aborted) return;
    this.#close();
    const ending = FINAL[ConnectError.from(failure).code];
    if (ending) this.link.value = ending;
    else this.#openLater(!views && isTurnedAway(failure));
  }

  #openLater(elsewhere: boolean): void {
    if (elsewhere) affinity.moveOn();
    if (this.#failures > 0) this.link.value = "reconnecting";
    const wait = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)] ?? 0;
    // Spread out, so that a whole room does not return at one instant.
    this.#timer = setTimeout(() => this.open(), wait + Math.random() * 300);
  }

  #awaitWord(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(async () => {
      const wanted = this.#replace();
      if (this.link.value === "reconnecting") affinity.moveOn();
      this.link.value = "reconnecting";
      await replaceSilentConnections().catch(() => {});
      if (!wanted.aborted) this.open();
    }, SILENCE_MS);
  }

  #show(view?: TournamentView): void {
    const before = this.seen.value;
    if (!view || isBehind(view.tournament, before?.tournament)) return;
    this.seen.value = {
      tournament: view.tournament,
      part: view.part,
      opensAt: steadied(before?.opensAt, view.opensInMs),
      endsAt: steadied(before?.endsAt, view.endsInMs),
    };
  }
}
