"""What must hold after every move of any match, at any table."""

import os
import re
from functools import lru_cache
from random import Random

import pytest

from spoons.game.v1.game_pb2 import WatchResponse
from spoons_game.api.messages import StreamEncoder
from spoons_game.bots.collector import Collector
from spoons_game.play.notices import Coached, MoveEvent, Score, Snapshot
from spoons_game.rules.cards import DECK, has_four_of_a_kind
from spoons_game.rules.events import CardPassed
from spoons_game.rules.match import Match
from spoons_game.rules.moves import Bell, IllegalMove, NextDeal, Pass, Reach, ShareOut
from spoons_game.rules.record import Record
from spoons_game.rules.setup import SEAT_COUNTS, Ending, Game, Holder, Setup
from spoons_game.rules.view import SeatView
from spoons_game.storage.checkpoints import MatchHeader

SEED = os.environ.get("SEED", "0")
HEADER = MatchHeader("a match", 1, None, False, (), None)

TABLES = [
    (game, seats, ending) for game in Game for seats in SEAT_COUNTS[game] for ending in Ending
]


@pytest.fixture(params=TABLES, ids=lambda table: "-".join(map(str, table)))
def match(request):
    game, seats, ending = request.param
    lives = 1 if ending is Ending.LAST_IN and seats > 5 else 2
    setup = Setup((Holder.PERSON,) * seats, lives, game=game, ending=ending)
    return Match(setup, f"{SEED}/{request.param}".encode())


@pytest.fixture
def random(match):
    return Random(match.record.seed)


def random_play(match, random):
    """Yields each move's events. Moves are often foolish or illegal, but do end the match."""
    collectors = {seat: Collector() for seat in match.setup.seats}
    at = 0
    while not match.over:
        at += random.choice([0, 1, 40, 400])
        seat = random.choice(match.seats_in if random.random() < 0.95 else match.setup.seats)
        hand, roll = SeatView(match, seat).hand, random.random()
        if len(match.results) >= 2 and roll < 0.01:
            move = Bell()
        elif roll < 0.05:
            move = random.choice([NextDeal(), ShareOut(), Pass(seat, random.choice(DECK))])
        elif roll < 0.07 or (has_four_of_a_kind(hand) and roll < 0.9):
            move = Reach(seat)
        elif roll < 0.12 or not SeatView(match, seat).can_pass or has_four_of_a_kind(hand):
            move = Pass(seat, random.choice(hand or DECK))
        else:
            move = Pass(seat, collectors[seat].choose(hand))
        size = match.record.size
        try:
            yield match.apply(move, at)
        except IllegalMove:
            assert match.record.size == size


def state_of(match):
    circle, spoons = match.deal.circle, match.deal.spoons
    cards = (circle.hands, circle.piles, circle.stock, circle.discards, circle.pickups)
    return (
        match.lives,
        match.results,
        match.over,
        match.winner,
        circle.dealer,
        cards,
        vars(spoons),
    )


def test_no_card_is_ever_lost_or_doubled(match, random):
    for _ in random_play(match, random):
        circle = match.deal.circle
        places = [*circle.hands.values(), *circle.piles.values(), circle.stock, circle.discards]
        deck, sizes = DECK, {4, 5}
        if match.setup.game is Game.PIG and len(circle.hands) > 2:
            ranks = "AKQJT98765432"[: len(circle.hands)]
            deck, sizes = [card for card in DECK if card[0] in ranks], {3, 4}
        assert sorted(card for place in places for card in place) == sorted(deck)
        assert {len(hand) for hand in circle.hands.values()} <= sizes


def test_each_deal_has_exactly_one_loser(match, random):
    ending = match.setup.ending
    for _ in random_play(match, random):
        lost = 0 if ending is Ending.BELL else len(match.results)
        assert sum(match.lives) == match.setup.lives * len(match.lives) - lost
    for result in match.results:
        assert sorted([result.loser, *(grab.seat for grab in result.grabs)]) == sorted(result.hands)
        assert result.grabs[0].four_of_a_kind
    out = {Ending.LAST_IN: len(match.lives) - 1, Ending.FIRST_OUT: 1, Ending.BELL: 0}[ending]
    assert (match.lives.count(0), match.winner is None) == (out, ending is Ending.BELL)
    assert ending is not Ending.LAST_IN or match.seats_in == [match.winner]


def test_rule_22_no_seat_is_sent_a_card_that_it_may_not_see(match, random):
    """It reads the protobuf messages themselves, so a leak in any field would show."""

    def cards_in(news):
        (message,) = WatchResponse.FromString(StreamEncoder().encode([news], HEADER)).events
        if message.HasField("snapshot"):
            assert len(message.snapshot.results) == len(match.results)
            message.snapshot.ClearField("results")  # Hands are shown once a deal is over.
        return set(re.findall(r'"(..)"', str(message))) & set(DECK)

    cards_in_event = lru_cache(maxsize=None, typed=True)(cards_in)
    views = [SeatView(match, seat) for seat in match.setup.seats]
    held = [set(view.hand) for view in views]
    for events in random_play(match, random):
        for view in views:
            before, held[view.seat] = held[view.seat], set(view.hand)
            for event in map(view.sees, events):
                if isinstance(event, MoveEvent):
                    assert cards_in_event(event) <= before | held[view.seat]
        if isinstance(events[0] if events else None, CardPassed) and random.random() < 0.9:
            continue
        view = random.choice(views)
        rest = (
            view.pickup,
            None,
            0,
            False,
            0,
            0,
            Score(),
            0,
            Coached(),
            (),
            [0] * len(match.results),
            0,
        )
        assert cards_in(Snapshot(view.seat, view.in_sight(), view.hand, *rest)) == set(view.hand)


def test_a_record_replays_to_the_same_state_from_any_point(match, random):
    for _ in random_play(match, random):
        if match.over or random.random() < 0.003:
            replayed = Match.replay(Record.from_text(match.record.to_text()))
            assert state_of(replayed) == state_of(match)
