"""Everything that can change a match."""

from dataclasses import dataclass
from typing import TypeAlias

from spoons_game.rules.cards import Card
from spoons_game.rules.setup import Seat


class IllegalMove(Exception):
    """The move is not possible now, and has changed nothing."""


@dataclass(frozen=True, slots=True)
class Pass:
    seat: Seat
    card: Card


@dataclass(frozen=True, slots=True)
class Reach:
    """A try for a spoon, or a touch of the nose. Reaching too early is legal, and is punished."""

    seat: Seat


@dataclass(frozen=True, slots=True)
class ShareOut:
    """The draw that ends a scramble which has gone on too long."""


@dataclass(frozen=True, slots=True)
class NextDeal:
    """The end of a break."""


@dataclass(frozen=True, slots=True)
class Abandon:
    """The end of a match that was left unfinished. Its completed deals stand."""


@dataclass(frozen=True, slots=True)
class Bell:
    """Time is up. A scramble is played out, and a deal that is still in passing is void."""


Move: TypeAlias = Pass | Reach | ShareOut | NextDeal | Abandon | Bell
