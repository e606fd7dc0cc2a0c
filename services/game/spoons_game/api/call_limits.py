"""How often one client address may make each call that reaches the database."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from spoons_common.codes import GuessLimit
from spoons_common.net.client_address import ClientAddresses, Networks
from spoons_common.rate_limit import RateLimit
from spoons_game.hosting.locator import NoSuchMatch
from spoons_game.lobby.lobby import NotInLobby
from spoons_game.rpc.methods import Call
from spoons_game.tournament.tournaments import NotAMember

# Commands share one count, and only those whose match has to be looked for are in it.
COMMAND = "command"
# A page asks after its table each second, and tries again as often when it has lost its match.
_FREQUENT = ("GetTable", "GetTournament", "Watch", "WatchTournament", COMMAND)
_STARTS = ("StartMatch", "CreateTable", "StartTable")

# For each person that an address is allowed.
_FREQUENT_IN_TEN_SECONDS = 15
_OTHERS_A_MINUTE = 9
_MISSES_A_MINUTE = 6
# For the whole address.
REPLAYS_PER_MINUTE = 120


class CallLimits:
    """Each method has its own count, so that a flood of one shuts nobody out of another."""

    def __init__(
        self, clock: Callable[[], float], people: int, starts: int, trusted_proxies: Networks
    ) -> None:
        def each_minute(limit: int, what: str) -> RateLimit:
            return RateLimit(clock, limit, 60, f"{what} a minute from one address")

        self.starts = each_minute(starts, "new matches")
        self.guesses = GuessLimit(clock, people)
        self.replays = each_minute(REPLAYS_PER_MINUTE, "replays")
        self._addresses = ClientAddresses(trusted_proxies)
        self._others = each_minute(people * _OTHERS_A_MINUTE, "such calls")
        self._misses = each_minute(people * _MISSES_A_MINUTE, "calls about unknown ids")
        frequent = RateLimit(
            clock, people * _FREQUENT_IN_TEN_SECONDS, 10, "such calls in 10 s from one address"
        )
        tries = each_minute(max(people * _OTHERS_A_MINUTE, 3 * starts), "such calls")
        self._limits = dict.fromkeys(_FREQUENT, frequent) | dict.fromkeys(_STARTS, tries)

    def address_of(self, call: Call, player_id: str) -> object:
        return self._addresses.of(call.remote, call.forwarded_for, player_id)

    @contextmanager
    def counting(self, method: str, address: object, *, exists: bool = False) -> Iterator[None]:
        """Raises OverLimit. `exists` is for a caller who is known to be in what they ask about."""
        key = (method, address)
        if not exists:
            self._misses.require(key)
        self._limits.get(method, self._others).spend(key)
        try:
            yield
        except (NoSuchMatch, NotInLobby, NotAMember):
            self._misses.count(key)
            raise
