"""The Daily's calendar, which both services must agree on. Days are UTC dates."""

import re
from collections.abc import Callable
from datetime import UTC, date, datetime, time, timedelta
from typing import TypeAlias

from spoons_common.text.typed import normalised

# Tells the date and time. It is passed in, so that a test can choose the day.
Calendar: TypeAlias = Callable[[], datetime]

# Lets a match that starts just before midnight finish on its own day's board.
BOARD_GRACE = timedelta(hours=1)

YEARS = range(1970, 9999)

_DAY = re.compile(r"([0-9]{4})(?:[-_/. ]+([0-9]{1,2})[-_/. ]+([0-9]{1,2})\.?|([0-9]{2})([0-9]{2}))")
_DASHES = re.compile("[\u2010-\u2015\u2212]")


def utc_now() -> datetime:
    return datetime.now(UTC)


def end_of(day: date) -> datetime:
    return datetime.combine(day + timedelta(days=1), time(), UTC)


def tidy(typed: str) -> str:
    """Undo what keyboards and word processors do to a date: wide digits, long dashes, spaces."""
    return _DASHES.sub("-", normalised(typed)).strip()


def parse_day(typed: str) -> date:
    """A date with the year first. Other orders are refused: 01-05 is ambiguous."""
    parts = _DAY.fullmatch(tidy(typed))
    if parts is None:
        raise ValueError(f"{typed[:40]!r} is not a day: write it as YYYY-MM-DD, such as 2026-12-25")
    year, month, day = (int(part) for part in parts.groups() if part)
    try:
        if year not in YEARS:
            raise ValueError(f"the year must be from {YEARS[0]} to {YEARS[-1]}")
        return date(year, month, day)
    except ValueError as error:
        raise ValueError(f"{typed.strip()!r} is not a day ({error}): write YYYY-MM-DD") from None
