"""Pig, and tables of more than eight, in Chromium."""

import asyncio
import re

from playwright.async_api import expect

from spoons_game.play import coaching, scheduler
from spoons_game.rules.cards import has_four_of_a_kind
from tests.support.browser import PHONE
from tests.support.friends import stage_table
from tests.support.looks import LAYOUT_FAULTS

OF_SPOONS = re.compile("spoon|🥄|five cards|grab", re.IGNORECASE)
# With what only a screen reader is told.
ALL_SAID = """() => document.body.textContent + [...document.querySelectorAll("[aria-label], [title]")]
    .map((one) => one.getAttribute("aria-label") + one.title)"""
NOTE_WHAT_IS_SAID = """() => {
    window.said = { voice: [], status: [] };
    for (const [name, selector] of [["voice", "#voice"], ["status", ".status"]]) {
        const one = document.querySelector(selector);
        new MutationObserver(() => said[name].push(one.textContent))
            .observe(one, { childList: true, characterData: true, subtree: true });
    }
}"""
NO_CLIPBOARD = "delete Navigator.prototype.clipboard"
SEATS = """(all) => all.map((seat) => ({
    place: seat.dataset.seat,
    lives: Number(seat.dataset.lives),
    letters: [...seat.querySelectorAll("[data-spent]")].map((one) => one.textContent).join(""),
    face: seat.querySelector(".face").getBoundingClientRect().width,
    touches: "nose" in seat.querySelector(".face").dataset,
}))"""
NAMES = """(all) => all.map((name) => ({
    size: parseFloat(getComputedStyle(name).fontSize),
    cut: name.scrollHeight > name.clientHeight + 3 && name.textContent,
    split: [...(name.querySelector("bdi") ?? name).firstChild.data.matchAll(/\\S+/g)].find((word) => {
        const range = new Range(), text = (name.querySelector("bdi") ?? name).firstChild;
        range.setStart(text, word.index), range.setEnd(text, word.index + word[0].length);
        return range.getClientRects().length > 1;
    })?.[0],
}))"""


async def says_nothing_of_spoons(tab):
    said = await tab.page.evaluate(ALL_SAID)
    assert not OF_SPOONS.search(said.replace("start Spoons with", "")), said


async def test_a_first_timer_reads_the_rule_and_loses_at_pig_with_no_word_of_spoons(site, browser):
    await site.start_game(time_scale=6)
    tab = await browser.open(site.game_url, script=NO_CLIPBOARD)
    await tab.press("new-pig")
    await tab.reaches("paused")
    await tab.shows("the last to do it loses", within=".panel")
    await tab.page.evaluate(NOTE_WHAT_IS_SAID)
    await tab.start("resume")
    await expect(tab("#table")).to_have_attribute("data-game", "pig")
    await expect(tab("#hand button")).to_have_count(4)
    await expect(tab("[data-spoon], .heap, .dealer")).to_have_count(0)
    await says_nothing_of_spoons(tab)

    await tab.play(grabs=False)
    said = await tab.page.evaluate("said")
    assert "Nose touched!" in said["voice"]
    assert not [words for words in said["status"] if "touched" in words or "touching" in words]
    await expect(tab('[data-seat="south"] [data-spent]')).to_have_text(list("PIG"))
    await tab.press("copy")
    await expect(tab("textarea")).to_have_value(re.compile("^Pig · Practice"))
    await says_nothing_of_spoons(tab)

    match_id = await tab.match_id()
    await tab.press("new-game")
    await expect(tab(f'[data-game="pig"]:not([data-match-id="{match_id}"]) #hand')).to_be_visible()
    await tab.reaches("passing")
    await tab.page.goto(f"{site.game_url}/#/")
    await tab.shows("Pig · Practice", within='[data-action="resume"]')
    await tab.page.goto(f"{site.game_url}/#/stats")
    await tab.shows("Pig · Practice", within=".lines-list")
    await tab.press("replay")
    await tab('[name="time"]').press("End")
    await tab.shows("Last to copy", within="#replay")
    await expect(tab("#replay [data-nose]").first).to_be_visible()
    await says_nothing_of_spoons(tab)
    friend = await browser.open(f"{site.game_url}/#/challenge/{match_id}")
    await friend.shows("Touch your nose", within=".poster")
    await says_nothing_of_spoons(friend)


async def test_thirteen_seats_each_have_a_place_their_letters_and_a_face_of_one_size(site, browser):
    await site.start_game(time_scale=0.02)
    player, held = site.player(), []

    def scramble(match):
        held[:] = [match]
        grabs = match.deal.spoons.grabs
        return len(match.results) > 5 and len(grabs) == 3

    code, _ = await stage_table(site, [player], 12, scramble, game="GAME_PIG", lives=6)
    tab = await browser.open(f"{site.game_url}/#/table/{code}", token=player.token, **PHONE)
    await expect(tab(".seat")).to_have_count(13)
    seats, (match,) = await tab(".seat").evaluate_all(SEATS), held
    assert len({seat["place"] for seat in seats}) == 13
    assert [seat["lives"] for seat in seats] == list(match.lives)
    assert [seat["letters"] for seat in seats] == ["DONKEY"[: 6 - left] for left in match.lives]
    touching = {number for number, seat in enumerate(seats) if seat["touches"]}
    assert touching == {grab.seat for grab in match.deal.spoons.grabs}
    (size,) = {round(seat["face"]) for seat in seats[1:]}
    assert size >= 44


async def test_names_can_be_read_on_the_smallest_screens(site, browser):
    await site.start_game(time_scale=0.02)
    people = [site.player() for _ in range(3)]
    for one, name in zip(people[1:], ["Bright Hedgehog 79", "Aunt Josephine"], strict=True):
        await site.request("PATCH", "/me", by=one, json={"name": name})
    tab = await browser.open(site.game_url, token=people[0].token, locale="sw-KE", has_touch=True)
    faults = []
    for game, bots in [("SPOONS", 1), ("SPOONS", 4), ("SPOONS", 8), ("PIG", 4), ("PIG", 10)]:
        code, _ = await stage_table(site, people, bots, lambda match: True, game=f"GAME_{game}")
        await tab.page.goto(f"{site.game_url}/#/table/{code}")
        await expect(tab(".seat")).to_have_count(3 + bots)
        await tab.shows("Josephine", within=".cloth")
        for width, height in [(320, 568), (568, 320), (667, 375), (844, 390)]:
            await tab.page.set_viewport_size({"width": width, "height": height})
            names = await tab(".seat-name b").evaluate_all(NAMES)
            found = [name for name in names if name["size"] < 12 or name["cut"] or name["split"]]
            found += await tab.page.evaluate(LAYOUT_FAULTS)
            faults += [(game, 3 + bots, width, fault) for fault in found]
    assert not faults, "\n".join(map(str, faults))


async def test_the_last_two_are_told_of_the_stock(site, browser):
    await site.start_game(time_scale=2)
    people, held = [site.player() for _ in range(3)], []

    def two_left(match):
        held[:] = match.deal.circle.hands
        return len(held) == 2

    code, match_id = await stage_table(site, people, 0, two_left, game="GAME_PIG", lives=1)
    viewer, other = (people[seat] for seat in held)
    keeping = asyncio.create_task((await other.watch(match_id)).until_the_end())
    tab = await browser.open(f"{site.game_url}/#/table/{code}", token=viewer.token)
    await tab.shows("The last two play with a stock", within=".status")
    await expect(tab("#hand button")).to_have_count(5)
    await expect(tab(".heap")).to_have_count(2)
    keeping.cancel()


async def test_a_touch_just_after_the_deal_is_told_how_late_it_was(site, browser, monkeypatch):
    monkeypatch.setattr(scheduler, "BREAK", 600_000)
    monkeypatch.setattr(coaching, "LATE_REACH_WINDOW", 600_000)
    player = site.player()

    def only_a_bot_has_four(match):
        south, *bots = match.deal.circle.hands.values()
        return (
            len(south) == 4 and not has_four_of_a_kind(south) and any(map(has_four_of_a_kind, bots))
        )

    code, _ = await stage_table(site, [player], 3, only_a_bot_has_four, game="GAME_PIG")
    tab = await browser.open(f"{site.game_url}/#/table/{code}", token=player.token, **PHONE)
    await tab.shows("You get a letter", within=".deal-over h2")
    await tab.shows("you didn\u2019t", within="#coach")
    await tab.tap(".nose")
    await tab.shows("too late", within="#coach")
