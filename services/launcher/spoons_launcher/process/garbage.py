"""Keeps Python's cycle collector from stopping every match at once.

Left to itself it waits for objects to pile up. Under steady play they never do, so it runs seldom,
and then takes 50 ms or more over all that has been made since. But play leaves no cycles behind. So
what is new is set aside ten times a second, which costs nothing. The collector still runs if new
objects do pile up in that time. It looks at everything, which takes 300 ms or more, only once the
memory that clients do not account for has doubled. A replica that is merely filling up has no
garbage to find, and can least afford the stop.

grpcio does leave a small cycle after each call that it serves. Sweeping what is new frees those,
but takes about 6 ms at 1,000 matches, and doing it every time doubles the 99th percentile. So it
is done only while such calls come thick and fast.

A bug could leave a few cycles that each hold much memory, which a count of blocks would not show.
So it also looks at everything once the resident memory besides the clients' has grown by a quarter.
"""

import asyncio
import ctypes
import gc
import itertools
import sys
from collections.abc import Callable

import psutil

_SET_ASIDE_SECONDS = 0.1
_ROUNDS_PER_LOOK = 100
_PILE = 1000
# More than come and go as a thousand clients of the feed are answered.
_PILE_WITH_NO_MATCHES = 50_000
_CALLS_WORTH_A_SWEEP = 5
# Each connection, stream and socket has a task. These allow for a match with no socket, which has
# three, and about 690 blocks of memory. One with a socket has five, and takes less for each.
_BLOCKS_PER_TASK = 250
_BYTES_PER_TASK = 32 * 1024
_GROWTH = 1.25
# Counting tasks takes a while, so it waits until this much more is resident.
_BYTES_WORTH_A_COUNT = 2**20
# glibc keeps what is freed, and each collection would then begin from the last one's peak.
_malloc_trim = getattr(ctypes.CDLL(None), "malloc_trim", lambda _: 0)


async def collect_sparingly(count_grpc_calls: Callable[[], int]) -> None:
    gc.set_threshold(_PILE)
    memory = _Memory()
    while True:
        gc.unfreeze()
        gc.collect()
        _malloc_trim(0)
        memory.note_what_is_live()
        for round_number in itertools.count(1):
            gc.freeze()
            calls = count_grpc_calls()
            await asyncio.sleep(_SET_ASIDE_SECONDS)
            if count_grpc_calls() - calls >= _CALLS_WORTH_A_SWEEP:
                gc.collect(1)
            if memory.has_grown(count_blocks=round_number % _ROUNDS_PER_LOOK == 0):
                break


async def collect_as_it_piles_up() -> None:
    """For the score service by itself, whose queries leave cycles, and which holds up no match."""
    gc.set_threshold(_PILE_WITH_NO_MATCHES)
    await asyncio.Event().wait()


class _Memory:
    """Whether there is much more in use than clients and the last full collection explain."""

    def __init__(self) -> None:
        self._process = psutil.Process()
        self._most_blocks = self._most_bytes = self._count_at_bytes = 0

    def note_what_is_live(self) -> None:
        tasks, resident = len(asyncio.all_tasks()), self._process.memory_info().rss
        blocks = sys.getallocatedblocks() - _BLOCKS_PER_TASK * tasks
        self._most_blocks = max(self._most_blocks, 2 * blocks)
        self._most_bytes = int(_GROWTH * resident) - _BYTES_PER_TASK * tasks
        self._count_at_bytes = resident + _BYTES_WORTH_A_COUNT

    def has_grown(self, *, count_blocks: bool) -> bool:
        if (resident := self._process.memory_info().rss) > self._count_at_bytes:
            self._count_at_bytes = resident + _BYTES_WORTH_A_COUNT
            if resident > self._most_bytes + _BYTES_PER_TASK * len(asyncio.all_tasks()):
                return True
        return count_blocks and sys.getallocatedblocks() > (
            self._most_blocks + _BLOCKS_PER_TASK * len(asyncio.all_tasks())
        )
