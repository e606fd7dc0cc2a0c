"""The matches in this replica's memory."""

import asyncio
from itertools import islice

import structlog

from spoons_common.background import wait_at_most
from spoons_common.errors import TransientError
from spoons_common.rate_limit import OverLimit
from spoons_game.hosting.hosted_match import HostedMatch, MatchDependencies
from spoons_game.hosting.life_cycle import Stage
from spoons_game.hosting.replaying import replay
from spoons_game.storage.checkpoints import Ownership

_log = structlog.get_logger()


class Stopping(TransientError):
    """This replica takes on nothing new."""


class MatchRegistry:
    def __init__(self, shared: MatchDependencies, max_matches: int) -> None:
        self.matches: dict[str, HostedMatch] = {}
        self._shared = shared
        self._max_matches = max_matches
        self._loading: dict[str, asyncio.Future[None]] = {}
        self._stopping = False
        self._emptied = asyncio.Event()

    def has(self, match_id: str) -> bool:
        """One that is being loaded counts, since the database may already name this replica."""
        return match_id in self.matches or match_id in self._loading

    def require_room(self, count: int = 1) -> list[HostedMatch]:
        """Raises unless so many more fit. Gives the unwatched ones that would have to go."""
        if self._stopping:
            raise Stopping
        excess = min(count, len(self.matches) + len(self._loading) + count - self._max_matches)
        hosted = (one for one in self.matches.values() if one.stage is Stage.HOSTED)
        idle = list(
            islice((one for one in hosted if not one.live.standing.is_watched), max(0, excess))
        )
        if len(idle) < excess:
            raise OverLimit(
                f"this server is at its limit of {self._max_matches} matches: try again"
            )
        return idle

    def make_room(self, count: int = 1) -> None:
        for hosted in self.require_room(count):
            hosted.unload()

    async def claim(self, match_id: str, read: Ownership) -> HostedMatch | None:
        """Load a match that stood as was read. None if another replica got there first."""
        if not self.has(match_id):
            self.make_room(0 if read.is_round else 1)  # A tournament was admitted whole.
            self._loading[match_id] = self._shared.background.shared(
                self._load(match_id, read.epoch)
            )
        if loading := self._loading.get(match_id):
            await loading
        return self.matches.get(match_id)

    async def stop(self, seconds: float) -> None:
        """Save and unload every match, so that it can go on elsewhere with the same hands."""
        self._stopping = True
        for hosted in list(self.matches.values()):
            hosted.unload(for_good=True)
        if self.matches:
            await wait_at_most(seconds, self._emptied.wait())
        for match_id in self.matches:
            _log.error("match not saved; it will resume from its last save", match_id=match_id)

    async def _load(self, match_id: str, epoch: int) -> None:
        try:
            saved = await self._shared.store.claim(match_id, epoch)
            match = saved and await replay(saved.record)
            if self._stopping:
                raise Stopping
            if saved and match:
                self.matches[match_id] = HostedMatch(saved, match, self._shared, self._forget)
                _log.debug("match loaded", match_id=match_id, epoch=saved.header.epoch)
        finally:
            del self._loading[match_id]

    def _forget(self, match_id: str) -> None:
        del self.matches[match_id]
        if self._stopping and not self.matches:
            self._emptied.set()
