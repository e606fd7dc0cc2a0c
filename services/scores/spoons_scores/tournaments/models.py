"""What requests about tournaments may say, and what they are answered."""

from datetime import datetime
from typing import ClassVar
from uuid import UUID

from pydantic import Field

from spoons_scores.clubs.models import OfClub
from spoons_scores.http.models import Format, Json, Omissible, Response
from spoons_scores.players.models import EXAMPLE_ID
from spoons_scores.results.models import EXAMPLE_MATCH, EXAMPLE_TIME
from spoons_scores.results.result import Game
from spoons_scores.tournaments.store import KEPT_FOR_A_CLUB

_EXAMPLE = "6c1f0b7e-2a94-4d35-8e60-b7d2c4a9f135"


class OfTournament(OfClub):
    tournament_id: UUID = Field(description="The tournament's id.", examples=[_EXAMPLE])
    format: Format = "json"


class TournamentMatch(Response):
    """Where an entrant sat in one round."""

    round: int
    """From 1, or 0 for the final."""
    match_id: str
    """The game service gives its replay to the club's members, for 30 days."""
    seat: int
    """From 0."""


class TournamentEntry(Response):
    """How a tournament went for one member."""

    tournament_id: str
    """A UUID."""
    rank: int
    """The final decides the first places, and points the rest. Equal points share a rank."""
    player_id: Omissible[str] = None
    """32 hex digits. A club's key gets none."""
    name: str
    """Their nickname now."""
    points: int
    """From the rounds. The final earns none."""
    deals_survived: int
    """Not counting those in which a bot took the spoon for them."""
    four_of_a_kind_grabs: int
    """Spoons taken while holding four of a kind."""
    finalist: bool
    """Whether they played in the final."""
    matches: Omissible[list[TournamentMatch]] = None
    """In order. A club's key gets none."""

    example: ClassVar[Json] = {
        "tournament_id": _EXAMPLE,
        "rank": 1,
        "player_id": EXAMPLE_ID,
        "name": "Kit",
        "points": 550,
        "deals_survived": 4,
        "four_of_a_kind_grabs": 1,
        "finalist": True,
        "matches": [{"round": 1, "match_id": EXAMPLE_MATCH, "seat": 2}],
    }


class Tournament(Response):
    """A finished tournament."""

    id: str
    """A UUID."""
    game: Game
    """What was played."""
    rounds: int
    """How many came before the final."""
    started_at: datetime
    """When the first began."""
    finished_at: datetime
    """When its standings were recorded."""
    entrants: int
    """How many of those who played are still in the club."""
    winner: str | None
    """Their nickname. Null if they have left the club, or a moderator has hidden them."""

    example: ClassVar[Json] = {
        "id": _EXAMPLE,
        "game": "spoons",
        "rounds": 1,
        "started_at": EXAMPLE_TIME,
        "finished_at": "2026-12-25T09:34:00Z",
        "entrants": 1,
        "winner": "Kit",
    }


class Tournaments(Response):
    """A club's finished tournaments."""

    tournaments: list[Tournament] = Field(
        description=f"The latest {KEPT_FOR_A_CLUB}, newest first."
    )

    example: ClassVar[Json] = {"tournaments": [Tournament.example]}


class TournamentStandings(Tournament):
    """A finished tournament, with its standings."""

    entries: list[TournamentEntry]
    """In the final order. Anyone who has left the club, or is hidden, is left out."""

    example: ClassVar[Json] = Tournament.example | {"entries": [TournamentEntry.example]}
