"""A result, a table or an unfinished match can always be found again."""

import re

import pytest
from playwright.async_api import expect

from tests.support.browser import PHONE
from tests.support.clients import daily, practice
from tests.support.clubs import club_of
from tests.support.friends import deal_in, gather, play_out
from tests.support.staging import finished, stage

TOKEN = "0123456789abcdefghjkmnpqrs"

IS_UNCOVERED = """(one) => {
    const { x, y, width, height } = one.getBoundingClientRect();
    return [y + 1, y + height - 1].every((at) => one.contains(document.elementFromPoint(x + width / 2, at)));
}"""


async def test_the_dailys_points_rank_and_share_are_in_view_one_press_from_home(site, browser):
    await site.record(daily(1), daily(2))
    device = await browser.device(token=TOKEN, script="navigator.share = async () => {}", **PHONE)
    tab = await browser.open(await stage(site, site.player(TOKEN), "about to win"), device)
    await tab.play()
    await tab.shows("Rank 1 of 3")
    await tab.page.close()

    tab = await browser.open(site.game_url, device)
    await tab.press("daily-result")
    await tab.shows("Rank 1 of 3")
    await expect(tab("#result [inert]")).to_have_count(0)
    for part in (".total", "#rank", '[data-action="share"]'):
        assert await tab(part).evaluate(IS_UNCOVERED), part
    await expect(tab("#unranked")).to_have_count(0)

    await tab.page.goto(await stage(site, site.player(TOKEN), "about to win"))
    await tab.reaches("passing")
    await tab.play()
    await tab.shows("This try is unranked")


async def test_a_table_shows_its_last_result_after_a_reload_a_replay_or_a_late_return(
    site, browser
):
    await site.start_game()
    people = [site.player(TOKEN), site.player()]
    code = await gather(people, lives=1)
    await play_out(seats := await deal_in(people, code))
    first = seats[0].table.match_id
    tab = await browser.open(f"{site.game_url}/#/table/{code}", token=TOKEN)

    async def shows_result_of(match_id):
        await expect(tab(f'#table[data-match-id="{match_id}"] #result')).to_be_visible()

    await shows_result_of(first)
    for back in (tab.page.go_back, tab.page.get_by_role("link", name="Back", exact=True).click):
        await tab.press("replay")
        await tab.page.reload()
        await expect(tab("#replay")).to_be_visible()
        await back()
        await shows_result_of(first)

    await tab.set_hidden(True)
    await play_out(seats := await deal_in(people, code, after=first))
    await tab.set_hidden(False)
    await shows_result_of(seats[0].table.match_id)
    await tab.press("lobby")
    await tab.page.reload()
    await tab.press("last-result")
    await shows_result_of(seats[0].table.match_id)


async def test_the_first_screen_leads_back_to_a_table_whose_tab_was_closed(site, browser):
    device, code = await browser.device(), await gather([site.player()])
    tab = await browser.open(f"{site.game_url}/#/table/{code}。", device)
    await expect(tab("#people li")).to_have_count(2)
    await tab.page.close()
    tab = await browser.open(site.game_url, device)
    await tab.press("back-to-table")
    await tab.press("leave-table")
    await tab.reaches("idle")
    await expect(tab('[data-action="back-to-table"]')).to_have_count(0)


async def test_the_link_to_a_tables_replay_takes_no_seat_and_says_why(site, browser):
    host = site.player()
    code = await gather([host])
    tab = await browser.open(f"{site.game_url}/#/table/{code}/replay")
    await tab.shows("only for people at that table", within='[role="alert"]')
    assert len((await host.at_table("GetTable", code)).people) == 1
    await tab.press("join")
    await expect(tab("#people li")).to_have_count(2)
    await tab.page.goto(f"{site.game_url}/#/table/{code}/replay")
    await tab.shows("No match has been played")


async def test_a_watcher_keeps_the_result_on_a_reload_and_a_newcomer_gets_the_lobby(site, browser):
    await site.start_game(time_scale=25)
    people = [site.player(), site.player()]
    code = await gather(people, lives=1)
    match_id = (await people[0].at_table("StartTable", code)).match_id
    watcher = await browser.open(f"{site.game_url}/#/table/{code}")
    await expect(watcher("#table")).to_have_attribute("data-match-id", match_id)
    await play_out([await one.watch(match_id) for one in people])
    await watcher.shows("wins!")
    await watcher.page.reload()
    await expect(watcher("#result")).to_be_visible()
    newcomer = await browser.open(f"{site.game_url}/#/table")
    await newcomer("#table-code").fill(f"Join us ({site.game_url}/#/table/{code.lower()}).")
    await newcomer.keys.press("Enter")
    await expect(newcomer("#people li")).to_have_count(4)


async def test_the_sender_of_a_challenge_is_told_once_of_an_answer_and_sees_its_score(
    site, browser
):
    me, friend = site.player(TOKEN), site.player()
    await site.request("PATCH", "/me", by=friend, json={"name": "Zed"})
    sent = await finished(site, me)
    await site.record(practice(me.id, matchId=sent), practice(friend.id, "SSLLL", challengeOf=sent))
    tab = await browser.open(site.game_url, token=TOKEN)
    await tab.press("answers")
    rows = ["1", re.compile("^Zed"), "200", "2", re.compile(r"\(you\)"), "0"]
    await expect(tab("#answers td")).to_have_text(rows)
    async with tab.page.expect_request_finished(lambda sent: sent.url.endswith("/me/challenges")):
        await tab.page.go_back()
    await expect(tab('[data-action="answers"]')).to_have_count(0)
    for action in ("menu", "stats"):
        await tab.press(action)
    await tab.page.get_by_role("link", name="1 answer").click()
    await tab.shows("Zed", within="#answers")


async def test_a_past_daily_resumes_is_listed_under_its_day_and_again_means_that_day(site, browser):
    await site.start_game()
    await site.player(TOKEN).play()
    await site.start_game(time_scale=25)
    tab = await browser.open(f"{site.game_url}/#/archive", token=TOKEN)
    day = tab('[data-day="2026-12-20"]')
    await day.click()
    await tab.shows("Unranked · 20 Dec")
    begun = await tab.match_id()
    await tab.page.go_back()
    await expect(day).to_have_attribute("data-unfinished", "true")
    await day.click()
    await expect(tab("#table")).to_have_attribute("data-match-id", begun)
    await tab.play(grabs=False)
    await tab.shows("20 Dec again", within='[data-action="daily"]')
    await expect(tab(".total")).to_be_visible()
    await tab.press("daily")
    await tab.shows("Unranked · 20 Dec", within=f'#table:not([data-match-id="{begun}"])')
    await tab.page.goto(f"{site.game_url}/#/stats")
    await tab.shows("Daily · Unranked20 Dec 2026", within=".lines-list")


async def test_resume_says_which_of_two_unfinished_matches_it_means(site, browser):
    me = site.player(TOKEN)
    await me.start("MODE_DAILY", day="2026-12-20")
    site.calendar.advance(minutes=5)
    await me.start("MODE_PRACTICE", speed="SPEED_FAST")
    tab = await browser.open(f"{site.game_url}/#/menu", token=TOKEN, timezone_id="UTC")
    await expect(tab('[data-action^="resume"] small')).to_have_text(
        ["Practice · Fast · 12:05", "Daily · 20 Dec · 12:00"]
    )


async def test_my_place_brings_the_players_row_on_to_the_screen(site, browser):
    await site.record(*(daily(n, "SLLL") for n in range(60)), daily(site.player(TOKEN).id))
    tab = await browser.open(f"{site.game_url}/#/leaderboard", token=TOKEN, **PHONE)
    for _ in range(2):
        await tab.page.get_by_role("link", name="My place").click()
        await expect(tab("[data-me]")).to_be_in_viewport(ratio=1)
        await tab.page.evaluate("scrollTo(0, 0)")


async def test_just_after_midnight_yesterdays_board_leads_to_todays_and_no_further(site, browser):
    site.calendar.set("2026-12-28 00:30")
    tab = await browser.open(site.game_url)
    later = tab.page.get_by_role("link", name="Later")
    for past, present in [("yesterday", "28 December 2026"), ("2026-W52", "28 Dec . 3 Jan")]:
        await tab.page.goto(f"{site.game_url}/#/leaderboard/{past}")
        await later.click()
        await tab.shows(re.compile(present))
        await expect(later).to_have_count(0)
    for day, cause in [("2026-12-29", "come yet"), ("2026-02-31", "There is no such day")]:
        await tab.page.goto(f"{site.game_url}/#/leaderboard/{day}")
        await tab.shows(cause, within='[role="alert"]')


async def leave_by_a_row_and_come_back(tab, row, back):
    await row.evaluate("(one) => one.scrollIntoView({ block: 'center' })")
    before = await row.bounding_box()
    await row.click()
    await expect(tab("#report, #result, [data-refusal], [data-link]").first).to_be_visible()
    await back()
    await expect(row).to_be_focused()
    assert await row.bounding_box() == pytest.approx(before, abs=1)


async def test_going_back_from_row_21_of_a_board_returns_to_that_row(site, browser):
    await site.record(*(daily(n, "SLLL", playMs=n) for n in range(30)))
    tab = await browser.open(f"{site.game_url}/#/leaderboard", **PHONE)
    for back in (tab.page.go_back, tab("header .round").click):
        await leave_by_a_row_and_come_back(tab, tab(".board a").nth(20), back)


@pytest.mark.slow
async def test_going_back_returns_to_the_row_of_a_clubs_board_and_of_a_long_history(site, browser):
    me, pupils = site.player(TOKEN), {f"Pupil {n}": site.player() for n in range(25)}
    code = await club_of(site, me, pupils)
    await site.record(*(daily(one.id) for one in pupils.values()))
    await site.record(*(practice(me.id) for _ in range(30)))
    tab = await browser.open(f"{site.game_url}/#/stats", token=TOKEN, **PHONE)
    await tab.page.get_by_text("Show more").click()
    await leave_by_a_row_and_come_back(tab, tab('[data-action="result"]').nth(25), tab.page.go_back)
    await tab.page.goto(f"{site.game_url}/#/club/{code}/board")
    await leave_by_a_row_and_come_back(tab, tab(".board a").nth(20), tab.page.go_back)
