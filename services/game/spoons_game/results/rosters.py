"""Who is in a club, as the score service says. All who ask at about one time share one call."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from spoons_common.background import Background, wait_at_most
from spoons_common.batcher import Batcher
from spoons_game.results.score_client import ScoreClient, ScoresUnavailable

# How long a change to a club may go unnoticed.
_FRESH_SECONDS = 2.0
_PATIENCE_SECONDS = 0.5
# Longer than any outage that a table or a tournament would sit through.
_KEPT_SECONDS = 600.0
_FULL_BATCH = 1000


class Roster(NamedTuple):
    """That of a club which does not exist is empty."""

    name: str
    nicknames: Mapping[str, str]  # By player id.
    organisers: frozenset[str]


class _Club:
    def __init__(self, reader: Batcher[None, Roster]) -> None:
        self.reader = reader
        self.roster: Roster | None = None
        self.asked_at = self.read_at = self.used_at = -_KEPT_SECONDS


class Rosters:
    def __init__(
        self, scores: ScoreClient, clock: Callable[[], float], background: Background
    ) -> None:
        self._scores = scores
        self._clock = clock
        self._background = background
        self._clubs: dict[str, _Club] = {}

    async def current(self, club_id: str) -> Roster:
        """Read after this call began. Raises ScoresUnavailable."""
        (roster,) = await self._club(club_id).reader.submit([None])
        return roster

    async def recent(self, club_id: str) -> Roster | None:
        """In an outage it is the last that was read, if any was."""
        club = self._club(club_id)
        if club.roster is None or self._clock() - club.asked_at >= _FRESH_SECONDS:
            with suppress(ScoresUnavailable):
                await wait_at_most(_PATIENCE_SECONDS, self.current(club_id))
        return club.roster

    async def naming(self, club_id: str, player_id: str) -> Roster:
        """A recent one if it has that player, who may otherwise have only just joined."""
        roster = await self.recent(club_id)
        return roster if roster and player_id in roster.nicknames else await self.current(club_id)

    def _club(self, club_id: str) -> _Club:
        if club_id not in self._clubs:
            kept_since = self._clock() - _KEPT_SECONDS
            self._clubs = {key: one for key, one in self._clubs.items() if one.used_at > kept_since}
            read = partial(self._read, club_id)
            self._clubs[club_id] = _Club(
                Batcher(
                    read, self._background, full_at=_FULL_BATCH, patience_seconds=_PATIENCE_SECONDS
                )
            )
        club = self._clubs[club_id]
        club.used_at = self._clock()
        return club

    async def _read(self, club_id: str, callers: Sequence[None]) -> Sequence[Roster]:
        club = self._club(club_id)
        club.asked_at = asked_at = self._clock()
        reply = await self._scores.club(club_id)
        roster = Roster(
            reply.name,
            {one.player_id: one.nickname for one in reply.members},
            frozenset(one.player_id for one in reply.members if one.organiser),
        )
        if asked_at >= club.read_at:  # A reply may be overtaken.
            club.roster, club.read_at = roster, asked_at
        if not roster.nicknames:  # So that made-up ids take up no memory.
            club.used_at -= _KEPT_SECONDS
        return [roster] * len(callers)
