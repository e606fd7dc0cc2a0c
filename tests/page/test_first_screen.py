"""The first screen: what there is to press on it, what it weighs, and its typeface."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from tests.support.browser import PHONE, with_keys
from tests.support.clients import daily, practice
from tests.support.clubs import club_of
from tests.support.friends import gather
from tests.support.staging import finished, played_as
from tests.support.tours import BEGINNER

ANN, BOB = "a" * 26, "b" * 26
CONTROLS = "a, button, select, summary, input"
ALWAYS = ["daily", "not-me", "players", "new-game", "new-pig", "new-table", "enter-code"]
ALWAYS += ["new-tournament", "menu"]


async def has_eleven_controls_at_most(tab, lead, *others):
    await expect(tab("#whose-daily bdi")).to_be_visible()
    await expect(tab(".primary")).to_have_attribute("data-action", lead)
    for action in (*others, *ALWAYS):
        await expect(tab(f'[data-action="{action}"]')).to_be_in_viewport()
    await expect(tab('select[name="speed"]')).to_be_in_viewport()
    assert await tab(CONTROLS).count() <= 11


async def test_it_has_one_thing_to_press_and_at_most_eleven_controls_in_every_state(site, browser):
    ann = site.player(ANN)
    tab = await browser.open(site.game_url, token=ANN, viewport={"width": 320, "height": 568})

    async def then(*actions):
        await tab.page.reload()
        await has_eleven_controls_at_most(tab, *actions)

    await has_eleven_controls_at_most(tab, "learn", "clubs")
    await site.record(daily(ann.id, day="2026-12-24"))
    await then("daily", "clubs", "leaderboard")
    await club_of(site, site.player(), {"Ann": ann})
    await tab.page.evaluate("(others) => { localStorage['spoons.others'] = others }", BOB)
    await then("daily", "clubs")
    await tab.shows("Ann", within="#whose-daily")
    await ann.start("MODE_PRACTICE")
    await then("resume", "clubs")
    await played_as(site, ann, BEGINNER, b"1")
    await then("resume", "daily-result")
    await site.sql("DELETE FROM game.matches WHERE finished_at IS NULL")
    await then("new-game", "daily-result", "clubs")


async def test_whatever_it_has_no_room_for_is_counted_and_on_the_menu(site, browser):
    ann = site.player(ANN)
    sent = await finished(site, ann)
    await site.record(practice(ann.id, matchId=sent), practice(1, challengeOf=sent))
    for _ in range(3):
        await ann.start("MODE_PRACTICE")
    stored = with_keys(site.game_url, token=ANN, table=f"{await gather([ann])} {2**50}")
    tab = await browser.open(site.game_url, **stored, **PHONE)
    await expect(tab('[data-action="menu"]')).to_have_accessible_name(re.compile("3 more"))
    await has_eleven_controls_at_most(tab, "resume", "back-to-table")
    await tab.press("menu")
    for action in ("answers", "resume-older", "resume-other"):
        await expect(tab(f'[data-action="{action}"]')).to_be_visible()
    places = await tab("nav a").evaluate_all("(all) => all.map((one) => one.hash.slice(2))")
    assert places == ["leaderboard", "stats", "club", "archive", "players", "help", "settings"]
    await tab.press("help")
    await tab.press("drill")
    await expect(tab("#drill")).to_be_visible()


BLOCKS = ".home-body > *, .starters > *, .button, .round, select, .dock > *"
BOXES = "(all) => all.map((one) => one.getBoundingClientRect().toJSON())"
SHIFT_ONCE_IT_IS_DRAWN = """async () => {
    const shifts = new PerformanceObserver(() => {});
    await document.fonts.load('1em "Baloo 2"');
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    shifts.observe({ type: "layout-shift", buffered: true });
    const since = shifts.takeRecords().filter(({ startTime }) => startTime > heldUntil);
    return since.reduce((sum, { value }) => sum + value, 0);
}"""
HOLD_STILL = """async () => {
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    window.heldUntil = performance.now();
}"""
# With another font behind it, a text's width would differ if the typeface lacked any of it.
WIDTHS = """(texts) => texts.map((text) => {
    const ruler = Object.assign(document.createElement("span"), { textContent: text });
    document.body.append(ruler);
    return ["serif", "monospace"].map((behind) => {
        ruler.style.fontFamily = `"Baloo 2", ${behind}`;
        return Math.round(ruler.getBoundingClientRect().width);
    });
})"""


@pytest.mark.parametrize("locale", ["sw-KE", pytest.param("en-GB", marks=pytest.mark.slow)])
async def test_it_is_usable_after_80_kb_and_the_typeface_follows_without_moving_it(
    site, browser, locale
):
    """With gzip, which is larger than Brotli. Swahili needs a file of its own."""
    tab, held = await browser.open("about:blank", locale=locale, **PHONE), asyncio.Queue()
    devtools, sizes = await tab.devtools(), []
    devtools.on("Network.loadingFinished", lambda done: sizes.append(done["encodedDataLength"]))
    await devtools.send("Network.enable")
    await tab.page.route("**/*.woff2", held.put)
    await tab.page.goto(site.game_url.replace("127.0.0.1", "home.test"), wait_until="commit")
    await expect(tab('[data-action="daily"] small')).to_contain_text("·")
    await expect(tab("#whose-daily bdi")).to_be_visible()
    font = await held.get()
    await tab.page.evaluate(HOLD_STILL)
    assert 50_000 < sum(sizes) <= 80_000

    before = await tab(BLOCKS).evaluate_all(BOXES)
    await font.continue_()
    # Centred words begin a pixel or two to one side, which is below what Lighthouse reports.
    assert await tab.page.evaluate(SHIFT_ONCE_IT_IS_DRAWN) < 0.0005
    assert await tab(BLOCKS).evaluate_all(BOXES) == before
    assert held.empty()
    swahili, ones, zeros = await tab.page.evaluate(WIDTHS, ["Ng\u2019ombe ng\u02bca", "111", "000"])
    assert (len(set(swahili)), len({*ones, *zeros})) == (1, 1)
    licence = await site.http.get(f"{site.game_url}/assets/baloo-2-LICENSE.txt")
    assert "SIL Open Font License" in await licence.text()
