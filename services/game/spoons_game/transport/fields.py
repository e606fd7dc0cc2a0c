"""Reading the fields that several requests have."""

import re

from spoons.game.v1 import table_pb2 as pb
from spoons_game.rules.table import Speed
from spoons_game.transport.messages import SPEEDS
from spoons_game.transport.refusals import invalid

_KEY = re.compile(r"[A-Za-z0-9._~-]{0,64}")
_SPEED_OF = {pb.SPEED_UNSPECIFIED: None} | {number: speed for speed, number in SPEEDS.items()}


def idempotency_key(field: str) -> str | None:
    if not _KEY.fullmatch(field):
        raise invalid("an idempotency key is up to 64 URL-safe characters")
    return field or None


def speed_of(field: pb.Speed.ValueType) -> Speed | None:
    if field not in _SPEED_OF:
        raise invalid("the speed is not one that this server knows")
    return _SPEED_OF[field]
