"""Tours that between them bring up every screen, with the longest names, and yield its name."""

import asyncio
from dataclasses import replace

from playwright.async_api import expect

from simulation.pupils import Habits
from spoons_game.bots.pace import Pace
from spoons_game.par.modelled_player import EXPERT
from tests.support.clients import daily, player_id, practice
from tests.support.clubs import club_of, key_of
from tests.support.friends import gather, stage_table
from tests.support.staging import finished, forty_days, played_as, stage

# The longest that Swahili makes of a generated name.
LONGEST_GENERATED = "Happy Hedgehog 88"
CLASS = """Amina Baraka Chloe Daniel Esther Farah Grace Hassan Imani Jonah Kioko Leila Mateo Neema
    Omar Priya Quinn Rehema Sam Tariq Uma Victor Wanjiku Xin Yusuf Zawadi Ada Ben Zoë""".split()  # noqa: SIM905
BEGINNER = Habits(Pace(1300, 1150))


async def with_long_name(site, number):
    """Every third has a generated one."""
    player = site.player(f"{number:026}")
    await site.request("PATCH", "/me", by=player, json={"name": "W" * 24})
    if number % 3 == 2:
        change = "UPDATE scores.players SET chosen_name = NULL, generated_name = $1 WHERE id = $2"
        await site.sql(change, LONGEST_GENERATED, player.id)
    return player


async def _visit(site, tab, address, selector):
    await tab.page.goto(address if "//" in address else f"{site.game_url}/#/{address}")
    await expect(tab(selector).first).to_be_visible()


async def playing_alone(site, tab, player):
    await _visit(site, tab, "", '[data-action="learn"]')
    yield "first visit"
    await _visit(site, tab, "learn", "#lesson")
    yield "lesson"
    await tab.keys.press("Space")
    yield "lesson, with its longest hint"
    await site.start_game(time_scale=0.02)  # So that each moment holds still.
    for moment, selector in [
        ("busy", ".callout"),
        ("a seat out", ".out"),
        ("deal over", ".showdown"),
    ]:
        await _visit(site, tab, await stage(site, player, moment, "MODE_PRACTICE"), selector)
        yield moment
    await tab.keys.press("p")
    await tab.reaches("paused")
    yield "paused"
    await _visit(site, tab, f"match/{player_id(1)}", '.panel[data-link="missing"]')
    yield "missing match"
    await site.start_game(time_scale=4)
    await site.record(*(daily(number, "S" * (number % 9) + "LLL") for number in range(30)))
    await site.record(*(daily(player.id, day=f"2026-12-{day}") for day in (23, 24)))
    await _visit(site, tab, await stage(site, player, "about to win"), "#hand")
    await tab.play()
    await expect(tab("#result [inert]")).to_have_count(0)
    await expect(tab(".histogram")).to_be_attached()
    yield "result"
    for action in ("breakdown", "share"):
        await tab.press(action)
    await expect(tab("#shared")).to_be_visible()
    yield "result, unfolded and shared"
    await _visit(site, tab, f"daily/{player_id(8)}", "#verdict")
    yield "a friend's Daily, played"
    await _visit(site, tab, "", "#next-daily")
    yield "home"


async def around_the_game(site, tab, player):
    rivals = [await with_long_name(site, number) for number in (1, 2, 3)]
    await site.record(*(daily(number, "S" * (number % 9) + "LLL") for number in range(6)))
    await site.record(*(daily(one.id, "F" * 9) for one in (player, *rivals[:2])))
    sent, received = await finished(site, player), await finished(site, rivals[0])
    await site.record(
        practice(player.id, "SSSSSLSSLSS", matchId=sent),
        practice(rivals[0].id, "SSSSSLSSLSS", matchId=received),
        *(practice(one.id, "SFLLL", challengeOf=sent) for one in rivals),
    )
    await site.request("POST", "/me/friends", by=player, json={"players": [rivals[2].id]})
    await tab.page.reload()
    for name, address, selector in [
        ("board", "leaderboard/today/me", "[data-me]"),
        ("friend", f"friend/{rivals[1].id}", '[data-action="copy"]'),
        ("friends board", "leaderboard/this-week/friends", "#not-played"),
        ("statistics", "stats", ".lines-list .link"),
        ("a friend's Daily", f"daily/{rivals[0].id}", ".to-beat"),
        ("menu", "menu", ".places"),
        ("archive", "archive", ".calendar"),
        ("help", "help", "#points-table"),
        ("replay", f"replay/{received}", "#replay bdi:text('WWW')"),
        ("challenge received", f"challenge/{received}", '[data-action="accept"]'),
        ("challenge sent", f"challenge/{sent}", "#answers"),
        ("privacy", "privacy", "#contact"),
        ("broken link", "leaderboard/2026-02-31", "[data-refusal]"),
        ("settings", "settings", "#name"),
    ]:
        await _visit(site, tab, address, selector)
        yield name
    for action in ("show-code", "delete"):
        await tab.press(action)
    yield "settings, asking"
    await site.record(practice(player.id, "SLLL", challengeOf=received))
    await _visit(site, tab, f"challenge/{received}", "#verdict")
    yield "challenge answered"
    await site.request("DELETE", "/me", by=player)
    await _visit(site, tab, "", "#deleted")
    yield "home, after a deletion elsewhere"
    await site.stop_scores()
    await _visit(site, tab, "stats", "[data-failure]")
    yield "failure"
    await _visit(site, tab, "", ".trouble")
    yield "home, in trouble"


async def getting_better(site, tab, player):
    await site.record_par("2026-12-25", "FFFSSSSLLL")
    await _visit(site, tab, "leaderboard", "#par")
    yield "empty board"
    await _visit(site, tab, f"match/{await played_as(site, player, BEGINNER, b'1')}", "#rank")
    await expect(tab("#result [inert]")).to_have_count(0)
    yield "first loss"
    again = await played_as(
        site, player, replace(BEGINNER, breaks_its_set=0.15), b"1", "MODE_PRACTICE"
    )
    await _visit(site, tab, f"match/{again}", '[data-action="way-up"]')
    await tab("[data-review]").first.click()
    yield "second loss"
    await _visit(site, tab, f"replay/{again}", "#moments")
    yield "replay with marks"
    won = await played_as(site, player, Habits(EXPERT.pace), b"1", "MODE_PRACTICE")
    await _visit(site, tab, f"match/{won}", "#bests")
    await expect(tab("#result [inert]")).to_have_count(0)
    yield "first win"
    await forty_days(site, player)
    rival = await with_long_name(site, 1)
    await forty_days(site, rival)
    for name, address, selector in [
        ("day 40", "stats", ".plot"),
        ("day 40, over 90 days", "stats/90", "[data-dense]"),
        ("archive with points", "archive", "[data-points]"),
        ("player", f"player/{rival.id}", '[data-action="add-friend"]'),
    ]:
        await _visit(site, tab, address, selector)
        yield name
    await tab.press("report")
    yield "report"
    await tab.page.clock.install()
    await _visit(site, tab, "drill", "#drill")
    yield "drill"
    await tab.page.clock.fast_forward(30_000)
    await expect(tab('[data-action="again"]')).to_be_enabled()
    yield "drill's end"


async def in_a_club(site, tab, player):
    await _visit(site, tab, "club", '[data-action="new-club"]')
    yield "new club"
    pupils = {name: site.player() for name in [*CLASS, "W" * 24]}
    first, second, *_, last = pupils.values()
    await _visit(site, tab, f"club/{await club_of(site, first, name='W' * 24)}", "#nickname")
    yield "invitation"
    code = await club_of(site, player, pupils)
    await site.record_par("2026-12-25", "FFFSSSSLLL")
    players = [*list(pupils.values())[:22], last]
    await site.record(
        *(daily(one.id, "F" * (n % 8) + "S" * (n % 2) + "LLL") for n, one in enumerate(players))
    )
    await site.request("PUT", f"/clubs/{code}/table", by=first, json={"code": "00000000"})
    await site.request("DELETE", f"/clubs/{code}/members/{second.id}", by=player)
    await tab.page.evaluate(
        "(others) => { localStorage['spoons.others'] = others }", f"{last.token},{second.token}"
    )
    await tab.page.reload()
    for name, address, selector, presses in [
        ("club's board", f"club/{code}", "#par", ["#range summary"]),
        ("club's invite", f"club/{code}/invite", ".qr", ['[data-action="make-key"]']),
        ("club's members", f"club/{code}/members", "#people", ["#removed summary", "li .round"]),
        ("club's settings", f"club/{code}/settings", "form", ['[data-action="replace-code"]']),
        ("projector", f"club/{code}/projector", "#ranks li", []),
        ("players", "players", ".player:nth-of-type(3) bdi", ['[data-action="forget"]']),
        ("home, in a club", "", '[data-action="clubs"] bdi', []),
    ]:
        await _visit(site, tab, address, selector)
        for control in presses:
            await tab(control).last.click()
        yield name


async def in_a_frame(site, tab, player):
    pupils = {name: site.player() for name in [*CLASS, "W" * 24]}
    _, key = await key_of(site, await club_of(site, player, pupils, name="W" * 24), player)
    played = [player, *list(pupils.values())[-12:]]
    await site.record(*(daily(one.id, "F" * (n % 8) + "LLL") for n, one in enumerate(played)))
    for name, view, selector in [
        ("framed game", "play", '[data-action="new-game"]'),
        ("framed board", "board/today", "#ranks li"),
        ("framed club", f"club/{key}/this-week", "h1 bdi"),
        ("wall by key", f"wall/{key}/today", "#projector #ranks li"),
    ]:
        await _visit(site, tab, f"{site.game_url}/embed.html#/{view}", selector)
        yield name


def _busy(match):
    circle = match.deal.circle
    passing = match.deal.spoons.first_gone_at is None and len(circle.discards) > 3
    return passing and len(circle.hands[0]) == 5


def _another_deals(match):
    return match.deal.circle.dealer != 0 and 0 in match.deal.circle.hands and _busy(match)


def _noses(match):
    return len(match.results) > 2 and len(match.deal.spoons.grabs) == 2


async def with_friends(site, tab, player):
    friends = [await with_long_name(site, number) for number in range(1, 6)]
    await _visit(site, tab, "table/00000000", "[data-refusal]")
    yield "wrong code"
    code = await gather([player, *friends[:2]], game="GAME_PIG", bots=1)
    site.calendar.advance(seconds=30)
    await _visit(site, tab, f"table/{code}", '[data-action="start"] bdi')
    await tab("#faces summary").click()
    await tab.shows("Pig", within="#misfit")
    yield "lobby"
    tables = [
        ("2 seats", [player, friends[1]], 0, 3, _busy, ".callout"),
        ("4 seats", [player, *friends[:3]], 0, 3, _busy, ".callout"),
        ("5 seats", [player, *friends[:3]], 1, 3, _another_deals, ".callout"),
        ("8 seats", [player, *friends], 2, 6, _another_deals, ".callout"),
        ("7 seats, watched", friends, 2, 2, _busy, ".callout"),
        ("12 seats", [player, *friends], 6, 3, lambda match: True, ".callout"),
        ("8 hands", [player, *friends], 2, 3, lambda match: match.results, ".showdown"),
    ]
    async for name in _at_tables(site, tab, player, "GAME_SPOONS", tables):
        yield name


async def playing_pig(site, tab, player):
    friends = [await with_long_name(site, number) for number in range(1, 6)]
    tables = [
        ("Pig, 4 seats", [player, *friends[:3]], 0, 6, _noses, ".callout"),
        ("Pig, 13 seats", [player, *friends], 7, 6, _noses, ".callout"),
        ("Pig, 13 hands", [player, *friends], 7, 6, lambda match: match.results, ".showdown"),
        ("Pig, standings", [player, *friends], 7, 2, lambda match: match.over, "#why-won"),
    ]
    async for name in _at_tables(site, tab, player, "GAME_PIG", tables):
        yield name


async def _at_tables(site, tab, player, game, tables):
    await site.start_game(time_scale=0.02)  # So that each moment holds still.
    for name, people, bots, lives, reached, selector in tables:
        code, match_id = await stage_table(site, people, bots, reached, lives=lives, game=game)
        seats = [await one.watch(match_id) for one in people if one is not player]
        keeping = [asyncio.create_task(seat.until_the_end()) for seat in seats]
        await _visit(site, tab, f"table/{code}", selector)
        await expect(tab("#table")).not_to_contain_text("Player 2")
        yield name
        for task in keeping:
            task.cancel()
