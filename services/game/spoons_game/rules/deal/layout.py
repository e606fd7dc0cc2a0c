"""How the cards lie when a deal begins."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from spoons_game.rules.cards import DECK, Card
from spoons_game.rules.chance import Chance
from spoons_game.rules.setup import Game, Seat, Setup

HAND_SIZE = 4
_PIG_RANKS = "AKQJT98765432"  # As many are used as there are seats in.
# Between two, each would too often hold what the other needs.
_FEWEST_WITHOUT_A_STOCK = 3


@dataclass(frozen=True, slots=True)
class Layout:
    hands: Mapping[Seat, Sequence[Card]]  # Only the seats that are in.
    stock: Sequence[Card]  # Top card first. Empty for a deal that is played without one.


def lay_out(seed: bytes, deal_number: int, setup: Setup, seats_in: Sequence[Seat]) -> Layout:
    """With a stock, every seat is dealt to, and the hands of those that are out go under it.

    That way a seat's cards and the top of the stock depend on the seed and the deal's number
    alone, and a Daily stays the same for everyone however their earlier deals went.
    """
    dealt_to: Sequence[Seat] = setup.seats
    cards = list(DECK)
    if setup.game is Game.PIG and len(seats_in) >= _FEWEST_WITHOUT_A_STOCK:
        dealt_to, cards = seats_in, [one for one in DECK if one[0] in _PIG_RANKS[: len(seats_in)]]
    deck = Chance(seed, f"deal/{deal_number}").shuffled(cards)
    hands = {seat: deck[at * HAND_SIZE : (at + 1) * HAND_SIZE] for at, seat in enumerate(dealt_to)}
    stock = deck[len(hands) * HAND_SIZE :]
    for seat in dealt_to:
        if seat not in seats_in:
            stock += hands.pop(seat)
    return Layout(hands, stock)
