"""A gRPC-Web client with the shape of a grpcio stub. It shares no code with the server."""

import struct
from functools import partial
from urllib.parse import unquote

import grpc
from google.protobuf.message_factory import GetMessageClass

from spoons.game.v1 import game_pb2

SERVICE = game_pb2.DESCRIPTOR.services_by_name["GameService"]
CODES = {code.value[0]: code for code in grpc.StatusCode}


def frame(payload, flags=0):
    return struct.pack(">BI", flags, len(payload)) + payload


def frames_of(body):
    while body:
        flags, length = struct.unpack_from(">BI", body)
        yield flags, body[5 : 5 + length]
        body = body[5 + length :]


def trailers_of(payload):
    return dict(line.split(": ", 1) for line in payload.decode().splitlines())


def check_status(number, message):
    if number:
        nothing = grpc.aio.Metadata()
        raise grpc.aio.AioRpcError(CODES[number], nothing, nothing, message)


def _check(status):
    check_status(int(status["grpc-status"]), unquote(status.get("grpc-message", "")))


class WebStub:
    def __init__(self, http, url):
        self._http, self._url = http, url

    def __getattr__(self, name):
        method = SERVICE.methods_by_name[name]
        return partial(_Call if method.server_streaming else _unary, self._http, self._url, method)


async def _unary(*arguments, **options):
    (reply,) = [reply async for reply in _Call(*arguments, **options)]
    return reply


class _Call:
    def __init__(self, http, url, method, request, metadata=(), **_):
        self._reply_type = GetMessageClass(method.output_type)
        self._response = None
        self._post = partial(
            http.post,
            f"{url}/{SERVICE.full_name}/{method.name}",
            data=frame(request.SerializeToString()),
            headers={"content-type": "application/grpc-web+proto", **dict(metadata)},
        )

    async def __aiter__(self):
        async with self._post() as self._response:
            self._response.raise_for_status()
            if "grpc-status" in self._response.headers:
                _check(self._response.headers)
            while True:
                flags, length = struct.unpack(">BI", await self._response.content.readexactly(5))
                payload = await self._response.content.readexactly(length)
                if flags:
                    _check(trailers_of(payload))
                    return
                yield self._reply_type.FromString(payload)

    def cancel(self):
        if self._response:
            self._response.close()
