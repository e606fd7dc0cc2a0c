"""The handlers of `spoons.scores.v1.ScoreService`."""

import time
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from datetime import UTC
from typing import Any, TypeAlias

import grpc
import structlog
from prometheus_client import Histogram

from spoons.scores.v1 import scores_pb2 as pb
from spoons.scores.v1.scores_pb2_grpc import ScoreServiceServicer
from spoons_common.database import DatabaseUnavailable
from spoons_common.days import Calendar, parse_day
from spoons_common.identity import parse_match_id, parse_player_id
from spoons_common.service_calls import NEEDS_SERVICE_TOKEN, authorization_of, has_service_token
from spoons_scores.rules.points import DealOutcome, points_of
from spoons_scores.rules.result import Result, Speed, check_possible
from spoons_scores.storage.recording import Fate, Receipt, Recording

_log = structlog.get_logger()

NAME = pb.DESCRIPTOR.services_by_name["ScoreService"].full_name
MAX_BATCH = 500

_Context: TypeAlias = "grpc.aio.ServicerContext[Any, Any]"
_SPEEDS: dict[int, Speed] = {
    pb.SPEED_SLOW: "slow",
    pb.SPEED_NORMAL: "normal",
    pb.SPEED_FAST: "fast",
}
_STATUSES = {
    Fate.RECORDED: pb.STATUS_RECORDED,
    Fate.ALREADY_RECORDED: pb.STATUS_ALREADY_RECORDED,
    Fate.DROPPED: pb.STATUS_DROPPED,
}


class ScoreService(ScoreServiceServicer):
    def __init__(
        self, recording: Recording, service_token: str, calendar: Calendar, times: Histogram
    ) -> None:
        self._recording = recording
        self._service_token = service_token
        self._calendar = calendar
        self._times = times

    async def ComputePoints(
        self, request: pb.ComputePointsRequest, context: _Context
    ) -> pb.ComputePointsResponse:
        async with self._serving("ComputePoints", context):
            return pb.ComputePointsResponse(
                points=points_of(_deals(request.deals), won=request.won)
            )

    async def RecordResults(
        self, request: pb.RecordResultsRequest, context: _Context
    ) -> pb.RecordResultsResponse:
        async with self._serving("RecordResults", context):
            if len(request.results) > MAX_BATCH:
                limit = f"a call takes {MAX_BATCH} results at most, not {len(request.results)}"
                await context.abort(grpc.StatusCode.INVALID_ARGUMENT, limit)
            return pb.RecordResultsResponse(receipts=await self._record(request.results))

    async def _record(self, messages: Iterable[pb.Result]) -> list[pb.Receipt]:
        answers: list[pb.Receipt] = []
        possible: list[tuple[Result, pb.Receipt]] = []
        for message in messages:
            answer = pb.Receipt(match_id=message.match_id, player_id=message.player_id)
            answers.append(answer)
            try:
                result = _read_result(message)
                check_possible(result, self._calendar())
            except ValueError as error:
                answer.status, answer.reason = pb.STATUS_REFUSED, str(error)
                _log.warning("result refused", match_id=message.match_id[:40], reason=str(error))
            else:
                possible.append((result, answer))
        receipts = await self._recording.record([result for result, _ in possible])
        for (_, answer), receipt in zip(possible, receipts, strict=True):
            _fill_in(answer, receipt)
        return answers

    @asynccontextmanager
    async def _serving(self, method: str, context: _Context) -> AsyncIterator[None]:
        began, status = time.perf_counter(), grpc.StatusCode.UNKNOWN
        try:
            if not has_service_token(authorization_of(context), self._service_token):
                await context.abort(grpc.StatusCode.UNAUTHENTICATED, NEEDS_SERVICE_TOKEN)
            yield
            status = grpc.StatusCode.OK
        except DatabaseUnavailable:
            await context.abort(grpc.StatusCode.UNAVAILABLE, "the database is not answering")
        finally:
            status = context.code() or status
            self._times.labels(method, status.name).observe(time.perf_counter() - began)


def _deals(messages: Iterable[pb.DealOutcome]) -> tuple[DealOutcome, ...]:
    return tuple(DealOutcome(deal.survived, deal.four_of_a_kind_grab) for deal in messages)


def _read_result(message: pb.Result) -> Result:
    if message.mode not in (pb.MODE_DAILY, pb.MODE_PRACTICE, pb.MODE_FRIENDS):
        raise ValueError("the mode must be MODE_DAILY, MODE_PRACTICE or MODE_FRIENDS")
    if message.speed not in _SPEEDS:
        raise ValueError("the speed must be SPEED_SLOW, SPEED_NORMAL or SPEED_FAST")
    if not message.HasField("started_at"):
        raise ValueError("started_at is missing")
    return Result(
        match_id=parse_match_id(message.match_id),
        player_id=parse_player_id(message.player_id),
        day=parse_day(message.day) if message.mode == pb.MODE_DAILY else None,
        ranked=message.ranked,
        seats=message.seats,
        lives=message.lives,
        speed=_SPEEDS[message.speed],
        started_at=message.started_at.ToDatetime(UTC),
        play_ms=message.play_ms,
        finished=message.finished,
        won=message.won,
        deals=_deals(message.deals),
        seat=message.seat,
        with_friends=message.mode == pb.MODE_FRIENDS,
    )


def _fill_in(answer: pb.Receipt, receipt: Receipt) -> None:
    answer.status = _STATUSES[receipt.fate]
    if receipt.on_record:
        answer.points, answer.ranked = receipt.on_record.points, receipt.on_record.ranked
    else:
        answer.reason = "the player deleted their data after this match started"
