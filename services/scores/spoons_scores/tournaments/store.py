"""Finished tournaments. An entry belongs to a membership, and goes when that does."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple, TypeAlias

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import insert

from spoons_common.postgres.database import Database
from spoons_scores.results.result import Game
from spoons_scores.storage.locks import writing_people
from spoons_scores.storage.schema import club_members, players, tournament_entries, tournaments
from spoons_scores.tournaments.standings import Showing, ranked

KEPT_FOR_A_CLUB = 200

Fields: TypeAlias = dict[str, Any]

_ENTRY = tournament_entries.c
_SHOWN = (
    sa.select(tournament_entries, club_members.c.nickname.label("name"))
    .join_from(tournament_entries, club_members)
    .join(players, players.c.id == _ENTRY.player_id)
    .order_by(_ENTRY.place)
)
_NEWEST_FIRST = (tournaments.c.started_at.desc(), tournaments.c.id)
_OF_IT = _ENTRY.tournament_id == tournaments.c.id
_WINNER = _SHOWN.with_only_columns(club_members.c.nickname).where(
    ~players.c.hidden, _ENTRY.place == 0
)
_SUMMARIES = sa.select(
    tournaments,
    sa.select(sa.func.count()).where(_OF_IT).scalar_subquery().label("entrants"),
    _WINNER.where(_OF_IT).scalar_subquery().label("winner"),
).order_by(*_NEWEST_FIRST)


class Tournament(NamedTuple):
    id: str
    club_id: str
    game: Game
    rounds: int
    started_at: datetime
    finished_at: datetime


class TournamentStore:
    def __init__(self, reads: Database, changes: Database) -> None:
        self._reads = reads
        self._changes = changes

    async def record(self, tournament: Tournament, showings: Sequence[Showing]) -> None:
        club_id = tournament.club_id
        in_club = sa.select(club_members.c.player_id).where(club_members.c.club_id == club_id)
        new = insert(tournaments).values(tournament._asdict()).on_conflict_do_nothing()
        kept = sa.select(tournaments.c.id).where(tournaments.c.club_id == club_id)
        too_old = kept.order_by(*_NEWEST_FIRST).offset(KEPT_FOR_A_CLUB)
        async with writing_people(self._changes) as connection:
            members = set(await connection.scalars(in_club))
            rows = [
                _row(tournament, place, rank, one)
                for place, (rank, one) in enumerate(ranked(showings))
                if one.player_id in members
            ]
            if rows and (await connection.execute(new)).rowcount:
                await connection.execute(sa.insert(tournament_entries), rows)
                await connection.execute(
                    sa.delete(tournaments).where(tournaments.c.id.in_(too_old))
                )

    async def of_club(self, club_id: str) -> list[Fields]:
        rows = await self._reads.run(_SUMMARIES.where(tournaments.c.club_id == club_id))
        return [row._asdict() for row in rows]

    async def with_entries(self, club_id: str, tournament_id: str) -> Fields | None:
        """Without those whom a moderator has hidden."""
        which = _SUMMARIES.where(
            tournaments.c.club_id == club_id, tournaments.c.id == tournament_id
        )
        entries = _SHOWN.where(_ENTRY.tournament_id == tournament_id, ~players.c.hidden)
        async with self._reads.read() as connection:
            if (row := (await connection.execute(which)).one_or_none()) is None:
                return None
            found = await connection.execute(entries)
        return row._asdict() | {"entries": [one._asdict() for one in found]}

    async def entries_of(self, player_id: str) -> list[Fields]:
        rows = await self._reads.run(_SHOWN.where(_ENTRY.player_id == player_id))
        return [row._asdict() for row in rows]


def _row(tournament: Tournament, place: int, rank: int, showing: Showing) -> Fields:
    return {
        "tournament_id": tournament.id,
        "club_id": tournament.club_id,
        "player_id": showing.player_id,
        "place": place,
        "rank": rank,
        "points": showing.points,
        "deals_survived": showing.deals_survived,
        "four_of_a_kind_grabs": showing.four_of_a_kind_grabs,
        "finalist": bool(showing.final_place),
        "matches": [one._asdict() for one in showing.matches],
    }
