"""Lobbies' rows, each read with its latest match. `lobby/store.py` makes sense of them."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple, TypeAlias

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import insert

from spoons_common.postgres.database import Database
from spoons_game.storage.schema import matches, parties
from spoons_game.storage.starts import NewMatch, insert_match

# The columns of `parties`, and its match's `in_play`, `players` and `results`.
LobbyRow: TypeAlias = sa.Row[*tuple[Any, ...]]

_IN_PLAY = matches.c.id.is_not(None) & matches.c.finished_at.is_(None)
_OF_MATCH = (_IN_PLAY.label("in_play"), matches.c.players, matches.c.results)
_ALL = sa.select(parties, *_OF_MATCH).outerjoin(matches, matches.c.id == parties.c.match_id)
_BY_CODE = parties.c.code == sa.bindparam("lobby")
_READ = _ALL.where(_BY_CODE)
_LOCK = sa.select(parties.c.code).where(_BY_CODE).with_for_update()
_WRITE = sa.update(parties).where(_BY_CODE)
_IDS = sa.bindparam("ids", type_=parties.c.people.type)
_NAMING_ANY = sa.select(parties.c.code).where(
    parties.c.people.overlap(_IDS)
    | parties.c.removed.overlap(_IDS)
    | parties.c.sitting_out.overlap(_IDS)
    | parties.c.earlier_wins.has_any(_IDS)
    | parties.c.joined_after.has_any(_IDS)
    | (parties.c.host == sa.any_(_IDS))
    | (parties.c.created_by == sa.any_(_IDS))
)
_CODES = sa.bindparam("codes", type_=parties.c.people.type)
_WITH_ORDERS = sa.select(parties.c.code, parties.c.removed, parties.c.match_to_end).where(
    parties.c.code == sa.any_(_CODES),
    (sa.func.cardinality(parties.c.removed) > 0) | (parties.c.match_to_end == parties.c.match_id),
)


class Orders(NamedTuple):
    """What a lobby requires of its match."""

    removed: list[str]
    match_to_end: str | None


class Update(NamedTuple):
    columns: Mapping[str, object]
    starts: NewMatch | None = None  # Created in the same transaction.


class LobbyRows:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def insert(self, columns: Mapping[str, object]) -> bool:
        """False if the code is taken, or its creator has used that key before."""
        new = insert(parties).values(**columns).on_conflict_do_nothing()
        return bool((await self._database.run(new)).rowcount)

    async def created_with(self, host: str, key: str) -> LobbyRow | None:
        query = _ALL.where(parties.c.created_by == host, parties.c.create_key == key)
        return (await self._database.run(query)).one_or_none()

    async def get(self, code: str) -> LobbyRow | None:
        return (await self._database.run(_READ, lobby=code)).one_or_none()

    async def naming_any(self, player_ids: Collection[str]) -> list[str]:
        return list((await self._database.run(_NAMING_ANY, ids=list(player_ids))).scalars())

    async def orders(self, codes: Collection[str]) -> dict[str, Orders]:
        """By code, for those that have any."""
        rows = await self._database.run(_WITH_ORDERS, codes=list(codes))
        return {code: Orders(*orders) for code, *orders in rows}

    async def update(self, code: str, decide: Callable[[LobbyRow], Update]) -> None:
        """One at a time for each lobby. Does nothing if there is no such lobby."""
        async with self._database.write() as connection:
            if await connection.scalar(_LOCK, {"lobby": code}) is None:
                return
            columns, starts = decide((await connection.execute(_READ, {"lobby": code})).one())
            if starts:
                await insert_match(connection, starts)
            await connection.execute(_WRITE, {"lobby": code, **columns})
