"""Real time, as matches use it. The event loop is a `Clock`; tests pass a fake one."""

from collections.abc import Callable
from typing import Protocol


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    def time(self) -> float:
        """Seconds on a clock that never runs backward."""

    def call_at(self, when: float, callback: Callable[[], object], /) -> Timer: ...


class Watchdog:
    """Calls back once it has gone unfed for a time. Feeding it makes no new timer."""

    __slots__ = ("_bark", "_clock", "_due", "_seconds", "_timer")

    def __init__(self, clock: Clock, seconds: float, bark: Callable[[], object]) -> None:
        self._clock = clock
        self._seconds = seconds
        self._bark: Callable[[], object] | None = bark
        self._due = 0.0
        self._timer: Timer | None = None

    def feed(self) -> None:
        """Start the wait, or start it again."""
        self._due = self._clock.time() + self._seconds
        if self._timer is None and self._bark is not None:
            self._set()

    def stop(self) -> None:
        """Stand down until the next feed."""
        if self._timer is not None:
            self._timer.cancel()
            self._timer = None

    def close(self) -> None:
        """Stop for good, and let go of the callback so that its owner is in no cycle."""
        self.stop()
        self._bark = None

    def _set(self) -> None:
        due = self._due
        self._timer = self._clock.call_at(due, lambda: self._check(due))

    def _check(self, set_for: float) -> None:
        self._timer = None
        if self._due > set_for:
            self._set()
        elif self._bark is not None:
            self._bark()
