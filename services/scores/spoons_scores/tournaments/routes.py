"""The routes that give a club's tournaments, as JSON or as a spreadsheet."""

from functools import partial

from spoons_common.spreadsheet import as_csv
from spoons_scores.boards.models import spreadsheet
from spoons_scores.clubs.access import FOR_READERS, ClubAccess
from spoons_scores.clubs.key import columns_for_a_key, for_a_key
from spoons_scores.clubs.models import OfClub
from spoons_scores.clubs.sheets import sheet_title
from spoons_scores.http.operation import CSV, Answer, Asked, Operation, Problem
from spoons_scores.tournaments.models import OfTournament, Tournaments, TournamentStandings
from spoons_scores.tournaments.store import TournamentStore

_COLUMNS = ("rank", "player_id", "name", "points", "deals_survived", "four_of_a_kind_grabs")


class TournamentRoutes:
    def __init__(self, store: TournamentStore, access: ClubAccess) -> None:
        self._store = store
        self._access = access

    def operations(self) -> list[Operation]:
        operation = partial(Operation, "GET", needs_token=True, takes_club_key=True)
        return [
            operation(
                "/clubs/{code}/tournaments",
                self.list_tournaments,
                OfClub,
                Tournaments,
                "A club's finished tournaments",
                problems=FOR_READERS,
            ),
            operation(
                "/clubs/{code}/tournaments/{tournament_id}",
                self.get_tournament,
                OfTournament,
                TournamentStandings,
                "A tournament's standings",
                also_gives=(CSV,),
                problems=FOR_READERS
                | {404: "There is no such club, or it has no such tournament."},
            ),
        ]

    async def list_tournaments(self, asked: Asked[OfClub]) -> Answer:
        found = await self._store.of_club((await self._access.to_read(asked)).id)
        return Answer(Tournaments.model_validate({"tournaments": found}))

    async def get_tournament(self, asked: Asked[OfTournament]) -> Answer:
        wanted, club = asked.parameters, await self._access.to_read(asked)
        if (found := await self._store.with_entries(club.id, str(wanted.tournament_id))) is None:
            raise Problem(404, "that club has no finished tournament with that id")
        columns = columns_for_a_key(_COLUMNS) if asked.club_key else _COLUMNS
        if asked.club_key:
            found["entries"] = list(map(for_a_key, found["entries"]))
        if wanted.format == "json":
            return Answer(TournamentStandings.model_validate(found))
        title = sheet_title(club, f"tournament-{found['started_at']:%Y-%m-%d-%H%M}")
        return Answer(spreadsheet(title, as_csv(columns, found["entries"]), wanted.format))
