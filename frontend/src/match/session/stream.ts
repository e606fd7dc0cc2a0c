/**
 * Keeps one match's stream open while the page is in sight. Every new stream opens with a snapshot.
 * The server forgives a short gap between two, so only `leave` tells it that the player has gone.
 */

import { Code, ConnectError } from "@connectrpc/connect";
import { signal } from "@preact/signals";
import { affinity } from "../../api/affinity";
import { game, isTurnedAway, isUnreadable } from "../../api/game";
import { type Event, PauseReason } from "../../generated/spoons/game/v1/table_pb";
import { replaceSilentConnections } from "../../net/connection";
import { streamLifetime } from "../lifetime";
import { heldPauses } from "./held-pauses";

export type Link =
  | "connecting"
  | "live"
  | "reconnecting"
  /** Another tab or device has the seat. Only a press takes it back, or the two would fight. */
  | "elsewhere"
  /** The stream ended during a pause that waits for a press. It is not needed until that comes. */
  | "resting"
  | "missing"
  | "finished";

/** Heartbeats are 1.5 s apart at most. */
const SILENCE_MS = 3000;
const OPENING_MS = 5000;
/** Quick while a stopping replica may be turning it away, and steady through a take-over. */
const RETRY_MS = [0, 100, 200, 300, 500, 1000, 1000, 1000, 1000, 1000, 2000];
/** InvalidArgument is not here: it is what the client makes of a cut in mid-message. */
const FINAL: Partial<Record<Code, Link>> = {
  [Code.Aborted]: "elsewhere",
  [Code.NotFound]: "missing",
};

export class MatchStream {
  readonly link = signal<Link>("connecting");
  #current?: AbortController;
  /** Opened ahead of an expected cut. It becomes the current one with its first message. */
  #next?: AbortController;
  #timer?: ReturnType<typeof setTimeout>;
  #renewal?: ReturnType<typeof setTimeout>;
  #failures = 0;
  #opened = false;
  /** Names the streams of one stay at the seat, and is 0 between stays. */
  #graceId = 0;
  /** The page has been hidden since the server last heard from it. */
  #stayPaused = false;

  constructor(
    private readonly matchId: string,
    private readonly onEvents: (events: Event[]) => void,
    private readonly onLeave: (graceId: number) => void,
  ) {}

  /** Replaces any open stream without waiting for it, since on iOS a dead one may never end. */
  open(): void {
    if (this.link.value !== "connecting") this.link.value = "reconnecting";
    this.#connect();
  }

  /** A hidden tab gives its connection up: browsers allow only six to a host. */
  followVisibility(): void {
    if (this.#isWanted()) this.open();
  }

  leave(): void {
    if (this.#graceId && this.#isWanted()) this.onLeave(this.#graceId);
    this.#graceId = 0;
    this.#close();
  }

  #isWanted(): boolean {
    return ["connecting", "live", "reconnecting"].includes(this.link.value);
  }

  #connect(): void {
    if (document.hidden) {
      this.#stayPaused = true;
      this.leave();
      return;
    }
    this.#close();
    this.#graceId ||= 1 + Math.floor(Math.random() * 2 ** 30);
    this.#opened = false;
    this.#current = new AbortController();
    this.#giveUpAfter(OPENING_MS);
    void this.#read(this.#current);
  }

  #close(): void {
    clearTimeout(this.#timer);
    clearTimeout(this.#renewal);
    this.#current?.abort();
    this.#next?.abort();
    this.#next = undefined;
  }

  async #read(stream: AbortController): Promise<void> {
    const [{ signal }, askedAt] = [stream, performance.now()];
    const stayPaused = this.#stayPaused || heldPauses.has(this.matchId);
    const request = { matchId: this.matchId, stayPaused, graceId: this.#graceId };
    let failure: ConnectError | undefined;
    try {
      // Nothing in the loop waits, so a read is always pending. Some WebKit versions need that.
      for await (const { events } of (await game()).watch(request, { signal })) {
        if (signal.aborted) return;
        if (stream === this.#next) this.#changeToNext();
        if (!this.#opened) this.#renewInTime(askedAt);
        this.#opened = true;
        this.#receive(events);
      }
    } catch (error) {
      failure = ConnectError.from(error);
    }
    if (signal.aborted) return;
    if (stream === this.#next) this.#next = undefined;
    // The server ends a stream that is replaced, and that news may outrun the new one's first.
    else if (this.#next) this.#changeToNext();
    else this.#onEnd(failure, performance.now() - askedAt);
  }

  #receive(events: Event[]): void {
    this.#giveUpAfter(SILENCE_MS);
    this.#stayPaused = false;
    for (const { kind } of events) {
      if (kind.case === "snapshot") {
        const { pause } = kind.value;
        heldPauses.note(this.matchId, Boolean(pause) && pause !== PauseReason.CONNECTION);
      }
      // Only a stream that has lasted is a recovery, or a flapping one would never back off.
      if (kind.case === "heartbeat" && kind.value.number > 1) this.#failures = 0;
    }
    this.link.value = "live";
    this.onEvents(events);
  }

  #onEnd(failure: ConnectError | undefined, lastedMs: number): void {
    this.#close();
    const ending = failure ? FINAL[failure.code] : "finished";
    if (ending || (heldPauses.has(this.matchId) && this.link.value === "live")) {
      this.link.value = ending ?? "resting";
      return;
    }
    const isForAnother = isTurnedAway(failure) || isUnreadable(failure);
    const isCut = this.#opened && !isForAnother;
    if (isCut) streamLifetime.noteCut(lastedMs);
    if (!this.#opened && isForAnother) affinity.moveOn();
    // One cut is mended at once, and commands still get through, so a scramble is not covered up.
    if (this.#failures > 0) this.link.value = "reconnecting";
    const wait = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)] ?? 0;
    // Spread out, so that the players of a restarted server do not all return at one instant.
    this.#timer = setTimeout(() => this.#connect(), wait + (isCut ? 0 : Math.random() * 150));
  }

  #renewInTime(askedAt: number): void {
    const renewalMs = streamLifetime.renewalMs();
    if (!renewalMs) return;
    const renew = (): void => {
      // A new stream would keep a paused match in the server's memory.
      if (heldPauses.has(this.matchId)) return;
      this.#next = new AbortController();
      void this.#read(this.#next);
    };
    this.#renewal = setTimeout(renew, askedAt + renewalMs - performance.now());
  }

  #changeToNext(): void {
    this.#current?.abort();
    [this.#current, this.#next, this.#opened] = [this.#next, undefined, false];
  }

  #giveUpAfter(ms: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(async () => {
      this.#close();
      if (!this.#opened) affinity.moveOn();
      this.link.value = "reconnecting";
      this.#current = new AbortController();
      const { signal } = this.#current;
      await replaceSilentConnections().catch(() => {});
      if (!signal.aborted) this.open();
    }, ms);
  }
}
