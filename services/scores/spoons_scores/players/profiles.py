"""Reading players' names and statistics."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa

from spoons_common.postgres.database import Database
from spoons_scores.players.generated_names import first_name_of
from spoons_scores.players.names import NamePolicy
from spoons_scores.players.shown_names import name_columns
from spoons_scores.storage.schema import NOT_VOIDED, deletions, players, results


@dataclass(frozen=True, slots=True)
class Profile:
    player_id: str
    name: str
    name_generated: bool = True
    public: bool = False  # Stored, and not hidden by a moderator.
    hidden: bool = False
    deleted: bool = False  # And nothing has been stored since.
    matches_played: int = 0
    matches_won: int = 0
    best_points: int = 0
    dailies_won: int = 0
    best_daily_points: int = 0
    daily_starts: Sequence[datetime] = ()


class Name(NamedTuple):
    player_id: str
    name: str
    name_generated: bool


class Profiles:
    def __init__(self, database: Database, names: NamePolicy) -> None:
        self._database = database
        self._names = names

    async def profile(self, player_id: str) -> Profile:
        """Every id has one, even if nothing is stored for it."""
        player = sa.select(*name_columns(self._names), players.c.hidden)
        best, won = sa.func.max(results.c.points), results.c.won
        # A held Daily counts for its player's own figures and streak, and a voided one for nothing.
        ranked = results.c.ranked | (results.c.off_board == "held")
        statistics = sa.select(
            sa.func.count().label("matches_played"),
            sa.func.count().filter(won).label("matches_won"),
            best.filter(~results.c.with_friends, results.c.game == "spoons").label("best_points"),
            sa.func.count().filter(ranked, won).label("dailies_won"),
            best.filter(ranked).label("best_daily_points"),
            sa.func.array_agg(results.c.started_at).filter(ranked).label("daily_starts"),
        ).where(results.c.player_id == player_id, NOT_VOIDED)
        async with self._database.read() as connection:
            row = (await connection.execute(player.where(players.c.id == player_id))).one_or_none()
            if row is None:
                deleted = sa.exists().where(deletions.c.player_id == player_id).select()
                was_deleted = bool(await connection.scalar(deleted))
                return Profile(player_id, first_name_of(player_id), deleted=was_deleted)
            figures = (await connection.execute(statistics)).one()._asdict()
        known = {name: figure for name, figure in figures.items() if figure is not None}
        return Profile(player_id, public=not row.hidden, **row._asdict(), **known)

    async def chosen_name(self, player_id: str) -> str | None:
        """Even one that `--names generated` keeps out of sight."""
        query = sa.select(players.c.chosen_name).where(players.c.id == player_id)
        return (await self._database.run(query)).scalar()

    async def names(self, player_ids: Sequence[str]) -> list[Name]:
        """Everyone has one. A hidden player's is the generated one that they began with."""
        query = sa.select(players.c.id, *name_columns(self._names)).where(
            players.c.id.in_(player_ids), ~players.c.hidden
        )
        stored = {row.id: Name(*row) for row in await self._database.run(query)}
        return [stored.get(one) or Name(one, first_name_of(one), True) for one in player_ids]
