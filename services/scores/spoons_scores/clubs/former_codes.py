"""The codes that clubs no longer have, so that an old link can say what became of its club."""

from datetime import datetime, timedelta

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from spoons_common.postgres.database import Database
from spoons_scores.storage.schema import clubs, former_codes

KEPT_FOR_A_CLUB = 20
KEPT_AFTER_DELETION = timedelta(days=30)

_FORMER = former_codes.c


async def retire_codes(
    connection: AsyncConnection, which: sa.ColumnElement[bool], now: datetime
) -> None:
    """For those clubs, just before their codes are replaced or they are deleted."""
    present = sa.select(clubs.c.code, clubs.c.id, sa.literal(now, _FORMER.retired_at.type))
    retiring = insert(former_codes).from_select(list(_FORMER), present.where(which))
    for club_id in await connection.scalars(
        retiring.on_conflict_do_nothing().returning(_FORMER.club_id)
    ):
        its = sa.select(_FORMER.code).where(_FORMER.club_id == club_id)
        oldest = its.order_by(_FORMER.retired_at.desc()).offset(KEPT_FOR_A_CLUB)
        await connection.execute(sa.delete(former_codes).where(_FORMER.code.in_(oldest)))


async def expire_codes(database: Database, now: datetime) -> None:
    is_due = _FORMER.club_id.is_(None) & (_FORMER.retired_at <= now - KEPT_AFTER_DELETION)
    await database.run(sa.delete(former_codes).where(is_due))
