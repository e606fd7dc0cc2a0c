"""Whether this replica has the processor time for one more match."""

from collections.abc import Callable

from spoons_game.matches.allowance import OverLimit
from spoons_game.matches.clock import Clock

_SAMPLE_SECONDS = 1.0
# A match shows in the samples only a second or two after it starts. Until then it is counted at
# some three times its true cost, in percent of a core, so that a rush cannot overshoot the limit.
_NEWCOMER_PERCENT = 0.2
# With fewer matches than this they are not what the time goes on, and refusing would not help.
FEW_MATCHES = 100
NO_LIMIT = 100


class Load:
    def __init__(self, clock: Clock, cpu_seconds: Callable[[], float], max_percent: int) -> None:
        self._clock = clock
        self._cpu_seconds = cpu_seconds
        self._max_percent = max_percent
        self._sampled = (clock.time(), cpu_seconds())
        self._percent = 0.0

    def admit(self, matches: int) -> None:
        """Raises OverLimit unless one more can join that many."""
        now, (then, cpu_then) = self._clock.time(), self._sampled
        if now - then >= _SAMPLE_SECONDS:
            cpu = self._cpu_seconds()
            self._sampled, self._percent = (now, cpu), 100 * (cpu - cpu_then) / (now - then)
        if matches >= FEW_MATCHES and self._max_percent < min(self._percent, NO_LIMIT):
            raise OverLimit(f"this server is at its limit of {self._max_percent}% load: try again")
        self._percent += _NEWCOMER_PERCENT
