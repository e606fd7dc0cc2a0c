"""Which days still need their par worked out, or sent to the score service."""

from datetime import date, datetime, timedelta

import sqlalchemy as sa

from spoons_common.postgres.database import Database
from spoons_game.storage.schema import daily_seeds
from spoons_game.storage.starts import seed_of

# A lease. Work that outlasts it is only done twice, with the same result.
CLAIM_LASTS = timedelta(seconds=30)

_COLUMNS = daily_seeds.c


class ParRows:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def make_seed(self, day: date) -> None:
        async with self._database.write() as connection:
            await seed_of(connection, day)

    async def claim(self, now: datetime) -> tuple[date, bytes] | None:
        """The latest day that has no par and that nobody is working on, with its seed."""
        claimed_at = _COLUMNS.par_claimed_at
        is_free = sa.or_(claimed_at.is_(None), claimed_at <= now - CLAIM_LASTS)
        latest = (
            sa.select(_COLUMNS.day)
            .where(_COLUMNS.par_matches.is_(None), is_free)
            .order_by(_COLUMNS.day.desc())
            .limit(1)
            .with_for_update(skip_locked=True)
        )
        unclaimed = sa.update(daily_seeds).where(_COLUMNS.day == latest.scalar_subquery())
        claim = unclaimed.values(par_claimed_at=now).returning(_COLUMNS.day, _COLUMNS.seed)
        row = (await self._database.run(claim)).one_or_none()
        return None if row is None else (row.day, row.seed)

    async def keep(self, day: date, matches: bytes) -> None:
        first = (_COLUMNS.day == day, _COLUMNS.par_matches.is_(None))
        await self._database.run(sa.update(daily_seeds).where(*first).values(par_matches=matches))

    async def undelivered(self) -> list[tuple[date, bytes]]:
        query = sa.select(_COLUMNS.day, _COLUMNS.par_matches).where(
            _COLUMNS.par_matches.is_not(None), _COLUMNS.par_delivered.is_(None)
        )
        return [(row.day, row.par_matches) for row in await self._database.run(query)]

    async def mark_delivered(self, day: date) -> None:
        change = sa.update(daily_seeds).where(_COLUMNS.day == day).values(par_delivered=True)
        await self._database.run(change)
