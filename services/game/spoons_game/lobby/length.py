"""About how long a match will take. `python -m benchmarks.tables` checks it against models."""

import math
from functools import cache

from spoons_game.play.pausing import DEALING
from spoons_game.play.scheduler import BREAK
from spoons_game.rules.setup import Ending, Game, Holder, Setup, Speed

# Last in would leave the first of so many to watch for minutes.
_FIRST_OUT_FROM = 7
# Cards go round at the pace of the slowest seat.
_WITH_SLOW_BOTS = 1.5
_STEP, _STEPS = 0.04, 400


def default_ending(seats: int) -> Ending:
    return Ending.FIRST_OUT if seats >= _FIRST_OUT_FROM else Ending.LAST_IN


@cache
def expected_seconds(setup: Setup) -> int:
    seats = len(setup.seats)
    slowness = _WITH_SLOW_BOTS if setup.speed is Speed.SLOW and Holder.BOT in setup.holders else 1
    seconds = (
        _deals_with(seats_in, seats, setup.lives)
        * (slowness * _deal_seconds(setup.game, seats_in) + (DEALING + BREAK) / 1000)
        for seats_in in range(seats if setup.ending is Ending.FIRST_OUT else 2, seats + 1)
    )
    return round(sum(seconds))


def _deal_seconds(game: Game, seats_in: int) -> float:
    """The mean, among modelled regulars."""
    if game is Game.PIG and seats_in > 2:
        return 1.7 + 1.13 * seats_in
    return {2: 26, 3: 23, 12: 36}.get(seats_in, 20)


def _deals_with(seats_in: int, seats: int, lives: int) -> float:
    """How many are expected with just that many in, if any seat is as likely to lose as another.

    That is as if each lost lives by a Poisson process of its own, at a rate of one.
    """
    chances = (one**seats_in * (1 - one) ** (seats - seats_in) for one in _chances_in(lives))
    return seats_in * math.comb(seats, seats_in) * _STEP * sum(chances)


@cache
def _chances_in(lives: int) -> list[float]:
    """That one seat is still in, at each step of that process's time."""
    times = ((step + 0.5) * _STEP for step in range(_STEPS))
    return [math.exp(-at) * sum(at**n / math.factorial(n) for n in range(lives)) for at in times]
