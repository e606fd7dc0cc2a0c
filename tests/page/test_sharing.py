"""A result, its picture, and the link that sends a friend to beat it."""

import re
import struct

import pytest
from playwright.async_api import expect

from simulation.pupils import Habits
from spoons_game.par.modelled_player import EXPERT
from tests.support.browser import PHONE
from tests.support.clients import INSTANT, daily, player_id
from tests.support.staging import played_as, stage
from tests.support.tours import BEGINNER

KIT, ZED = "k" * 26, "z" * 26
CLIPBOARD = ["clipboard-read", "clipboard-write"]
TAKES_FILES = """
    navigator.canShare = ({ files }) => files.length === 1;
    navigator.share = async (what) => { window.shared = what };
    window.drawn = [];
    const { fillText } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
        drawn.push(text);
        fillText.call(this, text, ...rest);
    };
"""
SHARED = """async () => {
    const { width, height } = await createImageBitmap(shared.files[0]);
    return [shared.text, [shared.files[0].type, width, height], drawn];
}"""


async def kit(site):
    player = site.player(KIT)
    await site.request("PATCH", "/me", by=player, json={"name": "Kit"})
    return player


async def test_a_picture_goes_out_and_its_link_ends_with_both_scores_side_by_side(site, browser):
    sender = await kit(site)
    await site.record(daily(sender.id, day="2026-12-24"))
    await site.record_par("2026-12-25", "FFFSSSSLLL")
    won = await played_as(site, sender, Habits(EXPERT.pace), b"1")
    theirs = f"{(await site.result_of(won, sender))['points']:,}"
    address = f"{site.game_url}/#/match/{won}"
    tab = await browser.open(address, token=KIT, script=TAKES_FILES, **PHONE)
    await expect(tab("#result .primary")).to_have_attribute("data-action", "share")
    for part in ("#result h2", "[data-par]", "[data-advice]"):
        await expect(tab(part)).to_be_in_viewport(ratio=1)
    await expect(tab(".lines")).to_be_hidden()
    assert (await tab("#result").text_content()).count("computer model") == 1
    await tab.press("share")
    await expect(tab("#shared canvas")).to_be_in_viewport()
    text, picture, drawn = await tab.page.evaluate(SHARED)
    grab = re.search(r"2-day streak · Best grab (0\.\d\d\ss)", text)[1]
    assert picture == ["image/png", 1080, 1080]
    assert {"Daily #724 · 25 Dec 2026", theirs, "2", grab, "1,150"} <= set(drawn)

    friend = await browser.open(f"{text.split()[-1]}).?fbclid=1", token=ZED, **PHONE)
    await friend.shows(f"Kit scored{theirs}")
    await expect(friend("#whose-daily bdi")).to_be_in_viewport()
    assert len(await site.sql("SELECT id FROM game.matches")) == 1
    await friend.start()
    begun = await friend.match_id()
    await friend.page.goto("about:blank")
    await friend.page.goto(await stage(site, site.player(ZED), "about to win"))
    await expect(friend("#table")).to_have_attribute("data-match-id", begun)
    await friend.play()
    both = [theirs, f"{(await site.result_of(begun, site.player(ZED)))['points']:,}"]
    await expect(friend("#side-by-side [data-points]")).to_have_text(both)
    await friend.page.goto(text.split()[-1])
    await expect(friend("#rival [data-points]")).to_have_text(both)


async def test_a_link_with_no_ranked_score_of_today_says_so_and_still_opens_the_daily(
    site, browser
):
    await site.start_scores(implausible="hold")
    gone = site.player()
    await site.record(
        *(daily(one, "SLLL") for one in (1, gone.id, site.player(ZED).id)),
        daily(2, "FLLL", "2026-12-24"),
        daily(2, "F" * 9, ranked=False),
        daily(3, "F" * 9, timings=INSTANT),
    )
    await site.sql("UPDATE scores.players SET hidden = true WHERE id = $1", player_id(1))
    await site.request("DELETE", "/me", by=gone)
    tab = await browser.open("about:blank", token=ZED)
    for sender, words in [
        (player_id(1), "no score to beat"),
        (player_id(2), "no ranked score today yet. Their last was 250, on 24 Dec."),
        (gone.id, "no score to beat"),
        (player_id(3), "no ranked score today yet."),
        (player_id(4), "no score to beat"),
        (site.player(ZED).id, "your own link"),
        (player_id(2)[:20], "no score to beat"),
    ]:
        await tab.page.goto(f"{site.game_url}/#/daily/{sender}")
        await tab.shows(words, within="#rival")
        await expect(tab("#rival")).not_to_contain_text("2,750")
        await expect(tab('[data-action="daily"].primary + p bdi')).to_be_visible()
    assert (await tab.stored())["spoons.rival"] == f"{player_id(3)} 2026-12-25"
    assert await site.sql("SELECT id FROM game.matches") == []


@pytest.mark.slow
async def test_a_link_holds_for_the_player_and_the_day_that_it_was_opened_for(site, browser):
    sender = await kit(site)
    await site.record(daily(sender.id, "SLLL"), daily(sender.id, "FLLL", "2026-12-26"))
    tab = await browser.open(f"{site.game_url}/#/daily/{sender.id}", token=ZED)
    for action in ("not-me", "add-player"):
        await tab.press(action)
    await tab.shows("Kit scored100")
    second = site.player(await tab.token())
    for is_compared in (True, False):
        lost = await played_as(site, second, BEGINNER, b"1")
        await tab.page.goto(f"{site.game_url}/#/match/{lost}")
        await tab.shows("Rank")
        await expect(tab("#side-by-side")).to_have_count(int(is_compared))
        site.calendar.advance(days=1)


@pytest.mark.slow
async def test_with_no_way_to_share_the_picture_is_copied_or_else_saved(site, browser):
    lost = await played_as(site, site.player(KIT), BEGINNER, b"1")
    address = f"{site.game_url}/#/match/{lost}"
    tab = await browser.open(address, token=KIT, permissions=CLIPBOARD)
    await expect(tab("#result .primary")).to_have_attribute("data-action", "new-game")
    await tab.press("share")
    await tab.shows("Copied")
    kinds = await tab.page.evaluate("async () => (await navigator.clipboard.read())[0].types")
    assert sorted(kinds) == ["image/png", "text/plain"]

    plain = await browser.open(address.replace("127.0.0.1", "home.test"), token=KIT)
    async with plain.page.expect_download() as saving:
        await plain.press("share")
    saved = await saving.value
    assert saved.suggested_filename == "spoons-2026-12-25.png"
    assert struct.unpack(">II", (await saved.path()).read_bytes()[16:24]) == (1080, 1080)
