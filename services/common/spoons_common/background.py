"""Work that goes on beside requests."""

import asyncio
from collections.abc import Coroutine, Iterator
from contextlib import suppress
from typing import Any, TypeVar

import structlog

T = TypeVar("T")

_log = structlog.get_logger()


class Background:
    """Holds on to tasks, which the event loop does not, and ends those that are left at a stop."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[Any]] = set()

    def start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Nobody waits for this work, so a failure goes to the log."""
        task = self._keep(work)
        task.add_done_callback(_log_failure)
        return task

    def shielded(self, work: Coroutine[Any, Any, T]) -> asyncio.Future[T]:
        """The work is finished even if the caller is cancelled, as when a client hangs up."""
        return asyncio.shield(self._keep(work))

    async def aclose(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _keep(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task


def retry_delays() -> Iterator[float]:
    """Seconds between tries: quick at first, and never so long that a recovery goes unnoticed."""
    yield from (0.1, 0.25, 0.5, 1.0)
    while True:
        yield 2.0


async def wait_at_most(seconds: float, work: Coroutine[Any, Any, object]) -> None:
    with suppress(TimeoutError):
        await asyncio.wait_for(work, seconds)


def _log_failure(task: asyncio.Task[None]) -> None:
    if not task.cancelled() and task.exception():
        _log.error("background work failed", exc_info=task.exception())
