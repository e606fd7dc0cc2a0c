"""Characters that pass for each other, by Unicode's table of confusables (UTS 39)."""

import unicodedata
from functools import cache

# The table also takes Turkish's dotless i for i, and m for rn, but each tells real names apart.
_DISTINCT = "\u0131m"
_LEFT_TO_RIGHT_MARK = "\u200e"


def skeleton(text: str) -> str:
    """The same for texts that look the same. It is for comparing, and never for showing."""
    decomposed = unicodedata.normalize("NFD", text)
    return unicodedata.normalize("NFD", decomposed.translate(_prototypes()))


def as_latin(character: str) -> str:
    """The ASCII that it passes for, in either case. With none, it is given back."""
    if character.isascii():
        return character
    return next(filter(str.isascii, map(skeleton, (character, character.swapcase()))), character)


@cache
def _prototypes() -> dict[int, str]:
    # Imported here since it takes 12 MiB, which a game replica seldom needs.
    from confusable_homoglyphs.confusables import confusables_data

    pairs = {
        text.strip(_LEFT_TO_RIGHT_MARK): [one["c"].strip(_LEFT_TO_RIGHT_MARK) for one in others]
        for text, others in confusables_data.items()
    }

    def centrality(text: str) -> tuple[int, int, bool, str]:
        """The library lists each pair both ways, so a prototype is the one with most partners."""
        return len(pairs[text]), len(text), text.isascii(), text

    return {
        ord(text): max((text, *others), key=centrality)
        for text, others in pairs.items()
        if len(text) == 1 and text not in _DISTINCT
    }
