"""What reports may say, and what players are told of moderation."""

from datetime import datetime
from typing import Annotated, ClassVar, Literal

from pydantic import BeforeValidator

from spoons_scores.http.models import Json, Parameters, Response, lowered
from spoons_scores.players.models import EXAMPLE_ID
from spoons_scores.results.models import EXAMPLE_MATCH, EXAMPLE_TIME


class Reporting(Parameters):
    """A report. It takes no free text."""

    about: Annotated[Literal["name", "score"], BeforeValidator(lowered)]
    """What is wrong."""

    example: ClassVar[Json] = {"about": "name"}


class Report(Response):
    """An open report."""

    player_id: str
    """Whom it is about."""
    about: Literal["name", "score"]
    """What is wrong."""
    at: datetime
    """When it was made."""

    example: ClassVar[Json] = {"player_id": EXAMPLE_ID[::-1], "about": "name", "at": EXAMPLE_TIME}


class Deed(Response):
    """Something that a moderator did."""

    at: datetime
    """When."""
    action: str
    """`hide`, `show`, `reset-name`, `dismiss`, `void` or `restore`."""
    match_id: str | None
    """The match that was voided or restored. Otherwise null."""

    example: ClassVar[Json] = {"at": EXAMPLE_TIME, "action": "restore", "match_id": EXAMPLE_MATCH}


class Site(Response):
    """Which release this site runs, and who runs it."""

    version: str
    """The release that it runs, such as `0.2.0`."""
    contact: str | None
    """How to reach them, such as an e-mail address. Null if they have not said."""
    names: Literal["free", "generated"]
    """Whether players may choose their public names."""

    example: ClassVar[Json] = {
        "version": "0.2.0",
        "contact": "spoons@school.example",
        "names": "free",
    }
