"""What a deal's record leaves out. docs/records.md specifies the stored form."""

import json
from dataclasses import astuple, dataclass, field
from typing import NamedTuple, TypeAlias

from spoons_game.rules.setup import Millis, Seat

# For each seat in each deal. The last one then runs on, over any moves of the person's own.
MAX_SPELLS = 8


class Spell(NamedTuple):
    """The times of the first and last of some moves in a row that a bot made for a person."""

    seat: Seat
    first: Millis
    last: Millis


@dataclass(slots=True)
class DealLog:
    lag: Millis = 0  # Rule 21's allowance, which is in the time of every move.
    pauses: int = 0
    late_reach: Millis | None = None  # How long after the last spoon the loser reached.
    spells: list[Spell] = field(default_factory=list)
    takeovers: int = 0  # By another replica, during the deal or just before it.

    def note_stand_in(self, seat: Seat, at: Millis, *, goes_on: bool) -> None:
        own = [index for index, spell in enumerate(self.spells) if spell.seat == seat]
        if own and (goes_on or len(own) >= MAX_SPELLS):
            self.spells[own[-1]] = self.spells[own[-1]]._replace(last=at)
        else:
            self.spells.append(Spell(seat, at, at))

    def stood_in(self, seat: Seat, at: Millis) -> bool:
        return any(spell.seat == seat and spell.first <= at <= spell.last for spell in self.spells)


# By the deal's number. Some stored matches have deals with none.
MatchLog: TypeAlias = dict[int, DealLog]


def lags_of(log: MatchLog, deals: int) -> list[Millis]:
    return [log[number].lag if number in log else 0 for number in range(1, deals + 1)]


def totals_of(log: MatchLog) -> dict[str, int]:
    """What a whole match went through. Its lag is that of its worst deal."""
    return {
        "lag_ms": max((deal.lag for deal in log.values()), default=0),
        "pauses": sum(deal.pauses for deal in log.values()),
        "takeovers": sum(deal.takeovers for deal in log.values()),
    }


def log_to_text(log: MatchLog) -> str:
    rows = [(number, *astuple(deal)) for number, deal in log.items()]
    return json.dumps(rows, separators=(",", ":"))


def log_from_text(text: str | None) -> MatchLog:
    return {
        number: DealLog(lag, pauses, late_reach, [Spell(*spell) for spell in spells], *rest[:1])
        for number, lag, pauses, late_reach, spells, *rest in json.loads(text or "[]")
    }
