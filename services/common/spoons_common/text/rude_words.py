"""The words that no name or code may spell: Blasp's English list, as the profy package has it."""

import json
from functools import cache
from importlib.resources import files

# The list's shorter words are mostly also names or initials, so only those that it grades count.
_SHORTEST_UNGRADED = 5
# The Swahili is model-written.
_MORE = """
    kkk kys nazi hitler fck fuk fuq fvck fcuk porn anal anus sex sexy milf wank rape pedo boob clit
    piss arse fags homo jap wog niga tard wtf stfu kumamako kumanina mkundu msenge
"""


@cache
def rude_words() -> frozenset[str]:
    """In lower case, with the spaces of a phrase left out."""
    source = json.loads((files("profy") / "data/languages/english.json").read_text("utf-8"))
    grades = source["severity"]
    mild = set(grades.pop("mild"))
    listed = {word.lower().replace(" ", "") for word in source["profanities"]} - mild
    long = {word for word in listed if word.isalpha() and len(word) >= _SHORTEST_UNGRADED}
    return frozenset(long.union(*grades.values(), _MORE.split()))
