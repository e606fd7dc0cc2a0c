"""The routes about a club and its members."""

from collections.abc import Callable
from functools import partial
from typing import Any

from spoons_common.days import Calendar
from spoons_scores.clubs import models
from spoons_scores.clubs.access import FOR_ORGANISERS, NO_SUCH_CLUB, ClubAccess, id_or_code_in
from spoons_scores.clubs.club import MAX_CLUBS, MAX_MEMBERS, OFFER_LASTS, Club
from spoons_scores.clubs.models import OfClub, OfMember, members_of
from spoons_scores.clubs.store import ClubStore
from spoons_scores.http.models import NoParameters
from spoons_scores.http.operation import Answer, Asked, Operation
from spoons_scores.players.obscenity import NameFilter

_CLUB = "/clubs/{code}"
_BY_CODE = "/clubs/by-code"
_OF_JOINING = NO_SUCH_CLUB | {
    403: "The club is closed, the caller was removed from it, or their nickname is locked.",
    409: f"The nickname is taken, the club has {MAX_MEMBERS} members, or the caller is in"
    f" {MAX_CLUBS} clubs.",
}
_FOR_MEMBERS = NO_SUCH_CLUB | {403: "The caller is not a member."}
_OF_A_MEMBER = FOR_ORGANISERS | {404: "There is no such club, or that player is not in it."}
_LAST_ORGANISER = {409: "That would leave the club with no organiser."}


class ClubRoutes:
    def __init__(
        self, clubs: ClubStore, access: ClubAccess, name_filter: NameFilter, calendar: Calendar
    ) -> None:
        self._decent = name_filter.decent
        self._clubs = clubs
        self._access = access
        self._calendar = calendar

    def operations(self) -> list[Operation]:
        operation = partial(Operation, needs_token=True)
        of_club = partial(operation, parameters=OfClub, response=models.Club)
        of_member = partial(operation, parameters=OfMember, response=None)
        return [
            of_club(
                "POST",
                "/clubs",
                self.create_club,
                parameters=NoParameters,
                summary="Make a club, with the caller as its organiser",
                body=models.Founding,
                problems={
                    403: "The key is that of a club which the caller has left.",
                    409: f"The caller is already in {MAX_CLUBS} clubs.",
                },
            ),
            of_club(
                "GET",
                _CLUB,
                self.get_club,
                summary="A club's name and, for a member, its members",
                needs_token=False,
                takes_token=True,
                problems=NO_SUCH_CLUB,
            ),
            of_club(
                "POST",
                _BY_CODE,
                self.find_club,
                parameters=NoParameters,
                summary="The same, with the code in the body",
                description="A member may give a code that has been replaced. A deleted club's"
                " code is refused as `club_deleted`.",
                body=models.ByCode,
                needs_token=False,
                takes_token=True,
                only_reads=True,
                problems=NO_SUCH_CLUB,
            ),
            of_club(
                "PATCH",
                _CLUB,
                self.change_club,
                summary="Rename a club, close it to newcomers, or lock its nicknames",
                body=models.ClubChange,
                problems=FOR_ORGANISERS,
            ),
            of_club(
                "DELETE",
                _CLUB,
                self.delete_club,
                response=None,
                summary="Delete a club",
                description="Its nicknames go. Its members keep their results.",
                problems=FOR_ORGANISERS,
            ),
            of_club(
                "POST",
                f"{_CLUB}/code",
                self.replace_code,
                summary="Replace a club's code",
                description="The old one stops working. Members find the new one in `GET /me`.",
                problems=FOR_ORGANISERS,
            ),
            of_club(
                "PUT",
                f"{_CLUB}/members/me",
                self.join_club,
                summary="Join a club, or change one's nickname in it",
                body=models.Joining,
                problems=_OF_JOINING,
            ),
            of_club(
                "PUT",
                f"{_BY_CODE}/members/me",
                self.join_by_code,
                parameters=NoParameters,
                summary="The same, with the code in the body",
                body=models.JoiningByCode,
                problems=_OF_JOINING,
            ),
            of_club(
                "DELETE",
                f"{_CLUB}/members/me",
                self.leave_club,
                response=None,
                summary="Leave a club",
                description="One whose nickname is locked then stays out, as if removed.",
                problems=NO_SUCH_CLUB | _LAST_ORGANISER,
            ),
            of_member(
                "PUT",
                f"{_CLUB}/members/{{player_id}}",
                self.rename_member,
                summary="Change a member's nickname",
                description="It is not filtered, and the member cannot change it.",
                body=models.Joining,
                problems=_OF_A_MEMBER | {409: "The nickname is taken."},
            ),
            of_member(
                "DELETE",
                f"{_CLUB}/members/{{player_id}}",
                self.remove_member,
                summary="Remove a member, who then stays out",
                problems=_OF_A_MEMBER | _LAST_ORGANISER,
            ),
            of_member(
                "DELETE",
                f"{_CLUB}/removed/{{player_id}}",
                self.readmit_member,
                summary="Let someone who was removed join again",
                problems=FOR_ORGANISERS,
            ),
            of_member(
                "PUT",
                f"{_CLUB}/organisers/{{player_id}}",
                self.add_organiser,
                summary="Make a member an organiser too",
                problems=_OF_A_MEMBER,
            ),
            of_member(
                "DELETE",
                f"{_CLUB}/organisers/{{player_id}}",
                self.remove_organiser,
                summary="Make an organiser a plain member",
                problems=_OF_A_MEMBER | _LAST_ORGANISER,
            ),
            of_club(
                "PUT",
                f"{_CLUB}/table",
                self.offer_table,
                summary="Offer the members a table",
                description=f"An offer lasts {OFFER_LASTS.seconds} s unless it is made again.",
                body=models.TableOffer,
                problems=_FOR_MEMBERS,
            ),
            of_club(
                "DELETE",
                f"{_CLUB}/table",
                self.withdraw_table,
                response=None,
                summary="Withdraw the caller's offer of a table",
                problems=_FOR_MEMBERS,
            ),
        ]

    async def create_club(self, asked: Asked[NoParameters]) -> Answer:
        wanted: models.Founding = asked.body
        if not wanted.overrule_filter:
            self._decent(wanted.name, "name")
            self._decent(wanted.nickname, "nickname")
        club = await self._clubs.create(
            asked.player_id, wanted.name, wanted.nickname, wanted.idempotency_key
        )
        return self._show(club, asked)

    async def get_club(self, asked: Asked[Any]) -> Answer:
        return self._show(await self._access.find(asked), asked)

    async def find_club(self, asked: Asked[NoParameters]) -> Answer:
        return self._show(await self._access.find(asked, follows_links=True), asked)

    async def change_club(self, asked: Asked[OfClub]) -> Answer:
        wanted: models.ClubChange = asked.body

        def change(club: Club) -> None:
            if wanted.name and wanted.name != club.name and not wanted.overrule_filter:
                self._decent(wanted.name, "name")
            given = wanted.model_dump(exclude={"overrule_filter"}, exclude_none=True)
            for field, value in given.items():
                setattr(club, field, value)

        return self._show(await self._organise(asked, change), asked)

    async def delete_club(self, asked: Asked[OfClub]) -> Answer:
        await self._clubs.delete((await self._access.find(asked)).id, by=asked.player_id)
        return Answer(None)

    async def replace_code(self, asked: Asked[OfClub]) -> Answer:
        club_id = (await self._access.find(asked)).id
        check = partial(Club.require_organiser, player_id=asked.player_id)
        return self._show(await self._clubs.change(club_id, check, new_code=True), asked)

    async def join_club(self, asked: Asked[Any]) -> Answer:
        nickname: str = asked.body.nickname

        def join(club: Club) -> None:
            """An organiser has the last word, and a nickname that is already held may stay."""
            own = club.members.get(asked.player_id)
            if not (own and (own.organiser or own.nickname == nickname)):
                self._decent(nickname, "nickname")
            club.join(asked.player_id, nickname)

        return self._show(await self._change(asked, join), asked)

    async def join_by_code(self, asked: Asked[NoParameters]) -> Answer:
        return await self.join_club(asked)

    async def leave_club(self, asked: Asked[OfClub]) -> Answer:
        await self._change(asked, lambda club: club.leave(asked.player_id))
        return Answer(None)

    async def rename_member(self, asked: Asked[OfMember]) -> Answer:
        return await self._to_member(asked, partial(Club.rename, nickname=asked.body.nickname))

    async def remove_member(self, asked: Asked[OfMember]) -> Answer:
        return await self._to_member(asked, Club.remove)

    async def readmit_member(self, asked: Asked[OfMember]) -> Answer:
        return await self._to_member(asked, Club.readmit)

    async def add_organiser(self, asked: Asked[OfMember]) -> Answer:
        return await self._to_member(asked, partial(Club.set_organiser, organiser=True))

    async def remove_organiser(self, asked: Asked[OfMember]) -> Answer:
        return await self._to_member(asked, partial(Club.set_organiser, organiser=False))

    async def offer_table(self, asked: Asked[OfClub]) -> Answer:
        offer = (asked.player_id, asked.body.code, self._calendar())
        return self._show(await self._change(asked, lambda club: club.offer_table(*offer)), asked)

    async def withdraw_table(self, asked: Asked[OfClub]) -> Answer:
        await self._change(
            asked, lambda club: club.offer_table(asked.player_id, None, self._calendar())
        )
        return Answer(None)

    async def _change(self, asked: Asked[Any], change: Callable[[Club], None]) -> Club:
        """Looking first keeps wrong codes out of the queue of writers."""
        await self._access.find(asked)
        return await self._clubs.change(id_or_code_in(asked), change)

    async def _organise(self, asked: Asked[Any], change: Callable[[Club], None]) -> Club:
        def as_organiser(club: Club) -> None:
            club.require_organiser(asked.player_id)
            change(club)

        return await self._change(asked, as_organiser)

    async def _to_member(self, asked: Asked[OfMember], deed: Callable[[Club, str], None]) -> Answer:
        await self._organise(asked, lambda club: deed(club, asked.parameters.player_id))
        return Answer(None)

    def _show(self, club: Club, asked: Asked[Any]) -> Answer:
        """The one place that decides who sees what of a club."""
        shown = models.Club(code=club.code, name=club.name, open=club.open)
        shown.barred = club.bars(asked.player_id) or None
        if caller := club.members.get(asked.player_id):
            shown.id = club.id
            shown.nicknames_locked = club.nicknames_locked
            shown.members = members_of(club, self._calendar())
            shown.removed = club.removed if caller.organiser else None
            shown.has_key = bool(club.key_digest)
        return Answer(shown)
