"""Sends each finished match to the score service at least once. The service records it once."""

import asyncio
from collections.abc import Callable
from datetime import datetime

import structlog

from spoons.scores.v1 import scores_pb2 as pb
from spoons_common.background import retry_delays, wait_at_most
from spoons_common.database import DatabaseUnavailable
from spoons_common.days import Calendar
from spoons_game.results.messages import unpack_results
from spoons_game.results.score_client import MAX_BATCH, ScoreClient, ScoresUnavailable
from spoons_game.rules.table import SEAT_COUNTS
from spoons_game.storage.undelivered import Undelivered

_log = structlog.get_logger()

# A save wakes the outbox. This sweep is for what another replica left behind when it died.
_SWEEP_SECONDS = 10.0
_MATCHES_PER_BATCH = MAX_BATCH // max(SEAT_COUNTS)


class Outbox:
    def __init__(self, rows: Undelivered, scores: ScoreClient, calendar: Calendar) -> None:
        self._rows = rows
        self._scores = scores
        self._calendar = calendar
        self._woken = asyncio.Event()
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
        last_failure = ""
        for delay in retry_delays():
            try:
                while delivered := await self._deliver_batch():
                    self._announce(delivered)
                if self._awaited:
                    self._announce(await self._rows.delivered_among(list(self._awaited)))
                return
            except Exception as error:
                # Whatever it is, the results are safe, and must not be left with nobody trying.
                if str(error) != last_failure:
                    outage = isinstance(error, ScoresUnavailable | DatabaseUnavailable)
                    _log.warning("results are waiting", cause=str(error), exc_info=not outage)
                last_failure = str(error)
            await asyncio.sleep(delay)

    def _announce(self, match_ids: list[str]) -> None:
        for match_id in match_ids:
            if on_delivered := self._awaited.pop(match_id, None):
                on_delivered()

    async def _deliver_batch(self) -> list[str]:
        parcels = await self._rows.oldest(_MATCHES_PER_BATCH)
        self._oldest = parcels[0].finished_at if parcels else None
        if not parcels:
            return []
        results = [result for parcel in parcels for result in unpack_results(parcel.results)]
        for receipt in await self._scores.record(results):
            if receipt.status == pb.STATUS_REFUSED:
                _log.error("result refused", match_id=receipt.match_id, reason=receipt.reason)
        match_ids = [parcel.match_id for parcel in parcels]
        await self._rows.mark_delivered(match_ids)
        return match_ids
