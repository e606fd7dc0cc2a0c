"""A Daily, from the first screen to the board."""

import pytest
from playwright.async_api import expect

from tests.support.browser import PHONE


@pytest.mark.parametrize(
    "touch", [False, pytest.param(True, marks=pytest.mark.slow)], ids=["keyboard", "touch"]
)
async def test_a_daily_is_played_to_its_end_and_its_points_are_on_the_board(site, browser, touch):
    await site.start_game(time_scale=8)
    # South is dealt four of a kind, so there are points however slow this machine is.
    await site.sql("UPDATE game.daily_seeds SET seed = $1", (9063).to_bytes(4))
    tab = await browser.open(
        site.game_url, **(PHONE if touch else {"reduced_motion": "no-preference"})
    )
    await tab.reaches("idle")
    await tab.start()
    await expect(tab("#hand [data-card]")).to_have_count(5)
    await expect(tab("#hand [data-new]")).to_have_count(1)
    await expect(tab("[data-spoon]")).to_have_count(3)
    for seat in ("south", "west", "north", "east"):
        await expect(tab(f'[data-seat="{seat}"]')).to_have_attribute("data-lives", "3")

    await tab.play(touch=touch)
    await tab.shows("Rank 1 of 1")
    await expect(tab('[data-action="daily"]')).to_contain_text("Unranked")
    assert await tab.check_daily_is_on_the_board(site) >= 250


async def test_new_game_uses_the_chosen_speed_and_is_unranked(site, browser):
    tab = await browser.open(site.game_url)
    await tab('select[name="speed"]').select_option("fast")
    await tab.press("new-game")
    await tab.play(grabs=False)
    first = await tab.match_id()
    result = await site.result_of(first, site.player(await tab.token()))
    assert (result["speed"], result["ranked"]) == ("fast", False)
    await tab.press("new-game")
    await expect(tab("#table[data-match-id]")).not_to_have_attribute("data-match-id", first)
