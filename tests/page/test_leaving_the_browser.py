"""What a browser has of a player who is deleted, here or elsewhere, or removed from it."""

import re

import pytest
from playwright.async_api import expect

from spoons_common.transfer_code import transfer_code_of
from tests.support.browser import with_keys
from tests.support.clients import daily, player_id, practice
from tests.support.clubs import club_of
from tests.support.friends import gather
from tests.support.processes import ROOT
from tests.support.search import tables_that_name
from tests.support.staging import finished

ANN, BOB = "a" * 26, "b" * 26
DEVICE_KEYS = {"token", "others", "language", "sound"}
PLAYER_KEYS = {
    *("friends", "friends-sent", "table", "face", "seat", "answers-seen", "unfinished"),
    *("paused", "affinity", "played", "speed", "theme", "deck", "coach", "deleted"),
    *("knows-pig", "hosted", "rival"),
}


def test_every_key_in_the_pages_source_is_known_here_and_documented():
    source = ROOT / "frontend/src"
    files = [path for path in source.rglob("*.ts*") if ".test." not in path.name]
    texts = {path.relative_to(source).as_posix(): path.read_text() for path in files}
    uses = r'(?<![.\w])(?:remembered(?:<\w+>)?|read|write|get|idsIn)\(\s*"([^"]+)"'
    assert set(re.findall(uses, "".join(texts.values()))) == DEVICE_KEYS | PLAYER_KEYS
    stores = re.compile("localStorage|sessionStorage|indexedDB")
    assert [name for name, text in texts.items() if stores.search(text)] == ["platform/storage.ts"]
    documented = (ROOT / "docs/page.md").read_text().partition("## Storage")[2]
    assert set(re.findall(r"`(?:spoons)?\.([a-z-]+)`", documented)) == DEVICE_KEYS | PLAYER_KEYS


async def with_every_key(site, browser):
    """Gives a tab in which Ann has used all that is stored, and stands in a paused match."""
    ann = site.player(ANN)
    sent = await finished(site, ann)
    await site.record(practice(ann.id, matchId=sent), practice(1, challengeOf=sent))
    club = await club_of(site, ann)
    before = {"token": ANN, "friends": player_id(1), "played": "yes", "language": "en"}
    before |= {"face": "7", "knows-pig": "yes", "hosted": ann.id, "rival": f"{ann.id} 2026-12-25"}
    before |= {"club-table": f"B6P9KTQ5 {ann.id}", "of-a-later-release": ann.id}
    tab = await browser.open(f"{site.game_url}/#/club/{club}", **with_keys(site.game_url, **before))
    await tab.press("new-table")
    await expect(tab("#invite-link")).to_be_visible()
    await tab.page.goto(f"{site.game_url}/#/challenge/{sent}")
    await expect(tab("#answers")).to_be_visible()
    await tab.page.goto(f"{site.game_url}/#/settings")
    for name, value in {"theme": "dark", "deck": "four", "sound": "off", "coach": "off"}.items():
        await tab(f'select[name="{name}"]').select_option(value)
    await tab.page.goto(f"{site.game_url}/#/")
    await tab('select[name="speed"]').select_option("fast")
    await tab.start("new-game")
    await tab.set_hidden(True)
    await tab.page.wait_for_function("() => localStorage['spoons.paused']")
    await tab.set_hidden(False)
    stored = {name.removeprefix("spoons.") for name in await tab.stored()}
    of_other_releases = {"club-table", "of-a-later-release"}
    assert stored ^ (DEVICE_KEYS | PLAYER_KEYS) == {"others", "deleted"} | of_other_releases
    return tab


@pytest.mark.parametrize(
    "presses",
    [
        pytest.param(["delete", "confirm"], id="deleted"),
        pytest.param(["players", "add-player", "players", "forget", "confirm"], id="removed"),
    ],
)
async def test_nothing_of_theirs_is_left_though_another_tab_had_their_match(site, browser, presses):
    in_match = await with_every_key(site, browser)
    before = await in_match.stored()
    tab = await browser.open(f"{site.game_url}/#/settings", in_match.page.context)
    for action in presses:
        await tab.press(action)
    await expect(tab('[data-action="confirm"]')).to_have_count(0)
    await in_match.shows("belongs to another player")
    await tab.keeps_in_its_cookie(await tab.token())
    after = await in_match.stored()
    for made_anew in ("spoons.token", "spoons.affinity"):
        assert after.pop(made_anew) != before[made_anew]
    assert after == {"spoons.language": "en", "spoons.sound": "off"}
    assert ANN not in str(await tab.page.context.cookies())


async def test_a_players_keys_wait_for_them_while_another_plays(site, browser):
    tab = await with_every_key(site, browser)
    await tab.page.goto(f"{site.game_url}/#/")
    await expect(tab('[data-action="back-to-table"]')).to_be_visible()
    before = await tab.stored()
    for action in ("players", "add-player"):
        await tab.press(action)
    await expect(tab('select[name="speed"]')).to_have_value("normal")
    await expect(tab('[data-action="back-to-table"]')).to_have_count(0)
    for action in ("players", "switch"):
        await tab.press(action)
    await expect(tab('select[name="speed"]')).to_have_value("fast")
    assert before.items() <= (await tab.stored()).items()


async def delete_elsewhere(site, player):
    assert (await site.request("DELETE", "/me", by=player)).ok
    await site.game.eraser.do_round()


async def test_a_player_deleted_elsewhere_is_told_so_once_and_starts_anew(site, browser):
    await site.record(daily(site.player(ANN).id))
    await delete_elsewhere(site, site.player(ANN))
    tab = await browser.open(site.game_url, token=ANN)
    await tab.shows("Your player was deleted")
    assert ANN not in str(await tab.stored())
    await tab.page.goto(f"{site.game_url}/#/settings")
    await tab("#code").fill(transfer_code_of(ANN))
    await tab.keys.press("Enter")
    await tab.shows("player was deleted", within=".bad")
    await expect(tab("#deleted")).to_have_count(0)


@pytest.mark.parametrize("deed", ["daily", "new-table", "join", "join-club", "another-name"])
async def test_a_tab_that_was_open_finds_out_before_it_stores_anything_as_them(site, browser, deed):
    ann = site.player(ANN)
    await site.record(daily(ann.id, day="2026-12-24"))
    address, ready = {
        "join": ("table", "#table-code"),
        "join-club": (f"club/{await club_of(site, site.player())}", "#nickname"),
        "another-name": ("settings", "#name"),
    }.get(deed, ("", "#streak"))
    tab = await browser.open(f"{site.game_url}/#/{address}", token=ANN)
    await expect(tab(ready)).to_be_visible()
    if deed.startswith("join"):
        await tab(ready).fill(await gather([site.player()]))
    await delete_elsewhere(site, ann)
    await tab.press(deed)
    await tab.shows("Your player was deleted")
    assert await tab.token() != ANN
    assert await tables_that_name(site.database_url, ann.id) == {"scores.deletions"}


async def test_another_player_of_the_browser_who_was_deleted_leaves_its_list(site, browser):
    await site.record(daily(site.player(BOB).id))
    await delete_elsewhere(site, site.player(BOB))
    storage = with_keys(site.game_url, token=ANN, others=BOB)
    tab = await browser.open(f"{site.game_url}/#/players", **storage)
    await tab.shows("Another player on this device was deleted")
    await expect(tab(".player")).to_have_count(1)
    await tab.keeps_in_its_cookie(ANN)
