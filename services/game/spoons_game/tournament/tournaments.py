"""What members do about a tournament, and which clubs' this replica is following."""

import asyncio
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from spoons_game.lobby.lobby import NotAllowed, NotNow
from spoons_game.results.deletions import DeletionList
from spoons_game.results.rosters import Roster
from spoons_game.rules.erasure import Deletions, begun_after
from spoons_game.tournament.audience import Audience, View
from spoons_game.tournament.follower import Follower, FollowerDependencies
from spoons_game.tournament.tournament import Situation, Tournament

ROUND_SECONDS = 1.0
SWEEP_SECONDS = 5.0
# How many of those rounds a club is followed for after it was last of any interest.
_LINGERS_FOR = 40
# For a replica that is already following it to move it on.
_OVERDUE = timedelta(seconds=2)


class NotAMember(Exception):
    """Or there is no such club. A stranger cannot tell which."""


@dataclass(slots=True)
class _Followed:
    follower: Follower
    task: asyncio.Task[None]
    idle_rounds: int = 0


class Tournaments:
    def __init__(
        self, shared: FollowerDependencies, deletions: DeletionList, time_scale: float
    ) -> None:
        self._shared = shared
        self._deletions = deletions
        self._time_scale = time_scale
        self._followed: dict[str, _Followed] = {}
        self._is_stopping = False

    def followers(self) -> list[Follower]:
        return [one.follower for one in self._followed.values()]

    async def look(self, club: str, player_id: str) -> View:
        roster, follower = await self._as_member(club, player_id)
        if follower.audience.view is None:
            await follower.refresh()
        return follower.view(roster)

    async def audience(self, club: str, player_id: str) -> Audience:
        audience = (await self._as_member(club, player_id))[1].audience
        if self._is_stopping:
            audience.dismiss()
        return audience

    async def create(self, club: str, player_id: str, *, again: bool) -> View:
        roster, follower = await self._as_organiser(club, player_id)
        await follower.refresh()
        now, last = self._shared.calendar(), follower.reading.tournament
        new = Tournament(str(uuid.uuid4()), club, now, self._time_scale)
        if again and last:
            new.game, new.round_count = last.game, last.round_count
            new.entrants = {one: it for one, it in last.entrants.items() if not it.left}
        await self._shared.store.create(new, now)
        await follower.refresh()
        return follower.view(roster)

    async def enter(
        self, club: str, player_id: str, face: int | None, admit_late: Callable[[], None]
    ) -> View:
        roster, follower = await self._as_member(club, player_id)
        after = begun_after(await self._deletions.latest_now(), self._shared.calendar())
        follower.audience.see(player_id, at_wall=False)

        def enter(tournament: Tournament) -> None:
            if tournament.is_on and tournament.rounds and player_id not in tournament.entrants:
                admit_late()
            tournament.enter(player_id, face, after)

        await follower.change(enter)
        if follower.reading.tournament is None:
            raise NotNow("that club has no tournament on")
        return follower.view(roster)

    async def leave(self, club: str, player_id: str) -> View:
        roster, follower = await self._as_member(club, player_id)
        await follower.change(lambda one: one.leave(player_id))
        return follower.view(roster)

    async def direct(
        self,
        club: str,
        tournament_id: str,
        player_id: str,
        order: Callable[[Tournament, Situation], None],
    ) -> View:
        roster, follower = await self._as_organiser(club, player_id)

        def obey(tournament: Tournament) -> None:
            if tournament.id != tournament_id:
                raise NotNow("that tournament is over, and its club has another")
            order(tournament, follower.situation())

        await follower.change(obey)
        return follower.view(roster)

    async def erase(self, deletions: Deletions) -> None:
        await self._shared.store.erase(deletions, self._shared.calendar())

    async def do_round(self) -> None:
        """Follows the clubs that have a table here, and lets go of those that nobody wants."""
        hosted = self._shared.registry.matches.values()
        for club in {one.header.round.club for one in hosted if one.header.round}:
            self._follow(club)
        for club, followed in list(self._followed.items()):
            followed.idle_rounds = (
                0 if followed.follower.audience.size else followed.idle_rounds + 1
            )
            if followed.idle_rounds > _LINGERS_FOR:
                self._followed.pop(club).task.cancel()

    async def sweep(self) -> None:
        """For those that nobody is watching, which run by the clock all the same."""
        for club in await self._shared.store.clubs_due(self._shared.calendar() - _OVERDUE):
            self._follow(club)

    def stop(self) -> None:
        """Sends every watcher on to another replica."""
        self._is_stopping = True
        for follower in self.followers():
            follower.audience.dismiss()

    async def _as_member(self, club: str, player_id: str) -> tuple[Roster, Follower]:
        roster = await self._shared.rosters.naming(club, player_id)
        if player_id not in roster.nicknames:
            raise NotAMember
        return roster, self._follow(club)

    async def _as_organiser(self, club: str, player_id: str) -> tuple[Roster, Follower]:
        roster, follower = await self._as_member(club, player_id)
        if player_id not in roster.organisers:
            raise NotAllowed("only an organiser of the club can run its tournaments")
        follower.audience.see(player_id, at_wall=True)
        return roster, follower

    def _follow(self, club: str) -> Follower:
        if club not in self._followed:
            follower = Follower(club, self._shared)
            self._followed[club] = _Followed(
                follower, self._shared.background.start(follower.run())
            )
        self._followed[club].idle_rounds = 0
        return self._followed[club].follower
