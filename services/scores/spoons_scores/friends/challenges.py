"""Reading the answers to challenges."""

from datetime import datetime
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import distinct_on

from spoons_common.postgres.database import Database
from spoons_scores.players.names import NamePolicy
from spoons_scores.players.profiles import Name
from spoons_scores.results.queries import shown_results, with_names
from spoons_scores.results.result import Result
from spoons_scores.results.rows import result_of
from spoons_scores.storage.schema import players, results

_FIRST_TO_LAST = (results.c.started_at, results.c.match_id)
_LIMIT = sa.bindparam("limit", type_=sa.Integer)


def _answers_query(names: NamePolicy) -> sa.Select[*tuple[Any, ...]]:
    senders, match_id = results.alias(), sa.bindparam("match", type_=results.c.match_id.type)
    sender = sa.select(senders.c.player_id).where(senders.c.match_id == match_id)
    firsts = (
        shown_results(names)
        .where(results.c.challenge_of == match_id, results.c.player_id.not_in(sender))
        .ext(distinct_on(results.c.player_id))
        .order_by(results.c.player_id, *_FIRST_TO_LAST)
        .subquery()
    )
    best_first = (firsts.c.points.desc(), firsts.c.play_ms, firsts.c.player_id)
    return sa.select(firsts).order_by(*best_first).limit(_LIMIT)


def _answered_query() -> sa.Select[*tuple[Any, ...]]:
    answers, player_id = results.alias(), sa.bindparam("player", type_=results.c.player_id.type)
    latest = sa.func.max(answers.c.started_at)
    return (
        sa.select(results.c.match_id, sa.func.count(answers.c.player_id.distinct()), latest)
        .join_from(results, answers, answers.c.challenge_of == results.c.match_id)
        .join(players, players.c.id == answers.c.player_id)
        .where(results.c.player_id == player_id, results.c.started_at >= sa.bindparam("since"))
        .where(answers.c.player_id != player_id, ~players.c.hidden)
        .group_by(results.c.match_id)
        .order_by(latest.desc())
        .limit(_LIMIT)
    )


_ANSWERED = _answered_query()


class AnsweredChallenge(NamedTuple):
    match_id: str
    answers: int
    last_answered_at: datetime


class Challenges:
    def __init__(self, database: Database, names: NamePolicy) -> None:
        self._database = database
        self._answers = _answers_query(names)

    async def first_answer(self, match_id: str, player_id: str) -> Result | None:
        query = sa.select(results).where(
            results.c.challenge_of == match_id, results.c.player_id == player_id
        )
        row = (await self._database.run(query.order_by(*_FIRST_TO_LAST).limit(1))).one_or_none()
        return None if row is None else result_of(row)

    async def answers_to(self, match_id: str, limit: int) -> list[tuple[Name, Result]]:
        """Best first. Only a player's first counts, since after it they know the cards."""
        return with_names(await self._database.run(self._answers, match=match_id, limit=limit))

    async def answered(
        self, player_id: str, since: datetime, limit: int
    ) -> list[AnsweredChallenge]:
        """The one that was last answered comes first."""
        rows = await self._database.run(_ANSWERED, player=player_id, since=since, limit=limit)
        return [AnsweredChallenge(*row) for row in rows]
