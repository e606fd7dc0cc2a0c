"""The calls about a table for friends. Any replica answers them from the database."""

from spoons.game.v1 import friends_pb2 as pb
from spoons_common.days import Calendar
from spoons_common.identity import parse_match_id, parse_player_id
from spoons_game.matches.gatherings import Gatherings
from spoons_game.rules.party import Party
from spoons_game.rules.table_code import parse_table_code
from spoons_game.transport.door import Door
from spoons_game.transport.fields import idempotency_key, speed_of
from spoons_game.transport.messages import SPEEDS
from spoons_game.transport.refusals import parsed
from spoons_game.transport.rpc import Call, PlayerCalls


class TableCalls:
    def __init__(self, gatherings: Gatherings, door: Door, calendar: Calendar) -> None:
        self._gatherings = gatherings
        self._door = door
        self._calendar = calendar

    def calls(self) -> PlayerCalls:
        return {
            "CreateTable": (pb.CreateTableRequest, self._create),
            "JoinTable": (pb.JoinTableRequest, self._join),
            "GetTable": (pb.GetTableRequest, self._get),
            "ConfigureTable": (pb.ConfigureTableRequest, self._configure),
            "RemovePerson": (pb.RemovePersonRequest, self._remove),
            "LeaveTable": (pb.LeaveTableRequest, self._leave),
            "StartTable": (pb.StartTableRequest, self._start),
        }

    async def _create(self, request: pb.CreateTableRequest, player_id: str, call: Call) -> bytes:
        key = idempotency_key(request.idempotency_key)
        self._door.count_start(call)
        return self._response(await self._gatherings.create(player_id, key), player_id)

    async def _join(self, request: pb.JoinTableRequest, player_id: str, call: Call) -> bytes:
        code = parsed(parse_table_code, request.code)
        party = await self._gatherings.join(code, player_id, self._door.address_of(call))
        return self._response(party, player_id)

    async def _get(self, request: pb.GetTableRequest, player_id: str, _: Call) -> bytes:
        code = parsed(parse_table_code, request.code)
        return self._response(await self._gatherings.look(code, player_id), player_id)

    async def _configure(self, request: pb.ConfigureTableRequest, player_id: str, _: Call) -> bytes:
        code, wanted = parsed(parse_table_code, request.code), request.settings
        speed = speed_of(wanted.speed)
        bots = wanted.bots if wanted.HasField("bots") else None
        lives = wanted.lives if wanted.HasField("lives") else None
        party = await self._gatherings.act(
            code,
            player_id,
            lambda party: party.configure(player_id, bots=bots, speed=speed, lives=lives),
        )
        return self._response(party, player_id)

    async def _remove(self, request: pb.RemovePersonRequest, player_id: str, _: Call) -> bytes:
        code = parsed(parse_table_code, request.code)
        other = parsed(parse_player_id, request.player_id)
        party = await self._gatherings.act(
            code, player_id, lambda party: party.remove(player_id, other)
        )
        return self._response(party, player_id)

    async def _leave(self, request: pb.LeaveTableRequest, player_id: str, _: Call) -> bytes:
        await self._gatherings.leave(parsed(parse_table_code, request.code), player_id)
        return pb.LeaveTableResponse().SerializeToString()

    async def _start(self, request: pb.StartTableRequest, player_id: str, call: Call) -> bytes:
        code = parsed(parse_table_code, request.code)
        after = parsed(parse_match_id, request.after_match_id) if request.after_match_id else None
        self._door.admit_match(call)
        return self._response(await self._gatherings.start(code, player_id, after), player_id)

    def _response(self, party: Party, caller: str) -> bytes:
        """Every response that has a table is the same on the wire."""
        now = self._calendar()
        people = [
            pb.Person(
                player_id=player_id,
                host=player_id == party.host,
                caller=player_id == caller,
                away=party.is_away(player_id, now),
            )
            for player_id in party.seen_at
        ]
        table = pb.FriendsTable(
            code=party.code,
            people=people,
            settings=pb.TableSettings(
                bots=party.bots, speed=SPEEDS[party.speed], lives=party.lives
            ),
            match_id=party.match_id or "",
            in_play=party.in_play,
        )
        return pb.GetTableResponse(table=table).SerializeToString()
