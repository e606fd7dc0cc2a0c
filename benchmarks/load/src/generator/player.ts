/** The modelled regular player, who is the same whichever server has the match. */

import { around, Collector, hasFour } from "../mind";
import type { Tally } from "./tally";

const PASS_MS = 900;
const REACTION_MS = 600;

export interface Hands {
  pass(card: string): void;
  grab(): void;
}

type Move = "pass" | "grab";

/** A move from when it is decided on until its effect is seen. */
interface Intent {
  due: number;
  timer?: ReturnType<typeof setTimeout>;
}

export class Player {
  #collector = new Collector();
  #playing = false;
  readonly #intents = new Map<Move, Intent>();

  constructor(
    private readonly hands: Hands,
    private readonly tally: Tally,
  ) {}

  start(hand: string[]): void {
    if (this.#playing) return;
    this.#playing = true;
    this.#collector = new Collector();
    this.holds(hand);
  }

  /** A command that is still unanswered counts as answered now, so that no wait is left out. */
  stop(): void {
    this.#playing = false;
    this.#settle("pass");
    this.#settle("grab");
  }

  holds(hand: string[]): void {
    if (!this.#playing || this.#intents.has("pass")) return;
    if (hasFour(hand)) this.#intend("grab", around(PASS_MS), () => this.hands.grab());
    else if (hand.length === 5) {
      const card = this.#collector.choose(hand);
      this.#intend("pass", around(PASS_MS), () => this.hands.pass(card));
    }
  }

  seesPass(seat: number): void {
    this.tally.counts.moves++;
    if (seat === 0) this.#settle("pass");
  }

  seesSpoonGo(seat: number): void {
    this.tally.counts.moves++;
    if (seat === 0) this.stop();
    else if (this.#playing) this.#intend("grab", around(REACTION_MS), () => this.hands.grab());
  }

  #intend(move: Move, wait: number, act: () => void): void {
    if (this.#intents.has(move)) return;
    const intent: Intent = { due: performance.now() + wait };
    intent.timer = setTimeout(() => {
      intent.timer = undefined;
      // Node rounds its timers, and so may be a shade early.
      intent.due = Math.min(intent.due, performance.now());
      this.tally.counts.commands++;
      act();
    }, wait);
    this.#intents.set(move, intent);
  }

  #settle(move: Move): void {
    const intent = this.#intents.get(move);
    this.#intents.delete(move);
    if (intent?.timer) clearTimeout(intent.timer);
    else if (intent) this.tally.answered(intent.due);
  }
}
