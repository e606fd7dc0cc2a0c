"""The matches in this replica's memory. One that is asked for and is not here gets loaded."""

import asyncio
from collections.abc import Mapping
from weakref import WeakValueDictionary

import structlog

from spoons_common.background import wait_at_most
from spoons_game.matches.hosted_match import Facilities, HostedMatch
from spoons_game.rules.table import Seat

_log = structlog.get_logger()


class NoSuchMatch(Exception):
    """The match does not exist, or the player has no seat in it. A stranger cannot tell which."""


class Stopping(Exception):
    """This replica takes on nothing new."""


class Host:
    def __init__(self, facilities: Facilities) -> None:
        self.stopping = False
        self._facilities = facilities
        self._matches: dict[str, HostedMatch] = {}
        self._loading: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._emptied = asyncio.Event()

    @property
    def matches(self) -> Mapping[str, HostedMatch]:
        return self._matches

    async def find_seat(self, match_id: str, player_id: str) -> tuple[HostedMatch, Seat]:
        hosted = self._matches.get(match_id)
        if hosted is None:
            hosted = await self._facilities.background.shielded(self._load(match_id, player_id))
        if player_id not in hosted.header.players:
            raise NoSuchMatch
        return hosted, hosted.header.players.index(player_id)

    def mark_recorded(self, match_id: str) -> None:
        if hosted := self._matches.get(match_id):
            hosted.mark_recorded()

    async def stop(self, seconds: float) -> None:
        """Save and unload every match, so that it can go on elsewhere with the same hands."""
        self.stopping = True
        for hosted in list(self._matches.values()):
            hosted.put_away()
        if self._matches:
            await wait_at_most(seconds, self._emptied.wait())
        for match_id in self._matches:
            _log.error("match not saved; it will resume from its last save", match_id=match_id)

    async def _load(self, match_id: str, player_id: str) -> HostedMatch:
        # Two loads at once would each raise the epoch, and the replica would fence itself out.
        async with self._loading.setdefault(match_id, asyncio.Lock()):
            if match_id in self._matches:
                return self._matches[match_id]
            self._require_running()
            saved = await self._facilities.store.claim(match_id, player_id)
            self._require_running()
            if saved is None:
                raise NoSuchMatch
            self._matches[match_id] = hosted = HostedMatch(saved, self._facilities, self._forget)
            _log.debug("match loaded", match_id=match_id, epoch=saved.header.epoch)
            return hosted

    def _require_running(self) -> None:
        if self.stopping:
            raise Stopping

    def _forget(self, match_id: str) -> None:
        del self._matches[match_id]
        if self.stopping and not self._matches:
            self._emptied.set()
