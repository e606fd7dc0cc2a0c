"""Loading and saving a match. Loading raises its epoch, which fences out the last owner."""

from dataclasses import dataclass
from datetime import date, datetime

import sqlalchemy as sa

from spoons_common.database import Database
from spoons_common.days import Calendar
from spoons_game.storage.tables import matches


@dataclass(frozen=True, slots=True)
class MatchHeader:
    """What is known of a match besides its record."""

    id: str
    epoch: int
    day: date | None  # None for practice.
    ranked: bool
    players: tuple[str | None, ...]  # By seat. None for a bot.
    started_at: datetime


@dataclass(frozen=True, slots=True)
class SavedMatch:
    header: MatchHeader
    record: str
    delivered: bool


@dataclass(frozen=True, slots=True)
class Checkpoint:
    record: str
    results: bytes | None = None  # Given once the match is over, which puts it in the outbox.


class SavedMatches:
    def __init__(self, database: Database, calendar: Calendar, replica_id: str) -> None:
        self._database = database
        self._calendar = calendar
        self._replica_id = replica_id

    async def claim(self, match_id: str, player_id: str) -> SavedMatch | None:
        """Become the owner of a match, provided that the player has a seat in it."""
        claim = (
            sa.update(matches)
            .where(matches.c.id == match_id, sa.any_(matches.c.players) == player_id)
            .values(owner=self._replica_id, epoch=matches.c.epoch + 1, saved_at=self._calendar())
            .returning(matches)
        )
        async with self._database.write() as connection:
            row = (await connection.execute(claim)).one_or_none()
        if row is None:
            return None
        players = tuple(row.players)
        header = MatchHeader(row.id, row.epoch, row.day, row.ranked, players, row.started_at)
        return SavedMatch(header, row.record, delivered=row.delivered_at is not None)

    async def save(self, header: MatchHeader, checkpoint: Checkpoint) -> bool:
        """False if the match has been claimed since, in which case nothing is written."""
        now = self._calendar()
        save = (
            sa.update(matches)
            .where(matches.c.id == header.id, matches.c.epoch == header.epoch)
            .values(
                record=checkpoint.record,
                saved_at=now,
                results=checkpoint.results,
                finished_at=None if checkpoint.results is None else now,
            )
        )
        async with self._database.write() as connection:
            return (await connection.execute(save)).rowcount == 1
