"""Tournaments, as a teacher and a class meet them."""

import csv
import re
from datetime import timedelta

import pytest
from playwright.async_api import expect

from spoons_game.results import rosters
from spoons_game.tournament import tournament as rules
from tests.support.browser import PHONE
from tests.support.clubs import club_of, join
from tests.support.qr import scanned
from tests.support.tournaments import Room

WALL = {"viewport": {"width": 1280, "height": 720}}
MARKUP = "<img src=x onerror=x()>"
# A stage may be over before a busy machine has looked, so the page keeps a list.
RECORD_SIGHTS = """() => {
    window.sights = new Set();
    const parts = [".card", "#points", ".bar [role=timer]", ".sitter", ".sitter[data-grab]"];
    new MutationObserver(() => {
        const { stage } = document.querySelector("#tournament")?.dataset ?? {};
        for (const part of parts) if (document.querySelector(part)) sights.add(`${stage} ${part}`);
        for (const name of document.querySelectorAll(".seat-name bdi")) sights.add(name.textContent);
    }).observe(document.body, { subtree: true, childList: true, attributes: true });
}"""
# From inside the page, since a sped-up round leaves no time to ask Playwright about each card.
PLAY_BY_KEYS = """() => void setInterval(() => {
    const press = (key) => dispatchEvent(new KeyboardEvent("keydown", { key }));
    const ranks = [...document.querySelectorAll("#hand [data-card]")].map((one) => one.dataset.card[0]);
    const held = ranks.map((rank) => ranks.filter((other) => other === rank).length);
    const worth = held.map((count) => count + 1.3 * Math.random());
    if (held.includes(4) || document.querySelector("[data-phase=scramble]")) press(" ");
    if (ranks.length === 5) press(`${worth.indexOf(Math.min(...worth)) + 1}`);
}, 50)"""
PLACES = """(all) => all.map(
    (one) => [one.dataset.rank, one.dataset.points, one.querySelector("bdi").innerText])"""


@pytest.fixture(autouse=True)
def in_a_hurry(site, monkeypatch):
    monkeypatch.setattr(rules, "SETTLING", timedelta(0))
    monkeypatch.setattr(rosters, "_FRESH_SECONDS", 0.2)
    site.calendar.run()


async def at_stage(stage, *tabs, seconds=20):
    for tab in tabs:
        await expect(tab("#tournament")).to_have_attribute(
            "data-stage", stage, timeout=seconds * 1000
        )


async def test_one_press_leads_a_room_to_the_podium_and_round_again(site, browser):
    await site.start_game(time_scale=10)
    wall = await browser.open(site.game_url, **WALL)
    await wall.press("new-tournament")
    await expect(wall('[data-action="start"]')).to_be_disabled()
    link = await scanned(wall)
    code = (await wall("#code").inner_text()).replace(" ", "")
    assert link == f"{site.game_url}/#/club/{code}"

    phones = {name: await browser.open(link, **PHONE) for name in ("Amina", MARKUP)}
    for nickname, phone in phones.items():
        await phone("#nickname").fill(nickname)
        await phone.press("join-club")
        await phone.shows(nickname, within="#own")
        await wall.shows(nickname, within="#entrants")
    amina = phones["Amina"]
    await amina("#faces summary").click()
    await amina('[data-pick="14"]').click()
    await expect(wall('#entrants li:has([data-face="14"])')).to_have_text("Amina")

    room, teacher = Room(), site.player(await wall.token())
    room.club_id = (await site.get(f"/clubs/{code}", by=teacher))["id"]
    room.pupils = [site.player(socket=True) for _ in range(2)]
    for number, pupil in enumerate(room.pupils):
        await join(site, code, pupil, f"Pupil {number}")
    await room.enter()
    await wall.shows("4 players")
    await wall('select[name="rounds"]').select_option("1")
    await expect(wall("#length")).to_have_text("About 4 minutes")
    for tab in (wall, *phones.values()):
        await tab.page.evaluate(RECORD_SIGHTS)
    for phone in phones.values():
        await phone.page.evaluate(PLAY_BY_KEYS)
    async with room.playing(thinks=0.03):
        await wall('[data-action="start"]').dblclick()
        await at_stage("podium", wall, *phones.values(), seconds=120)

    sights = set(await wall.page.evaluate("[...sights]"))
    assert sights >= {"round .sitter", "final .sitter[data-grab]"}
    assert not [one for one in sights if "card" in one]
    sights = set(await amina.page.evaluate("[...sights]"))
    assert sights >= {"round #points", "round .bar [role=timer]", "final .card"}
    assert sights >= {MARKUP, "Pupil 0", "Pupil 1"}
    assert "final #points" not in sights

    path = f"/clubs/{room.club_id}/tournaments"
    (kept,) = (await site.get(path, by=teacher))["tournaments"]
    entries = (await site.get(f"{path}/{kept['id']}", by=teacher))["entries"]
    places = [[str(one["rank"]), str(one["points"]), one["name"]] for one in entries]
    assert await wall("#ranks li").evaluate_all(PLACES) == places[:3]
    assert places[3][2] not in await wall("body").inner_text()
    for nickname, phone in phones.items():
        assert await phone("#own").evaluate_all(PLACES) == [
            one for one in places if nickname in one
        ]

    await amina('[data-action="replay"]').first.click()
    await amina.shows("Pupil 1", within="#replay")
    await amina.page.goto(link)
    await amina("#tournaments a").click()
    await amina.shows("Amina", within=".board [data-me]")
    async with amina.page.expect_download() as saving:
        await amina.press("csv")
    sheet = await saving.value
    assert sheet.suggested_filename.startswith("spoons-Our-club-")
    assert "-tournament-2026-12-25-" in sheet.suggested_filename
    rows = csv.DictReader((await sheet.path()).read_text("utf-8-sig").splitlines())
    assert [[one["rank"], one["points"], one["name"]] for one in rows] == places

    await wall.press("again")
    await at_stage("lobby", wall, phones[MARKUP])
    await wall.shows("4 players")
    await expect(phones[MARKUP]("#own .welcome")).to_be_visible()


async def test_a_phone_finds_its_table_from_the_lesson_a_reload_a_lock_or_another_tab(
    site, browser
):
    await site.start_game(time_scale=1)
    room = await Room().open(site, 1, game="GAME_PIG")
    link = f"{site.game_url}/#/club/{room.code}"
    phone = await browser.open(link, token=room.pupils[0].token, **PHONE)
    await phone.shows("touch your nose", within="#rule")
    site.calendar.advance(seconds=31)
    await phone.shows("The host is away")

    asked = []
    phone.page.on("request", lambda sent: asked.append(sent.url))
    await phone.press("learn")
    await expect(phone("#lesson")).to_be_visible()
    await room.direct(start=True)
    await phone.shows("Round 1 of 4", within=".bar")
    await phone.reaches("passing")
    await expect(phone(".bar [role=timer]")).to_have_text(re.compile(r"^[12]:\d\d$"))
    match_id = await phone.match_id()
    assert len([url for url in asked if "/api/" in url]) == 1, "the club is read once a round"

    await phone.set_hidden(True)
    await room.until(lambda now: now.tables[0].seats[0].stand_in)
    await phone.set_hidden(False)
    await phone.shows("earns you no points", within="#stand-in-note")

    await phone.page.goto(f"{site.game_url}/#/match/{match_id}")
    await phone.page.reload()
    await expect(phone("#tournament #table")).to_have_attribute("data-match-id", match_id)
    second = await browser.open(link, device=phone.page.context)
    await phone.shows("open somewhere else")

    for action in ("exit", "confirm"):
        await second.press(action)
    await expect(second.page).to_have_url(f"{link}/board")
    await expect(phone('[data-action="enter"]')).to_be_visible()
    await second.page.goto(link)
    await second.page.reload()
    await second.press("enter")
    await expect(phone("#table")).to_have_attribute("data-match-id", match_id)


async def test_the_host_goes_straight_to_the_final(site, browser):
    await site.start_game(time_scale=40)
    room = await Room().open(site, 2)
    link = f"{site.game_url}/#/club/{room.code}/wall"
    wall = await browser.open(link, token=room.teacher.token, **WALL)
    await room.enter()
    await room.direct(hold=True)
    async with room.playing():
        await wall.press("start")
        await at_stage("standings", wall)
        for action in ("go-to-final", "confirm"):
            await wall.press(action)
        await at_stage("podium", wall, seconds=60)
    assert (await room.reaches("podium")).round == 1


async def test_the_host_holds_removes_and_calls_off_and_a_deleted_club_says_so(site, browser):
    await site.start_game(time_scale=40)
    pupils = {name: site.player() for name in ("Desk 10", "Desk 2", "Álvaro")}
    room = await Room().open(site, pupils)
    await club_of(site, room.teacher, name="Zither club")
    wall = await browser.open(
        f"{site.game_url}/#/club/{room.code}/board", token=room.teacher.token, **WALL
    )
    await room.direct(call_off=True)
    await wall.page.reload()
    await wall.press("new-tournament")
    await at_stage("lobby", wall)
    await wall.page.goto(site.game_url)
    await wall.press("new-tournament")
    await expect(wall("#tournament h1")).to_have_text("Class 4B")

    room.id = (await room.call(room.teacher, "GetTournament")).tournament.id
    await room.enter()
    link = f"{site.game_url}/#/club/{room.code}"
    phone = await browser.open(link, token=pupils["Desk 2"].token, **PHONE)
    await at_stage("lobby", phone)
    await room.direct(hold=True)
    await wall.press("start")
    await phone.shows("Paused by the host")
    await expect(wall('[data-action="hold"]')).to_have_text("Go on")

    await wall.press("host")
    await expect(wall('[data-action="remove"]')).to_have_text(["Álvaro", "Desk 2", "Desk 10"])
    await wall('[data-action="remove"]').nth(1).click()
    await wall.press("confirm")
    await phone.shows("An organiser has removed you from this tournament")
    for action in ("host", "call-off", "confirm"):
        await wall.press(action)
    await phone.shows("called off")
    await wall.press("new-tournament")
    await expect(phone("#own .welcome")).to_be_visible()

    other = await browser.open(link, token=pupils["Desk 10"].token, **PHONE)
    await at_stage("lobby", other)
    member = f"/clubs/{room.code}/members/{pupils['Desk 10'].id}"
    await site.request("DELETE", member, by=room.teacher)
    await other.shows("An organiser has removed you from this club")
    await site.request("DELETE", f"/clubs/{room.code}", by=room.teacher)
    for tab in (phone, wall):
        await tab.shows("That club has been deleted")
