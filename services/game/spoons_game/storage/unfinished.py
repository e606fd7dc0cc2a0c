"""The unranked solo matches that a player has left, and can go back to."""

from dataclasses import dataclass
from datetime import date, datetime

import sqlalchemy as sa

from spoons_common.postgres.database import Database
from spoons_game.rules.setup import Game, Speed
from spoons_game.storage.schema import matches

MOST_LISTED = 20

# Picked out in the database, since a record may be long and its moves are not needed.
_SPEED = sa.func.substring(matches.c.record, f'"speed": *"({"|".join(Speed)})"')
_GAME = sa.func.substring(matches.c.record, f'"game": *"({"|".join(Game)})"')
_READ = (
    sa.select(matches.c.id, matches.c.day, _SPEED, _GAME)
    .add_columns(matches.c.challenge_of, matches.c.started_at)
    .where(
        matches.c.started_by == sa.bindparam("player"),
        matches.c.finished_at.is_(None),
        matches.c.party.is_(None),
        ~matches.c.ranked,
    )
    .order_by(matches.c.started_at.desc(), matches.c.id)
    .limit(MOST_LISTED)
)


@dataclass(frozen=True, slots=True)
class UnfinishedMatch:
    id: str
    day: date | None
    speed: Speed
    game: Game
    challenge_of: str | None
    started_at: datetime


class UnfinishedMatches:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, player_id: str) -> list[UnfinishedMatch]:
        """The latest first."""
        rows = await self._database.run(_READ, player=player_id)
        return [
            UnfinishedMatch(match_id, day, Speed(speed), Game(game or Game.SPOONS), *rest)
            for match_id, day, speed, game, *rest in rows
            if speed
        ]
