"""A match's outcome, in the score service's terms."""

from collections.abc import Collection, Mapping

from spoons.scores.v1 import scores_pb2 as pb
from spoons_game.rules.match import Match
from spoons_game.rules.outcome import DealTiming, Outcome, Timings, outcome_of
from spoons_game.rules.setup import Ending, Game, Seat, Speed
from spoons_game.storage.checkpoints import MatchHeader

_SPEEDS = {Speed.SLOW: pb.SPEED_SLOW, Speed.NORMAL: pb.SPEED_NORMAL, Speed.FAST: pb.SPEED_FAST}
GAMES = {Game.SPOONS: pb.GAME_SPOONS, Game.PIG: pb.GAME_PIG}
_ENDINGS = {Ending.LAST_IN: pb.ENDING_LAST_IN, Ending.FIRST_OUT: pb.ENDING_FIRST_OUT}


def deal_messages(outcome: Outcome) -> list[pb.DealOutcome]:
    return [
        pb.DealOutcome(survived=deal.survived, four_of_a_kind_grab=deal.four_of_a_kind_grab)
        for deal in outcome.deals
    ]


def _timing_message(deal: DealTiming) -> pb.DealTiming:
    return pb.DealTiming(
        reach_ms=deal.reach, first=deal.first, passes=deal.passes, slow_pass_ms=deal.slow_pass
    )


def pack_results(
    header: MatchHeader, match: Match, timings: Mapping[Seat, Timings], traceparent: str = ""
) -> bytes:
    """One result for each person who completed a deal, as the outbox stores them."""
    request = pb.RecordResultsRequest()
    solo_mode = pb.MODE_DAILY if header.day else pb.MODE_PRACTICE
    for seat, player_id in enumerate(header.players):
        if player_id is None or not (outcome := outcome_of(match, seat)).deals:
            continue
        request.results.add(
            match_id=header.id,
            player_id=player_id,
            seat=seat,
            traceparent=traceparent,
            challenge_of=header.challenge_of or "",
            mode=pb.MODE_FRIENDS if header.lobby else solo_mode,
            day=header.day.isoformat() if header.day else "",
            ranked=header.ranked,
            seats=len(match.setup.seats),
            lives=match.setup.lives,
            speed=_SPEEDS[match.setup.speed],
            game=GAMES[match.setup.game],
            ending=_ENDINGS[match.setup.ending],
            started_at=header.started_at,
            latest_deletion=header.latest_deletion,
            play_ms=outcome.play_time,
            finished=outcome.finished,
            won=outcome.won,
            deals=deal_messages(outcome),
            reaction_ms=timings[seat].reaction,
            pass_ms=timings[seat].pass_time,
            timings=map(_timing_message, timings[seat].deals if header.ranked else ()),
        )
    return request.SerializeToString()


def unpack_results(packed: bytes) -> list[pb.Result]:
    return list(pb.RecordResultsRequest.FromString(packed).results)


def prune_results(packed: bytes, players: Collection[str | None]) -> bytes:
    """Keeps only those players' results."""
    kept = [result for result in unpack_results(packed) if result.player_id in players]
    return pb.RecordResultsRequest(results=kept).SerializeToString()
