"""What only a player may say and read about themselves."""

from typing import Annotated, ClassVar

from pydantic import AfterValidator, Field

from spoons_scores.clubs.models import Membership
from spoons_scores.http.models import Json, Parameters, Response
from spoons_scores.moderation.models import Deed, Report
from spoons_scores.players.models import Player
from spoons_scores.players.names import MAX_BYTES, MAX_GRAPHEMES, clean_name
from spoons_scores.results.models import Result
from spoons_scores.results.progress_models import Timed
from spoons_scores.tournaments.models import TournamentEntry


class Renaming(Parameters):
    """A change to the caller's name."""

    name: Annotated[str, AfterValidator(clean_name)] | None = Field(
        description=f"Up to {MAX_GRAPHEMES} characters (graphemes) and {MAX_BYTES} bytes, or null"
        " for another generated name. Control and direction characters are dropped.",
        examples=["Kit"],
    )

    example: ClassVar[Json] = {"name": "Kit"}


class Me(Player):
    """The caller's own record."""

    hidden: bool
    """Whether a moderator has taken the player off the boards."""
    deleted: bool
    """Whether the player's data has been deleted, and nothing has been stored since."""
    can_choose_name: bool
    """False on a server that allows only generated names."""
    clubs: list[Membership]
    """By name."""

    example: ClassVar[Json] = Player.example | {
        "hidden": False,
        "deleted": False,
        "can_choose_name": True,
        "clubs": [Membership.example],
    }


class TimedResult(Result, Timed):
    """A result, with what only its player is told."""


class OwnData(Response):
    """One page of a player's data."""

    player: Me
    """Their record, with their clubs and nicknames."""
    chosen_name: str | None
    """The name that they typed, even if this server does not show it. Otherwise null."""
    friends: list[str]
    """Ids."""
    reports: list[Report]
    """Those that they have made, and that are still open."""
    moderation: list[Deed]
    """What has been done about them, the earliest first."""
    tournaments: list[TournamentEntry]
    """Their places in those that their clubs have kept."""
    results: list[TimedResult]
    """Newest first."""
    next_cursor: str | None
    """Leads to older results. Null at the end."""

    example: ClassVar[Json] = {
        "player": Me.example,
        "chosen_name": None,
        "friends": [],
        "reports": [Report.example],
        "moderation": [Deed.example],
        "tournaments": [TournamentEntry.example],
        "results": [Result.example | Timed.example],
        "next_cursor": None,
    }
