"""Every writer takes one of two locks first.

No transaction takes both, so results never queue behind clubs, nor clubs behind results. Only a
rename and a result meet, at the head of the feed.
"""

from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from spoons_common.postgres.database import Database

_LOCK = sa.select(sa.func.pg_advisory_xact_lock(sa.func.hashtext(sa.bindparam("name"))))


def writing_boards(database: Database) -> AbstractAsyncContextManager[AsyncConnection]:
    """Every batch touches the same few counts. Without a lock, two would deadlock on them."""
    return _locked(database, "write scores")


def writing_people(database: Database) -> AbstractAsyncContextManager[AsyncConnection]:
    """For names, friends, clubs and reports, whose limits span many rows."""
    return _locked(database, "write people")


@asynccontextmanager
async def _locked(database: Database, name: str) -> AsyncIterator[AsyncConnection]:
    async with database.write() as connection:
        await connection.execute(_LOCK, {"name": name})
        yield connection
