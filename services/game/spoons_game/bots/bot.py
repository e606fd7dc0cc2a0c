"""A bot in one deal: it says what it will do next, and after how long."""

from typing import NamedTuple

from spoons_game.bots.collector import Collector, patience_without_a_stock
from spoons_game.bots.pace import Pace
from spoons_game.rules.cards import has_four_of_a_kind
from spoons_game.rules.chance import Chance
from spoons_game.rules.moves import Pass, Reach
from spoons_game.rules.setup import Millis
from spoons_game.rules.view import SeatView


class Plan(NamedTuple):
    move: Pass | Reach
    after: Millis


class Bot:
    __slots__ = ("_collector", "_eyes", "_hands", "_pace", "_view")

    def __init__(self, view: SeatView, pace: Pace, seed: bytes, deal_number: int) -> None:
        self._view = view
        self._pace = pace
        # Two streams, so that in a Daily everyone meets the same reaction in the same deal,
        # however many cards went round before it.
        self._hands = Chance(seed, f"bot/{view.seat}/hands/{deal_number}")
        self._eyes = Chance(seed, f"bot/{view.seat}/eyes/{deal_number}")
        seats = view.seats_without_a_stock
        self._collector = (
            Collector(patience_without_a_stock(seats, self._hands)) if seats else Collector()
        )

    def on_new_cards(self) -> Plan | None:
        seat, hand = self._view.seat, self._view.hand
        if has_four_of_a_kind(hand):
            return Plan(Reach(seat), self._pace.pass_time(self._hands))
        if not self._view.can_pass:
            return None
        return Plan(Pass(seat, self._collector.choose(hand)), self._pace.pass_time(self._hands))

    def on_first_spoon(self) -> Plan:
        return Plan(Reach(self._view.seat), self._pace.reaction_time(self._eyes))
