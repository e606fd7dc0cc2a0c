"""The routes that give a club's tournaments, as JSON or as a spreadsheet."""

from functools import partial
from typing import Any

from spoons_common.spreadsheet import as_csv
from spoons_scores.boards.models import spreadsheet
from spoons_scores.clubs.access import NO_SUCH_CLUB, ClubAccess
from spoons_scores.clubs.club import Club
from spoons_scores.clubs.models import OfClub
from spoons_scores.clubs.sheets import sheet_title
from spoons_scores.http.operation import Answer, Asked, Operation, Problem
from spoons_scores.tournaments.models import OfTournament, Tournaments, TournamentStandings
from spoons_scores.tournaments.store import TournamentStore

_COLUMNS = ("rank", "player_id", "name", "points", "deals_survived", "four_of_a_kind_grabs")
_FOR_MEMBERS = NO_SUCH_CLUB | {403: "The caller is not a member."}


class TournamentRoutes:
    def __init__(self, store: TournamentStore, access: ClubAccess) -> None:
        self._store = store
        self._access = access

    def operations(self) -> list[Operation]:
        operation = partial(Operation, "GET", needs_token=True)
        return [
            operation(
                "/clubs/{code}/tournaments",
                self.list_tournaments,
                OfClub,
                Tournaments,
                "A club's finished tournaments",
                problems=_FOR_MEMBERS,
            ),
            operation(
                "/clubs/{code}/tournaments/{tournament_id}",
                self.get_tournament,
                OfTournament,
                TournamentStandings,
                "A tournament's standings",
                offers_csv=True,
                problems=_FOR_MEMBERS
                | {404: "There is no such club, or it has no such tournament."},
            ),
        ]

    async def list_tournaments(self, asked: Asked[OfClub]) -> Answer:
        found = await self._store.of_club((await self._callers_club(asked)).id)
        return Answer(Tournaments.model_validate({"tournaments": found}))

    async def get_tournament(self, asked: Asked[OfTournament]) -> Answer:
        wanted, club = asked.parameters, await self._callers_club(asked)
        if (found := await self._store.with_entries(club.id, str(wanted.tournament_id))) is None:
            raise Problem(404, "that club has no finished tournament with that id")
        if wanted.format == "json":
            return Answer(TournamentStandings.model_validate(found))
        title = sheet_title(club, f"tournament-{found['started_at']:%Y-%m-%d-%H%M}")
        return Answer(spreadsheet(title, as_csv(_COLUMNS, found["entries"]), wanted.format))

    async def _callers_club(self, asked: Asked[Any]) -> Club:
        club = await self._access.find(asked)
        club.require_member(asked.player_id)
        return club
