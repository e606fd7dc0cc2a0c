"""When two names read the same, and in what order names go."""

import unicodedata
from functools import cache, lru_cache

import pyuca
import regex

from spoons_common.text.lookalikes import skeleton

# A club's page asks for all its members every few seconds.
_REMEMBERED = 8192
# Unicode calls Braille's empty cell a symbol, and Hangul's fillers letters.
_BLANK = regex.compile(r"[\u2800\u115f\u1160\u3164\uffa0]")
_UNSEEN = regex.compile(r"\p{Default_Ignorable_Code_Point}")
# An accent that is repeated, or a dot on an i, is drawn over the one that is there.
_OVERDRAWN = regex.compile(r"(?<=(\p{Mn}))\1|(?<=\p{Soft_Dotted})\u0307")
_IN_TURKISH = str.maketrans("I", "\u0131")


def read_alike(one: str, other: str) -> bool:
    """Whether they differ only in case, width, lookalike characters or what cannot be seen."""
    return not _readings(one).isdisjoint(_readings(other))


@lru_cache(_REMEMBERED)
def _readings(name: str) -> frozenset[str]:
    """One key cannot do: SILA is the capitals of two names that differ in Turkish."""
    seen = " ".join(_UNSEEN.sub("", _BLANK.sub(" ", name)).split())
    # NFKD would split an acute accent that was typed for an apostrophe into a space and a mark.
    narrow = unicodedata.normalize("NFKD", seen.replace("\u00b4", "'"))
    cases = (narrow, narrow.casefold(), _turkish_lower(narrow))
    return frozenset(skeleton(_OVERDRAWN.sub("", one)) for one in cases)


def _turkish_lower(name: str) -> str:
    return name.replace("I\u0307", "i").translate(_IN_TURKISH).casefold()


@lru_cache(_REMEMBERED)
def register_order(name: str) -> tuple[tuple[int, ...], str]:
    """A sort key: the Unicode Collation Algorithm's order, with numbers by their value."""
    padded = regex.sub(r"\d+", lambda number: number[0].zfill(24), name)
    return _collator().sort_key(padded), name


@cache
def _collator() -> pyuca.Collator:
    return pyuca.Collator()
