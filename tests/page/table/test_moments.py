"""What the table makes of a pass, a set and a scramble, and how its words fit."""

import pytest
from playwright.async_api import expect

from tests.support.browser import PHONE
from tests.support.looks import LAYOUT_FAULTS, TEXT_FAULTS, TEXT_SIZE_IS, set_text_size

BUTTONS = "(all) => all.map((button) => button.getBoundingClientRect().toJSON())"
MOODS = "(all) => all.map((face) => face.dataset.mood)"
NOTE_FLIGHTS = """(layer) => {
    window.flown = [];
    new MutationObserver((changes) => {
        for (const { addedNodes } of changes)
            for (const piece of addedNodes) flown.push(piece.firstChild?.outerHTML);
    }).observe(layer, { childList: true });
}"""


@pytest.mark.usefixtures("motion")
async def test_the_card_passed_flies_and_a_set_grows_with_no_button_moving(site, browser):
    tab = await browser.open(f"{site.game_url}/#/learn", **PHONE)
    await expect(tab('#hand [data-set="3"]')).to_have_count(3)
    buttons = await tab("#hand button").evaluate_all(BUTTONS)
    two = await tab('[data-card="2C"] svg').evaluate("(card) => card.outerHTML")
    await tab(".flights").evaluate(NOTE_FLIGHTS)
    for slot in (1, 4):
        await tab.tap("#hand button", slot)
    await expect(tab('#hand [data-set="4"]')).to_have_count(4)
    await tab.shows("Four of a kind!", within="#voice")
    assert await tab.page.evaluate("flown[0]") == two
    assert await tab.hand() == ["7H", "4D", "7S", "7D", "7C"]
    assert await tab("#hand button").evaluate_all(BUTTONS) == buttons


@pytest.mark.usefixtures("motion")
async def test_a_first_spoon_changes_no_face_and_does_not_fly_until_the_player_has_one(
    site, browser
):
    device = await browser.device(script="Math.random = () => 0")
    await device.clock.install(time=0)
    await device.clock.pause_at(60)
    tab = await browser.open(f"{site.game_url}/#/drill", device)
    await expect(tab("[data-spoon]")).to_have_count(3)
    seats = await tab(".seat").evaluate_all("(all) => all.map((seat) => seat.outerHTML)")
    await tab(".flights").evaluate(NOTE_FLIGHTS)
    await tab.page.clock.run_for(1300)
    await expect(tab("[data-spoon]")).to_have_count(2)
    assert await tab(".seat").evaluate_all("(all) => all.map((seat) => seat.outerHTML)") == seats
    assert await tab.page.evaluate("flown") == []
    await tab.keys.press("Space")
    assert await tab(".face").evaluate_all(MOODS) == ["smug", "smug", "startled", "startled"]
    assert len(await tab.page.evaluate("flown")) == 1

    await tab.page.clock.run_for(1000)
    await tab.keys.press("Space")
    await tab.page.clock.run_for(35_000)
    await tab.shows("You reached once before any spoon had gone", within="#drill-times")
    await tab.shows("6 times and you didn\u2019t reach", within="#drill-times")


@pytest.mark.parametrize("locale", ["en-GB", "sw-KE"])
async def test_the_lessons_words_grow_with_the_text_size_and_still_fit(site, browser, locale):
    tab = await browser.open(f"{site.game_url}/#/learn", locale=locale, has_touch=True)
    await expect(tab("#lesson")).to_be_visible()
    await set_text_size(await tab.devtools(), 200)
    await tab.page.wait_for_function(TEXT_SIZE_IS, arg=200)
    for width, height, least in [(320, 568, 16), (360, 740, 22), (390, 844, 24), (844, 390, 20)]:
        await tab.page.set_viewport_size({"width": width, "height": height})
        size = await tab("#lesson").evaluate("(one) => parseFloat(getComputedStyle(one).fontSize)")
        faults = await tab.page.evaluate(LAYOUT_FAULTS) + await tab.page.evaluate(TEXT_FAULTS)
        assert (size >= least, faults) == (True, []), (width, size)
