"""A tournament as protobuf messages. What is the same for every watcher is encoded once."""

from collections import defaultdict
from datetime import datetime
from functools import cached_property

from spoons.game.v1 import table_pb2
from spoons.game.v1 import tournament_pb2 as pb
from spoons_game.api.messages import GAMES, PHASES
from spoons_game.tournament.audience import View
from spoons_game.tournament.tournament import Stage, Table, Tournament

_STAGES = {stage: pb.Stage.Value(f"STAGE_{stage.name}") for stage in Stage}
_SHOWN_TO_ALL = 5


class ViewEncoder:
    """For one view. Each of the tournament's responses is the same on the wire."""

    def __init__(self, view: View) -> None:
        self.view = view
        self._standings = {one.player_id: one for one in view.standings}
        self._shared: dict[bool, bytes] = {}

    def encode(self, player_id: str, now: datetime, *, for_wall: bool) -> bytes:
        """Serialised messages that are put end to end read as one."""
        own = pb.TournamentView(part=pb.Part(organiser=player_id in self.view.roster.organisers))
        if (tournament := self.view.tournament) is None:
            return _response(own)
        if for_wall not in self._shared:
            shared = self._tournament(tournament, for_wall=for_wall)
            self._shared[for_wall] = _response(pb.TournamentView(tournament=shared))
        self._fill_in(own.part, tournament, player_id)
        if tournament.is_on and not (tournament.held and tournament.stage is Stage.STANDINGS):
            own.opens_in_ms = _ms_until(tournament.opens_at, now)
            own.ends_in_ms = _ms_until(tournament.ends_at, now)
        return self._shared[for_wall] + _response(own)

    def _tournament(self, tournament: Tournament, *, for_wall: bool) -> pb.Tournament:
        ranked = [one for one in self._standings if one in tournament.entrants]
        in_order = ranked + [one for one in tournament.entrants if one not in self._standings]
        shown = in_order if for_wall else in_order[:_SHOWN_TO_ALL]
        tables = tournament.tables if for_wall or tournament.final else []
        return pb.Tournament(
            id=tournament.id,
            club_name=self.view.roster.name,
            stage=_STAGES[tournament.stage],
            settings=pb.TournamentSettings(
                rounds=tournament.round_count, game=GAMES[tournament.game]
            ),
            round=len(tournament.rounds),
            expected_seconds=tournament.expected_seconds,
            held=tournament.held,
            organiser_away=not self.view.has_organiser,
            entrant_count=len(in_order),
            entrants=[self._entrant(tournament, one) for one in shown],
            tables=[self._table(table, number) for number, table in enumerate(tables, start=1)],
            points_pending=self.view.points_pending,
        )

    def _fill_in(self, part: pb.Part, tournament: Tournament, player_id: str) -> None:
        part.removed = player_id in tournament.removed
        if player_id not in tournament.entrants:
            return
        part.entrant.CopyFrom(self._entrant(tournament, player_id))
        part.left = tournament.entrants[player_id].left
        for number, match_id in self._played[player_id]:
            part.rounds.add(round=number, match_id=match_id)
        if tournament.is_in_play and player_id in self._seats:
            part.table, part.match_id = self._seats[player_id]

    def _entrant(self, tournament: Tournament, player_id: str) -> pb.Entrant:
        entrant, standing = tournament.entrants[player_id], self._standings.get(player_id)
        return pb.Entrant(
            player_id=player_id,
            name=self.view.roster.nicknames.get(player_id, ""),
            face=entrant.face,
            rank=standing.rank if standing else 0,
            points=standing.points if standing else 0,
            away=tournament.is_on and (entrant.left or player_id not in self.view.present),
            finalist=bool(tournament.final and player_id in tournament.final.people),
        )

    def _table(self, table: Table, number: int) -> pb.TournamentTable:
        message, names = pb.TournamentTable(number=number), self.view.roster.nicknames
        for one, face in zip(table.people, table.faces, strict=True):
            message.seats.add(player_id=one or "", name=names.get(one or "", ""), face=face)
        message.seats.extend([pb.TournamentSeat()] * table.bots)
        if sight := self.view.sights.get(table.match_id):
            message.deal, message.phase = sight.deal, PHASES[sight.phase]
            for seat, shown in enumerate(message.seats):
                shown.stand_in, shown.out = seat in sight.stand_ins, seat in sight.out
                shown.lost, shown.pickups = seat == sight.loser, sight.pickups.get(seat, 0)
            for seat, reaction, four, drawn in sight.grabs:
                grab = table_pb2.Grab(
                    seat=seat, reaction_ms=reaction, four_of_a_kind=four, drawn=drawn
                )
                message.seats[seat].grab.CopyFrom(grab)
        return message

    @cached_property
    def _played(self) -> dict[str | None, list[tuple[int, str]]]:
        played = defaultdict(list)
        for number, table in self.view.tournament.numbered_tables if self.view.tournament else ():
            for one in table.people:
                played[one].append((number, table.match_id))
        return played

    @cached_property
    def _seats(self) -> dict[str | None, tuple[int, str]]:
        tables = enumerate(self.view.tournament.tables if self.view.tournament else (), start=1)
        return {one: (number, table.match_id) for number, table in tables for one in table.people}


def _response(view: pb.TournamentView) -> bytes:
    return pb.GetTournamentResponse(view=view).SerializeToString()


def _ms_until(moment: datetime | None, now: datetime) -> int:
    return max(0, round(1000 * (moment - now).total_seconds())) if moment else 0
