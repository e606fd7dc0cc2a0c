"""A good request, and a large bad one, for every call and route."""

import secrets
import struct
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import aiohttp
from google.protobuf.json_format import ParseDict
from google.protobuf.message_factory import GetMessageClass

from spoons.game.v1 import game_pb2

_GAME = game_pb2.DESCRIPTOR.services_by_name["GameService"]
_LARGE = 60_000


@dataclass(frozen=True)
class Request:
    name: str
    method: str
    url: str
    body: bytes | None
    content_type: str
    token: Callable[[], str]

    async def send(self, http: aiohttp.ClientSession, address: str) -> bool:
        """Whether it was carried out. A stream is left as soon as it opens."""
        headers = {"authorization": f"Bearer {self.token()}", "x-forwarded-for": address}
        headers["content-type"] = self.content_type
        async with http.request(self.method, self.url, data=self.body, headers=headers) as reply:
            await (reply.content.readany() if self.name.startswith("Watch") else reply.read())
            return reply.ok and reply.headers.get("grpc-status", "0") == "0"


def game_call(url: str, name: str, token: str, values: Mapping[str, object]) -> Request:
    """With those of the values that its request has a field for."""
    kind = _GAME.methods_by_name[name].input_type
    filled = ParseDict(dict(values), GetMessageClass(kind)(), ignore_unknown_fields=True)
    message = filled.SerializeToString()
    body = struct.pack(">BI", 0, len(message)) + message
    path = f"{url}/{_GAME.full_name}/{name}"
    return Request(name, "POST", path, body, "application/grpc-web+proto", lambda: token)


def good_calls(
    url: str, token: str, own: Mapping[str, object], finished_id: str
) -> Iterator[Request]:
    """Leaving the table comes last, since the other calls need a place at it."""
    for name in sorted(_GAME.methods_by_name, key=lambda name: name == "LeaveTable"):
        is_shared = name in ("GetReplay", "GetChallenge")
        yield game_call(url, name, token, {"match_id": finished_id} if is_shared else own)


def bad_calls(url: str) -> Iterator[Request]:
    # Accents out of order are the slowest text to normalise. Each takes two bytes.
    large = "\u0301" * (_LARGE // 4) + "\u0316" * (_LARGE // 4)
    for name, method in _GAME.methods_by_name.items():
        text_fields = ("match_id", "code", "club_id", "day", "idempotency_key")
        field = next((one for one in text_fields if one in method.input_type.fields_by_name), None)
        values = {field: large} if field else {"command": {"match_id": large}}
        request = game_call(url, name, secrets.token_urlsafe(), values | {"mode": "MODE_DAILY"})
        if len(request.body or b"") < _LARGE:  # It has no field to fill.
            garbled = struct.pack(">BI", 0, _LARGE) + b"\xff" * _LARGE
            request = Request(
                name, "POST", request.url, garbled, request.content_type, request.token
            )
        yield request


def routes(
    url: str, description: Mapping[str, Any], values: Mapping[str, str], *, good: bool
) -> Iterator[Request]:
    """Those of the OpenAPI description. Each request has a new token."""
    for path, methods in description["paths"].items():
        for method in map(str.upper, methods):
            if good:
                query, body = f"players={values['player_id']}", b'{"name": "Kit"}'
            else:
                query, body = f"players={'x' * 7000}", b'{"name": "%s"}' % (b"x" * _LARGE)
            filled = path.format_map(values if good else dict.fromkeys(values, "x" * 300))
            yield Request(
                f"{method} {path}",
                method,
                f"{url}/api/v1{filled.removeprefix('/api/v1')}?{query}",
                body if method == "PATCH" or not good else None,
                "application/json",
                secrets.token_urlsafe,
            )
