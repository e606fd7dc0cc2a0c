"""Lets any number of clients wait on the feed, with one query and one page between them.

It polls, since a pooler in transaction mode passes on no LISTEN.
"""

import asyncio
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from spoons_common.background import Background, FailureLog
from spoons_scores.feed.cursors import LostPlace
from spoons_scores.feed.reading import FeedReader, Page

# Each look may wake everyone, so they are further apart the more are waiting. That keeps a
# crowd's share of the processor the same, however often results come.
_SECONDS_FOR_EACH = 0.001
_LEAST_SECONDS, _MOST_SECONDS = 0.1, 1.0
# A crowd is answered a few at a time. A result that arrives meanwhile goes first, up to a point.
_AT_ONCE, _STEP_SECONDS, _MOST_STEPS_YIELDED = 5, 0.001, 200
# Anyone who wants yet another page reads it for themselves.
_SHARED_PAGES = 4


class _Wish(NamedTuple):
    after: int
    limit: int


_Waiter = asyncio.Future[Page | None]


class Waiters:
    def __init__(
        self, reader: FeedReader, is_recording: Callable[[], bool], background: Background
    ) -> None:
        self._reader = reader
        self._is_recording = is_recording
        self._background = background
        self._head = 0
        self._looks = 0
        self._waiting: dict[_Waiter, _Wish] = {}
        self._is_polling = False
        self._is_closed = False

    def __len__(self) -> int:
        return len(self._waiting)

    async def next_page(self, after: int, limit: int, seconds: float) -> Page:
        """Once it has an event, or the time is up."""
        page = None
        if after >= self._head and not self._is_closed:
            looks = self._looks
            page = await self._wait(_Wish(after, limit), seconds)
            if page is None and after == self._head and self._looks > looks:
                return self._reader.render([], after)
        return page or await self._reader.page(after, limit)

    def close(self) -> None:
        self._is_closed = True
        for waiter in self._waiting:
            _release(waiter)

    async def _wait(self, wish: _Wish, seconds: float) -> Page | None:
        loop = asyncio.get_running_loop()
        waiter: _Waiter = loop.create_future()
        self._waiting[waiter] = wish
        timer = loop.call_later(seconds, _release, waiter)
        if not self._is_polling:
            self._is_polling = True
            self._background.start(self._poll())
        try:
            return await waiter
        finally:
            timer.cancel()
            del self._waiting[waiter]

    async def _poll(self) -> None:
        failures = FailureLog("the feed cannot be read")
        while crowd := len(self._waiting):
            try:
                await self._look()
            except Exception as error:
                failures.note_bug(error)
            await asyncio.sleep(min(max(crowd * _SECONDS_FOR_EACH, _LEAST_SECONDS), _MOST_SECONDS))
        self._is_polling = False

    async def _look(self) -> None:
        self._head = await self._reader.head()
        self._looks += 1
        due = {waiter: wish for waiter, wish in self._waiting.items() if wish.after < self._head}
        pages = {}
        for wish, _ in Counter(due.values()).most_common(_SHARED_PAGES):
            with suppress(LostPlace):
                pages[wish] = await self._reader.page(*wish)
        may_yield = _MOST_STEPS_YIELDED
        for number, (waiter, wish) in enumerate(due.items(), start=1):
            _release(waiter, pages.get(wish))
            if number % _AT_ONCE == 0:
                await asyncio.sleep(_STEP_SECONDS)
                while may_yield and self._is_recording():
                    may_yield -= 1
                    await asyncio.sleep(_STEP_SECONDS)


def _release(waiter: _Waiter, page: Page | None = None) -> None:
    if not waiter.done():
        waiter.set_result(page)
