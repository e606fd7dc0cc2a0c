"""The table of transitions keeps the invariants that its module states."""

from spoons_game.play.pausing import TRANSITIONS, State, Trigger

EDGES = {(old, why, new) for old, row in TRANSITIONS.items() for why, new in row.items()}
SCRAMBLES = {state for state in State if "SCRAMBLE" in state.name}


def test_only_the_last_spoon_ends_a_scramble():
    leaving = {why for old, why, new in EDGES if old in SCRAMBLES and new not in SCRAMBLES}
    assert leaving == {Trigger.LAST_SPOON}


def test_play_begins_only_with_a_countdown():
    running = {State.PLAYING, *SCRAMBLES}
    before = {old for old, _, new in EDGES if new in running and old not in running}
    assert before == {State.DEALING, State.RESUMING}


def test_only_a_press_ends_a_pause_that_waits_for_one():
    waiting = {State.PAUSED, State.SCRAMBLE_THEN_PAUSED}
    leaving = {why for old, why, new in EDGES if old in waiting and new not in waiting}
    assert leaving == {Trigger.RESUME}
