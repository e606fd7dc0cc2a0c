"""A club: a class, a family or an office, whose members know each other by nicknames.

Invariants: no new nickname reads like another; nobody is both a member and removed; and no change
leaves a club without an organiser, or makes one of somebody whom no organiser chose.
"""

import hashlib
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from typing import Literal, TypeAlias

from spoons_scores.players.comparison import read_alike

MAX_MEMBERS = 200
MAX_NAME_GRAPHEMES = 48
# So many organisers are not counted among those, so that 200 can enter a tournament.
UNCOUNTED_ORGANISERS = 10
MAX_CLUBS = 20
# The page of whoever offers a table renews the offer each minute, while they are at it.
OFFER_LASTS = timedelta(minutes=3)
_REMOVALS_REMEMBERED = 1000

Cause: TypeAlias = Literal[
    "no_such_club",
    "club_deleted",
    "no_such_member",
    "not_a_member",
    "not_an_organiser",
    "removed_from_club",
    "club_closed",
    "club_full",
    "too_many_clubs",
    "nickname_taken",
    "nickname_locked",
    "last_organiser",
    "wrong_club_key",
]


class ClubRefusal(Exception):
    """The message never holds a nickname or a code."""

    def __init__(self, cause: Cause, reason: str) -> None:
        super().__init__(reason)
        self.cause = cause


def no_such_club() -> ClubRefusal:
    return ClubRefusal("no_such_club", "no club has that code: it may have been replaced")


def in_no_such_club() -> ClubRefusal:
    return ClubRefusal("no_such_club", "you are in no club with that id")


def not_a_member() -> ClubRefusal:
    return ClubRefusal("not_a_member", "only a member of the club may do that")


@dataclass(frozen=True, slots=True)
class Member:
    nickname: str
    organiser: bool = False
    table_code: str | None = None  # Of a table that they have offered to the club.
    table_offered_at: datetime | None = None
    named_by_organiser: bool = False

    def table_at(self, now: datetime) -> str | None:
        is_fresh = self.table_offered_at and now - self.table_offered_at < OFFER_LASTS
        return self.table_code if is_fresh else None


@dataclass(slots=True)
class Club:
    id: str
    code: str
    name: str
    open: bool = True
    members: dict[str, Member] = field(default_factory=dict)  # By player id.
    removed: list[str] = field(default_factory=list)  # The latest last.
    # In place of the ids of those among them who have since been deleted.
    removed_digests: list[str] = field(default_factory=list)
    created_on: date | None = None
    nicknames_locked: bool = False
    key_digest: str | None = None

    def bars(self, player_id: str) -> bool:
        return player_id in self.removed or self._digest(player_id) in self.removed_digests

    def locks_nickname_of(self, player_id: str) -> bool:
        member = self.members.get(player_id)
        if member is None or member.organiser:
            return False
        return self.nicknames_locked or member.named_by_organiser

    def require_member(self, player_id: str) -> Member:
        if player_id not in self.members:
            raise not_a_member()
        return self.members[player_id]

    def require_organiser(self, player_id: str) -> None:
        if not self.require_member(player_id).organiser:
            raise ClubRefusal("not_an_organiser", "only an organiser of the club may do that")

    def join(self, player_id: str, nickname: str) -> None:
        """For a member, this changes their nickname."""
        if member := self.members.get(player_id):
            if nickname != member.nickname and self.locks_nickname_of(player_id):
                raise ClubRefusal("nickname_locked", "only an organiser may change your nickname")
            self._rename(player_id, nickname)
        elif self.bars(player_id):
            raise ClubRefusal("removed_from_club", "an organiser has removed you from that club")
        elif not self.open:
            raise ClubRefusal("club_closed", "that club is closed to newcomers")
        else:
            self.admit(player_id, nickname)

    def admit(self, player_id: str, nickname: str) -> None:
        """Even if the club is closed, or they were removed from it."""
        organisers = sum(member.organiser for member in self.members.values())
        if len(self.members) - min(organisers, UNCOUNTED_ORGANISERS) >= MAX_MEMBERS:
            raise ClubRefusal("club_full", f"that club is full: it has {MAX_MEMBERS} members")
        self._require_free(nickname, player_id)
        self.readmit(player_id)
        self.members[player_id] = Member(nickname)

    def rename(self, player_id: str, nickname: str) -> None:
        """For an organiser. The member cannot then change it."""
        self._rename(player_id, nickname)
        self.members[player_id] = replace(self.members[player_id], named_by_organiser=True)

    def leave(self, player_id: str) -> None:
        """One whose nickname is locked must be let back in, or they could return under another."""
        if self.locks_nickname_of(player_id):
            self.remove(player_id)
        self._require_successor(player_id)
        self.members.pop(player_id, None)

    def remove(self, player_id: str) -> None:
        """They stay out until they are readmitted. Their nickname is forgotten."""
        if player_id not in self.removed:
            self._member(player_id)
            self._require_successor(player_id)
            del self.members[player_id]
            self.removed = [*self.removed, player_id][-_REMOVALS_REMEMBERED:]

    def readmit(self, player_id: str) -> None:
        self.removed = [one for one in self.removed if one != player_id]
        digest = self._digest(player_id)
        self.removed_digests = [one for one in self.removed_digests if one != digest]

    def forget_removed(self, player_id: str) -> None:
        """They stay out, but the club no longer says who they are."""
        self.readmit(player_id)
        digests = [*self.removed_digests, self._digest(player_id)]
        self.removed_digests = digests[-_REMOVALS_REMEMBERED:]

    def set_organiser(self, player_id: str, *, organiser: bool) -> None:
        member = self._member(player_id)
        if not organiser:
            self._require_successor(player_id)
        self.members[player_id] = replace(member, organiser=organiser)

    def offer_table(self, player_id: str, code: str | None, now: datetime) -> None:
        """With no code, the offer is withdrawn."""
        member, offered_at = self.require_member(player_id), now if code else None
        self.members[player_id] = replace(member, table_code=code, table_offered_at=offered_at)

    def _digest(self, player_id: str) -> str:
        return hashlib.sha256(f"{self.id} {player_id}".encode()).hexdigest()[:32]

    def _member(self, player_id: str) -> Member:
        if player_id not in self.members:
            raise ClubRefusal("no_such_member", "that player is not a member of the club")
        return self.members[player_id]

    def _rename(self, player_id: str, nickname: str) -> None:
        member = self._member(player_id)
        if nickname != member.nickname:
            self._require_free(nickname, player_id)
        self.members[player_id] = replace(member, nickname=nickname)

    def _require_free(self, nickname: str, player_id: str) -> None:
        others = (member for one, member in self.members.items() if one != player_id)
        if any(read_alike(nickname, member.nickname) for member in others):
            raise ClubRefusal("nickname_taken", "someone in that club already has that nickname")

    def _require_successor(self, player_id: str) -> None:
        if [one for one, member in self.members.items() if member.organiser] == [player_id]:
            reason = "the last organiser must first name another, or else delete the club"
            raise ClubRefusal("last_organiser", reason)
