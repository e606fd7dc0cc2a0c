"""Reading a match without loading it, for someone who had no part in it."""

from dataclasses import dataclass
from datetime import date, datetime

import sqlalchemy as sa

from spoons_common.database import Database
from spoons_game.storage.tables import matches


@dataclass(frozen=True, slots=True)
class PastMatch:
    record: str
    day: date | None
    party: str | None
    challenge_of: str | None
    finished_at: datetime | None


_READ = sa.select(
    matches.c.record, matches.c.day, matches.c.party, matches.c.challenge_of, matches.c.finished_at
).where(matches.c.id == sa.bindparam("match"))


class PastMatches:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, match_id: str) -> PastMatch | None:
        row = (await self._database.run(_READ, match=match_id)).one_or_none()
        return None if row is None else PastMatch(*row)
