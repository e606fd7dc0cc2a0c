"""The coach, par and progress, in Chromium."""

import re

import pytest
from playwright.async_api import expect

from simulation.pupils import WEAKNESSES, Habits
from spoons.game.v1 import coach_pb2
from spoons_game.par.modelled_player import EXPERT
from spoons_game.play import coaching, scheduler
from tests.support.browser import PHONE
from tests.support.clients import daily, player_id
from tests.support.friends import deal_in, gather, play_out
from tests.support.staging import forty_days, played_as
from tests.support.tours import BEGINNER

TOKEN = "0123456789abcdefghjkmnpqrs"


@pytest.mark.parametrize("by", ["key", "tap"])
async def test_a_reach_just_after_the_last_spoon_is_told_how_late_it_was(
    site, browser, monkeypatch, by
):
    monkeypatch.setattr(scheduler, "BREAK", 600_000)
    monkeypatch.setattr(coaching, "LATE_REACH_WINDOW", 600_000)
    tab = await browser.open(site.game_url, **PHONE)
    await tab.start()
    (hosted,) = site.game.registry.matches.values()
    hosted.live.match.deal.circle.hands[1][:] = ["7H", "7S", "7D", "7C"]
    await expect(tab("#coach, [data-advice]")).to_have_count(0)
    await tab.keys.press("1")
    await tab.shows("You lost a life")
    await expect(tab("#coach")).to_have_text("The spoons went, and you didn\u2019t reach for one.")
    await expect(tab("#points:not([data-pending])")).to_be_attached()
    await expect(tab(".deal-over")).not_to_contain_text("points")
    await (tab.keys.press("Space") if by == "key" else tab.tap(".spoons"))
    await expect(tab("#coach")).to_have_text(
        re.compile(r"You were [\d.]+\ss too late\. You took [\d.]+\ss to react\.")
    )
    await tab.shows("before you", within=".last-spoon")


async def test_a_first_loss_has_a_tip_par_and_each_deals_facts_and_no_sum_of_zeros(site, browser):
    await site.record_par("2026-12-25", "FFFSSSSLLL")
    match_id = await played_as(site, site.player(TOKEN), BEGINNER, b"1")
    tab = await browser.open(
        f"{site.game_url}/#/match/{match_id}",
        token=TOKEN,
        permissions=["clipboard-read", "clipboard-write"],
        **PHONE,
    )
    await expect(tab("[data-advice]")).to_have_attribute("data-advice", "watch-the-spoons")
    await tab.shows("Par 1,150", within=".total")
    await expect(tab("#result")).not_to_contain_text("0 \u00d7")
    await tab("[data-review]").last.click()
    await tab.shows("too late", within="#deal-facts")
    await tab.press("copy")
    assert "Par 1,150" in await tab.page.evaluate("navigator.clipboard.readText()")

    await tab.press("drill")
    await expect(tab("[data-spoon]")).to_have_count(2)
    await tab.keys.press("Space")
    await tab.shows("You have a spoon", within="#voice")
    await tab.page.get_by_role("link", name="Leave the practice").click()
    await expect(tab("[data-advice]")).to_be_visible()
    assert len(await site.sql("SELECT id FROM game.matches")) == 1


async def test_the_coach_can_be_turned_off(site, browser):
    match_id = await played_as(site, site.player(TOKEN), BEGINNER, b"1", "MODE_PRACTICE")
    tab = await browser.open(f"{site.game_url}/#/settings", token=TOKEN)
    await tab('select[name="coach"]').select_option("off")
    await tab.page.goto(f"{site.game_url}/#/match/{match_id}")
    await expect(tab("#result .marks")).to_be_visible()
    await expect(tab("[data-advice], [data-review]")).to_have_count(0)
    await tab.press("replay")
    await expect(tab("#replay")).to_be_visible()
    await expect(tab("[data-moment]")).to_have_count(0)


async def test_two_heavy_losses_offer_slow_and_a_better_match_is_a_personal_best(site, browser):
    me = site.player(TOKEN)
    lost = [await played_as(site, me, BEGINNER, b"1", "MODE_PRACTICE") for _ in range(2)]
    tab = await browser.open(f"{site.game_url}/#/match/{lost[1]}", token=TOKEN)
    await tab.press("way-up")
    await tab.shows("Practice · Slow")
    won = await played_as(site, me, Habits(EXPERT.pace), b"1", "MODE_PRACTICE")
    await tab.page.goto(f"{site.game_url}/#/stats")
    await tab(f'[data-action="result"][href$="{won}"]').click()
    await expect(tab("#bests")).to_have_text("Personal best: points, reaction, passing!")


async def test_an_empty_board_shows_par_when_it_comes_and_a_play_button(site, browser):
    tab = await browser.open(f"{site.game_url}/#/leaderboard")
    await tab.shows("Play the Daily")
    await site.record_par("2026-12-25", "SFLLL")
    await expect(tab("#par")).to_have_attribute("data-points", "350")
    await tab.shows("computer model", within="#par")
    await tab.start()


async def test_statistics_chart_30_and_90_days_with_gaps_and_in_words(site, browser):
    await forty_days(site, site.player(TOKEN))
    tab = await browser.open(f"{site.game_url}/#/stats", token=TOKEN)
    await expect(tab('[data-chart="points"] rect')).to_have_count(28)
    await tab.shows(re.compile(r"You reached par on \d+ of 28 days"))
    await tab.shows(
        re.compile(r"0\.\d\d\ss lately, down from 0\.\d\d"), within='[data-chart="reaction"]'
    )
    await tab.page.get_by_role("link", name="90 days").click()
    await expect(tab('[data-chart="points"] rect')).to_have_count(38)
    await tab('[data-chart="pace"] summary').click()
    await expect(tab('[data-chart="pace"]').get_by_role("row")).to_have_count(33)
    assert (await tab('[data-chart="pace"] .line').get_attribute("d")).count("M") == 3


async def test_the_archive_marks_the_days_played_and_gives_their_par(site, browser):
    await site.record(daily(site.player(TOKEN).id, "SFLLL", "2026-12-20"))
    await site.record_par("2026-12-20", "SLLL")
    tab = await browser.open(f"{site.game_url}/#/archive", token=TOKEN)
    await expect(tab('.calendar [data-day="2026-12-20"] small')).to_have_text("350")
    await expect(tab(".lines-list li")).to_have_text(["20 Dec 2026par 100350 points"])


async def test_a_row_of_a_board_shows_its_play_time_and_opens_a_record_to_befriend(site, browser):
    await site.record(daily(1, "SLLL", playMs=65_000), daily(2, "SLLL", playMs=131_000))
    tab = await browser.open(f"{site.game_url}/#/leaderboard", token=TOKEN)
    await expect(tab(".board .quiet")).to_have_text(["in 1:05", "in 2:11"])
    await tab(".board a").last.click()
    await tab.press("add-friend")
    await tab.shows("is now on your friends board")
    (friend,) = (await site.get("/me/friends", by=site.player(TOKEN)))["names"]
    assert friend["player_id"] == player_id(2)


async def test_a_replay_marks_each_coached_moment_for_its_player_alone(site, browser):
    player = site.player()
    match_id = await played_as(site, player, WEAKNESSES["breaks up sets"][0], b"5", "MODE_PRACTICE")
    link = f"{site.game_url}/#/replay/{match_id}"
    stranger = await browser.open(link)
    await expect(stranger("#replay")).to_be_visible()
    await expect(stranger("#moments, [data-moment]")).to_have_count(0)
    await stranger.page.close()
    tab = await browser.open(link, token=player.token)
    await tab.shows("Broke up", within="#moments")
    await expect(tab("[data-moment]")).to_have_count(await tab("#moments li").count())
    await tab.press("pause")
    await tab("#moments button").last.click()
    deal = re.search(r"Deal (\d+)", await tab("#moments button").last.inner_text())[1]
    await expect(tab("#replay")).to_have_attribute("data-deal", deal)


async def test_history_opens_a_match_with_friends_and_its_replay_shows_the_stand_in(site, browser):
    await site.start_game()
    people = [site.player(TOKEN), site.player()]
    seats = await deal_in(people, await gather(people, lives=1, bots=1))
    seats[1].leave()
    await play_out(seats[:1])
    tab = await browser.open(f"{site.game_url}/#/stats", token=TOKEN)
    await tab.press("result")
    await expect(tab(".standings [data-me]")).to_be_visible()
    await tab.press("replay")
    await expect(tab(".slider-marks [data-stand-in]").first).to_be_attached()
    await tab('[data-scramble="1"]').click()
    await tab.shows("Bot", within="#replay li[data-stand-in]")


async def test_on_a_slow_link_a_deals_times_are_on_the_coachs_clock(site, browser):
    me = site.player(TOKEN)
    match_id = await played_as(site, me, BEGINNER, b"1", "MODE_PRACTICE", round_trip=220)
    last = (await me.call("GetReplay", match_id=match_id)).deals[-1]
    (late, *_), rival = last.reviews[0].facts, last.result.grabs[-1].seat
    assert late.kind == coach_pb2.FACT_KIND_LATE
    tab = await browser.open(f"{site.game_url}/#/replay/{match_id}", token=TOKEN)
    await tab.page.get_by_role("slider").press("End")
    note = tab("#replay li").nth(rival)
    await expect(note).to_contain_text("+")
    shown = float(re.search(r"\+([\d.]+)", await note.inner_text())[1])
    assert 1000 * shown == pytest.approx(late.reaction_ms - late.ms, abs=10)
