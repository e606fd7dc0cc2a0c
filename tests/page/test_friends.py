"""Tables for friends, in Chromium."""

import asyncio

from playwright.async_api import expect

from spoons_game.play import absence
from tests.support.browser import PHONE
from tests.support.clubs import club_of
from tests.support.friends import deal_in, gather, play_out, stage_table
from tests.support.qr import scanned
from tests.support.site import second_replica
from tests.support.waiting import eventually

# The stand-in soon returns, so a test that only looked now and then could miss this.
NOTE_THE_SEAT_IS_BACK = """() => new MutationObserver(() => {
    window.seatIsBack ||= !!document.querySelector('[data-seat="south"]:not([data-stand-in])');
}).observe(document.body, { attributes: true, subtree: true })"""


async def test_three_friends_join_play_a_match_on_two_replicas_and_start_a_rematch(site, browser):
    await site.start_game(time_scale=10)
    async with second_replica(site, time_scale=10, scores_url=site.scores_url) as other:
        host = await browser.open(site.game_url)
        await host.press("new-table")
        await expect(host('[data-action="start"]')).to_be_disabled()
        by_link = await browser.open(await host("input#invite-link").input_value(), **PHONE)
        await by_link.shows("Waiting for the host")
        by_code = await browser.open(other.game_url)
        await by_code.press("enter-code")
        await expect(by_code("#table-code")).to_be_focused()
        await by_code.keys.type((await host("#code").inner_text()).lower())
        await by_code.keys.press("Enter")
        await expect(by_code("#people li")).to_have_count(3)
        await by_code.page.reload()
        tabs = [host, by_link, by_code]
        await host('select[name="bots"]').select_option("1")
        await host('select[name="lives"]').select_option("1")
        for tab in tabs:
            await expect(tab("#people li")).to_have_count(4)
        await expect(by_link('[data-action="start"]')).to_have_count(0)

        await host.press("start")
        await by_link.reaches("dealing|passing")
        first = await by_link.match_id()
        await by_link.page.reload()
        await asyncio.gather(*(tab.play(touch=tab is by_link) for tab in tabs))
        for tab in tabs:
            await expect(tab(".standings [data-me] td").last).not_to_have_text("\u2013")
        results = (await site.get(f"/results/{first}"))["results"]
        for tab, result in zip(tabs, results, strict=True):
            await expect(tab(".standings [data-me] td").last).to_have_text(f"{result['points']:,}")
        await host.shows(results[1]["name"], within=".standings")
        forwarded = [
            one.metric(one.game_url, "spoons_game_forwarded_total") for one in (site, other)
        ]
        assert sum(await asyncio.gather(*forwarded)) > 0

        await by_code.press("lobby")
        await by_link.press("replay")
        await by_link.shows(results[0]["name"], within="#replay")
        await host.press("start")
        for tab in tabs:
            await expect(
                tab(f'#table:not([data-match-id="{first}"]) #hand [data-card]').first
            ).to_be_visible()
        assert len({await tab.match_id() for tab in tabs}) == 1


async def test_the_result_and_the_lobby_show_the_tally(site, browser):
    await site.start_game()
    players = [site.player(), site.player()]
    code = await gather(players, lives=1)
    await play_out(seats := await deal_in(players, code))
    winner = players[seats[0].table.winner]
    tab = await browser.open(f"{site.game_url}/#/table/{code}", token=winner.token)
    await expect(tab("#tally")).to_have_text("Wins so far: You (1 win)")
    await tab.press("lobby")
    await tab.shows("1 win", within=f'[data-player="{winner.id}"]')


async def test_the_qr_code_scans_as_the_link_in_the_dark_theme_too(site, browser):
    tab = await browser.open(site.game_url, color_scheme="dark", **PHONE)
    await tab.press("new-table")
    assert await scanned(tab) == await tab("#invite-link").input_value()


async def test_names_stay_text_and_the_host_removes_someone_and_hands_the_table_on(site, browser):
    host = await browser.open(site.game_url)
    await host.press("new-table")
    link = await host("#invite-link").input_value()
    pest = await browser.open(link)
    await pest.press("rename")
    await expect(pest("#name")).to_be_focused()
    await pest.keys.type("<img src=x> & co")
    await pest.keys.press("Enter")
    await expect(host("#people bdi").last).to_have_text("<img src=x> & co")
    await host.press("remove")
    await host.press("confirm")
    await pest.shows("The host has removed you")

    heir = await browser.open(link)
    await expect(heir("#people li")).to_have_count(2)
    await host.press("leave-table")
    await expect(heir('[data-action="start"]')).to_be_visible()
    await expect(host('[data-action="new-table"]')).to_be_visible()


async def test_a_finished_or_unknown_table_gets_a_clear_message(site, browser):
    host = site.player()
    closed = await gather([host])
    await host.call("LeaveTable", code=closed)
    tab = await browser.open(site.game_url)
    for code, message in [
        (closed, "That table has closed"),
        ("0000-0000", "No table has that code."),
        ("100%", "That isn\u2019t a code. A table\u2019s code has 8 letters and digits"),
    ]:
        await tab.page.goto(f"{site.game_url}/#/table/{code}")
        await tab.shows(message, within='[role="alert"]')
        await expect(tab("#table-code")).to_have_value(code)


async def test_a_bot_stands_in_for_a_slow_player_until_they_press(site, browser, monkeypatch):
    monkeypatch.setattr(absence, "DAWDLING_SECONDS", 1.5)
    await site.start_game(time_scale=3)
    player = site.player()
    code = await gather([player], bots=7, speed="SPEED_SLOW")
    tab = await browser.open(f"{site.game_url}/#/table/{code}", token=player.token)
    await tab.start("start")
    await expect(tab('[data-seat="south"][data-stand-in]')).to_be_visible()
    await tab.keys.press("p")
    await tab.page.evaluate(NOTE_THE_SEAT_IS_BACK)
    await tab.press("take-back")
    await tab.page.wait_for_function("() => window.seatIsBack")
    await tab.reaches("passing")


async def test_when_only_bots_are_left_they_win_and_no_friend_is_said_to(site, browser):
    players = [site.player(), site.player()]
    code, match_id = await stage_table(
        site, players, 6, lambda match: match.over, lives=1, ending="ENDING_LAST_IN"
    )
    seen = (await players[0].watch(match_id)).table
    assert not seen.HasField("winner")
    last_out = players[seen.results[-1].loser]
    tab = await browser.open(f"{site.game_url}/#/table/{code}", token=last_out.token)
    await tab.shows("The bots win")
    await expect(tab('.standings [data-rank="1"]')).to_have_count(0)


async def test_the_host_sees_who_is_away_and_starts_without_them(site, browser):
    host, absent = site.player(), site.player()
    await site.request("PATCH", "/me", by=absent, json={"name": "Zed"})
    code = await gather([host, absent], bots=2)
    site.calendar.advance(seconds=30)
    tab = await browser.open(f"{site.game_url}/#/table/{code}", token=host.token)
    await tab.shows("Zed is away")
    await tab.press("start")
    await expect(tab(".seat-name b")).to_have_text(["You", "Bot 1", "Bot 2"])


async def test_only_someone_with_a_seat_is_warned_of_it_on_leaving(site, browser):
    await site.start_game(time_scale=0.02)
    people = [site.player(), site.player()]
    code, _ = await stage_table(site, people, 0, lambda match: True)
    for token, words in [(people[0].token, "a bot will play your seat"), (None, "the next match")]:
        tab = await browser.open(f"{site.game_url}/#/table/{code}", token=token)
        await tab.press("exit")
        await tab.shows(words, within=".panel")


async def test_after_a_reload_the_tally_names_a_winner_who_sat_the_last_match_out(site, browser):
    await site.start_game()
    players = [site.player() for _ in range(3)]
    code = await gather(players, lives=1)
    await play_out(seats := await deal_in(players, code))
    winner = players[seats[0].table.winner]
    await site.request("PATCH", "/me", by=winner, json={"name": "Kit 79"})
    await winner.at_table("SitOut", code, sitting_out=True)
    rematch = await players[0].at_table("StartTable", code, after_match_id=seats[0].table.match_id)
    others = [one for one in players if one is not winner]
    await play_out([await one.watch(rematch.match_id) for one in others])
    tab = await browser.open(f"{site.game_url}/#/table/{code}", token=others[-1].token)
    await tab.shows("Kit 79 (1 win)", within="#tally")


async def test_thirteen_are_offered_pig_and_a_fourteenth_may_watch(site, browser):
    people = [site.player() for _ in range(13)]
    code = await gather(people)
    link = f"{site.game_url}/#/table/{code}"
    host = await browser.open(link, token=people[0].token)
    await host.shows("Spoons seats 2 to 12, and this table has 13.")
    await expect(host('[data-action="start"]')).to_be_disabled()
    await host.press("switch-game")
    await expect(host('select[name="game"]')).to_have_value("pig")
    await expect(host('select[name="ending"]')).to_have_value("first-out")
    await host.shows("touch your nose", within="#rule")
    for ending in ("first-out", "last-in"):
        async with host.page.expect_response("**/ConfigureTable"):
            await host('select[name="ending"]').select_option(ending)
        table = await people[0].at_table("GetTable", code)
        await host.shows(f"About {round(table.expected_seconds / 60)} minutes", within="#length")

    late = await browser.open(link)
    await late.shows("That table is full: it seats 13.")
    await late.press("watch")
    await late.shows("13 of 13 seats taken")
    await late.press("sit-out")
    await late.shows("Every seat is taken")
    await host.press("sit-out")
    await late.shows("12 of 13 seats taken")
    await late.press("sit-out")
    await late.shows("13 of 13 seats taken")


async def test_a_face_that_is_picked_is_nobody_elses_and_comes_to_the_next_table(site, browser):
    host = site.player()
    code = await gather([host], game="GAME_PIG")
    tab = await browser.open(f"{site.game_url}/#/table/{code}")
    await tab.shows("Pig seats 3 to 13, and this table has 2.")
    await expect(tab('[data-pick="0"]')).to_be_disabled()
    await tab.page.get_by_role("button", name="Pirate").click()
    await expect(tab('[data-pick="11"]')).to_have_attribute("aria-pressed", "true")
    await host.call("LeaveTable", code=code)
    await expect(tab("#people li")).to_have_count(1)
    await tab('select[name="bots"]').select_option("1")
    await tab.press("add-bot")
    await tab.press("start")
    await expect(tab('[data-seat="south"] .face')).to_have_attribute("data-face", "11")
    await tab.page.goto(f"{site.game_url}/#/table/{await gather([host])}")
    await expect(tab("#people .face").last).to_have_attribute("data-face", "11")


async def test_a_host_who_is_watching_is_told_that_all_have_left_and_ends_the_match(site, browser):
    await site.start_game(time_scale=4)
    host, guest = site.player(), site.player()
    code = await gather([host, guest], bots=3, lives=6)
    await host.at_table("SitOut", code, sitting_out=True)
    seat = await guest.watch((await host.at_table("StartTable", code)).match_id)
    tab = await browser.open(f"{site.game_url}/#/table/{code}", token=host.token)
    await tab.reaches("dealing|passing")
    seat.leave()
    await tab.shows("Everyone has left, so bots are playing.")
    await tab.press("offer-end")
    await tab.press("end-match")
    await tab.shows("ended early, so nobody wins", within="#result")


async def test_an_error_stays_with_its_action(site, browser):
    await site.start_game(time_scale=0.02)
    player = site.player()
    code = await gather([player], bots=1)
    tab = await browser.open(f"{site.game_url}/#/table/{code}", token=player.token)
    for method in ("SitOut", "LeaveTable"):
        await tab.page.route(f"**/{method}", lambda route: route.abort())
    await tab.press("sit-out")
    await tab.shows("you are still in the next match", within='[data-action="sit-out"] + p')
    await player.at_table("StartTable", code)
    for _ in range(2):
        await tab.press("exit")
        await tab.shows("Leave the table?")
        assert await tab("[data-failure]").count() == 0
        await tab.press("confirm")
        await tab.shows("you are still at the table", within=".panel")
        await tab.press("cancel")


async def test_a_clubs_table_has_nicknames_by_its_own_link_and_is_only_for_members(site, browser):
    teacher, ann, bob = site.player(), site.player(), site.player()
    club = await club_of(site, teacher, {"Ann": ann, "Bob": bob})
    club_id = (await (await site.request("GET", f"/clubs/{club}", by=ann)).json())["id"]
    code = (await ann.call("CreateTable", club_id=club_id)).table.code
    link = f"{site.game_url}/#/table/{code}"
    await (await browser.open(link)).shows("only for the members of its club")
    for one in (teacher, bob):
        await one.at_table("JoinTable", code)
    tab = await browser.open(link, token=bob.token)
    await expect(tab("#people b")).to_have_text(["Ann", "Teacher", "Bob"])

    await teacher.at_table("ConfigureTable", code, settings={"lives": 6})
    await teacher.at_table("StartTable", code)
    await expect(tab("#hand")).to_be_attached()
    await site.request("DELETE", f"/clubs/{club}/members/{bob.id}", by=teacher)

    async def has_gone():
        return len((await teacher.at_table("GetTable", code)).people) == 2

    await eventually(has_gone)
    await tab.shows("only for the members of its club")
