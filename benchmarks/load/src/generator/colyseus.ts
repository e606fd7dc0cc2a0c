/** Plays one match in either Colyseus room, through Colyseus's own client. */

import { Client, type Room } from "@colyseus/sdk";
import type { Standing } from "../peers/game";
import {
  GRAB,
  PASS,
  PASSED,
  type PassedMessage,
  SPOON_TAKEN,
  TABLE,
  type TableMessage,
  type TableState,
} from "../peers/protocol";
import { Player } from "./player";
import type { Tally } from "./tally";

export async function playColyseus(
  url: string,
  name: string,
  tally: Tally,
  standing: Standing = { lives: [3, 3, 3, 3], dealer: 0 },
): Promise<void> {
  const room = await new Client(url).create(name, standing);
  const player = new Player(
    { pass: (card) => room.send(PASS, card), grab: () => room.send(GRAB) },
    tally,
  );
  tally.counts.started++;
  tally.playing++;
  try {
    await new Promise<void>((resolve, reject) => {
      room.onLeave((code) => reject(new Error(`the room closed with code ${code}`)));
      (name === "colyseus" ? followState : followMessages)(room, player, (phase, hand) => {
        if (phase === "passing") player.start(hand);
        else player.stop();
        if (phase === "over") resolve();
      });
    });
  } finally {
    tally.playing--;
  }
  await room.leave();
}

type OnPhase = (phase: string, hand: string[]) => void;

function followState(room: Room, player: Player, onPhase: OnPhase): void {
  let phase = "";
  const seen = [0, 1, 2, 3].map(() => ({ moves: 0, hasSpoon: false }));
  room.onStateChange((state: TableState) => {
    for (const [number, before] of seen.entries()) {
      const { moves = 0, hasSpoon = false } = state.seats[number] ?? {};
      const grabbed = hasSpoon && !before.hasSpoon;
      for (let move = before.moves + Number(grabbed); move < moves; move++) player.seesPass(number);
      if (grabbed) player.seesSpoonGo(number);
      seen[number] = { moves, hasSpoon };
    }
    if (state.phase === phase) player.holds([...state.hand]);
    else onPhase(state.phase, [...state.hand]);
    phase = state.phase;
  });
}

function followMessages(room: Room, player: Player, onPhase: OnPhase): void {
  room.onMessage(TABLE, ({ phase, hand }: TableMessage) => onPhase(phase, hand));
  room.onMessage(SPOON_TAKEN, (seat: number) => player.seesSpoonGo(seat));
  room.onMessage(PASSED, ([seat, , , hand]: PassedMessage) => {
    player.seesPass(seat);
    if (hand) player.holds(hand);
  });
}
