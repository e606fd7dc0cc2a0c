/** The guided deal: a script on the real table, which waits for the player at every step. */

import { create } from "@bufbuild/protobuf";
import { signal } from "@preact/signals";
import { DealResultSchema, Phase } from "../../generated/spoons/game/v1/table_pb";
import { Scripted } from "./scripted";

export type LessonStep =
  | "pass"
  | "keepSevens"
  | "passAgain"
  | "grab"
  | "tooEarly"
  | "grabbed"
  | "eastLoses"
  | "watch"
  | "follow"
  | "done";

const SEATS = [0, 1, 2, 3];
const EAST = 3;
const BEAT_MS = 550;

export class Lesson extends Scripted {
  readonly step = signal<LessonStep>("pass");
  #stock: string[] = [];
  #timers: ReturnType<typeof setTimeout>[] = [];

  /** Returns the function that stops it. */
  begin(): () => void {
    this.#deal(1, ["7H", "2C", "7S", "7D", "KC"], ["4D", "7C"]);
    return () => this.#timers.forEach(clearTimeout);
  }

  protected isLive(): boolean {
    return true;
  }

  protected async sendPass(card: string): Promise<boolean> {
    const firstDeal = this.#table?.deal === 1;
    if (firstDeal && card.startsWith("7")) {
      if (this.#stock.length) this.step.value = "keepSevens";
      return false;
    }
    const next = this.#stock.shift();
    this.tell({ case: "cardPassed", value: { seat: 0, to: 1, card } });
    if (next) this.tell({ case: "cardPickedUp", value: { seat: 0, card: next } });
    this.#sendRound();
    if (firstDeal) this.step.value = this.#stock.length ? "passAgain" : "grab";
    else if (this.#table?.phase === Phase.PASSING) {
      this.step.value = "watch";
      if (this.#stock.length === 1) this.#spoonGoes();
    }
    return true;
  }

  protected async sendGrab(): Promise<boolean> {
    const step = this.step.value;
    if (step !== "grab" && step !== "follow") {
      this.step.value = "tooEarly";
      return false;
    }
    this.tell({ case: "spoonTaken", value: { seat: 0 } });
    if (step === "follow") {
      this.#after(1, () => {
        this.step.value = "done";
      });
      return true;
    }
    this.step.value = "grabbed";
    this.#after(1, () => this.tell({ case: "spoonTaken", value: { seat: 2 } }));
    this.#after(2, () => this.tell({ case: "spoonTaken", value: { seat: 1 } }));
    this.#after(3, () => this.#eastLoses());
    this.#after(9, () => {
      this.#deal(2, ["QH", "3S", "9D", "QC", "5H"], ["8C", "AD", "JS"]);
      this.step.value = "watch";
    });
    return true;
  }

  get #table() {
    return this.state.value?.table;
  }

  #eastLoses(): void {
    const table = this.#table;
    if (!table) return;
    const seats = table.seats.map((one, seat) => (seat === EAST ? { ...one, lives: 2 } : one));
    const grabs = [0, 2, 1].map((seat) => ({ seat }));
    const results = [create(DealResultSchema, { grabs, loser: EAST })];
    this.tell({ case: "snapshot", value: { ...table, seats, results, phase: Phase.DEAL_OVER } });
    this.step.value = "eastLoses";
  }

  #spoonGoes(): void {
    this.#after(1, () => {
      this.tell({ case: "spoonTaken", value: { seat: 2 } });
      this.step.value = "follow";
    });
  }

  #sendRound(): void {
    const deal = this.#table?.deal;
    for (const seat of SEATS.slice(1)) {
      this.#after(seat, () => {
        if (this.#table?.deal !== deal || this.#table?.seats[seat]?.hasSpoon) return;
        if (!this.#table?.seats[seat]?.pileSize) return;
        this.tell({ case: "cardPickedUp", value: { seat } });
        this.tell({ case: "cardPassed", value: { seat, to: SEATS[seat + 1] } });
      });
    }
  }

  #deal(deal: number, hand: string[], stock: string[]): void {
    this.#stock = stock;
    const seats = SEATS.map((seat) => ({
      bot: seat > 0,
      lives: this.#table?.seats[seat]?.lives ?? 3,
      handSize: seat ? 4 : 5,
    }));
    const table = { deal, hand, seats, phase: Phase.PASSING, startingLives: 3, viewer: 0 };
    this.tell({ case: "snapshot", value: { ...table, spoonsLeft: 3, stockSize: 35 } });
  }

  #after(beats: number, action: () => void): void {
    this.#timers.push(setTimeout(action, beats * BEAT_MS));
  }
}
