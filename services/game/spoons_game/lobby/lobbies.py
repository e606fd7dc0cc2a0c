"""What people do in a lobby, before and between its matches."""

import uuid
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from datetime import timedelta
from functools import partial

import structlog

from spoons_common.codes import GuessLimit
from spoons_common.days import Calendar
from spoons_game.lobby.lobby import Lobby, NotAllowed, NotInLobby
from spoons_game.lobby.store import LobbyStore
from spoons_game.results.deletions import DeletionList
from spoons_game.results.rosters import Roster, Rosters
from spoons_game.results.score_client import ScoresUnavailable
from spoons_game.rules.erasure import Deletions
from spoons_game.storage.starts import NewMatch

_log = structlog.get_logger()

# A page asks each second, and only one asking in so many is written down.
_FRESH = timedelta(seconds=8)


class NoSuchLobby(Exception):
    pass


class Lobbies:
    def __init__(
        self,
        store: LobbyStore,
        deletions: DeletionList,
        rosters: Rosters,
        guesses: GuessLimit,
        calendar: Calendar,
    ) -> None:
        self._rosters = rosters
        self._store = store
        self._deletions = deletions
        self._guesses = guesses
        self._calendar = calendar

    async def create(
        self, player_id: str, key: str | None, club: str | None, face: int | None
    ) -> Lobby:
        roster = await self._as_member(club, player_id)
        latest = await self._deletions.latest_now()

        def prepare(lobby: Lobby) -> None:
            lobby.club = club
            self._follow(lobby, roster)
            if face is not None:
                lobby.choose_face(player_id, face)

        return await self._store.create(player_id, key, self._calendar(), latest, prepare)

    async def join(
        self, code: str, player_id: str, address: object, *, watch: bool, face: int | None
    ) -> Lobby:
        """The only call that tells a stranger whether a code exists, so guesses are limited."""
        now = self._calendar()
        lobby = await self._store.get(code, now)
        if is_new := lobby is None or player_id not in lobby.seen_at:
            self._guesses.require(address)
        if lobby is None:
            self._guesses.count_wrong(address, code)
            raise NoSuchLobby("no table has that code")
        roster = (
            await self._as_member(lobby.club, player_id, may_be_deleted=True) if is_new else None
        )
        await self._in_step_with_its_club(code, player_id)
        latest = await self._deletions.latest_now()

        def join(lobby: Lobby) -> None:
            lobby.join(player_id, now, latest, watch=watch, face=face)
            if roster and roster.nicknames:  # It sends nobody away, since it may be out of date.
                lobby.follow_club(lobby.seen_at, lobby.organisers | roster.organisers, now)

        return await self._store.change(code, now, join)

    async def look(self, code: str, player_id: str) -> Lobby:
        now, lobby = self._calendar(), await self._in_step_with_its_club(code, player_id)
        if now - lobby.seen_at.get(player_id, now) >= _FRESH:
            return await self.act(code, player_id, lambda _: None)
        lobby.see(player_id, now)
        return lobby

    async def leave(self, code: str, player_id: str) -> None:
        """Leaving a lobby that one is not in does nothing, so a repeat is harmless."""
        now = self._calendar()
        lobby = await self._store.get(code, now)
        if lobby and player_id in lobby.seen_at:
            await self._store.change(code, now, lambda lobby: lobby.leave(player_id, now))

    async def start(
        self,
        code: str,
        player_id: str,
        after: str | None,
        admit: Callable[[], None],
        *,
        without_away: bool,
    ) -> Lobby:
        await self._in_step_with_its_club(code, player_id)
        match_id, latest = str(uuid.uuid4()), await self._deletions.latest_now()
        # No deletion up to `latest` will cover the match, so those people must not be dealt in.
        unerased = self._deletions.unerased

        def deal_in(lobby: Lobby) -> NewMatch | None:
            now = self._calendar()
            lobby.erase(unerased, now)
            lobby.see(player_id, now)
            without = lobby.away_at(now) if without_away else ()
            if (setup := lobby.start(player_id, after, match_id, without)) is None:
                return None
            admit()
            people = lobby.dealt_in
            # A match names only those with a seat in it, since that is where erasure looks.
            starter = player_id if player_id in people else people[0]
            return NewMatch(
                starter,
                None,
                setup,
                now,
                id=match_id,
                lobby=code,
                people=people,
                faces=tuple(map(lobby.wanted_faces.__getitem__, people)),
                latest_deletion=latest,
            )

        lobby = await self._store.change(code, self._calendar(), deal_in)
        if lobby.match_id == match_id:
            _log.info("match started", match_id=match_id, people=len(lobby.dealt_in))
        return lobby

    async def erase(self, deletions: Deletions) -> None:
        await self._store.erase(deletions, self._calendar())

    async def act(self, code: str, player_id: str, action: Callable[[Lobby], None]) -> Lobby:
        """For someone who is in the lobby."""
        await self._in_step_with_its_club(code, player_id)

        def as_one_of_the_people(lobby: Lobby) -> None:
            lobby.see(player_id, self._calendar())
            action(lobby)

        return await self._store.change(code, self._calendar(), as_one_of_the_people)

    async def _in_step_with_its_club(self, code: str, caller: str) -> Lobby:
        """A write of its own, which stands even if the caller is then refused."""
        now = self._calendar()
        if (lobby := await self._store.get(code, now)) is None:
            raise NotInLobby
        if not lobby.club or caller not in lobby.seen_at:
            return lobby

        def follow(lobby: Lobby, roster: Roster | None) -> None:
            lobby.see(caller, now)
            self._follow(lobby, roster)

        follow(followed := deepcopy(lobby), await self._rosters.recent(lobby.club))
        if _of_club(followed) == _of_club(lobby):
            return lobby
        # Another replica may have seen a newer roster, and let in someone who is not in that one.
        with suppress(ScoresUnavailable):
            roster = await self._rosters.current(lobby.club)
            return await self._store.change(code, now, partial(follow, roster=roster))
        return lobby

    async def _as_member(
        self, club: str | None, player_id: str, *, may_be_deleted: bool = False
    ) -> Roster | None:
        roster = await self._rosters.current(club) if club else None
        if (
            roster
            and player_id not in roster.nicknames
            and (roster.nicknames or not may_be_deleted)
        ):
            raise NotAllowed("that table is for the members of a club, and you are not one")
        return roster

    def _follow(self, lobby: Lobby, roster: Roster | None) -> None:
        if roster and lobby.club:
            lobby.follow_club(roster.nicknames, roster.organisers, self._calendar())


def _of_club(lobby: Lobby) -> object:
    """All that following a club can change."""
    return lobby.club, lobby.host, lobby.organisers, lobby.seen_at.keys()
