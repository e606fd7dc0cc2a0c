"""Finding the club that a request names, without letting anyone guess at codes."""

import hmac
from contextlib import suppress
from typing import Any
from uuid import UUID

from spoons_common.codes import CLUB_CODE
from spoons_scores.clubs.club import Club, ClubRefusal, in_no_such_club, no_such_club
from spoons_scores.clubs.key import digest_of, tidy_key
from spoons_scores.clubs.models import ByCode
from spoons_scores.clubs.store import ClubStore
from spoons_scores.http.operation import Asked
from spoons_scores.limits import RequestLimits

NO_SUCH_CLUB = {404: "No club has that code, or the caller is in none with that id."}
FOR_ORGANISERS = NO_SUCH_CLUB | {403: "The caller is not an organiser."}
FOR_READERS = NO_SUCH_CLUB | {403: "The caller is not a member, or the key is not the club's."}


def id_or_code_in(asked: Asked[Any]) -> str:
    """The club's id or its code. Empty if what was typed is neither."""
    with suppress(ValueError):
        return _id_in(asked) or CLUB_CODE.parse(_code_in(asked))
    return ""


def _id_in(asked: Asked[Any]) -> str:
    with suppress(ValueError):
        return str(UUID(getattr(asked.parameters, "code", "").strip()))
    return ""


def _code_in(asked: Asked[Any]) -> str:
    if isinstance(asked.body, ByCode):
        return asked.body.code
    typed: str = asked.parameters.code
    return typed


class ClubAccess:
    def __init__(self, clubs: ClubStore, limits: RequestLimits) -> None:
        self._clubs = clubs
        self._limits = limits

    async def to_read(self, asked: Asked[Any]) -> Club:
        """For a member, or for whoever has its read-only key."""
        if not asked.club_key:
            club = await self.find(asked)
            club.require_member(asked.player_id)
            return club
        club_id = _id_in(asked)
        named = await (self._clubs.find(club_id) if club_id else self.find(asked))
        digest = digest_of(tidy_key(asked.club_key))
        if named and hmac.compare_digest(named.key_digest or "", digest):
            return named
        reason = "that is not the club's key: it may be cut short, replaced or revoked"
        raise ClubRefusal("wrong_club_key", reason)

    async def find(self, asked: Asked[Any], *, follows_links: bool = False) -> Club:
        """With `follows_links`, a member may also give a code that has been replaced."""
        club_id = _id_in(asked)
        try:
            key = club_id or CLUB_CODE.parse(_code_in(asked))
        except ValueError as error:
            raise ClubRefusal("no_such_club", str(error)) from None
        club = await self._clubs.find(key)
        if club and asked.player_id in club.members:
            return club
        if club_id:
            raise in_no_such_club()
        if not club and follows_links:
            former = await self._clubs.find_by_former_code(key)
            if former and asked.player_id in former.members:
                return former
        self._limits.guesses.require(asked.address)
        if club:
            return club
        self._limits.guesses.count_wrong(asked.address, key)
        raise no_such_club()
