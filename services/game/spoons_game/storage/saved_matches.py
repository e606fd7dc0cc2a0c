"""Loading and saving a match. Loading raises its epoch, which fences out the last owner."""

from dataclasses import dataclass
from datetime import date, datetime

import sqlalchemy as sa

from spoons_common.database import Database
from spoons_common.days import Calendar
from spoons_game.storage.tables import matches, parties, replicas


@dataclass(frozen=True, slots=True)
class MatchHeader:
    """What is known of a match besides its record."""

    id: str
    epoch: int
    day: date | None  # None for practice.
    ranked: bool
    players: tuple[str | None, ...]  # By seat. None for a bot.
    started_at: datetime
    owner: str = ""
    party: str | None = None  # Its code. None for a solo match.
    challenge_of: str | None = None


@dataclass(frozen=True, slots=True)
class Ownership:
    epoch: int
    owner: str | None
    address: str | None  # None if the match has had no owner, or its owner has left.


@dataclass(frozen=True, slots=True)
class SavedMatch:
    header: MatchHeader
    record: str
    delivered: bool


@dataclass(frozen=True, slots=True)
class Checkpoint:
    record: str
    results: bytes | None = None  # Given once the match is over, which puts it in the outbox.


# Made once: making a statement costs more than sending it.
_AT_EPOCH = (matches.c.id == sa.bindparam("match"), matches.c.epoch == sa.bindparam("at_epoch"))
_PLAYER = sa.bindparam("player", type_=sa.Text)
_AT_ITS_TABLE = sa.exists().where(
    parties.c.code == matches.c.party, sa.any_(parties.c.people) == _PLAYER
)
_OWNERSHIP = (
    sa.select(matches.c.epoch, matches.c.owner, replicas.c.address)
    .outerjoin(replicas, replicas.c.id == matches.c.owner)
    .where(
        matches.c.id == sa.bindparam("match"),
        (sa.any_(matches.c.players) == _PLAYER) | _AT_ITS_TABLE,
    )
)
_CLAIM = sa.update(matches).where(*_AT_EPOCH).values(epoch=matches.c.epoch + 1).returning(matches)
_SAVE = sa.update(matches).where(*_AT_EPOCH)


class SavedMatches:
    def __init__(self, database: Database, calendar: Calendar, replica_id: str) -> None:
        self._database = database
        self._calendar = calendar
        self._replica_id = replica_id

    async def ownership(self, match_id: str, player_id: str) -> Ownership | None:
        """None unless the player has a seat in the match, or is at its table."""
        row = (await self._database.run(_OWNERSHIP, match=match_id, player=player_id)).one_or_none()
        return None if row is None else Ownership(*row)

    async def claim(self, match_id: str, epoch: int) -> SavedMatch | None:
        """Become the owner, unless another replica has done so since that epoch was read."""
        claimed = await self._database.run(
            _CLAIM,
            match=match_id,
            at_epoch=epoch,
            owner=self._replica_id,
            saved_at=self._calendar(),
        )
        row = claimed.one_or_none()
        if row is None:
            return None
        header = MatchHeader(
            row.id,
            row.epoch,
            row.day,
            row.ranked,
            tuple(row.players),
            row.started_at,
            row.owner,
            row.party,
            row.challenge_of,
        )
        return SavedMatch(header, row.record, delivered=row.delivered_at is not None)

    async def save(self, header: MatchHeader, checkpoint: Checkpoint) -> bool:
        """False if the match has been claimed since, in which case nothing is written."""
        now = self._calendar()
        saved = await self._database.run(
            _SAVE,
            match=header.id,
            at_epoch=header.epoch,
            record=checkpoint.record,
            saved_at=now,
            results=checkpoint.results,
            finished_at=None if checkpoint.results is None else now,
        )
        return saved.rowcount == 1
