"""The first out, and the bell."""

from collections import Counter

import pytest

from spoons_game.rules.match import Match
from spoons_game.rules.moves import Abandon, Bell, IllegalMove, NextDeal, Reach
from spoons_game.rules.outcome import outcome_of
from spoons_game.rules.setup import EAST, NORTH, SOUTH, WEST, Ending, Holder, Setup
from tests.support.cards import FOUR_SEVENS, SEED, cards, lose_deal


def played(ending, *deals, lives=2):
    """Each deal is its first spoon's seat and its loser."""
    match = Match(Setup((Holder.PERSON,) * 4, lives, ending=ending), SEED)
    for first, loser in deals:
        lose_deal(match, loser, first)
    return match


def test_rule_32_the_first_out_ends_it_and_the_most_points_win_whatever_the_lives():
    assert not played(Ending.FIRST_OUT, (EAST, WEST), (EAST, NORTH)).over
    match = played(Ending.FIRST_OUT, (EAST, WEST), (EAST, NORTH), (NORTH, EAST), (EAST, WEST))
    assert (match.over, match.winner, match.lives) == (True, EAST, [2, 0, 1, 1])
    assert all(outcome_of(match, seat).finished for seat in range(4))


def test_rule_32_a_tie_goes_to_more_lives():
    """South and East each have 1,000 points, and East has the last deal's first spoon."""
    deals = [(SOUTH, EAST), (SOUTH, EAST), (WEST, EAST), *[(EAST, WEST)] * 4]
    match = played(Ending.FIRST_OUT, *deals, lives=4)
    assert (match.winner, match.lives) == (SOUTH, [4, 0, 4, 1])


def test_rule_32_a_tie_on_lives_too_goes_to_the_earlier_spoon_in_the_last_deal():
    assert played(Ending.FIRST_OUT, (SOUTH, WEST), (EAST, WEST)).winner == EAST
    assert played(Ending.FIRST_OUT, (EAST, WEST), (NORTH, WEST)).winner == NORTH


def test_a_match_that_is_ended_early_has_no_winner():
    match = played(Ending.FIRST_OUT, (EAST, WEST))
    match.apply(Abandon(), 5000)
    assert (match.winner, outcome_of(match, EAST).finished) == (None, False)


def test_rule_33_no_life_is_lost_and_the_bell_voids_a_deal_in_passing():
    match = played(Ending.BELL, *[(EAST, WEST)] * 3, lives=1)
    match.apply(NextDeal(), 9000)
    match.apply(Bell(), 9500)
    assert (match.over, match.winner, match.lives, len(match.results)) == (True, None, [1] * 4, 3)


def test_rule_33_a_scramble_is_played_out_after_the_bell():
    match = played(Ending.BELL)
    match.deal.circle.hands[EAST] = cards(FOUR_SEVENS)
    match.apply(Reach(EAST), 100)
    assert match.apply(Bell(), 200) == []
    with pytest.raises(IllegalMove, match="no bell"):
        match.apply(Bell(), 250)
    for seat in (SOUTH, WEST):
        assert not match.over
        match.apply(Reach(seat), 300)
    assert (match.over, match.results[0].loser) == (True, NORTH)


def test_rule_12_where_points_decide_each_dealer_is_drawn():
    setup = Setup(ending=Ending.FIRST_OUT)
    dealers = Counter(Match(setup, bytes([seed])).deal.circle.dealer for seed in range(200))
    assert all(30 < dealers[seat] < 70 for seat in range(4))
