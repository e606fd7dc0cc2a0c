"""Reading requests: who sent one, and the fields that several of them have."""

import re
from collections.abc import Callable, Coroutine, Mapping
from typing import Any, NamedTuple, TypeAlias, TypeVar
from uuid import UUID

from google.protobuf.message import Message
from grpc import StatusCode

from spoons_game.rpc.methods import RpcError

T = TypeVar("T")

_KEY = re.compile(r"[A-Za-z0-9._~-]{0,64}")


class Caller(NamedTuple):
    player_id: str
    address: object  # What their calls count against.


# By the name of the method. These are for calls that any replica answers from the database.
Handlers: TypeAlias = dict[str, Callable[[Any, Caller], Coroutine[Any, Any, Message]]]


def invalid(message: str) -> RpcError:
    return RpcError(StatusCode.INVALID_ARGUMENT, message)


def parsed(parse: Callable[[str], T], field: str) -> T:
    try:
        return parse(field)
    except ValueError as error:
        raise invalid(str(error)) from None


def idempotency_key(field: str) -> str | None:
    if not _KEY.fullmatch(field):
        raise invalid("an idempotency key is up to 64 URL-safe characters")
    return field or None


def chosen(numbers: Mapping[T, int], field: int, what: str) -> T | None:
    """The one that an enum field names, or None if it is unspecified."""
    choice = next((one for one, number in numbers.items() if number == field), None)
    if field and choice is None:
        raise invalid(f"the {what} is not one that this server knows")
    return choice


def uuid_of(field: str, what: str) -> str:
    try:
        return str(UUID(field.strip()))
    except ValueError:
        raise invalid(f"{what} is a UUID") from None
