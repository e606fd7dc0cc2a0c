"""How a match has gone for one seat: all that the score service is told."""

from dataclasses import dataclass

from spoons_game.rules.match import Match
from spoons_game.rules.setup import Millis, Seat


@dataclass(frozen=True, slots=True)
class DealOutcome:
    survived: bool
    four_of_a_kind_grab: bool


@dataclass(frozen=True, slots=True)
class Outcome:
    deals: tuple[DealOutcome, ...]  # The finished deals that the seat was in.
    play_time: Millis
    won: bool
    finished: bool  # Whether the seat played on until it went out, or the match was decided.


@dataclass(frozen=True, slots=True)
class DealTiming:
    """scores.proto says what each figure means."""

    reach: Millis
    first: bool
    passes: int
    slow_pass: Millis


@dataclass(frozen=True, slots=True)
class Timings:
    """A person's medians over a match, where there are enough to go by, and each deal's times."""

    reaction: Millis | None = None
    pass_time: Millis | None = None
    deals: tuple[DealTiming, ...] = ()


def outcome_of(match: Match, seat: Seat) -> Outcome:
    played = [result for result in match.results if seat in result.hands]
    deals = tuple(
        DealOutcome(
            survived=result.loser != seat,
            four_of_a_kind_grab=any(g.seat == seat and g.four_of_a_kind for g in result.grabs),
        )
        for result in played
    )
    won = match.winner == seat
    play_time = sum(result.length for result in played)
    return Outcome(
        deals, play_time, won, finished=match.winner is not None or not match.lives[seat]
    )
