"""Rules 23 and 24, and stale commands, on a fake clock."""

import gc
import weakref

import pytest

from simulation.fake_clock import FakeClock
from spoons_game.play.absence import solo
from spoons_game.play.commands import Suspend
from spoons_game.play.notices import Barred, CloseReason, Heartbeat, Snapshot
from spoons_game.play.pausing import PauseReason
from spoons_game.rules.events import CardPassed
from spoons_game.rules.setup import NORTH, SOUTH, WEST, Holder, Setup
from spoons_game.rules.view import Phase
from tests.support.cards import FOUR_SEVENS, rigged
from tests.support.viewer import Driven, Page


def seated(time_scale=1, round_trip=0.0, **layout):
    """A match whose first deal has just been dealt."""
    clock = FakeClock()
    live = Driven(rigged(**layout), clock, solo(), time_scale)
    page = Page(live, clock, round_trip)
    clock.advance_until(lambda: not page.last(Snapshot).countdown_ms, at_most=2)
    return live, clock, page


def in_scramble():
    live, clock, page = seated(west=FOUR_SEVENS)
    assert clock.advance_until(lambda: page.phase is Phase.SCRAMBLE, at_most=5)
    return live, clock, page


def test_a_new_match_waits_for_its_viewer_and_then_deals():
    clock = FakeClock()
    live = Driven(rigged(dealer=WEST), clock, solo())
    assert clock.pending == 0
    page = Page(live, clock)
    first = page.news[0]
    assert (first.pause, first.countdown_ms, first.resuming) == (None, 1200, False)
    assert not live.grab(SOUTH, deal=1)
    clock.advance(4)
    assert page.passes_by(WEST) > 0


def test_rule_23_a_pause_freezes_every_timer():
    live, clock, page = seated(dealer=WEST)
    live.grab(SOUTH, deal=1)
    clock.advance(0.25)
    live.pause(PauseReason.REQUESTED)
    clock.advance(600)
    assert page.passes_by(WEST) == 0
    assert live.snapshot(SOUTH).barred_ms == 1250
    assert page.pause is PauseReason.REQUESTED


def test_rule_23_play_resumes_with_a_countdown_and_the_first_pass_waits_a_second():
    live, clock, page = seated()
    live.pause(PauseReason.REQUESTED)
    live.resume(SOUTH)
    assert (page.last(Snapshot).countdown_ms, page.last(Snapshot).resuming) == (3000, True)
    assert not live.pass_card(SOUTH, 1, "KD", pickup=1)
    clock.advance(3.1)
    assert live.pass_card(SOUTH, 1, "KD", pickup=1)
    assert not live.pass_card(SOUTH, 1, "AC", pickup=1)
    clock.advance(0.89)
    assert page.passes_by(SOUTH) == 0
    clock.advance(0.02)
    assert page.last(CardPassed) == CardPassed(SOUTH, WEST, "KD")
    assert live.pass_card(SOUTH, 1, "QD", pickup=2)
    assert page.passes_by(SOUTH) == 2


def test_rule_23_pausing_again_does_not_shorten_that_wait():
    live, clock, page = seated()
    for _ in range(3):
        live.pause(PauseReason.REQUESTED)
        live.resume(SOUTH)
        clock.advance(3.1)
        assert live.pass_card(SOUTH, 1, "KD", pickup=1)
        clock.advance(0.8)
    assert page.passes_by(SOUTH) == 0


def test_rule_23_a_closed_stream_pauses_and_a_new_one_resumes_with_the_same_hand():
    live, clock, page = seated(dealer=WEST)
    live.leave(SOUTH, page)
    assert clock.pending == 0
    clock.advance(300)
    back = Page(live, clock).last(Snapshot)
    assert (back.pause, back.resuming, back.hand) == (None, True, page.last(Snapshot).hand)


def test_rule_23_three_seconds_of_silence_pause_until_the_page_is_heard_again():
    live, clock, page = seated()
    page.silent = True
    live.hear(SOUTH)
    clock.advance(2.99)
    assert page.pause is None
    clock.advance(0.02)
    assert page.pause is PauseReason.CONNECTION
    live.hear(SOUTH)
    assert (page.pause, page.last(Snapshot).resuming) == (None, True)


def test_rule_23_thirty_seconds_with_five_cards_and_no_move_pause():
    live, clock, page = seated()
    clock.advance(20)
    live.pass_card(SOUTH, 1, "KD", pickup=1)
    clock.advance(29.9)
    assert page.pause is None
    clock.advance(0.2)
    assert page.pause is PauseReason.IDLE


def test_rule_23_waiting_with_four_cards_is_not_idleness():
    live, clock, page = seated(dealer=WEST)
    live._scheduler.cancel_moves(WEST)
    clock.advance(60)
    assert page.pause is None


@pytest.mark.parametrize("reason", [PauseReason.REQUESTED, PauseReason.HIDDEN, PauseReason.IDLE])
def test_rule_23_any_other_pause_outlasts_a_reconnect_and_waits_for_a_press(reason):
    live, clock, page = seated()
    live.pause(reason)
    live.leave(SOUTH, page)
    assert not live.resume(SOUTH)
    back = Page(live, clock)
    clock.advance(10)
    assert back.pause is reason
    assert live.resume(SOUTH)
    assert back.pause is None


def test_rule_23_a_page_that_was_hidden_can_ask_to_stay_paused():
    live, clock, page = seated()
    live.leave(SOUTH, page)
    back = Page(live, clock, stay_paused=True)
    clock.advance(10)
    assert back.pause is PauseReason.HIDDEN


def test_rule_23_a_scramble_runs_to_its_end_before_a_pause():
    live, clock, page = in_scramble()
    live.pause(PauseReason.REQUESTED)
    clock.advance(600)
    assert (page.phase, page.pause) == (Phase.DEAL_OVER, PauseReason.REQUESTED)
    assert live.match.lives[SOUTH] == 2


def test_rule_23_a_connection_that_returns_within_the_scramble_pauses_nothing():
    live, clock, page = in_scramble()
    live.leave(SOUTH, page)
    back = Page(live, clock)
    assert live.grab(SOUTH, deal=1)
    clock.advance(3)
    assert (back.phase, back.pause, live.match.lives[SOUTH]) == (Phase.DEAL_OVER, None, 3)


@pytest.mark.parametrize(("round_trip", "limit"), [(0, 3000), (0.25, 3250)])
def test_rule_24_a_draw_ends_a_scramble_after_three_seconds_and_the_allowance(round_trip, limit):
    table = Setup((Holder.PERSON, Holder.BOT, Holder.PERSON, Holder.BOT))
    live, clock, page = seated(round_trip=round_trip, table=table, west=FOUR_SEVENS)
    clock.advance_until(lambda: page.phase is Phase.DEAL_OVER, at_most=10)
    last = live.match.results[0].grabs[-1]
    assert (last.seat in (SOUTH, NORTH), last.drawn, last.reaction) == (True, True, limit)


def test_rule_24_the_break_lasts_four_seconds():
    live, clock, page = in_scramble()
    clock.advance_until(lambda: page.phase is Phase.DEAL_OVER, at_most=3)
    assert page.last(Snapshot).break_ms == 4000
    clock.advance(3.99)
    assert live.match.deal.number == 1
    clock.advance(0.02)
    assert page.last(Snapshot).in_sight.deal == 2


def test_rule_24_a_solo_player_can_skip_the_break_but_only_that_one():
    live, clock, page = in_scramble()
    assert not live.skip_break(deal=1)
    clock.advance_until(lambda: page.phase is Phase.DEAL_OVER, at_most=3)
    assert live.skip_break(deal=1)
    clock.advance(5)
    assert not live.skip_break(deal=1)
    assert live.match.deal.number == 2


def test_once_its_replica_is_stopping_neither_a_press_nor_a_new_stream_ends_a_pause():
    live, clock, page = seated()
    live.handle(Suspend(for_good=True))
    assert not live.resume(SOUTH)
    page = Page(live, clock)
    clock.advance(10)
    assert page.pause is PauseReason.CONNECTION


def test_a_pass_sent_twice_passes_one_card():
    live, _, page = seated()
    assert live.pass_card(SOUTH, 1, "AC", pickup=1)
    assert live.pass_card(SOUTH, 1, "AC", pickup=1)
    assert not live.pass_card(SOUTH, 1, "3C", pickup=1)
    assert page.passes_by(SOUTH) == 1


def test_a_reach_sent_twice_is_punished_once():
    live, clock, page = seated()
    live.grab(SOUTH, deal=1, reach=7)
    assert page.last(Barred) == Barred(1500, early_reach=True)
    clock.advance(1)
    assert live.grab(SOUTH, deal=1, reach=7)
    assert live.snapshot(SOUTH).barred_ms == 500


def test_a_retried_reach_is_known_after_later_ones():
    live, clock, _ = seated()
    for reach in (5, 6, 7):
        live.grab(SOUTH, deal=1, reach=reach)
    clock.advance(1)
    assert live.grab(SOUTH, deal=1, reach=5)
    assert live.snapshot(SOUTH).barred_ms == 500


def test_a_reach_from_the_last_deal_is_ignored_with_no_penalty():
    live, clock, page = in_scramble()
    clock.advance_until(lambda: live.match.deal.number == 2, at_most=10)
    clock.advance(1.3)
    assert not live.grab(SOUTH, deal=1)
    assert not any(isinstance(item, Barred) for item in page.news)


def test_a_newer_stream_takes_the_seat_and_the_old_ones_closing_pauses_nothing():
    live, clock, old = seated()
    new = Page(live, clock)
    live.leave(SOUTH, old)
    clock.advance(5)
    assert (old.farewell, new.farewell, new.pause) == (CloseReason.REPLACED, None, None)


def test_heartbeats_come_every_1_5_s_and_report_the_lowest_recent_round_trip():
    _, clock, page = seated(round_trip=0.2)
    clock.advance(3)
    page.round_trip = 0.6
    clock.advance(3)
    assert page.last(Heartbeat) == Heartbeat(number=5, round_trip_ms=200)
    clock.advance(15)
    assert page.last(Heartbeat).round_trip_ms == 600


def test_a_player_who_keeps_passing_gets_heartbeats_only_with_their_own_moves():
    live, clock, page = seated()
    sent = []
    page.send = sent.append
    for pickup in range(1, 4):
        live.hear(SOUTH)
        assert live.pass_card(SOUTH, 1, live.snapshot(SOUTH).hand[-1], pickup)
        clock.advance(1.4)
    with_heartbeats = [news for news in sent if news and isinstance(news[-1], Heartbeat)]
    assert [news[0].seat for news in with_heartbeats] == [SOUTH] * 3


@pytest.mark.parametrize(("round_trip", "delay"), [(0.2, 200), (0.3, 300), (0.9, 300)])
def test_rule_21_bots_are_held_back_by_the_round_trip_up_to_300_ms(round_trip, delay):
    def bots_times(seconds):
        live, clock, page = seated(round_trip=seconds, dealer=NORTH, west=FOUR_SEVENS)
        clock.advance_until(lambda: page.phase is Phase.DEAL_OVER, at_most=10)
        first_move_at = next(live.match.record.moves())[1]
        return [first_move_at, *(grab.reaction for grab in live.match.results[0].grabs[1:])]

    assert bots_times(round_trip) == [time + delay for time in bots_times(0)]


def test_rule_21_the_allowance_is_fixed_for_the_deal():
    live, clock, page = seated(round_trip=0.2)
    page.round_trip = 0.05
    live.pause(PauseReason.REQUESTED)
    live.resume(SOUTH)
    clock.advance(10)
    assert page.last(Snapshot).lag_allowance_ms == 200
    live.match.deal.circle.hands[SOUTH][:4] = FOUR_SEVENS.split()
    live.grab(SOUTH, deal=1)
    clock.advance_until(lambda: live.match.deal.number == 2, at_most=10)
    clock.advance(1.3)
    assert page.last(Snapshot).lag_allowance_ms == 50


def test_a_spoons_going_is_followed_by_an_empty_message():
    _, clock, page = in_scramble()
    sent = []
    page.send = sent.append
    clock.advance(0.03)
    assert [] in sent


def test_the_time_scale_speeds_up_play_but_not_heartbeats_or_silence():
    live, clock, page = seated(time_scale=10)
    live.grab(SOUTH, deal=1)
    assert page.last(Barred).barred_ms == 150
    page.silent = True
    clock.advance(2.5)
    assert (page.last(Heartbeat).number, page.pause) == (2, None)


def test_a_closed_match_has_no_timers_and_is_freed_without_the_cycle_collector():
    live, clock, page = in_scramble()
    gone = [weakref.ref(live), weakref.ref(live.match)]
    gc.disable()
    try:
        live.close(CloseReason.UNLOADED)
        page.live = live = None
        assert clock.pending == 0
        assert [reference() for reference in gone] == [None, None]
    finally:
        gc.enable()
