from statistics import median

import pytest

from spoons_game.bots.bot import Bot
from spoons_game.bots.collector import Collector
from spoons_game.bots.pace import pace_of
from spoons_game.par.modelled_player import REGULAR, play_match
from spoons_game.rules.chance import Chance
from spoons_game.rules.moves import Reach
from spoons_game.rules.setup import (
    EAST,
    NORTH,
    SEAT_COUNTS,
    SOUTH,
    WEST,
    Game,
    Holder,
    Setup,
    Speed,
)
from spoons_game.rules.view import SeatView
from tests.support.cards import FOUR_SEVENS, SEED, cards, rigged


def times(seat, speed, kind):
    chance = Chance(SEED, "test")
    return [getattr(pace_of(seat, speed), kind)(chance) for _ in range(2000)]


def test_a_bot_passes_its_oldest_useless_card():
    assert Collector().choose(cards("7H 2C KD 7S 9D")) == "2C"


def test_a_bot_switches_to_a_better_set():
    collector = Collector()
    assert collector.choose(cards("7H 7S KD KC 2C")) == "2C"
    assert collector.choose(cards("7H 7S KD KC KS")) == "7H"


@pytest.mark.parametrize(("held", "patience"), [("7H 7S 2C 3C", 36), ("7H 7S 7D 3C", 72)])
def test_a_bot_gives_up_a_rank_that_is_not_coming(held, patience):
    collector, hand = Collector(), cards(f"{held} 9D")
    passed = [collector.choose(hand) for _ in range(patience + 1)]
    assert not any(card.startswith("7") for card in passed[:-1])
    assert passed[-1] == "7H"


def test_a_bot_with_four_of_a_kind_reaches_and_one_with_four_cards_waits():
    match = rigged(west=FOUR_SEVENS)
    west, north = (
        Bot(SeatView(match, s), pace_of(s, Speed.NORMAL), SEED, 1) for s in (WEST, NORTH)
    )
    assert west.on_new_cards().move == Reach(WEST)
    assert north.on_new_cards() is None


@pytest.mark.parametrize("kind", ["pass_time", "reaction_time"])
def test_rule_15_speed_sets_both_passing_and_grabbing(kind):
    slow, normal, fast = (median(times(EAST, speed, kind)) for speed in Speed)
    assert slow > 1.4 * normal > 1.4 * 1.4 * fast


def test_west_has_quick_hands_north_has_sharp_eyes_and_east_is_absorbed():
    seats = (WEST, NORTH, EAST)
    reactions = {seat: times(seat, Speed.NORMAL, "reaction_time") for seat in seats}
    assert min(seats, key=lambda seat: median(times(seat, Speed.NORMAL, "pass_time"))) == WEST
    assert min(seats, key=lambda seat: median(reactions[seat])) == NORTH
    assert max(seats, key=lambda seat: sum(ms > 1200 for ms in reactions[seat])) == EAST


def test_rule_16_the_seed_decides_the_bots_timing_too():
    first, again, other = (play_match(REGULAR, Setup(), seed) for seed in (b"a", b"a", b"b"))
    assert list(first.record.moves()) == list(again.record.moves()) != list(other.record.moves())


@pytest.mark.parametrize(("game", "seats"), [(one, n) for one in Game for n in SEAT_COUNTS[one]])
def test_no_deal_stalls_at_any_table(game, seats):
    table = Setup((Holder.PERSON, *[Holder.BOT] * (seats - 1)), lives=2, game=game)
    for number in range(48 // seats):
        match = play_match(REGULAR, table, bytes([number]))
        assert match.winner == SOUTH or match.lives[SOUTH] == 0
