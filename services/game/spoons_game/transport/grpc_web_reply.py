"""The response to one gRPC-Web call, in the mode that the client asked for."""

import base64

from aiohttp import HttpVersion11, web
from grpc import StatusCode

from spoons_game.transport import grpc_web_wire as wire
from spoons_game.transport.rpc import MAX_UNSENT_BYTES, RpcError

_OK = wire.trailers_frame(StatusCode.OK)
# Without these, nginx and compressing proxies hold a stream's frames back.
_UNBUFFERED = {"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"}


class Reply:
    """For a stream, it is the `Outlet`."""

    __slots__ = ("_chunked", "_headers", "_request", "_stream", "_text", "_transport")

    def __init__(self, request: web.Request, headers: dict[str, str], *, text: bool) -> None:
        self._request = request
        self._headers = headers
        self._text = text
        self._stream: web.StreamResponse | None = None

    def once(self, payload: bytes) -> web.Response:
        body = self._encode(wire.message_frame(payload) + _OK)
        return web.Response(body=body, headers=self._headers)

    async def open(self) -> None:
        if self._stream is None:
            self._stream = web.StreamResponse(headers=self._headers | _UNBUFFERED)
            self._transport = self._request.transport
            self._chunked = self._request.version >= HttpVersion11
            await self._stream.prepare(self._request)

    def write(self, payload: bytes) -> None:
        self._write(wire.message_frame(payload))

    async def end(self) -> web.StreamResponse:
        await self.open()
        return self._finish(_OK)

    def fail(self, error: RpcError) -> web.StreamResponse:
        if self._stream is not None:
            return self._finish(wire.trailers_frame(error.code, str(error)))
        # The protocol's trailers-only response.
        response = web.Response(headers=self._headers | wire.status_headers(error.code, str(error)))
        if error.code in (StatusCode.UNAVAILABLE, StatusCode.RESOURCE_EXHAUSTED):
            response.force_close()  # So that the retry may be balanced to another server.
        return response

    def hang_up(self) -> web.StreamResponse:
        """Drop unsent bytes too: a plain close would wait for a reader that may never read."""
        if self._request.transport is not None:
            self._request.transport.abort()
        return self._stream or web.Response()

    def _finish(self, trailers: bytes) -> web.StreamResponse:
        assert self._stream is not None
        self._write(trailers)
        return self._stream

    def _write(self, frame: bytes) -> None:
        """Straight to the socket. aiohttp's own write must be awaited, which takes a task."""
        transport = self._transport
        if transport is None or transport.is_closing():
            return
        data = self._encode(frame)
        transport.write(b"%x\r\n%b\r\n" % (len(data), data) if self._chunked else data)
        if transport.get_write_buffer_size() > MAX_UNSENT_BYTES:
            transport.abort()

    def _encode(self, frames: bytes) -> bytes:
        return base64.b64encode(frames) if self._text else frames
