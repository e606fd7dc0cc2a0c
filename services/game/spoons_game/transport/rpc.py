"""Methods that do not know which protocol carries them."""

from collections.abc import AsyncGenerator, Awaitable, Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

import structlog
from google.protobuf.message import DecodeError, Message
from grpc import StatusCode

_log = structlog.get_logger()


class RpcError(Exception):
    def __init__(self, code: StatusCode, message: str) -> None:
        super().__init__(message)
        self.code = code


@dataclass(frozen=True, slots=True)
class Call:
    authorization: str | None


@dataclass(frozen=True, slots=True)
class Unary:
    request_type: type[Message]
    handle: Callable[[Any, Call], Awaitable[Message]]


@dataclass(frozen=True, slots=True)
class ServerStream:
    """Its handler yields messages already serialised, so that it can count what is unsent."""

    request_type: type[Message]
    handle: Callable[[Any, Call], AsyncGenerator[bytes, None]]


Method: TypeAlias = Unary | ServerStream


def parse_request(method: Method, payload: bytes) -> Message:
    try:
        return method.request_type.FromString(payload)
    except DecodeError:
        name = method.request_type.__name__
        raise RpcError(StatusCode.INTERNAL, f"the message is not a valid {name}") from None


def as_rpc_error(error: Exception) -> RpcError:
    """A fault of the server's own is logged, and the client gets no detail."""
    if isinstance(error, RpcError):
        return error
    _log.error("call failed", exc_info=error)
    return RpcError(StatusCode.UNKNOWN, "the server failed; its log has the cause")
