"""Ends ranked Dailies that would miss their board, and deletes what is past keeping."""

from datetime import date

import structlog

from spoons_common.background import Background
from spoons_common.days import Calendar, end_of
from spoons_common.rate_limit import OverLimit
from spoons_game.hosting.hosted_match import HostedMatch
from spoons_game.hosting.locator import Locator, NoSuchMatch
from spoons_game.hosting.registry import MatchRegistry
from spoons_game.play.commands import EndUnfinished
from spoons_game.replicas.peer import PeerUnreachable
from spoons_game.rules.daily import last_cut_off_day
from spoons_game.rules.record import BadRecord
from spoons_game.storage.retention import BATCH, Retention

_log = structlog.get_logger()

_ROUND_SECONDS = 15.0


class Housekeeping:
    def __init__(
        self, store: Retention, registry: MatchRegistry, locator: Locator, calendar: Calendar
    ) -> None:
        self._store = store
        self._registry = registry
        self._locator = locator
        self._calendar = calendar

    def start(self, background: Background) -> None:
        """Each has a loop of its own, so that neither's failure keeps the other from its turn."""
        background.repeat("ending Dailies", self._end_overdue_dailies, every=_ROUND_SECONDS)
        background.repeat("deleting old matches", self._delete_old, every=_ROUND_SECONDS)

    async def do_round(self) -> None:
        await self._end_overdue_dailies()
        await self._delete_old()

    async def _delete_old(self) -> None:
        finished, abandoned = await self._store.delete_expired(self._calendar())
        if finished or abandoned:
            _log.info("old matches deleted", finished=finished, abandoned=abandoned)

    async def _end_overdue_dailies(self) -> None:
        last_due = last_cut_off_day(self._calendar())
        self._end_those_in_memory(last_due)
        more = True
        while more:
            overdue = await self._store.unfinished_ranked(started_before=end_of(last_due))
            ended = [await self._end(match_id, player_id) for match_id, player_id in overdue]
            more = len(overdue) == BATCH and any(ended)

    def _end_those_in_memory(self, last_due: date) -> None:
        """With no help from the database, so that nobody plays on past the time in an outage."""
        for hosted in list(self._registry.matches.values()):
            if hosted.header.ranked and hosted.header.day and hosted.header.day <= last_due:
                hosted.live.handle(EndUnfinished())

    async def _end(self, match_id: str, player_id: str) -> bool:
        try:
            place = await self._locator.locate(match_id, player_id, take_over=True)
        except (PeerUnreachable, OverLimit):
            return False
        except (NoSuchMatch, BadRecord) as error:
            _log.error("cannot end an overdue Daily", match_id=match_id, cause=repr(error))
            return False
        # One in a scramble is left for the next round, and one that a peer has is left to the peer.
        return isinstance(place, HostedMatch) and place.live.handle(EndUnfinished())
