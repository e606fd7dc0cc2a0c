"""One HTTP port and one gRPC port, in front of one service or both."""

import socket
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Protocol

import grpc
from aiohttp import web
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, generate_latest

from spoons_common.errors import CannotRun
from spoons_common.net.http_server import serving_http
from spoons_common.net.ports import address, reachable_host

MAX_BODY_BYTES = 64 * 1024
# Room for 500 results of the longest match that the rules allow.
_MAX_GRPC_BYTES = 256 * 1024
_GRPC_STOP_SECONDS = 1.0
_HTTP_STOP_SECONDS = 2.0

_GRPC_OPTIONS = (
    # By default grpcio shares a busy port with its owner, and says nothing.
    ("grpc.so_reuseport", 0),
    ("grpc.max_receive_message_length", _MAX_GRPC_BYTES),
    # These end connections that never say a word, and those whose other end has gone silent.
    ("grpc.server_handshake_timeout_ms", 25_000),
    ("grpc.keepalive_time_ms", 15_000),
    ("grpc.http2.ping_timeout_ms", 10_000),
    ("grpc.keepalive_permit_without_calls", 1),
    ("grpc.http2.min_ping_interval_without_data_ms", 5000),
)


class Service(Protocol):
    grpc_name: str

    def mount(self, app: web.Application, server: grpc.aio.Server) -> None:
        """Add this service's routes and methods."""

    async def why_not_ready(self) -> str | None:
        """The reason to send requests elsewhere, if there is one."""

    async def drain(self) -> None:
        """Prepare to stop. Requests are still being served."""


class _CallCounter(grpc.GenericRpcHandler):
    """Is offered every call first, and takes none."""

    calls = 0

    def service(self, handler_call_details: grpc.HandlerCallDetails) -> None:
        self.calls += 1


class Listener:
    def __init__(self, http: socket.socket, grpc_host: str, grpc_port: int) -> None:
        self.metrics = CollectorRegistry()
        self._http = http
        self._counter = _CallCounter()
        self._grpc = grpc.aio.server(handlers=[self._counter], options=_GRPC_OPTIONS)
        self._services: Sequence[Service] = ()
        self._stopping = False
        try:
            grpc_port = self._grpc.add_insecure_port(address(grpc_host, grpc_port))
        except RuntimeError:
            raise CannotRun(f"Cannot listen for gRPC on {address(grpc_host, grpc_port)}.") from None
        host, port = http.getsockname()[:2]
        self.url = f"http://{address(reachable_host(host), port)}"
        self.grpc_port = grpc_port
        self.grpc_address = address(reachable_host(grpc_host), grpc_port)

    def count_grpc_calls(self) -> int:
        return self._counter.calls

    @asynccontextmanager
    async def serving(self, *services: Service) -> AsyncIterator[None]:
        self._services = services
        app = web.Application(client_max_size=MAX_BODY_BYTES)
        app.router.add_get("/healthz", self._on_healthz)
        app.router.add_get("/readyz", self._on_readyz)
        app.router.add_get("/metrics", self._on_metrics)
        for service in services:
            service.mount(app, self._grpc)
        grpc_health = await self._add_health_and_reflection()
        async with AsyncExitStack() as stack:
            await self._grpc.start()
            stack.push_async_callback(self._grpc.stop, _GRPC_STOP_SECONDS)
            await stack.enter_async_context(serving_http(app, self._http, _HTTP_STOP_SECONDS))
            try:
                yield
            finally:
                # Before aiohttp's own clean-up, which stops reading requests first of all.
                self._stopping = True
                await grpc_health.enter_graceful_shutdown()
                for service in services:
                    await service.drain()

    async def _add_health_and_reflection(self) -> health.aio.HealthServicer:
        names = [service.grpc_name for service in self._services]
        servicer = health.aio.HealthServicer()
        for name in names:
            await servicer.set(name, health_pb2.HealthCheckResponse.SERVING)
        health_pb2_grpc.add_HealthServicer_to_server(servicer, self._grpc)
        reflection.enable_server_reflection(
            [*names, health.SERVICE_NAME, reflection.SERVICE_NAME], self._grpc
        )
        return servicer

    async def _on_healthz(self, _: web.Request) -> web.Response:
        """An answer shows that the event loop is turning, which is all that a restart can cure."""
        return web.Response(text="ok\n")

    async def _on_readyz(self, _: web.Request) -> web.Response:
        if self._stopping:
            return web.Response(status=503, text="stopping\n")
        for service in self._services:
            if reason := await service.why_not_ready():
                return web.Response(status=503, text=f"{reason}\n")
        return web.Response(text="ready\n")

    async def _on_metrics(self, _: web.Request) -> web.Response:
        body = generate_latest(self.metrics)
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_LATEST})
