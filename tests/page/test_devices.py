"""Browsers that translate, force colours, dim the screen, or lack what is new."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.support.browser import PHONE
from tests.support.friends import gather
from tests.support.staging import finished, stage

# As Chrome's translator does: each text is replaced by an element of its own, and so is any new one.
TRANSLATE = """() => {
    const translate = () => {
        const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), found = [];
        while (texts.nextNode()) found.push(texts.currentNode);
        for (const text of found) {
            if (!text.parentElement.translate || text.parentElement.closest("font")) continue;
            const font = Object.assign(document.createElement("font"), { textContent: `«${text.data}»` });
            text.replaceWith(font);
        }
    };
    translate();
    new MutationObserver(translate).observe(document.body, { childList: true, subtree: true });
}"""

AS_IN_2020 = """
    delete AbortSignal.timeout, delete AbortSignal.any, delete Object.hasOwn, delete Intl.DisplayNames;
    delete window.structuredClone, delete HTMLElement.prototype.inert, delete Element.prototype.moveBefore;
    for (const method of ["at", "findLast", "toSorted", "toReversed"]) delete Array.prototype[method];
"""

COUNT_WAKE_LOCKS = """window.locks = 0;
    if (navigator.wakeLock) navigator.wakeLock.request = async () => (locks++, { release: async () => locks-- })"""


async def test_a_translated_page_goes_on_changing_and_leaves_names_and_cards(site, browser):
    player = site.player()
    await site.request("PATCH", "/me", by=player, json={"name": "Rose"})
    tab = await browser.open(await stage(site, player, "a bot about to grab"), token=player.token)
    await expect(tab("#hand")).to_be_visible()
    await tab.page.evaluate(TRANSLATE)
    deal = int(await tab("#table").get_attribute("data-deal"))
    await tab.play(until="deal-over")
    await expect(tab("#table")).to_have_attribute("data-deal", f"{deal + 1}")
    await expect(tab(".bar-title b")).to_have_text(f"«Deal {deal + 1}»")
    await tab.keys.press("p")
    await expect(tab("#points b")).to_have_text(await tab("#points").get_attribute("data-points"))
    await expect(tab(".card font")).to_have_count(0)

    await tab.page.evaluate(f"location.hash = '#/table/{await gather([site.player(), player])}'")
    await expect(tab("#people bdi").last).to_have_text("Rose")
    await tab.shows("«2 of 12 seats taken»")


async def test_words_change_in_place_since_webkit_drops_a_click_on_ones_that_are_replaced(
    site, browser
):
    tab, held = await browser.open("about:blank"), asyncio.Queue()
    await tab.page.route("**/GetDaily", held.put)
    await tab.page.goto(site.game_url)
    words = await tab('[data-action="daily"] small').evaluate_handle("(one) => one.firstChild")
    await (await held.get()).continue_()
    await tab.shows("one ranked try")
    assert await words.evaluate("(text) => text.isConnected")


async def test_under_forced_colours_the_chosen_tab_and_the_new_card_stand_out(site, browser):
    tab = await browser.open(f"{site.game_url}/#/leaderboard", forced_colors="active")
    looks = """(all) => all.map((one) => {
        const { backgroundColor, outlineStyle, outlineWidth } = getComputedStyle(one);
        // Forced colours keep a background's opacity, which alone cannot be seen.
        const colour = backgroundColor.match(/[0-9]+/g).slice(0, 3);
        return `${colour} ${outlineStyle === "none" ? "" : outlineWidth}`;
    })"""
    await expect(tab(".tabs a")).to_have_count(6)
    chosen, *others = (await tab(".tabs a").evaluate_all(looks))[:3]
    assert chosen not in others
    await tab.page.goto(f"{site.game_url}/#/learn")
    await expect(tab(".slot")).to_have_count(5)
    *others, new = await tab(".slot").evaluate_all(looks)
    assert new not in others


async def test_a_replay_keeps_the_screen_on_while_it_plays(site, browser):
    address = f"{site.game_url}/#/replay/{await finished(site, site.player())}"
    tab = await browser.open(address, script=COUNT_WAKE_LOCKS)
    await tab.page.wait_for_function("() => locks === 1")
    await tab.press("pause")
    await tab.page.wait_for_function("() => locks === 0")


async def test_a_match_is_played_without_what_browsers_have_gained_since_2020(site, browser):
    player = site.player()
    await stage(site, player, "about to win")
    tab = await browser.open(site.game_url, token=player.token, script=AS_IN_2020, **PHONE)
    await tab.start()
    await tab.play(touch=True)
    await tab.shows("Rank 1 of 1")


@pytest.mark.parametrize("lack", ["a feature", "its script", "JavaScript"])
async def test_an_older_browser_gets_a_sentence(site, browser, lack):
    device = await browser.device(
        script=lack == "a feature" and "delete Element.prototype.replaceChildren",
        java_script_enabled=lack != "JavaScript",
    )
    if lack == "its script":
        await device.route("**/index-*.js", lambda route: route.abort())
    tab = await browser.open(site.game_url, device)
    await expect(tab.page.get_by_text("Chrome 90, Safari 14").first).to_be_visible()
