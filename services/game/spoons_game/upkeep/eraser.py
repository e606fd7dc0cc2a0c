"""Follows the score service's list of deletions, and erases those players here too."""

from collections import deque
from datetime import datetime

from spoons_game.hosting.registry import MatchRegistry
from spoons_game.lobby.lobbies import Lobbies
from spoons_game.results.deletions import BEFORE_ANY, DeletionList
from spoons_game.results.messages import prune_results
from spoons_game.storage.erasure import Erasure
from spoons_game.storage.retention import BATCH
from spoons_game.tournament.tournaments import Tournaments

ROUND_SECONDS = 10.0
# Each deletion is acted on in this many rounds, since a start that it covers may commit late.
OVERLAP_ROUNDS = 60


class Eraser:
    """Every replica runs one, since each has matches in memory that no other can reach."""

    def __init__(
        self,
        deletions: DeletionList,
        store: Erasure,
        lobbies: Lobbies,
        tournaments: Tournaments,
        registry: MatchRegistry,
    ) -> None:
        self._deletions = deletions
        self._store = store
        self._lobbies = lobbies
        self._tournaments = tournaments
        self._registry = registry
        # Where each recent round ended in the list. The next begins after the oldest.
        self._positions = deque[datetime](maxlen=OVERLAP_ROUNDS)

    async def load_cursors(self) -> None:
        """They are only where to begin: another replica may move them on."""
        settled, self._deletions.latest = await self._store.cursors()
        self._positions.append(settled or BEFORE_ANY)

    async def do_round(self) -> None:
        after = self._positions[0]
        found = list((await self._deletions.read(after)).items())
        for first in range(0, len(found), BATCH):
            batch = dict(found[first : first + BATCH])
            await self._lobbies.erase(batch)
            await self._tournaments.erase(batch)
            await self._store.delete_solo_matches(batch)
            await self._store.vacate_seats(batch)
            for hosted in list(self._registry.matches.values()):
                hosted.erase(batch)
        await self._store.prune_results(prune_results)
        self._deletions.note_erased(dict(found))
        self._positions.append(max((at for _, at in found), default=after))
        await self._store.advance_cursors(settled=self._positions[0], latest=self._positions[-1])
