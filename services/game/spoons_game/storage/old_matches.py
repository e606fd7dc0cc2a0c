"""Finding the matches and parties whose time is up."""

from datetime import datetime

import sqlalchemy as sa

from spoons_common.database import Database
from spoons_game.storage.tables import matches, parties

# Keeps each transaction short, however large the backlog is.
BATCH = 500

_UNFINISHED = matches.c.finished_at.is_(None)


class OldMatches:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def unfinished_ranked(self, started_before: datetime) -> list[tuple[str, str]]:
        """One batch of match ids, each with its player's."""
        query = sa.select(matches.c.id, matches.c.started_by).where(
            _UNFINISHED, matches.c.ranked, matches.c.started_at < started_before
        )
        async with self._database.read() as connection:
            return [
                (row.id, row.started_by) for row in await connection.execute(query.limit(BATCH))
            ]

    async def delete_delivered(self, finished_before: datetime) -> int:
        return await self._delete(
            matches, matches.c.delivered_at.is_not(None), matches.c.finished_at < finished_before
        )

    async def delete_abandoned(self, saved_before: datetime) -> int:
        return await self._delete(
            matches,
            _UNFINISHED,
            ~matches.c.ranked,
            matches.c.started_at < saved_before,  # Implied by the next, but this has the index.
            matches.c.saved_at < saved_before,
        )

    async def delete_parties(self, saved_before: datetime) -> int:
        return await self._delete(
            parties, parties.c.created_at < saved_before, parties.c.saved_at < saved_before
        )

    async def _delete(self, table: sa.Table, *conditions: sa.ColumnElement[bool]) -> int:
        (key,) = table.primary_key
        batch = sa.select(key).where(*conditions).limit(BATCH).with_for_update(skip_locked=True)
        total, deleted = 0, BATCH
        while deleted == BATCH:
            async with self._database.write() as connection:
                result = await connection.execute(sa.delete(table).where(key.in_(batch)))
            deleted = result.rowcount
            total += deleted
        return total
