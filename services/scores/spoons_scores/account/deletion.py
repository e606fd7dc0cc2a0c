"""Deleting a player's data, when they ask and when it expires."""

import asyncio
from collections.abc import Sequence
from datetime import datetime, timedelta

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from spoons_common.days import Calendar
from spoons_common.postgres.database import Database
from spoons_scores.boards import entries
from spoons_scores.clubs.former_codes import expire_codes
from spoons_scores.clubs.store import erase_from_clubs, erase_from_removals
from spoons_scores.friends.lists import erase_from_friend_lists
from spoons_scores.players.generated_names import first_name_of
from spoons_scores.players.registration import KEPT_WITHOUT_PLAYING
from spoons_scores.storage.feed_log import expire_events
from spoons_scores.storage.locks import writing_boards, writing_people
from spoons_scores.storage.schema import club_members, deletions, players, results, tournaments

SWEEP_SECONDS = 600
# Keeps each turn at the lock short, however many have expired.
_BATCH = 200
_TICK = timedelta(microseconds=1)

_HAS_PLAYED = sa.exists().where(results.c.player_id == players.c.id)
_FELLOWS = club_members.alias()
_IN_A_CLUB_THAT_PLAYS = sa.exists().where(
    club_members.c.player_id == players.c.id,
    _FELLOWS.c.club_id == club_members.c.club_id,
    results.c.player_id == _FELLOWS.c.player_id,
) | sa.exists().where(
    club_members.c.player_id == players.c.id, tournaments.c.club_id == club_members.c.club_id
)


class PlayerDeleter:
    def __init__(self, boards: Database, people: Database) -> None:
        self._boards = boards
        self._people = people
        # So that deletions take up one of the connections that results use, at most.
        self._one_at_a_time = asyncio.Lock()

    async def delete(self, player_id: str, now: datetime) -> bool:
        """A turn at each lock, and safe to repeat if the second fails. False if there was none."""
        async with self._one_at_a_time, writing_boards(self._boards) as connection:
            existed = await _delete_results(connection, player_id, now)
        async with writing_people(self._people) as connection:
            await erase_from_removals(connection, player_id)
            await _forget(connection, [player_id], now)
        return existed


class Expiry:
    def __init__(self, database: Database, calendar: Calendar) -> None:
        self._database = database
        self._calendar = calendar

    async def sweep(self) -> None:
        now = self._calendar()
        while await self._sweep_players(now) == _BATCH:
            pass
        await expire_codes(self._database, now)
        await expire_events(self._database)
        due = sa.select(deletions.c.player_id).where(deletions.c.expires_at <= now)
        batch = due.limit(_BATCH).with_for_update(skip_locked=True)
        expired = sa.delete(deletions).where(deletions.c.player_id.in_(batch))
        while (await self._database.run(expired)).rowcount == _BATCH:
            pass

    async def _sweep_players(self, now: datetime) -> int:
        """A teacher need never play, and a moderator's hiding must last."""
        stays = sa.or_(players.c.hidden, _HAS_PLAYED, _IN_A_CLUB_THAT_PLAYS)
        due = sa.select(players.c.id, stays).where(players.c.expires_at <= now).limit(_BATCH)
        async with writing_people(self._database) as connection:
            found = (await connection.execute(due.with_for_update(skip_locked=True))).all()
            kept = players.c.id.in_([player_id for player_id, keep in found if keep])
            await connection.execute(sa.update(players).where(kept).values(expires_at=None))
            await _forget(connection, [player_id for player_id, keep in found if not keep])
        return len(found)


async def _delete_results(connection: AsyncConnection, player_id: str, now: datetime) -> bool:
    """It leaves the player's row as that of someone who has never played, and is due to go."""
    theirs = players.c.id == player_id
    stored = sa.select(players.c.hidden, players.c.expires_at).where(theirs)
    before = (await connection.execute(stored.with_for_update(key_share=True))).one_or_none()
    if before and not before.hidden:
        await entries.take_off(connection, player_id, "deleted")
    await connection.execute(sa.delete(results).where(results.c.player_id == player_id))
    anew = {"generated_name": first_name_of(player_id), "chosen_name": None, "expires_at": now}
    await connection.execute(sa.update(players).where(theirs).values(anew))

    lasts = before is not None and (before.hidden or before.expires_at is None)
    latest = sa.select(sa.func.max(deletions.c.deleted_at)).scalar_subquery()
    mark = insert(deletions).values(
        player_id=player_id,
        deleted_at=sa.func.greatest(now, latest + _TICK),
        hidden=bool(before and before.hidden),
        expires_at=None if lasts else now + KEPT_WITHOUT_PLAYING,
    )
    merged = {
        "deleted_at": mark.excluded.deleted_at,
        "hidden": deletions.c.hidden | mark.excluded.hidden,
        "expires_at": sa.case((deletions.c.expires_at.is_not(None), mark.excluded.expires_at)),
    }
    await connection.execute(mark.on_conflict_do_update(None, ["player_id"], set_=merged))
    return before is not None


async def _forget(
    connection: AsyncConnection, player_ids: Sequence[str], asked_at: datetime | None = None
) -> None:
    """Their reports go with their rows. One whose first result is just arriving keeps the row."""
    await erase_from_clubs(connection, player_ids, asked_at)
    await erase_from_friend_lists(connection, player_ids)
    unplayed = (players.c.id.in_(player_ids), players.c.expires_at.is_not(None), ~_HAS_PLAYED)
    await connection.execute(sa.delete(players).where(*unplayed))
