import { signal } from "@preact/signals";
import { type Event, Phase } from "../generated/spoons/game/v1/table_pb";
import { Emitter } from "../platform/emitter";
import { afterEvent, canMove, fromSnapshot, hasFullHand, type TableState } from "./table-state";

/** Something worth a sound, a movement or a word. A snapshot replays none of what it missed. */
export type Happening =
  { kind: "passed"; slot: number } | { kind: "event"; event: Event["kind"]; before?: TableState };

/** A place at a table, real or scripted: its state, and the two things that a player does there. */
export abstract class Seating {
  readonly state = signal<TableState | undefined>(undefined);
  readonly happenings = new Emitter<Happening>();
  /** The pass that is on its way, and whether a snapshot has come that does not know of it. */
  #unanswered?: { card: string; crossed: boolean };

  /** Shows the pass at once. If it turns out not to count, the card comes back. */
  pass(slot: number): void {
    const state = this.state.value;
    const card = state?.slots[slot];
    if (!state || !card || !this.isLive() || !canMove(state) || !hasFullHand(state)) return;
    this.change({ passing: card });
    this.happenings.emit({ kind: "passed", slot });
    const pass = { card, crossed: false };
    this.#unanswered = pass;
    void this.sendPass(card, state).then((counted) => {
      if (this.#unanswered === pass) this.#unanswered = undefined;
      const isInDoubt = !counted || pass.crossed;
      if (isInDoubt && this.state.value?.passing === card) this.change({ passing: undefined });
    });
  }

  grab(place?: number): void {
    const state = this.state.value;
    if (!state || !this.isLive() || !canMove(state)) return;
    const attempt = state.attempt ?? (state.table.phase === Phase.SCRAMBLE ? "reached" : undefined);
    this.change({ reachingFor: place ?? state.spoons.indexOf(true), attempt });
    void this.sendGrab().then((counted) => counted || this.change({ reachingFor: undefined }));
  }

  protected abstract isLive(): boolean;
  protected abstract sendPass(card: string, state: TableState): Promise<boolean>;
  protected abstract sendGrab(): Promise<boolean>;

  protected apply(event: Event): void {
    const before = this.state.value;
    const now = performance.now();
    if (before) this.state.value = this.#keepingPass(afterEvent(before, event, now), before, event);
    else if (event.kind.case === "snapshot") this.state.value = fromSnapshot(event.kind.value, now);
    this.happenings.emit({ kind: "event", event: event.kind, before });
  }

  /** A new stream opens with a snapshot, which must not flick a card that has just gone back. */
  #keepingPass(state: TableState, before: TableState, { kind }: Event): TableState {
    const pass = this.#unanswered;
    if (kind.case !== "snapshot" || !pass || before.passing !== pass.card) return state;
    pass.crossed = true;
    const isSameHand = state.table.hand.join() === before.table.hand.join();
    return isSameHand && canMove(state) ? { ...state, passing: pass.card } : state;
  }

  private change(changes: Partial<TableState>): void {
    if (this.state.value) this.state.value = { ...this.state.value, ...changes };
  }
}
