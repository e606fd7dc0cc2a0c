"""The calls about a lobby, which the protocol calls a table. Any replica answers them."""

from contextlib import suppress
from functools import partial

from google.protobuf.message import Message

from spoons.game.v1 import friends_pb2 as pb
from spoons_common.codes import TABLE_CODE
from spoons_common.days import Calendar
from spoons_common.identity import parse_match_id, parse_player_id
from spoons_game.api.fields import Caller, Handlers, chosen, idempotency_key, parsed, uuid_of
from spoons_game.api.messages import ENDINGS, GAMES, SPEEDS
from spoons_game.hosting.admission import StartGate
from spoons_game.hosting.locator import Locator
from spoons_game.lobby.length import expected_seconds
from spoons_game.lobby.lobbies import Lobbies
from spoons_game.lobby.lobby import Lobby, NotNow


class LobbyCalls:
    def __init__(
        self, lobbies: Lobbies, gate: StartGate, locator: Locator, calendar: Calendar
    ) -> None:
        self._locator = locator
        self._lobbies = lobbies
        self._gate = gate
        self._calendar = calendar

    def handlers(self) -> Handlers:
        return {
            "CreateTable": self._create,
            "JoinTable": self._join,
            "GetTable": self._get,
            "ConfigureTable": self._configure,
            "RemovePerson": self._remove,
            "LeaveTable": self._leave,
            "SitOut": self._sit_out,
            "StartTable": self._start,
            "EndMatch": self._end_match,
            "ChooseFace": self._choose_face,
        }

    async def _create(self, request: pb.CreateTableRequest, caller: Caller) -> Message:
        key = idempotency_key(request.idempotency_key)
        club = uuid_of(request.club_id, "a club's id") if request.club_id else None
        face = request.face if request.HasField("face") else None
        self._gate.starts.spend(caller.address)
        return self._response(await self._lobbies.create(caller.player_id, key, club, face), caller)

    async def _join(self, request: pb.JoinTableRequest, caller: Caller) -> Message:
        code = parsed(TABLE_CODE.parse, request.code)
        face = request.face if request.HasField("face") else None
        lobby = await self._lobbies.join(code, *caller, watch=request.watch, face=face)
        return self._response(lobby, caller)

    async def _get(self, request: pb.GetTableRequest, caller: Caller) -> Message:
        code = parsed(TABLE_CODE.parse, request.code)
        return self._response(await self._lobbies.look(code, caller.player_id), caller)

    async def _configure(self, request: pb.ConfigureTableRequest, caller: Caller) -> Message:
        code, by = parsed(TABLE_CODE.parse, request.code), caller.player_id
        wanted = request.settings
        change = partial(
            Lobby.configure,
            by=by,
            bots=wanted.bots if wanted.HasField("bots") else None,
            speed=chosen(SPEEDS, wanted.speed, "speed"),
            lives=wanted.lives if wanted.HasField("lives") else None,
            game=chosen(GAMES, wanted.game, "game"),
            ending=chosen(ENDINGS, wanted.ending, "ending"),
        )
        return self._response(await self._lobbies.act(code, by, change), caller)

    async def _remove(self, request: pb.RemovePersonRequest, caller: Caller) -> Message:
        code, by = parsed(TABLE_CODE.parse, request.code), caller.player_id
        whom = parsed(parse_player_id, request.player_id)
        change = partial(Lobby.remove, by=by, player_id=whom, now=self._calendar())
        return self._response(await self._lobbies.act(code, by, change), caller)

    async def _leave(self, request: pb.LeaveTableRequest, caller: Caller) -> Message:
        await self._lobbies.leave(parsed(TABLE_CODE.parse, request.code), caller.player_id)
        return pb.LeaveTableResponse()

    async def _sit_out(self, request: pb.SitOutRequest, caller: Caller) -> Message:
        code, by = parsed(TABLE_CODE.parse, request.code), caller.player_id
        change = partial(Lobby.sit_out, player_id=by, sitting_out=request.sitting_out)
        return self._response(await self._lobbies.act(code, by, change), caller)

    async def _start(self, request: pb.StartTableRequest, caller: Caller) -> Message:
        code = parsed(TABLE_CODE.parse, request.code)
        after = parsed(parse_match_id, request.after_match_id) if request.after_match_id else None
        admit = partial(self._gate.admit, caller.address)
        lobby = await self._lobbies.start(
            code, caller.player_id, after, admit, without_away=request.without_away
        )
        return self._response(lobby, caller)

    async def _end_match(self, request: pb.EndMatchRequest, caller: Caller) -> Message:
        code, by = parsed(TABLE_CODE.parse, request.code), caller.player_id
        match_id = parsed(parse_match_id, request.match_id)
        lobby = await self._lobbies.act(code, by, lambda lobby: lobby.end_match(by, match_id))
        if lobby.in_play and lobby.match_to_end == match_id:
            # It is ended by whichever replica has it in memory, so one must.
            await self._locator.locate(match_id, by, take_over=True)
        return self._response(lobby, caller)

    async def _choose_face(self, request: pb.ChooseFaceRequest, caller: Caller) -> Message:
        code, by = parsed(TABLE_CODE.parse, request.code), caller.player_id
        change = partial(Lobby.choose_face, player_id=by, face=request.face)
        return self._response(await self._lobbies.act(code, by, change), caller)

    def _response(self, lobby: Lobby, caller: Caller) -> Message:
        """Every response that has a table is the same on the wire."""
        now, faces = self._calendar(), lobby.faces
        people = [
            pb.Person(
                player_id=player_id,
                host=player_id == lobby.host,
                caller=player_id == caller.player_id,
                away=lobby.is_away(player_id, now),
                dealt_in=player_id in lobby.dealt_in,
                sitting_out=player_id in lobby.sitting_out,
                wins=lobby.wins_of(player_id),
                face=faces[player_id],
                organiser=player_id in lobby.organisers,
            )
            for player_id in lobby.seen_at
        ]
        table = pb.FriendsTable(
            code=lobby.code,
            people=people,
            settings=pb.TableSettings(
                bots=lobby.bots,
                speed=SPEEDS[lobby.speed],
                lives=lobby.lives,
                game=GAMES[lobby.game],
                ending=ENDINGS[lobby.ending_without(lobby.away_at(now))],
            ),
            match_id=lobby.match_id or "",
            in_play=lobby.in_play,
            club_id=lobby.club or "",
        )
        with suppress(NotNow):
            table.expected_seconds = expected_seconds(lobby.setup_without(lobby.away_at(now)))
        return pb.GetTableResponse(table=table)
