"""Keeps the boards and their feed in step with the results. The caller holds the boards' lock."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from datetime import date
from typing import Literal, NamedTuple, Protocol

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from spoons_scores.boards.periods import periods_of
from spoons_scores.boards.ranks import band_of
from spoons_scores.storage.bulk import among, insert_rows
from spoons_scores.storage.feed_log import Removal, Totals, log_removal, log_totals
from spoons_scores.storage.schema import counts, entries, results

_ENTRY_KEY = (entries.c.period, entries.c.player_id)
_COUNT_KEY = (counts.c.period, counts.c.whole_band, counts.c.points)


class Posted(Protocol):
    """What the boards need of a result."""

    @property
    def player_id(self) -> str: ...
    @property
    def day(self) -> date | None: ...
    @property
    def ranked(self) -> bool: ...
    @property
    def points(self) -> int: ...
    @property
    def play_ms(self) -> int: ...
    @property
    def won(self) -> bool: ...


class _Sums(NamedTuple):
    points: int = 0
    play_ms: int = 0
    dailies: int = 0
    wins: int = 0


async def add(connection: AsyncConnection, batch: Iterable[Posted]) -> None:
    """Only the ranked ones among them count."""
    await log_totals(connection, "result", await _post(connection, batch, +1))


async def take_off(connection: AsyncConnection, player_id: str, why: Removal) -> None:
    """All of that player's."""
    if await _post(connection, await _ranked_of(connection, player_id), -1):
        await log_removal(connection, why, player_id)


async def put_back(connection: AsyncConnection, player_id: str) -> None:
    totals = await _post(connection, await _ranked_of(connection, player_id), +1)
    await log_totals(connection, "restored", totals)


async def _ranked_of(connection: AsyncConnection, player_id: str) -> Iterable[Posted]:
    ranked = sa.select(results).where(results.c.player_id == player_id, results.c.ranked)
    return await connection.execute(ranked)


async def _post(
    connection: AsyncConnection, batch: Iterable[Posted], sign: Literal[1, -1]
) -> Mapping[str, Totals]:
    """Adds results to their boards, or takes them off. Gives the changed entries, by player."""
    changes: dict[tuple[str, str], list[_Sums]] = defaultdict(list)
    for result in batch:
        if result.ranked and result.day:
            change = _Sums(sign * result.points, sign * result.play_ms, sign, sign * result.won)
            for period in periods_of(result.day):
                changes[period.key, result.player_id].append(change)
    if not changes:
        return {}
    rows = await connection.execute(sa.select(entries).where(among(_ENTRY_KEY, changes)))
    before = {(period, player_id): _Sums(*sums) for period, player_id, *sums in rows}
    after = {
        key: _Sums(*map(sum, zip(before.get(key, _Sums()), *added, strict=True)))
        for key, added in changes.items()
    }
    await _write_entries(connection, after)

    moves: Counter[tuple[str, bool, int]] = Counter()
    for step, standing in ((-1, before), (+1, after)):
        for (period_key, _), sums in standing.items():
            if sums.dailies:
                moves[period_key, False, sums.points] += step
                moves[period_key, True, band_of(sums.points)] += step
    await _move_counts(connection, moves)

    totals: dict[str, dict[str, dict[str, int]]] = defaultdict(dict)
    for (period_key, player_id), sums in after.items():
        totals[player_id][period_key] = sums._asdict()
    return totals


async def _write_entries(connection: AsyncConnection, sums: dict[tuple[str, str], _Sums]) -> None:
    if kept := [(*key, *values) for key, values in sums.items() if values.dailies]:
        upsert = insert_rows(list(entries.c), kept)
        replaced = {name: upsert.excluded[name] for name in _Sums._fields}
        await connection.execute(upsert.on_conflict_do_update(None, _ENTRY_KEY, set_=replaced))
    if emptied := [key for key, values in sums.items() if not values.dailies]:
        await connection.execute(sa.delete(entries).where(among(_ENTRY_KEY, emptied)))


async def _move_counts(connection: AsyncConnection, moves: Counter[tuple[str, bool, int]]) -> None:
    upsert = insert_rows(list(counts.c), [(*key, step) for key, step in moves.items() if step])
    added = {"players": counts.c.players + upsert.excluded.players}
    await connection.execute(upsert.on_conflict_do_update(None, _COUNT_KEY, set_=added))
    if fallen := [key for key, step in moves.items() if step < 0]:
        emptied = sa.delete(counts).where(among(_COUNT_KEY, fallen), counts.c.players == 0)
        await connection.execute(emptied)
