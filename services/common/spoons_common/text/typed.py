"""The first step in reading a code or a date that someone has typed or pasted."""

import unicodedata
from typing import Literal

# Room for a message with a link in it.
MOST_CHARACTERS = 1000


def normalised(typed: str, form: Literal["NFKC", "NFKD"] = "NFKC") -> str:
    """With plain characters for wide and styled ones. Raises ValueError for too many.

    They are counted first, since ordering a request's worth of accents would stop every match for
    over a second, and again afterwards, since one character can stand for eighteen.
    """
    if len(typed) <= MOST_CHARACTERS:
        plain = unicodedata.normalize(form, typed)
        if len(plain) <= MOST_CHARACTERS:
            return plain
    raise ValueError(f"a code or a date is read from at most {MOST_CHARACTERS:,} characters")
