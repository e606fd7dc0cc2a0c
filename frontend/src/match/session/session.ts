/** The player's seat in a match on the server. */

import type { MessageInitShape } from "@bufbuild/protobuf";
import { batch, signal } from "@preact/signals";
import { type Ask, call, type Game } from "../../api/game";
import { CommandSocket } from "../../api/socket";
import { type CommandSchema, type Receipt, Verdict } from "../../generated/spoons/game/v1/game_pb";
import { type Event, Phase } from "../../generated/spoons/game/v1/table_pb";
import { token } from "../../identity/token";
import { lastOf } from "../../platform/lists";
import { Seating } from "../seating";
import { inSlots, ownSeat, type TableState } from "../table-state";
import { Coalescer } from "./coalescer";
import { heldPauses } from "./held-pauses";
import { keepNotes, notesOf, type SeatNotes } from "./seat-notes";
import { MatchStream } from "./stream";

type Answer = { receipt?: Receipt };
type Send = (
  game: Game,
  command: MessageInitShape<typeof CommandSchema>,
  options: { signal?: AbortSignal },
) => Promise<Answer>;

const COMMAND_PATIENCE_MS = 1200;
/** Beyond two round trips, how long the socket has to answer before a call is made as well. */
const SOCKET_PATIENCE_MS = 150;
/** A command this recent has already told the server that the page is here. */
const RECENT_MS = 500;
/** Room for the commands of a page that had the seat before, which may still be on their way. */
const NUMBERS_SKIPPED = 100;

export class Session extends Seating {
  readonly stream: MatchStream;
  readonly roundTripMs = signal(0);
  /** Whether the player has asked for a pause that has not come yet, as in a scramble. */
  readonly pauseAsked = signal(false);
  readonly #socket = new CommandSocket();
  readonly #coalescer = new Coalescer((event) => this.apply(event));
  readonly #notes: SeatNotes;
  /** The seat is left after a change of player, and its notes are not the new one's. */
  readonly #token = token();
  #heartbeat = { number: 0, at: 0 };
  #lastSentAt = Number.NEGATIVE_INFINITY;
  #resumesOnSnapshot = false;
  /** The number of the latest command. By it the server knows a repeat, and one that came late. */
  #numbered = 0;

  constructor(readonly matchId: string) {
    super();
    this.#notes = notesOf(matchId);
    this.stream = new MatchStream(
      matchId,
      (events) => {
        for (const event of events) this.#onEvent(event);
      },
      (graceId) => {
        this.#socket.close();
        void this.#send((game, command, options) => game.unwatch({ command, graceId }, options));
      },
    );
    // Whatever has stopped the stream may have stopped the socket too.
    this.stream.link.subscribe((link) => link === "live" || this.#socket.close());
  }

  /** Returns the function that leaves the seat, which pauses a solo match. */
  join(): () => void {
    const keep = (): void => this.#keepNotes();
    const onVisibility = (): void => {
      // Later, so that a reload, which hides the page too, does not leave it waiting for a press.
      if (document.hidden && this.isLive()) setTimeout(() => this.pause(true));
      this.#resumesOnSnapshot = false;
      if (document.hidden) keep();
      this.stream.followVisibility();
    };
    document.addEventListener("visibilitychange", onVisibility);
    window.addEventListener("pagehide", keep);
    this.stream.open();
    return () => {
      document.removeEventListener("visibilitychange", onVisibility);
      window.removeEventListener("pagehide", keep);
      keep();
      this.stream.leave();
    };
  }

  get hasJustLost(): boolean {
    const { phase, results = [], viewer } = this.state.value?.table ?? {};
    const hasEnded = phase === Phase.DEAL_OVER || phase === Phase.OVER;
    return hasEnded && viewer !== undefined && lastOf(results)?.loser === viewer;
  }

  /** Whether the coach is waiting to hear if the viewer reached. */
  get awaitsLateReach(): boolean {
    return this.hasJustLost && !this.state.value?.table.reviews.length;
  }

  reachLate(): void {
    void this.sendGrab();
  }

  /** What the last deal added, from two of the score service's totals: the page adds up nothing. */
  get earned(): number | undefined {
    const { results = [], viewer } = this.state.value?.table ?? {};
    if (!lastOf(results)?.hands.some((hand) => hand.seat === viewer)) return undefined;
    const [before, after] = this.#notes.totals.slice(results.length - 1);
    return before === undefined || after === undefined ? undefined : after - before;
  }

  /** While a bot stands in, the cards are changing, so the first press only takes the seat back. */
  override pass(slot: number): void {
    if (this.state.value && ownSeat(this.state.value.table)?.standIn) this.resume();
    else super.pass(slot);
  }

  pause(hidden = false): void {
    // A hidden page has no stream on which to hear of its pause.
    if (hidden) heldPauses.note(this.matchId, true);
    this.pauseAsked.value = true;
    void this.#send((game, command, options) => game.pause({ command, hidden }, options)).then(
      (counted) => {
        if (!counted) this.pauseAsked.value = false;
      },
    );
  }

  resume(): void {
    this.#resumesOnSnapshot = this.stream.link.value === "resting";
    if (this.#resumesOnSnapshot) {
      this.stream.open();
      return;
    }
    void this.#send((game, command, options) => game.resume({ command }, options));
  }

  skipBreak(): void {
    void this.#send((game, command, options) => game.skipBreak({ command }, options));
  }

  protected isLive(): boolean {
    return this.stream.link.value === "live";
  }

  protected sendPass(card: string, { table: { pickup } }: TableState): Promise<boolean> {
    return this.#send((game, command, options) => game.pass({ command, card, pickup }, options));
  }

  protected sendGrab(): Promise<boolean> {
    // A scramble leaves no time to find out that the socket has died.
    return this.#send((game, command, options) => game.grab({ command }, options), 0);
  }

  #onEvent(event: Event): void {
    const { kind } = event;
    const now = performance.now();
    if (kind.case === "heartbeat") {
      this.#heartbeat = { number: kind.value.number, at: now };
      this.roundTripMs.value = kind.value.roundTripMs ?? 0;
      this.#socket.keepOpen(this.state.value?.table.owner ?? "");
      if (now - this.#lastSentAt > RECENT_MS) this.#acknowledge();
      return;
    }
    const before = this.state.value;
    if (kind.case === "snapshot" && (!before || kind.value.lastCommand > this.#numbered))
      this.#numbered = kind.value.lastCommand + NUMBERS_SKIPPED;
    batch(() => {
      this.#coalescer.add(event, before?.table.viewer);
      this.#useNotes(!before);
    });
    if (kind.case === "snapshot" && kind.value.phase !== Phase.SCRAMBLE)
      this.pauseAsked.value = false;
    if (kind.case === "snapshot" && this.#resumesOnSnapshot) this.resume();
  }

  #useNotes(isFirstEvent: boolean): void {
    const state = this.state.value;
    if (!state) return;
    const { deal, score, results } = state.table;
    if (score && !score.pending) this.#notes.totals[results.length] = score.points;
    if (isFirstEvent && deal === this.#notes.deal)
      this.state.value = inSlots(state, this.#notes.slots);
  }

  #keepNotes(): void {
    const state = this.state.value;
    // A tab that has lost the seat knows less than the one that has it.
    if (!state || this.stream.link.value === "elsewhere") return;
    keepNotes(
      this.matchId,
      { ...this.#notes, deal: state.table.deal, slots: state.slots },
      this.#token,
    );
  }

  #acknowledge(): void {
    void this.#send((game, command, options) => game.acknowledge({ command }, options));
  }

  /** Says whether the command counted. A retry keeps its number, and the deal that was shown. */
  async #send(
    send: Send,
    socketPatienceMs = SOCKET_PATIENCE_MS + 2 * this.roundTripMs.value,
  ): Promise<boolean> {
    const table = this.state.value?.table;
    if (!table || this.stream.link.value === "finished") return false;
    if (table.phase === Phase.OVER && table.score?.recorded && !this.awaitsLateReach) return false;
    const { matchId, owner, epoch, deal } = table;
    const command = { matchId, owner, epoch, deal, number: ++this.#numbered };
    this.#lastSentAt = performance.now();
    const ask: Ask<Answer> = (game, options) => {
      const { number: heartbeat, at } = this.#heartbeat;
      const heartbeatAgeMs = heartbeat && Math.floor(performance.now() - at);
      return send(game, { ...command, heartbeat, heartbeatAgeMs }, options);
    };
    try {
      const byCall = (): Promise<Answer> => call(ask, COMMAND_PATIENCE_MS);
      const { receipt } = await this.#socket.send(ask, byCall, socketPatienceMs);
      const stillStale = this.isLive() && this.state.value?.table.epoch === epoch;
      if (receipt?.verdict === Verdict.OLD_EPOCH && stillStale) this.stream.open();
      return receipt?.verdict === Verdict.ACCEPTED;
    } catch {
      return false;
    }
  }
}
