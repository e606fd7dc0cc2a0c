"""The calls about a club's tournament. Any replica answers them."""

import time
from collections.abc import Callable
from contextlib import aclosing
from functools import partial
from weakref import WeakKeyDictionary

from google.protobuf.message import Message

from spoons.game.v1 import tournament_pb2 as pb
from spoons_common.days import Calendar
from spoons_common.identity import parse_player_id
from spoons_game.api.fields import Caller, Handlers, chosen, invalid, parsed, uuid_of
from spoons_game.api.messages import GAMES
from spoons_game.api.tournament_messages import ViewEncoder
from spoons_game.hosting.admission import StartGate
from spoons_game.rpc.methods import StreamWriter
from spoons_game.tournament.audience import Audience, View
from spoons_game.tournament.seating import table_sizes
from spoons_game.tournament.tournament import Situation, Stage, Tournament
from spoons_game.tournament.tournaments import Tournaments

# It serves as a heartbeat. A phone needs no more, but for a new stage and in the final.
_REPEAT_SECONDS = 0.9


class TournamentCalls:
    def __init__(self, tournaments: Tournaments, gate: StartGate, calendar: Calendar) -> None:
        self._tournaments = tournaments
        self._gate = gate
        self._calendar = calendar
        self._encoders = WeakKeyDictionary[Audience, ViewEncoder]()

    def handlers(self) -> Handlers:
        return {
            "CreateTournament": self._create,
            "GetTournament": self._get,
            "EnterTournament": self._enter,
            "LeaveTournament": self._leave,
            "DirectTournament": self._direct,
        }

    async def admit(self, request: pb.WatchTournamentRequest, player_id: str) -> Audience:
        return await self._tournaments.audience(_club(request.club_id), player_id)

    async def stream(
        self,
        request: pb.WatchTournamentRequest,
        audience: Audience,
        player_id: str,
        writer: StreamWriter,
    ) -> None:
        sent_at, sent, at_wall = 0.0, None, request.wall
        async with aclosing(audience.views(player_id, at_wall=at_wall)) as views:
            async for view in views:
                now, tournament = time.monotonic(), view.tournament
                if player_id not in view.roster.nicknames:
                    await self.admit(request, player_id)  # It may be older than their joining.
                    continue
                is_live = at_wall or (tournament and tournament.stage is Stage.FINAL)
                is_news = view is not sent and (is_live or _stage_of(view) != _stage_of(sent))
                if is_news or now - sent_at >= _REPEAT_SECONDS:
                    await writer.open()
                    encoder = self._encoder_for(audience, view)
                    writer.write(encoder.encode(player_id, self._calendar(), for_wall=at_wall))
                    sent_at, sent = now, view

    async def _create(self, request: pb.CreateTournamentRequest, caller: Caller) -> Message:
        club, by = _club(request.club_id), caller.player_id
        self._gate.starts.spend(caller.address)
        view = await self._tournaments.create(club, by, again=request.again)
        return self._response(view, caller, for_wall=True)

    async def _get(self, request: pb.GetTournamentRequest, caller: Caller) -> Message:
        view = await self._tournaments.look(_club(request.club_id), caller.player_id)
        return self._response(view, caller, for_wall=request.wall)

    async def _enter(self, request: pb.EnterTournamentRequest, caller: Caller) -> Message:
        face = request.face if request.HasField("face") else None
        admit = partial(self._gate.require_room, caller.address)
        view = await self._tournaments.enter(_club(request.club_id), caller.player_id, face, admit)
        return self._response(view, caller, for_wall=False)

    async def _leave(self, request: pb.LeaveTournamentRequest, caller: Caller) -> Message:
        view = await self._tournaments.leave(_club(request.club_id), caller.player_id)
        return self._response(view, caller, for_wall=False)

    async def _direct(self, request: pb.DirectTournamentRequest, caller: Caller) -> Message:
        club, which = _club(request.club_id), uuid_of(request.tournament_id, "a tournament's id")
        order = self._order_in(request, caller)
        view = await self._tournaments.direct(club, which, caller.player_id, order)
        return self._response(view, caller, for_wall=True)

    def _order_in(
        self, request: pb.DirectTournamentRequest, caller: Caller
    ) -> Callable[[Tournament, Situation], None]:
        def start(tournament: Tournament, situation: Situation) -> None:
            if tournament.stage is Stage.LOBBY:
                tables = len(table_sizes(len(tournament.entrants)))
                self._gate.admit(caller.address, tables)
            tournament.start(situation)

        match request.WhichOneof("order"):
            case "settings":
                rounds = request.settings.rounds if request.settings.HasField("rounds") else None
                game = chosen(GAMES, request.settings.game, "game")
                return lambda tournament, _: tournament.configure(rounds, game)
            case "start" if request.start:
                return start
            case "hold":
                return lambda tournament, at: tournament.hold(at.now, held=request.hold)
            case "go_to_final" if request.go_to_final:
                return lambda tournament, at: tournament.go_to_final(at.now)
            case "remove":
                whom = parsed(parse_player_id, request.remove)
                return lambda tournament, _: tournament.remove(whom)
            case "call_off" if request.call_off:
                return lambda tournament, _: tournament.call_off()
        raise invalid("give one order: settings, start, hold, go_to_final, remove or call_off")

    def _encoder_for(self, audience: Audience, view: View) -> ViewEncoder:
        if audience not in self._encoders or self._encoders[audience].view is not view:
            self._encoders[audience] = ViewEncoder(view)
        return self._encoders[audience]

    def _response(self, view: View, caller: Caller, *, for_wall: bool) -> Message:
        encoded = ViewEncoder(view).encode(caller.player_id, self._calendar(), for_wall=for_wall)
        return pb.GetTournamentResponse.FromString(encoded)


def _stage_of(view: View | None) -> object:
    tournament = view.tournament if view else None
    return tournament and (tournament.id, tournament.stage, len(tournament.rounds))


def _club(field: str) -> str:
    return uuid_of(field, "a club's id")
