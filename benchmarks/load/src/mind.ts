/** How bots and modelled players choose, and how long they take: as in `spoons_game.bots`. */

const PATIENCE = [0, 36, 36, 72];

const countOf = (hand: string[], rank = ""): number =>
  hand.reduce((count, card) => count + Number(card[0] === rank), 0);

export function hasFour(hand: string[]): boolean {
  return countOf(hand, hand[0]?.[0]) === 4 || countOf(hand, hand[1]?.[0]) === 4;
}

/** Log-normal, with σ = 0.3. */
export function around(median: number): number {
  const radius = Math.sqrt(-2 * Math.log(1 - Math.random()));
  return median * Math.exp(0.3 * radius * Math.cos(2 * Math.PI * Math.random()));
}

export class Collector {
  #rank = "";
  #held = 0;
  #fruitless = 0;
  #givenUp = "";

  choose(hand: string[]): string {
    this.#review(hand);
    const unwanted = hand.find((card) => card[0] === this.#givenUp);
    if (unwanted) return unwanted;
    return hand
      .filter((card) => card[0] !== this.#rank)
      .reduce((worst, card) => (countOf(hand, card[0]) < countOf(hand, worst[0]) ? card : worst));
  }

  #review(hand: string[]): void {
    let held = countOf(hand, this.#rank);
    this.#fruitless = held > this.#held ? 0 : this.#fruitless + 1;
    if (held && this.#fruitless >= (PATIENCE[held] ?? 0)) {
      this.#givenUp = this.#rank;
      held = 0;
    }
    for (const [rank = ""] of hand) {
      if (rank === this.#givenUp || countOf(hand, rank) <= held) continue;
      this.#rank = rank;
      this.#fruitless = 0;
      held = countOf(hand, rank);
    }
    this.#held = held;
  }
}
