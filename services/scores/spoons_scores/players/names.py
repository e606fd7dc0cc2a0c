"""Names that players choose: kept as typed, less what could disturb the text beside them."""

from typing import Literal, TypeAlias

import regex

NamePolicy: TypeAlias = Literal["free", "generated"]
Fault: TypeAlias = Literal["name_blank", "name_too_long", "name_obscene"]

MAX_GRAPHEMES = 24
MAX_BYTES = 256

# Controls, line breaks, direction marks and zero-width spaces. Joiners stay: Persian and family
# emoji need them.
_DROPPED = regex.compile(
    r"[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}\u200b\u2060\ufeff\ufff9-\ufffb]"
)
# U+2800 is the blank Braille cell, which Unicode counts as a symbol.
_VISIBLE = regex.compile(r"[^\p{Z}\p{Cf}\p{M}\p{Default_Ignorable_Code_Point}\u2800]")


class BadName(ValueError):
    def __init__(self, code: Fault, reason: str, field: str | None = None) -> None:
        super().__init__(reason)
        self.code = code
        self.field = field


def clean_name(typed: str, most: int = MAX_GRAPHEMES) -> str:
    name = " ".join(_DROPPED.sub("", typed).split())
    if not _VISIBLE.search(name):
        raise BadName("name_blank", "a name needs at least one visible character")
    if (size := len(name.encode())) > MAX_BYTES:
        raise BadName(
            "name_too_long",
            f"a name has at most {most} characters and {MAX_BYTES} bytes;"
            f" this one takes {size} bytes",
        )
    if (length := len(regex.findall(r"\X", name))) > most:
        raise BadName(
            "name_too_long", f"a name has at most {most} characters; this one has {length}"
        )
    return name
