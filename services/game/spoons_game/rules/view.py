"""What one seat may know. Bots and the network both see a match only through this."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from spoons_game.rules.cards import Card
from spoons_game.rules.deal.deal import DealResult
from spoons_game.rules.events import CardPassed, CardPickedUp, Event, GrabBarred
from spoons_game.rules.match import Match
from spoons_game.rules.setup import Holder, Millis, Seat, Setup


class Phase(Enum):
    PASSING = auto()
    SCRAMBLE = auto()
    DEAL_OVER = auto()
    OVER = auto()


class SeatInSight(NamedTuple):
    holder: Holder
    lives: int
    hand_size: int
    pile_size: int
    has_spoon: bool


class InSight(NamedTuple):
    """All that lies in plain sight, which is the same for every seat."""

    setup: Setup
    phase: Phase
    deal: int
    dealer: Seat | None  # None if there is no stock.
    stock_size: int
    discard_size: int
    spoons_left: int
    seats: Sequence[SeatInSight]
    results: Sequence[DealResult]
    winner: Seat | None


class SeatView:
    """A live window on a match, from one seat."""

    __slots__ = ("_match", "seat")

    def __init__(self, match: Match, seat: Seat) -> None:
        self._match = match
        self.seat = seat

    @property
    def hand(self) -> tuple[Card, ...]:
        """Oldest first. Empty for a seat that is out."""
        return tuple(self._match.deal.circle.hands.get(self.seat, ()))

    @property
    def can_pass(self) -> bool:
        return self._match.deal.circle.can_pass(self.seat)

    @property
    def seats_without_a_stock(self) -> int:
        """How many are in the deal, or 0 if it has a stock."""
        circle = self._match.deal.circle
        return len(circle.hands) if circle.dealer is None else 0

    @property
    def pickup(self) -> int:
        return self._match.deal.circle.pickups.get(self.seat, 0)

    @property
    def barred_until(self) -> Millis:
        return self._match.deal.spoons.barred_until.get(self.seat, 0)

    @property
    def phase(self) -> Phase:
        if self._match.over:
            return Phase.OVER
        if self._match.deal.result:
            return Phase.DEAL_OVER
        return Phase.SCRAMBLE if self._match.deal.in_scramble else Phase.PASSING

    def in_sight(self) -> InSight:
        match, circle, spoons = self._match, self._match.deal.circle, self._match.deal.spoons
        seats = [
            SeatInSight(
                holder=holder,
                lives=match.lives[seat],
                hand_size=len(circle.hands.get(seat, ())),
                pile_size=len(circle.piles.get(seat, ())),
                has_spoon=any(grab.seat == seat for grab in spoons.grabs),
            )
            for seat, holder in enumerate(match.setup.holders)
        ]
        return InSight(
            setup=match.setup,
            phase=self.phase,
            deal=match.deal.number,
            dealer=circle.dealer,
            stock_size=len(circle.stock),
            discard_size=len(circle.discards),
            spoons_left=spoons.left,
            seats=seats,
            results=tuple(match.results),
            winner=match.winner,
        )

    def sees(self, event: Event) -> Event | None:
        """The event with other seats' cards face down, or None if it is not this seat's to know."""
        if isinstance(event, CardPassed) and event.seat != self.seat:
            return _passed_face_down(event.seat, event.to)
        if isinstance(event, CardPickedUp) and event.seat != self.seat:
            return _picked_up_face_down(event.seat)
        return None if isinstance(event, GrabBarred) and event.seat != self.seat else event


# Most of what a seat sees is one of these few, so each is made once.
@cache
def _passed_face_down(seat: Seat, to: Seat | None) -> CardPassed:
    return CardPassed(seat, to, None)


@cache
def _picked_up_face_down(seat: Seat) -> CardPickedUp:
    return CardPickedUp(seat, 0, None)
