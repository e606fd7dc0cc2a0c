"""Who is watching a club's tournament on this replica, and the latest view of it."""

import asyncio
import random
from collections.abc import AsyncGenerator, Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from spoons_common.days import Calendar
from spoons_game.hosting.registry import Stopping
from spoons_game.results.rosters import Roster
from spoons_game.tournament.reports import Sight
from spoons_game.tournament.store import PRESENCE
from spoons_game.tournament.tournament import Standing, Tournament

# A wall, a phone and spare tabs. Beyond it the oldest goes, which may be a dead connection.
_MOST_STREAMS_EACH = 8
_WALL_SECONDS, _PHONE_SECONDS = 0.05, 0.25


class View(NamedTuple):
    """All that any member is shown. While nothing changes, it stays the same object."""

    roster: Roster
    tournament: Tournament | None
    present: Collection[str]
    has_organiser: bool
    sights: Mapping[str, Sight]
    standings: Sequence[Standing]
    points_pending: bool


class Replaced(Exception):
    pass


@dataclass(eq=False, slots=True)
class _Stream:
    is_wall: bool


class Audience:
    def __init__(self, calendar: Calendar) -> None:
        self.view: View | None = None
        self._calendar = calendar
        self._streams: dict[str, list[_Stream]] = {}
        self._seen_at: dict[tuple[str, bool], datetime] = {}  # By player, and whether at a wall.
        self._is_dismissed = False

    @property
    def size(self) -> int:
        return len(self._streams)

    def see(self, player_id: str, *, at_wall: bool) -> None:
        self._seen_at[player_id, at_wall] = self._calendar()

    def lately_seen(self) -> list[tuple[str, bool]]:
        now = self._calendar()
        for player_id, streams in self._streams.items():
            self._seen_at.update({(player_id, one.is_wall): now for one in streams})
        self._seen_at = {key: at for key, at in self._seen_at.items() if now - at < PRESENCE}
        return list(self._seen_at)

    def show(self, view: View) -> None:
        if view != self.view:
            self.view = view

    def dismiss(self) -> None:
        self._is_dismissed = True

    async def views(self, player_id: str, *, at_wall: bool) -> AsyncGenerator[View, None]:
        """The latest, again and again.

        Each stream keeps its own time, since waking a whole room at once would hold up the matches.
        """
        stream = _Stream(at_wall)
        streams = self._streams.setdefault(player_id, [])
        streams[:] = [*streams, stream][-_MOST_STREAMS_EACH:]
        try:
            while not self._is_dismissed:
                if stream not in streams:
                    raise Replaced("the tournament has been opened in too many other places")
                if self.view:
                    yield self.view
                pace = _WALL_SECONDS if at_wall else _PHONE_SECONDS
                await asyncio.sleep(pace * random.uniform(0.5, 1.5))
            raise Stopping
        finally:
            if stream in streams:
                streams.remove(stream)
                if not streams:
                    del self._streams[player_id]
