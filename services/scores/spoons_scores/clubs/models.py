"""What requests about clubs may say, and what they are answered."""

from datetime import date, datetime
from functools import partial
from typing import Annotated, ClassVar, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from spoons_common.codes import CLUB_CODE, TABLE_CODE
from spoons_common.text.typed import MOST_CHARACTERS
from spoons_scores.boards.models import BoardFacts, Entry, Par
from spoons_scores.boards.periods import CLUB_FORMS
from spoons_scores.clubs import club as rules
from spoons_scores.clubs.club import MAX_MEMBERS, MAX_NAME_GRAPHEMES, UNCOUNTED_ORGANISERS
from spoons_scores.http.models import Format, Json, Limit, Omissible, Parameters, Response, lowered
from spoons_scores.players.comparison import register_order
from spoons_scores.players.models import EXAMPLE_ID, OfPlayer
from spoons_scores.players.names import MAX_GRAPHEMES, clean_name

_LIKE_A_NAME = "Up to {} characters, by the rules for a player's name."
_OF_ITS_NAME = _LIKE_A_NAME.format(MAX_NAME_GRAPHEMES)
Nickname = Annotated[str, AfterValidator(clean_name)]
Name = Annotated[str, AfterValidator(partial(clean_name, most=MAX_NAME_GRAPHEMES))]
_CLUB = {"id": "9d0e4c52-7a31-4f86-b2c9-5e8a1d6f3b70", "code": "K7M2QX9BD", "name": "Class 4B"}
_ORGANISER = {"nickname": "Teacher", "organiser": True}


class OfClub(Parameters):
    code: str = Field(
        description=f"For a member or a key, the club's id. Or its code of {CLUB_CODE.length}"
        " letters and digits, in any case, with any spaces or dashes. A path ends up in proxies'"
        " logs, so prefer the id.",
        examples=["K7M2QX9BD"],
    )


class OfMember(OfPlayer, OfClub):
    pass


class OfClubBoard(OfClub):
    period: str = Field(
        description=f"One of: {CLUB_FORMS}.", examples=["today", "2026-12-01..2026-12-19"]
    )
    limit: Limit = Field(
        default=MAX_MEMBERS + UNCOUNTED_ORGANISERS, description="How many entries to keep, in JSON."
    )
    format: Format = "json"
    by: Annotated[Literal["member", "day"], BeforeValidator(lowered)] = "member"
    """CSV has a row for each member, or with `day` for each member and each day up to today."""


class Joining(Parameters):
    """What a member is to be called in a club."""

    nickname: Nickname = Field(
        description=f"{_LIKE_A_NAME.format(MAX_GRAPHEMES)} No two in a club may read alike."
    )

    example: ClassVar[Json] = {"nickname": "Kit"}


class ByCode(Parameters):
    """A club's code. Unlike a path or a header, a body is in no proxy's log."""

    code: str = Field(
        max_length=MOST_CHARACTERS, description="In any case, with any spaces or dashes."
    )

    example: ClassVar[Json] = {"code": "K7M2QX9BD"}


class JoiningByCode(Joining, ByCode):
    """A club's code, and what the caller is to be called in it."""

    example: ClassVar[Json] = ByCode.example | Joining.example


class Overruling(Parameters):
    overrule_filter: bool = Field(
        default=False, strict=True, description="Accepts a name that would be refused as obscene."
    )


class Founding(Overruling, Joining):
    """A new club, and what its organiser is to be called in it."""

    name: Name = Field(description=_OF_ITS_NAME)
    idempotency_key: str | None = Field(
        default=None,
        pattern=r"^[A-Za-z0-9._~-]{1,64}$",
        description="The same caller and key always get the same club, so a repeat is harmless.",
    )

    example: ClassVar[Json] = {"name": "Class 4B", "nickname": "Teacher"}


class ClubChange(Overruling):
    """What is left out stays as it was."""

    name: Name | None = Field(default=None, description=_OF_ITS_NAME)
    open: bool | None = Field(default=None, strict=True, description="Whether anyone may join.")
    nicknames_locked: bool | None = Field(
        default=None, strict=True, description="Whether only organisers may change a nickname."
    )

    example: ClassVar[Json] = {"open": False}


class TableOffer(Parameters):
    """A table for friends, for the club's members to join."""

    code: Annotated[str, AfterValidator(TABLE_CODE.parse)]
    """The table's code, from the game service."""

    example: ClassVar[Json] = {"code": "BCDF1230"}


class Member(Response):
    """Someone in a club, and their part in it."""

    player_id: str
    """32 hex digits."""
    name: str
    """Their nickname. It is anyone's text, so escape it."""
    nickname: str
    """The same as `name`."""
    organiser: bool
    """Whether they may change the club and its members."""
    nickname_locked: bool
    """Whether only an organiser may change their nickname."""
    table: str | None
    """The code of a table that they are offering to the club. Otherwise null."""


class Club(Response):
    """A club, as far as the caller may see it."""

    code: str
    """Whoever has it can read the club's name, and join if the club is open."""
    name: str
    """It is anyone's text, so escape it."""
    open: bool
    """Whether anyone may join."""
    barred: bool | None = None
    """True if the caller was removed from it. Otherwise null."""
    id: str | None = None
    """A UUID, which stays when the code is replaced. Null unless the caller is a member."""
    nicknames_locked: bool | None = None
    """Whether only organisers may change a nickname. Null unless the caller is a member."""
    members: list[Member] | None = None
    """By nickname. Null unless the caller is one of them."""
    removed: list[str] | None = None
    """The ids of those who must stay out, the latest last. Null unless the caller organises it."""
    has_key: bool | None = None
    """Whether it has a read-only key. Null unless the caller is a member."""

    example: ClassVar[Json] = _CLUB | {
        "open": True,
        "nicknames_locked": False,
        "members": [
            {"player_id": EXAMPLE_ID, "name": "Teacher", "nickname_locked": False, "table": None}
            | _ORGANISER
        ],
        "removed": [],
        "has_key": False,
    }


class ClubKey(Response):
    """A club's read-only key. Whoever has it can read the nicknames."""

    club_id: str
    """It names the club in a path."""
    key: str
    """For the header `spoons-club-key`. It begins with the club's id and a dot."""

    example: ClassVar[Json] = {"club_id": _CLUB["id"], "key": f"{_CLUB['id']}.{EXAMPLE_ID[::-1]}"}


class Membership(Response):
    """One of the caller's clubs."""

    id: str
    """A UUID, which stays when the code is replaced."""
    code: str
    """Its present code."""
    name: str
    """It is anyone's text, so escape it."""
    nickname: str
    """The caller's."""
    organiser: bool
    """Whether the caller is one."""
    last_organiser: bool
    """Whether the caller is the only one, so that deleting their data would delete the club."""

    example: ClassVar[Json] = _CLUB | _ORGANISER | {"last_organiser": True}


class ClubPar(Par):
    """What a modelled player usually scores in a period. It is nobody's result."""

    points: int
    """The sum of its days' pars, from when the club was made or a member first played."""
    days: int
    """How many of its days have one."""


class Listed(Response):
    """Someone on a club's board."""

    player_id: Omissible[str] = None
    """32 hex digits. A key gets none."""
    name: str
    """Their nickname. It is anyone's text, so escape it."""


class ClubEntry(Listed):
    """A member's place on a club's board."""

    name_generated: bool
    """Always false."""
    rank: int
    """Within the club. Equal points share a rank, and the next rank skips."""
    points: int
    """The sum over their ranked Dailies in the period."""
    play_ms: Omissible[int] = None
    """Their play time. A key gets none, since it would pick them out on a public board."""
    dailies: int
    """How many ranked Dailies that is."""
    wins: int
    """How many of them were won."""


class ClubBoard(BoardFacts):
    """A club's whole board."""

    club_name: Omissible[str] = None
    """Only for a key, which can read it nowhere else."""
    period: str
    """The board's permanent name, such as `2026-12` or `2026-12-01..2026-12-19`."""
    first_day: date | None
    """Null for all-time."""
    last_day: date | None
    """Null for all-time."""
    par: ClubPar | None
    """Null until one of its days has one."""
    entries: list[ClubEntry]
    """The members who have played, best first, with ranks within the club and their nicknames."""
    not_played: list[Listed]
    """The members who have not, by nickname. Organisers are left out."""
    next_cursor: None = None
    """Always null, since a club's board is one page."""
    previous_cursor: None = None
    """Always null."""

    example: ClassVar[Json] = BoardFacts.example | {
        "first_day": "2026-12-25",
        "last_day": "2026-12-25",
        "par": Par.example | {"days": 1},
        "entries": [Entry.example | {"name": "Kit", "name_generated": False}],
        "not_played": [{"player_id": EXAMPLE_ID[::-1], "name": "Sam"}],
        "next_cursor": None,
        "previous_cursor": None,
    }


def members_of(club: rules.Club, now: datetime) -> list[Member]:
    members = (
        Member(
            player_id=player_id,
            name=member.nickname,
            nickname=member.nickname,
            organiser=member.organiser,
            nickname_locked=club.locks_nickname_of(player_id),
            table=member.table_at(now),
        )
        for player_id, member in club.members.items()
    )
    return sorted(members, key=lambda member: register_order(member.name))
