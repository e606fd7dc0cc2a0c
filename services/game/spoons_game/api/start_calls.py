"""The calls that come before a solo match. Any replica answers them from the database."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date, timedelta
from functools import partial

import structlog

from spoons.game.v1 import game_pb2 as pb
from spoons.game.v1 import table_pb2
from spoons_common.days import Calendar, end_of, parse_day
from spoons_common.identity import parse_match_id
from spoons_game.api.fields import Caller, Handlers, chosen, idempotency_key, invalid, parsed
from spoons_game.api.messages import GAMES, SPEEDS
from spoons_game.hosting.admission import StartGate
from spoons_game.results.deletions import DeletionList
from spoons_game.rules.daily import board_closes_at, require_in_archive
from spoons_game.rules.record import Record
from spoons_game.rules.setup import Game, Setup, Speed
from spoons_game.storage.replays import Replays
from spoons_game.storage.starts import NewMatch, NewMatches
from spoons_game.storage.unfinished import UnfinishedMatches

_log = structlog.get_logger()


class StartCalls:
    def __init__(
        self,
        store: NewMatches,
        unfinished: UnfinishedMatches,
        replays: Replays,
        gate: StartGate,
        deletions: DeletionList,
        calendar: Calendar,
        want_par: Callable[[date], None],
    ) -> None:
        self._want_par = want_par
        self._store = store
        self._unfinished = unfinished
        self._replays = replays
        self._gate = gate
        self._deletions = deletions
        self._calendar = calendar

    def handlers(self) -> Handlers:
        return {
            "GetDaily": self._get_daily,
            "ListUnfinished": self._list_unfinished,
            "StartMatch": self._start_match,
        }

    async def _get_daily(self, _: pb.GetDailyRequest, caller: Caller) -> pb.GetDailyResponse:
        now = self._calendar()
        today, yesterday = now.date(), now.date() - timedelta(days=1)
        self._want_par(today)
        reply = pb.GetDailyResponse(day=today.isoformat(), attempt=pb.ATTEMPT_AVAILABLE)
        reply.now.FromDatetime(now)
        reply.next_at.FromDatetime(end_of(today))
        if attempt := await self._store.ranked_attempt(caller.player_id, today):
            reply.attempt = pb.ATTEMPT_IN_PLAY if attempt.is_try_in_play else pb.ATTEMPT_SPENT
            reply.match_id = attempt.id
        if now < board_closes_at(yesterday):
            earlier = await self._store.ranked_attempt(caller.player_id, yesterday)
            reply.yesterdays_match_id = earlier.id if earlier and earlier.is_try_in_play else ""
        return reply

    async def _list_unfinished(
        self, _: pb.ListUnfinishedRequest, caller: Caller
    ) -> pb.ListUnfinishedResponse:
        reply = pb.ListUnfinishedResponse()
        for match in await self._unfinished.of(caller.player_id):
            reply.matches.add(
                match_id=match.id,
                day=match.day.isoformat() if match.day else "",
                speed=SPEEDS[match.speed],
                game=GAMES[match.game],
                challenge_of=match.challenge_of or "",
                started_at=match.started_at,
            )
        return reply

    async def _start_match(
        self, request: pb.StartMatchRequest, caller: Caller
    ) -> pb.StartMatchResponse:
        new = await self._wanted(request, caller.player_id)
        if not new.may_rank:  # Going back to a Daily starts nothing, so it is never turned away.
            self._gate.require_room(caller.address)
        new = replace(new, latest_deletion=await self._deletions.latest_now())
        match = await self._store.create(new, partial(self._gate.admit, caller.address))
        if new.day:
            self._want_par(new.day)
        if match.resumed:
            self._gate.starts.count(caller.address)
        else:
            day = new.day and new.day.isoformat()
            _log.info("match started", match_id=match.id, day=day, ranked=match.ranked)
        return pb.StartMatchResponse(match_id=match.id, ranked=match.ranked, resumed=match.resumed)

    async def _wanted(self, request: pb.StartMatchRequest, player_id: str) -> NewMatch:
        key, speed = (
            idempotency_key(request.idempotency_key),
            chosen(SPEEDS, request.speed, "speed"),
        )
        game = chosen(GAMES, request.game, "game") or Game.SPOONS
        now = self._calendar()
        if request.mode not in table_pb2.Mode.values():
            raise invalid("the mode is not one that this server knows")
        if request.mode == table_pb2.MODE_FRIENDS:
            raise invalid("a match with friends begins with CreateTable")
        if request.mode == table_pb2.MODE_TOURNAMENT:
            raise invalid("a tournament begins with CreateTournament")
        if request.mode == table_pb2.MODE_DAILY:
            if request.challenge:
                raise invalid("a challenge is practice: set the mode to MODE_PRACTICE")
            if game is not Game.SPOONS:
                raise invalid("a Daily is always Spoons: set the mode to MODE_PRACTICE")
            day = parsed(parse_day, request.day) if request.day else now.date()
            if day != now.date():
                require_in_archive(day, now)
            return NewMatch(player_id, key, Setup(), now, day, day == now.date(), request.unranked)
        if request.day:
            raise invalid("only a Daily has a day: set the mode to MODE_DAILY")
        if request.challenge:
            match_id = parsed(parse_match_id, request.challenge)
            old = Record.from_text((await self._replays.challenge(match_id)).record)
            return NewMatch(player_id, key, old.setup, now, seed=old.seed, challenge_of=match_id)
        return NewMatch(player_id, key, Setup(speed=speed or Speed.NORMAL, game=game), now)
