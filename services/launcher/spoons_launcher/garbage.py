"""Keeps Python's cycle collector from stopping every match at once.

Left to itself it waits for objects to pile up. Under steady play they never do, so it runs seldom,
and then takes 50 ms or more over all that has been made since. But the only cycles here are the
short-lived ones that grpcio leaves after each call. So ten times a second it looks at what is new,
and sets aside whatever is still in use. It looks at everything only once memory has doubled.
"""

import asyncio
import gc
import sys

_SET_ASIDE_SECONDS = 0.1
_ROUNDS_PER_LOOK = 100


async def collect_sparingly() -> None:
    while True:
        gc.unfreeze()
        gc.collect()
        most_blocks = 2 * sys.getallocatedblocks()
        while sys.getallocatedblocks() <= most_blocks:
            for _ in range(_ROUNDS_PER_LOOK):
                gc.collect(1)
                gc.freeze()
                await asyncio.sleep(_SET_ASIDE_SECONDS)
