/** A match of Spoons at Normal for a Colyseus room: seat 0 is the person. Nothing is saved. */

import { around, Collector, hasFour } from "../mind";

export type Phase = "dealing" | "passing" | "deal-over" | "over";

/** Where a match begins. */
export interface Standing {
  lives: number[];
  dealer: number;
}

/** Sets a timer, and gives the function that cancels it. */
export type After = (ms: number, action: () => void) => () => void;

export interface Onlooker {
  phaseChanged(phase: Phase): void;
  /** The card has moved, and both seats have picked up what they can. */
  passed(from: Seat, to: Seat): void;
  spoonTaken(seat: Seat): void;
}

export interface Seat {
  number: number;
  hand: string[];
  pile: string[];
  hasSpoon: boolean;
  collector: Collector;
}

const DECK = [..."CDHS"].flatMap((suit) => [..."A23456789TJQK"].map((rank) => rank + suit));
const DEALING_MS = 1200;
const BREAK_MS = 4000;
const SCRAMBLE_MS = 3000;
const EARLY_REACH_MS = 1500;
const PASS_MS = [0, 765, 900, 900];
const REACTION_MS = [0, 700, 630, 700];
const LAPSE_CHANCE = [0, 0.1, 0.1, 0.15];

export class Game {
  readonly lives: number[];
  dealer: number;
  /** Those that are in this deal, in the order that cards travel. */
  seats: Seat[] = [];
  stock: string[] = [];
  discards: string[] = [];
  #playing = false;
  #firstSpoon: number | undefined;
  #barredUntil = 0;
  readonly #timers = new Map<number | string, () => void>();

  constructor(
    standing: Standing,
    private readonly after: After,
    private readonly onlooker: Onlooker,
  ) {
    this.lives = [...standing.lives];
    this.dealer = standing.dealer;
  }

  deal(): void {
    this.stock = shuffled(DECK);
    this.discards = [];
    this.#firstSpoon = undefined;
    this.seats = [...this.lives.keys()]
      .filter((number) => this.lives[number])
      .map((number) => ({
        number,
        hand: this.stock.splice(0, 4),
        pile: [],
        hasSpoon: false,
        collector: new Collector(),
      }));
    this.onlooker.phaseChanged("dealing");
    this.#later("phase", DEALING_MS, () => {
      this.#playing = true;
      for (const seat of this.seats) this.#pickUp(seat);
      this.onlooker.phaseChanged("passing");
    });
  }

  pass(seat: Seat | undefined, card: string): void {
    if (!this.#playing || seat?.hand.length !== 5 || seat.hasSpoon) return;
    const place = seat.hand.indexOf(card);
    if (place < 0) return;
    seat.hand.splice(place, 1);
    const left = this.seats[(this.seats.indexOf(seat) + 1) % this.seats.length] ?? seat;
    (left.number === this.dealer ? this.discards : left.pile).push(card);
    this.#pickUp(seat);
    this.#pickUp(left);
    this.onlooker.passed(seat, left);
  }

  grab(seat: Seat | undefined): void {
    if (!this.#playing || !seat || seat.hasSpoon) return;
    const first = this.#firstSpoon === undefined;
    if (seat.number === 0 && first && !hasFour(seat.hand)) {
      this.#barredUntil = performance.now() + EARLY_REACH_MS;
    }
    if (seat.number === 0 && performance.now() < this.#barredUntil) return;
    if (first && !hasFour(seat.hand)) return;
    seat.hasSpoon = true;
    this.#firstSpoon ??= seat.number;
    this.onlooker.spoonTaken(seat);
    const [loser, ...others] = this.seats.filter((one) => !one.hasSpoon);
    if (loser && !others.length) this.#endDeal(loser);
    else if (first) this.#startScramble();
  }

  stop(): void {
    this.#playing = false;
    for (const cancel of this.#timers.values()) cancel();
    this.#timers.clear();
  }

  #pickUp(seat: Seat): void {
    if (seat.hand.length === 5 || seat.hasSpoon) return;
    const deals = seat.number === this.dealer;
    if (deals && !this.stock.length) this.stock = shuffled(this.discards.splice(0));
    const card = (deals ? this.stock : seat.pile).shift();
    if (!card) return;
    seat.hand.push(card);
    if (seat.number === 0) return;
    this.#later(seat.number, around(PASS_MS[seat.number] ?? 0), () =>
      hasFour(seat.hand) ? this.grab(seat) : this.pass(seat, seat.collector.choose(seat.hand)),
    );
  }

  #startScramble(): void {
    for (const seat of this.seats.filter((one) => one.number && !one.hasSpoon)) {
      const lapsed = Math.random() < (LAPSE_CHANCE[seat.number] ?? 0);
      const wait = around(REACTION_MS[seat.number] ?? 0) + (lapsed ? 400 + 400 * Math.random() : 0);
      this.#later(-seat.number, wait, () => this.grab(seat));
    }
    this.#later("phase", SCRAMBLE_MS, () => {
      for (const seat of shuffled(this.seats)) this.grab(seat);
    });
  }

  #endDeal(loser: Seat): void {
    this.stop();
    this.lives[loser.number] = (this.lives[loser.number] ?? 1) - 1;
    this.dealer = this.#firstSpoon ?? 0;
    const over = !this.lives[0] || this.lives.filter(Boolean).length === 1;
    this.onlooker.phaseChanged(over ? "over" : "deal-over");
    if (!over) this.#later("phase", BREAK_MS, () => this.deal());
  }

  #later(key: number | string, ms: number, action: () => void): void {
    this.#timers.get(key)?.();
    this.#timers.set(key, this.after(ms, action));
  }
}

function shuffled<T>(items: T[]): T[] {
  const result = [...items];
  for (let place = result.length - 1; place > 0; place--) {
    const other = Math.floor(Math.random() * (place + 1));
    [result[place], result[other]] = [result[other] as T, result[place] as T];
  }
  return result;
}
