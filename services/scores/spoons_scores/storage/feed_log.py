"""Writes the feed, in the transaction of the change that it tells of.

The head's row is locked first, and stays so until that commits. A caller must already hold any row
of `players` that it will change, or it could deadlock with a rename.
"""

from collections.abc import Collection, Mapping
from datetime import timedelta
from typing import Literal, TypeAlias

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import ARRAY, JSONB
from sqlalchemy.ext.asyncio import AsyncConnection

from spoons_common.postgres.database import Database
from spoons_scores.storage.schema import entries, feed_events, feed_head, players

KEPT = timedelta(days=7)
# Keeps each turn at the head short, however many have expired.
_BATCH = 2000

Gain: TypeAlias = Literal["result", "restored"]
Removal: TypeAlias = Literal["hidden", "voided", "deleted"]
Totals: TypeAlias = Mapping[str, Mapping[str, int]]  # The figures of an entry, by period.

# A restored backup has lost changes that readers have seen, so all their cursors must be too old.
START_ANEW = """
    DO $$ BEGIN IF to_regclass('scores.feed_head') IS NOT NULL THEN
        DELETE FROM scores.feed_events;
        UPDATE scores.feed_head SET position = micros, expired_to = micros
        FROM round(extract(epoch FROM now()) * 1e6) AS micros;
    END IF; END $$;
"""


def _append_statement() -> sa.Insert:
    count = sa.bindparam("count", type_=sa.Integer)
    moved = sa.update(feed_head).values(position=feed_head.c.position + count)
    head = moved.returning(feed_head.c.position).cte("head")
    arrays = (sa.bindparam("ids", type_=ARRAY(sa.Text)), sa.bindparam("all", type_=ARRAY(JSONB)))
    new = sa.func.unnest(*arrays).table_valued("id", "totals", with_ordinality="nth")
    row = new.render_derived()
    kind = sa.bindparam("kind", type_=sa.Text)
    rows = sa.select(head.c.position - count + row.c.nth, kind, row.c.id, row.c.totals)
    return sa.insert(feed_events).from_select(
        ["position", "type", "player_id", "totals"], rows.join_from(head, row, sa.true())
    )


_APPEND = _append_statement()
_LOCK_HEAD = sa.select(feed_head).with_for_update()


async def _append(connection: AsyncConnection, kind: str, totals: Mapping[str, Totals]) -> None:
    if totals:
        arrays = {"ids": list(totals), "all": list(totals.values())}
        await connection.execute(_APPEND, {"kind": kind, "count": len(totals), **arrays})


async def log_totals(connection: AsyncConnection, kind: Gain, totals: Mapping[str, Totals]) -> None:
    """`totals` is by player."""
    await _append(connection, kind, totals)


async def log_removal(connection: AsyncConnection, kind: Removal, player_id: str) -> None:
    """It takes the place of all that the feed has said of them."""
    await connection.execute(_LOCK_HEAD)
    await connection.execute(sa.delete(feed_events).where(feed_events.c.player_id == player_id))
    await _append(connection, kind, {player_id: {}})


async def log_renames(connection: AsyncConnection, player_ids: Collection[str]) -> None:
    """Only of those who are on a board. A first result that comes later has the new name."""
    await connection.execute(_LOCK_HEAD)
    is_listed = sa.exists().where(entries.c.player_id == players.c.id)
    query = sa.select(players.c.id).where(players.c.id.in_(player_ids), is_listed)
    if listed := (await connection.scalars(query)).all():
        earlier = (feed_events.c.type == "renamed", feed_events.c.player_id.in_(listed))
        await connection.execute(sa.delete(feed_events).where(*earlier))
        await _append(connection, "renamed", {player_id: {} for player_id in listed})


async def expire_events(database: Database) -> None:
    position = feed_events.c.position
    oldest = sa.select(position, feed_events.c.at).order_by(position).limit(_BATCH).subquery()
    due = sa.select(sa.func.max(oldest.c.position)).where(oldest.c.at < sa.func.now() - KEPT)
    while last := (await database.run(due)).scalar():
        async with database.write() as connection:
            marked = sa.func.greatest(feed_head.c.expired_to, last)
            await connection.execute(sa.update(feed_head).values(expired_to=marked))
            await connection.execute(sa.delete(feed_events).where(position <= last))
