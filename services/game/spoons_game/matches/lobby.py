"""Starting matches: which day's deals a player gets, and whether the match can be ranked."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta

import structlog

from spoons_common.background import Background
from spoons_common.days import BOARD_GRACE, Calendar, end_of
from spoons_game.rules.record import Record
from spoons_game.rules.table import Speed, Table
from spoons_game.storage.new_matches import NewMatch, NewMatches, StartedMatch

_log = structlog.get_logger()

ARCHIVE_DAYS = 365


class DayNotOpen(ValueError):
    """That day's Daily cannot be played now."""


@dataclass(frozen=True, slots=True)
class Today:
    now: datetime
    attempt: StartedMatch | None
    unfinished_yesterday: str | None


class Lobby:
    def __init__(self, store: NewMatches, calendar: Calendar, background: Background) -> None:
        self._store = store
        self._calendar = calendar
        self._background = background

    async def today(self, player_id: str) -> Today:
        now = self._calendar()
        attempt = await self._store.ranked_attempt(player_id, now.date())
        still_open = (now - BOARD_GRACE).date()
        if still_open == now.date():
            return Today(now, attempt, None)
        earlier = await self._store.ranked_attempt(player_id, still_open)
        return Today(now, attempt, earlier.id if earlier and not earlier.finished else None)

    async def start_practice(self, player_id: str, key: str | None, speed: Speed) -> StartedMatch:
        return await self._start(NewMatch(player_id, key, Table(speed=speed), self._calendar()))

    async def start_challenge(
        self, player_id: str, key: str | None, match_id: str, record: Record
    ) -> StartedMatch:
        now = self._calendar()
        new = NewMatch(player_id, key, record.table, now, seed=record.seed, challenge_of=match_id)
        return await self._start(new)

    async def start_daily(self, player_id: str, key: str | None, day: date | None) -> StartedMatch:
        now = self._calendar()
        day = day or now.date()
        is_today = day == now.date()
        if not is_today:
            _require_in_archive(day, now)
        return await self._start(NewMatch(player_id, key, Table(), now, day, may_rank=is_today))

    async def _start(self, new: NewMatch) -> StartedMatch:
        started = await self._background.shielded(self._store.create(new))
        if not started.resumed:
            day = new.day and new.day.isoformat()
            _log.info("match started", match_id=started.id, day=day, ranked=started.ranked)
        return started


def _require_in_archive(day: date, now: datetime) -> None:
    last_closed = (now - BOARD_GRACE).date() - timedelta(days=1)
    first = last_closed - timedelta(days=ARCHIVE_DAYS - 1)
    if day > now.date():
        raise DayNotOpen(f"{day} is in the future: today is {now.date()} in UTC")
    if day > last_closed:
        closes = end_of(day) + BOARD_GRACE
        raise DayNotOpen(f"{day} can be played again once its board closes, at {closes:%H:%M} UTC")
    if day < first:
        raise DayNotOpen(f"the archive holds the last {ARCHIVE_DAYS} closed days, back to {first}")
