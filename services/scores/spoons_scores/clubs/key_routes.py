"""The routes by which an organiser makes and revokes a club's read-only key."""

from functools import partial

from spoons_scores.clubs.access import FOR_ORGANISERS, ClubAccess
from spoons_scores.clubs.club import Club
from spoons_scores.clubs.key import digest_of, new_key
from spoons_scores.clubs.models import ClubKey, OfClub
from spoons_scores.clubs.store import ClubStore
from spoons_scores.http.operation import Answer, Asked, Operation


class KeyRoutes:
    def __init__(self, clubs: ClubStore, access: ClubAccess) -> None:
        self._clubs = clubs
        self._access = access

    def operations(self) -> list[Operation]:
        operation = partial(Operation, needs_token=True, problems=FOR_ORGANISERS)
        return [
            operation(
                "POST",
                "/clubs/{code}/key",
                self.make_key,
                OfClub,
                ClubKey,
                "Make or replace a club's read-only key",
                "Whoever has it can read the boards and tournaments, and so the nicknames. They"
                " can do nothing else. It is shown only this once.",
            ),
            operation(
                "DELETE", "/clubs/{code}/key", self.revoke_key, OfClub, None, "Revoke that key"
            ),
        ]

    async def make_key(self, asked: Asked[OfClub]) -> Answer:
        club_id = (await self._access.find(asked)).id
        key = new_key(club_id)
        await self._store(club_id, asked.player_id, digest_of(key))
        return Answer(ClubKey(club_id=club_id, key=key))

    async def revoke_key(self, asked: Asked[OfClub]) -> Answer:
        await self._store((await self._access.find(asked)).id, asked.player_id, None)
        return Answer(None)

    async def _store(self, club_id: str, caller: str, digest: str | None) -> None:
        def change(club: Club) -> None:
            club.require_organiser(caller)
            club.key_digest = digest

        await self._clubs.change(club_id, change)
