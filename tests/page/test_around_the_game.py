"""Everything but the table: days, boards, names, sharing, the lesson and languages."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from spoons_common.transfer_code import transfer_code_of
from tests.support.browser import PHONE
from tests.support.clients import daily, player_id, practice
from tests.support.staging import stage

TOKEN = "0123456789abcdefghjkmnpqrs"
FAMILY = "\U0001f468\u200d\U0001f469\u200d\U0001f467"


async def won_daily(site, browser, url=None, **options):
    address = await stage(site, site.player(TOKEN), "about to win")
    tab = await browser.open(
        address.replace(site.game_url, url or site.game_url), token=TOKEN, **options
    )
    await tab.play()
    await tab.shows("Rank 1")
    return tab


async def test_every_time_zone_and_a_wrong_clock_get_the_same_day_deals_and_countdown(
    site, browser
):
    hands = []
    for zone, wrong_clock, local_time in [
        ("Pacific/Kiritimati", None, "14:00"),
        ("Pacific/Pago_Pago", None, "13:00"),
        ("America/New_York", "2026-12-26T12:00:00Z", "19:00"),
    ]:
        tab = await browser.open(site.game_url, timezone_id=zone)
        if wrong_clock:
            await tab.page.clock.set_system_time(wrong_clock)
        await tab.start()
        await tab.shows("Daily · 25 Dec")
        hands.append(await tab.hand())
        await site.sql("UPDATE game.matches SET finished_at = now(), results = ''")
        await tab.page.go_back()
        await tab.shows(re.compile(rf"Next Daily in 11:59:\d\d, at {local_time}"))
    assert hands[0] == hands[1] == hands[2]


async def test_a_page_left_open_overnight_plays_the_new_days_daily(site, browser):
    tab = await won_daily(site, browser)
    await tab.page.goto(f"{site.game_url}/#/")
    await tab.shows("Unranked")
    site.calendar.set("2026-12-26 08:00")
    await tab.set_hidden(False)
    await tab.shows("Play the Daily")
    await tab.start()
    await tab.shows("Daily · 26 Dec")


async def test_a_page_that_slept_while_it_asked_for_the_day_asks_again(site, browser):
    tab = await won_daily(site, browser)
    await tab.page.goto(f"{site.game_url}/#/help")
    await tab.shows("How to play", within="h1")
    answered, awake = asyncio.Event(), asyncio.Event()

    async def answer_late(route):
        response = await route.fetch()
        answered.set()
        await awake.wait()
        await route.fulfill(response=response)

    await tab.page.route("**/GetDaily", answer_late, times=1)
    await tab.page.goto(f"{site.game_url}/#/")
    await answered.wait()
    site.calendar.set("2026-12-26 08:00")
    await tab.set_hidden(False)
    awake.set()
    await tab.shows("Play the Daily")
    await tab.start()
    await tab.shows("Daily · 26 Dec")


async def test_daily_resumes_the_first_attempt_after_a_new_game(site, browser):
    tab = await browser.open(site.game_url)
    await tab.start()
    first = await tab.match_id(), await tab.hand()
    await tab.page.go_back()
    await tab.start("new-game")
    practice_match = await tab.match_id()
    await tab.page.go_back()
    await tab.shows("Resume the Daily")
    await expect(tab('[data-action="resume"]')).to_have_attribute(
        "href", f"#/match/{practice_match}"
    )
    await tab.start()
    assert (await tab.match_id(), await tab.hand()) == first


async def test_new_games_leave_every_unfinished_match_within_reach(site, browser):
    tab, begun = await browser.open(site.game_url), []
    for _ in range(3):
        await tab.press("new-game")
        await tab.reaches("passing|scramble|deal-over")
        begun.append(await tab.match_id())
        await tab.page.go_back()
    for match_id in begun:
        await tab.press("menu")
        await tab.press("resume-older")
        await expect(tab("#table")).to_have_attribute("data-match-id", match_id)
        await tab.page.go_back()
        await expect(tab('[data-action="resume"]')).to_have_attribute("href", f"#/match/{match_id}")
        await tab.page.go_back()
    await site.sql("DELETE FROM game.matches")  # As the server does after a day.
    await tab.page.reload()
    await tab.shows("New Game")
    await expect(tab('[data-action^="resume"]')).to_have_count(0)


async def test_a_look_at_the_daily_leaves_the_lesson_on_offer(site, browser):
    tab = await browser.open(site.game_url)
    await tab.shows("one ranked try", within='[data-action="daily"]')
    await tab.start()
    await tab.page.go_back()
    await expect(tab(".primary")).to_have_attribute("data-action", "learn")


async def test_the_arrow_leads_back_to_the_screen_before_whatever_was_pressed_since(site, browser):
    tab = await won_daily(site, browser)
    for link in ("Rank 1 of 1", "Week", "Earlier", "Back"):
        await tab.page.get_by_role("link", name=link, exact=True).click()
    await tab.shows("You win!")
    for link in ("Home", "Menu", "Statistics", "Back", "Home"):
        await tab.page.get_by_role("link", name=link, exact=True).click()
    await tab.reaches("idle")


async def test_statistics_say_when_a_dailys_replay_opens_and_link_to_it_once_it_has(site, browser):
    me = site.player(TOKEN).id
    await site.record(daily(me))
    tab = await browser.open(site.game_url, token=TOKEN, timezone_id="Africa/Nairobi")
    await tab.page.clock.set_system_time("2026-12-26T00:59:00Z")
    site.calendar.set("2026-12-26 00:59")
    await tab.page.goto(f"{site.game_url}/#/stats")
    await tab.shows("Replay opens at 04:00")
    await expect(tab('[data-action="replay"]')).to_have_count(0)
    site.calendar.set("2026-12-26 01:01")
    await tab.page.reload()
    await tab.shows("25 Dec 2026")
    await expect(tab('[data-action="replay"]')).to_have_count(1)


async def test_the_result_shows_points_rank_and_streak_and_marks_another_try_unranked(
    site, browser
):
    me = site.player(TOKEN).id
    await site.record(daily(1), daily(2), daily(me, day="2026-12-24"), daily(me, day="2026-12-23"))
    await site.record(practice(me, startedAt="2026-12-24T20:00:00Z"))
    tab = await won_daily(site, browser)
    for text in (
        "You win!",
        "9 \u00d7 100",
        "Ahead of 66%",
        "Next Daily in",
        "Save your transfer code",
    ):
        await tab.shows(text, within="#result")
    await expect(tab(".tiles dd").last).to_have_text("3")
    await tab.shows("Unranked", within='[data-action="daily"]')
    await tab.start()
    await tab.shows("Unranked · 25 Dec")


async def test_the_first_screen_shows_a_streak_only_while_it_lasts(site, browser):
    me = site.player(TOKEN).id
    starts = ["2026-12-21T23:00:00Z", "2026-12-23T01:00:00Z"]  # 18:00, then 20:00, at UTC-5.
    await site.record(*(daily(me, day=start[:10], startedAt=start) for start in starts))
    site.calendar.set("2026-12-23 02:00")
    tab = await browser.open(site.game_url, token=TOKEN, timezone_id="America/New_York")
    await tab.shows("2-day streak")
    site.calendar.advance(days=3)
    await tab.page.goto(f"{site.game_url}/#/stats")
    await expect(tab(".tiles dd")).to_have_text(["0", "2", "2", "2", "0", "0"])


async def test_a_transfer_code_moves_a_player_to_a_new_phone(site, browser):
    old = await browser.open(f"{site.game_url}/#/settings")
    await old("#name").fill("Kit")
    await old.keys.press("Enter")
    await old.shows("Name saved")
    await site.record(daily(site.player(await old.token()).id, "SLLL"))
    await old.press("show-code")
    code = await old("#transfer-code").inner_text()
    assert code == transfer_code_of(await old.token())

    new = await browser.open(f"{site.game_url}/#/settings/transfer", **PHONE)
    await site.record(daily(site.player(await new.token()).id))
    await new("#code").fill(code[:-1] + ("0" if code[-1] != "0" else "1"))
    await new.keys.press("Enter")
    await new.shows("has a typo")
    await new("#code").fill(code.lower().replace("-", " ") + "\n")
    await new.keys.press("Enter")
    await new.shows("stays on this device")
    await new.press("confirm")
    await new.shows("You are now playing as")
    await new.page.goto(f"{site.game_url}/#/stats")
    await new.shows(re.compile("Kit.*Day streak1.*100 points"))


async def test_names_are_shown_as_typed_and_move_nothing_beside_them(site, browser):
    names = ["<b>Kit</b>", "Ng'ang'a", "'; --", "زينب", "Jose\u0301", FAMILY, "W" * 24]
    for name in names:
        player = site.player()
        await site.record(daily(player.id, "SLLL", playMs=names.index(name)))
        await site.request("PATCH", "/me", by=player, json={"name": name})
    tab = await browser.open(
        f"{site.game_url}/#/leaderboard", viewport={"width": 320, "height": 568}
    )
    await expect(tab(".board bdi")).to_have_text(names)
    edges = "(all) => all.map((cell) => Math.round(cell.getBoundingClientRect().x))"
    for column in ("first-child", "last-child"):
        assert len(set(await tab(f".board td:{column}").evaluate_all(edges))) == 1


async def test_a_refused_name_says_why_and_keeps_what_was_typed(site, browser):
    tab = await browser.open(f"{site.game_url}/#/settings", locale="sw-KE")
    for typed, reason in [("\u200b", "inayoonekana"), ("x" * 25, "refu mno")]:
        await tab("#name").fill(typed)
        await tab.keys.press("Enter")
        await tab.shows(reason, within=".bad")
        await expect(tab("#name")).to_have_value(typed)


async def test_deleting_ones_data_asks_first_and_makes_a_new_player(site, browser):
    await site.record(daily(site.player(TOKEN).id))
    tab = await browser.open(f"{site.game_url}/#/settings", token=TOKEN)
    await tab.press("delete")
    assert (await site.get("/rankings/today"))["total"] == 1
    await tab.press("confirm")
    await tab.shows("Your data is deleted")
    assert (await site.get("/rankings/today"))["total"] == 0
    token = await tab.token()
    assert token != TOKEN
    await tab.press("show-code")
    await tab.shows(transfer_code_of(token))


async def test_the_leaderboard_has_an_address_for_every_view_and_back_works(site, browser):
    await site.record(*(daily(n, "SLLL", playMs=n) for n in range(60)), daily(99, day="2026-12-18"))
    await site.record(daily(site.player(TOKEN).id))
    tab = await browser.open(f"{site.game_url}/#/leaderboard", token=TOKEN)
    steps = [
        ("Lower ranks", "Higher ranks"),
        ("My place", "(you)"),
        ("Earlier", "24 December 2026"),
        ("Week", "Week 52, 2026"),
        ("Earlier", "1 player · closed"),
        ("All time", "62 players"),
    ]
    for link, text in steps:
        await tab.page.get_by_role("link", name=link, exact=True).click()
        await tab.shows(text)
    for _, text in steps[-2::-1]:
        await tab.page.go_back()
        await tab.shows(text)


async def test_friends_add_each_other_by_link(site, browser):
    await site.record(daily(1, "FLLL"), daily(2, "SLLL"), daily(site.player(TOKEN).id))
    link = f"{site.game_url}/#/friend/{player_id(2)}."
    tab = await browser.open(link, token=TOKEN, permissions=["clipboard-read", "clipboard-write"])
    await tab.shows("is now on your friends board")
    await tab.press("copy")
    assert site.player(TOKEN).id in await tab.page.evaluate("navigator.clipboard.readText()")
    await tab.page.get_by_text("See the friends board").click()
    await expect(tab(".board td:first-child")).to_have_text(["2", "3"])
    await tab.page.get_by_text("Your friends (1)").click()
    await tab.page.get_by_text("Remove").click()
    await expect(tab(".board td:first-child")).to_have_text(["3"])


async def test_the_archive_plays_a_past_day_unranked(site, browser):
    site.calendar.set("2026-12-25 00:30")
    tab = await browser.open(f"{site.game_url}/#/archive")
    await expect(tab('[data-day="2026-12-24"]')).to_be_disabled()
    await tab('[data-day="2026-12-23"]').click()
    await tab.shows("Unranked · 23 Dec")


async def test_a_share_that_fails_falls_back_on_copying_a_result_with_no_card_in_it(site, browser):
    failing = "navigator.share = () => Promise.reject(new DOMException('', 'NotAllowedError'))"
    tab = await won_daily(
        site, browser, script=failing, permissions=["clipboard-read", "clipboard-write"]
    )
    await tab.press("share")
    await tab.shows("Copied")
    text = await tab.page.evaluate("navigator.clipboard.readText()")
    assert re.fullmatch(
        r"Spoons · Daily #724 · 2026-12-25\n[⭐🥄💔]+\n[\d,]+ points 🏆\n"
        rf"1-day streak( · Best grab [\d.]+\ss)?\n{site.game_url}/#/daily/{site.player(TOKEN).id}",
        text,
    )


async def test_over_plain_http_it_plays_and_offers_the_result_as_selectable_text(site, browser):
    tab = await won_daily(site, browser, url=site.game_url.replace("127.0.0.1", "home.test"))
    assert not await tab.page.evaluate("isSecureContext")
    await tab.press("copy")
    await tab.shows("be copied", within='[role="alert"]')
    await expect(tab("textarea")).to_have_value(re.compile("^Spoons · Daily"))
    await tab.start("new-game")


async def test_with_storage_blocked_it_says_so_and_still_plays(site, browser):
    blocked = (
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('blocked') } })"
    )
    tab = await browser.open(site.game_url, script=blocked)
    await tab.shows("let Spoons save anything")
    await tab.start()


@pytest.mark.parametrize("wrong_turns", [False, True])
async def test_a_first_visit_leads_through_the_lesson_to_slow_practice(site, browser, wrong_turns):
    tab = await browser.open(site.game_url)
    await tab(".primary").click()
    steps = [("pass", "2"), ("passAgain", "5"), ("grab", "Space"), ("watch", "2")]
    if wrong_turns:
        steps[:1] = [("pass", "1"), ("keepSevens", "Space"), ("tooEarly", "2")]
    for step, key in [*steps, ("watch", "3"), ("follow", "Space")]:
        await expect(tab("#lesson")).to_have_attribute("data-step", step)
        await expect(tab("#hand [data-card]")).to_have_count(5)
        if step in ("grab", "follow"):
            await tab.shows("Press Space", within="#lesson")
        await tab.keys.press(key)
    await expect(tab('[data-seat="east"]')).to_have_attribute("data-lives", "2")
    await tab.start("practise")
    await tab.shows("Practice · Slow")
    assert await site.sql("SELECT 1 FROM game.matches WHERE ranked") == []


async def test_swahili_follows_the_browser_names_included_and_a_choice_is_remembered(site, browser):
    await site.record(daily(1))
    await site.sql("UPDATE scores.players SET generated_name = 'Brave Lion 42'")
    tab = await browser.open(f"{site.game_url}/#/leaderboard", locale="sw-TZ")
    await tab.shows("Simba Jasiri 42")
    await expect(tab("html")).to_have_attribute("lang", "sw")
    await tab.page.goto(f"{site.game_url}/#/")
    await tab.press("menu")
    await tab.page.get_by_text("English").click()
    await tab.page.get_by_role("link", name="Home").click()
    await tab.shows("New Game")
    await tab.page.reload()
    await tab.shows("New Game")


async def test_a_daily_left_before_midnight_can_be_finished_after_it(site, browser):
    site.calendar.set("2026-12-25 23:57")
    await stage(site, site.player(TOKEN), "about to win")
    site.calendar.set("2026-12-26 00:02")
    tab = await browser.open(site.game_url, token=TOKEN)
    await tab.press("finish-daily")
    await tab.play()
    await tab.shows("Rank 1 of 1")
    await tab.shows("Play the Daily")
    assert (await site.get("/rankings/yesterday"))["total"] == 1
