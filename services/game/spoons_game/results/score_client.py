"""Calls to the score service."""

from collections.abc import Sequence
from typing import TypeVar

import grpc

from spoons.scores.v1 import scores_pb2 as pb
from spoons.scores.v1.scores_pb2_grpc import ScoreServiceStub
from spoons_common.errors import TransientError
from spoons_common.net.service_calls import open_channel, service_metadata
from spoons_game.results.messages import deal_messages
from spoons_game.rules.outcome import Outcome

_Request = TypeVar("_Request")
_Reply = TypeVar("_Reply")

MAX_BATCH = 500
_BRIEF_SECONDS = 2.0
_DATABASE_SECONDS = 15.0


class ScoresUnavailable(TransientError):
    """The call failed, and should be made again later."""


class ScoreClient:
    def __init__(self, address: str, service_token: str) -> None:
        self._channel = open_channel(address)
        self._stub = ScoreServiceStub(self._channel)
        self._metadata = service_metadata(service_token)

    async def points(self, outcomes: Sequence[Outcome]) -> Sequence[int]:
        each = [pb.ComputePointsRequest(deals=deal_messages(one), won=one.won) for one in outcomes]
        request = pb.BatchComputePointsRequest(requests=each)
        return (await self._call(self._stub.BatchComputePoints, request, _BRIEF_SECONDS)).points

    async def record(self, results: Sequence[pb.Result]) -> Sequence[pb.Receipt]:
        request = pb.RecordResultsRequest(results=results)
        return (await self._call(self._stub.RecordResults, request, _DATABASE_SECONDS)).receipts

    async def record_par(self, request: pb.RecordParRequest) -> int:
        return (await self._call(self._stub.RecordPar, request, _DATABASE_SECONDS)).points

    async def deletions(self, after: pb.Deletion) -> pb.ListDeletionsResponse:
        request = pb.ListDeletionsRequest(after=after)
        return await self._call(self._stub.ListDeletions, request, _DATABASE_SECONDS)

    async def club(self, club_id: str) -> pb.GetClubResponse:
        return await self._call(
            self._stub.GetClub, pb.GetClubRequest(club_id=club_id), _BRIEF_SECONDS
        )

    async def rank_tournament(self, request: pb.RankTournamentRequest) -> pb.RankTournamentResponse:
        return await self._call(self._stub.RankTournament, request, _BRIEF_SECONDS)

    async def record_tournament(
        self, request: pb.RecordTournamentRequest
    ) -> pb.RecordTournamentResponse:
        return await self._call(self._stub.RecordTournament, request, _BRIEF_SECONDS)

    async def aclose(self) -> None:
        await self._channel.close()

    async def _call(
        self,
        method: "grpc.aio.UnaryUnaryMultiCallable[_Request, _Reply]",
        request: _Request,
        seconds: float,
    ) -> _Reply:
        try:
            return await method(request, timeout=seconds, metadata=self._metadata)
        except grpc.aio.AioRpcError as error:
            raise ScoresUnavailable(f"{error.code().name}: {error.details()}") from None
