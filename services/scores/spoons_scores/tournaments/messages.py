"""Reading what the game service sends about tournaments. What cannot be raises ValueError."""

from collections.abc import Sequence
from datetime import UTC, datetime
from uuid import UUID

from spoons.scores.v1 import scores_pb2 as pb
from spoons_common.identity import parse_match_id, parse_player_id
from spoons_scores.results.messages import GAMES
from spoons_scores.tournaments.standings import Played, Showing, ranked
from spoons_scores.tournaments.store import Tournament

_MOST_ENTRANTS = 500
_ROUNDS = range(1, 9)
# A round is two minutes, and each of its deals but the last has a break of 4 s after it.
_MOST_DEALS = 31 * max(_ROUNDS)


def showings_in(messages: Sequence[pb.Showing]) -> list[Showing]:
    if len(messages) > _MOST_ENTRANTS:
        raise ValueError(f"a tournament has {_MOST_ENTRANTS} entrants at most")
    if len({one.player_id for one in messages}) < len(messages):
        raise ValueError("an entrant is listed twice")
    return list(map(_showing, messages))


def standing_messages(showings: Sequence[Showing]) -> list[pb.Standing]:
    return [
        pb.Standing(player_id=one.player_id, rank=rank, points=one.points)
        for rank, one in ranked(showings)
    ]


def tournament_in(request: pb.RecordTournamentRequest, now: datetime) -> Tournament:
    if request.game not in GAMES or request.rounds not in _ROUNDS:
        raise ValueError("a tournament is 1 to 8 rounds of Spoons or of Pig")
    ids = (str(UUID(one)) for one in (request.tournament_id, request.club_id))
    started_at = request.started_at.ToDatetime(UTC)
    return Tournament(next(ids), next(ids), GAMES[request.game], request.rounds, started_at, now)


def _showing(message: pb.Showing) -> Showing:
    if not message.four_of_a_kind_grabs <= message.deals_survived <= _MOST_DEALS:
        raise ValueError("no tournament has so many deals, or more fours of a kind than deals")
    return Showing(
        parse_player_id(message.player_id),
        message.deals_survived,
        message.four_of_a_kind_grabs,
        message.final_place,
        [Played(one.round, parse_match_id(one.match_id), one.seat) for one in message.matches],
    )
