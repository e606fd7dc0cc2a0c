"""The codes of tables and clubs, which are made to be read aloud and typed."""

import re
import secrets
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations

from spoons_common.rate_limit import OverLimit, RateLimit
from spoons_common.text.lookalikes import as_latin
from spoons_common.text.rude_words import rude_words
from spoons_common.text.typed import normalised

# Crockford's base32 less its vowels.
ALPHABET = "0123456789BCDFGHJKMNPQRSTVWXYZ"
# A new code also has nothing that could stand in for a vowel.
_FOR_NEW_CODES = re.sub("[0134Y]", "", ALPHABET)
# How a code reads to someone looking for a word, who takes V for U.
_AS_CONSONANTS = str.maketrans("256789", "ZSGTBG", "V")
# Anything doubled, as in KKK and 88, and what is rude without being a word.
_RUDE_PART = re.compile(r"(.)\1|69|BJ|F[CKQV]|[S5]X|N[S5]FW")
_LOOKALIKES = str.maketrans("OIL", "011")

# For each person that an address is allowed.
_WRONG_CODES_A_MINUTE = 3
_WRONG_CODES_REMEMBERED = 4096


def characters_of(typed: str) -> str:
    """A code's letters and digits in ASCII capitals, from any keyboard.

    Only digits and letters that have a case count. So whatever is typed for a dash is left out,
    even the Japanese one, which Unicode calls a letter.
    """
    kept = (
        str(int(one)) if one.isdecimal() else as_latin(one.upper()[0])
        for one in normalised(typed, "NFKD")
        if unicodedata.category(one) in ("Lu", "Ll", "Lt", "Nd")
    )
    return "".join(kept).upper().translate(_LOOKALIKES)


@dataclass(frozen=True, slots=True)
class CodeFormat:
    of: str  # Also the name of its screen, as in `#/table/CODE`.
    length: int

    def new(self) -> str:
        while True:
            code = "".join(secrets.choice(_FOR_NEW_CODES) for _ in range(self.length))
            if not _is_rude(code):
                return code

    def parse(self, typed: str) -> str:
        """In any case, with any spaces and punctuation, or as a link with words around it."""
        try:
            text = normalised(typed)
            link = re.search(rf"#/{self.of}/([^\s/?&]*)", text, re.IGNORECASE)
            code = characters_of(link[1] if link else text)
        except ValueError as too_long:
            form = f"a {self.of}'s code is {self.length} letters and digits"
            raise ValueError(f"{too_long}, and {form}") from None
        if len(code) != self.length or not set(code) <= set(ALPHABET):
            raise ValueError(
                f"{typed[:40]!r} is not a {self.of}'s code: that is {self.length} letters and"
                " digits, with no A, E or U"
            )
        return code


# The lengths differ, so that one form can take either. About 9e10 and 2e12 can be made.
TABLE_CODE = CodeFormat("table", 8)
CLUB_CODE = CodeFormat("club", 9)


def _is_rude(code: str) -> bool:
    spelt = code.translate(_AS_CONSONANTS)
    parts = (spelt[start:end] for start, end in combinations(range(len(spelt) + 1), 2))
    return bool(_RUDE_PART.search(code)) or not _without_vowels().isdisjoint(parts)


@cache
def _without_vowels() -> frozenset[str]:
    consonants = (re.sub("[AEIOUVY]", "", word.upper()) for word in rude_words())
    return frozenset(word for word in consonants if len(word) >= 3)


class GuessLimit:
    """Stops an address from searching for codes, with room for everyone there to mistype."""

    def __init__(self, clock: Callable[[], float], people: int) -> None:
        what = "wrong codes a minute from one address"
        self._limit = RateLimit(clock, people * _WRONG_CODES_A_MINUTE, 60, what)
        # A repeat teaches a guesser nothing. It is a class that has all misread one code, or whose
        # pages all still ask for a code that has been replaced.
        self.count_wrong = lru_cache(_WRONG_CODES_REMEMBERED)(
            lambda address, _code: self._limit.count(address)
        )

    def require(self, address: object) -> None:
        """For a right code as for a wrong one, or the refusal would tell them apart."""
        try:
            self._limit.require(address)
        except OverLimit as error:
            raise OverLimit(str(error), error.retry_seconds, "too_many_wrong_codes") from None
