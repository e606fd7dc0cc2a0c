"""Rules 3 to 6: how the cards go round."""

import pytest

from spoons_game.rules.events import CardPassed, CardPickedUp, StockReshuffled
from spoons_game.rules.moves import IllegalMove
from spoons_game.rules.setup import EAST, NORTH, SOUTH, WEST
from tests.support.cards import cards, dealt, hand


def send_round(deal, card, seats=(SOUTH, WEST, NORTH, EAST)):
    return [event for seat in seats for event in deal.pass_card(seat, card)]


def test_rule_3_a_card_travels_south_west_north_east_then_to_the_discards():
    deal = dealt(stock="KD QD")
    passes = [(e.seat, e.to) for e in send_round(deal, "KD") if isinstance(e, CardPassed)]
    assert passes == [(SOUTH, WEST), (WEST, NORTH), (NORTH, EAST), (EAST, None)]
    assert deal.circle.discards == ["KD"]


def test_rule_3_cards_skip_a_seat_that_is_out():
    deal = dealt(west=None, stock="KD QD")
    deal.pass_card(SOUTH, "KD")
    assert hand(deal, NORTH) == "AH 3H 4H 5H KD"


def test_rule_3_nobody_takes_turns():
    deal = dealt(stock="KD QD JD TD")
    for card in cards("KD QD JD"):
        deal.pass_card(SOUTH, card)
    assert hand(deal, SOUTH) == "AC 3C 4C 5C TD"


def test_rule_4_the_dealer_picks_up_from_the_stock_at_once():
    deal = dealt(dealer=NORTH, stock="KD QD")
    assert hand(deal, NORTH) == "AH 3H 4H 5H KD"
    assert hand(deal, SOUTH) == "AC 3C 4C 5C"


def test_rule_4_a_pile_grows_before_a_slow_seat_and_is_taken_oldest_first():
    deal = dealt(stock="KD QD JD TD")
    for card in cards("KD QD JD"):
        deal.pass_card(SOUTH, card)
    assert list(deal.circle.piles[WEST]) == cards("QD JD")
    assert CardPickedUp(WEST, 2, "QD") in deal.pass_card(WEST, "AD")
    assert hand(deal, WEST) == "3D 4D 5D KD QD"


@pytest.mark.parametrize("card", cards("AC 3C 4C 5C KD"))
def test_rule_5_any_one_of_five_can_be_passed(card):
    deal = dealt(stock="KD QD")
    deal.pass_card(SOUTH, card)
    assert card not in hand(deal, SOUTH)
    assert hand(deal, WEST).endswith(card)


def test_rule_5_a_seat_with_four_cards_cannot_pass():
    with pytest.raises(IllegalMove, match="until it has picked up"):
        dealt().pass_card(WEST, "AD")


def test_rule_5_only_a_card_in_the_hand_can_be_passed():
    with pytest.raises(IllegalMove, match="not in the hand"):
        dealt().pass_card(SOUTH, "AD")


def test_rule_6_the_seat_on_the_dealers_right_discards():
    deal = dealt(dealer=NORTH, stock="KD QD")
    send_round(deal, "KD", (NORTH, EAST, SOUTH, WEST))
    assert deal.circle.discards == ["KD"]
    assert not deal.circle.piles[NORTH]


def test_rule_6_the_discards_become_the_stock_when_it_runs_out():
    deal = dealt(stock="KD QD JD TD")
    for card in cards("KD QD JD"):
        send_round(deal, card)
    assert StockReshuffled(3) in deal.pass_card(SOUTH, "TD")
    assert sorted([deal.circle.hands[SOUTH][-1], *deal.circle.stock]) == cards("JD KD QD")
    assert deal.circle.discards == []


def test_rule_6_with_no_stock_and_no_discards_the_dealer_gets_the_next_discard():
    deal = dealt(stock="KD")
    send_round(deal, "KD", (SOUTH, WEST, NORTH))
    assert hand(deal, SOUTH) == "AC 3C 4C 5C"
    deal.pass_card(EAST, "AS")
    assert hand(deal, SOUTH) == "AC 3C 4C 5C AS"
