"""A board as CSV, the same from the API and from the command line."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Mapping

_COLUMNS = ("rank", "player_id", "name", "points", "play_ms", "dailies", "wins")
_FORMULA_STARTS = ("=", "+", "-", "@")


def rankings_csv(entries: Iterable[Mapping[str, object]]) -> str:
    out = io.StringIO()
    csv.writer(out).writerow(_COLUMNS)
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerows(
        [_as_text(entry[column]) for column in _COLUMNS] for entry in entries
    )
    return out.getvalue()


def _as_text(cell: object) -> object:
    """A leading apostrophe stops a spreadsheet from running a name as a formula."""
    if isinstance(cell, str) and unicodedata.normalize("NFKC", cell).startswith(_FORMULA_STARTS):
        return f"'{cell}"
    return cell
