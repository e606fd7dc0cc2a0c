"""`spoons.game.v1.GameService`: checks each call's token, and takes it to wherever its match is."""

import time
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import aclosing, suppress
from functools import partial
from typing import Any, TypeVar

from grpc import StatusCode

from spoons.game.v1 import game_pb2 as pb
from spoons_common.background import Background
from spoons_common.identity import parse_match_id, player_id_of
from spoons_game.api import seat_calls
from spoons_game.api.call_limits import COMMAND, CallLimits
from spoons_game.api.fields import Caller, Handlers, parsed
from spoons_game.api.messages import REQUEST_TYPES
from spoons_game.api.refusals import refusal_for
from spoons_game.api.tournament_calls import TournamentCalls
from spoons_game.hosting.hosted_match import HostedMatch
from spoons_game.hosting.locator import Locator, Place
from spoons_game.hosting.registry import MatchRegistry
from spoons_game.metrics import Metrics
from spoons_game.replicas.peer import PeerUnreachable
from spoons_game.rpc.methods import Call, Method, RpcError, ServerStream, StreamWriter, Unary

T = TypeVar("T")

NAME = pb.DESCRIPTOR.services_by_name["GameService"].full_name


class GameService:
    def __init__(
        self,
        registry: MatchRegistry,
        locator: Locator,
        handlers: Handlers,
        tournaments: TournamentCalls,
        limits: CallLimits,
        metrics: Metrics,
        background: Background,
    ) -> None:
        self._matches = registry.matches
        self._locator = locator
        self._handlers = handlers | tournaments.handlers()
        self._tournaments = tournaments
        self._limits = limits
        self._metrics = metrics
        self._background = background

    def commands(self) -> dict[str, Unary]:
        return {name: self._unary(name, self._command) for name in seat_calls.COMMANDS}

    def methods(self) -> dict[str, Method]:
        others = {name: self._unary(name, self._other_call) for name in self._handlers}
        streams = {"Watch": self._watch, "WatchTournament": self._watch_tournament}
        watches = {name: ServerStream(REQUEST_TYPES[name], one) for name, one in streams.items()}
        return {**self.commands(), **others, **watches}

    def _unary(self, name: str, answer: Callable[[str, Any, str, Call], Awaitable[bytes]]) -> Unary:
        """Adds what every unary call has: a player, a status for each refusal, and a timing."""
        times = self._metrics.request_times
        successes = times.labels(name, StatusCode.OK.name)

        def timed(refusal: RpcError, began: float) -> RpcError:
            """Not in the handler, whose frame would be in a cycle with an error that it held."""
            times.labels(name, refusal.code.name).observe(time.perf_counter() - began)
            return refusal

        async def handle(request: Any, call: Call) -> bytes:
            began = time.perf_counter()
            try:
                player_id = call.identity or player_id_of(call.authorization)
                reply = await answer(name, request, player_id, call)
            except Exception as error:
                raise timed(refusal_for(error), began) from None
            successes.observe(time.perf_counter() - began)
            return reply

        return Unary(REQUEST_TYPES[name], handle)

    async def _with_database(
        self,
        name: str,
        address: object,
        work: Callable[[], Coroutine[Any, Any, T]],
        *,
        exists: bool = False,
    ) -> T:
        """Such work counts against a limit, and is finished even if its client hangs up."""
        with self._limits.counting(name, address, exists=exists):
            return await self._background.shielded(work())

    async def _other_call(self, name: str, request: Any, player_id: str, call: Call) -> bytes:
        caller = Caller(player_id, self._limits.address_of(call, player_id))
        answer = partial(self._handlers[name], request, caller)
        return (await self._with_database(name, caller.address, answer)).SerializeToString()

    async def _command(self, name: str, request: Any, player_id: str, call: Call) -> bytes:
        command: pb.Command = request.command
        hosted = self._matches.get(command.match_id)
        if hosted and hosted.header.epoch >= command.epoch:
            return seat_calls.handle(name, hosted, player_id, request)
        if peer := self._locator.answering_peer(command.owner):
            # Every command is safe to repeat, so one that may have arrived can be sent again.
            with suppress(PeerUnreachable):
                return await self._handle_at(peer, name, request, player_id)
        command.match_id = parsed(parse_match_id, command.match_id)
        locate = partial(self._locator.locate, command.match_id, player_id, take_over=False)
        place = await self._with_database(COMMAND, self._limits.address_of(call, player_id), locate)
        return await self._handle_at(place, name, request, player_id)

    async def _handle_at(self, place: Place, name: str, request: Any, player_id: str) -> bytes:
        if isinstance(place, HostedMatch):
            return seat_calls.handle(name, place, player_id, request)
        self._metrics.forwarded.inc()
        return await place.forward(player_id, name, request.SerializeToString())

    async def _watch_tournament(self, request: Any, call: Call, writer: StreamWriter) -> None:
        try:
            player_id = player_id_of(call.authorization)
            admit = partial(self._tournaments.admit, request, player_id)
            address = self._limits.address_of(call, player_id)
            audience = await self._with_database("WatchTournament", address, admit)
            with self._metrics.streams.track_inprogress():
                await self._tournaments.stream(request, audience, player_id, writer)
        except Exception as error:
            raise refusal_for(error) from None

    async def _watch(self, request: pb.WatchRequest, call: Call, writer: StreamWriter) -> None:
        try:
            player_id = player_id_of(call.authorization)
            request.match_id = match_id = parsed(parse_match_id, request.match_id)
            is_seated = match_id in self._matches and player_id in self._matches[match_id].seats
            enter, address = (
                partial(self._enter, match_id, player_id),
                self._limits.address_of(call, player_id),
            )
            place = await self._with_database("Watch", address, enter, exists=is_seated)
            with self._metrics.streams.track_inprogress():
                if isinstance(place, HostedMatch):
                    return await seat_calls.watch(place, player_id, request, writer)
                self._metrics.forwarded.inc()
                async with aclosing(place.relay(player_id, request.SerializeToString())) as stream:
                    async for payload in stream:
                        await writer.open()
                        writer.write(payload)
        except Exception as error:
            raise refusal_for(error) from None

    async def _enter(self, match_id: str, player_id: str) -> Place:
        place = await self._locator.locate(match_id, player_id, take_over=True)
        if isinstance(place, HostedMatch):
            await place.let_in(player_id)
        return place
