"""Asks the score service for one match's running points. The match plays on without them."""

from collections.abc import Callable

from spoons_common.background import Background, FailureLog, keep_trying
from spoons_game.results.running_points import RunningPoints
from spoons_game.rules.match import Match
from spoons_game.rules.outcome import Outcome
from spoons_game.rules.setup import Holder, Seat


class Scorer:
    def __init__(
        self,
        match: Match,
        outcome_of: Callable[[Seat], Outcome],
        scores: RunningPoints,
        background: Background,
    ) -> None:
        self._outcome_of = outcome_of
        self.points = dict.fromkeys(match.setup.seats_of(Holder.PERSON), 0)
        self._is_asking = False
        self.deals = 0  # How many the points are for.
        self._match = match
        self._scores = scores
        self._background = background

    @property
    def is_behind(self) -> bool:
        return self.deals < len(self._match.results)

    def catch_up(self, match_id: str, then: Callable[[], None]) -> None:
        if self.is_behind and not self._is_asking:
            self._is_asking = True
            failures = FailureLog("cannot get points yet", match_id=match_id)
            self._background.start(keep_trying(lambda: self._ask(then), failures.note_bug))

    def stop(self) -> None:
        self._is_asking = False

    async def _ask(self, then: Callable[[], None]) -> None:
        while self.is_behind and self._is_asking:
            deals = len(self._match.results)
            outcomes = list(map(self._outcome_of, self.points))
            self.points = dict(zip(self.points, await self._scores.of(outcomes), strict=True))
            self.deals = deals
        self._is_asking = False
        then()
