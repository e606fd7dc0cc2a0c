"""The calls about a finished match, which anyone with its id may make."""

import asyncio

from spoons.game.v1 import replay_pb2 as pb
from spoons.game.v1 import table_pb2
from spoons_common.identity import parse_match_id
from spoons_game.matches.allowance import Allowance
from spoons_game.matches.news import TableEvent
from spoons_game.matches.sharing import Sharing
from spoons_game.rules.deal import Deal
from spoons_game.rules.events import DealEnded, DealStarted, Event, GrabBarred
from spoons_game.rules.match import Match
from spoons_game.rules.record import Record
from spoons_game.rules.table import Holder, Millis
from spoons_game.transport.door import Door
from spoons_game.transport.messages import SPEEDS, event_message, mode_of, result_message
from spoons_game.transport.refusals import parsed
from spoons_game.transport.rpc import Call, PlayerCalls

REPLAYS_PER_MINUTE = 120
# About a millisecond's work, after which the matches in play get their turn.
_MOVES_AT_A_TIME = 50


class ReplayCalls:
    def __init__(self, sharing: Sharing, door: Door, replays: Allowance) -> None:
        self._sharing = sharing
        self._door = door
        self._replays = replays

    def calls(self) -> PlayerCalls:
        return {
            "GetReplay": (pb.GetReplayRequest, self._get_replay),
            "GetChallenge": (pb.GetChallengeRequest, self._get_challenge),
        }

    async def _get_replay(self, request: pb.GetReplayRequest, _: str, call: Call) -> bytes:
        self._replays.spend(self._door.address_of(call))
        past = await self._sharing.replay(parsed(parse_match_id, request.match_id))
        reply = await _face_up(Record.from_text(past.record))
        reply.mode = mode_of(past.day, past.party)
        reply.day = past.day.isoformat() if past.day else ""
        return reply.SerializeToString()

    async def _get_challenge(self, request: pb.GetChallengeRequest, _: str, call: Call) -> bytes:
        self._replays.spend(self._door.address_of(call))
        past = await self._sharing.challenge(parsed(parse_match_id, request.match_id))
        speed = SPEEDS[Record.from_text(past.record).table.speed]
        reply = pb.GetChallengeResponse(speed=speed, challenge_of=past.challenge_of or "")
        return reply.SerializeToString()


async def _face_up(record: Record) -> pb.GetReplayResponse:
    """It leaves out the seed, which would tell of deals that the match never reached."""
    table = record.table
    match = Match(table, record.seed)
    reply = pb.GetReplayResponse(
        speed=SPEEDS[table.speed],
        starting_lives=table.lives,
        bots=[holder is Holder.BOT for holder in table.holders],
        deals=[_opening(match.deal, at=0)],
        length_ms=record.last_move_at,
    )
    for number, events, at in match.follow(record):
        for event in events:
            if isinstance(event, DealStarted):
                reply.deals.append(_opening(match.deal, at))
            elif isinstance(event, DealEnded):
                reply.deals[-1].result.CopyFrom(result_message(match.results[-1]))
            elif step := _step(event, at):
                reply.deals[-1].steps.append(step)
        if number % _MOVES_AT_A_TIME == 0:
            await asyncio.sleep(0)
    if match.winner is not None:
        reply.winner = match.winner
    return reply


def _opening(deal: Deal, at: Millis) -> pb.ReplayedDeal:
    circle = deal.circle
    hands = [table_pb2.ShownHand(seat=seat, cards=hand) for seat, hand in circle.hands.items()]
    return pb.ReplayedDeal(
        start_ms=at, dealer=circle.dealer, hands=hands, stock_size=len(circle.stock)
    )


def _step(event: Event, at: Millis) -> pb.Step | None:
    if isinstance(event, GrabBarred):
        return pb.Step(at_ms=at, seat_barred=pb.SeatBarred(seat=event.seat, until_ms=event.until))
    if not isinstance(event, TableEvent):
        return None
    ((field, value),) = event_message(event).ListFields()
    return pb.Step(at_ms=at, **{field.name: value})
