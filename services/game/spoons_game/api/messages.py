"""A match's events as protobuf messages."""

from collections.abc import Sequence
from datetime import date
from functools import lru_cache
from typing import assert_never

from google.protobuf.message_factory import GetMessageClass

from spoons.game.v1 import table_pb2 as pb
from spoons.game.v1.game_pb2 import DESCRIPTOR, WatchResponse
from spoons_game.api.coach_messages import review_message, tip_message
from spoons_game.play.notices import (
    Barred,
    Heartbeat,
    Score,
    ServerEvent,
    SmallEvent,
    Snapshot,
    StandIn,
)
from spoons_game.play.pausing import PauseReason
from spoons_game.rules.deal.deal import DealResult
from spoons_game.rules.events import CardPassed, CardPickedUp, SpoonTaken, StockReshuffled
from spoons_game.rules.setup import Ending, Game, Holder, Millis, Speed
from spoons_game.rules.view import Phase
from spoons_game.storage.checkpoints import MatchHeader

REQUEST_TYPES = {
    method.name: GetMessageClass(method.input_type)
    for method in DESCRIPTOR.services_by_name["GameService"].methods
}
SPEEDS = {Speed.SLOW: pb.SPEED_SLOW, Speed.NORMAL: pb.SPEED_NORMAL, Speed.FAST: pb.SPEED_FAST}
GAMES = {Game.SPOONS: pb.GAME_SPOONS, Game.PIG: pb.GAME_PIG}
ENDINGS = {
    Ending.LAST_IN: pb.ENDING_LAST_IN,
    Ending.FIRST_OUT: pb.ENDING_FIRST_OUT,
    Ending.BELL: pb.ENDING_BELL,
}
PHASES = {
    Phase.PASSING: pb.PHASE_PASSING,
    Phase.SCRAMBLE: pb.PHASE_SCRAMBLE,
    Phase.DEAL_OVER: pb.PHASE_DEAL_OVER,
    Phase.OVER: pb.PHASE_OVER,
}
_PAUSES = {
    None: pb.PAUSE_REASON_UNSPECIFIED,
    PauseReason.REQUESTED: pb.PAUSE_REASON_REQUESTED,
    PauseReason.HIDDEN: pb.PAUSE_REASON_HIDDEN,
    PauseReason.IDLE: pb.PAUSE_REASON_IDLE,
    PauseReason.CONNECTION: pb.PAUSE_REASON_CONNECTION,
}


class StreamEncoder:
    """For one stream of one match. Its snapshots repeat every result, so each is encoded once."""

    __slots__ = ("_results",)

    def __init__(self) -> None:
        self._results: list[bytes] = []  # Each is a snapshot that has nothing else.

    def encode(self, events: Sequence[ServerEvent], header: MatchHeader) -> bytes:
        """Serialised messages that are put end to end read as one, with all of their events."""
        return b"".join(
            [
                _alone(pb.Event(snapshot=self.snapshot_message(item, header)))
                if isinstance(item, Snapshot)
                else _small_event(item)
                for item in events
            ]
        )

    def snapshot_message(self, snapshot: Snapshot, header: MatchHeader) -> pb.Snapshot:
        for deal in range(len(self._results), len(snapshot.lags)):
            result = result_message(snapshot.in_sight.results[deal], snapshot.lags[deal])
            self._results.append(pb.Snapshot(results=[result]).SerializeToString())
        message = _without_results(snapshot, header)
        message.MergeFromString(b"".join(self._results))
        return message


@lru_cache(maxsize=8192, typed=True)
def _small_event(event: SmallEvent) -> bytes:
    """Every match has much the same few, and making one takes longer than the move did."""
    return _alone(event_message(event))


def _alone(event: pb.Event) -> bytes:
    return WatchResponse(events=[event]).SerializeToString()


def event_message(event: SmallEvent) -> pb.Event:
    match event:
        case CardPassed():
            passed = pb.CardPassed(seat=event.seat, to=event.to, card=event.card or "")
            return pb.Event(card_passed=passed)
        case CardPickedUp():
            pickup = event.number if event.card else 0
            picked_up = pb.CardPickedUp(seat=event.seat, card=event.card or "", pickup=pickup)
            return pb.Event(card_picked_up=picked_up)
        case Heartbeat():
            heartbeat = pb.Heartbeat(number=event.number, round_trip_ms=event.round_trip_ms)
            return pb.Event(heartbeat=heartbeat)
        case StockReshuffled():
            return pb.Event(stock_reshuffled=pb.StockReshuffled(stock_size=event.size))
        case SpoonTaken():
            return pb.Event(spoon_taken=pb.SpoonTaken(seat=event.seat))
        case Barred():
            barred = pb.GrabBarred(barred_ms=event.barred_ms, early_reach=event.early_reach)
            return pb.Event(grab_barred=barred)
        case Score():
            return pb.Event(score=_score_message(event))
        case StandIn():
            return pb.Event(stand_in=pb.StandIn(seat=event.seat, playing=event.playing))
        case _:
            assert_never(event)


def mode_of(day: date | None, lobby: str | None, club: str | None) -> pb.Mode.ValueType:
    if club:
        return pb.MODE_TOURNAMENT
    return pb.MODE_FRIENDS if lobby else pb.MODE_DAILY if day else pb.MODE_PRACTICE


def _without_results(snapshot: Snapshot, header: MatchHeader) -> pb.Snapshot:
    sight, coached = snapshot.in_sight, snapshot.coached
    club = header.round.club if header.round else None
    seats = [
        pb.Seat(
            bot=seat.holder is Holder.BOT,
            lives=seat.lives,
            hand_size=seat.hand_size,
            pile_size=seat.pile_size,
            has_spoon=seat.has_spoon,
            player_id=(header.lobby and header.players[number]) or "",
            stand_in=number in snapshot.stand_ins,
            face=header.faces[number] if number < len(header.faces) else None,
        )
        for number, seat in enumerate(sight.seats)
    ]
    return pb.Snapshot(
        match_id=header.id,
        epoch=header.epoch,
        owner=header.owner,
        mode=mode_of(header.day, header.lobby, club),
        table_code="" if club else header.lobby or "",
        club_id=club or "",
        challenge_of=header.challenge_of or "",
        speed=SPEEDS[sight.setup.speed],
        game=GAMES[sight.setup.game],
        ending=ENDINGS[sight.setup.ending],
        no_stock=sight.dealer is None,
        day=header.day.isoformat() if header.day else "",
        ranked=header.ranked,
        starting_lives=sight.setup.lives,
        viewer=snapshot.seat if snapshot.seat in sight.setup.seats else None,
        seats=seats,
        phase=PHASES[sight.phase],
        pause=_PAUSES[snapshot.pause],
        countdown_ms=snapshot.countdown_ms,
        resuming=snapshot.resuming,
        deal=sight.deal,
        dealer=sight.dealer or 0,
        stock_size=sight.stock_size,
        discard_size=sight.discard_size,
        spoons_left=sight.spoons_left,
        hand=snapshot.hand,
        pickup=snapshot.pickup,
        barred_ms=snapshot.barred_ms,
        break_ms=snapshot.break_ms,
        winner=sight.winner,
        score=_score_message(snapshot.score),
        lag_allowance_ms=snapshot.lag_allowance_ms,
        reviews=map(review_message, coached.reviews),
        last_command=snapshot.last_command,
        tip=tip_message(coached.tip) if coached.tip else None,
    )


def result_message(result: DealResult, lag: Millis) -> pb.DealResult:
    grabs = [
        pb.Grab(
            seat=grab.seat,
            reaction_ms=grab.reaction,
            four_of_a_kind=grab.four_of_a_kind,
            drawn=grab.drawn,
        )
        for grab in result.grabs
    ]
    hands = [pb.ShownHand(seat=seat, cards=cards) for seat, cards in result.hands.items()]
    return pb.DealResult(grabs=grabs, loser=result.loser, hands=hands, lag_ms=lag)


def _score_message(score: Score) -> pb.Score:
    return pb.Score(
        points=score.points, pending=score.pending, saved=score.saved, recorded=score.recorded
    )
