"""A lobby: the people at a table for friends, who play one match after another.

Invariants: the host is one of the people; no more have a seat than the largest game could deal in;
bots never take a seat that a person needs; and a lobby with nobody left has closed for good.
"""

import hashlib
from collections.abc import Collection, Set
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from spoons_game.lobby.faces import FACES, distinct_faces
from spoons_game.lobby.length import default_ending
from spoons_game.rules.erasure import Deletions, begun_after, covers
from spoons_game.rules.setup import (
    LIFE_COUNTS,
    MAX_SEATS,
    SEAT_COUNTS,
    Ending,
    Game,
    Holder,
    Setup,
    Speed,
)

MAX_PEOPLE = 32  # With those who watch.
AWAY_AFTER = timedelta(seconds=20)
# Long enough to go to another app and send the link round.
GONE_AFTER = timedelta(minutes=10)
# With time for a page to hear of it, nobody waits two minutes for a host who has vanished.
HOST_MISSED_AFTER = timedelta(seconds=115)
_REMOVALS_REMEMBERED = 100


class NotInLobby(Exception):
    """There is no such table, or the player is not at it. A stranger cannot tell which."""


class NotAllowed(Exception):
    """Others may do that, but not this player."""


class NotNow(Exception):
    """The table is in no state for that."""


class LobbyFull(Exception):
    pass


class BadSettings(ValueError):
    pass


@dataclass(slots=True)
class Lobby:
    code: str
    host: str
    seen_at: dict[str, datetime]  # By player id, in the order that they came.
    removed: list[str] = field(default_factory=list)  # Ids, or digests of those that are deleted.
    bots: int = 0
    speed: Speed = Speed.NORMAL
    lives: int = 3
    match_id: str | None = None
    in_play: bool = False
    dealt_in: tuple[str, ...] = ()  # The people of that match, in seat order.
    winner: str | None = None  # Of that match, once it is over, unless a bot won.
    earlier_wins: dict[str, int] = field(default_factory=dict)  # In the matches before it.
    sitting_out: set[str] = field(default_factory=set)
    # The latest deletion when the lobby was created, and when each person joined.
    created_after: datetime | None = None
    joined_after: dict[str, datetime] = field(default_factory=dict)
    game: Game = Game.SPOONS
    ending: Ending | None = None  # Until the host chooses, it follows the number of seats.
    wanted_faces: dict[str, int] = field(default_factory=dict)
    club: str | None = None  # Its id.
    organisers: set[str] = field(default_factory=set)  # The club's, among the people.
    match_to_end: str | None = None

    @property
    def seated(self) -> list[str]:
        return [one for one in self.seen_at if one not in self.sitting_out]

    @property
    def faces(self) -> dict[str, int]:
        watching = (one for one in self.seen_at if one in self.sitting_out)
        return distinct_faces([*self.seated, *watching], self.wanted_faces)

    def wins_of(self, player_id: str) -> int:
        return self.earlier_wins.get(player_id, 0) + (player_id == self.winner)

    def is_away(self, player_id: str, now: datetime) -> bool:
        return now - self.seen_at[player_id] >= AWAY_AFTER

    def let_time_pass(self, now: datetime) -> None:
        for player_id, seen_at in list(self.seen_at.items()):
            if now - seen_at >= GONE_AFTER:
                self.leave(player_id, now)
        if now - self.seen_at.get(self.host, now) >= HOST_MISSED_AFTER:
            here = (player_id for player_id in self.seen_at if not self.is_away(player_id, now))
            self.host = next(here, self.host)

    def follow_club(self, members: Collection[str], organisers: Set[str], now: datetime) -> None:
        """A club with no members has been deleted, and its table plays on as any other."""
        if not members:
            self.club = None
        for player_id in [one for one in self.seen_at if members and one not in members]:
            self._send_away(player_id, now)
        self.organisers = self.seen_at.keys() & organisers
        here = [one for one in self.seen_at if one in organisers and not self.is_away(one, now)]
        if here and self.host not in here:
            self.host = here[0]

    def join(
        self,
        player_id: str,
        now: datetime,
        latest_deletion: datetime | None = None,
        *,
        watch: bool = False,
        face: int | None = None,
    ) -> None:
        if not self.seen_at:
            raise NotNow("that table has closed, since everyone has left it")
        self._require_welcome(player_id)
        if player_id not in self.seen_at:
            if len(self.seen_at) >= MAX_PEOPLE:
                raise LobbyFull(f"that table is full: it holds {MAX_PEOPLE}, with those who watch")
            if not watch:
                self._require_seat()
            # So that a newcomer's wish changes nobody else's face.
            self.wanted_faces = self.faces
            if face is not None and face in FACES and face not in self.wanted_faces.values():
                self.wanted_faces[player_id] = face
            self.sitting_out |= {player_id} if watch else set()
        self.seen_at[player_id] = max(now, self.seen_at.get(player_id, now))
        if latest_deletion:
            earlier = self.joined_after.get(player_id, latest_deletion)
            self.joined_after[player_id] = max(earlier, latest_deletion)
        self._give_way()

    def see(self, player_id: str, now: datetime) -> None:
        self._require_welcome(player_id)
        if player_id not in self.seen_at:
            raise NotInLobby
        self.seen_at[player_id] = max(now, self.seen_at[player_id])

    def leave(self, player_id: str, now: datetime) -> None:
        self.wanted_faces = self.faces
        self.seen_at.pop(player_id, None)
        self.sitting_out.discard(player_id)
        self.organisers.discard(player_id)
        if player_id == self.host and self.seen_at:
            self.host = min(self.seen_at, key=lambda other: self.is_away(other, now))

    def erase(self, deletions: Deletions, now: datetime) -> None:
        """Someone who has joined since deleting their data keeps their place."""
        for player_id, seen_at in list(self.seen_at.items()):
            if covers(deletions, player_id, begun_after(self.joined_after.get(player_id), seen_at)):
                self.leave(player_id, now)
        self.removed = [self._digest(one) if one in deletions else one for one in self.removed]
        wins, after = self.earlier_wins, begun_after(self.created_after, now)
        self.earlier_wins = {one: wins[one] for one in wins if not covers(deletions, one, after)}
        if covers(deletions, self.winner, after):
            self.winner = None
        self.sitting_out &= self.seen_at.keys()
        if not self.seen_at:
            self.host = ""

    def configure(
        self,
        by: str,
        *,
        bots: int | None = None,
        speed: Speed | None = None,
        lives: int | None = None,
        game: Game | None = None,
        ending: Ending | None = None,
    ) -> None:
        self._require_host(by, "change the settings")
        bots = self.bots if bots is None else bots
        lives = self.lives if lives is None else lives
        if bots not in range(MAX_SEATS):
            raise BadSettings(f"a table has 0 to {MAX_SEATS - 1} bots, not {bots}")
        if lives not in LIFE_COUNTS:
            raise BadSettings(f"a seat starts with 1 to {max(LIFE_COUNTS)} lives, not {lives}")
        if ending is Ending.BELL:
            raise BadSettings("only a tournament's rounds end at a bell")
        self.bots, self.speed, self.lives = bots, speed or self.speed, lives
        self.game, self.ending = game or self.game, ending or self.ending
        self._give_way()

    def remove(self, by: str, player_id: str, now: datetime) -> None:
        self._require_host(by, "remove someone")
        if player_id == by:
            raise NotNow("the host cannot be removed, but can leave")
        if player_id in self.organisers:
            raise NotAllowed("an organiser of the club cannot be removed")
        if self.in_play:
            raise NotNow("nobody can be removed until the match is over")
        if player_id in self.seen_at:
            self._send_away(player_id, now)

    def end_match(self, by: str, match_id: str) -> None:
        self._require_host(by, "end a match")
        if self.in_play and match_id == self.match_id:
            self.match_to_end = match_id

    def choose_face(self, player_id: str, face: int) -> None:
        if face not in FACES:
            raise BadSettings(f"a face is from 0 to {FACES[-1]}, not {face}")
        faces = self.faces
        holders = [one for one in faces if faces[one] == face and one != player_id]
        if set(holders) - self.sitting_out:
            raise NotNow("someone at the table already has that face")
        self.wanted_faces = faces | dict.fromkeys(holders, faces[player_id]) | {player_id: face}

    def sit_out(self, player_id: str, *, sitting_out: bool) -> None:
        """For the next match. A host or an organiser sits out until they say otherwise."""
        if sitting_out:
            self.sitting_out.add(player_id)
        elif player_id in self.sitting_out:
            self._require_seat()
            self.sitting_out.remove(player_id)
            self._give_way()

    def away_at(self, now: datetime) -> list[str]:
        return [player_id for player_id in self.seen_at if self.is_away(player_id, now)]

    def ending_without(self, without: Collection[str]) -> Ending:
        return self.ending or default_ending(len(self._present(without)) + self.bots)

    def setup_without(self, without: Collection[str]) -> Setup:
        """Of the next match. Raises NotNow, with what to do, if there could be none."""
        if not (people := len(self._present(without))):
            raise NotNow("a match needs a person: everyone is away or sitting out")
        if (seats := people + self.bots) < 2:
            raise NotNow("a match needs two seats: wait for a friend, or add a bot")
        if seats not in (counts := SEAT_COUNTS[self.game]):
            other = next(game for game in Game if seats in SEAT_COUNTS[game])
            way_out = "add a bot" if seats < counts[0] else "have someone sit out"
            raise NotNow(
                f"{self.game.title()} seats {counts[0]} to {counts[-1]}, and there are {seats}:"
                f" play {other.title()}, or {way_out}"
            )
        holders = (Holder.PERSON,) * people + (Holder.BOT,) * self.bots
        return Setup(holders, self.lives, self.speed, self.game, self.ending_without(without))

    def start(
        self, by: str, after: str | None, match_id: str, without: Collection[str] = ()
    ) -> Setup | None:
        """The new match's setup. None if the match that follows `after` has already begun."""
        self._require_host(by, "start a match")
        if self.in_play or after != self.match_id:
            return None
        setup, people = self.setup_without(without), self._present(without)
        if self.winner:
            self.earlier_wins[self.winner] = self.wins_of(self.winner)
        self.match_id, self.in_play, self.dealt_in, self.winner = match_id, True, people, None
        self.wanted_faces = self.faces
        guests = self.sitting_out - {self.host, *self.organisers}
        returning = [one for one in self.seen_at if one in guests]
        self.sitting_out -= set(returning[: self._spare_seats()])
        self._give_way()
        return setup

    def _present(self, without: Collection[str]) -> tuple[str, ...]:
        return tuple(one for one in self.seated if one not in without)

    def _spare_seats(self) -> int:
        return max(0, max(SEAT_COUNTS[self.game]) - len(self.seated))

    def _give_way(self) -> None:
        self.bots = min(self.bots, self._spare_seats())

    def _require_seat(self) -> None:
        if len(self.seated) >= MAX_SEATS:
            raise LobbyFull(f"that table is full: it seats {MAX_SEATS}, but you can watch")

    def _send_away(self, player_id: str, now: datetime) -> None:
        self.leave(player_id, now)
        self.removed = [*self.removed, player_id][-_REMOVALS_REMEMBERED:]

    def _digest(self, player_id: str) -> str:
        """Knows the player again if they come back, and cannot be matched with any other row."""
        return hashlib.sha256(f"{self.code}/{player_id}".encode()).hexdigest()

    def _require_welcome(self, player_id: str) -> None:
        if self.removed and (player_id in self.removed or self._digest(player_id) in self.removed):
            raise NotAllowed("the host has removed you from that table, or from its club")

    def _require_host(self, player_id: str, to: str) -> None:
        if player_id != self.host:
            raise NotAllowed(f"only the host can {to}")
