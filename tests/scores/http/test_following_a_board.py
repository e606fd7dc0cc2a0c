"""The example that keeps a copy of a board from the feed, against two replicas."""

import asyncio
import itertools
import json
import random
import sys
from contextlib import aclosing

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from spoons_common.postgres.database import Database
from spoons_common.postgres.url import DatabaseUrl
from spoons_scores.moderation.actions import Moderation
from tests.support.clients import daily
from tests.support.processes import ROOT
from tests.support.site import Site
from tests.support.waiting import eventually

EXAMPLE = ROOT / "examples/follow_board.py"


def taking_turns(*replicas):
    turns = itertools.cycle(replicas)

    async def forward(request):
        replica = next(turns)
        try:
            async with replica.http.get(replica.scores_url + request.path_qs) as reply:
                return web.Response(status=reply.status, body=await reply.read())
        except aiohttp.ClientError:
            return web.Response(status=502)

    return RawTestServer(forward)


async def ends_equal(follower, site):
    """Gives the board."""
    entries = (await site.get("/rankings/today", limit=500))["entries"]
    board = {one["player_id"]: {"name": one["name"], "points": one["points"]} for one in entries}
    await eventually(lambda: follower.output.endswith("\n") and copy_of(follower) == board)
    return board


def copy_of(follower):
    return json.loads(follower.output.splitlines()[-1])


def test_it_is_short():
    assert len(EXAMPLE.read_text().splitlines()) < 60


@pytest.mark.parametrize(
    "seed", [1, *(pytest.param(n, marks=pytest.mark.slow) for n in range(2, 9))]
)
async def test_the_copy_ends_equal_to_the_board_whatever_races(site, processes, seed):
    async def live(number):
        """One player's deeds, which each race with one other of theirs, and with everyone's."""
        chance, player = random.Random(f"{seed} {number}"), site.player()

        def either():
            return chance.choice([site, other])

        def rename():
            name = {"name": f"Kit {chance.randrange(1000)}"}
            return either().request("PATCH", "/me", by=player, json=name)

        today, earlier = (
            daily(player.id, "S" * chance.randrange(8) + "LLL", day=day)
            for day in ("2026-12-25", "2026-12-24")
        )
        await asyncio.gather(either().record(today), rename(), either().record(earlier))
        deeds = [
            rename,
            lambda: moderator.reset_name(player.id),
            lambda: moderator.set_hidden(player.id, hidden=True),
            lambda: moderator.set_hidden(player.id, hidden=False),
            lambda: moderator.set_voided(earlier["matchId"], voided=True),
            lambda: moderator.set_voided(today["matchId"], voided=True),
            lambda: moderator.set_voided(today["matchId"], voided=False),
        ]
        for _ in range(2):
            await asyncio.gather(*(deed() for deed in chance.sample(deeds, 2)))
        if number % 5 == 0:
            await asyncio.gather(either().request("DELETE", "/me", by=player), rename())

    await site.record(*(daily(number) for number in range(3)))
    async with (
        Site(site.database_url) as other,
        aclosing(Database(DatabaseUrl.parse(site.database_url))) as database,
        taking_turns(site, other) as front,
    ):
        await other.start_scores()
        moderator = Moderation(database, site.calendar)
        first = asyncio.gather(*map(live, range(20)))
        follower = await processes.start(
            sys.executable, EXAMPLE, env={"SPOONS_URL": str(front.make_url("/"))}
        )
        await first
        await ends_equal(follower, site)
        await other.stop_scores()
        await site.record(daily(4))
        await site.stop_scores()
        await asyncio.gather(site.start_scores(), other.start_scores())
        await asyncio.gather(*map(live, range(20, 40)))
        assert 10 < len(await ends_equal(follower, site)) < 36

        site.calendar.advance(days=1)
        other.calendar.advance(days=1)
        await site.record(daily(5, day="2026-12-26"))
        assert len(await ends_equal(follower, site)) == 1
        await follower.stop()
        await asyncio.gather(site.stop_scores(), other.stop_scores())
