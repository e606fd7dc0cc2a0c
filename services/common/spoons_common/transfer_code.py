"""The transfer code: a page's token in a form that a person can copy to another device."""

import re

from spoons_common.codes import characters_of

_ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"  # Crockford's base32.
_TOKEN_LENGTH = 26
_CODE_LENGTH = 28
# The largest prime that fits two characters. It catches any one wrong character, and any swap.
_MODULUS = 1021
_GROUPED = re.compile(r"[A-Za-z0-9]{4}(?:[^A-Za-z0-9]{1,3}[A-Za-z0-9]{4}){6}")
_UNGROUPED = re.compile(r"(?![0-9a-f]+$)[a-z0-9]{28}", re.IGNORECASE)


class BadTransferCode(ValueError):
    """The code was mistyped."""


def transfer_code_of(token: str) -> str:
    if len(token) != _TOKEN_LENGTH or not set(token) <= set(_ALPHABET):
        raise ValueError("only a token of 26 lower-case base32 characters has a transfer code")
    return "-".join(re.findall("....", (token + _checksum(token)).upper()))


def token_from_transfer_code(code: str) -> str:
    """Case, spaces, dashes of any kind and letters typed for 0 and 1 make no difference."""
    try:
        plain = characters_of(code).lower()
    except ValueError as error:
        raise BadTransferCode(str(error)) from None
    if len(plain) != _CODE_LENGTH:
        raise BadTransferCode(f"a transfer code has 28 letters and digits, not {len(plain)}")
    token, checksum = plain[:_TOKEN_LENGTH], plain[_TOKEN_LENGTH:]
    if not set(token) <= set(_ALPHABET) or checksum != _checksum(token):
        raise BadTransferCode("the transfer code has a typo: check each group of four")
    return token


def looks_like_transfer_code(text: str) -> bool:
    """One random token in 1,021 has the checksum by chance, so the form must fit as well.

    Groups of four show a code even if it has a typo. With no groups it must be whole and in one
    case, and not be hexadecimal, as a program's own token well may be.
    """
    if len(text) < _CODE_LENGTH:
        return False
    if _GROUPED.fullmatch(text):
        return True
    if text not in (text.lower(), text.upper()) or not _UNGROUPED.fullmatch(text):
        return False
    try:
        return bool(token_from_transfer_code(text))
    except BadTransferCode:
        return False


def _checksum(token: str) -> str:
    remainder = 0
    for character in token:
        remainder = (remainder * 32 + _ALPHABET.index(character)) % _MODULUS
    return _ALPHABET[remainder // 32] + _ALPHABET[remainder % 32]
