import asyncio
import gc
import weakref

import pytest

from spoons_launcher import garbage
from tests.support.waiting import eventually


class Knot:
    def __init__(self):
        self.itself = self


@pytest.fixture
async def blocks(monkeypatch):
    """The collector's routine, run quickly, with a count of memory blocks that the test sets."""
    count, thresholds = [1000], gc.get_threshold()
    monkeypatch.setattr(garbage.sys, "getallocatedblocks", lambda: count[0])
    monkeypatch.setattr(garbage, "_SET_ASIDE_SECONDS", 0)
    routine = asyncio.create_task(garbage.collect_sparingly())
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


async def test_a_flood_of_cycles_is_freed_as_it_comes(blocks):
    knots = [weakref.ref(Knot()) for _ in range(10_000)]
    assert sum(knot() is not None for knot in knots) < 2000


async def test_a_steady_flow_of_cycles_is_swept_and_a_quiet_spell_seldom_is(blocks, monkeypatch):
    sweeps, collect = [], gc.collect
    monkeypatch.setattr(
        garbage.gc, "collect", lambda *young: sweeps.append(young) or collect(*young)
    )
    for _ in range(100):
        await asyncio.sleep(0)
    assert len(sweeps) < 10
    for _ in range(50):
        knots = [weakref.ref(Knot()) for _ in range(100)]
        await asyncio.sleep(0)
    assert not any(knot() for knot in knots)
