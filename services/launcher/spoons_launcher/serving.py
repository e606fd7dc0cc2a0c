"""Runs one service or both until a signal says to stop."""

import asyncio
import hashlib
import os
import secrets
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, aclosing, suppress
from typing import TypeAlias

import structlog
import uvloop
from prometheus_client import GCCollector, Info, ProcessCollector

from spoons_common.background import Background
from spoons_common.errors import CannotRun
from spoons_common.net.listener import Listener, Service
from spoons_common.net.ports import is_loopback, listen
from spoons_common.postgres.database import DatabaseUnavailable
from spoons_common.postgres.migrations import Schema
from spoons_common.postgres.url import DatabaseUrl
from spoons_common.version import VERSION
from spoons_launcher.databases import Place
from spoons_launcher.process.garbage import collect_as_it_piles_up, collect_sparingly
from spoons_launcher.process.gc_pauses import report_longest_pause
from spoons_launcher.process.open_files import allow_many_connections
from spoons_launcher.process.stopping import on_stop
from spoons_launcher.upgrade import upgrade

_log = structlog.get_logger()

Opener: TypeAlias = Callable[[Listener], Sequence[AbstractAsyncContextManager[Service]]]


def claim_ports(host: str, port: int, grpc_host: str, grpc_port: int) -> socket.socket:
    """grpcio binds its own port later. Trying that one now makes for a clearer error."""
    http = listen(host, port, "--port")
    listen(grpc_host, grpc_port, "--grpc-port").close()
    return http


def shared_token(given: str, host: str, database_url: DatabaseUrl) -> str:
    """The service token for a service that runs by itself."""
    if given:
        return given
    if not is_loopback(host):
        raise CannotRun(
            f"A service that listens on {host} needs a secret: give both services the same"
            " --service-token or SPOONS_SERVICE_TOKEN."
        )
    # Two services on one machine can agree on this, and whoever knows the URL can write anyway.
    return hashlib.sha256(f"service token for {database_url.dsn}".encode()).hexdigest()


def private_token(given: str) -> str:
    """The service token for both services in one process, where nobody else need know it."""
    return given or secrets.token_urlsafe()


def serve(
    http: socket.socket,
    grpc: tuple[str, int],
    place: Place,
    schemas: Sequence[Schema],
    open_services: Opener,
    on_ready: Callable[[Listener], None],
    *,
    hosts_matches: bool = True,
) -> None:
    async def run() -> None:
        task, loop = asyncio.current_task(), asyncio.get_running_loop()
        assert task is not None
        on_stop(lambda: loop.is_closed() or loop.call_soon_threadsafe(task.cancel))
        await upgrade(place, schemas, lambda: _log.info("Spoons is starting", version=VERSION))
        listener = Listener(http, *grpc)
        Info("spoons_build", "Which release this is.", registry=listener.metrics).info(
            {"version": VERSION}
        )
        ProcessCollector(registry=listener.metrics)
        GCCollector(registry=listener.metrics)
        async with AsyncExitStack() as stack:
            services = [await stack.enter_async_context(one) for one in open_services(listener)]
            await stack.enter_async_context(listener.serving(*services))
            on_ready(listener)
            if place.backups:
                background = await stack.enter_async_context(aclosing(Background()))
                background.start(place.backups.add_daily(place.url))
            # After the first collection, which clears up from the start.
            loop.call_soon(report_longest_pause, listener.metrics)
            if hosts_matches:
                await collect_sparingly(listener.count_grpc_calls)
            else:
                await collect_as_it_piles_up()

    allow_many_connections()
    try:
        with suppress(asyncio.CancelledError):
            uvloop.run(run())
    except DatabaseUnavailable as error:
        raise CannotRun(f"Lost the database while starting: {error}.") from None


def open_browser(url: str) -> None:
    """Only for a person at a desktop: with no display, a text browser would take the terminal."""
    has_display = sys.platform == "darwin" or {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys()
    if sys.stdin.isatty() and sys.stdout.isatty() and has_display:
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
