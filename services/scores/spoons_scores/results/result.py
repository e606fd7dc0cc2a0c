"""How one match went for one player, and whether the rules could have produced that."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Literal, TypeAlias

from spoons_common.days import YEARS
from spoons_scores.results.points import DealOutcome, points_of

Speed: TypeAlias = Literal["slow", "normal", "fast"]
Game: TypeAlias = Literal["spoons", "pig"]
Ending: TypeAlias = Literal["last-in", "first-out"]

_SEATS = {"spoons": range(2, 13), "pig": range(3, 14)}
_LIVES = range(1, 7)
_DAILY_TABLE = (4, 3, "normal", "spoons")
# A refusal is final, so a game server whose clock runs ahead gets the benefit of the doubt.
_CLOCK_SKEW = timedelta(hours=1)
_GOES_ON = "deals go on after the match has ended"


class ImpossibleResult(ValueError):
    """The message says which rule the result breaks."""


@dataclass(frozen=True, slots=True)
class Result:
    match_id: str
    player_id: str
    day: date | None  # None for practice.
    ranked: bool
    seats: int
    lives: int
    speed: Speed
    started_at: datetime
    play_ms: int
    finished: bool
    won: bool
    deals: tuple[DealOutcome, ...]
    seat: int = 0
    with_friends: bool = False
    challenge_of: str | None = None
    reaction_ms: int | None = None
    pass_ms: int | None = None
    game: Game = "spoons"
    ending: Ending = "last-in"
    # Why a ranked try is on no board. `ranked` is then false.
    off_board: Literal["held", "voided"] | None = None
    # The newest deletion, anyone's, when the match began. It is not stored.
    latest_deletion: datetime | None = None
    traceparent: str = ""  # Nor is this.

    def began_before(self, deleted_at: datetime) -> bool:
        if self.latest_deletion is None:
            return self.started_at <= deleted_at
        return self.latest_deletion < deleted_at

    @property
    def is_ranked_try(self) -> bool:
        return self.ranked or self.off_board is not None

    @property
    def points(self) -> int:
        return points_of(self.deals, won=self.won)


def check_possible(result: Result, now: datetime) -> None:
    seats, name = _SEATS[result.game], result.game.title()
    _require(
        result.seats in seats, f"{name} has {seats[0]} to {seats[-1]} seats, not {result.seats}"
    )
    _require(result.lives in _LIVES, f"a seat starts with 1 to 6 lives, not {result.lives}")
    _require(result.seat < result.seats, f"a table of {result.seats} has no seat {result.seat}")
    _check_day(result, now)
    _check_deals(result)
    (_check_last_in if result.ending == "last-in" else _check_first_out)(result)


def _check_day(result: Result, now: datetime) -> None:
    started_on = result.started_at.date()
    _require(started_on.year in YEARS, f"the match cannot have started on {started_on}")
    _require(started_on <= (now + _CLOCK_SKEW).date(), f"its start, {started_on}, is in the future")
    if result.day is None:
        _require(not result.ranked, "practice is never ranked, and nor is a match with friends")
        return
    _require(
        (result.seats, result.lives, result.speed, result.game) == _DAILY_TABLE,
        "a Daily is Spoons, has 4 seats and 3 lives, and runs at Normal",
    )
    _require(result.day <= started_on, f"{result.day} was a future day when the match started")
    _require(
        result.day == started_on or not result.ranked,
        f"a Daily that started on {started_on} cannot be ranked for {result.day}",
    )


def _check_deals(result: Result) -> None:
    deals, lost = result.deals, sum(not deal.survived for deal in result.deals)
    _require(bool(deals), "a match with no completed deal has no result")
    _require(
        all(deal.survived or not deal.four_of_a_kind_grab for deal in deals),
        "a four-of-a-kind grab is claimed in a deal that was lost",
    )
    _require(lost <= result.lives, f"{lost} deals were lost with {result.lives} lives")
    _require(lost < result.lives or not deals[-1].survived, _GOES_ON)


def _check_first_out(result: Result) -> None:
    deals, lives = result.deals, result.lives
    survived = sum(deal.survived for deal in deals)
    is_out = len(deals) - survived == lives
    _require(result.with_friends, "only a match with friends ends at the first out")
    # With each rival on their last life, the next that one of them loses ends the match.
    ends_on_a_rival = result.finished and not is_out
    most = (result.seats - 1) * (lives - 1) + ends_on_a_rival
    _require(survived <= most, f"only {most} deals can be survived, not {survived}")
    _require(result.finished or not (is_out or result.won), "a match that is decided is finished")
    _require(
        not ends_on_a_rival or (deals[-1].survived and survived >= lives),
        "the match is finished, but nobody can be out",
    )
    # The rivals' points are fewest if they share the losses and the fewest fours there can be.
    fours = sum(not deal.four_of_a_kind_grab for deal in deals)
    rivals = result.seats - 1
    theirs = [DealOutcome(True, n < fours) for n in range(rivals * len(deals) - survived)]
    _require(
        not result.won or rivals * points_of(deals, won=False) >= points_of(theirs, won=False),
        "the winner has the most points, which this player cannot have",
    )


def _check_last_in(result: Result) -> None:
    deals = result.deals
    survived = sum(deal.survived for deal in deals)
    lost = len(deals) - survived
    # Each deal costs one seat one life, so the winner sees off exactly all the others' lives.
    rivals_lives = (result.seats - 1) * result.lives
    longest = rivals_lives + result.lives - 1
    _require(
        len(deals) <= longest,
        f"a match at this table has {longest} deals at most, not {len(deals)}",
    )
    _require(survived <= rivals_lives, f"only {rivals_lives} deals can be survived, not {survived}")
    is_out, is_last_in = lost == result.lives, survived == rivals_lives
    _require(deals[-1].survived or not is_last_in, _GOES_ON)
    _require(
        result.won == is_last_in,
        f"the winner, and nobody else, survives {rivals_lives} deals; this player {survived}",
    )
    _require(
        result.finished == (is_out or is_last_in),
        "a match is finished when, and only when, the player has won or has no lives left",
    )


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise ImpossibleResult(otherwise)
