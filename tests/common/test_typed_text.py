"""Typed text is refused for its length before any work that grows with it."""

import unicodedata
from datetime import date
from functools import partial

import pytest

from spoons_common.codes import CLUB_CODE, TABLE_CODE
from spoons_common.days import parse_day
from spoons_common.identity import Unauthenticated, player_id_of
from spoons_scores.boards.periods import parse_club_period, parse_period

READERS = {
    "table": (TABLE_CODE.parse, ValueError),
    "club": (CLUB_CODE.parse, ValueError),
    "day": (parse_day, ValueError),
    "period": (partial(parse_period, today=date(2026, 12, 25)), ValueError),
    "range": (partial(parse_club_period, today=date(2026, 12, 25)), ValueError),
    "transfer": (lambda typed: player_id_of(f"Transfer {typed}"), Unauthenticated),
}
TOO_LONG = {
    "letters": "x" * 1001,
    "accents out of order": "\u0301" * 15_000 + "\u0316" * 15_000,
    "ligatures of eighteen letters": "\ufdfa" * 100,
}


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize("text", TOO_LONG)
def test_too_much_text_is_refused_before_it_is_normalised(reader, text, monkeypatch):
    (read, refusal), lengths, normalize = READERS[reader], [0], unicodedata.normalize

    def noting(form, given):
        lengths.append(len(given))
        return normalize(form, given)

    monkeypatch.setattr(unicodedata, "normalize", noting)
    with pytest.raises(refusal, match="at most 1,000 characters"):
        read(TOO_LONG[text])
    assert max(lengths) <= 1000


def test_a_link_is_still_found_in_a_long_message():
    message = "Come and play! https://spoons.test/#/table/K7M2QX9D See you at six. "
    assert TABLE_CODE.parse(message.ljust(1000, "x")) == "K7M2QX9D"
