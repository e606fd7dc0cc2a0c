"""The calls that come before a solo match. Any replica answers them from the database."""

from spoons.game.v1 import game_pb2 as pb
from spoons.game.v1 import table_pb2
from spoons_common.days import end_of, parse_day
from spoons_common.identity import parse_match_id
from spoons_game.matches.allowance import OverLimit
from spoons_game.matches.lobby import Lobby
from spoons_game.matches.sharing import Sharing
from spoons_game.rules.record import Record
from spoons_game.rules.table import Speed
from spoons_game.storage.new_matches import StartedMatch
from spoons_game.transport.door import Door
from spoons_game.transport.fields import idempotency_key, speed_of
from spoons_game.transport.refusals import invalid, parsed
from spoons_game.transport.rpc import Call, PlayerCalls


class LobbyCalls:
    def __init__(self, lobby: Lobby, sharing: Sharing, door: Door) -> None:
        self._lobby = lobby
        self._sharing = sharing
        self._door = door

    def calls(self) -> PlayerCalls:
        return {
            "GetDaily": (pb.GetDailyRequest, self._get_daily),
            "StartMatch": (pb.StartMatchRequest, self._start_match),
        }

    async def _get_daily(self, _: pb.GetDailyRequest, player_id: str, __: Call) -> bytes:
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

    async def _start_match(
        self, request: pb.StartMatchRequest, player_id: str, call: Call
    ) -> bytes:
        key, speed = idempotency_key(request.idempotency_key), speed_of(request.speed)
        if request.mode not in table_pb2.Mode.values():
            raise invalid("the mode is not one that this server knows")
        if request.mode == table_pb2.MODE_FRIENDS:
            raise invalid("a match with friends begins with CreateTable")
        is_daily = request.mode == table_pb2.MODE_DAILY
        if request.day and not is_daily:
            raise invalid("only a Daily has a day: set the mode to MODE_DAILY")
        if request.challenge and is_daily:
            raise invalid("a challenge is practice: set the mode to MODE_PRACTICE")
        try:
            self._door.admit_match(call)
        except OverLimit:
            # Going back to a Daily starts nothing, so it is not turned away.
            wants_today = is_daily and not request.day
            attempt = (await self._lobby.today(player_id)).attempt if wants_today else None
            if attempt is None or attempt.finished:
                raise
            return _started(attempt)
        if is_daily:
            day = parsed(parse_day, request.day) if request.day else None
            started = await self._lobby.start_daily(player_id, key, day)
        elif request.challenge:
            match_id = parsed(parse_match_id, request.challenge)
            record = Record.from_text((await self._sharing.challenge(match_id)).record)
            started = await self._lobby.start_challenge(player_id, key, match_id, record)
        else:
            started = await self._lobby.start_practice(player_id, key, speed or Speed.NORMAL)
        return _started(started)


def _started(match: StartedMatch) -> bytes:
    reply = pb.StartMatchResponse(match_id=match.id, ranked=match.ranked, resumed=match.resumed)
    return reply.SerializeToString()
