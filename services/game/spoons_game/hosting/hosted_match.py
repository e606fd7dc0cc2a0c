"""A live match in a replica's memory: whose seats are whose, and when it is saved and unloaded."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import partial

import structlog

from spoons_common.background import Background
from spoons_common.days import Calendar
from spoons_common.rate_limit import OverLimit, RateLimit
from spoons_common.tracing import trace_fields
from spoons_game.coach.log import DealLog, log_from_text, totals_of
from spoons_game.coach.tally import own_outcome
from spoons_game.hosting.life_cycle import TRANSITIONS, Change, Stage
from spoons_game.hosting.saver import Saver
from spoons_game.hosting.scorer import Scorer
from spoons_game.play.absence import Policy, among_friends, in_a_tournament, solo
from spoons_game.play.commands import Close, ShowScores, StreamOpened, Suspend, Vacate
from spoons_game.play.live_match import LiveMatch
from spoons_game.play.notices import CloseReason, Standing
from spoons_game.play.pausing import PauseReason
from spoons_game.play.timers import Alarm, Clock
from spoons_game.results.outbox import Outbox
from spoons_game.results.running_points import RunningPoints
from spoons_game.rules.erasure import Deletions, begun_after, covers, players_left
from spoons_game.rules.match import Match
from spoons_game.rules.outcome import outcome_of
from spoons_game.rules.setup import Ending
from spoons_game.storage.checkpoints import MatchHeader, SavedMatch, SavedMatches

_log = structlog.get_logger()

# For how long a match may be at rest. A page that is left open on a pause is idle all the same.
IDLE_SECONDS = 120.0
COMMANDS_PER_SECOND = 50
# A lobby holds 32 people, but they may come and go.
MAX_ONLOOKERS = 64
_CLOSE_REASONS = {Stage.UNLOADED: CloseReason.UNLOADED, Stage.FINISHED: CloseReason.FINISHED}


@dataclass(frozen=True)
class MatchDependencies:
    """What all the matches of a replica share."""

    clock: Clock
    calendar: Calendar
    time_scale: float
    store: SavedMatches
    points: RunningPoints
    outbox: Outbox
    background: Background


def _policy_of(header: MatchHeader, match: Match, shared: MatchDependencies) -> Policy:
    if not header.round:
        return among_friends() if header.lobby else solo()
    offset = shared.clock.time() - shared.calendar().timestamp()
    times = (offset + one.timestamp() for one in (header.round.opens_at, header.round.bell_at))
    return in_a_tournament(*times, is_final=match.setup.ending is not Ending.BELL)


class HostedMatch:
    def __init__(
        self,
        saved: SavedMatch,
        match: Match,
        shared: MatchDependencies,
        on_closed: Callable[[str], object],
    ) -> None:
        self.header = saved.header
        self.seats = {player: seat for seat, player in enumerate(self.header.players) if player}
        self.stage = Stage.HOSTED
        self._log = log = log_from_text(saved.log)
        if saved.taken_over and not match.over:
            log.setdefault(len(match.results) + 1, DealLog()).takeovers += 1
        policy = _policy_of(self.header, match, shared)
        pause = PauseReason[saved.pause] if saved.pause else None
        clock, scale = shared.clock, shared.time_scale
        self.live = LiveMatch(match, clock, policy, scale, pause, log, self._on_standing)
        self.saver = Saver(match, log, saved.pause, shared.store, shared.background)
        per_second = round(COMMANDS_PER_SECOND * max(1, scale))
        self.commands = RateLimit(clock.time, per_second, 1, "commands a second from a seat")
        outcome = (
            partial(own_outcome, match, log) if self.header.round else partial(outcome_of, match)
        )
        self._scorer = Scorer(match, outcome, shared.points, shared.background)
        self._shared = shared
        self._on_closed = on_closed
        self._standing = self.live.standing
        self._onlookers = 0
        self._idle_alarm: Alarm | None = None
        self._end_is_saved, self._is_recorded = match.over, saved.delivered
        if match.over and not saved.delivered:
            shared.outbox.expect(self.header.id, self._on_recorded)
        self._time_idleness()
        self._show_scores()

    async def let_in(self, player_id: str) -> None:
        """Someone who is in the match's lobby with no seat in it becomes an onlooker.

        They get a negative number, so no card, spoon or move is ever theirs.
        """
        if not self.header.lobby or player_id in (*self.seats, *self.header.players):
            return
        is_in_lobby = await self._shared.store.ownership(self.header.id, player_id)
        if is_in_lobby and player_id not in self.seats:
            if self._onlookers == MAX_ONLOOKERS:
                raise OverLimit(f"the limit is {MAX_ONLOOKERS} onlookers in one match")
            self._onlookers += 1
            self.seats[player_id] = -self._onlookers

    def watch(self, opened: StreamOpened) -> None:
        if reason := _CLOSE_REASONS.get(self.stage):
            opened.viewer.send([self.live.snapshot(opened.seat)])
            opened.viewer.close(reason)
            return
        self._change(Change.RETURN)
        self._time_idleness()
        self.live.handle(opened)
        self._catch_up()

    def erase(self, deletions: Deletions) -> None:
        """The copy in memory follows the row: it goes with the last person in it."""
        after = begun_after(self.header.latest_deletion, self.header.started_at)
        for player in [player for player in self.seats if covers(deletions, player, after)]:
            players = players_left(deletions, self.header.players, after)
            self.header = replace(self.header, players=players)
            if not any(players):
                self._change(Change.LOSE)
            self.send_away([player])

    def send_away(self, player_ids: Collection[str]) -> None:
        for player in self.seats.keys() & player_ids:
            self.live.handle(Vacate(self.seats.pop(player)))

    def give_up(self) -> None:
        """Another replica has claimed the match, so what is here can never be saved."""
        _log.warning("match claimed by another replica", match_id=self.header.id)
        self._change(Change.LOSE)

    def unload(self, *, for_good: bool = False) -> None:
        """Let any scramble end, save, and leave memory."""
        self._change(Change.STOP if for_good else Change.UNLOAD)
        self.live.handle(Suspend(for_good))
        self._catch_up()

    def _on_standing(self, now: Standing) -> None:
        before, self._standing = self._standing, now
        if now.at_rest != before.at_rest:
            self._time_idleness()
            if not now.at_rest:
                self._change(Change.RETURN)
        if self.header.lobby and before.is_watched and not now.is_watched:
            self._change(Change.UNLOAD)
        self._catch_up()

    def _on_saved(self, is_owner: bool) -> None:
        if not is_owner:
            self.give_up()
        elif self._standing.is_over:
            if not self._end_is_saved:
                self._end_is_saved = True
                self._log_the_end()
            if not self._standing.awaits_reach:
                self._shared.outbox.expect(self.header.id, self._on_recorded)
        self._catch_up()

    def _on_recorded(self) -> None:
        self._is_recorded = True
        self._catch_up()

    def _catch_up(self) -> None:
        """Does whatever has become due. Everything that happens to the match ends here."""
        if self.stage in _CLOSE_REASONS:
            return
        now, is_leaving = self._standing, self.stage is not Stage.HOSTED
        self.saver.save_if_due(self.header, now, self._on_saved, is_leaving=is_leaving)
        self._show_scores()
        if now.at_rest and not (now.awaits_reach or self.saver.waiting):
            is_told = self._is_recorded and not self._scorer.is_behind
            self._change(Change.FINISH if is_told else Change.SETTLE)

    def _show_scores(self) -> None:
        self._scorer.catch_up(self.header.id, self._catch_up)
        points, deals = self._scorer.points, self._scorer.deals
        self.live.handle(ShowScores(points, deals, self._end_is_saved, self._is_recorded))

    def _change(self, change: Change) -> None:
        if (stage := TRANSITIONS[self.stage].get(change)) is None:
            return
        self.stage = stage
        if reason := _CLOSE_REASONS.get(stage):
            self._time_idleness()
            self.saver.stop()
            self._scorer.stop()
            self._shared.outbox.forget(self.header.id)
            self.live.handle(Close(reason))
            self._on_closed(self.header.id)

    def _time_idleness(self) -> None:
        """From now, if the match is at rest and still here."""
        clock = self._shared.clock
        if self._idle_alarm:
            self._idle_alarm.cancel()
        if self._standing.at_rest and self.stage not in _CLOSE_REASONS:
            self._idle_alarm = clock.call_at(clock.time() + IDLE_SECONDS, self.unload)

    def _log_the_end(self) -> None:
        _log.info(
            "match finished",
            match_id=self.header.id,
            player_ids=list(filter(None, self.header.players)),
            deals=self._standing.deals,
            **totals_of(self._log),
            **trace_fields(self.saver.traceparent),
        )
