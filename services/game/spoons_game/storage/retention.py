"""Finding the matches, lobbies, tournaments and seeds whose time is up."""

from datetime import datetime, timedelta

import sqlalchemy as sa

from spoons_common.postgres.database import Database
from spoons_game.rules.daily import first_day_in_archive
from spoons_game.storage.schema import (
    daily_seeds,
    matches,
    parties,
    tournament_reports,
    tournaments,
)

KEEP_FINISHED = timedelta(days=30)
KEEP_UNFINISHED = timedelta(hours=24)
_KEEP_REPORTS = timedelta(minutes=1)
_SPARE_DAYS = timedelta(days=2)
# Keeps each transaction short, however large the backlog is.
BATCH = 500

_UNFINISHED = matches.c.finished_at.is_(None)


class Retention:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def unfinished_ranked(self, started_before: datetime) -> list[tuple[str, str]]:
        """One batch of match ids, each with its player's."""
        query = sa.select(matches.c.id, matches.c.started_by).where(
            _UNFINISHED, matches.c.ranked, matches.c.started_at < started_before
        )
        return [(row.id, row.started_by) for row in await self._database.run(query.limit(BATCH))]

    async def delete_expired(self, now: datetime) -> tuple[int, int]:
        """Gives how many finished matches went, and how many abandoned ones."""
        database, stale = self._database, now - KEEP_UNFINISHED
        finished = (
            matches.c.delivered_at.is_not(None),
            matches.c.finished_at < now - KEEP_FINISHED,
        )
        # When each began is implied by when it was saved, but only the first has an index.
        abandoned = (matches.c.started_at < stale, matches.c.saved_at < stale)
        counts = (
            await delete_in_batches(database, matches, *finished),
            await delete_in_batches(database, matches, _UNFINISHED, ~matches.c.ranked, *abandoned),
        )
        empty = (parties.c.created_at < stale, parties.c.saved_at < stale)
        await delete_in_batches(database, parties, *empty)
        await delete_in_batches(database, tournaments, tournaments.c.saved_at < stale)
        old_reports = tournament_reports.c.saved_at < now - _KEEP_REPORTS
        await database.run(sa.delete(tournament_reports).where(old_reports))
        # A record has its own copy. The days to spare are for a replica whose clock is behind.
        unplayable = daily_seeds.c.day < first_day_in_archive(now - _SPARE_DAYS)
        await delete_in_batches(database, daily_seeds, unplayable)
        return counts


async def delete_in_batches(
    database: Database, table: sa.Table, *conditions: sa.ColumnElement[bool], **values: object
) -> int:
    (key,) = table.primary_key
    batch = sa.select(key).where(*conditions).limit(BATCH).with_for_update(skip_locked=True)
    total, deleted = 0, BATCH
    while deleted == BATCH:
        async with database.write() as connection:
            result = await connection.execute(sa.delete(table).where(key.in_(batch)), values)
        deleted = result.rowcount
        total += deleted
    return total
