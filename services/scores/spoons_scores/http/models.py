"""The bases of the models that validate requests and shape answers. The description quotes them.

An answer's fields are only ever added, so clients should skip any that they do not know.
"""

from typing import Annotated, Any, ClassVar, Literal, TypeAlias, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

Json: TypeAlias = dict[str, Any]

DEFAULT_LIMIT = 50
MAX_LIMIT = 500


def lowered(typed: object) -> object:
    return typed.strip().lower() if isinstance(typed, str) else typed


Limit = Annotated[int, Field(ge=1, le=MAX_LIMIT, description="How many to return.")]


Format = Annotated[
    Literal["json", "csv", "excel"],
    BeforeValidator(lowered),
    Field(description="`excel` is `csv` with the byte-order mark that Excel needs to read UTF-8."),
]


Cursor = Annotated[
    str | None, Field(description="A cursor from an earlier page, or empty for the first.")
]

T = TypeVar("T")
# A field of an answer that is left out, and not null, if it has no value.
Omissible = Annotated[T | None, Field(exclude_if=lambda value: value is None)]


class Model(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)

    # For the description, if it is a request's body or an answer. A test validates each.
    example: ClassVar[Json] = {}


class Parameters(Model):
    model_config = ConfigDict(frozen=True)

    # The fields that a query may give more than once.
    lists: ClassVar[frozenset[str]] = frozenset()


class NoParameters(Parameters):
    pass


class OfPage(Parameters):
    cursor: Cursor = None


class Response(Model):
    model_config = ConfigDict(from_attributes=True)


class ProblemDetails(Response):
    """An error, as in RFC 9457."""

    title: str
    """The status, in words."""
    status: int
    """The HTTP status."""
    detail: str
    """The cause, for a person to read."""
    code: str | None
    """For a client that words its own message. It may be null."""
    field: str | None = None
    """The part of the request that is at fault, such as `nickname`. It may be null."""
