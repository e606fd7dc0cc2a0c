"""Match time and the timers that run on it. Freezing the one freezes the others."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from spoons_game.matches.clock import Clock, Timer
from spoons_game.rules.table import Millis


@dataclass(slots=True)
class _Entry:
    due: Millis
    action: Callable[[], object]
    timer: Timer | None = None


class Timeline:
    """It starts frozen. Each timer has a key, and setting a key again replaces its timer."""

    def __init__(self, clock: Clock, *, start: Millis = 0, time_scale: float = 1.0) -> None:
        self._clock = clock
        self._time_scale = time_scale
        self._reached = start
        self._zero: float | None = None  # The clock's reading at match time 0, while running.
        self._entries: dict[object, _Entry] = {}

    def now(self) -> Millis:
        if self._zero is not None:
            elapsed = round((self._clock.time() - self._zero) * 1000 * self._time_scale)
            self._reached = max(self._reached, elapsed)
        return self._reached

    def real_seconds(self, span: Millis) -> float:
        return span / 1000 / self._time_scale

    def real_ms(self, span: Millis) -> int:
        return math.ceil(span / self._time_scale)

    def real_ms_until(self, moment: Millis) -> int:
        return self.real_ms(max(0, moment - self.now()))

    def span_of(self, real_ms: int) -> Millis:
        return round(real_ms * self._time_scale)

    def due(self, key: object) -> Millis | None:
        entry = self._entries.get(key)
        return entry.due if entry else None

    def at(self, due: Millis, key: object, action: Callable[[], object]) -> None:
        self.cancel(key)
        self._entries[key] = entry = _Entry(due, action)
        self._arm(key, entry)

    def postpone(self, key: object, span: Millis) -> None:
        if entry := self._entries.get(key):
            self.at(entry.due + span, key, entry.action)

    def cancel(self, key: object) -> None:
        entry = self._entries.pop(key, None)
        if entry and entry.timer:
            entry.timer.cancel()

    def clear(self) -> None:
        for key in list(self._entries):
            self.cancel(key)

    def freeze(self) -> None:
        self.now()
        self._zero = None
        for entry in self._entries.values():
            if entry.timer:
                entry.timer.cancel()
                entry.timer = None

    def run(self) -> None:
        if self._zero is None:
            self._zero = self._clock.time() - self.real_seconds(self._reached)
            for key, entry in self._entries.items():
                self._arm(key, entry)

    def _arm(self, key: object, entry: _Entry) -> None:
        if self._zero is not None:
            when = self._zero + self.real_seconds(entry.due)
            entry.timer = self._clock.call_at(when, partial(self._fire, key))

    def _fire(self, key: object) -> None:
        entry = self._entries.pop(key)
        # The loop rounds its timers and may be a shade early, which the rules must not see.
        self._reached = max(self._reached, entry.due)
        entry.action()
