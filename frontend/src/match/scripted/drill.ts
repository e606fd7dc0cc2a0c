/** Half a minute of scrambles alone. It is a script on the real table, and no server hears of it. */

import { signal } from "@preact/signals";
import { Phase } from "../../generated/spoons/game/v1/table_pb";
import figures from "../../language/figures.json";
import { Scripted } from "./scripted";

export const DRILL_MS = 30_000;
/** The wait for a spoon to go varies, so that it cannot be guessed. */
const [LEAST_WAIT_MS, MOST_WAIT_MS] = [1200, 3400];
const BETWEEN_MS = 900;

export type DrillStep = "watch" | "early" | "missed" | "grabbed" | "done";

export class Drill extends Scripted {
  readonly step = signal<DrillStep>("watch");
  readonly reactions = signal<number[]>([]);
  readonly earlyReaches = signal(0);
  readonly misses = signal(0);
  /** A moment on `performance.now()`. */
  readonly endsAt = performance.now() + DRILL_MS;
  #round = 0;
  #goneAt?: number;
  #timer?: ReturnType<typeof setTimeout>;

  /** Returns the function that stops it. */
  begin(): () => void {
    this.#nextRound();
    return () => clearTimeout(this.#timer);
  }

  protected isLive(): boolean {
    return this.step.value === "watch";
  }

  protected async sendPass(): Promise<boolean> {
    return false;
  }

  protected async sendGrab(): Promise<boolean> {
    if (this.#goneAt === undefined) {
      this.earlyReaches.value++;
      this.#endRound("early");
      return false;
    }
    this.reactions.value = [...this.reactions.value, performance.now() - this.#goneAt];
    this.tell({ case: "spoonTaken", value: { seat: 0 } });
    this.#endRound("grabbed");
    return true;
  }

  #nextRound(): void {
    if (performance.now() >= this.endsAt - LEAST_WAIT_MS) {
      this.step.value = "done";
      return;
    }
    const seats = [0, 1, 2, 3].map((seat) => ({
      bot: seat > 0,
      lives: figures.lives,
      handSize: 4,
    }));
    const table = {
      deal: ++this.#round,
      seats,
      hand: ["3S", "9D", "QC", "5H"],
      viewer: 0,
      spoonsLeft: 3,
    };
    this.tell({
      case: "snapshot",
      value: { ...table, phase: Phase.PASSING, startingLives: figures.lives, stockSize: 36 },
    });
    this.#goneAt = undefined;
    this.step.value = "watch";
    this.#after(LEAST_WAIT_MS + Math.random() * (MOST_WAIT_MS - LEAST_WAIT_MS), () => {
      this.tell({ case: "spoonTaken", value: { seat: 1 + Math.floor(Math.random() * 3) } });
      this.#goneAt = performance.now();
      this.#after(figures.scrambleSeconds * 1000, () => {
        this.misses.value++;
        this.#endRound("missed");
      });
    });
  }

  #endRound(step: DrillStep): void {
    this.step.value = step;
    this.#after(BETWEEN_MS, () => this.#nextRound());
  }

  #after(ms: number, action: () => void): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, ms);
  }
}
