"""What requests for results may say, and what they are answered."""

from dataclasses import asdict
from datetime import date, datetime
from typing import Annotated, ClassVar, Literal

from pydantic import AfterValidator, Field

from spoons_common.identity import parse_match_id
from spoons_scores.http.models import DEFAULT_LIMIT, Json, Limit, OfPage, Parameters, Response
from spoons_scores.players.models import EXAMPLE_ID, Named, OfPlayer
from spoons_scores.players.profiles import Name
from spoons_scores.results import result as rules
from spoons_scores.results.points import Feat, lines_of, points_of
from spoons_scores.results.result import Ending, Game, Speed

EXAMPLE_MATCH = "3f2b8c1e-5d4a-4e7b-9a60-1c2d3e4f5a6b"
EXAMPLE_TIME = "2026-12-25T09:30:00Z"
_LOST = {"survived": False, "four_of_a_kind_grab": False, "points": 0}


class OfMatch(Parameters):
    match_id: Annotated[str, AfterValidator(parse_match_id)] = Field(
        description="The match's UUID.", examples=[EXAMPLE_MATCH]
    )


class OfResult(OfPlayer, OfMatch):
    pass


class OfHistory(OfPage, OfPlayer):
    limit: Limit = DEFAULT_LIMIT
    ranked: bool | None = None
    """Only ranked Dailies, or only everything else."""


class Line(Response):
    """One line of a match's points."""

    feat: Feat
    """What earned them."""
    count: int
    """How many times."""
    each: int
    """Points for each time."""
    points: int
    """Points for the line."""


class Deal(Response):
    """How one deal went."""

    survived: bool
    """Whether the player got a spoon."""
    four_of_a_kind_grab: bool
    """Whether they took it while holding four of a kind."""
    points: int
    """What the deal earned."""


class Result(Response):
    """How one match went for one player."""

    match_id: str
    """A UUID."""
    player_id: str
    """32 hex digits."""
    mode: Literal["daily", "practice", "friends"]
    """What kind of match it was."""
    game: Game
    """What was played. In Pig, a touch of the nose counts as a spoon."""
    ending: Ending
    """Whether it went on until one seat was left, or stopped when one was out."""
    day: date | None
    """A Daily's UTC date. Otherwise null."""
    ranked: bool
    """Whether it counts on the boards."""
    held: bool
    """Whether it is a ranked try that is off the boards, for being quicker than any person. It
    counts for the player's own statistics and streak."""
    voided: bool
    """Whether it is a ranked try that a moderator has taken off the boards, and out of the
    player's statistics and streak."""
    seats: int
    """Seats at the table."""
    seat: int
    """The player's, from 0."""
    lives: int
    """The lives that each began with."""
    speed: Speed
    """The bots' speed."""
    started_at: datetime
    """When it started."""
    play_ms: int
    """Its length, without pauses or breaks."""
    finished: bool
    """False if the match was ended early, with the player still in it."""
    won: bool
    """Whether the player was the last seat in or, at the first out, had the most points."""
    points: int
    """The total."""
    challenge_of: str | None
    """The match whose challenge this one answers. Otherwise null."""
    deals_survived: int
    """Deals that the player was in and did not lose."""
    four_of_a_kind_grabs: int
    """Spoons taken while holding four of a kind."""
    lines: list[Line]
    """The total, line by line."""
    deals: list[Deal]
    """The deals that the player was in, in order."""

    example: ClassVar[Json] = {
        "match_id": EXAMPLE_MATCH,
        "player_id": EXAMPLE_ID,
        "mode": "daily",
        "game": "spoons",
        "ending": "last-in",
        "day": "2026-12-25",
        "ranked": True,
        "held": False,
        "voided": False,
        "seats": 4,
        "seat": 0,
        "lives": 3,
        "speed": "normal",
        "started_at": EXAMPLE_TIME,
        "play_ms": 61000,
        "finished": True,
        "won": False,
        "points": 100,
        "challenge_of": None,
        "deals_survived": 1,
        "four_of_a_kind_grabs": 0,
        "lines": [
            {"feat": "deal_survived", "count": 1, "each": 100, "points": 100},
            {"feat": "four_of_a_kind_grab", "count": 0, "each": 150, "points": 0},
            {"feat": "match_won", "count": 0, "each": 500, "points": 0},
        ],
        "deals": [_LOST | {"survived": True, "points": 100}, _LOST, _LOST, _LOST],
    }


class NamedResult(Result, Named):
    """A result, with its player's name."""


class MatchResults(Response):
    """How a match, or a challenge, went for all of its people."""

    results: list[NamedResult]
    """A match's are by seat. Anyone who has deleted their data, or is hidden, is left out."""

    example: ClassVar[Json] = {"results": [Named.example | Result.example]}


class History(Response):
    """One page of a player's matches."""

    results: list[Result]
    """Newest first."""
    next_cursor: str | None
    """Leads to older matches. Null at the end."""

    example: ClassVar[Json] = {"results": [Result.example], "next_cursor": None}


def match_results(found: list[tuple[Name, rules.Result]]) -> MatchResults:
    results = [dict(describe(result)) | name._asdict() for name, result in found]
    return MatchResults.model_validate({"results": results})


def describe(result: rules.Result) -> Result:
    lines = survived, grabs, _ = lines_of(result.deals, won=result.won)
    return Result.model_validate(
        asdict(result)
        | {
            "mode": "friends" if result.with_friends else "daily" if result.day else "practice",
            "points": result.points,
            "held": result.off_board == "held",
            "voided": result.off_board == "voided",
            "deals_survived": survived.count,
            "four_of_a_kind_grabs": grabs.count,
            "lines": lines,
            "deals": [
                asdict(one) | {"points": points_of([one], won=False)} for one in result.deals
            ],
        }
    )
