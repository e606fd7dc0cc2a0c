"""What a request for the feed may say, and what it is answered."""

from typing import ClassVar, Literal

from pydantic import Field

from spoons_scores.http.models import Json, Limit, Parameters, Response
from spoons_scores.players.models import EXAMPLE_ID, Named

MAX_WAIT_SECONDS = 20
EXAMPLE_CURSOR = "ZnJlZSAxNzk4MTkyMDAwMDAwMDQy"


class OfFeed(Parameters):
    cursor: str | None = None
    """A `next_cursor`, or a board's `feed_cursor`. With none, it starts at the oldest kept."""
    limit: Limit = 100
    wait: float = Field(
        default=0, ge=0, le=MAX_WAIT_SECONDS, description="Seconds to wait, if there is no event."
    )


class Total(Response):
    """A player's entry on one board, as it now is. A rank follows from the points."""

    period: str
    """The board's permanent name."""
    points: int
    """The sum over the player's ranked Dailies in the period."""
    play_ms: int
    """Their play time."""
    dailies: int
    """How many ranked Dailies that is."""
    wins: int
    """How many of them were won."""


class Scored(Named):
    """A player has new entries, which replace any that they had on those boards."""

    type: Literal["result", "restored"]
    """`restored` follows `voided` with what remains, and undoes `hidden`."""
    entries: list[Total]
    """By period."""


class Renamed(Named):
    """A player has another name, on every board."""

    type: Literal["renamed"]
    """What happened."""


class Removed(Response):
    """A player has left every board. Forget them: their earlier events are no longer served."""

    type: Literal["hidden", "voided", "deleted"]
    """What happened."""
    player_id: str
    """32 hex digits."""


class Feed(Response):
    """Some changes to the public boards."""

    events: list[Scored | Renamed | Removed]
    """Oldest first. Applying one twice does no harm."""
    next_cursor: str
    """Where to go on from, even if there was no event."""

    example: ClassVar[Json] = {
        "events": [
            Named.example
            | {
                "type": "result",
                "entries": [
                    {"period": period, "points": 100, "play_ms": 61000, "dailies": 1, "wins": 0}
                    for period in ("2026-12-25", "2026-W52", "all-time")
                ],
            },
            {"type": "deleted", "player_id": EXAMPLE_ID[::-1]},
        ],
        "next_cursor": EXAMPLE_CURSOR,
    }
