"""A scripted player, over either protocol."""

import asyncio
import hashlib
import secrets
import time
from contextlib import contextmanager

import grpc
import pytest
from google.protobuf.message_factory import GetMessageClass

from spoons.game.v1 import table_pb2 as table
from spoons_game.bots.collector import Collector, patience_without_a_stock
from spoons_game.rules.cards import has_four_of_a_kind
from spoons_game.rules.chance import Chance
from tests.support.grpc_web import SERVICE

# A stream that a test ignores must stay open all the same, which it would not if it were freed.
_SEATED = set()


@contextmanager
def refused(code, saying=""):
    with pytest.raises(grpc.aio.AioRpcError) as caught:
        yield
    assert caught.value.code().name == code, caught.value.details()
    assert saying in caught.value.details()


def points_by_the_rules(snapshot):
    """Worked out from the deals that the player saw, without the score service."""
    grabs = [
        grab for result in snapshot.results for grab in result.grabs if grab.seat == snapshot.viewer
    ]
    won = snapshot.HasField("winner") and snapshot.winner == snapshot.viewer
    return 100 * len(grabs) + 150 * sum(grab.four_of_a_kind for grab in grabs) + 500 * won


class Player:
    def __init__(self, stub, token=None):
        self.stub = stub
        self.token = token or secrets.token_urlsafe()
        self.id = hashlib.sha256(self.token.encode()).hexdigest()[:32]
        self.metadata = [("authorization", f"Bearer {self.token}")]

    async def call(self, method, **fields):
        request = GetMessageClass(SERVICE.methods_by_name[method].input_type)(**fields)
        return await getattr(self.stub, method)(
            request, metadata=self.metadata, wait_for_ready=True
        )

    def stream(self, method, **fields):
        request = GetMessageClass(SERVICE.methods_by_name[method].input_type)(**fields)
        return getattr(self.stub, method)(request, metadata=self.metadata)

    async def start(self, mode="MODE_DAILY", **fields):
        return await self.call("StartMatch", mode=mode, **fields)

    async def at_table(self, method, code, **fields):
        return (await self.call(method, code=code, **fields)).table

    async def watch(self, match_id, **fields):
        seat = Seat(self, self.stream("Watch", match_id=match_id, **fields))
        await seat.until(lambda: seat.table)
        _SEATED.add(seat)
        return seat

    async def sit_down(self, mode="MODE_DAILY", **fields):
        return await self.watch((await self.start(mode, **fields)).match_id)

    async def play(self, mode="MODE_DAILY", **fields):
        """A whole match, until its result is recorded."""
        seat = await self.sit_down(mode, **fields)
        await seat.play_until(lambda: seat.scored)
        return seat


class Seat:
    """Keeps a snapshot up to date from a stream's events, and acknowledges its heartbeats."""

    def __init__(self, player, stream):
        self.player, self.table, self.events = player, None, []
        self.acknowledges = True
        self.grabs = True
        self.thinks = 0.0
        self._passed_at = float("-inf")
        self._stream, self._replies = stream, aiter(stream)

    @property
    def in_play(self):
        playing = self.table.phase in (table.PHASE_PASSING, table.PHASE_SCRAMBLE)
        return playing and not self.table.pause and not self.table.countdown_ms

    @property
    def over(self):
        return self.table.phase == table.PHASE_OVER

    @property
    def scored(self):
        """The result is recorded, and the points, which come separately, are final."""
        return self.table.score.recorded and not self.table.score.pending

    @property
    def _needs_a_spoon(self):
        own = self.table.seats[self.table.viewer]
        return bool(self.table.hand) and not own.has_spoon

    def leave(self):
        self._stream.cancel()
        _SEATED.discard(self)

    async def send(self, method, command=(), **fields):
        now = {"match_id": self.table.match_id, "epoch": self.table.epoch, "deal": self.table.deal}
        now["owner"] = self.table.owner
        return (await self.player.call(method, command=now | dict(command), **fields)).receipt

    async def pass_card(self, card, **fields):
        self._passed_at = time.monotonic()
        return await self.send("Pass", **{"card": card, "pickup": self.table.pickup} | fields)

    async def until(self, reached):
        while not reached():
            await self._take(await anext(self._replies))

    async def until_the_end(self):
        async for reply in self._replies:
            await self._take(reply)

    async def play_until(self, reached):
        chance, tried = Chance(self.player.token.encode(), "patience"), None
        with_stock = Collector()
        without = Collector(patience_without_a_stock(len(self.table.seats), chance))
        while not reached():
            now = self.table
            turn = (now.deal, now.pickup, now.phase, self.in_play)
            if self.in_play and turn != tried and self._needs_a_spoon:
                await self._move(without if now.no_stock else with_stock)
            tried = turn
            await self._take(await anext(self._replies))

    async def _move(self, collector):
        await asyncio.sleep(self.thinks)
        hand = list(self.table.hand)
        four = has_four_of_a_kind(hand)
        if self.grabs and (four or self.table.phase == table.PHASE_SCRAMBLE):
            await self.send("Grab")
        elif len(hand) == (4 if self.table.no_stock else 5):
            await self.pass_card(hand[0] if four else collector.choose(hand))

    async def _take(self, reply):
        for event in reply.events:
            self.events.append(event)
            match event.WhichOneof("kind"):
                case "snapshot":
                    self.table = table.Snapshot()
                    self.table.CopyFrom(event.snapshot)
                case "heartbeat" if time.monotonic() - self._passed_at < 0.2:
                    pass  # As on the page: the pass has just said that the player is here.
                case "heartbeat" if self.acknowledges and not self.over:
                    await self.send("Acknowledge", {"heartbeat": event.heartbeat.number})
                case "card_passed" if event.card_passed.card:
                    self.table.hand.remove(event.card_passed.card)
                case "card_picked_up" if event.card_picked_up.card:
                    self.table.hand.append(event.card_picked_up.card)
                    self.table.pickup = event.card_picked_up.pickup
                case "spoon_taken":
                    self.table.phase = table.PHASE_SCRAMBLE
                    self.table.seats[event.spoon_taken.seat].has_spoon = True
                case "stand_in":
                    self.table.seats[event.stand_in.seat].stand_in = event.stand_in.playing
                case "score":
                    self.table.score.CopyFrom(event.score)
