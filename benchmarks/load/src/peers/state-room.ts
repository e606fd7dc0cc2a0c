/** Colyseus as its guides have it: schema state, patches every 50 ms, and the room's own clock. */

import { Room } from "@colyseus/core";
import { type After, Game, type Onlooker, type Phase, type Seat, type Standing } from "./game";
import { GRAB, PASS, SeatState, TableState } from "./protocol";

export class StateRoom extends Room<{ state: TableState }> implements Onlooker {
  maxClients = 1;
  state = new TableState();
  #game!: Game;

  onCreate(standing: Standing): void {
    const after: After = (ms, action) => {
      const delayed = this.clock.setTimeout(action, ms);
      return () => delayed.clear();
    };
    const game = new Game(standing, after, this);
    this.#game = game;
    for (const lives of game.lives) {
      const empty = { handSize: 0, pileSize: 0, hasSpoon: false, moves: 0 };
      this.state.seats.push(new SeatState({ lives, ...empty }));
    }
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
    this.state.phase = phase;
    this.state.dealer = this.#game.dealer;
    for (const seat of this.#game.seats) this.#show(seat);
  }

  passed(from: Seat, to: Seat): void {
    this.#show(from).moves++;
    this.#show(to);
  }

  spoonTaken(seat: Seat): void {
    this.#show(seat).moves++;
  }

  /** A field that is set to the value it has is not sent. */
  #show(seat: Seat): SeatState {
    const { state } = this;
    const shown = state.seats[seat.number] as SeatState;
    shown.lives = this.#game.lives[seat.number] ?? 0;
    shown.handSize = seat.hand.length;
    shown.pileSize = seat.pile.length;
    shown.hasSpoon = seat.hasSpoon;
    state.stockSize = this.#game.stock.length;
    state.discardSize = this.#game.discards.length;
    if (seat.number === 0) {
      for (let place = state.hand.length - 1; place >= 0; place--) {
        if (!seat.hand.includes(state.hand[place] ?? "")) state.hand.splice(place, 1);
      }
      for (const card of seat.hand) if (!state.hand.includes(card)) state.hand.push(card);
    }
    return shown;
  }
}
