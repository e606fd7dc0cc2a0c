"""How a player's play has changed: their days, and their bests."""

from datetime import UTC, date, datetime, time
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import distinct_on

from spoons_common.days import end_of
from spoons_common.postgres.database import Database
from spoons_scores.results.bests import Bests
from spoons_scores.results.result import Result
from spoons_scores.storage.schema import NOT_VOIDED, results


class PlayedDaily(NamedTuple):
    match_id: str
    ranked: bool
    points: int
    won: bool


class Timings(NamedTuple):
    reaction_ms: int | None = None
    pass_ms: int | None = None


class Progress:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def dailies(self, player_id: str, first: date, last: date) -> dict[date, PlayedDaily]:
        """Each day's ranked match, or else the best of the others on its deals."""
        is_ranked_try = results.c.ranked | results.c.off_board.is_not(None)
        query = (
            sa.select(results.c.day, *(results.c[name] for name in PlayedDaily._fields))
            .where(results.c.player_id == player_id, results.c.day.between(first, last))
            .ext(distinct_on(results.c.day))
            .where(NOT_VOIDED)
            .order_by(results.c.day, is_ranked_try.desc(), results.c.points.desc())
        )
        return {day: PlayedDaily(*rest) for day, *rest in await self._database.run(query)}

    async def timings(self, player_id: str, first: date, last: date) -> dict[date, Timings]:
        """The medians of all the matches of Spoons that were started on each UTC date."""

        def median(column: sa.Column[int]) -> sa.ColumnElement[Any]:
            return sa.func.percentile_disc(0.5).within_group(column)

        started_at = results.c.started_at
        day = sa.cast(sa.func.timezone("UTC", started_at), sa.Date)
        query = (
            sa.select(day, median(results.c.reaction_ms), median(results.c.pass_ms))
            .where(results.c.player_id == player_id, results.c.game == "spoons")
            .where(started_at >= datetime.combine(first, time(), UTC), started_at < end_of(last))
            .group_by(day)
        )
        return {day: Timings(*rest) for day, *rest in await self._database.run(query)}

    async def bests_before(self, result: Result) -> Bests:
        """Among the solo matches of the same game that the player started earlier."""
        query = sa.select(
            sa.func.max(results.c.points),
            sa.func.min(results.c.reaction_ms),
            sa.func.min(results.c.pass_ms),
        ).where(
            results.c.player_id == result.player_id,
            results.c.started_at < result.started_at,
            results.c.game == result.game,
            ~results.c.with_friends,
            NOT_VOIDED,
        )
        return Bests(*(await self._database.run(query)).one())
