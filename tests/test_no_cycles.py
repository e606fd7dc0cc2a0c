"""A replica sets what is new aside from the collector, so cycles that recur would pile up.

An operator such as `|` leaves a cycle in the SQL expression on its left, which `sa.or_` does not.
"""

import gc
from contextlib import aclosing
from datetime import UTC, datetime
from functools import partial

import pytest
from sqlalchemy import ClauseElement

from spoons_common.postgres.database import Database
from spoons_common.postgres.url import DatabaseUrl
from spoons_game.lobby.store import LobbyStore
from spoons_game.rules.setup import Setup
from spoons_game.storage.erasure import Erasure
from spoons_game.storage.lobbies import LobbyRows
from spoons_game.storage.par import ParRows
from spoons_game.storage.retention import Retention
from spoons_game.storage.starts import NewMatch, NewMatches
from tests.support.clients import daily, player_id
from tests.support.clubs import club_of

REPEATS = 5


def live_expressions():
    return sum(issubclass(type(one), ClauseElement) for one in gc.get_objects())


async def left_by(work):
    for number in range(2):  # Each statement is kept as it is first compiled.
        await work(number)
    gc.collect()
    gc.disable()
    try:
        before = live_expressions()
        for number in range(2, 2 + REPEATS):
            await work(number)
        return max(0, live_expressions() - before)
    finally:
        gc.enable()


async def start_matches(database, number, now):
    for day in (None, now.date()):
        new = NewMatch(player_id(number), f"key-{day}", Setup(), now, day, may_rank=bool(day))
        await NewMatches(database).create(new, lambda: None)


async def look_for_a_day_without_par(database, _, now):
    await ParRows(database).claim(now)


async def erase_from_tables(database, number, now):
    await LobbyStore(LobbyRows(database)).erase({player_id(number): now}, now)
    await Erasure(database).delete_solo_matches({player_id(number): now})
    await Erasure(database).vacate_seats({player_id(number): now})


async def delete_what_has_expired(database, _, now):
    await Retention(database).delete_expired(now)


@pytest.mark.parametrize(
    "work", [start_matches, look_for_a_day_without_par, erase_from_tables, delete_what_has_expired]
)
async def test_recurring_work_leaves_no_sql_expression_in_a_cycle(database_url, work):
    async with aclosing(Database(DatabaseUrl.parse(database_url))) as database:
        assert await left_by(lambda number: work(database, number, datetime.now(UTC))) == 0


async def test_no_read_of_the_score_api_leaves_more_than_ten(site):
    """It may share a process with matches. An alias or a subquery leaves dozens."""
    ann = site.player()
    code, result = await club_of(site, site.player(), {"Ann": ann}), daily(ann.id)
    await site.record(result)
    parts = {"code": code, "period": "today", "player_id": ann.id}
    parts |= dict.fromkeys(("match_id", "tournament_id"), result["matchId"])

    async def ask(path, _):
        await site.request("GET", path, by=ann)

    left = {}
    for one in site.scores.api.operations:
        if one.method == "GET":
            path = one.path.format(**parts)
            read = partial(ask, path)
            # The services' own upkeep may add to any one count.
            left[path] = min([await left_by(read) for _ in range(3)])
    assert len(left) > 15
    assert {path: count for path, count in left.items() if count > 10 * REPEATS} == {}
