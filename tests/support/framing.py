"""Somebody else's site, which frames ours."""

from contextlib import asynccontextmanager

from aiohttp import web
from aiohttp.test_utils import RawTestServer


@asynccontextmanager
async def site_showing(html):
    """Gives its address. To a browser, `localhost` is another site than 127.0.0.1."""

    async def serve(_):
        return web.Response(
            text=f"<!doctype html><title>A blog</title>{html}", content_type="text/html"
        )

    async with RawTestServer(serve) as server:
        yield f"http://localhost:{server.port}/"


def frame_of(url):
    return f'<iframe src="{url}" width="390" height="640"></iframe>'
