"""With the services out of reach, the page says so, claims nothing, and recovers."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from tests.support.clients import daily, player_id, practice
from tests.support.clubs import club_of
from tests.support.friends import gather
from tests.support.staging import finished, stage

SERVICES = re.compile(r"/api/v1/|/spoons\.game\.v1\.")
TOKEN = "0123456789abcdefghjkmnpqrs"


async def down(route):
    await route.abort("connectionrefused")


async def slow(_):
    """No answer comes at all."""


async def portal(route):
    await route.fulfill(content_type="text/html", body="<h1>Sign in to the Wi-Fi</h1>")


async def every_screen(site, player):
    """Each address, with what it shows once it has loaded."""
    done = await finished(site, player)
    await site.record(daily(player.id), practice(player.id, matchId=done))
    code = await club_of(site, player)
    return {
        "": "#streak",
        (await stage(site, player, "busy", "MODE_PRACTICE")).split("#/")[1]: "#hand",
        f"match/{done}": "#result .total",
        f"table/{await gather([player])}": "#people bdi",
        f"replay/{done}": "#replay",
        f"challenge/{done}": ".to-beat",
        f"daily/{player.id}": ".to-beat",
        f"friend/{player_id(1)}": '[data-action="copy"]',
        "leaderboard": ".board [data-me]",
        "leaderboard/this-week/me": ".board [data-me]",
        "leaderboard/all-time/friends": ".board [data-me]",
        f"player/{player.id}": ".tiles",
        "stats": ".lines-list li",
        "archive": ".calendar",
        "settings": "#name",
        "privacy": "#contact",
        "players": ".player bdi",
        "club": "#clubs",
        f"club/{code}": ".board [data-me]",
        f"club/{code}/projector": "#ranks li",
    }


@pytest.mark.parametrize(
    "outage",
    [
        pytest.param(down, marks=pytest.mark.slow),
        pytest.param(slow, marks=pytest.mark.slow),
        portal,
    ],
)
async def test_every_screen_owns_up_to_an_outage_and_recovers_by_itself(site, browser, outage):
    screens = await every_screen(site, site.player(TOKEN))
    device = await browser.device(token=TOKEN)
    await device.route(SERVICES, outage)
    tabs = {path: await browser.open(f"{site.game_url}/#/{path}", device) for path in screens}
    for path, tab in tabs.items():
        await expect(tab('[data-failure], [data-link="reconnecting"]').first).to_be_visible()
        await expect(tab(screens[path])).to_have_count(0)
        said = await tab("body").inner_text()
        assert not re.search(
            "Loading|Connecting|Taking a seat|is now on|Nobody|ranked try", said
        ), path
    for path, selector in {
        "help": "#points-table",
        "menu": ".places",
        "learn": "#lesson",
        "drill": "#drill",
        "table": "form",
    }.items():
        needs_nothing = await browser.open(f"{site.game_url}/#/{path}", device)
        await expect(needs_nothing(selector)).to_be_visible()
        await needs_nothing.page.close()

    await device.unroute(SERVICES)
    for path, tab in tabs.items():
        await expect(tab(screens[path]).first).to_be_visible()
        await expect(tab("[data-failure]")).to_have_count(0)
        await tab.page.close()


@pytest.mark.parametrize(
    ("outage", "words"),
    [
        (down, "Check your connection"),
        (slow, "may not have worked"),
        (portal, "need you to sign in"),
    ],
)
async def test_no_change_in_settings_is_said_to_be_made_when_it_was_not(
    site, browser, outage, words
):
    tab = await browser.open(f"{site.game_url}/#/settings", token=TOKEN)
    await tab("#name").fill("Kit")
    await tab.page.route(SERVICES, outage)
    await tab.keys.press("Enter")
    await tab("#code").fill("0" * 28)
    await tab.keys.press("Enter")
    # By key, since each failure's notice moves these buttons, and could do so in mid-click.
    for action in ("delete", "confirm"):
        await tab(f'[data-action="{action}"]').press("Enter")
    await expect(tab(".bad")).to_contain_text([words] * 3)
    await expect(tab("body")).not_to_contain_text(re.compile("saved|deleted|now playing"))
    await expect(tab("#name")).to_have_value("Kit")
    assert await tab.token() == TOKEN


@pytest.mark.parametrize("outage", [down, portal])
async def test_a_table_shows_its_real_state_when_a_change_or_leaving_fails(site, browser, outage):
    tab = await browser.open(site.game_url)
    await tab.press("new-table")
    await expect(tab('select[name="lives"]')).to_have_value("3")
    await tab.page.route(SERVICES, outage)
    await tab('select[name="lives"]').select_option("5")
    await tab.shows("the setting is as it was")
    await expect(tab('select[name="lives"]')).to_have_value("3")
    await tab.press("leave-table")
    await tab.shows("you are still at the table")
    await tab.page.unroute(SERVICES)
    await tab.press("leave-table")
    await tab.reaches("idle")


async def test_without_getdaily_no_ranked_try_is_offered_and_try_again_mends_all(site, browser):
    await site.record(daily(site.player(TOKEN).id))
    # A hidden page tries nothing again by itself.
    hidden = "Object.defineProperty(document, 'hidden', { value: true })"
    device = await browser.device(token=TOKEN, script=hidden)
    failure = {"grpc-status": "13", "content-type": "application/grpc-web"}
    await device.route(re.compile("/GetDaily|/me$"), lambda route: route.fulfill(headers=failure))
    tab = await browser.open("about:blank", device)
    async with tab.page.expect_response("**/GetDaily"), tab.page.expect_response("**/me"):
        await tab.page.goto(site.game_url)
    await expect(tab(".trouble")).to_be_visible()
    await expect(tab('[data-action="daily"]')).to_have_text("DailySame cards for all")
    await device.unroute_all()
    await tab.press("retry")
    await tab.shows("one ranked try")
    await tab.shows("1-day streak")


async def test_one_failed_request_for_points_or_the_player_is_made_again(site, browser):
    player = site.player(TOKEN)
    done = await finished(site, player)
    await site.record(practice(player.id, "SLLL", matchId=done))
    device = await browser.device(token=TOKEN)
    for request in ("**/api/v1/me", "**/results/*/players/*"):
        await device.route(request, down, times=1)
    tab = await browser.open(f"{site.game_url}/#/match/{done}", device)
    await tab.shows("100 points", within=".total")


async def test_a_start_that_is_answered_late_leaves_the_player_where_they_went(site, browser):
    tab, held = await browser.open(site.game_url), asyncio.Queue()
    await tab.page.route("**/StartMatch", held.put)
    await tab.press("new-game")
    await tab.press("menu")
    async with tab.page.expect_request_finished():
        await (await held.get()).continue_()
    await tab.page.get_by_role("link", name="Home").click()
    await tab.shows("Practice", within='[data-action="resume"]')


async def test_with_the_whole_site_gone_a_screen_waits_for_its_code(site, browser):
    tab = await browser.open(site.game_url)
    await tab.shows("one ranked try")
    await site.stop_game()
    await tab.press("menu")
    await tab.shows("Check your connection")
    await site.start_game()
    await expect(tab(".places")).to_be_visible()
