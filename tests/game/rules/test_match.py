"""Rules 1, 2, 11 to 13 and 16: setting out each deal, and ending the match."""

import pytest

from spoons_game.rules.cards import DECK
from spoons_game.rules.deal.layout import lay_out
from spoons_game.rules.match import Match
from spoons_game.rules.moves import Abandon, IllegalMove, NextDeal, Reach
from spoons_game.rules.outcome import DealOutcome, outcome_of
from spoons_game.rules.setup import EAST, NORTH, SOUTH, WEST, Holder, Setup
from tests.support.cards import SEED, lose_deal


def after(*losers, table=None):
    match = Match(table or Setup(), SEED)
    for loser in losers:
        lose_deal(match, loser)
    return match


def test_rule_1_one_deck_and_a_person_against_three_bots():
    assert len(set(DECK)) == 52
    assert Setup().seats_of(Holder.PERSON) == [SOUTH]
    assert Setup().seats_of(Holder.BOT) == [WEST, NORTH, EAST]


@pytest.mark.parametrize("seats", [1, 13])
def test_rule_1_spoons_has_two_to_twelve_seats(seats):
    with pytest.raises(ValueError, match="2 to 12 seats"):
        Setup((Holder.PERSON,) * seats)


@pytest.mark.parametrize("seats", range(2, 13))
def test_rule_2_four_cards_each_and_one_spoon_too_few(seats):
    layout = lay_out(SEED, 1, Setup((Holder.PERSON,) * seats), range(seats))
    assert [len(hand) for hand in layout.hands.values()] == [4] * seats
    assert len(layout.stock) == 52 - 4 * seats
    assert Match(Setup((Holder.PERSON,) * seats), SEED).deal.spoons.left == seats - 1


def test_rule_11_a_seat_with_no_lives_is_out_and_a_spoon_leaves_with_it():
    match = after(WEST, WEST, WEST)
    match.apply(NextDeal(), at=10_000)
    assert match.lives == [3, 0, 3, 3]
    assert sorted(match.deal.circle.hands) == [SOUTH, NORTH, EAST]
    assert match.deal.spoons.left == 2
    with pytest.raises(IllegalMove):
        match.apply(Reach(WEST), at=10_000)


def test_rule_12_south_deals_first_and_then_whoever_took_the_first_spoon():
    match = after()
    assert match.deal.circle.dealer == SOUTH
    lose_deal(match, loser=WEST, first=EAST)
    match.apply(NextDeal(), at=10_000)
    assert match.deal.circle.dealer == EAST


def test_rule_13_the_last_seat_in_wins_having_survived_nine_deals_of_eleven_at_most():
    match = after(SOUTH, SOUTH, *[WEST, NORTH, EAST] * 3)
    assert (match.over, match.winner, len(match.results)) == (True, SOUTH, 11)
    outcome = outcome_of(match, SOUTH)
    assert (outcome.won, outcome.finished) == (True, True)
    assert sum(deal.survived for deal in outcome.deals) == 9


def test_rule_13_a_match_against_bots_ends_when_the_player_is_out():
    match = after(SOUTH, SOUTH, SOUTH)
    assert (match.over, match.winner) == (True, None)
    with pytest.raises(IllegalMove, match="over"):
        match.apply(NextDeal(), at=10_000)


def test_rule_13_with_two_people_it_goes_on_while_either_is_in():
    table = Setup((Holder.PERSON, Holder.PERSON, Holder.BOT), lives=1)
    assert not after(SOUTH, table=table).over


def test_rule_16_a_seats_cards_do_not_depend_on_who_is_out():
    everyone = lay_out(SEED, 5, Setup(), [SOUTH, WEST, NORTH, EAST])
    two_out = lay_out(SEED, 5, Setup(), [SOUTH, NORTH])
    assert two_out.hands == {seat: everyone.hands[seat] for seat in (SOUTH, NORTH)}
    assert two_out.stock == [*everyone.stock, *everyone.hands[WEST], *everyone.hands[EAST]]


def test_an_abandoned_match_keeps_its_completed_deals_and_counts_no_breaks():
    match = after(WEST)
    match.apply(NextDeal(), at=5000)
    lose_deal(match, SOUTH)
    match.apply(NextDeal(), at=10_000)
    match.apply(Abandon(), at=15_000)
    outcome = outcome_of(match, SOUTH)
    assert outcome.deals == (DealOutcome(True, True), DealOutcome(False, False))
    assert (outcome.play_time, outcome.finished, outcome.won) == (2000, False, False)
