"""A match's setup: who holds each seat, and the settings that last to its end."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

# Seats are numbered in the order that cards travel, so each seat's left is the next number.
Seat: TypeAlias = int
SOUTH, WEST, NORTH, EAST = range(4)

# Match time: milliseconds since the match began, not counting pauses or countdowns.
Millis: TypeAlias = int

LIFE_COUNTS = range(1, 7)


class Game(StrEnum):
    SPOONS = "spoons"
    PIG = "pig"


# A thirteenth hand of Spoons would leave no stock, and Pig takes one rank for each seat.
SEAT_COUNTS = {Game.SPOONS: range(2, 13), Game.PIG: range(3, 14)}
MAX_SEATS = max(map(max, SEAT_COUNTS.values()))


class Ending(StrEnum):
    LAST_IN = "last-in"
    FIRST_OUT = "first-out"
    BELL = "bell"  # No life is ever lost.


class Holder(StrEnum):
    PERSON = "person"
    BOT = "bot"


class Speed(StrEnum):
    SLOW = "slow"
    NORMAL = "normal"
    FAST = "fast"


@dataclass(frozen=True, slots=True)
class Setup:
    """By default, the standard one: a person at South and three bots."""

    holders: tuple[Holder, ...] = (Holder.PERSON, Holder.BOT, Holder.BOT, Holder.BOT)
    lives: int = 3
    speed: Speed = Speed.NORMAL
    game: Game = Game.SPOONS
    ending: Ending = Ending.LAST_IN

    def __post_init__(self) -> None:
        if (seats := len(self.holders)) not in (counts := SEAT_COUNTS[self.game]):
            name = self.game.title()
            raise ValueError(f"{name} has {counts[0]} to {counts[-1]} seats, not {seats}")
        if self.lives not in LIFE_COUNTS:
            raise ValueError(f"a seat starts with 1 to 6 lives, not {self.lives}")

    @property
    def seats(self) -> range:
        return range(len(self.holders))

    @property
    def is_classic(self) -> bool:
        """Spoons to the last seat in, for eight at most: all that a record in format 1 can hold."""
        return (self.game, self.ending) == (Game.SPOONS, Ending.LAST_IN) and len(self.holders) <= 8

    def seats_of(self, holder: Holder) -> list[Seat]:
        return [seat for seat in self.seats if self.holders[seat] is holder]
