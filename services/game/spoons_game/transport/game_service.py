"""`spoons.game.v1.GameService`: checks each call's token, and takes it to wherever its match is."""

import time
from contextlib import aclosing, suppress
from functools import partial
from typing import Any

from google.protobuf.message import Message
from grpc import StatusCode

from spoons.game.v1 import game_pb2 as pb
from spoons_common.identity import parse_match_id, player_id_of
from spoons_game.matches.hosted_match import HostedMatch
from spoons_game.matches.locator import Locator, Place
from spoons_game.metrics import Metrics
from spoons_game.replicas.peer import PeerUnreachable
from spoons_game.transport.refusals import parsed, refusal_for
from spoons_game.transport.rpc import (
    Call,
    Method,
    Outlet,
    PlayerCalls,
    PlayerHandler,
    RpcError,
    ServerStream,
    Unary,
)
from spoons_game.transport.seat_calls import COMMANDS, watch

NAME = pb.DESCRIPTOR.services_by_name["GameService"].full_name


class GameService:
    def __init__(self, locator: Locator, metrics: Metrics) -> None:
        self._locator = locator
        self._metrics = metrics

    def methods(self, others: PlayerCalls) -> dict[str, Method]:
        """`others` are the calls that need no match in memory."""
        calls = others | {
            name: (command.request_type, partial(self._command, name))
            for name, command in COMMANDS.items()
        }
        unary = {name: self._unary(name, *call) for name, call in calls.items()}
        return unary | {"Watch": ServerStream(pb.WatchRequest, self._watch)}

    def _unary(self, name: str, request_type: type[Message], handler: PlayerHandler) -> Method:
        """Adds what every unary call has: a player, a status for each refusal, and a timing."""
        times = self._metrics.request_times
        successes = times.labels(name, StatusCode.OK.name)

        def timed(refusal: RpcError, began: float) -> RpcError:
            """Not in the handler, whose frame would be in a cycle with an error that it held."""
            times.labels(name, refusal.code.name).observe(time.perf_counter() - began)
            return refusal

        async def handle(request: Message, call: Call) -> bytes:
            began = time.perf_counter()
            try:
                reply = await handler(request, player_id_of(call.authorization), call)
            except Exception as error:
                raise timed(refusal_for(error), began) from None
            successes.observe(time.perf_counter() - began)
            return reply

        return Unary(request_type, handle)

    async def _command(self, name: str, request: Any, player_id: str, _: Call) -> bytes:
        command: pb.Command = request.command
        likely = self._locator.guess(command.match_id, command.owner, command.epoch)
        if isinstance(likely, HostedMatch):
            return COMMANDS[name].obey(likely, player_id, request)
        if likely:
            # Every command is safe to repeat, so one that may have arrived can be sent again.
            with suppress(PeerUnreachable):
                return await self._obey_at(likely, name, request, player_id)
        command.match_id = parsed(parse_match_id, command.match_id)
        place = await self._locator.locate(command.match_id, player_id, take_over=False)
        return await self._obey_at(place, name, request, player_id)

    async def _obey_at(self, place: Place, name: str, request: Message, player_id: str) -> bytes:
        if isinstance(place, HostedMatch):
            return COMMANDS[name].obey(place, player_id, request)
        self._metrics.forwarded.inc()
        return await place.forward(player_id, name, request.SerializeToString())

    async def _watch(self, request: pb.WatchRequest, call: Call, outlet: Outlet) -> None:
        try:
            player_id = player_id_of(call.authorization)
            request.match_id = parsed(parse_match_id, request.match_id)
            place = await self._locator.locate(request.match_id, player_id, take_over=True)
            with self._metrics.streams.track_inprogress():
                if isinstance(place, HostedMatch):
                    return await watch(place, player_id, request, outlet)
                self._metrics.forwarded.inc()
                async with aclosing(place.relay(player_id, request.SerializeToString())) as stream:
                    async for payload in stream:
                        await outlet.open()
                        outlet.write(payload)
        except Exception as error:
            raise refusal_for(error) from None
