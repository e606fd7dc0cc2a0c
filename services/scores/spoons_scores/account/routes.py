"""The routes by which a player reads, renames and deletes themselves."""

from spoons_common.days import Calendar
from spoons_scores.account import models
from spoons_scores.account.deletion import PlayerDeleter
from spoons_scores.account.models import Renaming
from spoons_scores.clubs.store import ClubStore
from spoons_scores.http.models import NoParameters
from spoons_scores.http.operation import Answer, Asked, Operation, Problem
from spoons_scores.players.models import player_fields
from spoons_scores.players.names import NamePolicy
from spoons_scores.players.obscenity import NameFilter
from spoons_scores.players.profiles import Profiles
from spoons_scores.players.renamer import Renamer


class AccountRoutes:
    def __init__(
        self,
        profiles: Profiles,
        deleter: PlayerDeleter,
        renamer: Renamer,
        clubs: ClubStore,
        names: NamePolicy,
        name_filter: NameFilter,
        calendar: Calendar,
    ) -> None:
        self._profiles = profiles
        self._deleter = deleter
        self._renamer = renamer
        self._clubs = clubs
        self._can_choose_name = names == "free"
        self._name_filter = name_filter
        self._calendar = calendar

    def operations(self) -> list[Operation]:
        return [
            Operation(
                "GET",
                "/me",
                self.get_me,
                NoParameters,
                models.Me,
                "The caller's own record",
                "Any well-formed token has one, with a generated name, even before it has played.",
                needs_token=True,
            ),
            Operation(
                "PATCH",
                "/me",
                self.rename_me,
                NoParameters,
                models.Me,
                "Change the caller's name",
                "Every board shows the new name, past ones too.",
                body=Renaming,
                needs_token=True,
                problems={403: "This server allows only generated names."},
            ),
            Operation(
                "DELETE",
                "/me",
                self.delete_me,
                NoParameters,
                None,
                "Delete the caller's data",
                "Removes the name, nicknames, friends, results and entries, and soon afterwards the"
                " matches. A club whose only organiser is the caller is deleted too."
                " What is kept is the id, the time and whether a moderator had hidden it, and a"
                " club that had removed it stays closed to it. Matches started before the deletion"
                " are never recorded. Later ones count.",
                needs_token=True,
            ),
        ]

    async def get_me(self, asked: Asked[NoParameters]) -> Answer:
        return Answer(await self.own_record(asked.player_id))

    async def rename_me(self, asked: Asked[NoParameters]) -> Answer:
        renaming: Renaming = asked.body
        if renaming.name is not None and not self._can_choose_name:
            raise Problem(403, 'only generated names are allowed here: send {"name": null}')
        name = renaming.name and self._name_filter.decent(renaming.name, "name")
        await self._renamer.rename(asked.player_id, name)
        return await self.get_me(asked)

    async def delete_me(self, asked: Asked[NoParameters]) -> Answer:
        await self._deleter.delete(asked.player_id, self._calendar())
        return Answer(None)

    async def own_record(self, player_id: str) -> models.Me:
        fields = player_fields(await self._profiles.profile(player_id), self._calendar())
        own = {"can_choose_name": self._can_choose_name, "clubs": await self._clubs.of(player_id)}
        return models.Me.model_validate(fields | own)
