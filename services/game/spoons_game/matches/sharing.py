"""Which matches anyone may see face up, or play again. An open Daily is never among them."""

from datetime import timedelta

from spoons_common.background import Background
from spoons_common.days import BOARD_GRACE, Calendar, end_of
from spoons_game.storage.past_matches import PastMatch, PastMatches

KEEP_FINISHED = timedelta(days=30)


class NotKept(Exception):
    """The match is unknown, or too old."""


class NotShared(Exception):
    """The match is not of a kind, or at a stage, that can be shared in that way."""


class StillSecret(Exception):
    """Other people can still play those deals for a rank."""


class Sharing:
    def __init__(self, store: PastMatches, calendar: Calendar, background: Background) -> None:
        self._store = store
        self._calendar = calendar
        self._background = background

    async def replay(self, match_id: str) -> PastMatch:
        past = await self._finished(match_id)
        if past.day and self._calendar() < (closes := end_of(past.day) + BOARD_GRACE):
            raise StillSecret(
                f"a Daily's replay opens when its board closes, at {closes:%H:%M UTC on %Y-%m-%d}"
            )
        return past

    async def challenge(self, match_id: str) -> PastMatch:
        past = await self._finished(match_id)
        if past.day or past.party:
            raise NotShared("only a practice match can be a challenge")
        return past

    async def _finished(self, match_id: str) -> PastMatch:
        past = await self._background.shielded(self._store.get(match_id))
        if past and past.finished_at is None:
            raise NotShared("that match has not finished")
        if not (past and past.finished_at and self._calendar() < past.finished_at + KEEP_FINISHED):
            raise NotKept(f"no match with that id finished in the last {KEEP_FINISHED.days} days")
        return past
