"""How often one client address may use the routes that reach the database."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from aiohttp import web

from spoons_common.codes import GuessLimit
from spoons_common.net.client_address import ClientAddresses, Networks, forwarded_for
from spoons_common.rate_limit import OverLimit, RateLimit

# For each person that an address is allowed.
_READS_IN_TEN_SECONDS = 15
_CHANGES_A_MINUTE = 9
# Each is a row, and one change can add 99.
_FRIENDS_AN_HOUR = 100
_WAITING_AT_ONCE = 10
# For the whole address. The largest sheet takes a second to make.
_SHEETS_A_MINUTE = 10
_REPORTS_AN_HOUR = 40
# For everyone. Each takes two of the connections that nginx also needs for players.
_MOST_WAITING = 4000


class RequestLimits:
    def __init__(self, clock: Callable[[], float], people: int, trusted_proxies: Networks) -> None:
        self._addresses = ClientAddresses(trusted_proxies)
        self._reads = RateLimit(
            clock, people * _READS_IN_TEN_SECONDS, 10, "reads in 10 s from one address"
        )
        self._changes = RateLimit(
            clock, people * _CHANGES_A_MINUTE, 60, "changes a minute from one address"
        )
        self.spend_on_friends = RateLimit(
            clock, people * _FRIENDS_AN_HOUR, 3600, "friends added an hour from one address"
        ).spend
        self.spend_on_sheet = RateLimit(
            clock, _SHEETS_A_MINUTE, 60, "day-by-day spreadsheets a minute from one address"
        ).spend
        self.spend_on_report = RateLimit(
            clock, _REPORTS_AN_HOUR, 3600, "reports an hour from one address"
        ).spend
        self.guesses = GuessLimit(clock, people)
        self._most_waiting_each = people * _WAITING_AT_ONCE
        self._waiting: Counter[object] = Counter()
        self._all_waiting = 0

    def spend(self, request: web.Request, player_id: str, is_read: bool) -> object:
        """Gives the client's address. Raises OverLimit."""
        address = self._addresses.of(request.remote or "", forwarded_for(request), player_id)
        (self._reads if is_read else self._changes).spend(address)
        return address

    @contextmanager
    def waiting(self, address: object) -> Iterator[None]:
        """Counts a request while it waits on the feed. Raises OverLimit."""
        if self._waiting[address] >= self._most_waiting_each:
            raise OverLimit(f"the limit is {self._most_waiting_each} waiting from one address", 5)
        if self._all_waiting >= _MOST_WAITING:
            raise OverLimit(f"the limit is {_MOST_WAITING} waiting at once: ask without wait", 5)
        self._waiting[address] += 1
        self._all_waiting += 1
        try:
            yield
        finally:
            self._all_waiting -= 1
            self._waiting[address] -= 1
            if not self._waiting[address]:
                del self._waiting[address]
