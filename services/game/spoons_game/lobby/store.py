"""Lobbies live in the database alone, so any replica can answer for one, even after a restart."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import insert

from spoons_common.codes import TABLE_CODE
from spoons_common.postgres.database import Database
from spoons_game.lobby.lobby import Lobby, NotInLobby
from spoons_game.results.messages import unpack_results
from spoons_game.rules.erasure import Deletions, covers
from spoons_game.rules.setup import Speed
from spoons_game.storage.schema import matches, parties
from spoons_game.storage.starts import NewMatch, insert_match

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
    | (parties.c.host == sa.any_(_IDS))
    | (parties.c.created_by == sa.any_(_IDS))
)


class LobbyStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def create(self, host: str, key: str | None, now: datetime) -> Lobby:
        """Once for each host and key."""
        while True:
            code = TABLE_CODE.new()
            lobby = Lobby(code, host, {host: now})
            new = insert(parties).values(
                code=code, created_by=host, create_key=key, created_at=now, **_columns(lobby, now)
            )
            if (await self._database.run(new.on_conflict_do_nothing())).rowcount:
                return lobby
            repeat = _ALL.where(parties.c.created_by == host, parties.c.create_key == key)
            if key and (row := (await self._database.run(repeat)).one_or_none()):
                return _lobby(row, now)

    async def get(self, code: str, now: datetime) -> Lobby | None:
        row = (await self._database.run(_READ, lobby=code)).one_or_none()
        return None if row is None else _lobby(row, now)

    async def change(
        self, code: str, now: datetime, change: Callable[[Lobby], NewMatch | None]
    ) -> Lobby:
        """One change at a time. A match that it starts is created in the same transaction."""
        async with self._database.write() as connection:
            if await connection.scalar(_LOCK, {"lobby": code}) is None:
                raise NotInLobby
            lobby = _lobby((await connection.execute(_READ, {"lobby": code})).one(), now)
            if new := change(lobby):
                await insert_match(connection, new)
            await connection.execute(_WRITE, {"lobby": code, **_columns(lobby, now)})
        return lobby

    async def erase(self, deletions: Deletions, now: datetime) -> None:
        """Someone who has been at a table since deleting their data keeps their place there."""
        for code in (await self._database.run(_NAMING_ANY, ids=list(deletions))).scalars():
            async with self._database.write() as connection:
                if await connection.scalar(_LOCK, {"lobby": code}) is None:
                    continue
                row = (await connection.execute(_READ, {"lobby": code})).one()
                lobby = _lobby(row, now)
                lobby.erase(deletions, row.created_at, now)
                columns = _columns(lobby, row.saved_at)
                if covers(deletions, row.created_by, row.created_at):
                    columns |= {"created_by": "", "create_key": None}
                await connection.execute(_WRITE, {"lobby": code, **columns})


def _columns(lobby: Lobby, now: datetime) -> dict[str, object]:
    return {
        "host": lobby.host,
        "people": list(lobby.seen_at),
        "seen_at": list(lobby.seen_at.values()),
        "removed": lobby.removed,
        "bots": lobby.bots,
        "speed": lobby.speed.value,
        "lives": lobby.lives,
        "match_id": lobby.match_id,
        "earlier_wins": lobby.earlier_wins,
        "sitting_out": sorted(lobby.sitting_out),
        "saved_at": now,
    }


def _lobby(row: sa.Row[*tuple[Any, ...]], now: datetime) -> Lobby:
    dealt_in = tuple(filter(None, row.players or ()))
    winners = (result.player_id for result in unpack_results(row.results or b"") if result.won)
    lobby = Lobby(
        row.code,
        row.host,
        dict(zip(row.people, row.seen_at, strict=True)),
        row.removed,
        row.bots,
        Speed(row.speed),
        row.lives,
        row.match_id,
        row.in_play,
        dealt_in,
        next((one for one in winners if one in dealt_in), None),
        row.earlier_wins or {},
        set(row.sitting_out or ()),
    )
    lobby.let_time_pass(now)
    return lobby
