"""Matches that are already under way, so that some are ending from a run's first second."""

import random
import secrets
import uuid
from dataclasses import dataclass, field
from functools import cache

from benchmarks.local_spoons import connected
from spoons_common.identity import player_id_of
from spoons_game.par.modelled_player import REGULAR, play_match
from spoons_game.rules.match import Match
from spoons_game.rules.moves import NextDeal
from spoons_game.rules.setup import Setup

_PLAYED = 60
_SAVE = """INSERT INTO game.matches
               (id, ranked, players, started_by, started_at, record, epoch, saved_at)
           VALUES ($1, false, ARRAY[$2, null, null, null], $2, now(), $3, 0, now())"""


@dataclass(frozen=True)
class UnderWay:
    """A match at the start of one of its deals, as a room needs it and as a record."""

    lives: list[int]
    dealer: int
    record: str
    match_id: str = field(default_factory=lambda: str(uuid.uuid4()))
    token: str = field(default_factory=secrets.token_urlsafe)


def under_way(count: int) -> list[UnderWay]:
    return [UnderWay(*start) for start in random.Random(count).choices(_deal_starts(), k=count)]


async def save(database_url: str, matches: list[UnderWay]) -> None:
    rows = [(one.match_id, player_id_of(f"Bearer {one.token}"), one.record) for one in matches]
    async with connected(database_url) as connection:
        await connection.executemany(_SAVE, rows)


@cache
def _deal_starts() -> list[tuple[list[int], int, str]]:
    starts = []
    for number in range(_PLAYED):
        record = play_match(REGULAR, Setup(), f"under way/{number}".encode()).record
        match = Match(record.setup, record.seed)
        starts.append(_standing(match))
        for move, at in record.moves():
            match.apply(move, at)
            if isinstance(move, NextDeal):
                starts.append(_standing(match))
    return starts


def _standing(match: Match) -> tuple[list[int], int, str]:
    return list(match.lives), match.deal.circle.dealer or 0, match.record.to_text()
