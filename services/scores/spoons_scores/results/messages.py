"""Reading what the game service sends about matches."""

from collections.abc import Iterable
from datetime import UTC

from spoons.scores.v1 import scores_pb2 as pb
from spoons_common.days import parse_day
from spoons_common.identity import parse_match_id, parse_player_id
from spoons_scores.results.plausibility import DealTiming
from spoons_scores.results.points import DealOutcome
from spoons_scores.results.result import Ending, Game, Result, Speed

_SPEEDS: dict[int, Speed] = {
    pb.SPEED_SLOW: "slow",
    pb.SPEED_NORMAL: "normal",
    pb.SPEED_FAST: "fast",
}
GAMES: dict[int, Game] = {
    pb.GAME_UNSPECIFIED: "spoons",
    pb.GAME_SPOONS: "spoons",
    pb.GAME_PIG: "pig",
}
_ENDINGS: dict[int, Ending] = {
    pb.ENDING_UNSPECIFIED: "last-in",
    pb.ENDING_LAST_IN: "last-in",
    pb.ENDING_FIRST_OUT: "first-out",
}


def deals_in(messages: Iterable[pb.DealOutcome]) -> tuple[DealOutcome, ...]:
    return tuple(DealOutcome(deal.survived, deal.four_of_a_kind_grab) for deal in messages)


def timings_in(message: pb.Result) -> list[DealTiming]:
    return [
        DealTiming(one.reach_ms, one.first, one.passes, one.slow_pass_ms) for one in message.timings
    ]


def read_result(message: pb.Result) -> Result:
    if message.mode not in (pb.MODE_DAILY, pb.MODE_PRACTICE, pb.MODE_FRIENDS):
        raise ValueError("the mode must be MODE_DAILY, MODE_PRACTICE or MODE_FRIENDS")
    if message.speed not in _SPEEDS:
        raise ValueError("the speed must be SPEED_SLOW, SPEED_NORMAL or SPEED_FAST")
    if message.game not in GAMES or message.ending not in _ENDINGS:
        raise ValueError("the game or the ending is not one that this service knows")
    if not message.HasField("started_at"):
        raise ValueError("started_at is missing")
    return Result(
        match_id=parse_match_id(message.match_id),
        player_id=parse_player_id(message.player_id),
        day=parse_day(message.day) if message.mode == pb.MODE_DAILY else None,
        ranked=message.ranked,
        seats=message.seats,
        lives=message.lives,
        speed=_SPEEDS[message.speed],
        started_at=message.started_at.ToDatetime(UTC),
        play_ms=message.play_ms,
        finished=message.finished,
        won=message.won,
        deals=deals_in(message.deals),
        seat=message.seat,
        game=GAMES[message.game],
        ending=_ENDINGS[message.ending],
        with_friends=message.mode == pb.MODE_FRIENDS,
        challenge_of=parse_match_id(message.challenge_of) if message.challenge_of else None,
        reaction_ms=message.reaction_ms if message.HasField("reaction_ms") else None,
        pass_ms=message.pass_ms if message.HasField("pass_ms") else None,
        latest_deletion=(
            message.latest_deletion.ToDatetime(UTC) if message.HasField("latest_deletion") else None
        ),
    )
