"""The matches in this replica's memory."""

import asyncio
from collections.abc import Mapping

import structlog

from spoons_common.background import wait_at_most
from spoons_game.matches.allowance import OverLimit
from spoons_game.matches.hosted_match import Facilities, HostedMatch
from spoons_game.matches.load import Load

_log = structlog.get_logger()


class Stopping(Exception):
    """This replica takes on nothing new."""


class Host:
    def __init__(self, facilities: Facilities, max_matches: int, load: Load) -> None:
        self._facilities = facilities
        self._max_matches = max_matches
        self._load = load
        self._matches: dict[str, HostedMatch] = {}
        self._loading: dict[str, asyncio.Future[None]] = {}
        self._stopping = False
        self._emptied = asyncio.Event()

    @property
    def matches(self) -> Mapping[str, HostedMatch]:
        return self._matches

    def has(self, match_id: str) -> bool:
        """One that is being loaded counts, since the database may already name this replica."""
        return match_id in self._matches or match_id in self._loading

    def admit(self) -> None:
        """Raises unless a new match may start. One that is under way needs only room."""
        self._load.admit(len(self._matches))
        self._make_room()

    def _make_room(self) -> None:
        """Raises unless one more match can be taken on. One that nobody is watching gives way."""
        if self._stopping:
            raise Stopping
        if len(self._matches) + len(self._loading) < self._max_matches:
            return
        for hosted in self._matches.values():
            if not (hosted.live.is_watched or hosted.is_leaving):
                hosted.put_away()
                return
        raise OverLimit(f"this server is at its limit of {self._max_matches} matches: try again")

    async def claim(self, match_id: str, epoch: int) -> HostedMatch | None:
        """Load a match that stood at that epoch. None if another replica got there first."""
        if not self.has(match_id):
            self._make_room()
            self._loading[match_id] = self._facilities.background.shielded(
                self._bring_in(match_id, epoch)
            )
        if loading := self._loading.get(match_id):
            await asyncio.shield(loading)
        return self._matches.get(match_id)

    async def stop(self, seconds: float) -> None:
        """Save and unload every match, so that it can go on elsewhere with the same hands."""
        self._stopping = True
        for hosted in list(self._matches.values()):
            hosted.put_away(for_good=True)
        if self._matches:
            await wait_at_most(seconds, self._emptied.wait())
        for match_id in self._matches:
            _log.error("match not saved; it will resume from its last save", match_id=match_id)

    async def _bring_in(self, match_id: str, epoch: int) -> None:
        try:
            saved = await self._facilities.store.claim(match_id, epoch)
            if self._stopping:
                raise Stopping
            if saved is not None:
                self._matches[match_id] = HostedMatch(saved, self._facilities, self._forget)
                _log.debug("match loaded", match_id=match_id, epoch=saved.header.epoch)
        finally:
            del self._loading[match_id]

    def _forget(self, match_id: str) -> None:
        del self._matches[match_id]
        if self._stopping and not self._matches:
            self._emptied.set()
