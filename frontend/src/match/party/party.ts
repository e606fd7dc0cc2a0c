/** The player's place at a table for friends. Asking after the table is what keeps that place. */

import { Code, ConnectError } from "@connectrpc/connect";
import { computed, signal } from "@preact/signals";
import { affinity } from "../../api/affinity";
import { type Ask, call, refusalIn } from "../../api/game";
import { refuseIfDeleted } from "../../api/scores";
import type { FriendsTable, TableSettings } from "../../generated/spoons/game/v1/friends_pb";
import { type Cause, causeOf } from "../../net/failure";
import { go } from "../../platform/router";
import { pickedFace } from "../../platform/settings";
import { tryElsewhereNext } from "../starting";
import { lastTable } from "./last-table";

export type Refusal =
  | "malformed"
  | "unknown"
  | "closed"
  | "full"
  | "packed"
  | "removed"
  | "members"
  | "guessing"
  | "busy"
  | "outsider";
export type Settings = Partial<Pick<TableSettings, "bots" | "speed" | "lives" | "game" | "ending">>;
export type TableAction =
  "configure" | "fit" | "remove" | "start" | "end" | "leave" | "sitOut" | "sitDown" | "face";

export interface TableFailure {
  action: TableAction;
  /** None if the table refused it. */
  cause?: Cause;
}

type AskForTable = Ask<{ table?: FriendsTable }>;

const PATIENCE_MS = 2500;
const WAITING_MS = 1000;
const PLAYING_MS = 10_000;
const REFUSALS: Partial<Record<Code, Refusal>> = {
  [Code.InvalidArgument]: "malformed",
  [Code.NotFound]: "unknown",
  [Code.FailedPrecondition]: "closed",
  [Code.OutOfRange]: "full",
  [Code.PermissionDenied]: "removed",
  [Code.ResourceExhausted]: "guessing",
};

function refusalOf(error: unknown): Refusal | undefined {
  const [refusal, { rawMessage }] = [refusalIn(error, REFUSALS), ConnectError.from(error)];
  // Three of the codes each stand for two refusals, which only their messages tell apart.
  if (refusal === "guessing" && !rawMessage.includes("wrong codes")) return "busy";
  if (refusal === "full" && !rawMessage.includes("can watch")) return "packed";
  return refusal === "removed" && rawMessage.includes("members of a club") ? "members" : refusal;
}

export class Party {
  readonly #confirmed = signal<FriendsTable | undefined>(undefined);
  /** Settings that are on their way to the server. */
  readonly #chosen = signal<Settings>({});
  readonly table = computed(() => {
    const table = this.#confirmed.value;
    return table?.settings
      ? { ...table, settings: { ...table.settings, ...this.#chosen.value } }
      : table;
  });
  readonly refusal = signal<Refusal | undefined>(undefined);
  /** Why the last look at the table failed, if it did. */
  readonly unreachable = signal<Cause | undefined>(undefined);
  /** The last thing that the player did, if it failed. */
  readonly failure = signal<TableFailure | undefined>(undefined);
  readonly leaving = signal(false);
  /** During a match there is nothing to learn, so it asks less often. */
  playing = false;
  /** Whether to take a seat, if the player has none. */
  joins = true;
  /** Called once the player has given up their place. It may give the address to go to. */
  onLeft?: () => string | undefined;
  #code: string;
  #seated = false;
  /** Whether to join without a seat. */
  #watches = false;
  #attending = false;
  #lookedAt = Number.NEGATIVE_INFINITY;
  #queue: Promise<unknown> = Promise.resolve();
  #queued = 0;

  constructor(typedCode: string) {
    this.#code = typedCode;
  }

  /** Returns the function that stops asking. The place is then kept for ten minutes. */
  attend(): () => void {
    const look = (): void => {
      const due = !this.playing || performance.now() - this.#lookedAt >= PLAYING_MS;
      if (due && !this.#queued && !this.refusal.value && !this.leaving.value) void this.#look();
    };
    const lookIfSeen = (): unknown => document.hidden || look();
    this.#attending = true;
    look();
    const timer = setInterval(lookIfSeen, WAITING_MS);
    document.addEventListener("visibilitychange", lookIfSeen);
    return () => {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", lookIfSeen);
      this.#attending = false;
      affinity.joinTable("");
    };
  }

  async configure(settings: Settings, action: "configure" | "fit" = "configure"): Promise<void> {
    const chosen = { ...this.#chosen.value, ...settings };
    this.#chosen.value = chosen;
    await this.#act(action, (game, options) =>
      game.configureTable({ code: this.#code, settings }, options),
    );
    if (this.#chosen.value === chosen) this.#chosen.value = {};
  }

  remove(playerId: string): void {
    const request = { code: this.#code, playerId };
    void this.#act("remove", (game, options) => game.removePerson(request, options));
  }

  sitOut(sittingOut: boolean): void {
    const request = { code: this.#code, sittingOut };
    void this.#act(sittingOut ? "sitOut" : "sitDown", (game, options) =>
      game.sitOut(request, options),
    );
  }

  /** For someone who has found the table full. */
  watch(): void {
    this.#watches = true;
    this.refusal.value = undefined;
    void this.#look();
  }

  async chooseFace(face: number): Promise<void> {
    const request = { code: this.#code, face };
    if (await this.#act("face", (game, options) => game.chooseFace(request, options)))
      pickedFace.set(face);
  }

  /** Says whether it was done. */
  endMatch(matchId: string): Promise<boolean> {
    return this.#act("end", (game, options) =>
      game.endMatch({ code: this.#code, matchId }, options),
    );
  }

  forgetFailure(actions: TableAction[]): void {
    if (actions.some((action) => action === this.failure.peek()?.action))
      this.failure.value = undefined;
  }

  start(): void {
    const afterMatchId = this.table.value?.matchId;
    const request = { code: this.#code, afterMatchId, withoutAway: true };
    void this.#act("start", (game, options) =>
      game.startTable(request, options).catch(tryElsewhereNext),
    );
  }

  /** Also leaves the screen, in a way that Back cannot undo by joining again. */
  async leave(): Promise<void> {
    const ifGoneAlready = (error: unknown): unknown =>
      refusalIn(error, { [Code.NotFound]: true }) ?? Promise.reject(error);
    this.leaving.value = true;
    this.leaving.value = await this.#act("leave", async (game, options) => {
      await game.leaveTable({ code: this.#code }, options).catch(ifGoneAlready);
      return {};
    });
    if (!this.leaving.value) return;
    lastTable.forget();
    const next = this.onLeft?.() ?? "";
    if (this.#attending) go(next, { replace: true });
  }

  async #look(): Promise<void> {
    const [code, joining] = [this.#code, !this.#seated && this.joins];
    const wish = { code, watch: this.#watches, face: pickedFace.get() };
    try {
      await this.#inTurn(
        (game, options) =>
          joining ? game.joinTable(wish, options) : game.getTable({ code }, options),
        joining,
      );
      this.#seated = true;
      this.#lookedAt = performance.now();
      this.unreachable.value = undefined;
    } catch (error) {
      const refusal = refusalOf(error);
      if (!refusal) {
        this.unreachable.value = causeOf(error);
        affinity.moveOn();
      } else if (this.#seated) {
        // After too long away the place has gone. Joining again gets another, or the reason why not.
        this.#seated = false;
      } else {
        if (lastTable.code() === code) lastTable.forget();
        this.refusal.value = refusal === "unknown" && !joining ? "outsider" : refusal;
      }
    }
  }

  /** Says whether it was done. */
  async #act(action: TableAction, ask: AskForTable): Promise<boolean> {
    this.failure.value = undefined;
    try {
      await this.#inTurn(ask, action === "start");
      return true;
    } catch (error) {
      const refusal = refusalOf(error);
      this.failure.value = {
        action,
        cause: refusal && refusal !== "busy" ? undefined : causeOf(error),
      };
      return false;
    }
  }

  /** One call at a time, so that no answer undoes a later one. */
  #inTurn(ask: AskForTable, takesSeat: boolean): Promise<void> {
    this.#queued++;
    const turn = this.#queue
      .then(() => (takesSeat ? refuseIfDeleted() : undefined))
      .then(() => call(ask, PATIENCE_MS))
      .finally(() => this.#queued--)
      .then(({ table }) => {
        if (!table || !this.#attending) return;
        this.#code = table.code;
        affinity.joinTable(table.code);
        lastTable.note(table.code);
        this.#watches = table.people.some((one) => one.caller && one.sittingOut);
        this.#confirmed.value = table;
      });
    this.#queue = turn.catch(() => {});
    return turn;
  }
}

export function isHost(table: FriendsTable): boolean {
  return table.people.some((person) => person.caller && person.host);
}

/** What each part of a table's screen is given. */
export interface AtTableProps {
  party: Party;
  table: FriendsTable;
}
