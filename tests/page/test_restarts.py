"""A player in Chromium, while real game processes come and go behind a load balancer."""

import asyncio
import json
import signal
from datetime import UTC, datetime

import aiohttp
import grpc
import pytest
from playwright.async_api import expect

from tests.support.browser import PHONE
from tests.support.friends import gather
from tests.support.grpc_web import WebStub
from tests.support.player import Player, points_by_the_rules
from tests.support.proxy import Proxy
from tests.support.site import SERVICE_TOKEN
from tests.support.staging import stage
from tests.support.waiting import eventually

SEEN = """() => ({
    deal: document.querySelector("#table").dataset.deal,
    points: document.querySelector("#points").dataset.points,
    lives: [...document.querySelectorAll("[data-seat]")].map((seat) => seat.dataset.lives),
    visit: performance.timeOrigin,
})"""

NOTE_A_COUNTDOWN = """() => {
    const table = document.querySelector("#table");
    const note = () => { window.countedDown ||= table.dataset.phase === "dealing" };
    new MutationObserver(note).observe(table, { attributes: true });
}"""


@pytest.fixture
def start_replica(site, processes):
    async def start():
        process = await processes.spoons(
            *("game", "--port", 0, "--grpc-port", 0, "--time-scale", 3, "--log-format", "json"),
            *("--scores", site.scores_grpc, "--scores-url", site.scores_url),
            *("--database-url", site.database_url, "--service-token", SERVICE_TOKEN),
        )
        return process, json.loads((await process.prints(r".*is ready.*\n"))[0])["url"]

    return start


async def test_the_hand_survives_a_rolling_restart_and_lives_and_points_a_kill(
    site, browser, start_replica
):
    player = site.player()
    path = (await stage(site, player, "south deals again", "MODE_PRACTICE")).removeprefix(
        site.game_url
    )
    await site.stop_game()
    await site.sql("UPDATE game.matches SET saved_at = now()")  # The processes use the real date.
    first, url = await start_replica()
    async with Proxy(url) as balancer:
        tab = await browser.open(balancer.url + path, token=player.token)
        second, second_url = await start_replica()
        await tab.reaches("passing")
        saved_hand = await tab.hand()
        await tab.keys.press("1")
        await expect(tab("#hand [data-card]").first).not_to_have_attribute(
            "data-card", saved_hand[0]
        )
        await expect(tab("#hand [data-card]")).to_have_count(5)
        before, hand = await tab.page.evaluate(SEEN), await tab.hand()
        assert int(before["points"]) > 0

        balancer.targets.append(second_url)
        assert await first.stop(signal.SIGTERM) == 0
        await eventually(lambda: site.sql("SELECT 1 FROM game.matches WHERE epoch = 2"))
        await tab.reaches("passing")
        assert (await tab.hand(), await tab.page.evaluate(SEEN)) == (hand, before)

        balancer.targets.append((await start_replica())[1])
        await second.stop(signal.SIGKILL)
        await tab.shows("Reconnecting")
        await tab.reaches("passing")
        await expect(tab("#points")).to_have_attribute("data-points", before["points"])
        assert await tab.page.evaluate(SEEN) == before


async def test_a_table_survives_a_rolling_restart_in_the_lobby_and_in_play(
    site, browser, start_replica
):
    await site.stop_game()
    first, url = await start_replica()
    async with Proxy(url) as balancer:
        host = await browser.open(balancer.url)
        await host.press("new-table")
        guest = await browser.open(await host("#invite-link").input_value())
        await expect(host("#people li")).to_have_count(2)
        await host('select[name="lives"]').select_option("5")
        await expect(guest('select[name="lives"]')).to_have_value("5")

        second, second_url = await start_replica()
        balancer.targets.append(second_url)
        assert await first.stop(signal.SIGTERM) == 0
        balancer.targets.append((await start_replica())[1])
        # The new match must be on the replica that is stopped next.
        balancer.targets[:], last = [second_url], balancer.targets[-1]
        await host.start("start")
        await host.keys.press("1")
        for tab in (host, guest):
            await expect(tab("#hand [data-card]")).to_have_count(5)
            await tab.shows("42", within='[data-anchor="stock"]')

        async def seen():
            return [(await tab.hand(), await tab.page.evaluate(SEEN)) for tab in (host, guest)]

        before = await seen()
        assert before[0][1]["lives"] == ["5", "5"]
        for tab in (host, guest):
            await tab.page.evaluate(NOTE_A_COUNTDOWN)
        balancer.targets.append(last)
        assert await second.stop(signal.SIGTERM) == 0
        await eventually(lambda: site.sql("SELECT 1 FROM game.matches WHERE epoch > 1"))
        for tab in (host, guest):
            await tab.page.wait_for_function("() => window.countedDown")
            await tab.reaches("passing")
        assert await seen() == before
        await host.keys.press("1")
        await guest.shows("41", within='[data-anchor="stock"]')


async def play_to_the_end(player, match_id):
    """As a page does, it opens another stream when a replica ends one."""
    while True:
        try:
            seat = await player.watch(match_id)
            await seat.play_until(lambda seat=seat: seat.scored)
        except grpc.aio.AioRpcError as error:
            if error.code() not in (grpc.StatusCode.UNAVAILABLE, grpc.StatusCode.CANCELLED):
                raise
        except aiohttp.ClientError:
            continue
        else:
            return seat.table


@pytest.mark.timeout(300)
async def test_thirteen_play_pig_through_a_restart_and_see_one_result(site, browser, start_replica):
    await site.stop_game()
    site.calendar.now = datetime.now(UTC)  # As the processes have it, or their results are refused.
    first, url = await start_replica()
    _, second_url = await start_replica()
    async with Proxy(url) as balancer, Proxy(balancer.url, round_trip=0.3) as far:
        stub = WebStub(site.http, balancer.url)
        people = [Player(stub) for _ in range(13)]
        code = await gather(people, game="GAME_PIG", lives=2)
        host = await browser.open(f"{balancer.url}/#/table/{code}", token=people[0].token)
        slow = await browser.open(f"{far.url}/#/table/{code}", token=people[1].token, **PHONE)
        await expect(slow("#people li")).to_have_count(13)
        await host.press("start")
        await expect(host(".seat")).to_have_count(13)
        match_id = await host.match_id()

        async def restart():
            """After the first deal, which with two lives cannot be the last."""
            await host('[data-lives="1"]').first.wait_for(timeout=90_000)
            balancer.targets.append(second_url)
            assert await first.stop(signal.SIGTERM) == 0

        playing = [play_to_the_end(one, match_id) for one in people[2:]]
        _, _, _, *seen = await asyncio.gather(
            restart(), host.play(), slow.play(touch=True), *playing
        )

        final = seen[0]
        assert final.epoch > 1
        assert final.HasField("winner")
        assert all((one.winner, one.results) == (final.winner, final.results) for one in seen)
        results = (await site.get(f"/results/{match_id}"))["results"]
        assert [one["seat"] for one in results if one["won"]] == [final.winner]
        points = {one["seat"]: one["points"] for one in results}
        assert [points[one.viewer] for one in seen] == list(map(points_by_the_rules, seen))
        in_order = [f"{one:,}" for one in sorted(points.values(), reverse=True)]
        for seat, tab in enumerate([host, slow]):
            await expect(tab(".standings td:last-child")).to_have_text(in_order)
            await expect(tab(".standings [data-me] td").last).to_have_text(f"{points[seat]:,}")
            winner = final.seats[final.winner].face
            await expect(tab('[data-rank="1"] .face')).to_have_attribute("data-face", str(winner))
