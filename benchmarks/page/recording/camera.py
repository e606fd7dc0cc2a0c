"""Films a page without holding it up, and afterwards gives the frame of any instant."""

import base64
import time
from bisect import bisect_right
from contextlib import suppress
from typing import Any

from playwright.async_api import CDPSession, Error


class Camera:
    """Times are seconds on `time.time()`, as the browser stamps its frames."""

    def __init__(self, devtools: CDPSession) -> None:
        self.moments: dict[str, float] = {}
        self._devtools = devtools
        self._frames: list[tuple[float, bytes]] = []
        devtools.on("Page.screencastFrame", self._keep)

    async def start(self) -> None:
        await self._devtools.send("Page.startScreencast", {"format": "jpeg", "quality": 92})

    async def stop(self) -> None:
        await self._devtools.send("Page.stopScreencast")

    def mark(self, moment: str, after: float = 0) -> None:
        """Only a moment's first time counts."""
        self.moments.setdefault(moment, time.time() + after)

    def frame_at(self, instant: float) -> bytes:
        """As a JPEG."""
        later = bisect_right(self._frames, instant, key=lambda frame: frame[0])
        return self._frames[max(0, later - 1)][1]

    async def _keep(self, frame: dict[str, Any]) -> None:
        self._frames.append((frame["metadata"]["timestamp"], base64.b64decode(frame["data"])))
        with suppress(Error):  # A last frame may come as the page closes.
            await self._devtools.send("Page.screencastFrameAck", {"sessionId": frame["sessionId"]})
