"""One deal: the cards go round until the spoons go, and the seat without one loses."""

from collections.abc import Mapping
from dataclasses import dataclass

from spoons_game.rules.cards import Card, has_four_of_a_kind
from spoons_game.rules.chance import Chance
from spoons_game.rules.deal.circle import Circle
from spoons_game.rules.deal.layout import Layout
from spoons_game.rules.deal.spoons import Grab, Spoons
from spoons_game.rules.events import DealEnded, Event
from spoons_game.rules.moves import IllegalMove, Pass, Reach
from spoons_game.rules.setup import Millis, Seat


@dataclass(frozen=True, slots=True)
class DealResult:
    grabs: tuple[Grab, ...]  # In the order the spoons went.
    loser: Seat
    hands: Mapping[Seat, tuple[Card, ...]]  # Only the seats that were in.
    length: Millis


class Deal:
    def __init__(self, seed: bytes, number: int, layout: Layout, dealer: Seat, at: Millis) -> None:
        self.number = number
        self.circle = Circle(layout, dealer, Chance(seed, f"reshuffle/{number}"))
        self.spoons = Spoons(layout.hands)
        self.result: DealResult | None = None
        self._seed = seed
        self._started_at = at

    @property
    def in_scramble(self) -> bool:
        return self.spoons.first_gone_at is not None and self.result is None

    def is_playing(self, seat: Seat) -> bool:
        """Whether the seat is in this deal and still needs a spoon."""
        return self.result is None and seat in self.spoons.empty_handed

    def allows(self, move: Pass | Reach) -> bool:
        """Only the seat's own moves, and the end of the deal, can change the answer to no."""
        if not self.is_playing(move.seat):
            return False
        if isinstance(move, Reach):
            return True
        return self.circle.can_pass(move.seat) and move.card in self.circle.hands[move.seat]

    def pass_card(self, seat: Seat, card: Card) -> list[Event]:
        self._require_playing(seat)
        return self.circle.pass_card(seat, card)

    def reach(self, seat: Seat, at: Millis) -> list[Event]:
        self._require_playing(seat)
        four = has_four_of_a_kind(self.circle.hands[seat])
        events = self.spoons.reach(seat, at, four_of_a_kind=four)
        if not self.is_playing(seat):
            self.circle.stop(seat)
        return events + self._end_if_no_spoons(at)

    def share_out(self, at: Millis) -> list[Event]:
        if self.result is not None:
            raise IllegalMove("the deal is over")
        events = self.spoons.share_out(at, Chance(self._seed, f"draw/{self.number}"))
        return events + self._end_if_no_spoons(at)

    def _require_playing(self, seat: Seat) -> None:
        if not self.is_playing(seat):
            raise IllegalMove("the seat is out, or has its spoon, or the deal is over")

    def _end_if_no_spoons(self, at: Millis) -> list[Event]:
        if self.spoons.left:
            return []
        (loser,) = self.spoons.empty_handed
        hands = {seat: tuple(hand) for seat, hand in self.circle.hands.items()}
        self.result = DealResult(tuple(self.spoons.grabs), loser, hands, at - self._started_at)
        return [DealEnded(loser)]
