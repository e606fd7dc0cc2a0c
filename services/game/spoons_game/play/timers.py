"""A match's timers. They hold no action: one that runs out comes to the match as a `Timeout`."""

import math
from collections.abc import Callable
from enum import IntEnum, auto
from functools import partial
from typing import NamedTuple, Protocol

from spoons_game.rules.setup import Seat


class Alarm(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    """Seconds that never run backward. The event loop is one, and tests pass a fake."""

    def time(self) -> float: ...

    def call_at(self, when: float, callback: Callable[[], object], /) -> Alarm: ...


class Timer(IntEnum):
    NEXT_MOVE = auto()
    COUNTDOWN = auto()  # Or the wait for friends to gather.
    LATE_REACH = auto()
    BELL = auto()
    # Each seat has its own of these.
    IDLE = auto()
    SILENCE = auto()
    GRACE = auto()
    HEARTBEAT = auto()
    NUDGE = auto()


class Timeout(NamedTuple):
    timer: Timer
    seat: Seat


class Timers:
    """They share one alarm on the clock, so starting or putting off a timer costs very little."""

    def __init__(self, clock: Clock) -> None:
        self.now = clock.time
        self._clock = clock
        self._due: dict[tuple[Timer, Seat], float] = {}
        self._alarm: Alarm | None = None
        self._alarm_at = math.inf

    def start(self, timer: Timer, seconds: float, seat: Seat = 0) -> None:
        self._due[timer, seat] = self.now() + seconds

    def start_at(self, timer: Timer, due: float) -> None:
        self._due[timer, 0] = due

    def stop(self, timer: Timer, seat: Seat = 0) -> None:
        self._due.pop((timer, seat), None)

    def is_running(self, timer: Timer, seat: Seat = 0) -> bool:
        return (timer, seat) in self._due

    def seconds_left(self, timer: Timer) -> float:
        return self._due[timer, 0] - self.now()

    def set_alarm(self, handle: Callable[[Timeout], object]) -> None:
        """For the end of each step. With no timer running, nothing holds on to `handle`."""
        soonest = min(self._due.values()) if self._due else math.inf
        if soonest < self._alarm_at or not self._due:
            if self._alarm:
                self._alarm.cancel()
            ring = partial(self._ring, handle)
            self._alarm = self._clock.call_at(soonest, ring) if self._due else None
            self._alarm_at = soonest

    def _ring(self, handle: Callable[[Timeout], object]) -> None:
        soonest = min(self._due, key=self._due.__getitem__)
        is_due = self._due[soonest] <= self._alarm_at
        self._alarm, self._alarm_at = None, math.inf
        if is_due:
            del self._due[soonest]
            handle(Timeout(*soonest))
        else:
            self.set_alarm(handle)
