"""A page of a board as an SVG, for a README or a forum. It has no script and fetches nothing."""

from functools import cache
from pathlib import Path

import regex
from jinja2 import Environment, StrictUndefined, Template

from spoons_scores.boards.models import Board

# XML has no way to write some of these, not even escaped.
_NOT_IN_XML = regex.compile(r"[\p{Cc}\p{Noncharacter_Code_Point}]")


def as_svg(board: Board) -> bytes:
    rows = [(one.rank, _NOT_IN_XML.sub("", one.name), one.points) for one in board.entries]
    title = "All time" if board.period == "all-time" else board.period
    return _template().render(title=title, total=board.total, rows=rows).encode()


@cache
def _template() -> Template:
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    environment.filters["grouped"] = "{:,}".format
    return environment.from_string(Path(__file__).with_name("picture.svg").read_text("utf-8"))
