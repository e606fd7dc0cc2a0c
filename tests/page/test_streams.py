"""What the page does when its connection, its tab or its server changes under it."""

import json
import shutil
import sys

import pytest
from playwright.async_api import expect

from spoons_game.site.page import PAGE
from tests.support.browser import PHONE, RECORD_PHASES
from tests.support.ports import spare_port
from tests.support.proxy import Proxy
from tests.support.staging import stage
from tests.support.waiting import eventually

COUNT_EFFECTS = """
window.effects = 0;
for (const [owner, name] of [[OscillatorNode.prototype, "connect"], [Element.prototype, "appendChild"]]) {
    const real = owner[name];
    owner[name] = function (...given) {
        effects += this instanceof OscillatorNode || this.className === "flights";
        return real.apply(this, given);
    };
}"""


async def hears_acknowledgements(site, count):
    async with site.handling("Acknowledge", count):
        pass


async def streams_are(site, count):
    async def counted():
        return await site.metric(site.game_url, "spoons_game_streams") == count

    await eventually(counted)


async def test_heartbeats_keep_a_stream_open_through_a_proxy_that_closes_idle_ones(site, browser):
    async with Proxy(site.game_url, idle_limit=2.9) as proxy:
        tab = await browser.open(proxy.url)
        await tab.start()
        await hears_acknowledgements(site, 4)
        assert proxy.watches == 1


async def test_a_stream_that_falls_silent_is_replaced_and_play_goes_on(site, browser):
    async with Proxy(site.game_url) as proxy:
        tab = await browser.open(proxy.url)
        await tab.start()
        hand = await tab.hand()
        await tab.page.evaluate(RECORD_PHASES)
        proxy.freeze()
        await eventually(lambda: proxy.watches == 2, seconds=6)
        await tab.page.wait_for_function("() => phases.at(-1) === 'passing'")
        assert await tab.page.evaluate("phases[0]") == "paused"
        assert await tab.hand() == hand


async def test_with_seven_tabs_the_one_in_front_plays_and_hidden_ones_hold_no_stream(site, browser):
    device = await browser.device()
    for _ in range(6):
        hidden = await browser.open(site.game_url, device)
        await hidden.press("new-game")
        await hidden.reaches("dealing|passing")
        await hidden.set_hidden(True)
    front = await browser.open(site.game_url, device)
    await front.start()
    first = (await front.hand())[0]
    await front.keys.press("1")
    await expect(front("#hand [data-card]").first).not_to_have_attribute("data-card", first)
    await expect(front("#hand [data-card]")).to_have_count(5)
    await streams_are(site, 1)


async def test_on_a_static_host_it_plays_and_reads_the_real_status(
    site, browser, processes, folder
):
    origin = f"http://127.0.0.1:{(port := spare_port())}"
    await site.start_game(time_scale=4, allowed_origins={origin})
    copy = shutil.copytree(PAGE, folder / "games/spoons")
    addresses = {"gameUrl": f"{site.game_url}/", "scoresUrl": site.scores_url}
    (copy / "config.json").write_text(json.dumps(addresses))
    await processes.start(sys.executable, "-m", "http.server", "-b", "127.0.0.1", port, cwd=folder)
    await eventually(lambda: site.status_of(origin))

    tab = await browser.open(f"{origin}/games/spoons/")
    await tab.start()
    await tab.uses_its_socket()
    someone_elses = (await site.player().start()).match_id
    await tab.page.goto(f"{origin}/games/spoons/#/match/{someone_elses}")
    await expect(tab("[data-link]")).to_have_attribute("data-link", "missing")
    await tab.page.goto(f"{origin}/games/spoons/#/leaderboard")
    await tab.shows("0 players")


async def test_a_reload_keeps_the_hand_and_goes_on_with_no_press(site, browser):
    tab = await browser.open(site.game_url)
    await tab.start()
    hand = await tab.hand()
    await tab.page.reload()
    await tab.reaches("passing")
    assert await tab.hand() == hand


async def test_a_reload_takes_the_seat_from_a_stream_still_open_on_the_server(site, browser):
    async with Proxy(site.game_url, passes_on_closing=False) as proxy:
        tab = await browser.open(proxy.url)
        await tab.start()
        await tab.page.reload()
        await tab.reaches("passing")
        await tab.page.evaluate(RECORD_PHASES)
        await hears_acknowledgements(site, 4)
        assert await tab.page.evaluate("phases") == []
        await streams_are(site, 1)


async def test_the_newer_of_two_devices_has_the_seat_until_a_press_on_the_other(site, browser):
    laptop = await browser.open(site.game_url)
    await laptop.start()
    phone = await browser.open(site.game_url, token=await laptop.token(), **PHONE)
    await phone.start()
    await laptop.shows("open somewhere else")
    await laptop.set_hidden(True)
    await laptop.set_hidden(False)
    await hears_acknowledgements(site, 2)
    await laptop.shows("open somewhere else")
    await laptop.press("play-here")
    await laptop.reaches("passing")
    await phone.shows("open somewhere else")


async def test_a_script_that_a_release_removed_costs_one_reload(site, browser):
    tab = await browser.open(site.game_url)
    loads = []
    tab.page.on("request", lambda sent: sent.is_navigation_request() and loads.append(sent))
    await tab.page.route(
        "**/assets/Help-*.js",
        lambda route: route.continue_() if loads else route.fulfill(status=404),
    )
    await tab.press("menu")
    await tab.press("help")
    await tab.shows("Our house rules")
    assert len(loads) == 1


async def test_a_script_that_stays_missing_does_not_reload_for_ever(site, browser):
    tab = await browser.open(site.game_url)
    await tab.page.route("**/assets/Help-*.js", lambda route: route.fulfill(status=404))
    await tab.press("menu")
    await tab.press("help")
    await tab.shows("Try again")


@pytest.mark.usefixtures("motion")
async def test_a_hidden_tab_loses_nothing_and_plays_nothing_stale_on_return(site, browser):
    """At rest, a match has no timer but the one that saves it, so five minutes are as one second."""
    player = site.player()
    tab = await browser.open(
        await stage(site, player, "a seat out"), token=player.token, script=COUNT_EFFECTS
    )
    await tab.reaches("passing")
    await tab.keys.press("h")
    async with site.handling("Pause"):
        await tab.set_hidden(True)
    await streams_are(site, 0)
    (hosted,) = site.game.registry.matches.values()
    lives, effects = list(hosted.live.match.lives), await tab.page.evaluate("effects")
    hosted.unload()
    await eventually(lambda: not site.game.registry.matches)

    await tab.set_hidden(False)
    await tab.shows("waited while you were away")
    await hears_acknowledgements(site, 2)
    await tab.reaches("paused")
    await expect(tab('[data-seat="south"]')).to_have_attribute("data-lives", str(lives[0]))
    assert await tab.page.evaluate("effects") == effects


@pytest.mark.usefixtures("motion")
async def test_a_pass_sounds_and_flies_unless_muted_and_the_mute_is_remembered(site, browser):
    async def effects_of_a_pass():
        await tab.reaches("passing")
        before, first = await tab.page.evaluate("effects"), (await tab.hand())[0]
        await tab.keys.press("1")
        await expect(tab(f'#hand [data-card="{first}"]')).to_have_count(0)
        return await tab.page.evaluate("effects") - before

    tab = await browser.open(site.game_url, script=COUNT_EFFECTS)
    await tab.press("daily")
    assert await effects_of_a_pass() >= 2
    await tab('[aria-label="Sound"]').click()
    await tab.page.emulate_media(reduced_motion="reduce")
    await tab.page.reload()
    await expect(tab('[aria-label="Sound"]')).to_have_attribute("aria-pressed", "false")
    assert await effects_of_a_pass() == 0


async def test_a_restart_shows_reconnecting_and_then_the_same_hand(site, browser):
    tab = await browser.open(site.game_url)
    await tab.start()
    await tab.keys.press("1")
    await expect(tab('[data-anchor="stock"]')).to_have_text("34")
    hand = await tab.hand()
    await site.stop_game()
    await tab.shows("Reconnecting")
    await site.start_game(time_scale=4)
    await tab.reaches("passing")
    assert await tab.hand() == hand


async def test_points_show_as_pending_until_the_score_service_is_back(site, browser):
    await site.stop_scores()
    player = site.player()
    tab = await browser.open(await stage(site, player, "about to win"), token=player.token)
    await tab.play()
    await tab.shows("Match saved. Your points are pending")
    await tab.shows("points pending", within="#points")
    await site.start_scores()
    await tab.shows("Rank 1 of 1")


async def test_a_game_service_that_is_down_is_said_to_be(site, browser):
    tab = await browser.open(site.game_url)
    await tab.reaches("idle")
    await site.stop_game()
    await tab.press("daily")
    await tab.shows("Check your connection and try again")


async def test_the_screen_stays_awake_during_play_and_only_then(site, browser):
    counting = """window.locks = 0;
        if (navigator.wakeLock) navigator.wakeLock.request = async () => (locks++, { release: () => locks-- });"""
    tab = await browser.open(site.game_url, script=counting)
    await tab.reaches("idle")
    assert await tab.page.evaluate("locks") == 0
    await tab.start()
    await tab.page.wait_for_function("() => locks === 1")
    await tab.keys.press("p")
    await tab.page.wait_for_function("() => locks === 0")


async def test_a_pause_that_waits_for_a_press_outlasts_a_restart(site, browser):
    tab = await browser.open(site.game_url)
    await tab.start()
    await tab.keys.press("p")
    await tab.reaches("paused")
    # One that was on its way during the restart would load the match again.
    await hears_acknowledgements(site, 1)
    await site.start_game(time_scale=4)
    await expect(tab("[data-link]")).to_have_attribute("data-link", "resting")
    assert not site.game.registry.matches
    await tab.press("resume")
    await tab.reaches("passing")


@pytest.mark.parametrize("hidden", [False, True])
async def test_a_pause_still_waits_when_both_the_page_and_the_server_have_let_go(
    site, browser, hidden
):
    """As when a phone discards a tab that was left for some minutes."""
    tab = await browser.open(site.game_url)
    await tab.start()
    async with site.handling("Pause"):
        await (tab.set_hidden(True) if hidden else tab.keys.press("p"))
    if not hidden:
        await tab.reaches("paused")
    address = tab.page.url
    await tab.page.goto("about:blank")
    await site.start_game(time_scale=4)

    await tab.page.goto(address)
    await hears_acknowledgements(site, 2)
    await tab.reaches("paused")
    await tab.press("resume")
    await tab.reaches("passing")
    await tab.page.reload()
    await tab.reaches("passing")
