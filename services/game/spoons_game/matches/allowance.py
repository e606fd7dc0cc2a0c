"""Limits on how often something may be done."""

from spoons_game.matches.clock import Clock


class OverLimit(Exception):
    """The message names the limit."""


class Allowance:
    """So many for each key in a period. Keys are forgotten as it ends, which bounds the memory."""

    __slots__ = ("_clock", "_ends", "_limit", "_seconds", "_spent", "_what")

    def __init__(self, clock: Clock, limit: int, seconds: float, what: str) -> None:
        self._clock = clock
        self._limit = limit
        self._seconds = seconds
        self._what = what
        self._ends = 0.0
        self._spent: dict[object, int] = {}

    def spend(self, key: object) -> None:
        self._spent[key] = self.require(key) + 1

    def require(self, key: object) -> int:
        """Raises OverLimit unless the key has a use left. Says how many it has had."""
        if (now := self._clock.time()) >= self._ends:
            self._ends = now + self._seconds
            self._spent.clear()
        if (spent := self._spent.get(key, 0)) >= self._limit:
            raise OverLimit(f"the limit is {self._limit} {self._what}: wait and try again")
        return spent
