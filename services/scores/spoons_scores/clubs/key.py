"""A club's read-only key: the club's id, a dot, and 128 random bits. Only its digest is stored."""

import hashlib
import re
import secrets
from collections.abc import Mapping, Sequence

_KEY = re.compile(r"([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})\.[0-9a-f]{32}")
# What would lead from a nickname to a public record.
_TRACEABLE = frozenset({"player_id", "play_ms", "matches"})


def new_key(club_id: str) -> str:
    return f"{club_id}.{secrets.token_hex(16)}"


def tidy_key(typed: str) -> str:
    """As it was made, from how it may be pasted. Empty if it is no key."""
    found = _KEY.fullmatch(typed.strip(" \t\r\n\"'`<>.,").lower())
    return found[0] if found else ""


def club_id_in(key: str) -> str:
    return key.partition(".")[0]


def digest_of(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()


def for_a_key(row: Mapping[str, object]) -> dict[str, object]:
    return {name: value for name, value in row.items() if name not in _TRACEABLE}


def columns_for_a_key(columns: Sequence[str]) -> list[str]:
    return [name for name in columns if name not in _TRACEABLE]
