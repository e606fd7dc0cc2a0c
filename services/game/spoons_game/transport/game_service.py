"""The handlers of `spoons.game.v1.GameService`, which serve gRPC and gRPC-Web alike."""

import asyncio
import re
import time
from collections.abc import AsyncGenerator, Awaitable, Callable
from typing import Any

from google.protobuf.message import Message
from grpc import StatusCode
from prometheus_client import Gauge, Histogram

from spoons.game.v1 import game_pb2 as pb
from spoons.game.v1 import table_pb2
from spoons_common.days import end_of, parse_day
from spoons_common.identity import parse_match_id, player_id_of
from spoons_game.matches.host import Host, Stopping
from spoons_game.matches.hosted_match import HostedMatch
from spoons_game.matches.live_match import LiveMatch
from spoons_game.matches.lobby import Lobby
from spoons_game.matches.news import Farewell
from spoons_game.matches.pausing import PauseReason
from spoons_game.rules.cards import card
from spoons_game.rules.table import Seat, Speed
from spoons_game.transport.feed import Feed
from spoons_game.transport.messages import SPEEDS, snapshot_message
from spoons_game.transport.refusals import invalid, parsed, refusal_for
from spoons_game.transport.rpc import Call, Method, RpcError, ServerStream, Unary

NAME = pb.DESCRIPTOR.services_by_name["GameService"].full_name

_KEY = re.compile(r"[A-Za-z0-9._~-]{0,64}")
_SPEED_OF = {table_pb2.SPEED_UNSPECIFIED: Speed.NORMAL} | {v: k for k, v in SPEEDS.items()}


class GameService:
    def __init__(self, lobby: Lobby, host: Host, request_times: Histogram, streams: Gauge) -> None:
        self._lobby = lobby
        self._host = host
        self._request_times = request_times
        self._streams = streams

    def methods(self) -> dict[str, Method]:
        unary: dict[str, tuple[type[Message], Callable[[Any, str], Awaitable[Message]]]] = {
            "GetDaily": (pb.GetDailyRequest, self._get_daily),
            "StartMatch": (pb.StartMatchRequest, self._start_match),
            "Pass": (pb.PassRequest, self._pass),
            "Grab": (pb.GrabRequest, self._grab),
            "Acknowledge": (pb.AcknowledgeRequest, self._acknowledge),
            "Pause": (pb.PauseRequest, self._pause),
            "Resume": (pb.ResumeRequest, self._resume),
            "SkipBreak": (pb.SkipBreakRequest, self._skip_break),
        }
        return {"Watch": ServerStream(pb.WatchRequest, self._watch)} | {
            name: Unary(request_type, self._wrap(name, handler))
            for name, (request_type, handler) in unary.items()
        }

    def _wrap(
        self, name: str, handler: Callable[[Any, str], Awaitable[Message]]
    ) -> Callable[[Any, Call], Awaitable[Message]]:
        """Adds what every unary call has: a player, a status for each refusal, and a timing."""
        successes = self._request_times.labels(name, StatusCode.OK.name)

        async def handle(request: Message, call: Call) -> Message:
            began = time.perf_counter()
            try:
                reply = await handler(request, player_id_of(call.authorization))
            except Exception as error:
                refusal = refusal_for(error)
                failures = self._request_times.labels(name, refusal.code.name)
                failures.observe(time.perf_counter() - began)
                raise refusal from None
            successes.observe(time.perf_counter() - began)
            return reply

        return handle

    async def _get_daily(self, _: pb.GetDailyRequest, player_id: str) -> pb.GetDailyResponse:
        today = await self._lobby.today(player_id)
        day = today.now.date()
        reply = pb.GetDailyResponse(day=day.isoformat(), attempt=pb.ATTEMPT_AVAILABLE)
        reply.now.FromDatetime(today.now)
        reply.next_at.FromDatetime(end_of(day))
        if today.attempt:
            reply.attempt = pb.ATTEMPT_SPENT if today.attempt.finished else pb.ATTEMPT_IN_PLAY
            reply.match_id = today.attempt.id
        return reply

    async def _start_match(
        self, request: pb.StartMatchRequest, player_id: str
    ) -> pb.StartMatchResponse:
        if self._host.stopping:
            raise Stopping
        if not _KEY.fullmatch(request.idempotency_key):
            raise invalid("an idempotency key is up to 64 URL-safe characters")
        if request.mode not in table_pb2.Mode.values() or request.speed not in _SPEED_OF:
            raise invalid("the mode or the speed is not one that this server knows")
        key = request.idempotency_key or None
        if request.mode == table_pb2.MODE_DAILY:
            day = parsed(parse_day, request.day) if request.day else None
            started = await self._lobby.start_daily(player_id, key, day)
        elif request.day:
            raise invalid("only a Daily has a day: set the mode to MODE_DAILY")
        else:
            started = await self._lobby.start_practice(player_id, key, _SPEED_OF[request.speed])
        return pb.StartMatchResponse(
            match_id=started.id, ranked=started.ranked, resumed=started.resumed
        )

    async def _watch(self, request: pb.WatchRequest, call: Call) -> AsyncGenerator[bytes, None]:
        try:
            hosted, seat = await self._find_seat(request.match_id, player_id_of(call.authorization))
        except Exception as error:
            raise refusal_for(error) from None
        handler = asyncio.current_task()
        assert handler is not None
        feed = Feed(hosted.header, cut_off=handler.cancel)
        hosted.watch(seat, feed, stay_paused=request.stay_paused)
        try:
            with self._streams.track_inprogress():
                while (payload := await feed.next()) is not None:
                    yield payload
        finally:
            hosted.live.leave(seat, feed)
        if feed.farewell is Farewell.REPLACED:
            raise RpcError(StatusCode.ABORTED, "the match has been opened elsewhere")
        if feed.farewell is Farewell.UNLOADED:
            raise RpcError(StatusCode.UNAVAILABLE, "the match has been put away: watch it again")

    async def _pass(self, request: pb.PassRequest, player_id: str) -> pb.PassResponse:
        passed, deal = parsed(card, request.card), request.command.deal
        receipt = await self._obey(
            request.command,
            player_id,
            lambda live, seat: live.pass_card(seat, deal, passed, request.pickup),
        )
        return pb.PassResponse(receipt=receipt)

    async def _grab(self, request: pb.GrabRequest, player_id: str) -> pb.GrabResponse:
        command = request.command
        receipt = await self._obey(
            command, player_id, lambda live, seat: live.grab(seat, command.deal, request.reach)
        )
        return pb.GrabResponse(receipt=receipt)

    async def _acknowledge(
        self, request: pb.AcknowledgeRequest, player_id: str
    ) -> pb.AcknowledgeResponse:
        receipt = await self._obey(request.command, player_id, lambda *_: True)
        return pb.AcknowledgeResponse(receipt=receipt)

    async def _pause(self, request: pb.PauseRequest, player_id: str) -> pb.PauseResponse:
        reason = PauseReason.HIDDEN if request.hidden else PauseReason.REQUESTED
        receipt = await self._obey(request.command, player_id, lambda live, _: live.pause(reason))
        return pb.PauseResponse(receipt=receipt)

    async def _resume(self, request: pb.ResumeRequest, player_id: str) -> pb.ResumeResponse:
        receipt = await self._obey(request.command, player_id, LiveMatch.resume)
        return pb.ResumeResponse(receipt=receipt)

    async def _skip_break(
        self, request: pb.SkipBreakRequest, player_id: str
    ) -> pb.SkipBreakResponse:
        command = request.command
        receipt = await self._obey(
            command, player_id, lambda live, _: live.skip_break(command.deal)
        )
        return pb.SkipBreakResponse(receipt=receipt)

    async def _obey(
        self, command: pb.Command, player_id: str, act: Callable[[LiveMatch, Seat], bool]
    ) -> pb.Receipt:
        hosted, seat = await self._find_seat(command.match_id, player_id)
        if command.epoch != hosted.header.epoch:
            snapshot = snapshot_message(hosted.live.snapshot(seat), hosted.header)
            return pb.Receipt(verdict=pb.VERDICT_OLD_EPOCH, snapshot=snapshot)
        hosted.hear(seat, command.heartbeat, command.heartbeat_age_ms)
        counted = act(hosted.live, seat)
        return pb.Receipt(verdict=pb.VERDICT_ACCEPTED if counted else pb.VERDICT_IGNORED)

    async def _find_seat(self, match_id: str, player_id: str) -> tuple[HostedMatch, Seat]:
        if match_id not in self._host.matches:
            match_id = parsed(parse_match_id, match_id)
        return await self._host.find_seat(match_id, player_id)
