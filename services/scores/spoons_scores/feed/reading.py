"""Reads the feed."""

from typing import Any, NamedTuple, get_args

import sqlalchemy as sa

from spoons_common.postgres.database import Database
from spoons_scores.feed.cursors import LostPlace, feed_cursor
from spoons_scores.feed.models import Feed
from spoons_scores.players.names import NamePolicy
from spoons_scores.players.shown_names import name_columns
from spoons_scores.storage.feed_log import Removal
from spoons_scores.storage.schema import feed_events, feed_head, players


class Page(NamedTuple):
    """It is JSON already, since a thousand clients may be sent the same one."""

    body: bytes
    has_events: bool
    next: int


class FeedReader:
    def __init__(self, database: Database, names: NamePolicy) -> None:
        self.names = names
        self._database = database
        after = sa.bindparam("after", type_=sa.BigInteger)
        events = (
            sa.select(feed_events, *name_columns(names), players.c.hidden)
            .outerjoin(players, players.c.id == feed_events.c.player_id)
            .where(feed_events.c.position > after)
            .order_by(feed_events.c.position)
            .limit(sa.bindparam("limit", type_=sa.Integer))
            .subquery()
        )
        self._page = (
            sa.select(feed_head.c.position.label("head"), feed_head.c.expired_to, events)
            .outerjoin_from(feed_head, events, sa.true())
            .order_by(events.c.position)
        )

    async def head(self) -> int:
        position: int = (await self._database.run(sa.select(feed_head.c.position))).scalar_one()
        return position

    async def page(self, after: int | None, limit: int) -> Page:
        rows = (await self._database.run(self._page, after=after or 0, limit=limit)).all()
        head, expired_to = rows[0].head, rows[0].expired_to
        if after is not None and not expired_to <= after <= head:
            raise LostPlace
        events = [_event(row) for row in rows if row.type]
        return self.render(events, rows[-1].position if len(events) == limit else head)

    def render(self, events: list[dict[str, Any]], next_position: int) -> Page:
        cursor = feed_cursor(next_position, self.names)
        feed = Feed.model_validate({"events": events, "next_cursor": cursor})
        return Page(feed.model_dump_json().encode(), bool(events), next_position)


def _event(row: sa.Row[Any]) -> dict[str, Any]:
    if row.hidden is not False and row.type not in get_args(Removal):
        # Whatever hid or deleted them without telling the feed, it says no more of them.
        return {"type": "hidden" if row.hidden else "deleted", "player_id": row.player_id}
    entries = [{"period": period} | row.totals[period] for period in sorted(row.totals)]
    return row._asdict() | {"entries": entries}
