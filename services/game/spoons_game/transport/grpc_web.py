"""Serves methods over gRPC-Web from aiohttp. It knows nothing about Spoons."""

import asyncio
import base64
from collections.abc import Collection, Mapping
from contextlib import aclosing, suppress

from aiohttp import web
from aiohttp.http import HttpProcessingError
from google.protobuf.message import Message
from grpc import StatusCode

from spoons_game.transport import grpc_web_wire as wire
from spoons_game.transport.rpc import (
    Call,
    Method,
    RpcError,
    ServerStream,
    Unary,
    as_rpc_error,
    parse_request,
)

_BINARY, _TEXT = "application/grpc-web", "application/grpc-web-text"
_CONTENT_TYPES = {_BINARY, _TEXT, f"{_BINARY}+proto", f"{_TEXT}+proto"}
_OK = wire.trailers_frame(StatusCode.OK)
# Without these, nginx and compressing proxies hold a stream's frames back.
_UNBUFFERED = {"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"}


class GrpcWeb:
    def __init__(
        self, service: str, methods: Mapping[str, Method], allowed_origins: Collection[str]
    ) -> None:
        self._methods = {f"/{service}/{name}": method for name, method in methods.items()}
        self._allowed_origins = allowed_origins

    def mount(self, app: web.Application) -> None:
        # A service's name always has a dot in it, which tells it from the page's paths.
        resource = app.router.add_resource(r"/{service:\w+\.[\w.]+}/{method:\w+}")
        resource.add_route("POST", self._on_call)
        resource.add_route("OPTIONS", self._on_preflight)

    async def _on_preflight(self, request: web.Request) -> web.Response:
        cors = self._cors(request)
        if not cors:
            return web.Response(status=403, text="This origin is not among --allowed-origins.\n")
        wanted = request.headers.get("Access-Control-Request-Headers", "")
        allowances = {
            "Access-Control-Allow-Methods": "POST",
            "Access-Control-Allow-Headers": wanted if wanted.isascii() else "",
            "Access-Control-Max-Age": "7200",
        }
        return web.Response(status=204, headers=cors | allowances)

    async def _on_call(self, request: web.Request) -> web.StreamResponse:
        headers = self._cors(request)
        if request.content_type not in _CONTENT_TYPES:
            refusal = f"The content type must be {_BINARY} or {_TEXT}, with or without +proto.\n"
            return web.Response(status=415, text=refusal, headers=headers)
        reply = _Reply(request, headers)
        try:
            seconds = wire.timeout_seconds(request.headers.get("grpc-timeout"))
            if seconds is None:  # Most calls, and a deadline's timer is a tenth of their cost.
                return await self._answer(request, reply)
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    return await self._answer(request, reply)
            raise RpcError(StatusCode.DEADLINE_EXCEEDED, "the call outlived its grpc-timeout")
        except ConnectionError:
            return reply.hang_up()
        except asyncio.CancelledError:
            reply.hang_up()
            raise
        except Exception as error:
            return await reply.fail(as_rpc_error(error))

    async def _answer(self, request: web.Request, reply: "_Reply") -> web.StreamResponse:
        method = self._methods.get(request.path)
        if method is None:
            raise RpcError(StatusCode.UNIMPLEMENTED, f"there is no method {request.path[:200]}")
        message = parse_request(method.request_type, await _read_message(request))
        forwarded_for = ",".join(request.headers.getall("X-Forwarded-For", ()))
        call = Call(request.headers.get("Authorization"), request.remote or "", forwarded_for)
        if isinstance(method, Unary):
            return reply.once(await method.handle(message, call))
        return await reply.stream(method, message, call)

    def _cors(self, request: web.Request) -> dict[str, str]:
        origin = request.headers.get("Origin")
        if origin is None or not ("*" in self._allowed_origins or origin in self._allowed_origins):
            return {}
        return {
            "Access-Control-Allow-Origin": origin if origin in self._allowed_origins else "*",
            "Access-Control-Expose-Headers": "grpc-status, grpc-message",
            "Vary": "Origin",
        }


async def _read_message(request: web.Request) -> bytes:
    limit = request.client_max_size
    if (request.content_length or 0) > limit:
        raise wire.too_large(limit)
    try:
        body = await request.read()
    except web.HTTPRequestEntityTooLarge:
        raise wire.too_large(limit) from None
    except (web.RequestPayloadError, HttpProcessingError):
        raise RpcError(StatusCode.INTERNAL, "the request's body cannot be read") from None
    is_text = request.content_type.startswith(_TEXT)
    return wire.only_message(wire.from_text(body) if is_text else body, limit)


class _Reply:
    """The response to one call, in the mode that the client asked for."""

    def __init__(self, request: web.Request, headers: dict[str, str]) -> None:
        self._request = request
        self._text = request.content_type.startswith(_TEXT) or _TEXT in request.headers.get(
            "Accept", ""
        )
        self._headers = headers | {"Content-Type": f"{_TEXT if self._text else _BINARY}+proto"}
        self._stream: web.StreamResponse | None = None

    def once(self, payload: bytes) -> web.Response:
        body = self._encode(wire.message_frame(payload) + _OK)
        return web.Response(body=body, headers=self._headers)

    async def stream(
        self, method: ServerStream, message: Message, call: Call
    ) -> web.StreamResponse:
        async with aclosing(method.handle(message, call)) as payloads:
            async for payload in payloads:
                await self._write(wire.message_frame(payload))
        return await self._write(_OK)

    async def fail(self, error: RpcError) -> web.StreamResponse:
        if self._stream is None:  # The protocol's trailers-only response.
            status = wire.status_headers(error.code, str(error))
            response = web.Response(headers=self._headers | status)
            if error.code in (StatusCode.UNAVAILABLE, StatusCode.RESOURCE_EXHAUSTED):
                response.force_close()  # So that the retry may be balanced to another server.
            return response
        try:
            return await self._write(wire.trailers_frame(error.code, str(error)))
        except ConnectionError:
            return self.hang_up()

    def hang_up(self) -> web.StreamResponse:
        """Drop unsent bytes too: a plain close would wait for a reader that may never read."""
        if self._request.transport is not None:
            self._request.transport.abort()
        return self._stream or web.Response()

    async def _write(self, frame: bytes) -> web.StreamResponse:
        if self._stream is None:
            self._stream = web.StreamResponse(headers=self._headers | _UNBUFFERED)
            await self._stream.prepare(self._request)
        await self._stream.write(self._encode(frame))
        return self._stream

    def _encode(self, frames: bytes) -> bytes:
        return base64.b64encode(frames) if self._text else frames
