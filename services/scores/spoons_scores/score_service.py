"""The handlers of `spoons.scores.v1.ScoreService`."""

import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, date
from statistics import median_low
from typing import Any, TypeAlias
from uuid import UUID

import grpc
import structlog
from prometheus_client import Histogram

from spoons.scores.v1 import scores_pb2 as pb
from spoons.scores.v1.scores_pb2_grpc import ScoreServiceServicer
from spoons_common.days import Calendar, parse_day
from spoons_common.identity import Unauthenticated, parse_player_id
from spoons_common.net.service_calls import NEEDS_SERVICE_TOKEN, authorization_of, has_service_token
from spoons_common.postgres.database import DatabaseUnavailable
from spoons_common.tracing import trace_fields
from spoons_scores.account.deletion_log import Deletion, DeletionLog
from spoons_scores.boards.pars import Pars
from spoons_scores.clubs.store import ClubStore
from spoons_scores.results.messages import deals_in, read_result, timings_in
from spoons_scores.results.plausibility import ImplausiblePolicy, is_implausible
from spoons_scores.results.points import points_of
from spoons_scores.results.recording import Fate, Receipt, Recording
from spoons_scores.results.result import Result, check_possible
from spoons_scores.tournaments.messages import showings_in, standing_messages, tournament_in
from spoons_scores.tournaments.store import TournamentStore
from spoons_scores.tracer import TRACER

_log = structlog.get_logger()

NAME = pb.DESCRIPTOR.services_by_name["ScoreService"].full_name
MAX_BATCH = 500
FEWEST_FOR_PAR = 101

_Context: TypeAlias = "grpc.aio.ServicerContext[Any, Any]"
_STATUSES = {
    Fate.RECORDED: pb.STATUS_RECORDED,
    Fate.ALREADY_RECORDED: pb.STATUS_ALREADY_RECORDED,
    Fate.DROPPED: pb.STATUS_DROPPED,
}


class _BadRequest(Exception):
    pass


class ScoreService(ScoreServiceServicer):
    def __init__(
        self,
        recording: Recording,
        deletions: DeletionLog,
        pars: Pars,
        clubs: ClubStore,
        tournaments: TournamentStore,
        service_token: str,
        implausible: ImplausiblePolicy,
        calendar: Calendar,
        times: Histogram,
    ) -> None:
        self._recording = recording
        self._deletions = deletions
        self._pars = pars
        self._clubs = clubs
        self._tournaments = tournaments
        self._service_token = service_token
        self._holds = implausible == "hold"
        self._calendar = calendar
        self._times = times

    async def ComputePoints(
        self, request: pb.ComputePointsRequest, context: _Context
    ) -> pb.ComputePointsResponse:
        reply = pb.ComputePointsResponse()
        with self._serving("ComputePoints", context):
            self._require_token(context)
            reply.points = points_of(deals_in(request.deals), won=request.won)
        return reply

    async def BatchComputePoints(
        self, request: pb.BatchComputePointsRequest, context: _Context
    ) -> pb.BatchComputePointsResponse:
        reply = pb.BatchComputePointsResponse()
        with self._serving("BatchComputePoints", context):
            self._require_token(context)
            if (count := len(request.requests)) > MAX_BATCH:
                raise _BadRequest(f"a call takes {MAX_BATCH} matches at most, not {count}")
            totals = [points_of(deals_in(one.deals), won=one.won) for one in request.requests]
            reply.points.extend(totals)
        return reply

    async def RecordResults(
        self, request: pb.RecordResultsRequest, context: _Context
    ) -> pb.RecordResultsResponse:
        reply = pb.RecordResultsResponse()
        with self._serving("RecordResults", context):
            self._require_token(context)
            if (count := len(request.results)) > MAX_BATCH:
                raise _BadRequest(f"a call takes {MAX_BATCH} results at most, not {count}")
            traces = (one.traceparent for one in request.results)
            with TRACER.continuing(f"{NAME}/RecordResults", "SERVER", traces, {}) as spans:
                reply.receipts.extend(await self._record(request.results, spans))
        return reply

    async def RecordPar(
        self, request: pb.RecordParRequest, context: _Context
    ) -> pb.RecordParResponse:
        reply = pb.RecordParResponse()
        with self._serving("RecordPar", context):
            self._require_token(context)
            reply.points = await self._pars.record(*_read_par(request))
        return reply

    async def ListDeletions(
        self, request: pb.ListDeletionsRequest, context: _Context
    ) -> pb.ListDeletionsResponse:
        reply = pb.ListDeletionsResponse()
        reply.read_at.FromDatetime(self._calendar())
        with self._serving("ListDeletions", context):
            self._require_token(context)
            page = await self._deletions.after(_read_position(request.after), MAX_BATCH)
            reply.deletions.extend(pb.Deletion(**deletion._asdict()) for deletion in page)
            reply.more = len(page) == MAX_BATCH
        return reply

    async def GetClub(self, request: pb.GetClubRequest, context: _Context) -> pb.GetClubResponse:
        reply = pb.GetClubResponse()
        with self._serving("GetClub", context):
            self._require_token(context)
            with _reading("club_id"):
                club_id = str(UUID(request.club_id))
            if club := await self._clubs.find(club_id):
                reply.name = club.name
                for one, member in club.members.items():
                    reply.members.add(
                        player_id=one, nickname=member.nickname, organiser=member.organiser
                    )
        return reply

    async def RankTournament(
        self, request: pb.RankTournamentRequest, context: _Context
    ) -> pb.RankTournamentResponse:
        reply = pb.RankTournamentResponse()
        with self._serving("RankTournament", context):
            self._require_token(context)
            with _reading("entrants"):
                reply.standings.extend(standing_messages(showings_in(request.entrants)))
        return reply

    async def RecordTournament(
        self, request: pb.RecordTournamentRequest, context: _Context
    ) -> pb.RecordTournamentResponse:
        reply = pb.RecordTournamentResponse()
        with self._serving("RecordTournament", context):
            self._require_token(context)
            with _reading("the tournament"):
                tournament = tournament_in(request, self._calendar())
                showings = showings_in(request.entrants)
            await self._tournaments.record(tournament, showings)
            reply.standings.extend(standing_messages(showings))
        return reply

    async def _record(
        self, messages: Iterable[pb.Result], spans: Mapping[str, str]
    ) -> list[pb.Receipt]:
        answers: list[pb.Receipt] = []
        possible: list[tuple[Result, pb.Receipt]] = []
        for message in messages:
            answer = pb.Receipt(match_id=message.match_id, player_id=message.player_id)
            answers.append(answer)
            trace = spans.get(message.traceparent, "")
            try:
                result = replace(read_result(message), traceparent=trace)
                check_possible(result, self._calendar())
            except ValueError as error:
                answer.status, answer.reason = pb.STATUS_REFUSED, str(error)
                _log.warning(
                    "result refused",
                    match_id=message.match_id[:40],
                    reason=str(error),
                    **trace_fields(trace),
                )
            else:
                if self._holds and result.ranked and is_implausible(timings_in(message)):
                    result = replace(result, ranked=False, off_board="held")
                possible.append((result, answer))
        receipts = await self._recording.record([result for result, _ in possible])
        for (result, answer), receipt in zip(possible, receipts, strict=True):
            _fill_in(answer, receipt)
            if traced := trace_fields(result.traceparent):
                _log.info(
                    "result taken", match_id=result.match_id, fate=receipt.fate.name, **traced
                )
        return answers

    def _require_token(self, context: _Context) -> None:
        if not has_service_token(authorization_of(context), self._service_token):
            raise Unauthenticated(NEEDS_SERVICE_TOKEN)

    @contextmanager
    def _serving(self, method: str, context: _Context) -> Iterator[None]:
        """Refuses without `abort`, whose exception ties every frame of the call into a cycle."""
        began, status, details = time.perf_counter(), grpc.StatusCode.UNKNOWN, ""
        try:
            yield
            status = grpc.StatusCode.OK
        except Unauthenticated as error:
            status, details = grpc.StatusCode.UNAUTHENTICATED, str(error)
        except _BadRequest as error:
            status, details = grpc.StatusCode.INVALID_ARGUMENT, str(error)
        except DatabaseUnavailable:
            status, details = grpc.StatusCode.UNAVAILABLE, "the database is not answering"
        finally:
            self._times.labels(method, status.name).observe(time.perf_counter() - began)
        if details:
            context.set_code(status)
            context.set_details(details)


@contextmanager
def _reading(what: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise _BadRequest(f"{what}: {error}") from None


def _read_position(message: pb.Deletion) -> Deletion:
    with _reading("after"):
        player_id = message.player_id and parse_player_id(message.player_id)
        return Deletion(message.deleted_at.ToDatetime(UTC), player_id)


def _read_par(request: pb.RecordParRequest) -> tuple[date, int]:
    if (count := len(request.matches)) < FEWEST_FOR_PAR:
        raise _BadRequest(f"par takes at least {FEWEST_FOR_PAR} matches, not {count}")
    points = median_low(points_of(deals_in(one.deals), won=one.won) for one in request.matches)
    with _reading("day"):
        return parse_day(request.day), points


def _fill_in(answer: pb.Receipt, receipt: Receipt) -> None:
    answer.status = _STATUSES[receipt.fate]
    if receipt.on_record:
        answer.points, answer.ranked = receipt.on_record.points, receipt.on_record.ranked
    else:
        answer.reason = "the player deleted their data after this match started"
