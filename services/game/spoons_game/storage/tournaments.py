"""Tournaments' rows. Any replica may change one, by a write that names the version that it read."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import insert

from spoons_common.postgres.database import Database
from spoons_game.storage.schema import matches, tournament_reports, tournaments
from spoons_game.storage.starts import NewMatch, insert_tables

_ROW, _REPORT = tournaments.c, tournament_reports.c
_REPORTS = sa.select(sa.func.array_agg(_REPORT.report)).where(
    _REPORT.club == _ROW.club,
    _REPORT.replica != sa.bindparam("replica"),
    _REPORT.saved_at > sa.bindparam("since"),
)
_TABLE = sa.func.json_build_array(matches.c.id, matches.c.tally, matches.c.finished_at)
_TABLES = sa.select(sa.func.json_agg(_TABLE)).where(matches.c.id == sa.any_(_ROW.tables))
_IS_KNOWN = (_ROW.id == sa.bindparam("known")) & (_ROW.version == sa.bindparam("known_version"))
_LATEST = (
    sa.select(_ROW.version, sa.case((_IS_KNOWN, None), else_=_ROW.state))
    .add_columns(_REPORTS.scalar_subquery(), _TABLES.scalar_subquery())
    .where(_ROW.club == sa.bindparam("of_club"))
    .order_by(_ROW.number.desc())
    .limit(1)
)
_WRITE = sa.update(tournaments).where(
    _ROW.id == sa.bindparam("which"), _ROW.version == sa.bindparam("was")
)
_NEW_REPORT = insert(tournament_reports)
_PUT_REPORT = _NEW_REPORT.on_conflict_do_update(
    index_elements=list(tournament_reports.primary_key),
    set_={"report": _NEW_REPORT.excluded.report, "saved_at": _NEW_REPORT.excluded.saved_at},
    where=_REPORT.saved_at <= _NEW_REPORT.excluded.saved_at,
)


class Latest(NamedTuple):
    version: int
    state: str | None  # None if it is the one that the reader knows.
    reports: list[str] | None  # The other replicas'.
    tables: list[list[Any]] | None  # Of the latest round: each one's id, tally and time of ending.


class TournamentRows:
    def __init__(self, database: Database, replica_id: str) -> None:
        self._database = database
        self._replica_id = replica_id

    async def latest(
        self, club: str, known: str | None, version: int, reports_since: datetime
    ) -> Latest | None:
        """All that a replica needs to know of a club's latest tournament, as of one instant."""
        rows = await self._database.run(
            _LATEST,
            of_club=club,
            known=known,
            known_version=version,
            replica=self._replica_id,
            since=reports_since,
        )
        return next((Latest(*row) for row in rows), None)

    async def insert(self, columns: Mapping[str, object]) -> None:
        """Unless its club has one on."""
        new = insert(tournaments).values(version=0, **columns)
        await self._database.run(new.on_conflict_do_nothing())

    async def write(
        self, version: int, columns: Mapping[str, object], starts: Sequence[NewMatch] = ()
    ) -> bool:
        """False, with nothing written and no table started, if it has been changed since."""
        values = {"which": columns["id"], "was": version, "version": version + 1, **columns}
        if not starts:
            return bool((await self._database.run(_WRITE, **values)).rowcount)
        async with self._database.write() as connection:
            if is_first := bool((await connection.execute(_WRITE, values)).rowcount):
                await insert_tables(connection, starts)
        return is_first

    async def report(self, club: str, report: str, now: datetime) -> None:
        await self._database.run(
            _PUT_REPORT, club=club, replica=self._replica_id, report=report, saved_at=now
        )

    async def clubs_due(self, before: datetime) -> list[str]:
        due = sa.select(_ROW.club).where(_ROW.due_at < before)
        return list((await self._database.run(due)).scalars())

    async def naming_any(self, player_ids: Collection[str]) -> list[tuple[int, str]]:
        """Each one's version and state."""
        query = sa.select(_ROW.version, _ROW.state).where(_ROW.people.overlap(list(player_ids)))
        return [(row.version, row.state) for row in await self._database.run(query)]
