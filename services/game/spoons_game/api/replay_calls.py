"""The calls about a finished match, which anyone with its id may make, unless it is a club's."""

import asyncio

from spoons.game.v1 import replay_pb2 as pb
from spoons.game.v1 import table_pb2
from spoons_common.identity import parse_match_id
from spoons_common.rate_limit import RateLimit
from spoons_game.api.coach_messages import review_message
from spoons_game.api.fields import Caller, Handlers, parsed
from spoons_game.api.messages import ENDINGS, GAMES, SPEEDS, event_message, mode_of, result_message
from spoons_game.coach.facts import review
from spoons_game.coach.log import DealLog, MatchLog, log_from_text
from spoons_game.hosting.replaying import follow
from spoons_game.play.notices import MoveEvent
from spoons_game.results.rosters import Rosters
from spoons_game.rules.deal.deal import Deal
from spoons_game.rules.events import (
    CardPassed,
    DealEnded,
    DealStarted,
    Event,
    GrabBarred,
    SpoonTaken,
)
from spoons_game.rules.match import Match
from spoons_game.rules.record import Record
from spoons_game.rules.setup import Holder, Millis, Seat
from spoons_game.storage.replays import NotKept, Replays


class ReplayCalls:
    def __init__(self, replays: Replays, rosters: Rosters, limit: RateLimit) -> None:
        self._rosters = rosters
        self._replays = replays
        self._limit = limit
        # Each takes a little of every turn of the event loop, and many at once would add up.
        self._one_at_a_time = asyncio.Lock()

    def handlers(self) -> Handlers:
        return {"GetReplay": self._replay, "GetChallenge": self._challenge}

    async def _replay(self, request: pb.GetReplayRequest, caller: Caller) -> pb.GetReplayResponse:
        self._limit.spend(caller.address)
        past = await self._replays.replay(parsed(parse_match_id, request.match_id))
        nicknames = (await self._rosters.current(past.club)).nicknames if past.club else {}
        if past.club and caller.player_id not in nicknames:
            raise NotKept
        own_seat = (
            past.players.index(caller.player_id) if caller.player_id in past.players else None
        )
        async with self._one_at_a_time:
            reply = await _face_up(Record.from_text(past.record), log_from_text(past.log), own_seat)
        reply.mode = mode_of(past.day, past.lobby, past.club)
        reply.day = past.day.isoformat() if past.day else ""
        reply.nicknames.update(
            {
                seat: nicknames[one]
                for seat, one in enumerate(past.players)
                if one and one in nicknames
            }
        )
        reply.faces.update(dict(enumerate(past.faces or ())))
        return reply

    async def _challenge(
        self, request: pb.GetChallengeRequest, caller: Caller
    ) -> pb.GetChallengeResponse:
        self._limit.spend(caller.address)
        past = await self._replays.challenge(parsed(parse_match_id, request.match_id))
        setup = Record.from_text(past.record).setup
        return pb.GetChallengeResponse(
            speed=SPEEDS[setup.speed], game=GAMES[setup.game], challenge_of=past.challenge_of or ""
        )


async def _face_up(record: Record, log: MatchLog, own_seat: Seat | None) -> pb.GetReplayResponse:
    """It leaves out the seed, which would tell of deals that the match never reached."""
    setup = record.setup
    match = Match(setup, record.seed)
    reply = pb.GetReplayResponse(
        speed=SPEEDS[setup.speed],
        game=GAMES[setup.game],
        ending=ENDINGS[setup.ending],
        starting_lives=setup.lives,
        bots=[holder is Holder.BOT for holder in setup.holders],
        deals=[_opening(match.deal, at=0)],
        length_ms=record.last_move_at,
    )
    async for events, at in follow(match, record):
        deal_log = log.get(match.deal.number)
        for event in events:
            if isinstance(event, DealStarted):
                reply.deals.append(_opening(match.deal, at))
            elif isinstance(event, DealEnded):
                lag = deal_log.lag if deal_log else 0
                reply.deals[-1].result.CopyFrom(result_message(match.results[-1], lag))
                if deal_log and own_seat is not None:
                    own = review(match, match.deal.number, deal_log, own_seat)
                    reply.deals[-1].reviews.extend([review_message(own)] if own else [])
            elif step := _step(event, at):
                step.by_stand_in = bool(deal_log and _by_stand_in(event, at, deal_log))
                reply.deals[-1].steps.append(step)
    if match.winner is not None:
        reply.winner = match.winner
    return reply


def _by_stand_in(event: Event, at: Millis, log: DealLog) -> bool:
    return isinstance(event, CardPassed | SpoonTaken) and log.stood_in(event.seat, at)


def _opening(deal: Deal, at: Millis) -> pb.ReplayedDeal:
    circle = deal.circle
    hands = [table_pb2.ShownHand(seat=seat, cards=hand) for seat, hand in circle.hands.items()]
    return pb.ReplayedDeal(
        start_ms=at,
        dealer=circle.dealer or 0,
        hands=hands,
        stock_size=len(circle.stock),
        no_stock=circle.dealer is None,
    )


def _step(event: Event, at: Millis) -> pb.Step | None:
    if isinstance(event, GrabBarred):
        return pb.Step(at_ms=at, seat_barred=pb.SeatBarred(seat=event.seat, until_ms=event.until))
    if not isinstance(event, MoveEvent):
        return None
    ((field, value),) = event_message(event).ListFields()
    return pb.Step(at_ms=at, **{field.name: value})
