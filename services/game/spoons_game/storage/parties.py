"""Parties live in the database alone, so any replica can answer for one, even after a restart."""

import secrets
from collections.abc import Callable
from datetime import datetime
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import insert

from spoons_common.database import Database
from spoons_game.rules.party import NotAtTable, Party
from spoons_game.rules.table import Speed
from spoons_game.rules.table_code import ALPHABET, LENGTH
from spoons_game.storage.new_matches import NewMatch, insert_match
from spoons_game.storage.tables import matches, parties

_IN_PLAY = sa.exists().where(matches.c.id == parties.c.match_id, matches.c.finished_at.is_(None))
_ALL = sa.select(parties, _IN_PLAY.label("in_play"))
_BY_CODE = parties.c.code == sa.bindparam("party")
_READ = _ALL.where(_BY_CODE)
_LOCK = sa.select(parties.c.code).where(_BY_CODE).with_for_update()
_WRITE = sa.update(parties).where(_BY_CODE)


class Parties:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def create(self, host: str, key: str | None, now: datetime) -> Party:
        """Once for each host and key."""
        while True:
            code = "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))
            party = Party(code, host, {host: now})
            new = insert(parties).values(
                code=code, created_by=host, create_key=key, created_at=now, **_columns(party, now)
            )
            if (await self._database.run(new.on_conflict_do_nothing())).rowcount:
                return party
            repeat = _ALL.where(parties.c.created_by == host, parties.c.create_key == key)
            if key and (row := (await self._database.run(repeat)).one_or_none()):
                return _party(row, now)

    async def get(self, code: str, now: datetime) -> Party | None:
        row = (await self._database.run(_READ, party=code)).one_or_none()
        return None if row is None else _party(row, now)

    async def change(
        self, code: str, now: datetime, change: Callable[[Party], NewMatch | None]
    ) -> Party:
        """One change at a time. A match that it starts is created in the same transaction."""
        async with self._database.write() as connection:
            if await connection.scalar(_LOCK, {"party": code}) is None:
                raise NotAtTable
            party = _party((await connection.execute(_READ, {"party": code})).one(), now)
            if new := change(party):
                await insert_match(connection, new, ranked=False)
            await connection.execute(_WRITE, {"party": code, **_columns(party, now)})
        return party


def _columns(party: Party, now: datetime) -> dict[str, object]:
    return {
        "host": party.host,
        "people": list(party.seen_at),
        "seen_at": list(party.seen_at.values()),
        "removed": party.removed,
        "bots": party.bots,
        "speed": party.speed.value,
        "lives": party.lives,
        "match_id": party.match_id,
        "saved_at": now,
    }


def _party(row: sa.Row[*tuple[Any, ...]], now: datetime) -> Party:
    party = Party(
        row.code,
        row.host,
        dict(zip(row.people, row.seen_at, strict=True)),
        row.removed,
        row.bots,
        Speed(row.speed),
        row.lives,
        row.match_id,
        row.in_play,
    )
    party.let_time_pass(now)
    return party
