"""Tells the score service what each entrant has done. It adds up the points, and keeps them."""

from collections.abc import Iterable, Mapping

from spoons.scores.v1 import scores_pb2 as pb
from spoons_game.coach.tally import Tally
from spoons_game.results.messages import GAMES
from spoons_game.tournament.tournament import Progress, Standing, Table, Tournament


def rank_request(
    tournament: Tournament, progress: Mapping[str, Progress]
) -> pb.RankTournamentRequest:
    """For those who have had a seat."""
    counts: dict[str, tuple[int, int]] = {}
    for table in (table for tables in tournament.rounds for table in tables):
        tally = table.tally or progress.get(table.match_id, Progress()).tally
        for seat, one in enumerate(table.people):
            if one:
                spoons, fours = counts.get(one, (0, 0))
                earned = (tally.spoons[seat], tally.fours[seat]) if tally.spoons else (0, 0)
                counts[one] = (spoons + earned[0], fours + earned[1])
    return pb.RankTournamentRequest(
        entrants=[
            pb.Showing(
                player_id=one, deals_survived=counts[one][0], four_of_a_kind_grabs=counts[one][1]
            )
            for one in tournament.entrants
            if one in counts
        ]
    )


def record_request(tournament: Tournament, by_points: list[Standing]) -> pb.RecordTournamentRequest:
    request = pb.RecordTournamentRequest(
        tournament_id=tournament.id,
        club_id=tournament.club,
        game=GAMES[tournament.game],
        rounds=len(tournament.rounds),
        entrants=rank_request(tournament, {}).entrants,
    )
    request.started_at.FromDatetime(tournament.started_at or tournament.attended_at)
    showings = {one.player_id: one for one in request.entrants}
    for number, table in tournament.numbered_tables:
        for seat, one in enumerate(table.people):
            if one:
                showings[one].matches.add(round=number, match_id=table.match_id, seat=seat)
    if tournament.final:
        for place, one in enumerate(_final_order(tournament.final, by_points), start=1):
            showings[one].final_place = place
    return request


def standings_in(messages: Iterable[pb.Standing]) -> list[Standing]:
    return [Standing(one.player_id, one.rank, one.points) for one in messages]


def _final_order(final: Table, by_points: list[Standing]) -> list[str]:
    """The later out, the better. Points order those who were still in when it ended."""
    losers = reversed((final.tally or Tally()).losers)
    out = [one for seat in losers if seat < len(final.people) and (one := final.people[seat])]
    still_in = set(final.people).difference(out)
    return [one.player_id for one in by_points if one.player_id in still_in] + out
