"""A club: a class, a family or an office, whose members know each other by nicknames.

Invariants: no two nicknames read alike; nobody is both a member and removed; and no change leaves
a club without an organiser, or makes one of somebody whom no organiser chose.
"""

import hashlib
import unicodedata
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from typing import Literal, TypeAlias

import regex

MAX_MEMBERS = 200
# So many organisers are not counted among those, so that 200 can enter a tournament.
UNCOUNTED_ORGANISERS = 10
MAX_CLUBS = 20
# The page of whoever offers a table renews the offer each minute, while they are at it.
OFFER_LASTS = timedelta(minutes=3)
_REMOVALS_REMEMBERED = 1000

# Turkish has a dotted capital I, whose dot outlives case folding.
_UNSEEN = regex.compile(r"\p{Default_Ignorable_Code_Point}|(?<=i)\u0307")

Cause: TypeAlias = Literal[
    "no_such_club",
    "no_such_member",
    "not_a_member",
    "not_an_organiser",
    "removed_from_club",
    "club_closed",
    "club_full",
    "too_many_clubs",
    "nickname_taken",
    "last_organiser",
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

    def table_at(self, now: datetime) -> str | None:
        is_fresh = self.table_offered_at and now - self.table_offered_at < OFFER_LASTS
        return self.table_code if is_fresh else None


def folded(nickname: str) -> str:
    """The same for nicknames that differ only in case, in width or in what cannot be seen."""
    caseless = unicodedata.normalize("NFKD", nickname).upper().casefold()
    return " ".join(_UNSEEN.sub("", unicodedata.normalize("NFKD", caseless)).split())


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

    def bars(self, player_id: str) -> bool:
        return player_id in self.removed or self._digest(player_id) in self.removed_digests

    def require_member(self, player_id: str) -> Member:
        if player_id not in self.members:
            raise not_a_member()
        return self.members[player_id]

    def require_organiser(self, player_id: str) -> None:
        if not self.require_member(player_id).organiser:
            raise ClubRefusal("not_an_organiser", "only an organiser of the club may do that")

    def join(self, player_id: str, nickname: str) -> None:
        """For a member, this changes their nickname."""
        if player_id in self.members:
            self.rename(player_id, nickname)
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
        member = self._member(player_id)
        self._require_free(nickname, player_id)
        self.members[player_id] = replace(member, nickname=nickname)

    def leave(self, player_id: str) -> None:
        self._require_successor(player_id)
        self.members.pop(player_id, None)

    def remove(self, player_id: str) -> None:
        """They stay out until they are readmitted. Their nickname is forgotten."""
        if player_id not in self.removed:
            self._member(player_id)
            self.leave(player_id)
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

    def _require_free(self, nickname: str, player_id: str) -> None:
        others = (member for one, member in self.members.items() if one != player_id)
        if folded(nickname) in (folded(member.nickname) for member in others):
            raise ClubRefusal("nickname_taken", "someone in that club already has that nickname")

    def _require_successor(self, player_id: str) -> None:
        if [one for one, member in self.members.items() if member.organiser] == [player_id]:
            reason = "the last organiser must first name another, or else delete the club"
            raise ClubRefusal("last_organiser", reason)
