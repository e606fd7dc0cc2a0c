"""Keeps one replica's copy of a club's tournament, and moves it on when it is due.

Each tick is one read, however many are watching, and a write if this replica has news.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

import structlog

from spoons.scores.v1.scores_pb2 import RankTournamentRequest
from spoons_common.background import Background, FailureLog
from spoons_common.days import Calendar
from spoons_common.errors import TransientError
from spoons_game.hosting.hosted_match import HostedMatch
from spoons_game.hosting.locator import Locator, NoSuchMatch
from spoons_game.hosting.registry import MatchRegistry
from spoons_game.play.commands import EndUnfinished
from spoons_game.results.rosters import Roster, Rosters
from spoons_game.results.score_client import ScoreClient, ScoresUnavailable
from spoons_game.tournament.audience import Audience, View
from spoons_game.tournament.reports import Report, Sight, latest_sights, sight_of
from spoons_game.tournament.standings import rank_request, record_request, standings_in
from spoons_game.tournament.store import Reading, TournamentStore
from spoons_game.tournament.tournament import Situation, Standing, Tournament

_log = structlog.get_logger()

_TICK_SECONDS = 0.2
_IDLE_TICK_SECONDS = 1.0
_REPORT_EVERY = timedelta(seconds=5)
# A tick that takes longer has been through an outage, even if it succeeded in the end.
_LONGEST_STEADY_TICK = timedelta(seconds=5)
# After the bell, for a table's owner to have saved it.
_LOAD_AFTER = timedelta(seconds=1)


@dataclass(frozen=True)
class FollowerDependencies:
    store: TournamentStore
    rosters: Rosters
    scores: ScoreClient
    registry: MatchRegistry
    locator: Locator
    calendar: Calendar
    background: Background


class Follower:
    def __init__(self, club: str, shared: FollowerDependencies) -> None:
        self.audience = Audience(shared.calendar)
        self.reading = Reading()
        self._club = club
        self._shared = shared
        self._turn = asyncio.Lock()  # So that no read undoes a later one.
        self._roster = Roster("", {}, frozenset())
        self._has_roster = self._was_empty = False
        self._steady_since = self._ticked_at = self._reported_at = shared.calendar()
        self._sights: dict[str, Sight] = {}
        # One that leaves the registry between two ticks must still be seen as it ended up.
        self._tables: dict[str, HostedMatch] = {}
        self._reported = Report([], False, {})
        self._ranked: tuple[RankTournamentRequest, list[Standing]] = (RankTournamentRequest(), [])
        self._is_ranked = True
        self._points_pending = True
        self._loading: asyncio.Task[None] | None = None

    async def run(self) -> None:
        failures = FailureLog("a tournament is waiting", club_id=self._club)
        while True:
            try:
                await self._tick()
                failures.clear()
            except Exception as error:
                failures.note(error)
                self._steady_since = self._shared.calendar()
            is_on = self.reading.tournament and self.reading.tournament.is_on
            await asyncio.sleep(_TICK_SECONDS if is_on else _IDLE_TICK_SECONDS)

    async def refresh(self) -> None:
        async with self._turn:
            await self._read()

    async def change(self, change: Callable[[Tournament], None]) -> None:
        """It is tried again, on the latest state, until no other change comes first."""
        async with self._turn:
            await self._read()
            while self.reading.tournament:
                version, state, now = (
                    self.reading.version,
                    self.reading.state,
                    self._shared.calendar(),
                )
                is_done = await self._shared.store.change(version, state, change, now)
                await self._read()
                if is_done:
                    return

    def situation(self) -> Situation:
        reports = [self._own_report(), *self.reading.reports]
        return Situation(
            self._shared.calendar(),
            self._steady_since,
            {one for report in reports for one in report.present},
            any(report.has_organiser for report in reports),
            self.reading.progress,
            self._ranked[1] if self._is_ranked else None,
        )

    def view(self, roster: Roster) -> View:
        tournament, situation = self.reading.tournament, self.situation()
        is_over = tournament and not tournament.is_on
        return View(
            roster,
            tournament,
            situation.present,
            situation.has_organiser,
            latest_sights([*self.reading.reports, self._own_report()]),
            tournament.podium if tournament and is_over else self._ranked[1],
            self._points_pending and bool(tournament and tournament.rounds and not is_over),
        )

    async def _tick(self) -> None:
        self._look_at_own_tables()
        await self._report()
        await self.refresh()
        now = self._shared.calendar()
        situation = self.situation()
        is_empty = not (situation.present or situation.has_organiser)
        if now - self._ticked_at > _LONGEST_STEADY_TICK or (self._was_empty and not is_empty):
            self._steady_since = now
        self._ticked_at, self._was_empty = now, is_empty
        with suppress(ScoresUnavailable):
            await self._follow_the_club()
        await self._rank()
        if (tournament := self.reading.tournament) and tournament.is_on:
            await self._move_on(tournament)
        if self._has_roster:
            self.audience.show(self.view(self._roster))

    async def _read(self) -> None:
        before = self.reading
        self.reading = await self._shared.store.read(self._club, before, self._shared.calendar())
        if (
            self.reading.tournament is not before.tournament
            or self.reading.progress != before.progress
        ):
            self._is_ranked = False
        if not (self.reading.tournament and self.reading.tournament.rounds):
            self._ranked = (RankTournamentRequest(), [])

    async def _rank(self) -> None:
        if self._is_ranked or not (tournament := self.reading.tournament):
            return
        reading, request = self.reading, rank_request(tournament, self.reading.progress)
        try:
            if request != self._ranked[0]:
                reply = (
                    await self._shared.scores.rank_tournament(request) if request.entrants else None
                )
                self._ranked = request, standings_in(reply.standings if reply else ())
            self._is_ranked, self._points_pending = self.reading is reading, False
        except ScoresUnavailable:
            self._points_pending = True

    async def _follow_the_club(self) -> None:
        """Whoever is no longer a member is dropped, and a deleted club's tournament is closed."""
        rosters, tournament = self._shared.rosters, self.reading.tournament
        roster = await rosters.recent(self._club)
        named = {*tournament.entrants} if tournament else set()
        if roster and (named - roster.nicknames.keys() or not roster.nicknames):
            # It may be older than their joining.
            roster = await rosters.current(self._club)
            if gone := named - roster.nicknames.keys():
                await self.change(lambda one: one.drop(gone))
            if tournament and tournament.is_on and not roster.nicknames:
                await self.change(Tournament.call_off)
        if roster:
            self._roster, self._has_roster = roster, True

    async def _move_on(self, tournament: Tournament) -> None:
        if tournament.is_due(self.situation()):
            await self.change(lambda one: one.advance(self.situation()))
            if (now := self.reading.tournament) and now.stage is not tournament.stage:
                _log.info(
                    "tournament moved on",
                    tournament_id=now.id,
                    stage=now.stage,
                    round=len(now.rounds),
                )
        elif tournament.is_decided and self._is_ranked:
            with suppress(ScoresUnavailable):
                request = record_request(tournament, self._ranked[1])
                standings = standings_in(
                    (await self._shared.scores.record_tournament(request)).standings
                )
                await self.change(
                    lambda one: one.crown(standings) if one.id == tournament.id else None
                )
        elif self._is_past_the_bell(tournament) and (not self._loading or self._loading.done()):
            self._loading = self._shared.background.start(self._load_late_tables(tournament))

    def _is_past_the_bell(self, tournament: Tournament) -> bool:
        bell = tournament.ends_at if tournament.is_in_play else None
        return bell is not None and self._shared.calendar() >= bell + _LOAD_AFTER

    async def _load_late_tables(self, tournament: Tournament) -> None:
        """One that nobody is at is in no replica's memory. Its bell rings as soon as it is."""
        for table in tournament.tables:
            progress, people = self.reading.progress.get(table.match_id), filter(None, table.people)
            if progress and not progress.finished_at and (player := next(people, None)):
                with suppress(TransientError, NoSuchMatch):
                    await self._shared.locator.locate(table.match_id, player, take_over=True)
        await asyncio.sleep(_LOAD_AFTER.total_seconds())

    def _look_at_own_tables(self) -> None:
        """It also sends away whoever has been dropped, and ends a table that is not wanted."""
        tournament, tables = self.reading.tournament, {}
        for table in tournament.tables if tournament else ():
            if hosted := self._shared.registry.matches.get(table.match_id):
                if tournament and not (tournament.is_in_play and any(table.people)):
                    hosted.live.handle(EndUnfinished())
                hosted.send_away(hosted.seats.keys() - set(table.people))
            if hosted := hosted or self._tables.get(table.match_id):
                tables[table.match_id] = hosted
        self._tables = tables
        self._sights = {match_id: sight_of(hosted) for match_id, hosted in tables.items()}

    def _own_report(self) -> Report:
        seen, organisers = self.audience.lately_seen(), self._roster.organisers
        present = [one for one, at_wall in seen if not at_wall]
        return Report(present, any(one in organisers for one, _ in seen), self._sights)

    async def _report(self) -> None:
        if not (self.reading.tournament and self.reading.tournament.is_on):
            return
        report, now = self._own_report(), self._shared.calendar()
        if report != self._reported or (any(report) and now - self._reported_at >= _REPORT_EVERY):
            await self._shared.store.report(self._club, report, now)
            self._reported, self._reported_at = report, now
