"""Accessibility and layout, on every screen, in both themes and languages, at any text size."""

import pytest
from playwright.async_api import expect

from tests.support.browser import PHONE
from tests.support.looks import faults_of
from tests.support.tournament_tour import in_a_tournament
from tests.support.tours import (
    around_the_game,
    getting_better,
    in_a_club,
    in_a_frame,
    playing_alone,
    playing_pig,
    with_friends,
    with_long_name,
)


# A theme changes only colours, and a language only words.
@pytest.mark.parametrize(
    ("locale", "theme"), [("en-GB", "light"), pytest.param("sw-KE", "dark", marks=pytest.mark.slow)]
)
@pytest.mark.parametrize(
    "tour",
    [
        playing_alone,
        around_the_game,
        getting_better,
        with_friends,
        playing_pig,
        in_a_club,
        in_a_tournament,
        in_a_frame,
    ],
)
async def test_no_screen_has_an_axe_violation_or_a_layout_fault(site, browser, locale, theme, tour):
    player, faults, elsewhere = await with_long_name(site, 0), [], []
    options = {"has_touch": True} if locale == "sw-KE" else {}
    tab = await browser.open(site.game_url, token=player.token, locale=locale, **options)
    tab.page.on("request", lambda sent: "//127.0.0.1:" in sent.url or elsewhere.append(sent.url))
    async for screen in tour(site, tab, player):
        faults += await faults_of(tab, screen, [theme])
    assert not faults, "\n".join(map(str, faults))
    assert elsewhere == []


async def test_a_screen_reader_hears_the_new_card_the_hand_and_a_spoon_going(site, browser):
    tab = await browser.open(f"{site.game_url}/#/learn", **PHONE)
    await expect(tab("#voice")).to_have_text("New king. 7, 2, 7, 7, king")
    await tab.page.get_by_role("button", name="Pass 2 of clubs").dispatch_event("click")
    await expect(tab("#voice")).to_have_text("New 4. 7, 4, 7, 7, king")
    for key in ("5", "Space"):
        await tab.keys.press(key)
    await expect(tab("#lesson")).to_have_attribute("data-step", "watch")
    for key in ("1", "1"):
        await tab.keys.press(key)
    await expect(tab("#voice")).to_have_text("Spoon gone!")
