"""Who is let in to start something: by their address, and by how full this replica is."""

from spoons_game.matches.allowance import Allowance
from spoons_game.matches.host import Host
from spoons_game.transport.client_address import Networks, client_address
from spoons_game.transport.rpc import Call


class Door:
    def __init__(self, host: Host, starts: Allowance, trusted_proxies: Networks) -> None:
        self._host = host
        self._starts = starts
        self._trusted_proxies = trusted_proxies

    def address_of(self, call: Call) -> object:
        return client_address(call, self._trusted_proxies)

    def count_start(self, call: Call) -> None:
        self._starts.spend(self.address_of(call))

    def admit_match(self, call: Call) -> None:
        self.count_start(call)
        self._host.admit()
