"""Creating matches: once for each idempotency key, and one ranked Daily a player a day."""

import secrets
import uuid
from dataclasses import dataclass, field
from datetime import date, datetime

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from spoons_common.database import Database
from spoons_game.rules.record import Record
from spoons_game.rules.table import Holder, Table
from spoons_game.storage.tables import daily_seeds, matches

_SEED_BYTES = 32


@dataclass(frozen=True, slots=True)
class NewMatch:
    player_id: str
    key: str | None
    table: Table
    started_at: datetime
    day: date | None = None  # None for practice.
    may_rank: bool = False
    id: str = field(default_factory=lambda: str(uuid.uuid4()))
    party: str | None = None  # Its code.
    people: tuple[str, ...] = ()  # A party's, in seat order.
    challenge_of: str | None = None
    seed: bytes | None = None  # A challenge's.


@dataclass(frozen=True, slots=True)
class StartedMatch:
    id: str
    ranked: bool
    finished: bool
    resumed: bool


class NewMatches:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def create(self, new: NewMatch) -> StartedMatch:
        async with self._database.write() as connection:
            # One start at a time for each player, so that what is looked up below stays true.
            lock = sa.func.pg_advisory_xact_lock(sa.func.hashtextextended(new.player_id, 0))
            await connection.execute(sa.select(lock))
            if new.key:
                repeat = await _find(connection, new.player_id, matches.c.start_key == new.key)
                if repeat:
                    return repeat
            if new.day is None or not new.may_rank:
                return await insert_match(connection, new, ranked=False)
            attempt = await _find(connection, new.player_id, _ranked_on(new.day))
            if attempt and not attempt.finished:
                return attempt
            return await insert_match(connection, new, ranked=attempt is None)

    async def ranked_attempt(self, player_id: str, day: date) -> StartedMatch | None:
        async with self._database.read() as connection:
            return await _find(connection, player_id, _ranked_on(day))


def _ranked_on(day: date) -> sa.ColumnElement[bool]:
    return sa.and_(matches.c.ranked, matches.c.day == day)


async def _find(
    connection: AsyncConnection, player_id: str, which: sa.ColumnElement[bool]
) -> StartedMatch | None:
    query = sa.select(matches.c.id, matches.c.ranked, matches.c.finished_at).where(
        matches.c.started_by == player_id, which
    )
    row = (await connection.execute(query)).one_or_none()
    if row is None:
        return None
    return StartedMatch(row.id, row.ranked, finished=row.finished_at is not None, resumed=True)


async def insert_match(connection: AsyncConnection, new: NewMatch, *, ranked: bool) -> StartedMatch:
    seed = await _seed_of(connection, new.day) if new.day else new.seed
    seed = seed or secrets.token_bytes(_SEED_BYTES)
    people = iter(new.people or [new.player_id])
    players = [next(people) if holder is Holder.PERSON else None for holder in new.table.holders]
    await connection.execute(
        sa.insert(matches).values(
            id=new.id,
            day=new.day,
            ranked=ranked,
            players=players,
            started_by=new.player_id,
            start_key=new.key,
            started_at=new.started_at,
            record=Record(new.table, seed).to_text(),
            epoch=0,
            saved_at=new.started_at,
            party=new.party,
            challenge_of=new.challenge_of,
        )
    )
    return StartedMatch(new.id, ranked, finished=False, resumed=False)


async def _seed_of(connection: AsyncConnection, day: date) -> bytes:
    """Random, and made by whoever first plays the day, so that nobody can work it out ahead."""
    lookup = sa.select(daily_seeds.c.seed).where(daily_seeds.c.day == day)
    seed: bytes | None = await connection.scalar(lookup)
    if seed is None:
        proposal = insert(daily_seeds).values(day=day, seed=secrets.token_bytes(_SEED_BYTES))
        await connection.execute(proposal.on_conflict_do_nothing())
        seed = (await connection.execute(lookup)).scalar_one()
    return seed
