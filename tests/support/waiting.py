import asyncio
import inspect


async def eventually(look, seconds=30):
    """The first true value that `look` gives. The time allowed only bounds a failure."""
    async with asyncio.timeout(seconds):
        while True:
            seen = look()
            if inspect.isawaitable(seen):
                seen = await seen
            if seen:
                return seen
            await asyncio.sleep(0.02)
