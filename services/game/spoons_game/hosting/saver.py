"""Saves one match. Only its latest checkpoint is kept, and tried until it is committed."""

import json
from collections.abc import Callable

from spoons_common.background import Background, FailureLog, keep_trying
from spoons_common.tracing import Span
from spoons_game.coach.facts import reviews, timings_of
from spoons_game.coach.log import MatchLog, log_to_text
from spoons_game.coach.tally import tally_of
from spoons_game.play.notices import Standing
from spoons_game.play.pausing import PauseReason
from spoons_game.results.messages import pack_results
from spoons_game.results.tracer import TRACER
from spoons_game.rules.match import Match
from spoons_game.storage.checkpoints import Checkpoint, MatchHeader, SavedMatches


class Saver:
    def __init__(
        self, match: Match, log: MatchLog, pause: str | None, store: SavedMatches, tasks: Background
    ) -> None:
        self.waiting: Checkpoint | None = None
        # The record's size, the pause and whether a reach was awaited, at the latest checkpoint.
        self._taken = (match.record.size, pause, False)
        self._match = match
        self._log = log
        self._store = store
        self._background = tasks
        self._span: Span | None = None  # From the match's end until its results are committed.

    @property
    def traceparent(self) -> str:
        return self._span.traceparent if self._span else ""

    def save_if_due(
        self, header: MatchHeader, now: Standing, then: Callable[[bool], None], *, is_leaving: bool
    ) -> None:
        """After each deal, at a pause that waits for a press, and on the way out of memory.

        The end of a pause is not saved by itself, or a client could cause a save with each command.
        Nor is a late reach, unless no other save is to come. Once nothing is waiting, `then` hears
        whether this replica is still the owner.
        """
        match, log, (size, was_paused, _) = self._match, self._log, self._taken
        pause = now.pause.name if now.pause and now.pause is not PauseReason.CONNECTION else None
        taken = (match.record.size, pause, now.awaits_reach)
        if now.is_over or (is_leaving and now.at_rest):
            is_due = taken != self._taken
        else:
            has_moved, is_still = match.record.size != size, bool(pause or match.deal.result)
            is_due = (has_moved and is_still) or bool(pause and not was_paused)
        if not is_due:
            return
        if self.waiting is None:
            failures = FailureLog("cannot save yet", match_id=header.id)
            self._background.start(keep_trying(lambda: self._commit(header, then), failures.note))
        results = None
        if now.is_over and header.round:
            results = b""  # Its tournament goes by the tally, and nothing of it is public.
        elif now.is_over:
            timings = {seat: timings_of(reviews(match, log, seat)) for seat in match.setup.seats}
            self._span = self._span or TRACER.begin("save result", {"spoons.match_id": header.id})
            results = pack_results(header, match, timings, self.traceparent)
        record, provisional = match.record.to_text(), now.is_over and now.awaits_reach
        tally = json.dumps(tally_of(match, log)) if header.round else None
        self.waiting = Checkpoint(record, results, pause, log_to_text(log), provisional, tally)
        self._taken = taken

    def stop(self) -> None:
        self.waiting = None
        if self._span:
            self._span.end("the match left memory unsaved")

    async def _commit(self, header: MatchHeader, then: Callable[[bool], None]) -> None:
        while checkpoint := self.waiting:
            is_owner = await self._store.save(header, checkpoint)
            if self.waiting is checkpoint or (self.waiting and not is_owner):
                self.waiting = None
                if self._span and is_owner:
                    self._span.end()
                then(is_owner)
                return  # If that took another checkpoint, it has a task of its own.
