"""How each person played a deal, gathered move by move. It follows from the record alone.

Invariant: of the cards it reads only the seat's own hand, and of the piles only their size.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import median_low
from typing import NamedTuple

from spoons_game.rules.cards import has_four_of_a_kind, ranks_of
from spoons_game.rules.deal.deal import Deal
from spoons_game.rules.deal.layout import HAND_SIZE
from spoons_game.rules.deal.spoons import Grab
from spoons_game.rules.events import CardPassed, CardPickedUp, Event, GrabBarred, SpoonTaken
from spoons_game.rules.setup import Millis, Seat

# To let go of a set that this many cards have not added to is a change of plan, and no slip.
# With no stock, a set has had its chance after one card for each seat.
PATIENT_PICKUPS = 24


class BrokenSet(NamedTuple):
    at: Millis
    rank: str
    size: int  # Before the pass.


class HeldFour(NamedTuple):
    since: Millis
    length: Millis  # Until the seat reached or broke it up, or the deal ended.
    passes: int  # Made meanwhile.


@dataclass(slots=True)
class Conduct:
    started_at: Millis
    first_spoon_at: Millis | None = None
    passes: int = 0
    typical_hold: Millis = 0  # The median time from picking a card up to passing one.
    slow_hold: Millis = 0  # The upper quartile of those times.
    most_waiting: int = 0  # On its pile, as it passed.
    early_reaches: int = 0
    last_early_reach: Millis = 0
    barred_in_scramble: bool = False
    held_four: HeldFour | None = None  # The longest time.
    broken_set: BrokenSet | None = None  # The largest.

    def time_of(self, grab: Grab) -> Millis:
        """Of one in this deal."""
        return (self.first_spoon_at or 0) + grab.reaction


class Observer:
    """Watches some seats through one deal."""

    __slots__ = ("_seats",)

    def __init__(self, deal: Deal, seats: Iterable[Seat], at: Millis) -> None:
        self._seats = {one: _SeatObserver(deal, one, at) for one in seats if deal.is_playing(one)}

    def see(self, events: Sequence[Event], at: Millis) -> None:
        for event in events:
            if isinstance(event, SpoonTaken) and event.first:
                for observer in self._seats.values():
                    observer.conduct.first_spoon_at = at
            if isinstance(event, _OF_A_SEAT) and event.seat in self._seats:
                self._seats[event.seat].see(event, at)

    def conclude(self, at: Millis) -> dict[Seat, Conduct]:
        return {seat: observer.conclude(at) for seat, observer in self._seats.items()}


_OF_A_SEAT = (CardPassed, CardPickedUp, GrabBarred, SpoonTaken)


class _SeatObserver:
    def __init__(self, deal: Deal, seat: Seat, at: Millis) -> None:
        self.conduct = Conduct(at)
        self._circle, self._seat = deal.circle, seat
        self._patience = len(deal.circle.hands) if deal.circle.dealer is None else PATIENT_PICKUPS
        self._holds: list[Millis] = []
        self._pickups = 0
        self._last_added: dict[str, int] = {}  # For each rank, the pick-up that last brought one.
        self._given_up = ""
        self._four: HeldFour | None = None  # While it lasts.
        self._look(at)

    def see(self, event: CardPassed | CardPickedUp | GrabBarred | SpoonTaken, at: Millis) -> None:
        conduct = self.conduct
        if isinstance(event, SpoonTaken):
            self._end_four(at)
        elif isinstance(event, GrabBarred):
            self._end_four(at)
            conduct.barred_in_scramble |= conduct.first_spoon_at is not None
            if event.early_reach:
                conduct.early_reaches += 1
                conduct.last_early_reach = at
        elif isinstance(event, CardPassed) and event.card:
            self._on_pass(event.card[0], at)
        elif event.card:
            self._pickups += 1
            self._last_added[event.card[0]] = self._pickups
            self._look(at)

    def conclude(self, at: Millis) -> Conduct:
        self._end_four(at)
        self.conduct.passes = len(self._holds)
        holds = sorted(self._holds) or [0]
        self.conduct.typical_hold = median_low(holds)
        self.conduct.slow_hold = holds[3 * len(holds) // 4]
        return self.conduct

    def _look(self, at: Millis) -> None:
        hand = self._circle.hands[self._seat]
        self._ranks, self._looked_at = ranks_of(hand), at
        if not self._four and self.conduct.first_spoon_at is None and has_four_of_a_kind(hand):
            self._four = HeldFour(at, 0, 0)

    def _on_pass(self, rank: str, at: Millis) -> None:
        conduct, circle, seat = self.conduct, self._circle, self._seat
        self._holds.append(at - self._looked_at)
        if seat != circle.dealer:
            # By now it has picked up the next card, if one was waiting.
            waiting = len(circle.piles[seat]) + circle.can_pass(seat)
            conduct.most_waiting = max(conduct.most_waiting, waiting)
        size = self._ranks.count(rank)
        if self._four:
            self._four = self._four._replace(passes=self._four.passes + 1)
        if size == HAND_SIZE:
            self._end_four(at)
        if size > 1 and conduct.first_spoon_at is None:
            self._on_set_reduced(rank, size, at)

    def _on_set_reduced(self, rank: str, size: int, at: Millis) -> None:
        others, worst = self._ranks.replace(rank, ""), self.conduct.broken_set
        if size < HAND_SIZE and self._pickups - self._last_added.get(rank, 0) >= self._patience:
            self._given_up += rank
        was_best = all(others.count(other) < size for other in others)
        if was_best and rank not in self._given_up and size > (worst.size if worst else 0):
            self.conduct.broken_set = BrokenSet(at, rank, size)

    def _end_four(self, at: Millis) -> None:
        if four := self._four:
            self._four, longest = None, self.conduct.held_four
            if longest is None or at - four.since > longest.length:
                self.conduct.held_four = four._replace(length=at - four.since)
