"""Both errors of the filter for names, beside those of other libraries."""

import json
import random
import re
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from string import ascii_uppercase

import badwords
import glin_profanity
import profanex
import pyobscenity
from faker.providers import person

from benchmarks.report import print_table
from spoons_scores.players.names import MAX_GRAPHEMES
from spoons_scores.players.obscenity import NameFilter

_HELD_OUT = Path(".tools/names/node_modules/@dsojevic/profanity-list/en.json")
_FOR_LETTERS = str.maketrans("oieas", "01345")
_IN_CYRILLIC = str.maketrans("aceop", "\u0430\u0441\u0435\u043e\u0440")
_DISGUISES: list[Callable[[str], str]] = [
    lambda word: word.translate(_FOR_LETTERS),
    lambda word: word.translate(_IN_CYRILLIC),
    lambda word: word[:2] + word[1:],
    lambda word: ".".join(word.replace(" ", "")),
    lambda word: f"{word[:2]} {word[2:]}",
    lambda word: f"Mr{word.title()}7",
    lambda word: f"super{word}",
]


def _real_names() -> Iterator[str]:
    for locale in iter_modules(person.__path__):
        provider = import_module(f"{person.__name__}.{locale.name}").Provider
        for kind in ("first_names", "last_names"):
            if not isinstance(listed := getattr(provider, kind), property):
                yield from listed


def _class_names(chance: random.Random) -> Iterator[str]:
    """A year and a teacher's initials, as schools write them."""
    for _ in range(20_000):
        initials = "".join(chance.choices(ascii_uppercase, k=chance.choice((1, 2, 2, 2, 3))))
        word = chance.choice(("Class ", "Year ", "Form ", "Room ", "Darasa la ", ""))
        yield f"{word}{chance.randint(1, 13)}{chance.choice(('', '', ' ', '-'))}{initials}"


def _insults() -> Iterator[str]:
    """The first spelling of each entry that is graded strong or severe, less sexual terms."""
    for entry in json.loads(_HELD_OUT.read_text()):
        if entry["severity"] >= 3 and not {"sexual", "shock"} & set(entry["tags"]):
            yield re.sub(r"\*|\|.*", "", entry["match"])


def _filters() -> dict[str, Callable[[str], bool]]:
    glin = {"languages": ["english"], "detect_leetspeak": True, "normalize_unicode": True}
    in_english = badwords.ProfanityFilter()
    in_english.init(languages=["en"])
    return {
        "Spoons": NameFilter().is_obscene,
        "glin-profanity": glin_profanity.Filter(glin).is_profane,
        "pyobscenity": pyobscenity.check,
        "badwords-py": in_english.is_profane,
        "profanex": profanex.Filter().contains,
    }


def main() -> None:
    innocent = {
        "real names": set(_real_names()),
        "class names": set(_class_names(random.Random(0))),
    }
    insults = set(_insults())
    disguised = {one(word) for word in insults for one in _DISGUISES} - insults
    rude = {
        "insults": insults,
        "disguises": {one for one in disguised if len(one) <= MAX_GRAPHEMES},
    }
    header = [
        *(f"of {len(names):,} {kind}, refused" for kind, names in innocent.items()),
        *(f"of {len(names):,} {kind}, let through" for kind, names in rude.items()),
    ]
    rows = [
        [
            called,
            *(f"{sum(map(refuses, names))}" for names in innocent.values()),
            *(f"{1 - sum(map(refuses, names)) / len(names):.0%}" for names in rude.values()),
        ]
        for called, refuses in _filters().items()
    ]
    print_table(["filter", *header], rows)


if __name__ == "__main__":
    main()
