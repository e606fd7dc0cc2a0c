"""The calls that come before a match. Any replica answers them from the database."""

import re

from spoons.game.v1 import game_pb2 as pb
from spoons.game.v1 import table_pb2
from spoons_common.days import end_of, parse_day
from spoons_game.matches.allowance import Allowance
from spoons_game.matches.host import Host
from spoons_game.matches.lobby import Lobby
from spoons_game.rules.table import Speed
from spoons_game.transport.client_address import Networks, client_address
from spoons_game.transport.messages import SPEEDS
from spoons_game.transport.refusals import invalid, parsed
from spoons_game.transport.rpc import Call

_KEY = re.compile(r"[A-Za-z0-9._~-]{0,64}")
_SPEED_OF = {table_pb2.SPEED_UNSPECIFIED: Speed.NORMAL} | {v: k for k, v in SPEEDS.items()}


class LobbyCalls:
    def __init__(self, lobby: Lobby, host: Host, starts: Allowance, proxies: Networks) -> None:
        self._lobby = lobby
        self._host = host
        self._starts = starts
        self._trusted_proxies = proxies

    async def get_daily(self, _: pb.GetDailyRequest, player_id: str, __: Call) -> bytes:
        today = await self._lobby.today(player_id)
        day = today.now.date()
        reply = pb.GetDailyResponse(day=day.isoformat(), attempt=pb.ATTEMPT_AVAILABLE)
        reply.yesterdays_match_id = today.unfinished_yesterday or ""
        reply.now.FromDatetime(today.now)
        reply.next_at.FromDatetime(end_of(day))
        if today.attempt:
            reply.attempt = pb.ATTEMPT_SPENT if today.attempt.finished else pb.ATTEMPT_IN_PLAY
            reply.match_id = today.attempt.id
        return reply.SerializeToString()

    async def start_match(self, request: pb.StartMatchRequest, player_id: str, call: Call) -> bytes:
        if not _KEY.fullmatch(request.idempotency_key):
            raise invalid("an idempotency key is up to 64 URL-safe characters")
        if request.mode not in table_pb2.Mode.values() or request.speed not in _SPEED_OF:
            raise invalid("the mode or the speed is not one that this server knows")
        if request.day and request.mode != table_pb2.MODE_DAILY:
            raise invalid("only a Daily has a day: set the mode to MODE_DAILY")
        self._starts.spend(client_address(call, self._trusted_proxies))
        self._host.admit()
        key = request.idempotency_key or None
        if request.mode == table_pb2.MODE_DAILY:
            day = parsed(parse_day, request.day) if request.day else None
            started = await self._lobby.start_daily(player_id, key, day)
        else:
            started = await self._lobby.start_practice(player_id, key, _SPEED_OF[request.speed])
        reply = pb.StartMatchResponse(
            match_id=started.id, ranked=started.ranked, resumed=started.resumed
        )
        return reply.SerializeToString()
