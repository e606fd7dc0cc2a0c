"""Ends ranked Dailies that would miss their board, and deletes what is past keeping."""

import asyncio
from datetime import timedelta

import structlog

from spoons_common.database import DatabaseUnavailable
from spoons_common.days import BOARD_GRACE, Calendar, end_of
from spoons_game.matches.allowance import OverLimit
from spoons_game.matches.host import Stopping
from spoons_game.matches.hosted_match import HostedMatch
from spoons_game.matches.locator import Locator, NoSuchMatch
from spoons_game.matches.sharing import KEEP_FINISHED
from spoons_game.replicas.peer import PeerUnreachable
from spoons_game.rules.record import BadRecord
from spoons_game.storage.old_matches import BATCH, OldMatches

_log = structlog.get_logger()

# Leaves time to deliver the results before the board closes.
LAST_ORDERS = timedelta(minutes=10)
KEEP_UNFINISHED = timedelta(hours=24)
_ROUND_SECONDS = 15.0


class Housekeeping:
    def __init__(self, store: OldMatches, locator: Locator, calendar: Calendar) -> None:
        self._store = store
        self._locator = locator
        self._calendar = calendar

    async def run(self) -> None:
        while True:
            try:
                await self.do_round()
            except (DatabaseUnavailable, Stopping):
                pass
            except Exception:
                _log.exception("housekeeping failed")
            await asyncio.sleep(_ROUND_SECONDS)

    async def do_round(self) -> None:
        await self._end_overdue_dailies()
        now = self._calendar()
        finished = await self._store.delete_delivered(now - KEEP_FINISHED)
        abandoned = await self._store.delete_abandoned(now - KEEP_UNFINISHED)
        await self._store.delete_parties(now - KEEP_UNFINISHED)
        if finished or abandoned:
            _log.info("old matches deleted", finished=finished, abandoned=abandoned)

    async def _end_overdue_dailies(self) -> None:
        last_due = (self._calendar() - BOARD_GRACE + LAST_ORDERS).date() - timedelta(days=1)
        more = True
        while more:
            overdue = await self._store.unfinished_ranked(started_before=end_of(last_due))
            ended = [await self._end(match_id, player_id) for match_id, player_id in overdue]
            more = len(overdue) == BATCH and any(ended)

    async def _end(self, match_id: str, player_id: str) -> bool:
        try:
            place = await self._locator.locate(match_id, player_id, take_over=True)
        except (PeerUnreachable, OverLimit):
            return False
        except (NoSuchMatch, BadRecord) as error:
            _log.error("cannot end an overdue Daily", match_id=match_id, cause=repr(error))
            return False
        # One in a scramble is left for the next round, and one that a peer has is left to the peer.
        return isinstance(place, HostedMatch) and place.live.abandon()
