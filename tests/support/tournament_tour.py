"""Brings up every screen of a tournament, with the longest names, and yields its name."""

from playwright.async_api import expect

from tests.support.made_up_views import MADE_UP_STREAM, STAGES, made_up, nicknames, show
from tests.support.tournaments import Room


async def in_a_tournament(site, tab, player):
    site.calendar.run()
    await site.start_game(time_scale=100)
    room = await Room().open(site, {"W" * 24: player, "Kit": site.player()}, rounds=1)
    club = f"{site.game_url}/#/club/{room.code}"
    await room.enter()
    await room.direct(start=True)
    await room.reaches("podium")
    await site.start_game(time_scale=0.02)  # So that each moment holds still.
    room.id = (await room.call(room.teacher, "CreateTournament")).tournament.id
    await tab.page.goto(f"{club}/board")
    await expect(tab('[data-action="enter"]')).to_be_visible()
    await expect(tab("#tournaments")).to_be_visible()
    yield "board, with tournaments"
    await tab("#tournaments a").click()
    await tab("#every-table summary").click()
    yield "a tournament's standings"
    await tab.page.goto(club)
    await expect(tab("#own")).to_be_visible()
    await room.direct(start=True)
    await tab.reaches("dealing")
    yield "a round's table"

    await tab.page.add_init_script(MADE_UP_STREAM)
    await tab.page.reload()
    names = ["W" * 24, *nicknames(29)]
    for stage in ("lobby", "standings", "final", "podium"):
        await show(tab, made_up(stage, names, wall=False, place=1))
        yield f"entrant, {stage}"
    await tab.page.goto(f"{club}/wall")
    await expect(tab(".wall")).to_be_visible()
    for stage in STAGES:
        await show(tab, made_up(stage, names))
        yield f"wall, {stage}"
        if stage == "lobby":
            await tab.press("host")
            yield "wall, managing"
            await tab.press("close")
