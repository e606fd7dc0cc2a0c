"""Codes are read as any keyboard types them, are never rude, and cannot be searched for."""

import random
import re

import pytest

from spoons_common.codes import CLUB_CODE, TABLE_CODE, GuessLimit
from spoons_common.rate_limit import PEOPLE_PER_ADDRESS, OverLimit
from spoons_common.transfer_code import token_from_transfer_code, transfer_code_of

RUDE = "KKK FCK FKN FVK SHT CNT DCK NGR FGT TWT WTF PRN KYS XXX SS 88 69 420 911 PNS BTCH NSFW"


@pytest.mark.parametrize(
    "typed",
    [
        pytest.param("\uff4b\uff17\uff4d\u30fc2QX\u30fc9BD", id="Japanese"),
        pytest.param("K7M\uff702QX\uff659BD", id="half-width Japanese"),
        pytest.param("K7M\u4e002QX\u30019BD\u3002", id="Chinese"),
        pytest.param("K7M\u31612QX\u31619BD", id="Korean"),
        pytest.param("K\u0667M\u0640\u0662QX\u0640\u0669BD", id="Arabic"),
        pytest.param("K\u096dM \u0968QX \u096fBD", id="Hindi"),
        pytest.param("\u043a7\u043c 2q\u0445 9\u0432d", id="Russian"),
        pytest.param("\u039a7\u039c 2Q\u03a7 9\u0392D", id="Greek"),
        pytest.param("\u1e317m 2qx 9bd", id="a dead key"),
    ],
)
def test_a_code_is_read_as_any_keyboard_types_it(typed):
    assert CLUB_CODE.parse(typed) == "K7M2QX9BD"


def test_so_is_a_transfer_code():
    token = "0123456789abcdefghjkmnpqrs"
    typed = transfer_code_of(token).translate(str.maketrans("-71", "\u30fc\u0667\u0131"))
    assert token_from_transfer_code(typed) == token


@pytest.mark.parametrize("word", [*re.findall(r"\b[^\W014Y]+\b", RUDE), "N5FW"])
def test_a_rude_draw_is_drawn_again(word, monkeypatch):
    drawn = iter(f"{word}2D2D2D2D"[:8] + "K7M2QX9D")
    monkeypatch.setattr("secrets.choice", lambda _: next(drawn))
    assert TABLE_CODE.new() == "K7M2QX9D"


@pytest.mark.parametrize("kind", [TABLE_CODE, CLUB_CODE])
def test_no_new_code_is_rude_even_with_digits_for_letters(kind, monkeypatch):
    monkeypatch.setattr("secrets.choice", random.Random(0).choice)
    codes = [kind.new() for _ in range(5000)]
    spelt = [code.translate(str.maketrans("0134567", "OIEASGT")) for code in codes]
    assert (
        re.findall(f"{RUDE.replace(' ', '|')}|[AEIOUY]", " ".join(codes + spelt).replace("SS", "S"))
        == []
    )
    assert re.findall(r"(\w)\1", " ".join(codes)) == []
    assert list(map(kind.parse, codes)) == codes


def test_a_class_can_all_mistype_again_and_again_and_a_search_is_stopped():
    now = [0.0]
    guesses = GuessLimit(lambda: now[0], PEOPLE_PER_ADDRESS)

    def try_wrong(codes):
        for code in codes:
            guesses.require("school")
            guesses.count_wrong("school", code)

    try_wrong(["misread"] * 1000)
    try_wrong(range(33 * 9))
    with pytest.raises(OverLimit, match="300 wrong codes a minute"):
        try_wrong(range(1000, 1010))
    guesses.require("elsewhere")
    now[0] = 60
    guesses.require("school")
