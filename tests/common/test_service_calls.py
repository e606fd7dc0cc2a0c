import asyncio
from contextlib import suppress

from spoons_common.service_calls import open_channel
from tests.support.waiting import eventually


async def test_a_channel_keeps_trying_a_peer_that_is_down_without_backing_off_for_long():
    """With no cap on the back-off, the thirteenth try would come after a minute and a half."""
    tries = []

    def hang_up(_, writer):
        tries.append(writer.close())

    server = await asyncio.start_server(hang_up, "127.0.0.1", 0)
    async with server, open_channel(f"127.0.0.1:{server.sockets[0].getsockname()[1]}") as channel:
        waiting = asyncio.create_task(channel.channel_ready())
        await eventually(lambda: len(tries) >= 13, seconds=40)
        waiting.cancel()
        with suppress(asyncio.CancelledError):
            await waiting
