"""Loading and saving a match. Loading raises its epoch, which is the owner's fencing token.

A write that has timed out may still be in the network, and commit after a later one. So each is
conditional: a claim on the epoch that it read, and a save on its epoch and its number.
"""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import partial
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import ARRAY

from spoons_common.background import Background
from spoons_common.batcher import Batcher
from spoons_common.days import Calendar
from spoons_common.postgres.database import Database
from spoons_game.storage.schema import matches, parties, replicas


class Round(NamedTuple):
    """What a tournament's match has besides. Named after the columns of `matches`."""

    club: str
    opens_at: datetime
    bell_at: datetime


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
    lobby: str | None = None  # Its code, or a tournament's id. None for a solo match.
    challenge_of: str | None = None
    latest_deletion: datetime | None = None
    faces: tuple[int, ...] = ()  # Of a lobby's people, who have the first seats.
    round: Round | None = None


@dataclass(frozen=True, slots=True)
class Ownership:
    epoch: int
    owner: str | None
    address: str | None  # None if the match has had no owner, or its owner has left.
    is_round: bool = False


@dataclass(frozen=True, slots=True)
class SavedMatch:
    header: MatchHeader
    record: str
    delivered: bool
    pause: str | None
    log: str | None = None
    taken_over: bool = False  # Whether another replica had it last.


@dataclass(frozen=True, slots=True)
class Checkpoint:
    record: str
    results: bytes | None = None  # Given once the match is over, which puts it in the outbox.
    pause: str | None = None  # Its reason, if it waits for a press.
    log: str | None = None
    provisional: bool = False  # Whether the next checkpoint is to replace these results.
    tally: str | None = None  # For a tournament.


# Made once: making a statement costs more than sending it.
_AT_EPOCH = (matches.c.id == sa.bindparam("match"), matches.c.epoch == sa.bindparam("at_epoch"))
_PLAYER = sa.bindparam("player", type_=sa.Text)
_IN_ITS_LOBBY = sa.exists().where(
    parties.c.code == matches.c.party, sa.any_(parties.c.people) == _PLAYER
)
_OWNERSHIP = (
    sa.select(matches.c.epoch, matches.c.owner, replicas.c.address, matches.c.club.is_not(None))
    .outerjoin(replicas, replicas.c.id == matches.c.owner)
    .where(
        matches.c.id == sa.bindparam("match"),
        (sa.any_(matches.c.players) == _PLAYER) | _IN_ITS_LOBBY,
    )
)
_SAVED_AT = sa.func.greatest(matches.c.saved_at, sa.bindparam("now", type_=matches.c.saved_at.type))
# A subquery sees the row as it was before the statement.
_BEFORE = matches.alias()
_LAST_OWNER = sa.select(_BEFORE.c.owner).where(_BEFORE.c.id == sa.bindparam("match"))
_CLAIM = (
    sa.update(matches)
    .where(*_AT_EPOCH)
    .values(epoch=matches.c.epoch + 1, save_number=0, provisional=None, saved_at=_SAVED_AT)
    .returning(matches, _LAST_OWNER.scalar_subquery().label("last_owner"))
)


class _Save(NamedTuple):
    """Named after the columns of `matches`."""

    id: str
    epoch: int
    save_number: int
    record: str
    pause: str | None
    log: str | None
    results: bytes | None
    provisional: bool
    tally: str | None
    saved_at: datetime
    finished_at: datetime | None


# Saves are sent as an array for each column.
_ARRAYS = {
    name: sa.bindparam(f"each_{name}", type_=ARRAY(matches.c[name].type)) for name in _Save._fields
}
_NEW = sa.func.unnest(*_ARRAYS.values()).table_valued(*_ARRAYS).render_derived().c
_SAVE = (
    sa.update(matches)
    .where(
        matches.c.id == _NEW.id,
        matches.c.epoch == _NEW.epoch,
        matches.c.save_number < _NEW.save_number,
    )
    .values(
        save_number=_NEW.save_number,
        record=_NEW.record,
        pause=_NEW.pause,
        log=_NEW.log,
        tally=_NEW.tally,
        results=sa.case(
            (matches.c.provisional, _NEW.results),
            else_=sa.func.coalesce(matches.c.results, _NEW.results),
        ),
        provisional=_NEW.provisional,
        # Results that replace others may name someone who had been pruned from those.
        needs_pruning=sa.case(
            (sa.and_(matches.c.provisional, matches.c.party.is_not(None)), True),
            else_=matches.c.needs_pruning,
        ),
        saved_at=sa.func.greatest(matches.c.saved_at, _NEW.saved_at),
        finished_at=sa.func.coalesce(matches.c.finished_at, _NEW.finished_at),
    )
    .returning(matches.c.save_number)
)
_UNLOCKED = (
    sa.select(_BEFORE.c.id)
    .where(_BEFORE.c.id == sa.any_(_ARRAYS["id"]))
    .with_for_update(skip_locked=True, key_share=True)
)
_SAVE_UNLOCKED = _SAVE.where(matches.c.id.in_(_UNLOCKED))

_FULL_BATCH = 100
# At 1,000 matches, about five saves then share a commit.
_REST_SECONDS = 0.1
# One connection that has gone silent must not stop every save until its deadline.
_PATIENCE_SECONDS = 0.5


class SavedMatches:
    def __init__(
        self,
        database: Database,
        reserved: Database,
        calendar: Calendar,
        replica_id: str,
        background: Background,
        count_failure: Callable[[], None] = lambda: None,
    ) -> None:
        """Claims and saves use `reserved`, so that no crowd of callers can hold them up."""
        self._database = database
        self._reserved = reserved
        self._save_numbers = itertools.count(1)
        self._calendar = calendar
        self._count_failure = count_failure
        self._replica_id = replica_id
        self._batcher = Batcher(
            partial(self._write, _SAVE_UNLOCKED),
            background,
            full_at=_FULL_BATCH,
            rest_seconds=_REST_SECONDS,
            patience_seconds=_PATIENCE_SECONDS,
        )

    async def ownership(self, match_id: str, player_id: str) -> Ownership | None:
        """None unless the player has a seat in the match, or is in its lobby."""
        row = (await self._database.run(_OWNERSHIP, match=match_id, player=player_id)).one_or_none()
        return None if row is None else Ownership(*row)

    async def claim(self, match_id: str, epoch: int) -> SavedMatch | None:
        """Become the owner, unless another replica has done so since that epoch was read."""
        claimed = await self._reserved.run(
            _CLAIM,
            match=match_id,
            at_epoch=epoch,
            owner=self._replica_id,
            now=self._calendar(),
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
            row.latest_deletion,
            tuple(row.faces or ()),
            row.club and Round(row.club, row.opens_at, row.bell_at),
        )
        delivered, taken_over = (
            row.delivered_at is not None,
            row.last_owner not in (None, row.owner),
        )
        return SavedMatch(header, row.record, delivered, row.pause, row.log, taken_over)

    async def save(self, header: MatchHeader, checkpoint: Checkpoint) -> bool:
        """False, with nothing written, if the match has been claimed or deleted since."""
        now = self._calendar()
        save = _Save(
            header.id,
            header.epoch,
            next(self._save_numbers),
            checkpoint.record,
            checkpoint.pause,
            checkpoint.log,
            checkpoint.results,
            checkpoint.provisional,
            checkpoint.tally,
            saved_at=now,
            finished_at=None if checkpoint.results is None else now,
        )
        try:
            # A batch passes over a row that someone has locked, which must not hold up the others.
            return any(await self._batcher.submit([save])) or any(await self._write(_SAVE, [save]))
        except Exception:
            self._count_failure()
            raise

    async def _write(self, statement: sa.Executable, saves: Sequence[_Save]) -> list[bool]:
        columns = zip(_ARRAYS.values(), zip(*saves, strict=True), strict=True)
        arrays = {array.key: values for array, values in columns}
        written = set((await self._reserved.run(statement, **arrays)).scalars())
        return [save.save_number in written for save in saves]
