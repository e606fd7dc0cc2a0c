"""Keeps Python's cycle collector from stopping every match at once.

Left to itself it waits for objects to pile up. Under steady play they never do, so it runs seldom,
and then takes 50 ms or more over all that has been made since. But play leaves no cycles behind. So
what is new is set aside ten times a second, which costs nothing. The collector still runs if new
objects do pile up in that time, and it looks at everything only once memory has doubled.

grpcio does leave a small cycle after each call that it serves. Sweeping what is new frees those,
but takes about 6 ms at 1,000 matches, and doing it every time doubles the 99th percentile. So it
is tried now and then, and goes on only while it finds plenty.
"""

import asyncio
import gc
import sys

_SET_ASIDE_SECONDS = 0.1
_ROUNDS_PER_TRY = 25
_ROUNDS_PER_LOOK = 100
_PILE = 1000
_PLENTY = 50


async def collect_sparingly() -> None:
    gc.set_threshold(_PILE)
    freed = 0
    while True:
        gc.unfreeze()
        gc.collect()
        most_blocks = 2 * sys.getallocatedblocks()
        while sys.getallocatedblocks() <= most_blocks:
            for number in range(_ROUNDS_PER_LOOK):
                if freed >= _PLENTY or number % _ROUNDS_PER_TRY == 0:
                    freed = gc.collect(1)
                gc.freeze()
                await asyncio.sleep(_SET_ASIDE_SECONDS)
