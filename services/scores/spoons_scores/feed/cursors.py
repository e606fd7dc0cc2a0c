"""A place in the feed, as a cursor."""

import re

from spoons_scores.http.cursors import read_cursor, write_cursor

_FEED = re.compile(r"feed (\d{1,18})", re.ASCII)


def feed_cursor(position: int) -> str:
    return write_cursor("feed", position)


def read_feed_cursor(cursor: str) -> int:
    return int(read_cursor(_FEED, cursor)[0])
