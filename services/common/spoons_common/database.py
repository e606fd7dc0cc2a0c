"""Transactions on Postgres. However an outage shows itself, callers see `DatabaseUnavailable`."""

import asyncio
import uuid
from collections.abc import AsyncIterator, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager
from typing import Any

import asyncpg
from sqlalchemy import CursorResult, Executable, event, exc, text
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from spoons_common.database_url import DatabaseUrl

POOL_SIZE = 8
# A frozen server answers nothing at all, so every transaction has a deadline.
TRANSACTION_SECONDS = 10.0

# A process that freezes in mid-write would otherwise keep its locks for good.
_LIMIT_IDLING = text("SET LOCAL idle_in_transaction_session_timeout = '5s'")
_READ_ONLY = "25006"
# SQLSTATEs that blame the server or the link: connection, read-only or timed-out transaction,
# login, missing database, deadlock, resources, operator intervention, system error.
_OUTAGE_STATES = ("08", _READ_ONLY, "25P03", "28", "3D", "40", "53", "57", "58")


class DatabaseUnavailable(Exception):
    """Trying again later may work. A write that raised this may or may not have been committed."""


class Database:
    def __init__(self, url: DatabaseUrl) -> None:
        self.place = url.place
        self._engine = _create_engine(url)
        self._snapshots = self._engine.execution_options(isolation_level="REPEATABLE READ")
        self._statements = self._engine.execution_options(isolation_level="AUTOCOMMIT")
        self._pgbouncer = url.pgbouncer

    async def run(
        self, statement: Executable, /, **values: object
    ) -> CursorResult[*tuple[Any, ...]]:
        """One statement that is its own transaction: one round trip, where `write` makes four."""
        if self._pgbouncer:
            # Outside a transaction, it could be prepared on one server and run on another.
            async with self.write() as connection:
                return await connection.execute(statement, values)
        with _noticing_outages():
            async with (
                asyncio.timeout(TRANSACTION_SECONDS),
                self._statements.connect() as connection,
            ):
                return await connection.execute(statement, values)

    def read(self) -> AbstractAsyncContextManager[AsyncConnection]:
        """A transaction whose statements all see the database as of one instant."""
        return _transaction(self._snapshots, TRANSACTION_SECONDS)

    @asynccontextmanager
    async def write(
        self, seconds: float | None = TRANSACTION_SECONDS
    ) -> AsyncIterator[AsyncConnection]:
        async with _transaction(self._engine, seconds) as connection:
            await connection.execute(_LIMIT_IDLING)
            yield connection

    async def ping(self, seconds: float | None = TRANSACTION_SECONDS) -> None:
        async with _transaction(self._engine, seconds) as connection:
            await connection.execute(text("SELECT 1"))

    async def aclose(self) -> None:
        await self._engine.dispose()


@asynccontextmanager
async def _transaction(
    engine: AsyncEngine, seconds: float | None
) -> AsyncIterator[AsyncConnection]:
    with _noticing_outages():
        async with asyncio.timeout(seconds), engine.begin() as connection:
            yield connection


@contextmanager
def _noticing_outages() -> Iterator[None]:
    try:
        yield
    except (TimeoutError, exc.TimeoutError) as error:
        raise DatabaseUnavailable("it did not answer in time") from error
    except (OSError, exc.DBAPIError, asyncpg.PostgresError, asyncpg.InterfaceError) as error:
        if not _is_outage(error):
            raise
        raise DatabaseUnavailable(first_line(error)) from error


def first_line(error: Exception) -> str:
    """The driver's own words, without the statement and its values."""
    cause = error.orig if isinstance(error, exc.DBAPIError) else error
    return str(cause).partition("\n")[0] or type(cause).__name__


def _is_outage(error: Exception) -> bool:
    cause = error.orig if isinstance(error, exc.DBAPIError) else error
    state = getattr(cause, "sqlstate", None)
    return state is None or state.startswith(_OUTAGE_STATES)


def _create_engine(url: DatabaseUrl) -> AsyncEngine:
    arguments: dict[str, object] = {"dsn": url.dsn, "timeout": url.connect_seconds}
    if url.pgbouncer:
        # In transaction mode each transaction may get another server, and share it with others.
        arguments |= {
            "statement_cache_size": 0,
            "prepared_statement_cache_size": 0,
            "prepared_statement_name_func": lambda: f"spoons_{uuid.uuid4().hex}",
        }
    engine = create_async_engine(
        "postgresql+asyncpg://",
        connect_args=arguments,
        pool_size=POOL_SIZE,
        max_overflow=0,
        hide_parameters=True,
    )
    event.listen(engine.sync_engine, "checkout", _replace_if_closed)
    event.listen(engine.sync_engine, "handle_error", _drop_if_read_only)
    return engine


def _replace_if_closed(connection: Any, *_: object) -> None:
    """The event loop has already seen a restarted server hang up, so this needs no round trip."""
    if connection.driver_connection.is_closed():
        raise exc.DisconnectionError


def _drop_if_read_only(context: ExceptionContext) -> None:
    """After a failover, the pool's connections may all lead to what is now a standby."""
    if getattr(context.original_exception, "sqlstate", None) == _READ_ONLY:
        context.is_disconnect = True
