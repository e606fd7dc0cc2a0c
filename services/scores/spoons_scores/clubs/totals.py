"""A club's board is a query over its members' public entries. Nothing is written for it."""

from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import ARRAY

from spoons_common.postgres.database import Database
from spoons_scores.boards.periods import Period, key_runs
from spoons_scores.storage.schema import club_members, clubs, entries, pars, players, results

_MEMBER = club_members.c.player_id
_CALLER = club_members.alias()
_CALLERS_CLUB = (
    sa.select(clubs.c.id)
    .join(_CALLER)
    .where(_CALLER.c.player_id == sa.bindparam("caller"))
    .where(sa.bindparam("club", type_=sa.Text).in_([clubs.c.code, sa.cast(clubs.c.id, sa.Text)]))
    .correlate(None)
    .scalar_subquery()
)
_CLUB = sa.func.coalesce(sa.bindparam("opened", type_=clubs.c.id.type), _CALLERS_CLUB)


class Reader(NamedTuple):
    """A member is checked by the query itself, which saves loading their club."""

    club: str  # Its id or its code.
    caller: str
    opened: str | None  # The id of a club whose key has been checked.


class Total(NamedTuple):
    """A member's, over a period. With no Dailies, the other figures are None."""

    player_id: str
    name: str
    organiser: bool
    hidden: bool
    points: int
    play_ms: int
    dailies: int
    wins: int


class PlayedDay(NamedTuple):
    player_id: str
    day: date
    points: int
    play_ms: int
    won: bool


def _totals_query() -> sa.Select[*tuple[Any, ...]]:
    ends = [sa.bindparam(name, type_=ARRAY(sa.Text)) for name in ("lowest", "highest")]
    runs = sa.func.unnest(*ends).table_valued("lowest", "highest").render_derived()
    figures = (entries.c.points, entries.c.play_ms, entries.c.dailies, entries.c.wins)
    # The offset stops Postgres from merging the runs, so each is a short scan of the primary key.
    of_run = (
        sa.select(*figures)
        .where(entries.c.player_id == _MEMBER)
        .where(entries.c.period.between(runs.c.lowest, runs.c.highest))
        .correlate(club_members, runs)
        .offset(sa.literal_column("0"))
        .lateral()
    )
    sums = (sa.cast(sa.func.sum(one), sa.BigInteger).label(one.name) for one in of_run.c)
    of_member = sa.select(*sums).select_from(runs.join(of_run, sa.true())).lateral()
    who = (_MEMBER, club_members.c.nickname, club_members.c.organiser, players.c.hidden)
    return (
        sa.select(*who, of_member)
        .join_from(club_members, players)
        .join(of_member, sa.true())
        .where(club_members.c.club_id == _CLUB)
    )


def _par_query() -> sa.Select[int, int]:
    made_on = sa.select(clubs.c.created_on).where(clubs.c.id == _CLUB).scalar_subquery()
    ranked = (results.c.player_id == _MEMBER, results.c.ranked)
    first_of_member = sa.select(sa.func.min(results.c.day)).where(*ranked).scalar_subquery()
    first_played = (
        sa.select(sa.func.min(first_of_member))
        .select_from(club_members)
        .where(club_members.c.club_id == _CLUB)
        .scalar_subquery()
    )
    day = pars.c.day
    return sa.select(sa.func.coalesce(sa.func.sum(pars.c.points), 0), sa.func.count()).where(
        day.between(sa.bindparam("first"), sa.bindparam("last")),
        # Postgres runs a subquery only once it is needed, so most boards never pay for the last.
        sa.or_(day >= sa.bindparam("today"), day >= made_on, day >= first_played),
    )


_TOTALS = _totals_query()
_PAR = _par_query()


class ClubTotals:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of_members(self, reader: Reader, period: Period) -> list[Total]:
        """Of every member, in no order. Empty if the reader may not see them."""
        lowest, highest = map(list, zip(*key_runs(period), strict=True))
        found = await self._database.run(
            _TOTALS, **reader._asdict(), lowest=lowest, highest=highest
        )
        return list(map(Total._make, found.all()))

    async def par(self, reader: Reader, period: Period, today: date) -> tuple[int, int]:
        """The sum of the pars, and their number, over the days that could count for the club.

        Those run from its first day, or from a member's first ranked Daily if that was earlier.
        """
        first, last = period.first or date.min, min(period.last or today, today)
        span = {"first": first, "last": last, "today": today}
        points, days = (await self._database.run(_PAR, **reader._asdict(), **span)).one()
        return points, days

    async def days(self, player_ids: Sequence[str], first: date, last: date) -> list[PlayedDay]:
        query = sa.select(*(results.c[name] for name in PlayedDay._fields)).where(
            results.c.player_id.in_(player_ids),
            results.c.ranked,
            results.c.day.between(first, last),
        )
        return [PlayedDay(*row) for row in await self._database.run(query)]
