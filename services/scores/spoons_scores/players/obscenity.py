"""Which names are refused as obscene. A name has no spaces to go by, so it is read several ways."""

import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import accumulate, groupby
from operator import ge

import regex

from spoons_common.text.lookalikes import as_latin
from spoons_common.text.rude_words import rude_words
from spoons_scores.players.names import BadName

# Refused even inside a longer word. Any other must be a word of its own.
_STEMS = """
    fuck phuck cunt nigger faggot asshole bitch shithead dickhead bullshit kkk
""".split()  # noqa: SIM905
# People, places and harmless things that the list has, or would take for a disguise.
_INNOCENT = """
    analía annal annus arreola aryan azazel blackman blacks bluegum boche bogan boggan bombers
    bonner boozer bosch bosche boschee bunga carruth chonky clamps cohee cracker cumming dacunto
    dahmer dickman dickmann dingle doggie dudette ekrem fanny fatah ficken flange foobar forni
    foursome geezer git gitt gooch guido guineas gummer hadji hajji hardcore hiscock hoare hooker
    hooser horney hummer hustler israels jaap japp jerry jihad kummer kuntz kushi leeper lepper
    lolita lynch massa mideast morron moskal moslem mutha mzungu nimrod noonan osama paddy pansy
    penas penthouse polak pollack pollak pollock preteen quashie rappe rautenberg reich rosebuds
    sanchez scallywag schaffer schwartze scunthorpe seppo shota spook stagg stoner swallow tart
    tartt teets therapist tiit toots troon twinkie twitt usama vixen weiner welcher willie willy
""".split()  # noqa: SIM905

# A star or a 1 can stand for more than one letter.
_FOR_LETTERS = [
    str.maketrans("034579$@!1*", f"oeastgsai{either}") for either in ("ii", "lu", "ia", "io")
]
# Room 455 and Class 4SS spell nothing.
_NUMBER = regex.compile(
    r"(?<![\p{L}\d$@*])(?:\d+(?![\p{L}\d$@*])|\d\d?(?=(?:\p{L}{1,2}|\p{Lu}{3})(?![\p{L}\d])))"
)
_HUMP = regex.compile(r"(?<=\p{Ll})(?=\p{Lu})")
_WORD = regex.compile(r"\p{L}+")
_PADDED = regex.compile(r"(?:big|mr|the|your|iam|xx+)?(.{3,}?)(?:face|head|lover|you|xx+)?")
# Ana L is somebody, so words are run together only into a long one, or when it is spelt out.
_SHORTEST_IN_PIECES = 5


class NameFilter:
    def __init__(self, blocked: Collection[str] = (), allowed: Collection[str] = ()) -> None:
        """The operator's words, each of which counts as a whole word."""
        blocked = ["".join(_WORD.findall(_plain(word).lower())) for word in blocked]
        excused = [*(word for word in _INNOCENT if word not in blocked), *allowed]
        self._excused = regex.compile(r"(?fi)(?<!\p{L})\L<words>(?!\p{L})", words=excused)
        stems = ("".join(f"{letter}+" for letter in stem) for stem in _STEMS)
        self._stem = regex.compile("|".join(stems))
        self._runs_of: dict[str, list[list[int]]] = defaultdict(list)
        for word in rude_words().difference(_INNOCENT).union(_STEMS, filter(None, blocked)):
            letters, runs = _in_runs(word)
            self._runs_of[letters].append(runs)
        self._beginnings = {one for letters in self._runs_of for one in accumulate(letters)}

    def decent(self, name: str, field: str) -> str:
        """Gives it back, or raises BadName."""
        if self.is_obscene(name):
            raise BadName("name_obscene", "that name has a word that is not allowed here", field)
        return name

    def is_obscene(self, name: str) -> bool:
        text = _NUMBER.sub(" ", _plain(self._excused.sub(" ", unicodedata.normalize("NFKC", name))))
        spellings = {text, *(text.translate(table) for table in _FOR_LETTERS)}
        readings = {one.lower() for spelt in spellings for one in (spelt, _HUMP.sub(" ", spelt))}
        return any(self._has_a_rude_word(_WORD.findall(one)) for one in readings)

    def _has_a_rude_word(self, words: list[str]) -> bool:
        return any(map(self._stem.search, words)) or any(
            map(self._is_listed, self._candidates(words))
        )

    def _candidates(self, words: list[str]) -> Iterator[str]:
        for start, word in enumerate(words):
            if padded := _PADDED.fullmatch(word):
                yield padded[1]
            for pieces, joined in enumerate(accumulate(words[start:]), start=1):
                if _in_runs(joined)[0] not in self._beginnings:
                    break
                is_long = len(joined) >= _SHORTEST_IN_PIECES
                if is_long or pieces in (1, len(joined)) or joined in _STEMS:
                    yield joined

    def _is_listed(self, word: str) -> bool:
        """With any of its letters repeated, but none left out."""
        letters, runs = _in_runs(word)
        return any(all(map(ge, runs, least)) for least in self._runs_of.get(letters, ()))


def _plain(text: str) -> str:
    bare = regex.sub(r"[\p{M}\p{Cf}]", "", unicodedata.normalize("NFKD", text))
    return "".join(map(as_latin, bare))


def _in_runs(word: str) -> tuple[str, list[int]]:
    runs = [(letter, len(list(run))) for letter, run in groupby(word)]
    return "".join(letter for letter, _ in runs), [length for _, length in runs]
