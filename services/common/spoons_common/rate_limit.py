"""The one rate limiter: so many uses for each key in a fixed window."""

import math
from collections.abc import Callable

# How many people the limits allow for behind one client address: two classes, and some to spare.
PEOPLE_PER_ADDRESS = 100
# Past this many keys in one window, the newcomers all share one count.
MAX_KEYS = 20_000


class OverLimit(Exception):
    """The message names the limit."""

    def __init__(self, message: str, retry_seconds: int = 1, code: str | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.retry_seconds = retry_seconds


class RateLimit:
    __slots__ = ("_clock", "_ends", "_limit", "_seconds", "_spent", "_what")

    def __init__(self, clock: Callable[[], float], limit: int, seconds: float, what: str) -> None:
        self._clock = clock
        self._limit = limit
        self._seconds = seconds
        self._what = what
        self._ends = 0.0
        self._spent: dict[object, int] = {}

    def spend(self, key: object, uses: int = 1) -> None:
        self.require(key)
        self.count(key, uses)

    def require(self, key: object) -> None:
        """Raises OverLimit unless the key has a use left."""
        if (now := self._clock()) >= self._ends:
            self._ends = now + self._seconds
            self._spent.clear()
        if self._spent.get(self._counted_as(key), 0) >= self._limit:
            message = f"the limit is {self._limit} {self._what}: wait and try again"
            raise OverLimit(message, math.ceil(self._ends - now))

    def count(self, key: object, uses: int = 1) -> None:
        """For a use that `require` has let through."""
        key = self._counted_as(key)
        self._spent[key] = self._spent.get(key, 0) + uses

    def _counted_as(self, key: object) -> object:
        return key if len(self._spent) < MAX_KEYS or key in self._spent else None
