"""Stored matches must replay the same in every release. Never change what is pinned here."""

import hmac
import json
from collections import Counter
from itertools import count
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spoons_game.rules.cards import DECK
from spoons_game.rules.chance import Chance
from spoons_game.rules.match import Match
from spoons_game.rules.record import BadRecord, Record
from tests.support.cards import SEED

FORMAT_1 = Path(__file__).with_name("record-format-1.json").read_text().strip()
FORMAT_2 = json.loads(Path(__file__).with_name("records-format-2.json").read_text())


def test_a_fixed_seeds_deck_is_pinned():
    assert " ".join(Chance(SEED, "deal/1").shuffled(DECK)) == (
        "5C TC 5S KH 6H 8S 8D 7H 7D AS 6C 3H AC 9C KD 5D 6D 2D 4S JC 8H KS 9S AH QC 4H "
        "JD 4C 6S 9D 9H 2S 5H 3D 7C 3S QD 2H AD 2C 3C TD TS 8C QS 4D KC JH 7S QH TH JS"
    )


def test_the_shuffle_is_the_one_that_the_docs_specify():
    blocks = (hmac.digest(SEED, b"deal/7" + n.to_bytes(8), "sha256") for n in count())
    words = (int.from_bytes(block[i : i + 4]) for block in blocks for i in range(0, 32, 4))
    deck = [rank + suit for suit in "CDHS" for rank in "A23456789TJQK"]
    for i in range(51, 0, -1):
        j = next(word for word in words if word < 2**32 - 2**32 % (i + 1)) % (i + 1)
        deck[i], deck[j] = deck[j], deck[i]
    assert Chance(SEED, "deal/7").shuffled(DECK) == deck


def test_every_order_is_about_as_likely_as_any_other():
    chance = Chance(SEED, "test")
    orders = Counter("".join(chance.shuffled("abc")) for _ in range(6000))
    assert len(orders) == 6
    assert all(900 < times < 1100 for times in orders.values())


def test_a_record_of_format_1_replays_to_its_result():
    match = Match.replay(Record.from_text(FORMAT_1))
    assert [result.loser for result in match.results] == [3, 3, 1, 1, 3, 0, 2, 1, 0, 2, 2]
    assert match.results[-1].hands[0] == ("3C", "3H", "3D", "KD", "3S")
    assert any(grab.drawn for result in match.results for grab in result.grabs)
    assert match.over
    assert match.record.to_text() == FORMAT_1


@pytest.mark.parametrize("pinned", FORMAT_2, ids=lambda pinned: pinned["record"]["game"])
def test_a_record_of_format_2_replays_to_its_result(pinned):
    match = Match.replay(Record.from_text(json.dumps(pinned["record"])))
    assert [result.loser for result in match.results] == pinned["losers"]
    assert (match.over, match.winner) == (True, pinned["winner"])
    assert json.loads(match.record.to_text()) == pinned["record"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 3}, "knows formats 1 and 2, not 3"),
        ({"format": 2}, "not a valid Game"),
        ({"format": 2, "game": "spoons", "ending": "last-in"}, "not one of format 2"),
        ({"seats": ["person"] * 9}, "not one of format 1"),
        ({"moves": "10b"}, "no bell to ring"),
        ({"seats": ["person"]}, "2 to 12 seats"),
        ({"lives": "3"}, "wrong type"),
        ({"moves": "10p0XX"}, "'10p0XX' is not a move"),
        ({"moves": "10r7"}, "move 1 is not possible"),
    ],
)
def test_a_damaged_record_is_refused_with_the_cause(change, cause):
    with pytest.raises(BadRecord, match=cause):
        Match.replay(Record.from_text(json.dumps(json.loads(FORMAT_1) | change)))


@given(st.integers(0, 400), st.integers(0, 6), st.text('0123456789prsnxAKHS "{[,:', max_size=4))
def test_any_damage_gives_a_clean_refusal_or_a_legal_match(place, cut, junk):
    try:
        match = Match.replay(Record.from_text(FORMAT_1[:place] + junk + FORMAT_1[place + cut :]))
    except BadRecord:
        return
    assert sum(match.lives) == match.setup.lives * len(match.lives) - len(match.results)
