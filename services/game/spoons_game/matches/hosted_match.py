"""A live match with its ties to the outside: it is saved, scored, and unloaded when unwanted.

Invariant: it never leaves memory with unsaved moves, unless another replica has claimed it.
"""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass

import structlog

from spoons_common.background import Background, retry_delays
from spoons_common.database import DatabaseUnavailable
from spoons_game.matches.allowance import Allowance
from spoons_game.matches.clock import Clock, Watchdog
from spoons_game.matches.live_match import LiveMatch
from spoons_game.matches.news import Farewell, Score, Viewer
from spoons_game.matches.party_match import PartyMatch
from spoons_game.matches.pausing import PauseReason
from spoons_game.matches.seats import Seats
from spoons_game.matches.solo_match import SoloMatch
from spoons_game.results.messages import pack_results
from spoons_game.results.outbox import Outbox
from spoons_game.results.score_client import ScoreClient, ScoresUnavailable
from spoons_game.rules.match import Match
from spoons_game.rules.outcome import outcome_of
from spoons_game.rules.record import Record
from spoons_game.rules.table import Holder, Seat
from spoons_game.storage.saved_matches import Checkpoint, SavedMatch, SavedMatches

_log = structlog.get_logger()

IDLE_SECONDS = 120.0
COMMANDS_PER_SECOND = 50


@dataclass(frozen=True)
class Facilities:
    """What all the matches of a replica share."""

    clock: Clock
    time_scale: float
    store: SavedMatches
    scores: ScoreClient
    outbox: Outbox
    background: Background
    count_failed_save: Callable[[], None]


class HostedMatch:
    def __init__(
        self, saved: SavedMatch, facilities: Facilities, on_unloaded: Callable[[str], object]
    ) -> None:
        match = Match.replay(Record.from_text(saved.record))
        self.header = saved.header
        self.seats = Seats(saved.header.players)
        kind = PartyMatch if saved.header.party else SoloMatch
        self.live: LiveMatch = kind(match, facilities.clock, facilities.time_scale, self._on_break)
        self._facilities = facilities
        self._on_unloaded = on_unloaded
        self._idleness = Watchdog(facilities.clock, IDLE_SECONDS, self.put_away)
        per_second = round(COMMANDS_PER_SECOND * max(1, facilities.time_scale))
        self._commands = Allowance(facilities.clock, per_second, 1, "commands a second from a seat")
        self.is_leaving = False
        self._farewell: Farewell | None = None

        self._checkpointed_size = match.record.size
        self._unsaved: Checkpoint | None = None
        self._recorded = saved.delivered
        self._points = dict.fromkeys(match.table.seats_of(Holder.PERSON), 0)
        self._deals_scored = 0
        self._scoring: asyncio.Task[None] | None = None

        if match.over and not saved.delivered:
            facilities.outbox.expect(self.header.id, self._on_recorded)
        self._idleness.feed()
        self._score_soon()
        self._publish_scores()

    @property
    def has_unsaved_moves(self) -> bool:
        return self._unsaved is not None or self._checkpointed_size != self.live.match.record.size

    @property
    def is_waiting_to_save(self) -> bool:
        return self._unsaved is not None

    async def let_in(self, player_id: str) -> None:
        """Someone who is at the match's table with no seat in it becomes an onlooker."""
        if self.header.party and self.seats.of(player_id) is None:
            asking = self._facilities.store.ownership(self.header.id, player_id)
            if await self._facilities.background.shielded(asking):
                self.seats.add_onlooker(player_id)
                self._publish_scores()

    def watch(self, seat: Seat, viewer: Viewer, *, stay_paused: bool) -> None:
        if self._farewell is not None:
            viewer.send([self.live.snapshot(seat)])
            viewer.close(self._farewell)
            return
        self._stay()
        self.live.watch(seat, viewer, stay_paused=stay_paused)
        self._move_on()

    def leave(self, seat: Seat, viewer: Viewer) -> None:
        self.live.leave(seat, viewer)
        if self.header.party and not self.live.is_watched:
            self.put_away()

    def count_command(self, seat: Seat) -> None:
        """Raises OverLimit if the seat is sending too many."""
        self._commands.spend(seat)

    def hear(self, seat: Seat, heartbeat: int, age_ms: int) -> None:
        self.live.hear(seat, heartbeat, age_ms)
        # A page that is left open on a pause goes on acknowledging, but is idle all the same.
        if not self.live.at_rest:
            self._stay()

    def give_up(self) -> None:
        """Another replica has claimed the match, so what is here can never be saved."""
        _log.warning("match claimed by another replica", match_id=self.header.id)
        self._unload(Farewell.UNLOADED)

    def put_away(self, *, for_good: bool = False) -> None:
        """Let any scramble end, save, and leave memory.

        Unless it is for good, a player who comes back before the save is through plays on.
        """
        self.is_leaving = True
        if for_good:
            self.live.halt()
        self.live.pause(PauseReason.CONNECTION)
        if self.live.at_rest:
            self._checkpoint()
            self._move_on()

    def _stay(self) -> None:
        self._idleness.feed()
        self.is_leaving = self.live.halted

    def _on_recorded(self) -> None:
        self._recorded = True
        self._move_on()

    def _on_break(self) -> None:
        self._checkpoint()
        self._score_soon()
        self._publish_scores()

    def _checkpoint(self) -> None:
        match = self.live.match
        if match.record.size == self._checkpointed_size or self._farewell is not None:
            return
        self._checkpointed_size = match.record.size
        if self._unsaved is None:
            self._facilities.background.start(self._save())
        results = pack_results(self.header, match) if match.over else None
        self._unsaved = Checkpoint(match.record.to_text(), results)

    async def _save(self) -> None:
        log = _log.bind(match_id=self.header.id)
        delays, warned = retry_delays(), False
        while (checkpoint := self._unsaved) is not None and self._farewell is None:
            try:
                still_owner = await self._facilities.store.save(self.header, checkpoint)
            except Exception as error:
                # Whatever it is, the moves exist nowhere else, so the only course is to go on.
                self._facilities.count_failed_save()
                if not warned:
                    outage = isinstance(error, DatabaseUnavailable)
                    log.warning("cannot save yet", cause=str(error), exc_info=not outage)
                warned = True
                await asyncio.sleep(next(delays))
                continue
            if not still_owner:
                self.give_up()
                return
            if checkpoint.results is not None:
                log.info("match finished", deals=len(self.live.match.results))
                self._facilities.outbox.expect(self.header.id, self._on_recorded)
            if self._unsaved is checkpoint:
                self._unsaved = None
        self._move_on()

    def _score_soon(self) -> None:
        if self._scoring is None and self._points_pending:
            self._scoring = self._facilities.background.start(self._score())

    async def _score(self) -> None:
        match, delays = self.live.match, retry_delays()
        while self._points_pending and self._farewell is None:
            deals = len(match.results)
            try:
                for seat in self._points:
                    outcome = outcome_of(match, seat)
                    self._points[seat] = await self._facilities.scores.points(outcome)
                self._deals_scored = deals
            except ScoresUnavailable:
                await asyncio.sleep(next(delays))
        self._scoring = None
        self._move_on()

    @property
    def _points_pending(self) -> bool:
        return self._deals_scored < len(self.live.match.results)

    def _publish_scores(self) -> None:
        saved = self.live.match.over and not self.has_unsaved_moves
        for seat in self.seats:
            points = self._points.get(seat, 0)
            self.live.set_score(seat, Score(points, self._points_pending, saved, self._recorded))

    def _move_on(self) -> None:
        self._publish_scores()
        if self.has_unsaved_moves:
            return
        if self._recorded and not self._points_pending:
            self._unload(Farewell.FINISHED)
        elif self.is_leaving and self.live.at_rest:
            self._unload(Farewell.UNLOADED)

    def _unload(self, farewell: Farewell) -> None:
        if self._farewell is None:
            self._farewell = farewell
            self._idleness.close()
            self._facilities.outbox.forget(self.header.id)
            self.live.close(farewell)
            self._on_unloaded(self.header.id)
