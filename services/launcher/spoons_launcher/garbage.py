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
"""

import asyncio
import gc
import sys
from collections.abc import Callable

_SET_ASIDE_SECONDS = 0.1
_ROUNDS_PER_LOOK = 100
_PILE = 1000
_CALLS_WORTH_A_SWEEP = 5
# Each connection and each stream has a task. A match has three, and about 690 blocks of memory.
_BLOCKS_PER_TASK = 250


async def collect_sparingly(count_grpc_calls: Callable[[], int]) -> None:
    gc.set_threshold(_PILE)
    most_blocks = 0
    while True:
        gc.unfreeze()
        gc.collect()
        most_blocks = max(most_blocks, 2 * _blocks_besides_clients())
        while _blocks_besides_clients() <= most_blocks:
            for _ in range(_ROUNDS_PER_LOOK):
                gc.freeze()
                calls = count_grpc_calls()
                await asyncio.sleep(_SET_ASIDE_SECONDS)
                if count_grpc_calls() - calls >= _CALLS_WORTH_A_SWEEP:
                    gc.collect(1)


def _blocks_besides_clients() -> int:
    return sys.getallocatedblocks() - _BLOCKS_PER_TASK * len(asyncio.all_tasks())
