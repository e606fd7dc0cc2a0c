"""Asks the score service for many matches' totals in one call."""

from collections.abc import Sequence

from spoons_common.background import Background
from spoons_common.batcher import Batcher
from spoons_game.results.score_client import ScoreClient
from spoons_game.rules.outcome import Outcome

_FULL_BATCH = 200
_REST_SECONDS = 0.1
# One score replica that has gone silent must not stop every total until the call's deadline.
_PATIENCE_SECONDS = 0.5


class RunningPoints:
    def __init__(self, scores: ScoreClient, background: Background) -> None:
        self._batcher = Batcher(
            scores.points,
            background,
            full_at=_FULL_BATCH,
            rest_seconds=_REST_SECONDS,
            patience_seconds=_PATIENCE_SECONDS,
        )

    async def of(self, outcomes: Sequence[Outcome]) -> Sequence[int]:
        return await self._batcher.submit(outcomes)
