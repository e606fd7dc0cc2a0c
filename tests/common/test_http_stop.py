"""What a stop does to requests that are under way."""

import asyncio
import socket
import time
from contextlib import asynccontextmanager

from aiohttp import web

from spoons_common.net.http_server import serving_http


@asynccontextmanager
async def stopping_during(work, stop_seconds):
    """The server stops as the block ends. Gives the client's end of the connection."""
    begun = asyncio.Event()

    async def handle(_):
        begun.set()
        await work()
        return web.Response(text="done")

    app = web.Application()
    app.router.add_get("/", handle)
    listening = socket.create_server(("127.0.0.1", 0))
    async with serving_http(app, listening, stop_seconds):
        reader, writer = await asyncio.open_connection(*listening.getsockname())
        writer.write(b"GET / HTTP/1.1\r\nHost: spoons\r\n\r\n")
        await begun.wait()
        reply = asyncio.create_task(reader.read())
        reply.add_done_callback(lambda _: writer.close())
        yield reply


async def test_a_request_that_ends_in_time_is_answered():
    async with stopping_during(lambda: asyncio.sleep(0.05), stop_seconds=600) as reply:
        pass

    assert (await reply).endswith(b"done")


async def test_a_request_that_does_not_is_cancelled_and_cut_off():
    forever = asyncio.Future()
    async with stopping_during(lambda: forever, stop_seconds=0.01) as reply:
        pass

    assert await reply == b""
    assert forever.cancelled()


async def test_a_request_that_ends_just_as_the_time_is_up_logs_no_error(caplog):
    async with stopping_during(lambda: asyncio.sleep(0.1), stop_seconds=0.1) as reply:
        # A busy turn of the event loop, after which both are due at once.
        asyncio.get_running_loop().call_later(0.05, time.sleep, 0.15)
    await reply

    assert not [record for record in caplog.records if record.levelname == "ERROR"]
