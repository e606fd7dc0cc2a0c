"""Sends each finished match to the score service at least once. The service records it once."""

import asyncio
from collections.abc import Callable
from datetime import datetime

import structlog
from google.protobuf.message import DecodeError

from spoons.scores.v1 import scores_pb2 as pb
from spoons_common.background import FailureLog, keep_trying, wait_at_most
from spoons_common.days import Calendar
from spoons_common.tracing import trace_fields
from spoons_game.results.messages import unpack_results
from spoons_game.results.score_client import MAX_BATCH, ScoreClient
from spoons_game.results.tracer import TRACER
from spoons_game.rules.setup import MAX_SEATS
from spoons_game.storage.outbox import OutboxRow, OutboxRows

_log = structlog.get_logger()

# A save wakes the outbox. This sweep is for what another replica left behind when it died.
_SWEEP_SECONDS = 10.0
RESEND_SECONDS = 300.0
_MATCHES_PER_BATCH = MAX_BATCH // MAX_SEATS


class Outbox:
    def __init__(self, rows: OutboxRows, scores: ScoreClient, calendar: Calendar) -> None:
        self._rows = rows
        self._scores = scores
        self._calendar = calendar
        self._woken = asyncio.Event()
        self.refused: set[str] = set()
        self._oldest: datetime | None = None
        self._awaited: dict[str, Callable[[], None]] = {}

    def expect(self, match_id: str, on_delivered: Callable[[], None]) -> None:
        """That match's results are committed. Say when this replica or any other has sent them."""
        self._awaited[match_id] = on_delivered
        self._woken.set()

    def forget(self, match_id: str) -> None:
        self._awaited.pop(match_id, None)

    def age_seconds(self) -> float:
        """How long the oldest result that was last seen waiting has waited."""
        return (self._calendar() - self._oldest).total_seconds() if self._oldest else 0.0

    async def run(self) -> None:
        while True:
            self._woken.clear()
            await self.flush()
            await wait_at_most(_SWEEP_SECONDS, self._woken.wait())

    async def flush(self) -> None:
        """Returns once the outbox is empty, however long that takes."""
        await keep_trying(self._deliver_all, FailureLog("results are waiting").note)

    async def resend_refused(self) -> None:
        """Whatever made the score service refuse them may have been mended since."""
        settled, after = set(self.refused), None
        while rows := await self._rows.refused(after, _MATCHES_PER_BATCH):
            match_ids = [row.match_id for row in rows]
            settled.difference_update(match_ids)
            await self._send(rows)
            after = match_ids[-1]
        self.refused -= settled

    async def _deliver_all(self) -> None:
        while delivered := await self._deliver_batch():
            self._announce(delivered)
        if self._awaited:
            self._announce(await self._rows.delivered_among(list(self._awaited)))

    def _announce(self, match_ids: list[str]) -> None:
        for match_id in match_ids:
            if on_delivered := self._awaited.pop(match_id, None):
                on_delivered()

    async def _deliver_batch(self) -> list[str]:
        rows = await self._rows.oldest(_MATCHES_PER_BATCH)
        self._oldest = rows[0].finished_at if rows else None
        if rows:
            await self._send(rows)
        return [row.match_id for row in rows]

    async def _send(self, rows: list[OutboxRow]) -> None:
        results, refusals = [], {}
        for row in rows:
            try:
                results += unpack_results(row.results)
            except DecodeError:
                refusals[row.match_id] = "the stored results cannot be read"
        traces = {result.match_id: result.traceparent for result in results}
        with TRACER.continuing("deliver result", "CLIENT", traces.values(), {}) as spans:
            for result in results:
                result.traceparent = spans.get(result.traceparent, result.traceparent)
            receipts = await self._scores.record(results)
        for receipt in receipts:
            if receipt.status == pb.STATUS_REFUSED:
                refusals[receipt.match_id] = receipt.reason
        taken = [row.match_id for row in rows if row.match_id not in refusals]
        await self._rows.mark_delivered(taken)
        self.refused.difference_update(taken)
        for match_id, reason in refusals.items():
            await self._rows.mark_delivered([match_id], reason)
            if match_id not in self.refused:
                traced = trace_fields(traces.get(match_id, ""))
                _log.error("result refused", match_id=match_id, reason=reason, **traced)
            self.refused.add(match_id)
