"""What requests for boards may say, and what they are answered."""

from datetime import datetime
from typing import Annotated, ClassVar, Literal

from pydantic import BeforeValidator, Field

from spoons_scores.boards.periods import FORMS, Period
from spoons_scores.feed.models import EXAMPLE_CURSOR
from spoons_scores.http.models import (
    DEFAULT_LIMIT,
    Cursor,
    Json,
    Limit,
    Parameters,
    Response,
    lowered,
)
from spoons_scores.http.operation import Download
from spoons_scores.players.models import MAX_GROUP, Group, Named, OfPlayer, PlayerId


class OfPeriod(Parameters):
    period: str = Field(description=f"One of: {FORMS}.", examples=["today", "2026-W52"])


class OfEntry(OfPlayer, OfPeriod):
    pass


class OfBoardPage(OfPeriod):
    limit: Limit = DEFAULT_LIMIT
    cursor: Cursor = None
    around: PlayerId | None = None
    """Centre a full page on this player. If they are not on the board, give the top page."""
    players: Group | None = Field(
        default=None,
        description=f"List only these players, {MAX_GROUP} at most, with commas between them."
        " Ranks and the total stay those of the whole board.",
    )
    format: Annotated[Literal["json", "csv", "excel", "svg"], BeforeValidator(lowered)] = "json"
    """`excel` is `csv` with the byte-order mark that Excel needs, and `svg` is a picture."""

    lists = frozenset({"players"})


class Entry(Named):
    """A player's place on a board."""

    rank: int
    """Equal points share a rank, and the next rank skips: 1, 2, 2, 4."""
    points: int
    """The sum over the player's ranked Dailies in the period."""
    play_ms: int
    """Their play time, without pauses or breaks. Within a tie, shorter is listed first."""
    dailies: int
    """How many ranked Dailies that is."""
    wins: int
    """How many of them were won."""

    example: ClassVar[Json] = Named.example | {
        "rank": 1,
        "points": 100,
        "play_ms": 61000,
        "dailies": 1,
        "wins": 0,
    }


class BoardFacts(Response):
    period: str
    """The board's permanent name: `2026-12-25`, `2026-W52` or `all-time`."""
    total: int
    """Players on the whole board."""
    ends_at: datetime | None
    """When the last match that counts can start. Null for all-time."""
    closes_at: datetime | None
    """When the last such match is in, an hour later. Null for all-time."""
    closed: bool
    """Whether it has closed. After that it changes only by an outage, moderation or deletion."""

    example: ClassVar[Json] = {
        "period": "2026-12-25",
        "total": 1,
        "ends_at": "2026-12-26T00:00:00Z",
        "closes_at": "2026-12-26T01:00:00Z",
        "closed": False,
    }


def board_facts(period: Period, total: int, now: datetime) -> dict[str, object]:
    return {
        "period": period.key,
        "total": total,
        "ends_at": period.ends_at,
        "closes_at": period.closes_at,
        "closed": period.is_closed(now),
    }


class Par(Response):
    """What a modelled player usually scores on a day's deals. It is nobody's result."""

    points: int
    """The median of 101 matches."""
    modelled: Literal[True]
    """Always true. Say so wherever it is shown."""

    example: ClassVar[Json] = {"points": 1400, "modelled": True}


def par_of(points: int | None) -> Par | None:
    return None if points is None else Par(points=points, modelled=True)


class Board(BoardFacts):
    """One page of a board."""

    par: Par | None
    """A day's, once it is known. Null for a longer period."""
    entries: list[Entry]
    """Best first."""
    next_cursor: str | None
    """Leads down the board. Null at the bottom."""
    previous_cursor: str | None
    """Leads up the board. Null at the top."""
    feed_cursor: str
    """Where the feed was as this page was read."""

    example: ClassVar[Json] = BoardFacts.example | {
        "par": Par.example,
        "entries": [Entry.example],
        "next_cursor": None,
        "previous_cursor": None,
        "feed_cursor": EXAMPLE_CURSOR,
    }


class Standing(BoardFacts, Entry):
    """One player's entry, with the facts of its board."""

    example: ClassVar[Json] = BoardFacts.example | Entry.example


class Bucket(Response):
    """A bar of a histogram."""

    points: int
    """The lowest total in the bucket."""
    players: int
    """Players with at least that total, and less than the next bucket's."""


class Distribution(BoardFacts):
    """How a board's points are spread."""

    bucket_size: int
    """Points in each bucket. A day's is 50, which is one bucket for each possible total."""
    buckets: list[Bucket]
    """From 0 up to the best total, empty ones included. There are 100 at most."""

    example: ClassVar[Json] = BoardFacts.example | {
        "bucket_size": 50,
        "buckets": [{"points": 0, "players": 1}],
    }


def spreadsheet(title: str, text: str, wanted_format: str) -> Download:
    content = text.encode("utf-8-sig" if wanted_format == "excel" else "utf-8")
    return Download(f"spoons-{title}.csv", "text/csv; charset=utf-8", content)
