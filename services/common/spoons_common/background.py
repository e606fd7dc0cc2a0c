"""Work that goes on beside requests."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import suppress
from typing import Any, TypeVar

import structlog

from spoons_common.errors import TransientError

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

    def repeat(
        self, name: str, step: Callable[[], Awaitable[object]], *, every: float
    ) -> asyncio.Task[None]:
        """Take the step now, and again that many seconds after it ends, whatever it raises."""

        async def loop() -> None:
            failures = FailureLog("background work is waiting", work=name)
            while True:
                try:
                    await step()
                    failures.clear()
                except Exception as error:
                    failures.note(error)
                await asyncio.sleep(every)

        return self.start(loop())

    def shielded(self, work: Coroutine[Any, Any, T]) -> asyncio.Future[T]:
        """The work is finished even if the caller is cancelled, as when a client hangs up."""
        return asyncio.shield(self.shared(work))

    def shared(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        """For several to wait on. A refusal that comes once they have all gone is no failure."""
        task = self._keep(work)
        task.add_done_callback(lambda done: done.cancelled() or done.exception())
        return task

    async def aclose(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _keep(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task


class FailureLog:
    """For work that is retried: one line for each cause in a row, and a traceback for a bug."""

    def __init__(self, event: str, **fields: object) -> None:
        self._event = event
        self._fields = fields
        self._last_cause: str | None = None

    def note(self, error: Exception) -> None:
        if (cause := str(error) or type(error).__name__) != self._last_cause:
            self._last_cause = cause
            bug = None if isinstance(error, TransientError) else error
            _log.warning(self._event, cause=cause, exc_info=bug, **self._fields)

    def note_bug(self, error: Exception) -> None:
        """For work whose outages are reported elsewhere."""
        if not isinstance(error, TransientError):
            self.note(error)

    def clear(self) -> None:
        self._last_cause = None


def retry_delays() -> Iterator[float]:
    """Seconds between tries: quick at first, and never so long that a recovery goes unnoticed."""
    yield from (0.1, 0.25, 0.5, 1.0)
    while True:
        yield 2.0


async def keep_trying(
    work: Callable[[], Awaitable[T]], on_failure: Callable[[Exception], None]
) -> T:
    """Until it succeeds, whatever it raises: for work that nobody else would take up."""
    delays = retry_delays()
    while True:
        try:
            return await work()
        except Exception as error:
            on_failure(error)
        await asyncio.sleep(next(delays))


async def wait_at_most(seconds: float, work: Coroutine[Any, Any, object]) -> None:
    with suppress(TimeoutError):
        await asyncio.wait_for(work, seconds)


def _log_failure(task: asyncio.Task[None]) -> None:
    if not task.cancelled() and task.exception():
        _log.error("background work failed", exc_info=task.exception())
