"""Which seat is whose, in one match."""

from collections.abc import Iterator, Sequence

from spoons_game.matches.allowance import OverLimit
from spoons_game.rules.table import Seat

# A table holds 8 people, but they may come and go.
MAX_ONLOOKERS = 32


class Seats:
    """An onlooker gets a negative number, so no card, spoon or move is ever theirs."""

    __slots__ = ("_by_player", "_onlookers")

    def __init__(self, players: Sequence[str | None]) -> None:
        self._by_player = {player: seat for seat, player in enumerate(players) if player}
        self._onlookers = 0

    def __iter__(self) -> Iterator[Seat]:
        return iter(self._by_player.values())

    def of(self, player_id: str) -> Seat | None:
        return self._by_player.get(player_id)

    def add_onlooker(self, player_id: str) -> None:
        if player_id in self._by_player:
            return
        if self._onlookers == MAX_ONLOOKERS:
            raise OverLimit(f"the limit is {MAX_ONLOOKERS} onlookers in one match")
        self._onlookers += 1
        self._by_player[player_id] = -self._onlookers
