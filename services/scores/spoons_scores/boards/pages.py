"""Reading boards. The cost of a page does not depend on the board's size or the page's depth."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from spoons_common.postgres.database import Database
from spoons_scores.boards.periods import Period
from spoons_scores.boards.ranks import BAND, Counts, Position, band_of, shared_ranks
from spoons_scores.feed.cursors import feed_cursor
from spoons_scores.players.names import NamePolicy
from spoons_scores.players.shown_names import name_columns
from spoons_scores.storage.bulk import among
from spoons_scores.storage.schema import counts, entries, feed_head, players

MAX_BUCKETS = 100

_Rows: TypeAlias = list[sa.Row[Any]]
_ORDER = (-entries.c.points, entries.c.play_ms, entries.c.player_id)


@dataclass(frozen=True, slots=True)
class From:
    """The page that begins at a position, or at the top."""

    position: Position | None = None


@dataclass(frozen=True, slots=True)
class Before:
    """The page that ends just short of a position."""

    position: Position


@dataclass(frozen=True, slots=True)
class Around:
    player_id: str


class Entry(NamedTuple):
    rank: int
    player_id: str
    name: str
    name_generated: bool
    points: int
    play_ms: int
    dailies: int
    wins: int


@dataclass(frozen=True, slots=True)
class Page:
    total: int
    entries: Sequence[Entry]
    previous: Before | None = None
    next: From | None = None
    feed_cursor: str = ""  # Where the feed was as it was read.
    oldest_feed_cursor: str = ""


@dataclass(frozen=True, slots=True)
class Distribution:
    bucket_size: int
    players: Sequence[int]  # By bucket, from 0 points up.


def top_page_query(names: NamePolicy) -> sa.Select[*tuple[Any, ...]]:
    """The size of the board, the fields of an `Entry` but for its rank, and the feed's head."""
    period = sa.bindparam("period", type_=sa.Text)
    total = sa.select(sa.func.sum(counts.c.players)).where(
        counts.c.period == period, counts.c.whole_band
    )
    return (
        sa.select(total.scalar_subquery().label("total"), entries.c.player_id, *name_columns(names))
        .add_columns(entries.c.points, entries.c.play_ms, entries.c.dailies, entries.c.wins)
        .add_columns(*(sa.select(one).scalar_subquery().label(one.name) for one in feed_head.c))
        .join_from(entries, players, players.c.id == entries.c.player_id)
        .where(entries.c.period == period)
        .order_by(*_ORDER)
        .limit(sa.bindparam("limit", type_=sa.Integer))
    )


class Boards:
    def __init__(self, database: Database, names: NamePolicy) -> None:
        self._database = database
        self._names = names
        self._top_page = top_page_query(names)

    async def page(
        self,
        period: Period,
        start: From | Before | Around,
        limit: int,
        only: Collection[str] | None = None,
    ) -> Page:
        if start == From() and only is None and (top_page := await self._top(period, limit)):
            return top_page
        async with self._database.read() as connection:
            board = _Board(connection, period, self._names, only)
            if isinstance(start, Around):
                own = await board.find(start.player_id)
                pivot = _position(own[0]) if own else None
                reach_above, reach_below = limit, limit + 1
            else:
                pivot = start.position
                reach_above, reach_below = (
                    (1, limit + 1) if isinstance(start, From) else (limit + 1, 1)
                )
            # One row past each end of the page shows whether there is a page beyond it.
            above = await board.before(pivot, reach_above) if pivot else []
            rows = above + await board.starting_at(pivot, reach_below)
            first, end = _window(start, limit, len(above), len(rows))
            total, ranked = await board.ranked(rows[first:end])
            head = (await connection.execute(sa.select(feed_head))).one()
        top = _position(rows[first]) if first < len(rows) else pivot
        return Page(
            total,
            ranked,
            previous=Before(top) if first and top else None,
            next=From(_position(rows[end])) if end < len(rows) else None,
            **self._in_the_feed(head),
        )

    async def _top(self, period: Period, limit: int) -> Page | None:
        """The page that most readers want takes one statement, unless the board is empty."""
        rows = (await self._database.run(self._top_page, period=period.key, limit=limit + 1)).all()
        ranks = shared_ranks(row[4] for row in rows[:limit])
        listed = [Entry(rank, *row[1:-2]) for rank, row in zip(ranks, rows, strict=False)]
        beyond = From(_position(rows[limit])) if len(rows) > limit else None
        return (
            Page(rows[0].total, listed, None, beyond, **self._in_the_feed(rows[0]))
            if rows
            else None
        )

    def _in_the_feed(self, head: sa.Row[Any]) -> dict[str, str]:
        return {
            "feed_cursor": feed_cursor(head.position, self._names),
            "oldest_feed_cursor": feed_cursor(head.expired_to, self._names),
        }

    async def entry(self, period: Period, player_id: str) -> Page:
        """A page of that one entry, which is empty if the player is not on the board."""
        async with self._database.read() as connection:
            board = _Board(connection, period, self._names, only=None)
            return Page(*await board.ranked(await board.find(player_id)))

    async def distribution(self, period: Period, step: int) -> Distribution:
        """Every total is a multiple of the step, and so is the size of a bucket."""
        totals = sa.and_(counts.c.period == period.key, ~counts.c.whole_band)
        async with self._database.read() as connection:
            best = await connection.scalar(sa.select(sa.func.max(counts.c.points)).where(totals))
            if best is None:
                return Distribution(step, [])
            size = step * (best // step // MAX_BUCKETS + 1)
            bucket = (counts.c.points // size).label("bucket")
            query = (
                sa.select(bucket, sa.func.sum(counts.c.players)).where(totals).group_by("bucket")
            )
            found = {number: count for number, count in await connection.execute(query)}  # noqa: C416
        return Distribution(size, [found.get(number, 0) for number in range(best // size + 1)])


def _window(start: From | Before | Around, limit: int, pivot: int, count: int) -> tuple[int, int]:
    """Which of `count` rows make the page, given the index of the one at the pivot."""
    if isinstance(start, Before):
        return max(0, pivot - limit), pivot
    if isinstance(start, Around):
        pivot = max(0, min(pivot - (limit - 1) // 2, count - limit))
    return pivot, pivot + limit


def _position(row: sa.Row[Any]) -> Position:
    return Position(row.points, row.play_ms, row.player_id)


class _Board:
    """One period's entries, as of one transaction."""

    def __init__(
        self,
        connection: AsyncConnection,
        period: Period,
        names: NamePolicy,
        only: Collection[str] | None,
    ) -> None:
        self._connection = connection
        self._period = period
        self._entries = (
            sa.select(entries, *name_columns(names))
            .join(players, players.c.id == entries.c.player_id)
            .where(entries.c.period == period.key)
        )
        if only is not None:
            group = among([entries.c.player_id], [(player_id,) for player_id in only])
            self._entries = self._entries.where(group)

    async def find(self, player_id: str) -> _Rows:
        return await self._fetch(self._entries.where(entries.c.player_id == player_id))

    async def starting_at(self, position: Position | None, limit: int) -> _Rows:
        query = self._entries.order_by(*_ORDER).limit(limit)
        if position:
            query = query.where(sa.tuple_(*_ORDER) >= _sort_key(position))
        return await self._fetch(query)

    async def before(self, position: Position, limit: int) -> _Rows:
        query = self._entries.where(sa.tuple_(*_ORDER) < _sort_key(position))
        nearest_first = query.order_by(*(column.desc() for column in _ORDER)).limit(limit)
        return (await self._fetch(nearest_first))[::-1]

    async def ranked(self, rows: _Rows) -> tuple[int, list[Entry]]:
        """The board's size, and these rows with their ranks."""
        board_counts = await self._counts({band_of(row.points) for row in rows})
        ranks = board_counts.ranks()
        return board_counts.players, [
            Entry(
                ranks[row.points],
                row.player_id,
                row.name,
                row.name_generated,
                row.points,
                row.play_ms,
                row.dailies,
                row.wins,
            )
            for row in rows
        ]

    async def _counts(self, bands: Collection[int]) -> Counts:
        of_period = sa.select(counts.c.whole_band, counts.c.points, counts.c.players).where(
            counts.c.period == self._period.key
        )
        within = [
            of_period.where(~counts.c.whole_band, counts.c.points.between(band, band + BAND - 1))
            for band in bands
        ]
        query = sa.union_all(of_period.where(counts.c.whole_band), *within)
        found: dict[bool, dict[int, int]] = {True: {}, False: {}}
        for whole_band, points, count in await self._connection.execute(query):
            found[whole_band][points] = count
        return Counts(by_band=found[True], by_total=found[False])

    async def _fetch(self, query: sa.Select[Any]) -> _Rows:
        return list(await self._connection.execute(query))


def _sort_key(position: Position) -> sa.Tuple:
    return sa.tuple_(
        sa.literal(-position.points, sa.Integer),
        sa.literal(position.play_ms, sa.BigInteger),
        sa.literal(position.player_id, sa.Text),
    )
