"""Seeded chance. Stored matches depend on every bit of it: docs/records.md is its specification."""

import hmac
import struct
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")

_WORD_VALUES = 1 << 32


class Chance:
    """One labelled stream of a match's seed. Streams with different labels are independent."""

    __slots__ = ("_block", "_label", "_seed", "_words")

    def __init__(self, seed: bytes, label: str) -> None:
        self._seed = seed
        self._label = label.encode()
        self._block = 0
        self._words: list[int] = []

    def below(self, bound: int) -> int:
        """A whole number from 0 to `bound - 1`, each equally likely."""
        unbiased = _WORD_VALUES - _WORD_VALUES % bound
        while (word := self._word()) >= unbiased:
            pass
        return word % bound

    def fraction(self) -> float:
        """A number strictly between 0 and 1."""
        return (self._word() + 0.5) / _WORD_VALUES

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """Fisher-Yates, from the last place down."""
        result = list(items)
        for place in range(len(result) - 1, 0, -1):
            other = self.below(place + 1)
            result[place], result[other] = result[other], result[place]
        return result

    def _word(self) -> int:
        if not self._words:
            message = self._label + struct.pack(">Q", self._block)
            self._words.extend(struct.unpack(">8I", hmac.digest(self._seed, message, "sha256")))
            self._words.reverse()
            self._block += 1
        return self._words.pop()
