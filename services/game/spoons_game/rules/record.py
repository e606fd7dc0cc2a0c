"""A match's record, and its stored form. docs/records.md specifies the format."""

import json
import re
from collections.abc import Iterator
from typing import Any, Self

from spoons_game.rules.cards import card
from spoons_game.rules.moves import Abandon, Bell, Move, NextDeal, Pass, Reach, ShareOut
from spoons_game.rules.setup import Ending, Game, Holder, Millis, Setup, Speed

FORMATS = (1, 2)

_SEATLESS_MOVES: dict[str, Move] = {"s": ShareOut(), "n": NextDeal(), "x": Abandon(), "b": Bell()}
_SEATLESS_LETTERS = {move: letter for letter, move in _SEATLESS_MOVES.items()}
_MOVE = re.compile(r"([0-9]{1,12})(?:p(1?[0-9])([A2-9TJQK][CDHS])|r(1?[0-9])|([snxb]))")
_MOVES = re.compile(r"(?:[0-9]{1,12}(?:p1?[0-9][A2-9TJQK][CDHS]|r1?[0-9]|[snxb]) )*+")
_WAITS = re.compile(r" ([0-9]+)")


class BadRecord(ValueError):
    """The text is not the record of a match that could have been played."""


class Record:
    """A setup, a seed and every applied move. Bots' moves are in it, so a replay runs no bot."""

    def __init__(self, setup: Setup, seed: bytes) -> None:
        self.setup = setup
        self.seed = seed
        self.last_move_at: Millis = 0
        # Kept as stored: 8 bytes a move, where objects would take over 100.
        self._moves = bytearray()

    @property
    def size(self) -> int:
        """Grows with every move."""
        return len(self._moves)

    def append(self, move: Move, at: Millis) -> None:
        self._moves += f"{at - self.last_move_at}{_write_move(move)} ".encode()
        self.last_move_at = at

    def moves(self) -> Iterator[tuple[Move, Millis]]:
        return _read_moves(self._moves.decode())

    def to_text(self) -> str:
        setup = self.setup
        second = {"format": 2, "game": setup.game, "ending": setup.ending}
        return json.dumps(
            {
                **({"format": 1} if setup.is_classic else second),
                "seats": setup.holders,
                "lives": setup.lives,
                "speed": setup.speed,
                "seed": self.seed.hex(),
                "moves": self._moves.decode().rstrip(),
            }
        )

    @classmethod
    def from_text(cls, text: str) -> Self:
        try:
            return cls._from_fields(json.loads(text))
        except (ValueError, RecursionError) as error:
            raise BadRecord(f"the record cannot be read: {error}") from None

    @classmethod
    def _from_fields(cls, fields: object) -> Self:
        match fields:
            case {"format": version} if version not in FORMATS:
                raise ValueError(f"this release knows formats 1 and 2, not {version!r}")
            case {
                "format": version,
                "seats": list(seats),
                "lives": int(lives),
                "speed": str(speed),
                "seed": str(seed),
                "moves": str(moves),
                **rest,
            }:
                setup = Setup(tuple(map(Holder, seats)), lives, Speed(speed), *_kind(version, rest))
                if setup.is_classic != (version == 1):
                    raise ValueError(f"that setup is not one of format {version}")
                record = cls(setup, bytes.fromhex(seed))
                record._take_up(moves)
                return record
        raise ValueError("a field is missing or has the wrong type")

    def _take_up(self, moves: str) -> None:
        """Checks their form without making an object of each, which takes far longer."""
        text = " ".join([*moves.split(), ""])
        if rest := _MOVES.sub("", text, count=1):
            raise ValueError(f"{rest[:20].split()[0]!r} is not a move")
        self._moves = bytearray(text.encode())
        self.last_move_at = sum(map(int, _WAITS.findall(f" {text}")))


def _kind(version: object, fields: dict[Any, Any]) -> tuple[Game, Ending]:
    if version == 1:
        return Game.SPOONS, Ending.LAST_IN
    return Game(fields.get("game", "")), Ending(fields.get("ending", ""))


def _write_move(move: Move) -> str:
    if isinstance(move, Pass):
        return f"p{move.seat}{move.card}"
    if isinstance(move, Reach):
        return f"r{move.seat}"
    return _SEATLESS_LETTERS[move]


def _read_moves(text: str) -> Iterator[tuple[Move, Millis]]:
    at = 0
    for parts in _MOVE.finditer(text):
        wait, passer, passed, reacher, letter = parts.groups()
        at += int(wait)
        if passer:
            yield Pass(int(passer), card(passed)), at
        elif reacher:
            yield Reach(int(reacher)), at
        else:
            yield _SEATLESS_MOVES[letter], at
