"""Carries a match's news to one stream. A slow reader is cut off, and never holds the match up."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence

from spoons.game.v1.game_pb2 import WatchResponse
from spoons_game.matches.news import Farewell, News
from spoons_game.storage.saved_matches import MatchHeader
from spoons_game.transport.messages import event_message

MAX_UNSENT_BYTES = 64 * 1024


class Feed:
    def __init__(self, header: MatchHeader, cut_off: Callable[[], object]) -> None:
        self.farewell: Farewell | None = None
        self._header = header
        self._cut_off = cut_off
        self._unsent: deque[bytes] = deque()
        self._unsent_bytes = 0
        self._changed = asyncio.Event()

    def send(self, news: Sequence[News]) -> None:
        if self.farewell is not None:
            return
        events = [event_message(item, self._header) for item in news]
        payload = WatchResponse(events=events).SerializeToString()
        self._unsent.append(payload)
        self._unsent_bytes += len(payload)
        if self._unsent_bytes > MAX_UNSENT_BYTES:
            self._unsent.clear()
            self.close(Farewell.UNLOADED)
            self._cut_off()
        self._changed.set()

    def close(self, farewell: Farewell) -> None:
        self.farewell = self.farewell or farewell
        self._changed.set()

    async def next(self) -> bytes | None:
        """The next message, or None once the feed is closed and empty."""
        while not self._unsent:
            if self.farewell is not None:
                return None
            self._changed.clear()
            await self._changed.wait()
        payload = self._unsent.popleft()
        self._unsent_bytes -= len(payload)
        return payload
