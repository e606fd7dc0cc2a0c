"""Which card to pass: collect one rank, and give it up if it is not coming."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from spoons_game.rules.cards import Card, ranks_of
from spoons_game.rules.chance import Chance

# How many fruitless cards a set of one, two or three is worth waiting through. Giving up is what
# keeps a deal from stalling when two seats each hold what the other needs.
PATIENCE = {1: 36, 2: 36, 3: 72}
_NONE = "-"

Patience: TypeAlias = Callable[[int], int]


def patience_without_a_stock(seats: int, chance: Chance) -> Patience:
    """Only one card for each seat is on its way round, so all are soon seen.

    It varies, since with nothing to shuffle, the same choices would come round for ever.
    """
    return lambda held: seats * max(1, held - 1) + chance.below(4) - 1


class Collector:
    """One seat's plan for one deal."""

    __slots__ = ("_fruitless", "_given_up", "_held", "_patience", "_rank")

    def __init__(self, patience: Patience = PATIENCE.__getitem__) -> None:
        self._patience = patience
        self._rank = _NONE
        self._held = 0
        self._fruitless = 0
        self._given_up = _NONE

    def choose(self, hand: Sequence[Card]) -> Card:
        """The card to pass out of a full hand, oldest first, with no four of a kind among them."""
        ranks = ranks_of(hand)
        self._review(ranks)
        if self._given_up in ranks:
            return hand[ranks.index(self._given_up)]
        # A second pair is kept over a lone card, since it may yet become the better set.
        return hand[ranks.index(min(ranks.replace(self._rank, ""), key=ranks.count))]

    def _review(self, ranks: str) -> None:
        held = ranks.count(self._rank)
        self._fruitless = 0 if held > self._held else self._fruitless + 1
        if held and self._fruitless >= self._patience(held):
            self._given_up, held = self._rank, 0
        best = max(ranks.replace(self._given_up, ""), key=ranks.count)
        if ranks.count(best) > held:
            self._rank, held, self._fruitless = best, ranks.count(best), 0
        self._held = held
