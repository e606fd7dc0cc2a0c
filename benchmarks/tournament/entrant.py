"""The modelled regular at one table, with its commands on a socket as the page's are."""

import asyncio
import itertools
import random
import time
from collections import defaultdict
from dataclasses import dataclass, field
from functools import partial

import aiohttp
from google.protobuf.message import Message

from examples.bot import Server, follow
from spoons.game.v1 import game_pb2 as game
from spoons.game.v1 import table_pb2 as table
from spoons.game.v1.socket_pb2 import SocketRequest, SocketResponse
from spoons_game.bots.collector import Collector
from spoons_game.par.modelled_player import REGULAR
from spoons_game.rules.cards import card, has_four_of_a_kind

# As on the page, a heartbeat needs no answer just after a command.
_SPOKE_SECONDS = 0.2


@dataclass
class Seen:
    """By all the entrants of one tournament. Times are seconds on the monotonic clock."""

    refusals: int = 0
    latencies: list[float] = field(default_factory=list)
    first_deals: dict[int, list[float]] = field(default_factory=lambda: defaultdict(list))
    at_tables: float = 0.0
    # What the wall has yet to show: first spoons by round, table and deal, and totals by player.
    grabs: dict[tuple[int, int, int], float] = field(default_factory=dict)
    totals: dict[str, tuple[int, float]] = field(default_factory=dict)


class Entrant:
    def __init__(self, http: aiohttp.ClientSession, url: str, token: str, seen: Seen) -> None:
        self.server = Server(http, url, token)
        self.points = 0
        self._connect = partial(http.ws_connect, f"{url}/spoons.game.v1.GameService/socket")
        self._token = token
        self._seen = seen
        self._numbers = itertools.count(1)
        self._spoke_at = self._pass_due = 0.0
        self._heartbeat = (0, 0.0)

    async def play(self, match_id: str, round_number: int, table_number: int) -> None:
        """The final is round 0."""
        self._table, self._outbox = table.Snapshot(), asyncio.Queue[bytes]()
        async with self._connect() as socket, asyncio.TaskGroup() as tasks:
            helpers = [
                tasks.create_task(self._speak(socket)),
                tasks.create_task(self._hear(socket)),
            ]
            began = await self._follow(match_id, round_number, table_number)
            self._seen.at_tables += time.monotonic() - began if round_number else 0
            for helper in helpers:
                helper.cancel()

    async def _follow(self, match_id: str, round_number: int, table_number: int) -> float:
        now_seen, seen, began, deals = self._table, self._seen, 0.0, 0
        collector, last_turn, timers = Collector(), None, list[asyncio.TimerHandle]()
        request = game.WatchRequest(match_id=match_id)
        async for reply in self.server.stream("Watch", request, game.WatchResponse):
            now = time.monotonic()
            for event in reply.events:
                follow(now_seen, event)
                if event.card_passed.card:
                    seen.latencies.append(now - self._pass_due)
                elif event.heartbeat.number:
                    self._heartbeat = (event.heartbeat.number, now)
                    if now - self._spoke_at > _SPOKE_SECONDS:
                        self._send("Acknowledge", game.AcknowledgeRequest(command=self._command()))
                elif event.HasField("spoon_taken"):
                    seen.grabs.setdefault((round_number, table_number, now_seen.deal), now)
            if len(now_seen.results) > deals:
                deals, collector = deals + 1, Collector()
                for timer in timers:
                    timer.cancel()
                timers.clear()
                if round_number:
                    self._note_points(now)
            if now_seen.phase == table.PHASE_OVER:
                break
            if now_seen.countdown_ms or now_seen.pause or now_seen.phase == table.PHASE_DEAL_OVER:
                continue
            if not began:
                seen.first_deals[round_number].append(began := now)
            if (turn := (now_seen.deal, now_seen.pickup, now_seen.phase)) != last_turn:
                is_news_of_a_spoon = (
                    last_turn is not None and last_turn[0] == turn[0] and last_turn[2] != turn[2]
                )
                last_turn = turn
                timers += self._plan(collector, is_news_of_a_spoon)
        for timer in timers:
            timer.cancel()
        return began

    def _plan(self, collector: Collector, is_news_of_a_spoon: bool) -> list[asyncio.TimerHandle]:
        hand, pace = list(map(card, self._table.hand)), REGULAR.pace
        median = pace.median_reaction if is_news_of_a_spoon else pace.median_pass
        wait, later = (
            median / 1000 * random.lognormvariate(0, 0.3),
            asyncio.get_running_loop().call_later,
        )
        if hand and (is_news_of_a_spoon or has_four_of_a_kind(hand)):
            return [
                later(wait, lambda: self._send("Grab", game.GrabRequest(command=self._command())))
            ]
        if len(hand) == 5:
            return [later(wait, self._pass, collector.choose(hand), time.monotonic() + wait)]
        return []

    def _pass(self, chosen: str, due: float) -> None:
        self._pass_due = min(due, time.monotonic())
        self._send(
            "Pass",
            game.PassRequest(command=self._command(), card=chosen, pickup=self._table.pickup),
        )

    def _note_points(self, now: float) -> None:
        viewer = self._table.viewer
        for grab in self._table.results[-1].grabs:
            if grab.seat == viewer:
                self.points += 100 + 150 * grab.four_of_a_kind
                self._seen.totals[self._table.seats[viewer].player_id] = (self.points, now)

    def _command(self) -> game.Command:
        now_seen, (heartbeat, heard_at) = self._table, self._heartbeat
        return game.Command(
            match_id=now_seen.match_id,
            epoch=now_seen.epoch,
            deal=now_seen.deal,
            number=next(self._numbers),
            heartbeat=heartbeat,
            heartbeat_age_ms=round(1000 * (time.monotonic() - heard_at)),
        )

    def _send(self, method: str, request: Message) -> None:
        self._spoke_at = time.monotonic()
        message = SocketRequest(
            method=method,
            request=request.SerializeToString(),
            authorization=f"Bearer {self._token}",
        )
        self._outbox.put_nowait(message.SerializeToString())

    async def _speak(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        while True:
            await socket.send_bytes(await self._outbox.get())

    async def _hear(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        async for reply in socket:
            self._seen.refusals += bool(SocketResponse.FromString(reply.data).code)
