"""Players who see a match through whatever breaks, by trying again as the page does."""

import asyncio
import itertools
import random
import time
import uuid
from collections import Counter
from contextlib import suppress
from functools import partial

import aiohttp
import grpc

from spoons.game.v1.game_pb2 import VERDICT_OLD_EPOCH
from tests.support.command_socket import COMMANDS, SocketStub
from tests.support.friends import gather
from tests.support.grpc_web import WebStub
from tests.support.player import Player


class StaleStream(Exception):
    """It comes from an owner that does not yet know that the match has been taken over."""


PASSING_TROUBLE = (aiohttp.ClientError, asyncio.IncompleteReadError, TimeoutError, StaleStream)
# As in the page's `stream.ts`.
RETRY_SECONDS = (0, 0.1, 0.2, 0.3, 0.5, 1, 1, 1, 1, 1, 2)
JITTER_SECONDS = 0.15
SOCKET_SECONDS = 0.5


class AnyReplica:
    """With sockets, a command that one fails to answer is repeated as a call, as on the page."""

    def __init__(self, http, fleet, chance, *, has_sockets):
        self._stubs, self._chance = [WebStub(http, one.url) for one in fleet.games], chance
        self._sockets = [SocketStub(http, one.url) for one in fleet.games if has_sockets]
        self._next_socket_at = 0
        self.commands = Counter()

    def __getattr__(self, method):
        if method in COMMANDS:
            return partial(self._command, method)
        return getattr(self._chance.choice(self._stubs), method)

    async def _command(self, method, request, **options):
        if self._sockets and time.monotonic() >= self._next_socket_at:
            with suppress(grpc.aio.AioRpcError, ConnectionError, *PASSING_TROUBLE):
                async with asyncio.timeout(SOCKET_SECONDS):
                    socket = self._chance.choice(self._sockets)
                    reply = await getattr(socket, method)(request, **options)
                self.commands["on sockets"] += 1
                return reply
            self._next_socket_at = time.monotonic() + 1
            self.commands["left unanswered by sockets"] += 1
        self.commands["as calls"] += 1
        return await getattr(self._chance.choice(self._stubs), method)(request, **options)


class PatientPlayer(Player):
    def __init__(self, http, fleet, number, time_scale):
        chance = random.Random(number)
        super().__init__(AnyReplica(http, fleet, chance, has_sockets=number % 2))
        self.metadata.append(("x-forwarded-for", f"198.51.100.{number}"))
        self.finished = []  # The last snapshot of each match.
        self.stoppages = []  # When it lost a stream, why, and when it had another.
        self._chance, self._thinks = chance, 0.6 / time_scale
        self._failures = 0
        self._numbers = itertools.count(1) if number % 4 < 2 else None

    async def call(self, method, **fields):
        if "command" in fields and self._numbers:
            fields["command"]["number"] = next(self._numbers)
        for tries_left in (2, 1, 0):
            try:
                async with asyncio.timeout(1.2):
                    reply = await super().call(method, **fields)
                break
            except (grpc.aio.AioRpcError, *PASSING_TROUBLE):
                if not tries_left:
                    raise
        if "command" in fields and reply.receipt.verdict == VERDICT_OLD_EPOCH:
            raise StaleStream
        return reply

    async def play_alone(self):
        mode, key = "MODE_PRACTICE" if self.finished else "MODE_DAILY", uuid.uuid4().hex
        started = await self.keep_trying(lambda: self.start(mode, idempotency_key=key))
        await self.see_through(started.match_id)

    async def play_with(self, friend):
        code = await self.keep_trying(lambda: gather([self, friend], bots=2))
        table = await self.keep_trying(lambda: self.at_table("StartTable", code))
        await asyncio.gather(*(one.see_through(table.match_id) for one in (self, friend)))

    async def see_through(self, match_id):
        lost = None

        async def sit_down_and_play():
            nonlocal lost
            seat = await self.watch(match_id)
            if lost:
                self.stoppages.append((*lost, time.monotonic()))
            seat.thinks, self._failures = self._thinks, 0
            try:
                if seat.table.pause:
                    await seat.send("Resume")
                await seat.play_until(lambda: seat.scored)
            except Exception as error:
                is_status = isinstance(error, grpc.aio.AioRpcError)
                lost = time.monotonic(), error.details() if is_status else type(error).__name__
                raise
            finally:
                seat.leave()
            return seat.table

        self.finished.append(await self.keep_trying(sit_down_and_play))

    async def keep_trying(self, attempt):
        self._failures = 0
        while True:
            try:
                return await attempt()
            except aiohttp.ClientConnectorError:
                continue  # nginx goes straight on to another replica, and the page never knows.
            except grpc.aio.AioRpcError as error:
                # ABORTED: a Watch that was given up on reached a thawed replica after its successor.
                if error.code().name not in ("UNAVAILABLE", "ABORTED", "RESOURCE_EXHAUSTED"):
                    raise
            except PASSING_TROUBLE:
                pass
            wait = RETRY_SECONDS[min(self._failures, len(RETRY_SECONDS) - 1)]
            self._failures += 1
            await asyncio.sleep(wait + self._chance.uniform(0, JITTER_SECONDS))
