"""Clubs, as a teacher and a class meet them."""

import asyncio
import csv
import re

from playwright.async_api import expect

from tests.support.browser import PHONE
from tests.support.clients import daily
from tests.support.clubs import club_of, join
from tests.support.friends import play_out
from tests.support.player import points_by_the_rules
from tests.support.qr import scanned
from tests.support.school import PUPILS
from tests.support.staging import stage

WALL = {"viewport": {"width": 1280, "height": 720}}
MARKUP = "<img src=x onerror=x()>"


async def test_a_teacher_puts_a_code_on_the_wall_and_a_class_of_thirty_fills_it(site, browser):
    await site.start_scores(names="generated")
    await site.start_game()
    wall = await browser.open(site.game_url, **WALL)
    for action in ("clubs", "new-club", "projector"):
        await wall.press(action)
    await wall.shows("Scan to join")
    code = (await wall("#code").inner_text()).lower()
    assert await scanned(wall) == f"{site.game_url}/#/club/{code.upper().replace(' ', '')}"

    async def arrive(number):
        pupil, nickname = site.player(), f"Pupil {number}"
        if number % 3 == 0:
            await site.get(f"/clubs/{number:09}", by=pupil, status=404)
        assert (await join(site, code, pupil, nickname)).ok
        return number, pupil, nickname

    # At a hundred times the real speed, five matches are the load of five hundred.
    few_at_once = asyncio.Semaphore(5)

    async def play(number, pupil, nickname):
        async with few_at_once:
            seat = await pupil.sit_down()
            seat.thinks = number / 4000
            await play_out([seat])
        return nickname, points_by_the_rules(seat.table)

    pupils = await asyncio.gather(*map(arrive, range(PUPILS)))
    points = dict(await asyncio.gather(*(play(*pupil) for pupil in pupils)))
    await wall.shows("30 of 30 have played")
    rows = [tuple(row.split("\n")) for row in await wall("#ranks li").all_inner_texts()]
    assert sorted(rows) == sorted(
        (str(1 + sum(other > own for other in points.values())), nickname, f"{own:,}")
        for nickname, own in points.items()
    )
    ranks = [int(rank) for rank, *_ in rows]
    assert ranks == sorted(ranks)
    assert await wall.page.evaluate("document.documentElement.scrollHeight <= innerHeight")

    await site.stop_scores()
    await expect(wall(".trouble")).to_be_visible()
    await expect(wall("#ranks li")).to_have_count(PUPILS)


async def test_two_pupils_share_a_tablet_and_neither_sees_or_spends_the_others_daily(site, browser):
    code = await club_of(site, site.player(), name=MARKUP)
    tab = await browser.open(site.game_url, **PHONE)

    async def play_as(nickname, rank):
        await tab("#nickname").fill(nickname)
        await tab.press("join-club")
        await tab.shows(nickname, within="#not-played")
        await tab.shows("one ranked try")
        player = site.player(await tab.token())
        await tab.page.goto(await stage(site, player, "about to win"))
        await tab.play()
        await expect(tab("[data-club-rank]")).to_have_text(re.compile(f"<img.*>Rank . of {rank}"))
        await tab("[data-club-rank]").click()
        await tab.shows(nickname, within=".board [data-me]")
        return player

    await tab.press("enter-code")
    await tab("#table-code").fill("000 000 000")
    await tab.press("join")
    await tab.shows("No club has that code")
    await expect(tab("#table-code")).to_have_value("000 000 000")
    await tab("#table-code").fill(f"{code[:3]} {code[3:6]}-{code[6:]}".lower())
    await tab.press("join")
    first = await play_as("Amina", 1)
    practice = (await first.start("MODE_PRACTICE")).match_id
    await tab.press("players")
    await tab.press("add-player")
    await tab("#nickname").fill("AMINA")
    await tab.press("join-club")
    await tab.shows("Someone in the club has that nickname")
    second = await play_as(MARKUP, 2)

    await tab.page.goto(f"{site.game_url}/#/")
    await tab.shows(MARKUP, within='[data-action="players"]')
    await expect(tab('[data-action="daily-result"]')).to_be_visible()
    await expect(tab('[data-action="resume"]')).to_have_count(0)
    theirs = await tab('[data-action="daily-result"]').get_attribute("href")
    await tab.press("players")
    await tab.press("switch")
    await expect(tab('[data-action="resume"]')).to_have_attribute("href", f"#/match/{practice}")
    await expect(tab('[data-action="daily-result"]')).not_to_have_attribute("href", theirs)
    await tab.page.goto(f"{site.game_url}/{theirs}")
    await tab.shows("belongs to another player")
    for player in (first, second):
        assert (await site.get("/me", by=player))["dailies_played"] == 1


async def test_an_organiser_manages_the_club_and_an_open_page_follows_a_new_code(site, browser):
    teacher, ann, bob = (site.player() for _ in range(3))
    code = await club_of(site, teacher, {"Ann": ann, "Bob": bob})
    link = f"{site.game_url}/#/club/{code}"
    tab = await browser.open(f"{link}/members", token=teacher.token)
    pupil = await browser.open(f"{link}/members", token=ann.token)
    await expect(pupil('[data-action="change"]')).to_have_count(1)
    await pupil.page.goto(f"{link}/settings")
    await pupil.shows("Leave the club")
    await expect(pupil('[data-action="delete-club"]')).to_have_count(0)

    await tab.page.get_by_role("button", name=re.compile("Change .Ann")).click()
    await tab("#nickname").fill("Ann K")
    await tab.press("rename")
    await tab.page.get_by_role("button", name=re.compile("Change .Bob")).click()
    for action in ("remove", "confirm"):
        await tab.press(action)
    await tab.shows("Removed (1)")
    await tab.page.get_by_role("link", name="Settings").click()
    for action in ("leave-club", "confirm"):
        await tab.press(action)
    await tab.shows("You are the only organiser")
    await tab.press("cancel")
    await tab('select[name="newcomers"]').select_option("closed")
    await tab.shows("Saved.")
    outside = await browser.open(link, token=bob.token)
    await outside.shows("An organiser has removed you")
    await (await browser.open(link)).shows("closed to newcomers")

    for action in ("replace-code", "confirm"):
        await tab.press(action)
    new = (await tab("#code").inner_text()).replace(" ", "")
    await expect(pupil.page).to_have_url(re.compile(f"/club/{new}/settings"))
    await pupil.shows("You are Ann K.")
    await outside.shows("No club has that code")
    await pupil.page.goto(f"{link}/members")
    await expect(pupil.page).to_have_url(re.compile(f"/club/{new}/members"))
    await pupil.press("change")
    await pupil.shows("Only an organiser can change your nickname")

    await tab.page.goto(f"{site.game_url}/#/settings")
    await tab.press("delete")
    await tab.shows("You are the only organiser of Class 4B")
    await tab.press("confirm")
    await pupil.shows("That club has been deleted")


async def test_a_range_is_shown_and_saved_and_a_backward_one_is_explained(site, browser):
    ann = site.player()
    code = await club_of(site, site.player(), {"Ann": ann})
    await site.record(*(daily(ann.id, "SLLL", f"2026-12-{day}") for day in (10, 11, 12, 25)))
    tab = await browser.open(f"{site.game_url}/#/club/{code}/board/this-month", token=ann.token)
    await expect(tab(".board td").last).to_have_text("400")
    await tab("#range summary").click()
    await tab('[name="first"]').fill("2026-12-11")
    await tab('[name="last"]').fill("2026-12-01")
    await tab.press("show-range")
    await tab.shows("runs backward")
    await tab('[name="last"]').fill("2026-12-13")
    await tab.press("show-range")
    await expect(tab(".board td").last).to_have_text("200")
    async with tab.page.expect_download() as download:
        await tab.press("csv-by-day")
    sheet = (await (await download.value).path()).read_text("utf-8-sig").splitlines()
    assert [(row["day"], row["points"]) for row in csv.DictReader(sheet)] == [
        ("2026-12-11", "100"),
        ("2026-12-12", "100"),
        ("2026-12-13", ""),
    ]


async def test_a_teacher_starts_a_table_from_the_board_and_watches_by_nickname(site, browser):
    teacher, ann = site.player(), site.player()
    link = f"{site.game_url}/#/club/{await club_of(site, teacher, {'Ann': ann})}"
    host, guest = [await browser.open(link, token=one.token) for one in (teacher, ann)]
    for action in ("new-table", "sit-out"):
        await host.press(action)
    await host('select[name="bots"]').select_option("1")
    await guest.press("join-table")
    await guest.shows("Host · Sitting out")
    await host.shows("Ann", within="#people")
    await host.press("start")
    await expect(host(".seat-name b")).to_have_text(["Ann", "Bot 1"])
    await expect(host("#hand [data-card]")).to_have_count(0)
    await guest.page.close()  # Or Ann would become the host, and offer the table again.
    for action in ("exit", "confirm"):
        await host.press(action)
    await host.shows("You are Teacher.")
    await expect(host('[data-action="join-table"]')).to_have_count(0)


async def test_a_download_has_the_days_that_are_typed_though_they_were_not_shown(site, browser):
    ann = site.player()
    code = await club_of(site, site.player(), {"Ann": ann})
    await site.record(*(daily(ann.id, "SLLL", f"2026-12-{day}") for day in (10, 11, 25)))
    tab = await browser.open(f"{site.game_url}/#/club/{code}", token=ann.token)

    async def days_saved():
        async with tab.page.expect_download() as download:
            await tab.press("csv-by-day")
        sheet = (await (await download.value).path()).read_text("utf-8-sig").splitlines()
        return [row["day"] for row in csv.DictReader(sheet)]

    await expect(tab(".board td").last).to_have_text("100")
    await tab("#range summary").click()
    await tab('[name="first"]').fill("2026-12-10")
    await tab('[name="last"]').fill("2026-12-09")
    await tab.press("csv-by-member")
    await tab.shows("runs backward", within="#downloads")
    await tab('[name="last"]').fill("2026-12-11")
    await tab.shows("10 Dec 2026 \u2013 11 Dec 2026", within="#downloads")
    assert await days_saved() == ["2026-12-10", "2026-12-11"]
    await tab("#range summary").click()
    await tab.shows("25 December 2026", within="#downloads")
    assert await days_saved() == ["2026-12-25"]
