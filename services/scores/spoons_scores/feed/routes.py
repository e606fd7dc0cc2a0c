"""The route that gives the feed."""

from spoons_scores.feed.cursors import LostPlace, read_feed_cursor
from spoons_scores.feed.models import Feed, OfFeed
from spoons_scores.feed.reading import FeedReader, Page
from spoons_scores.feed.waiting import Waiters
from spoons_scores.http.operation import PREFIX, Answer, Asked, Operation, Problem, Rendered
from spoons_scores.limits import RequestLimits
from spoons_scores.storage.feed_log import KEPT

_START_AGAIN = (
    f"cursor: it is too old, since the feed keeps {KEPT.days} days, and starts anew after a restore"
    f" or a new policy on names: read the board again, as at {PREFIX}/rankings/today, and go on"
    " from its feed_cursor"
)


class FeedRoutes:
    def __init__(self, reader: FeedReader, waiters: Waiters, limits: RequestLimits) -> None:
        self._reader = reader
        self._waiters = waiters
        self._limits = limits

    def operations(self) -> list[Operation]:
        return [
            Operation(
                "GET",
                "/feed",
                self.get_feed,
                OfFeed,
                Feed,
                "Changes to the public boards",
                f"They are kept for {KEPT.days} days. To keep a copy of a board, read it, and then"
                " apply each event from its `feed_cursor` on.",
                problems={410: "The cursor is too old: read the board again."},
            )
        ]

    async def get_feed(self, asked: Asked[OfFeed]) -> Answer:
        try:
            return Answer(Rendered("application/json", (await self._page(asked)).body))
        except LostPlace:
            raise Problem(410, _START_AGAIN, "cursor_too_old", "cursor") from None

    async def _page(self, asked: Asked[OfFeed]) -> Page:
        wanted = asked.parameters
        after = read_feed_cursor(wanted.cursor, self._reader.names) if wanted.cursor else None
        if after is None or not wanted.wait:
            page = await self._reader.page(after, wanted.limit)
            if page.has_events or not wanted.wait:
                return page
            after = page.next
        with self._limits.waiting(asked.address):
            return await self._waiters.next_page(after, wanted.limit, wanted.wait)
