/** Colyseus tuned for this game: no state, one small message a move, and no ticking. */

import { Room } from "@colyseus/core";
import { type After, Game, type Onlooker, type Phase, type Seat, type Standing } from "./game";
import {
  GRAB,
  PASS,
  PASSED,
  type PassedMessage,
  SPOON_TAKEN,
  TABLE,
  type TableMessage,
} from "./protocol";

const after: After = (ms, action) => {
  const timer = setTimeout(action, ms);
  return () => clearTimeout(timer);
};

export class MessageRoom extends Room implements Onlooker {
  maxClients = 1;
  // Not null, with which Colyseus would tick the room's clock 60 times a second instead.
  patchRate = 3_600_000;
  #game!: Game;

  onCreate(standing: Standing): void {
    const game = new Game(standing, after, this);
    this.#game = game;
    this.onMessage(PASS, (_, card: string) => game.pass(game.seats[0], card));
    this.onMessage(GRAB, () => game.grab(game.seats[0]));
  }

  onJoin(): void {
    this.#game.deal();
  }

  onDispose(): void {
    this.#game.stop();
  }

  phaseChanged(phase: Phase): void {
    const { lives, dealer, seats } = this.#game;
    const table: TableMessage = { phase, lives, dealer, hand: seats[0]?.hand ?? [] };
    this.clients[0]?.send(TABLE, table);
  }

  passed(from: Seat, to: Seat): void {
    const passed: PassedMessage = [from.number, from.hand.length, to.hand.length];
    if (from.number === 0 || to.number === 0) passed.push(this.#game.seats[0]?.hand);
    this.clients[0]?.send(PASSED, passed);
  }

  spoonTaken(seat: Seat): void {
    this.clients[0]?.send(SPOON_TAKEN, seat.number);
  }
}
