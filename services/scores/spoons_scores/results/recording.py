"""Records results: each once, and at most one ranked for a player and a day."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from enum import Enum, auto

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from spoons_common.background import Background
from spoons_common.batcher import Batcher
from spoons_common.postgres.database import Database
from spoons_scores.boards import entries
from spoons_scores.players.registration import keep_for_good
from spoons_scores.results.result import Result
from spoons_scores.results.rows import result_of, row_of
from spoons_scores.storage.bulk import among, insert_rows
from spoons_scores.storage.locks import writing_boards
from spoons_scores.storage.schema import deletions, players, results
from spoons_scores.tracer import TRACER

_MOST_AT_ONCE = 1000
_IN_POSTGRES = {"db.system.name": "postgresql", "db.collection.name": results.fullname}


class Fate(Enum):
    RECORDED = auto()
    ALREADY_RECORDED = auto()
    DROPPED = auto()


@dataclass(frozen=True, slots=True)
class Receipt:
    fate: Fate
    on_record: Result | None


@dataclass
class _Known:
    """What is stored that bears on one batch."""

    results: dict[tuple[str, str], Result]
    ranked_days: set[tuple[str, date | None]]
    deleted_at: dict[str, datetime]

    def admit(self, result: Result) -> Receipt:
        key, day = (result.match_id, result.player_id), (result.player_id, result.day)
        if key in self.results:
            return Receipt(Fate.ALREADY_RECORDED, self.results[key])
        deleted_at = self.deleted_at.get(result.player_id)
        if deleted_at and result.began_before(deleted_at):
            return Receipt(Fate.DROPPED, None)
        if day in self.ranked_days:
            result = replace(result, ranked=False, off_board=None)
        if result.is_ranked_try:
            self.ranked_days.add(day)
        self.results[key] = result
        return Receipt(Fate.RECORDED, result)


class Recording:
    """Writers take turns, so the calls that come during one turn all share the next."""

    def __init__(self, database: Database, background: Background) -> None:
        self._database = database
        self._batcher = Batcher(self._write, background, full_at=_MOST_AT_ONCE)

    async def record(self, batch: Sequence[Result]) -> Sequence[Receipt]:
        return await self._batcher.submit(batch) if batch else []

    async def _write(self, batch: Sequence[Result]) -> list[Receipt]:
        traces = (result.traceparent for result in batch)
        with TRACER.continuing("INSERT scores.results", "CLIENT", traces, _IN_POSTGRES):
            async with writing_boards(self._database) as connection:
                known = await _look_up(connection, batch)
                receipts = [known.admit(result) for result in batch]
                new = [r.on_record for r in receipts if r.fate is Fate.RECORDED and r.on_record]
                if new:
                    await _store(connection, new)
        return receipts


async def _look_up(connection: AsyncConnection, batch: Sequence[Result]) -> _Known:
    key = (results.c.match_id, results.c.player_id)
    day = (results.c.player_id, results.c.day)
    repeats = sa.select(results).where(among(key, [(r.match_id, r.player_id) for r in batch]))
    tries = sa.select(*day).where(
        among(day, [(r.player_id, r.day) for r in batch if r.is_ranked_try])
    )
    # Apart, since each has a partial index of its own.
    ranked = sa.union_all(
        tries.where(results.c.ranked), tries.where(results.c.off_board.is_not(None))
    )
    theirs = among([deletions.c.player_id], [(r.player_id,) for r in batch])
    deleted = (await connection.execute(sa.select(deletions).where(theirs))).all()
    return _Known(
        {(r.match_id, r.player_id): result_of(r) for r in await connection.execute(repeats)},
        {(row.player_id, row.day) for row in await connection.execute(ranked)},
        {row.player_id: row.deleted_at for row in deleted},
    )


async def _store(connection: AsyncConnection, new: Sequence[Result]) -> None:
    player_ids = {result.player_id for result in new}
    await keep_for_good(connection, player_ids)
    await connection.execute(insert_rows(list(results.c), map(row_of, new)))
    hidden_players = sa.select(players.c.id).where(
        players.c.hidden, among([players.c.id], [(player_id,) for player_id in player_ids])
    )
    hidden = set(await connection.scalars(hidden_players))
    await entries.add(connection, (r for r in new if r.player_id not in hidden))
