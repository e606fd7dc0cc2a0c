"""The outbox's rows: finished matches that the score service has not answered for."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta

import sqlalchemy as sa

from spoons_common.database import Database
from spoons_common.days import Calendar
from spoons_game.storage.tables import matches, replicas

# Sending a result twice is harmless. This only saves every replica from sending them all.
_OWNERS_TURN = timedelta(seconds=15)


@dataclass(frozen=True, slots=True)
class Parcel:
    match_id: str
    finished_at: datetime
    results: bytes


class Undelivered:
    def __init__(self, database: Database, calendar: Calendar, replica_id: str) -> None:
        self._replica_id = replica_id
        self._database = database
        self._calendar = calendar

    async def oldest(self, limit: int) -> list[Parcel]:
        """This replica's own, and those that no other can be counted on to deliver."""
        others = sa.select(replicas.c.id).where(replicas.c.id != self._replica_id)
        overdue = matches.c.finished_at < self._calendar() - _OWNERS_TURN
        query = (
            sa.select(matches.c.id, matches.c.finished_at, matches.c.results)
            .where(matches.c.finished_at.is_not(None), matches.c.delivered_at.is_(None))
            .where(matches.c.owner.not_in(others) | overdue)
            .order_by(matches.c.finished_at)
            .limit(limit)
        )
        async with self._database.read() as connection:
            return [Parcel(*row) for row in await connection.execute(query)]

    async def delivered_among(self, match_ids: Collection[str]) -> list[str]:
        query = sa.select(matches.c.id).where(
            matches.c.id.in_(match_ids), matches.c.delivered_at.is_not(None)
        )
        async with self._database.read() as connection:
            return list(await connection.scalars(query))

    async def mark_delivered(self, match_ids: Collection[str]) -> None:
        """This needs no epoch: a finished match's results are the same whoever owns it."""
        mark = sa.update(matches).where(matches.c.id.in_(match_ids))
        async with self._database.write() as connection:
            await connection.execute(mark.values(delivered_at=self._calendar()))
