/** What an entrant or an organiser asks of a tournament. */

import type { MessageInitShape } from "@bufbuild/protobuf";
import { Code } from "@connectrpc/connect";
import { signal } from "@preact/signals";
import { type Ask, call, refusalIn } from "../../api/game";
import type {
  DirectTournamentRequestSchema,
  TournamentView,
} from "../../generated/spoons/game/v1/tournament_pb";
import { type Cause, causeOf } from "../../net/failure";
import type { Feed } from "./feed";

export type Order = NonNullable<MessageInitShape<typeof DirectTournamentRequestSchema>["order"]>;
export type Refusal = "notNow" | "notAllowed" | "noRoom";

const PATIENCE_MS = 5000;
const REFUSALS: Partial<Record<Code, Refusal>> = {
  [Code.FailedPrecondition]: "notNow",
  [Code.PermissionDenied]: "notAllowed",
};

/** Each says whether it was done. */
export class Requests {
  /** Why the latest was not. */
  readonly failure = signal<{ refusal?: Refusal; cause: Cause } | undefined>(undefined);
  readonly unanswered = signal(0);
  #queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly feed: Feed) {}

  enter(face?: number): Promise<boolean> {
    const request = { clubId: this.feed.clubId, face };
    return this.#inTurn((game, options) => game.enterTournament(request, options));
  }

  leave(): Promise<boolean> {
    const request = { clubId: this.feed.clubId };
    return this.#inTurn((game, options) => game.leaveTournament(request, options));
  }

  create(again: boolean): Promise<boolean> {
    const request = { clubId: this.feed.clubId, again };
    return this.#inTurn((game, options) => game.createTournament(request, options));
  }

  direct(order: Order): Promise<boolean> {
    const { clubId, seen } = this.feed;
    const request = { clubId, tournamentId: seen.value?.tournament?.id, order };
    const refusals = order.case === "start" ? { [Code.ResourceExhausted]: "noRoom" as const } : {};
    return this.#inTurn((game, options) => game.directTournament(request, options), refusals);
  }

  /** One at a time, so that a start cannot overtake the settings that were chosen before it. */
  #inTurn(ask: Ask<{ view?: TournamentView }>, refusals: typeof REFUSALS = {}): Promise<boolean> {
    this.failure.value = undefined;
    this.unanswered.value++;
    const turn = this.#queue.then(async () => {
      try {
        this.feed.answered((await call(ask, PATIENCE_MS)).view);
        return true;
      } catch (error) {
        const refusal = refusalIn(error, { ...REFUSALS, ...refusals });
        this.failure.value = { refusal, cause: causeOf(error) };
        return false;
      } finally {
        this.unanswered.value--;
      }
    });
    this.#queue = turn;
    return turn;
  }
}
