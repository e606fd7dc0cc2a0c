"""Whether one more match may start: by its player's address, and by how full this replica is.

Load is in percent of a core. It is what the replica uses, and a charge for late timers, which are
the only portable sign of what a neighbour, a CPU limit or a virtual machine's host takes from it.
"""

from collections.abc import Callable

from spoons_common.rate_limit import OverLimit, RateLimit
from spoons_game.hosting.registry import MatchRegistry
from spoons_game.play.timers import Clock

SAMPLE_SECONDS = 0.1
# Load is a moving average of about this many. A match stays for minutes, so admitting in every
# quiet second would fill the replica until its quietest seconds were at the limit.
_SAMPLES = 30
# A match shows in the average only some seconds after it starts. Until then it is counted at about
# three times its true cost, so that a rush cannot overshoot the limit.
_NEWCOMER_PERCENT = 0.2
# Timers are this late from rounding alone.
_ON_TIME_MS = 1.0
# With a quarter of the core taken, timers are 6 ms late on average just before latency collapses.
_PERCENT_PER_MS_LATE = 5.0
# One stall says little about the minutes to come, however long it was.
_LATEST_COUNTED_MS = 50.0
# With fewer matches than this they are not what the time goes on, and refusing would not help.
FEW_MATCHES = 100
NO_LIMIT = 100


class Load:
    def __init__(self, clock: Clock, cpu_seconds: Callable[[], float], max_percent: int) -> None:
        self._clock = clock
        self._cpu_seconds = cpu_seconds
        self._max_percent = max_percent
        self._sampled = (clock.time(), cpu_seconds())
        self.percent = 0.0

    def sample(self, late_seconds: float) -> None:
        """For a timer to call every SAMPLE_SECONDS, with how late it is."""
        then, cpu_then = self._sampled
        self._sampled = now, cpu = self._clock.time(), self._cpu_seconds()
        used = 100 * (cpu - cpu_then) / (now - then)
        late_ms = min(1000 * late_seconds, _LATEST_COUNTED_MS)
        taken = _PERCENT_PER_MS_LATE * max(0.0, late_ms - _ON_TIME_MS)
        self.percent += (used + taken - self.percent) / _SAMPLES

    def require_room(self, matches: int) -> None:
        """Raises OverLimit unless one more can join that many."""
        if matches >= FEW_MATCHES and self._max_percent < min(self.percent, NO_LIMIT):
            raise OverLimit(f"this server is at its limit of {self._max_percent}% load: try again")

    def admit(self, matches: int, count: int = 1) -> None:
        self.require_room(matches)
        self.percent += count * _NEWCOMER_PERCENT


class StartGate:
    """For new matches. One that is already under way needs only memory."""

    def __init__(self, registry: MatchRegistry, load: Load, starts: RateLimit) -> None:
        self.starts = starts
        self._registry = registry
        self._load = load

    def require_room(self, address: object) -> None:
        """Refuses early and cheaply. It takes up nothing, since the start may yet prove invalid."""
        self.starts.require(address)
        self._load.require_room(len(self._registry.matches))
        self._registry.require_room()

    def admit(self, address: object, count: int = 1) -> None:
        """For a match that is about to be created, or for all the tables of a tournament."""
        self.starts.spend(address)
        self._load.admit(len(self._registry.matches), count)
        self._registry.make_room(count)
