"""What it takes to define one route, and an API of them."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from aiohttp import web

from spoons_scores.http.models import Model, Parameters

PREFIX = "/api/v1"
CLUB_KEY_HEADER = "spoons-club-key"
CSV = "text/csv"

P = TypeVar("P", bound=Model)


class Problem(Exception):
    """Becomes an `application/problem+json` response."""

    def __init__(
        self, status: int, detail: str, code: str | None = None, field: str | None = None
    ) -> None:
        super().__init__(detail)
        self.field = field
        self.status = status
        self.code = code


@dataclass(frozen=True, slots=True)
class Asked(Generic[P]):
    """A request that has passed validation."""

    parameters: P
    body: Any
    player_id: str  # Empty, unless the operation needs a token, or takes one and was sent it.
    address: object  # The client's, as limits count it.
    club_key: str = ""  # Empty, unless the operation takes one. It is then used in a token's place.


@dataclass(frozen=True, slots=True)
class Download:
    filename: str
    content_type: str
    content: bytes


@dataclass(frozen=True, slots=True)
class Rendered:
    """Content that is ready to send, and is shown in place."""

    content_type: str
    content: bytes


@dataclass(frozen=True, slots=True)
class Answer:
    content: Model | Rendered | Download | None
    max_age: int = 0  # Seconds that anyone's cache may keep it. With 0, nobody's may.
    cursors: Mapping[str, str | None] = field(default_factory=dict)  # By link relation.
    tagged_as: tuple[str, str] | None = None  # Text in it, and what its ETag takes that for.


@dataclass(frozen=True, slots=True)
class Operation:
    method: str
    path: str  # Below the prefix. Parameters that it does not name come from the query.
    handler: Callable[[Asked[Any]], Awaitable[Answer]]
    parameters: type[Parameters]
    response: type[Model] | None
    summary: str
    description: str = ""
    body: type[Model] | None = None
    needs_token: bool = False
    takes_token: bool = False  # It answers without one too, but says less.
    is_public: bool = False  # Even a malformed token is then taken for none.
    only_reads: bool = False  # For a POST whose body holds what no log may.
    takes_club_key: bool = False
    also_gives: Sequence[str] = ()  # Media types, besides JSON.
    problems: Mapping[int, str] = field(default_factory=dict)  # Besides those that any can have.

    @property
    def name(self) -> str:
        return self.handler.__name__

    @property
    def is_read(self) -> bool:
        return self.method == "GET" or self.only_reads


@dataclass(frozen=True, slots=True)
class Tag:
    """Operations that the description lists together."""

    name: str
    description: str
    operations: Sequence[Operation]


@dataclass(frozen=True, slots=True)
class Api:
    title: str
    description: str
    token: str  # What a caller's token is, in words.
    tags: Sequence[Tag]
    # Counts that caller's request, a read or not, against its limits. Gives the client's address.
    admit: Callable[[web.Request, str, bool], object]
    # What an exception of the handlers' own means. None for any other.
    problem_for: Callable[[Exception], Problem | None]
    problem_codes: Sequence[str]

    @property
    def operations(self) -> list[Operation]:
        return [one for tag in self.tags for one in tag.operations]
