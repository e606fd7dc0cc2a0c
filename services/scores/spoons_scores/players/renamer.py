"""Changes players' names."""

import secrets
from collections.abc import Sequence
from typing import NamedTuple

import sqlalchemy as sa

from spoons_common.background import Background
from spoons_common.batcher import Batcher
from spoons_common.days import Calendar
from spoons_common.postgres.database import Database
from spoons_scores.players.generated_names import another_name
from spoons_scores.players.registration import keep_a_while
from spoons_scores.storage.bulk import among, rows_of
from spoons_scores.storage.feed_log import log_renames
from spoons_scores.storage.locks import writing_people
from spoons_scores.storage.schema import players

_MOST_AT_ONCE = 200
_COLUMNS = (players.c.id, players.c.generated_name, players.c.chosen_name)


class _Choice(NamedTuple):
    player_id: str
    name: str | None


class Renamer:
    """Writers take turns, so a class that types its names all at once shares a turn."""

    def __init__(self, database: Database, background: Background, calendar: Calendar) -> None:
        self._calendar = calendar
        self._database = database
        self._batcher = Batcher(self._write, background, full_at=_MOST_AT_ONCE)

    async def rename(self, player_id: str, chosen_name: str | None) -> None:
        """With no name, the player gets a new generated one."""
        await self._batcher.submit([_Choice(player_id, chosen_name)])

    async def _write(self, choices: Sequence[_Choice]) -> list[None]:
        chosen = dict(choices)
        async with writing_people(self._database) as connection:
            await keep_a_while(connection, self._calendar(), *chosen)
            stored = sa.select(players.c.id, players.c.generated_name).where(
                among([players.c.id], [(player_id,) for player_id in chosen])
            )
            generated = {row.id: row.generated_name for row in await connection.execute(stored)}
            for player_id, name in choices:
                if name is None:
                    salt = secrets.token_hex()
                    generated[player_id] = another_name(player_id, generated[player_id], salt)
            new = rows_of(
                _COLUMNS, [(id_, generated[id_], chosen[id_]) for id_ in chosen]
            ).subquery()
            await connection.execute(
                sa.update(players)
                .where(players.c.id == new.c.id)
                .values(generated_name=new.c.generated_name, chosen_name=new.c.chosen_name)
            )
            await log_renames(connection, chosen)
        return [None] * len(choices)
