"""Transactions on Postgres. However an outage shows itself, callers see `DatabaseUnavailable`."""

import asyncio
import uuid
from collections.abc import AsyncIterator, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager
from typing import Any, cast

import asyncpg
from sqlalchemy import CursorResult, Executable, event, exc, text
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine
from sqlalchemy.pool import ConnectionPoolEntry, QueuePool

from spoons_common.errors import TransientError
from spoons_common.postgres.url import DatabaseUrl

# The most that one service holds open, over all its pools.
CONNECTIONS = 8
# A frozen server answers nothing at all, so every transaction has a deadline.
TRANSACTION_SECONDS = 10.0
# Of that, the most that is spent waiting for one of the pool's connections.
_QUEUE_SECONDS = 8.0

# A process that freezes in mid-write would otherwise keep its locks for good.
_LIMIT_IDLING = text("SET LOCAL idle_in_transaction_session_timeout = '5s'")
_READ_ONLY = "25006"
# SQLSTATEs that blame the statement: cardinality, data, constraint, dependency, schema, syntax or
# privilege, check option, too complex. Any other may pass.
_STATEMENT_FAULTS = ("21", "22", "23", "2B", "3F", "42", "44", "54")
# A pooler has handed over a server on which someone else prepared a statement of that name.
_DUPLICATE_STATEMENT = "42P05"
_DRIVER_ERRORS = (
    OSError,
    exc.DBAPIError,
    asyncpg.PostgresError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
)


class DatabaseUnavailable(TransientError):
    """A write that raised this may have been committed, or may yet be."""


class Database:
    """One pool. Work that must not queue behind other work gets a `Database` of its own."""

    def __init__(self, url: DatabaseUrl, connections: int = 5) -> None:
        self.place = url.place
        self._engine = _create_engine(url, connections)
        self._snapshots = self._engine.execution_options(isolation_level="REPEATABLE READ")
        self._statements = self._engine.execution_options(isolation_level="AUTOCOMMIT")
        self._pgbouncer = url.pgbouncer
        self._timeouts = 0
        event.listen(self._engine.sync_engine, "checkout", self._replace_if_suspect)
        event.listen(self._engine.sync_engine, "handle_error", _drop_if_read_only)

    async def run(
        self, statement: Executable, /, **values: object
    ) -> CursorResult[*tuple[Any, ...]]:
        """One statement that is its own transaction: one round trip, where `write` makes four."""
        if self._pgbouncer:
            # Outside a transaction, it could be prepared on one server and run on another.
            async with self.write() as connection:
                return await connection.execute(statement, values)
        with self._noticing_outages():
            async with (
                asyncio.timeout(TRANSACTION_SECONDS),
                self._statements.connect() as connection,
            ):
                return await connection.execute(statement, values)

    def read(self) -> AbstractAsyncContextManager[AsyncConnection]:
        """A transaction whose statements all see the database as of one instant."""
        return self._transaction(self._snapshots, TRANSACTION_SECONDS)

    @asynccontextmanager
    async def write(
        self, seconds: float | None = TRANSACTION_SECONDS
    ) -> AsyncIterator[AsyncConnection]:
        async with self._transaction(self._engine, seconds) as connection:
            await connection.execute(_LIMIT_IDLING)
            yield connection

    async def ping(self, seconds: float | None = TRANSACTION_SECONDS) -> None:
        async with self._transaction(self._engine, seconds) as connection:
            await connection.execute(text("SELECT 1"))

    def is_in_use(self) -> bool:
        return cast("QueuePool", self._engine.pool).checkedout() > 0

    async def aclose(self) -> None:
        event.listen(self._engine.sync_engine, "close", _hang_up)
        await self._engine.dispose()

    @asynccontextmanager
    async def _transaction(
        self, engine: AsyncEngine, seconds: float | None
    ) -> AsyncIterator[AsyncConnection]:
        with self._noticing_outages():
            async with asyncio.timeout(seconds), engine.begin() as connection:
                yield connection

    @contextmanager
    def _noticing_outages(self) -> Iterator[None]:
        try:
            yield
        except exc.TimeoutError as error:
            raise DatabaseUnavailable("every connection to it was busy") from error
        except TimeoutError as error:
            self._timeouts += 1
            raise DatabaseUnavailable("it did not answer in time") from error
        except _DRIVER_ERRORS as error:
            if not _may_pass(error):
                raise
            raise DatabaseUnavailable(first_line(error)) from error

    def _replace_if_suspect(self, connection: Any, entry: ConnectionPoolEntry, _: object) -> None:
        """With no round trip. The event loop has already seen a restarted server hang up.

        When one connection has gone silent the rest usually have, and each would cost a deadline.
        """
        driver = connection.driver_connection
        if driver.is_closed() or entry.info.setdefault("timeouts", self._timeouts) < self._timeouts:
            driver.terminate()
            raise exc.DisconnectionError


def first_line(error: Exception) -> str:
    """The driver's own words, without the statement and its values."""
    cause = error.orig if isinstance(error, exc.DBAPIError) else error
    return str(cause).partition("\n")[0] or type(cause).__name__


def _may_pass(error: Exception) -> bool:
    cause = error.orig if isinstance(error, exc.DBAPIError) else error
    state = getattr(cause, "sqlstate", None)
    return state in (None, _DUPLICATE_STATEMENT) or not str(state).startswith(_STATEMENT_FAULTS)


def _create_engine(url: DatabaseUrl, connections: int) -> AsyncEngine:
    arguments: dict[str, object] = {"dsn": url.dsn, "timeout": url.connect_seconds}
    arguments["server_settings"] = {"application_name": url.application}
    if url.pgbouncer:
        # In transaction mode each transaction may get another server, and share it with others.
        arguments |= {
            "statement_cache_size": 0,
            "prepared_statement_cache_size": 0,
            "prepared_statement_name_func": lambda: f"spoons_{uuid.uuid4().hex}",
        }
    return create_async_engine(
        "postgresql+asyncpg://",
        connect_args=arguments,
        pool_size=connections,
        max_overflow=0,
        pool_timeout=_QUEUE_SECONDS,
        hide_parameters=True,
    )


def _hang_up(connection: Any, _: ConnectionPoolEntry) -> None:
    """asyncpg's own close waits for the server's, which on a silent connection never comes."""
    connection.driver_connection.terminate()


def _drop_if_read_only(context: ExceptionContext) -> None:
    """After a failover, the pool's connections may all lead to what is now a standby."""
    if getattr(context.original_exception, "sqlstate", None) == _READ_ONLY:
        context.is_disconnect = True
