"""Pig, which differs from Spoons only in its cards."""

import pytest

from spoons_game.rules.cards import card
from spoons_game.rules.events import CardPassed, CardPickedUp
from spoons_game.rules.match import Match
from spoons_game.rules.moves import IllegalMove, NextDeal
from spoons_game.rules.setup import EAST, NORTH, SOUTH, WEST, Game, Holder, Setup
from tests.support.cards import SEED, dealt, hand, lose_deal, refused, taken


def pig(seats, lives=3):
    return Match(Setup((Holder.PERSON,) * seats, lives, game=Game.PIG), SEED)


def three_seats():
    return dealt("", south="AC AD AH KC", west="KD KH QC QD", north=None, east="AS KS QH QS")


@pytest.mark.parametrize("seats", [2, 14])
def test_rule_29_pig_has_three_to_thirteen_seats(seats):
    with pytest.raises(ValueError, match="Pig has 3 to 13 seats"):
        pig(seats)


def test_rule_29_a_rank_leaves_with_each_seat_that_is_out():
    match = pig(4, lives=1)
    lose_deal(match, NORTH)
    match.apply(NextDeal(), at=10_000)
    circle = match.deal.circle
    assert sorted(one[0] for held in circle.hands.values() for one in held) == sorted("AKQ" * 4)
    assert (circle.dealer, list(circle.stock)) == (None, [])


def test_rule_30_a_seat_passes_one_of_four_and_then_waits_for_a_card():
    deal = three_seats()
    assert deal.pass_card(SOUTH, card("KC")) == [CardPassed(SOUTH, WEST, "KC")]
    with pytest.raises(IllegalMove, match="until it has picked up"):
        deal.pass_card(SOUTH, card("AC"))
    assert deal.pass_card(WEST, card("QC"))[1] == CardPickedUp(WEST, 1, "KC")
    assert hand(deal, WEST) == "KD KH QD KC"


def test_rule_30_the_ring_is_closed_and_the_first_touch_needs_four_of_a_kind():
    deal = three_seats()
    deal.pass_card(SOUTH, card("KC"))
    assert refused(deal.reach(SOUTH, 0))
    assert deal.pass_card(EAST, card("AS"))[0] == CardPassed(EAST, SOUTH, "AS")
    assert taken(deal.reach(SOUTH, 2000))
    assert taken(deal.reach(EAST, 2500))
    assert deal.result.loser == WEST


def test_rule_31_the_last_two_play_with_a_stock():
    match = pig(3, lives=1)
    lose_deal(match, WEST)
    match.apply(NextDeal(), at=10_000)
    circle = match.deal.circle
    assert (len(circle.hands[circle.dealer]), len(circle.stock)) == (5, 43)
