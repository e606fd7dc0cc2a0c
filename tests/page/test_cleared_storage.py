"""A browser's players outlive its storage, unless they were deleted or removed."""

import asyncio

import pytest
from playwright.async_api import expect

from spoons_game.site.player_cookie import PATH
from tests.support.browser import with_keys
from tests.support.clients import daily
from tests.support.clubs import club_of
from tests.support.waiting import eventually

ANN, BOB = "a" * 26, "b" * 26
ROUTE = f"**{PATH}"


async def shared_by_ann_and_bob(site, browser):
    """Ann is playing. She has a streak of two, and both are in a club."""
    ann, bob = site.player(ANN), site.player(BOB)
    await site.record(daily(ann.id, day="2026-12-24"), daily(ann.id), daily(bob.id))
    await club_of(site, site.player(), {"Ann": ann, "Bob": bob})
    tab = await browser.open(site.game_url, **with_keys(site.game_url, token=ANN, others=BOB))
    await tab.keeps_in_its_cookie(ANN, BOB)
    return tab


async def is_back(tab, *names):
    await tab.press("players")
    await expect(tab(".player b")).to_have_text(list(names))


async def refused(route):
    await route.abort("connectionrefused")


async def unavailable(route):
    await route.fulfill(status=503)


async def missing(route):
    await route.fulfill(status=404)


async def portal(route):
    await route.fulfill(content_type="text/html", body="<h1>Sign in to the Wi-Fi</h1>")


@pytest.mark.parametrize("first_request", [None, refused, unavailable, missing, portal])
async def test_a_reload_brings_back_each_player_with_their_streak_and_clubs(
    site, browser, first_request
):
    tab = await shared_by_ann_and_bob(site, browser)
    await tab.clear_storage()
    if first_request:
        await tab.page.route(ROUTE, first_request, times=1)
    await tab.page.goto(site.game_url)
    await tab.shows("2-day streak")
    await tab.shows("Class 4B")
    await is_back(tab, "Ann", "Bob")


async def test_whoever_played_last_is_playing_again(site, browser):
    tab = await shared_by_ann_and_bob(site, browser)
    for action in ("players", "switch"):
        await tab.press(action)
    await tab.keeps_in_its_cookie(BOB, ANN)
    await tab.clear_storage()
    await tab.page.goto(site.game_url)
    await is_back(tab, "Bob", "Ann")


async def test_until_the_cookie_is_read_nobody_is_made_and_no_try_is_spent(site, browser):
    tab = await shared_by_ann_and_bob(site, browser)
    await tab.clear_storage()
    await tab.page.route(ROUTE, refused)
    await tab.page.goto(site.game_url)
    await expect(tab("[data-failure]")).to_be_visible()
    await tab.press("daily")
    await tab.shows("reach the game")
    assert "spoons.token" not in await tab.stored()
    assert await site.sql("SELECT 1 FROM game.matches") == []
    await tab.page.unroute(ROUTE)
    await tab.shows("2-day streak")


async def test_tabs_that_were_open_get_the_same_players_back(site, browser):
    first = await shared_by_ann_and_bob(site, browser)
    second = await browser.open(site.game_url, first.page.context)
    await first.clear_storage()
    await first.page.goto(site.game_url)
    for tab in (first, second):
        await is_back(tab, "Ann", "Bob")


@pytest.mark.parametrize("failure", [refused, missing])
async def test_a_player_is_removed_only_once_the_cookie_has_let_go_of_them(site, browser, failure):
    tab = await shared_by_ann_and_bob(site, browser)
    await tab.page.route(ROUTE, failure)
    for action in ("players", "forget", "confirm"):
        await tab.press(action)
    await tab.shows("work", within=".bad")
    assert (await tab.stored())["spoons.others"] == BOB
    await tab.page.unroute(ROUTE)
    await tab.press("confirm")
    await expect(tab('[data-action="confirm"]')).to_have_count(0)
    await tab.clear_storage()
    await tab.page.goto(site.game_url)
    await tab.shows("2-day streak")
    await is_back(tab, "Ann")


async def test_another_tabs_late_renewal_does_not_bring_a_removed_player_back(site, browser):
    first = await shared_by_ann_and_bob(site, browser)
    second, held = await browser.open("about:blank", first.page.context), asyncio.Queue()
    await second.page.route(ROUTE, held.put, times=1)
    await second.page.goto(site.game_url)
    renewal = await held.get()
    for action in ("players", "forget", "confirm"):
        await first.press(action)
    await first.keeps_in_its_cookie(ANN)
    async with second.page.expect_response(
        lambda got: '"forget":["b' in str(got.request.post_data)
    ):
        await renewal.continue_()
    await first.keeps_in_its_cookie(ANN)
    await is_back(second, "Ann")


@pytest.mark.parametrize("hears", [True, False])
async def test_a_deleted_player_stays_gone_whether_or_not_the_cookie_hears(site, browser, hears):
    tab = await shared_by_ann_and_bob(site, browser)
    if not hears:
        await tab.page.route(ROUTE, refused)
    await tab.page.goto(f"{site.game_url}/#/settings")
    for action in ("delete", "confirm"):
        await tab.press(action)
    await tab.shows("Your data is deleted")
    await tab.clear_storage()
    await tab.page.unroute(ROUTE)
    await tab.page.goto(f"{site.game_url}/#/help")

    async def has_only_bob_and_someone_new():
        held = await tab.in_its_cookie()
        return ANN not in held and held == [await tab.token(), BOB]

    await eventually(has_only_bob_and_someone_new)
    assert ANN not in str(await tab.stored())


async def test_with_storage_blocked_the_cookie_alone_keeps_the_player(site, browser):
    blocked = "Object.defineProperty(window, 'localStorage', { get() { throw new Error('no') } })"
    tab = await browser.open(f"{site.game_url}/#/settings", script=blocked)
    player_id = await tab("#player-id").inner_text()
    await eventually(tab.in_its_cookie)
    await tab.page.reload()
    await tab.shows(player_id)


async def test_where_a_proxy_has_no_such_route_a_newcomer_still_plays(site, browser):
    device = await browser.device()
    await device.route(ROUTE, missing)
    await (await browser.open(site.game_url, device)).start()


# Says what could be read, after trying to add a player with and without a preflight.
PRY = """async ([url, token]) => {
    const body = JSON.stringify({ keep: [token], forget: [] });
    const ways = [{ headers: { "spoons-players": "1" } }, {}, { mode: "no-cors" }];
    const read = (way) => fetch(url, { method: "POST", credentials: "include", body, ...way })
        .then((reply) => reply.text(), () => "");
    return (await Promise.all(ways.map(read))).join("");
}"""


async def test_no_other_origin_can_read_or_add_a_token_even_if_it_is_allowed(site, browser):
    await site.start_game(allowed_origins=frozenset({"*"}))
    tab = await shared_by_ann_and_bob(site, browser)
    for neighbour in (site.scores_url, site.scores_url.replace("127.0.0.1", "localhost")):
        other = await browser.open(f"{neighbour}/healthz", tab.page.context)
        assert await other.page.evaluate(PRY, [site.game_url + PATH, "c" * 26]) == ""
    assert await tab.in_its_cookie() == [ANN, BOB]
