"""Finished matches, which anyone may see face up or play again. An open Daily is never one."""

from dataclasses import dataclass
from datetime import date, datetime

import sqlalchemy as sa

from spoons_common.days import Calendar
from spoons_common.postgres.database import Database
from spoons_game.rules.daily import board_closes_at
from spoons_game.storage.retention import KEEP_FINISHED
from spoons_game.storage.schema import matches


class NotKept(Exception):
    """The match is unknown or too old, or is not for the caller to know of."""

    def __init__(self) -> None:
        super().__init__(f"no match with that id finished in the last {KEEP_FINISHED.days} days")


class NotShared(Exception):
    """The match is not of a kind, or at a stage, that can be shared in that way."""


class StillSecret(Exception):
    """Other people can still play those deals for a rank."""


@dataclass(frozen=True, slots=True)
class PastMatch:
    record: str
    day: date | None
    lobby: str | None
    challenge_of: str | None
    finished_at: datetime
    log: str | None
    players: list[str | None]  # By seat.
    faces: list[int] | None
    club: str | None  # If it was a tournament's.


_READ = sa.select(
    matches.c.record,
    matches.c.day,
    matches.c.party,
    matches.c.challenge_of,
    matches.c.finished_at,
    matches.c.log,
    matches.c.players,
    matches.c.faces,
    matches.c.club,
).where(matches.c.id == sa.bindparam("match"))


class Replays:
    def __init__(self, database: Database, calendar: Calendar) -> None:
        self._database = database
        self._calendar = calendar

    async def replay(self, match_id: str) -> PastMatch:
        past = await self._finished(match_id)
        if past.day and self._calendar() < (closes := board_closes_at(past.day)):
            raise StillSecret(
                f"a Daily's replay opens when its board closes, at {closes:%H:%M UTC on %Y-%m-%d}"
            )
        return past

    async def challenge(self, match_id: str) -> PastMatch:
        past = await self._finished(match_id)
        if past.day or past.lobby:
            raise NotShared("only a practice match can be a challenge")
        return past

    async def _finished(self, match_id: str) -> PastMatch:
        row = (await self._database.run(_READ, match=match_id)).one_or_none()
        if row and row.finished_at is None:
            raise NotShared("that match has not finished")
        if row is None or self._calendar() >= row.finished_at + KEEP_FINISHED:
            raise NotKept
        return PastMatch(*row)
