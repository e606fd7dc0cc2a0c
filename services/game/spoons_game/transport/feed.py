"""Carries a match's news to one stream, as it happens and with no queue between."""

import asyncio
from collections.abc import Sequence

from spoons_game.matches.news import Farewell, News
from spoons_game.storage.saved_matches import MatchHeader
from spoons_game.transport.messages import watch_response
from spoons_game.transport.rpc import Outlet


class Feed:
    __slots__ = ("_header", "_outlet", "farewell")

    def __init__(self, header: MatchHeader, outlet: Outlet) -> None:
        self.farewell: asyncio.Future[Farewell] = asyncio.get_running_loop().create_future()
        self._header = header
        self._outlet = outlet

    def send(self, news: Sequence[News]) -> None:
        self._outlet.write(watch_response(news, self._header))

    def close(self, farewell: Farewell) -> None:
        if not self.farewell.done():
            self.farewell.set_result(farewell)
