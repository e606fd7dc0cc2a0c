"""The cards going round the table.

With a stock a full hand has five cards, and the dealer breaks the ring: they draw from the stock,
and what is passed to them is discarded. Without one a full hand has four, and the ring is closed.

Invariants: every card is in exactly one hand, pile, the stock or the discards; a hand is full or
one short; and a seat that is still playing is never short while a card is there to pick up.
"""

from collections import deque

from spoons_game.rules.cards import Card
from spoons_game.rules.chance import Chance
from spoons_game.rules.deal.layout import HAND_SIZE, Layout
from spoons_game.rules.events import CardPassed, CardPickedUp, Event, StockReshuffled
from spoons_game.rules.moves import IllegalMove
from spoons_game.rules.setup import Seat


class Circle:
    def __init__(self, layout: Layout, dealer: Seat, reshuffles: Chance) -> None:
        seats = sorted(layout.hands)
        self.dealer = dealer if layout.stock else None
        self.full_hand = HAND_SIZE + bool(layout.stock)
        self.hands = {seat: list(layout.hands[seat]) for seat in seats}  # Oldest card first.
        self.piles: dict[Seat, deque[Card]] = {seat: deque() for seat in seats}
        self.stock = deque(layout.stock)
        self.discards: list[Card] = []
        self.pickups = dict.fromkeys(seats, 0)
        self._left_of = dict(zip(seats, seats[1:] + seats[:1], strict=True))
        self._stopped: set[Seat] = set()
        self._reshuffles = reshuffles
        self._pick_up(dealer)

    def can_pass(self, seat: Seat) -> bool:
        return len(self.hands.get(seat, ())) == self.full_hand

    def pass_card(self, seat: Seat, card: Card) -> list[Event]:
        hand = self.hands[seat]
        if len(hand) < self.full_hand:
            raise IllegalMove("a seat cannot pass until it has picked up")
        if card not in hand:
            raise IllegalMove("that card is not in the hand")
        hand.remove(card)
        left = self._left_of[seat]
        if left == self.dealer:
            self.discards.append(card)
        else:
            self.piles[left].append(card)
        passed = CardPassed(seat, None if left == self.dealer else left, card)
        return [passed, *self._pick_up(seat), *self._pick_up(left)]

    def stop(self, seat: Seat) -> None:
        """The seat has its spoon, and picks up no more."""
        self._stopped.add(seat)

    def _pick_up(self, seat: Seat) -> list[Event]:
        hand = self.hands[seat]
        if len(hand) == self.full_hand or seat in self._stopped:
            return []
        events: list[Event] = []
        source = self.stock if seat == self.dealer else self.piles[seat]
        if seat == self.dealer and not self.stock and self.discards:
            self.stock.extend(self._reshuffles.shuffled(self.discards))
            self.discards.clear()
            events.append(StockReshuffled(len(self.stock)))
        if source:
            hand.append(source.popleft())
            self.pickups[seat] += 1
            events.append(CardPickedUp(seat, self.pickups[seat], hand[-1]))
        return events
