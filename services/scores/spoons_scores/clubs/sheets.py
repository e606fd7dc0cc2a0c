"""What a club's spreadsheets are called, so that a teacher can tell one class's from another's."""

import regex

from spoons_scores.clubs.club import Club

# File systems allow 255 bytes, and a character takes up to four.
_MOST_CHARACTERS = 40


def sheet_title(club: Club, sheet: str) -> str:
    """With the start of the club's id, since many clubs keep the name that the page suggests."""
    called = "-".join(regex.findall(r"[\p{L}\p{M}\p{N}]+", club.name))[:_MOST_CHARACTERS]
    return f"{called or 'club'}-{club.id[:4]}-{sheet}"
