"""Names, codes and shared laptops, as a real class brings them."""

from base64 import b64encode

import pytest
from playwright.async_api import expect

from spoons_common.transfer_code import transfer_code_of
from tests.support.browser import PHONE
from tests.support.clients import daily
from tests.support.clubs import club_of
from tests.support.friends import gather
from tests.support.made_up_views import nicknames
from tests.support.tournaments import Room

UNRULY = [
    "Z" + "\u0301\u0302\u0316\u0317" * 30,
    "\u0e01" + "\u0e49\u0e47" * 40,
    "\u0f40" + "\u0f90" * 60,
    "\ufdfd" * 24,
    "\ua9c5\U0001242b" * 8,
]
# Covers each name's own row, or the name itself in a sentence.
COVER_ROWS = """() => {
    for (const name of document.querySelectorAll("bdi")) {
        const { top, left, width, height } = (name.closest("li, tr") ?? name).getBoundingClientRect();
        const cover = document.body.appendChild(document.createElement("div"));
        cover.style.cssText = `position: fixed; z-index: 99; background: grey; outline: 4px solid grey;
            inset: ${top}px auto auto ${left}px; width: ${width}px; height: ${height}px`;
    }
}"""
# In any one colour of any one pixel, out of 255.
GREATEST_DIFFERENCE = """async (pictures) => {
    const [one, other] = await Promise.all(pictures.map(async (base64) => {
        const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
        const picture = await createImageBitmap(new Blob([bytes]));
        const canvas = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
        canvas.drawImage(picture, 0, 0);
        return canvas.getImageData(0, 0, picture.width, picture.height).data;
    }));
    return one.reduce((most, value, at) => Math.max(most, Math.abs(value - other[at])), 0);
}"""
HIDE_NAMES = """() => document.querySelectorAll("bdi").forEach((one) => (one.style.opacity = 0))"""


@pytest.mark.parametrize("view", ["members", "board", "projector"])
async def test_no_name_is_drawn_outside_its_own_row(site, browser, view):
    teacher, pupils = site.player(), {name: site.player() for name in UNRULY}
    code = await club_of(site, teacher, pupils, name=UNRULY[0], nickname=UNRULY[1] + "x")
    await site.record(*(daily(one.id) for one in list(pupils.values())[1:]))
    size = {"viewport": {"width": 460, "height": 1400}}
    tab = await browser.open(f"{site.game_url}/#/club/{code}/{view}", token=teacher.token, **size)
    await tab.shows(UNRULY[-1])
    await tab.page.evaluate("document.fonts.ready")
    await tab.page.evaluate(COVER_ROWS)
    with_names = await tab.page.screenshot()
    await tab.page.evaluate(HIDE_NAMES)
    both = [b64encode(one).decode() for one in (with_names, await tab.page.screenshot())]
    assert await tab.page.evaluate(GREATEST_DIFFERENCE, both) < 16  # Curves are not drawn alike.
    assert await tab.page.evaluate("document.documentElement.scrollWidth") == 460


async def test_one_field_takes_every_kind_of_code_from_any_keyboard(site, browser):
    kit = site.player("1" * 26)
    club, table = await club_of(site, site.player(), {"Kit": kit}), await gather([site.player()])
    tab = await browser.open(site.game_url)
    for code, shown in [
        (transfer_code_of(kit.token), "Playing as Kit."),
        (club, "You are Kit."),
        (table, "Table for friends"),
    ]:
        await tab.page.goto(f"{site.game_url}/#/table")
        wide = "".join(chr(ord(one) + 0xFEE0) for one in code)
        await tab("#table-code").fill(f"{wide[:4]}\u30fc{wide[4:]}")
        await tab.press("join")
        await tab.shows(shown)
    await expect(tab("#people li")).to_have_count(2)


async def test_a_pupil_on_another_laptop_is_asked_whether_that_is_them(site, browser):
    kit = site.player("1" * 26)
    code = await club_of(site, site.player(), {"Kit": kit})
    tab = await browser.open(f"{site.game_url}/#/club/{code}", **PHONE)
    for nickname, said in (("Dick", "ask the organiser"), ("kit", "Is that you?")):
        await tab("#nickname").fill(nickname)
        await tab.press("join-club")
        await tab.shows(said)
    await tab("#transfer input").fill(transfer_code_of(kit.token))
    await tab.keys.press("Enter")
    await tab.shows("You are Kit.")
    await tab.page.goto(f"{site.game_url}/#/settings")
    await tab.press("delete")
    await tab.shows("Delete everything of Kit")


async def test_an_organiser_in_auckland_overrules_locks_and_steps_down(site, browser):
    tab = await browser.open(f"{site.game_url}/#/club", timezone_id="Pacific/Auckland")
    for name, said in (("W" * 49, "is too long. Use up to 48"), ("Dick Lane", "has a word")):
        await tab("#club-name").fill(name)
        await tab.press("new-club")
        await tab.shows(f"The club\u2019s name {said}")
    await tab.press("overrule")
    code, ann = (await tab("#code").inner_text()).replace(" ", ""), site.player()
    await site.request("PUT", f"/clubs/{code}/members/me", by=ann, json={"nickname": "Ann"})
    club = f"{site.game_url}/#/club/{code}"
    await tab.page.goto(f"{club}/board")
    await expect(tab(".hours")).to_have_text("Fri 25 Dec, 13:00 to Sat 26 Dec, 13:00, your time")
    async with tab.page.expect_download() as download:
        await tab.press("csv-by-member")
    assert (await download.value).suggested_filename.startswith("spoons-Dick-Lane-")
    await tab.page.goto(f"{club}/settings")
    await tab('select[name="nicknames"]').select_option("locked")
    await tab.shows("Saved.")
    assert (await site.get(f"/clubs/{code}", by=ann))["nicknames_locked"]
    await tab.page.goto(f"{club}/members")
    await tab("#people li").filter(has_text="Organiser").get_by_role("button").click()
    await tab.press("organiser")
    await tab.shows("Stop being an organiser?")


@pytest.mark.parametrize(
    ("count", "laptops"), [(2, 1), pytest.param(33, 10, marks=pytest.mark.slow)]
)
@pytest.mark.timeout(900)
async def test_on_shared_laptops_nobody_plays_as_another_unwarned(site, browser, count, laptops):
    """Each pupil finds the last one's player there, by the wall's link or on the first screen."""
    site.calendar.run()
    names, teacher = nicknames(count), site.player()
    code = await club_of(site, teacher)
    link = f"{site.game_url}/#/club/{code}"
    tabs = [await browser.open(link) for _ in range(laptops)]
    at_each = [names[start::laptops] for start in range(laptops)]

    async def take_turns_at_the_daily(tab, pupils):
        for before, name in zip([None, *pupils], pupils, strict=False):
            if before:
                await tab.page.reload()
                await tab.reaches("paused")
                await tab.shows(before, within=".panel")
                for address in (f"{site.game_url}/#/", link):
                    await tab.page.goto(address)
                    await tab.shows(before, within="#whose-daily")
                for action in ("not-me", "add-player"):
                    await tab.press(action)
            await tab("#nickname").fill(name)
            await tab.press("join-club")
            await tab.shows(name, within="#whose-daily")
            await tab.start()
            await tab.keys.press("p")
            await tab.reaches("paused")

    for tab, pupils in zip(tabs, at_each, strict=True):
        await take_turns_at_the_daily(tab, pupils)
    owners = "SELECT DISTINCT started_by FROM game.matches"
    assert len(await site.sql(owners)) == count

    await site.start_game(time_scale=0.02)  # So that the round holds still.
    room = Room()
    room.teacher, room.club_id = teacher, (await site.get(f"/clubs/{code}", by=teacher))["id"]
    room.id = (await room.call(teacher, "CreateTournament")).tournament.id
    await room.enter([teacher])
    for tab, (*_, before, last) in zip(tabs, at_each, strict=True):
        await tab.page.goto(link)
        await tab.shows(f"You are {last}.", within="#tournament")
        await tab.press("players")
        await (
            tab('[data-action="switch"]')
            .filter(has=tab.page.get_by_text(before, exact=True))
            .click()
        )
        await tab.shows(before, within="#own")
    await room.direct(start=True)
    for tab, (*_, before, _) in zip(tabs, at_each, strict=True):
        await tab.reaches("dealing|paused")
        await tab.page.reload()
        await tab.shows(f"You are {before}.", within="#stand-in-note")
