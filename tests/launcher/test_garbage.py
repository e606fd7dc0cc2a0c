import asyncio
import gc
import weakref

import grpc
import pytest

from spoons_common.listener import Listener
from spoons_common.ports import listen
from spoons_launcher import garbage
from tests.support.waiting import eventually


class Knot:
    def __init__(self):
        self.itself = self


@pytest.fixture
def calls():
    return [0]


@pytest.fixture
async def blocks(monkeypatch, calls):
    """The collector's routine, run quickly, with a count of memory blocks that the test sets."""
    count, thresholds = [500_000], gc.get_threshold()
    monkeypatch.setattr(garbage.sys, "getallocatedblocks", lambda: count[0])
    monkeypatch.setattr(garbage, "_SET_ASIDE_SECONDS", 0)
    routine = asyncio.create_task(garbage.collect_sparingly(lambda: calls[0]))
    await asyncio.sleep(0)
    yield count
    routine.cancel()
    gc.unfreeze()
    gc.set_threshold(*thresholds)


async def test_a_cycle_that_was_set_aside_is_freed_once_memory_has_doubled(blocks):
    knot = Knot()
    for _ in range(300):
        await asyncio.sleep(0)
    left, knot = weakref.ref(knot), None
    gc.collect()
    assert left() is not None
    blocks[0] *= 3
    await eventually(lambda: left() is None)


async def test_memory_that_new_clients_account_for_brings_no_full_collection(blocks):
    knot = Knot()
    await asyncio.sleep(0)
    left, knot = weakref.ref(knot), None
    gone = asyncio.Event()
    clients = [asyncio.create_task(gone.wait()) for _ in range(3 * 1500)]
    blocks[0] += 690 * 1500
    for _ in range(300):
        await asyncio.sleep(0)
    assert left() is not None
    gone.set()
    await asyncio.gather(*clients)
    await eventually(lambda: left() is None)


async def test_a_flood_of_cycles_is_freed_as_it_comes(blocks):
    knots = [weakref.ref(Knot()) for _ in range(10_000)]
    assert sum(knot() is not None for knot in knots) < 2000


@pytest.mark.parametrize(("made", "swept"), [(1, False), (5, True)])
async def test_new_cycles_are_swept_only_while_grpc_calls_are_frequent(blocks, calls, made, swept):
    knot = weakref.ref(Knot())
    calls[0] += made
    await asyncio.sleep(0)
    assert (knot() is None) == swept


async def test_the_listener_counts_grpc_calls():
    listener = Listener(listen("127.0.0.1", 0, "--port"), "127.0.0.1", 0)
    async with listener.serving(), grpc.aio.insecure_channel(listener.grpc_address) as channel:
        for _ in range(3):
            with pytest.raises(grpc.aio.AioRpcError):
                await channel.unary_unary("/any.Service/Method")(b"")
    assert listener.count_grpc_calls() == 3
