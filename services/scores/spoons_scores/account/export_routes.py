"""The route that gives a player a copy of all that the score service holds about them."""

from spoons_scores.account import models
from spoons_scores.account.routes import AccountRoutes
from spoons_scores.friends.lists import FriendLists
from spoons_scores.http.models import MAX_LIMIT, OfPage
from spoons_scores.http.operation import Answer, Asked, Operation
from spoons_scores.moderation.backlog import Backlog
from spoons_scores.moderation.reports import Reports
from spoons_scores.players.profiles import Profiles
from spoons_scores.results.cursors import page_of_history
from spoons_scores.results.models import describe
from spoons_scores.results.queries import Results
from spoons_scores.tournaments.store import TournamentStore


class ExportRoutes:
    def __init__(
        self,
        account: AccountRoutes,
        results: Results,
        profiles: Profiles,
        friends: FriendLists,
        reports: Reports,
        backlog: Backlog,
        tournaments: TournamentStore,
    ) -> None:
        self._tournaments = tournaments
        self._account = account
        self._results = results
        self._profiles = profiles
        self._friends = friends
        self._reports = reports
        self._backlog = backlog

    def operations(self) -> list[Operation]:
        return [
            Operation(
                "GET",
                "/me/data",
                self.get_own_data,
                OfPage,
                models.OwnData,
                "A copy of the caller's data",
                f"A page has {MAX_LIMIT} results at most, and the rest is the same on each."
                " Other people's reports and lists are theirs, and are left out.",
                needs_token=True,
            )
        ]

    async def get_own_data(self, asked: Asked[OfPage]) -> Answer:
        player_id = asked.player_id
        found, cursor = await page_of_history(
            self._results, player_id, asked.parameters.cursor, MAX_LIMIT, ranked=None
        )
        data = {
            "player": await self._account.own_record(player_id),
            "chosen_name": await self._profiles.chosen_name(player_id),
            "friends": await self._friends.of(player_id),
            "reports": await self._reports.by(player_id),
            "moderation": await self._backlog.deeds(player_id),
            "tournaments": await self._tournaments.entries_of(player_id),
            "results": [
                dict(describe(one)) | {"reaction_ms": one.reaction_ms, "pass_ms": one.pass_ms}
                for one in found
            ],
            "next_cursor": cursor,
        }
        return Answer(models.OwnData.model_validate(data))
