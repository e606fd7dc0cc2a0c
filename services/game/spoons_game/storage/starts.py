"""Creating matches: once for each idempotency key, and one ranked Daily a player a day."""

import secrets
import uuid
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from spoons_common.postgres.database import Database
from spoons_game.rules.record import Record
from spoons_game.rules.setup import Holder, Setup
from spoons_game.storage.checkpoints import Round
from spoons_game.storage.schema import daily_seeds, matches

_SEED_BYTES = 32
# A call is retried within seconds, and nobody goes back to a match this often in that time.
RESUME_KEYS_KEPT = 32

# Made once: making a statement costs more than sending it.
_PLAYER, _KEY = sa.bindparam("player", type_=sa.Text), sa.bindparam("key", type_=sa.Text)
_TAKE_TURN = sa.select(sa.func.pg_advisory_xact_lock(sa.func.hashtextextended(_PLAYER, 0)))
# Stored matches may hold both a ranked try and one that was given up, for the same day.
_THEIRS = (
    sa.select(matches.c.id, matches.c.ranked, matches.c.finished_at)
    .where(matches.c.started_by == _PLAYER)
    .order_by(matches.c.ranked.desc())
)
_WITH_KEY = _THEIRS.where(
    (matches.c.start_key == _KEY) | (matches.c.ranked & (sa.any_(matches.c.resume_keys) == _KEY))
)
_TRY_OF_DAY = _THEIRS.where(
    matches.c.ranked | matches.c.forfeits_try, matches.c.day == sa.bindparam("day")
)
_INSERT = sa.insert(matches)


@dataclass(frozen=True, slots=True)
class NewMatch:
    player_id: str
    key: str | None
    setup: Setup
    started_at: datetime
    day: date | None = None  # None for practice.
    may_rank: bool = False  # Whether it is today's Daily.
    unranked: bool = False  # Whether its player gives up that try.
    id: str = field(default_factory=lambda: str(uuid.uuid4()))
    lobby: str | None = None  # Its code, or a tournament's id.
    people: tuple[str, ...] = ()  # A lobby's, in seat order.
    faces: tuple[int, ...] = ()  # Theirs.
    challenge_of: str | None = None
    seed: bytes | None = None  # A challenge's.
    latest_deletion: datetime | None = None
    round: Round | None = None


@dataclass(frozen=True, slots=True)
class StartedMatch:
    id: str
    ranked: bool
    finished: bool
    resumed: bool

    @property
    def is_try_in_play(self) -> bool:
        return self.ranked and not self.finished


class TryInPlay(Exception):
    pass


class NewMatches:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def create(self, new: NewMatch, admit: Callable[[], None]) -> StartedMatch:
        """`admit` is called only if a match is to be made, and may raise to prevent that."""
        async with self._database.write() as connection:
            # One start at a time for each player, so that what is looked up below stays true.
            await connection.execute(_TAKE_TURN, {"player": new.player_id})
            if new.key and (
                repeat := await _find(connection, _WITH_KEY, player=new.player_id, key=new.key)
            ):
                return repeat
            takes_try = False
            if new.day and new.may_rank:
                earlier = await _find(connection, _TRY_OF_DAY, player=new.player_id, day=new.day)
                if earlier and earlier.is_try_in_play:
                    if new.unranked:
                        raise TryInPlay("finish today's ranked Daily before playing it unranked")
                    await _remember_key(connection, earlier.id, new.key)
                    return earlier
                takes_try = earlier is None
            admit()
            return await insert_match(connection, new, takes_try=takes_try)

    async def ranked_attempt(self, player_id: str, day: date) -> StartedMatch | None:
        """Or else the unranked match for which it was given up."""
        async with self._database.read() as connection:
            return await _find(connection, _TRY_OF_DAY, player=player_id, day=day)


async def _remember_key(connection: AsyncConnection, match_id: str, key: str | None) -> None:
    if key:
        keys = sa.func.array_prepend(key, matches.c.resume_keys, type_=matches.c.resume_keys.type)
        change = sa.update(matches).values(resume_keys=keys[1:RESUME_KEYS_KEPT])
        await connection.execute(change.where(matches.c.id == match_id))


async def _find(
    connection: AsyncConnection, query: sa.Executable, **values: object
) -> StartedMatch | None:
    row = (await connection.execute(query, values)).first()
    if row is None:
        return None
    return StartedMatch(row.id, row.ranked, finished=row.finished_at is not None, resumed=True)


async def insert_match(
    connection: AsyncConnection, new: NewMatch, *, takes_try: bool = False
) -> StartedMatch:
    seed = await seed_of(connection, new.day) if new.day else new.seed
    await connection.execute(_INSERT, _columns(new, seed, takes_try))
    return StartedMatch(new.id, takes_try and not new.unranked, finished=False, resumed=False)


async def insert_tables(connection: AsyncConnection, tables: Sequence[NewMatch]) -> None:
    await connection.execute(_INSERT, [_columns(new, None, False) for new in tables])


def _columns(new: NewMatch, seed: bytes | None, takes_try: bool) -> dict[str, object]:
    seed = seed or secrets.token_bytes(_SEED_BYTES)
    people = iter(new.people or [new.player_id])
    players = [next(people) if holder is Holder.PERSON else None for holder in new.setup.holders]
    return {
        "id": new.id,
        "day": new.day,
        "ranked": takes_try and not new.unranked,
        "forfeits_try": takes_try and new.unranked,
        "players": players,
        "started_by": new.player_id,
        "start_key": new.key,
        "started_at": new.started_at,
        "record": Record(new.setup, seed).to_text(),
        "epoch": 0,
        "saved_at": new.started_at,
        "party": new.lobby,
        "faces": list(new.faces) or None,
        "challenge_of": new.challenge_of,
        "latest_deletion": new.latest_deletion,
        **(new.round._asdict() if new.round else {}),
    }


async def seed_of(connection: AsyncConnection, day: date) -> bytes:
    """Random, and made only once the day is open, so that nobody can work it out ahead."""
    lookup = sa.select(daily_seeds.c.seed).where(daily_seeds.c.day == day)
    seed: bytes | None = await connection.scalar(lookup)
    if seed is None:
        proposal = insert(daily_seeds).values(day=day, seed=secrets.token_bytes(_SEED_BYTES))
        await connection.execute(proposal.on_conflict_do_nothing())
        seed = (await connection.execute(lookup)).scalar_one()
    return seed
