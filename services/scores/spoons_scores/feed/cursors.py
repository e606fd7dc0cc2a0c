"""A place in the feed, as a cursor. It holds the policy on names, which changes every board."""

import re

from spoons_scores.http.cursors import read_cursor, write_cursor
from spoons_scores.players.names import NamePolicy

_FEED = re.compile(r"(free|generated) (\d{1,18})", re.ASCII)


class LostPlace(Exception):
    """The feed can no longer tell all that has changed since a cursor."""


def feed_cursor(position: int, names: NamePolicy) -> str:
    return write_cursor(names, position)


def read_feed_cursor(cursor: str, names: NamePolicy) -> int:
    names_then, position = read_cursor(_FEED, cursor)
    if names_then != names:
        raise LostPlace
    return int(position)
