"""What a moderator does. Each deed is logged with its time, and closes the reports it answers."""

from dataclasses import replace
from typing import Literal, TypeAlias

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from spoons_common.days import Calendar
from spoons_common.postgres.database import Database
from spoons_scores.boards import entries
from spoons_scores.moderation.reports import About, close_reports
from spoons_scores.results.result import Result
from spoons_scores.results.rows import result_of
from spoons_scores.storage.feed_log import log_renames
from spoons_scores.storage.locks import writing_boards
from spoons_scores.storage.schema import deletions, moderations, players, results

Action: TypeAlias = Literal["hide", "show", "reset-name", "dismiss", "void", "restore"]

_ANSWERS: dict[Action, tuple[About, ...]] = {
    "hide": ("name", "score"),
    "dismiss": ("name", "score"),
    "reset-name": ("name",),
    "void": ("score",),
}


class CannotModerate(Exception):
    """The message is a sentence for the operator."""


class Moderation:
    def __init__(self, database: Database, calendar: Calendar) -> None:
        self._database = database
        self._calendar = calendar

    async def set_hidden(self, player_id: str, *, hidden: bool) -> bool:
        """Results are kept, so showing a player puts back every entry. False if there is none."""
        async with writing_boards(self._database) as connection:
            was_hidden = await _is_hidden(connection, player_id)
            if was_hidden is not None and was_hidden != hidden:
                change = sa.update(players).where(players.c.id == player_id).values(hidden=hidden)
                await connection.execute(change)
                if hidden:
                    await entries.take_off(connection, player_id, "hidden")
                else:
                    await entries.put_back(connection, player_id)
                await self._log(connection, "hide" if hidden else "show", player_id)
            if not hidden:
                remembered = (deletions.c.player_id == player_id, deletions.c.hidden)
                pardon = sa.update(deletions).where(*remembered).values(hidden=False)
                if (await connection.execute(pardon)).rowcount:
                    return True
        return was_hidden is not None

    async def reset_name(self, player_id: str) -> bool:
        """They go back to their generated name. False if there is no such player."""
        async with writing_boards(self._database) as connection:
            change = sa.update(players).where(players.c.id == player_id).values(chosen_name=None)
            if exists := bool((await connection.execute(change)).rowcount):
                await log_renames(connection, [player_id])
                await self._log(connection, "reset-name", player_id)
        return exists

    async def dismiss_reports(self, player_id: str) -> bool:
        async with writing_boards(self._database) as connection:
            if exists := await _is_hidden(connection, player_id) is not None:
                await self._log(connection, "dismiss", player_id)
        return exists

    async def set_voided(self, match_id: str, *, voided: bool) -> Result:
        """Takes a ranked or held Daily off its boards, or puts a voided or held one on them."""
        async with writing_boards(self._database) as connection:
            before = await _ranked_try(connection, match_id)
            after = replace(before, ranked=not voided, off_board="voided" if voided else None)
            if after == before:
                return after
            if after.ranked:
                await _require_no_rival(connection, after)
            key = (results.c.match_id == match_id, results.c.player_id == after.player_id)
            change = sa.update(results).values(ranked=after.ranked, off_board=after.off_board)
            is_shown = not await _is_hidden(connection, after.player_id)
            if is_shown and before.ranked:
                await entries.take_off(connection, after.player_id, "voided")
            await connection.execute(change.where(*key))
            if is_shown and before.ranked:
                await entries.put_back(connection, after.player_id)
            elif is_shown:
                await entries.add(connection, [after])
            await self._log(connection, "void" if voided else "restore", after.player_id, match_id)
        return after

    async def _log(
        self, connection: AsyncConnection, action: Action, player_id: str, match: str | None = None
    ) -> None:
        entry = {"player_id": player_id, "action": action, "match_id": match}
        await connection.execute(sa.insert(moderations).values(at=self._calendar(), **entry))
        for about in _ANSWERS.get(action, ()):
            await close_reports(connection, player_id, about)


async def _ranked_try(connection: AsyncConnection, match_id: str) -> Result:
    found = await connection.execute(sa.select(results).where(results.c.match_id == match_id))
    recorded = list(map(result_of, found))
    if not recorded:
        raise CannotModerate(f"No result is recorded for match {match_id}.")
    if tries := [one for one in recorded if one.is_ranked_try]:
        return tries[0]
    raise CannotModerate(f"Match {match_id} was not a ranked try, so it belongs on no board.")


async def _require_no_rival(connection: AsyncConnection, result: Result) -> None:
    """Stored data may hold a ranked Daily beside a held one of the same day."""
    rival = sa.select(results.c.match_id).where(
        results.c.player_id == result.player_id, results.c.day == result.day, results.c.ranked
    )
    if match_id := await connection.scalar(rival):
        raise CannotModerate(f"That player's match {match_id} is ranked that day: void it first.")


async def _is_hidden(connection: AsyncConnection, player_id: str) -> bool | None:
    """None if there is no such player. If there is, the row stays until the transaction ends."""
    query = sa.select(players.c.hidden).where(players.c.id == player_id)
    hidden: bool | None = await connection.scalar(query.with_for_update(key_share=True))
    return hidden
