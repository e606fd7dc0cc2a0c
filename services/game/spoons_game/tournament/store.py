"""Tournaments and reports, to and from their rows."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from pydantic import TypeAdapter

from spoons_game.coach.tally import Tally
from spoons_game.rules.erasure import Deletions
from spoons_game.storage.checkpoints import Round
from spoons_game.storage.starts import NewMatch
from spoons_game.storage.tournaments import TournamentRows
from spoons_game.tournament.reports import Report
from spoons_game.tournament.tournament import Progress, Table, Tournament

# For how long someone counts as there after they were last seen.
PRESENCE = timedelta(seconds=30)

_TOURNAMENT, _REPORT = TypeAdapter(Tournament), TypeAdapter(Report)


@dataclass(frozen=True, slots=True)
class Reading:
    """Its tournament is shared by all who read it, so a change is made to a copy."""

    tournament: Tournament | None = None
    version: int = 0
    state: str = ""
    reports: list[Report] = field(default_factory=list)  # The other replicas'.
    progress: dict[str, Progress] = field(default_factory=dict)


class TournamentStore:
    def __init__(self, rows: TournamentRows) -> None:
        self._rows = rows
        self.clubs_due = rows.clubs_due

    async def read(self, club: str, known: Reading, now: datetime) -> Reading:
        tournament = known.tournament
        row = await self._rows.latest(
            club, tournament.id if tournament else None, known.version, now - PRESENCE
        )
        if row is None:
            return Reading()
        return Reading(
            _TOURNAMENT.validate_json(row.state) if row.state else tournament,
            row.version,
            row.state or known.state,
            [_REPORT.validate_json(one) for one in row.reports or ()],
            {match_id: _progress(*rest) for match_id, *rest in row.tables or ()},
        )

    async def create(self, tournament: Tournament, now: datetime) -> None:
        await self._rows.insert(_columns(tournament, now))

    async def change(
        self, version: int, state: str, change: Callable[[Tournament], None], now: datetime
    ) -> bool:
        """False if another change came first. Any tables that it opens are started with it."""
        tournament = _TOURNAMENT.validate_json(state)
        before = {table.match_id for table in tournament.tables}
        change(tournament)
        starts = [
            _match(tournament, one, now) for one in tournament.tables if one.match_id not in before
        ]
        columns = _columns(tournament, now)
        return columns["state"] == state or await self._rows.write(version, columns, starts)

    async def report(self, club: str, report: Report, now: datetime) -> None:
        await self._rows.report(club, _REPORT.dump_json(report).decode(), now)

    async def erase(self, deletions: Deletions, now: datetime) -> None:
        """If another change comes first, the eraser's next round sees to it."""
        for version, state in await self._rows.naming_any(deletions):
            await self.change(version, state, lambda one: one.erase(deletions), now)


def _columns(tournament: Tournament, now: datetime) -> dict[str, object]:
    return {
        "id": tournament.id,
        "club": tournament.club,
        "state": _TOURNAMENT.dump_json(tournament).decode(),
        "people": [*tournament.entrants, *tournament.removed],
        "tables": [table.match_id for table in tournament.tables],
        "due_at": tournament.due_at,
        "saved_at": now,
    }


def _match(tournament: Tournament, table: Table, now: datetime) -> NewMatch:
    people = tuple(filter(None, table.people))
    return NewMatch(
        people[0],
        None,
        tournament.setup_of(table),
        now,
        id=table.match_id,
        lobby=tournament.id,
        people=people,
        faces=tuple(table.faces),
        latest_deletion=min(tournament.entrants[one].entered_after for one in people),
        round=Round(tournament.club, tournament.opens_at or now, tournament.ends_at or now),
    )


def _progress(tally: str | None, finished_at: str | None) -> Progress:
    return Progress(
        Tally(*map(tuple, json.loads(tally or "[]"))),
        datetime.fromisoformat(finished_at) if finished_at else None,
    )
