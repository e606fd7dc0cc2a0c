"""A wall fits any window, for the Daily and for a tournament."""

import os

from playwright.async_api import expect

from tests.support.clients import daily
from tests.support.clubs import club_of
from tests.support.looks import WALL_IS_FITTED
from tests.support.made_up_views import MADE_UP_STREAM, STAGES, made_up, show
from tests.support.qr import scanned

WALL_FAULTS = """() => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const parts = all(`.titles, .countdown, .qr, #code, #entrants li, .in-sight, #ranks li,
        #not-played li, .facts, .way-in h2, .commentary, .caption, .controls > *`)
        .map((one) => [one, one.getBoundingClientRect()]);
    const name = (one) => one.outerHTML.slice(0, 60);
    const isCut = (one) => one.scrollWidth > one.clientWidth + 1;
    const faults = all(":not(.unseen) > .nickname").filter(isCut).map((one) => `cut ${one.innerText}`);
    for (const [at, [one, a]] of parts.entries()) {
        if (a.left < 0 || a.top < 0 || a.right > innerWidth || a.bottom > innerHeight) {
            faults.push(`clipped ${name(one)}`);
        }
        for (const [other, b] of parts.slice(at + 1)) {
            const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
            const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
            if (across > 1 && down > 1) faults.push(`${name(one)} overlaps ${name(other)}`);
        }
    }
    return faults;
}"""
SMALLEST_NAME = """() => Math.min(...[...document.querySelectorAll(".nickname")].map(
    (one) => parseFloat(getComputedStyle(one).fontSize)))"""


def long_names(count):
    """Of 18 letters, and alike but for the last few."""
    return [f"Wanjiku Mwangi {at:03}" for at in range(count)]


async def faults_at(wall, size, name):
    await wall.page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    await wall.page.evaluate(WALL_IS_FITTED)
    if folder := os.environ.get("SCREENSHOTS"):
        await wall.page.screenshot(path=f"{folder}/wall-{name}-{size[0]}x{size[1]}.png")
    return [(name, size, fault) for fault in await wall.page.evaluate(WALL_FAULTS)]


async def test_the_dailys_wall_shows_the_code_and_a_whole_class_in_any_window(site, browser):
    teacher, pupils = site.player(), {name: site.player() for name in long_names(33)}
    code = await club_of(site, teacher, pupils, name="St Mary's Primary School, Class 4SS")
    played = list(pupils.values())[:25]
    await site.record(*(daily(one.id, "F" * (n % 8) + "LLL") for n, one in enumerate(played)))
    wall = await browser.open(f"{site.game_url}/#/club/{code}/projector", token=teacher.token)
    await expect(wall(".nickname")).to_have_count(33)
    faults = []
    least_type = {(640, 480): 10, (1280, 720): 18, (844, 390): 10, (600, 1000): 14, (1920, 540): 16}
    for size, least in least_type.items():
        faults += await faults_at(wall, size, "daily")
        assert await wall.page.evaluate(SMALLEST_NAME) >= least, size
        assert sorted(await wall(".nickname").all_inner_texts()) == list(pupils)
    assert not faults, "\n".join(map(str, faults[:20]))
    assert (await scanned(wall)).endswith(code)


async def test_a_tournaments_wall_fits_any_window_with_any_number(site, browser):
    teacher, faults = site.player(), []
    link = f"{site.game_url}/#/club/{await club_of(site, teacher, name='W' * 48)}/wall"
    wall = await browser.open(link, token=teacher.token, script=MADE_UP_STREAM)
    windows = {33: [(844, 390), (480, 800), (640, 480)], 200: [(1280, 720)], 6: [(768, 1024)]}
    for count, sizes in windows.items():
        names = long_names(count)
        for stage in STAGES:
            view = made_up(stage, names)
            view.tournament.id = f"of {count}"
            await show(wall, view)
            for size in sizes:
                faults += await faults_at(wall, size, f"{stage}-{count}")
            await expect(wall("#entrants li, #ranks li, .sitter").first).to_be_visible()
            if stage == "lobby":
                await expect(wall("#entrants li").last).to_be_visible()
                await wall.shows(names[-1], within="#entrants")
                assert await wall("#entrants [data-player]").count() == count or count == 200
            assert await wall("#code").count() == (stage != "podium")
    assert not faults, "\n".join(map(str, faults[:20]))
