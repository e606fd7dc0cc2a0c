"""Loading and changing clubs. A change loads the whole club, and writes back what differs."""

import uuid
from collections.abc import Callable, Sequence
from dataclasses import asdict, fields, replace
from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from spoons_common.codes import CLUB_CODE
from spoons_common.days import Calendar
from spoons_common.postgres.database import Database
from spoons_scores.clubs.club import MAX_CLUBS, Club, ClubRefusal, Member, no_such_club
from spoons_scores.clubs.former_codes import retire_codes
from spoons_scores.players.comparison import register_order
from spoons_scores.players.registration import keep_a_while
from spoons_scores.storage.locks import writing_people
from spoons_scores.storage.schema import club_members, clubs, former_codes

_MEMBER_COLUMNS = [club_members.c[field.name] for field in fields(Member)]
_OTHERS = club_members.alias()
_IS_LAST_ORGANISER = club_members.c.organiser & ~sa.exists().where(
    _OTHERS.c.club_id == club_members.c.club_id,
    _OTHERS.c.player_id != club_members.c.player_id,
    _OTHERS.c.organiser,
)


class Membership(NamedTuple):
    id: str
    code: str
    name: str
    nickname: str
    organiser: bool
    last_organiser: bool


class ClubStore:
    """A `key` is a club's id or its code."""

    def __init__(self, reads: Database, changes: Database, calendar: Calendar) -> None:
        self._calendar = calendar
        self._reads = reads
        self._changes = changes

    async def find(self, key: str) -> Club | None:
        async with self._reads.read() as connection:
            return await _load(connection, key)

    async def find_by_former_code(self, code: str) -> Club | None:
        """Raises ClubRefusal if it has been deleted."""
        async with self._reads.read() as connection:
            had_it = sa.select(former_codes.c.club_id).where(former_codes.c.code == code)
            if (found := (await connection.execute(had_it)).one_or_none()) is None:
                return None
            if found.club_id is None:
                raise ClubRefusal("club_deleted", "the club that had that code has been deleted")
            return await _load(connection, found.club_id)

    async def of(self, player_id: str) -> list[Membership]:
        own = (club_members.c.nickname, club_members.c.organiser, _IS_LAST_ORGANISER)
        query = (
            sa.select(clubs.c.id, clubs.c.code, clubs.c.name, *own)
            .join_from(club_members, clubs)
            .where(club_members.c.player_id == player_id)
        )
        found = map(Membership._make, await self._reads.run(query))
        return sorted(found, key=lambda club: (register_order(club.name), club.id))

    async def create(self, player_id: str, name: str, nickname: str, once: str | None) -> Club:
        """Once for each organiser and idempotency key, since the club's id is made from the two."""
        club_id = str(uuid.uuid5(uuid.UUID(player_id), once) if once else uuid.uuid4())
        now = self._calendar()
        async with writing_people(self._changes) as connection:
            if repeat := await _load(connection, club_id):
                repeat.require_member(player_id)
                return repeat
            club = Club(club_id, await _unused_code(connection), name, created_on=now.date())
            await connection.execute(sa.insert(clubs).values(_columns(club)))
            club.members[player_id] = Member(nickname, organiser=True)
            await _save_members(connection, club, {}, now)
        return club

    async def change(
        self, key: str, change: Callable[[Club], None], *, new_code: bool = False
    ) -> Club:
        async with writing_people(self._changes) as connection:
            before = await _require(connection, key)
            club = replace(before, members=dict(before.members), removed=list(before.removed))
            change(club)
            if new_code:
                await retire_codes(connection, clubs.c.id == club.id, self._calendar())
                club.code = await _unused_code(connection)
            if _columns(club) != _columns(before):
                await _save(connection, club)
            await _save_members(connection, club, before.members, self._calendar())
        return club

    async def delete(self, key: str, by: str | None) -> Club:
        """`by` is None for the operator."""
        async with writing_people(self._changes) as connection:
            club = await _require(connection, key)
            if by is not None:
                club.require_organiser(by)
            await retire_codes(connection, clubs.c.id == club.id, self._calendar())
            await connection.execute(sa.delete(clubs).where(clubs.c.id == club.id))
        return club


async def erase_from_clubs(
    connection: AsyncConnection, player_ids: Sequence[str], asked_at: datetime | None
) -> None:
    """A club that this leaves with no organiser is deleted. One that expires leaves no code."""
    leaving = sa.delete(club_members).where(club_members.c.player_id.in_(player_ids))
    left = set(await connection.scalars(leaving.returning(club_members.c.club_id)))
    is_organised = sa.exists().where(club_members.c.club_id == clubs.c.id, club_members.c.organiser)
    abandoned = clubs.c.id.in_(left) & ~is_organised
    if asked_at:
        await retire_codes(connection, abandoned, asked_at)
    await connection.execute(sa.delete(clubs).where(abandoned))


async def erase_from_removals(connection: AsyncConnection, player_id: str) -> None:
    barring = sa.select(clubs).where(clubs.c.removed.contains([player_id]))
    for row in await connection.execute(barring):
        club = Club(**row._asdict())
        club.forget_removed(player_id)
        await _save(connection, club)


async def _load(connection: AsyncConnection, key: str) -> Club | None:
    which = (clubs.c.code if len(key) == CLUB_CODE.length else clubs.c.id) == key
    row = (await connection.execute(sa.select(clubs).where(which))).one_or_none()
    if row is None:
        return None
    query = sa.select(club_members.c.player_id, *_MEMBER_COLUMNS)
    found = await connection.execute(query.where(club_members.c.club_id == row.id))
    return Club(**row._asdict(), members={one: Member(*member) for one, *member in found})


async def _require(connection: AsyncConnection, key: str) -> Club:
    if club := await _load(connection, key):
        return club
    raise no_such_club()


async def _unused_code(connection: AsyncConnection) -> str:
    while True:
        code = CLUB_CODE.new()
        uses = (sa.exists().where(table.c.code == code) for table in (clubs, former_codes))
        if not await connection.scalar(sa.select(sa.or_(*uses))):
            return code


def _columns(club: Club) -> dict[str, object]:
    return {column.name: getattr(club, column.name) for column in clubs.c}


async def _save(connection: AsyncConnection, club: Club) -> None:
    await connection.execute(sa.update(clubs).where(clubs.c.id == club.id).values(_columns(club)))


async def _save_members(
    connection: AsyncConnection, club: Club, before: dict[str, Member], now: datetime
) -> None:
    if gone := before.keys() - club.members.keys():
        theirs = (club_members.c.club_id == club.id, club_members.c.player_id.in_(gone))
        await connection.execute(sa.delete(club_members).where(*theirs))
    for player_id, member in club.members.items():
        if player_id not in before:
            await _prepare_to_join(connection, player_id, now)
        if member != before.get(player_id):
            key, values = {"club_id": club.id, "player_id": player_id}, asdict(member)
            upsert = insert(club_members).values(key | values)
            await connection.execute(upsert.on_conflict_do_update(None, key, set_=values))


async def _prepare_to_join(connection: AsyncConnection, player_id: str, now: datetime) -> None:
    joined = sa.select(sa.func.count()).where(club_members.c.player_id == player_id)
    if (await connection.execute(joined)).scalar_one() >= MAX_CLUBS:
        raise ClubRefusal("too_many_clubs", f"a player is in {MAX_CLUBS} clubs at most")
    await keep_a_while(connection, now, player_id)
