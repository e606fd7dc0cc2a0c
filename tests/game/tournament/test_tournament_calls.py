"""Tournaments, through both services."""

import asyncio
import csv
import sys
from datetime import timedelta

import pytest

from spoons.game.v1 import table_pb2 as table
from spoons.game.v1 import tournament_pb2 as pb
from spoons_game.results import rosters
from spoons_game.tournament import tournament as rules
from tests.support.clubs import join
from tests.support.player import refused
from tests.support.processes import ROOT
from tests.support.search import tables_that_name
from tests.support.site import Site
from tests.support.tournaments import Room, points_by_the_replays
from tests.support.waiting import eventually


@pytest.fixture(autouse=True)
def in_a_hurry(site, monkeypatch):
    monkeypatch.setattr(rules, "SETTLING", timedelta(0))
    monkeypatch.setattr(rosters, "_FRESH_SECONDS", 0.2)
    site.calendar.run()


async def test_a_room_plays_to_the_podium_and_only_its_club_is_told(site):
    await site.start_game(time_scale=40)
    room = await Room().open(site, 7, rounds=2, game="GAME_PIG")
    *early, late = room.pupils
    await room.enter(early)
    async with room.playing() as tasks:
        starts = await asyncio.gather(room.direct(start=True), room.direct(start=True))
        assert [len(one.tournament.tables) for one in starts] == [2, 2]
        assert not (await room.call(late, "EnterTournament")).part.match_id
        played = await asyncio.gather(*tasks)
    podium = await room.reaches("podium")

    assert [len([one for one in view.part.rounds if one.round]) for view, _ in played] == [
        2
    ] * 6 + [1]
    last = played[0][1][0]
    assert (last.mode, last.ending, last.table_code) == (
        table.MODE_TOURNAMENT,
        table.ENDING_BELL,
        "",
    )
    rounds = {one.match_id for view, _ in played for one in view.part.rounds if one.round}
    points = await points_by_the_replays(room.teacher, rounds)
    assert sum(points.values())
    assert {one.name: one.points for one in podium.entrants if one.points} == points
    finalists, rest = podium.entrants[:4], podium.entrants[4:]
    assert [(one.rank, one.finalist) for one in finalists] == [(n, True) for n in (1, 2, 3, 4)]
    assert min(one.points for one in finalists) >= rest[0].points >= rest[1].points
    final = next(seen[-1] for view, seen in played if view.part.entrant.finalist)
    order = [final.winner, *reversed([deal.loser for deal in final.results])]
    assert [final.seats[seat].player_id for seat in order] == [one.player_id for one in finalists]

    path = f"/clubs/{room.club_id}/tournaments"
    (kept,) = (await site.get(path, by=late))["tournaments"]
    assert (kept["id"], kept["game"], kept["entrants"]) == (room.id, "pig", 7)
    entries = (await site.get(f"{path}/{room.id}", by=late))["entries"]
    shown = [(one.rank, one.name, one.points) for one in podium.entrants]
    assert [(one["rank"], one["name"], one["points"]) for one in entries] == shown
    sheet = await site.request("GET", f"{path}/{room.id}?format=csv", by=late)
    rows = csv.DictReader((await sheet.text()).splitlines())
    assert [(int(one["rank"]), one["name"], int(one["points"])) for one in rows] == shown
    assert len((await site.get("/me/data", by=late))["tournaments"]) == 1

    stranger = site.player()
    await site.get(path, by=stranger, status=404)
    await site.get(f"/clubs/{room.code}/tournaments/{room.id}", by=stranger, status=403)
    assert await site.sql("SELECT 1 FROM scores.results") == []
    with refused("NOT_FOUND"):
        await stranger.call("GetReplay", match_id=final.match_id)

    again = (await room.call(room.teacher, "CreateTournament", again=True)).tournament
    assert (again.stage, again.settings) == (pb.STAGE_LOBBY, podium.settings)
    assert [(one.rank, one.points) for one in again.entrants] == [(0, 0)] * 7

    await site.request("DELETE", "/me", by=late)
    await site.game.eraser.do_round()
    await site.game.eraser.do_round()
    site.calendar.advance(minutes=2)

    async def is_forgotten():
        await site.game.housekeeping.do_round()
        return await tables_that_name(site.database_url, late.id) == {"scores.deletions"}

    await eventually(is_forgotten)
    assert len((await site.get(f"{path}/{room.id}", by=room.teacher))["entries"]) == 6


async def test_only_members_take_part_and_only_organisers_give_orders(site):
    room = await Room().open(site, 2)
    kit, sam = room.pupils
    with refused("NOT_FOUND", "no club with that id"):
        await room.call(site.player(), "EnterTournament")
    with refused("PERMISSION_DENIED", "only an organiser"):
        await room.direct(kit, start=True)
    with refused("FAILED_PRECONDITION", "needs someone"):
        await room.direct(start=True)
    for bad, cause in (({"settings": {"rounds": 9}}, "1 to 8 rounds"), ({}, "give one order")):
        with refused("INVALID_ARGUMENT", cause):
            await room.direct(**bad)
    assert (await room.call(room.teacher, "CreateTournament")).tournament.id == room.id
    await room.enter()
    await room.direct(remove=sam.id)
    assert (await room.call(sam, "GetTournament")).part.removed
    with refused("PERMISSION_DENIED", "removed you"):
        await room.enter([sam])
    await room.direct(call_off=True)
    with refused("FAILED_PRECONDITION", "no tournament on"):
        await room.enter([kit])


async def test_one_entrant_plays_with_bots_and_a_table_that_nobody_is_at_ends_by_the_clock(site):
    room = await Room().open(site, 1, rounds=3)
    await room.enter()
    await room.direct(hold=True)
    (only,) = (await room.direct(start=True)).tournament.tables
    assert [bool(seat.player_id) for seat in only.seats] == [True, False, False, False]
    await room.reaches("standings")
    assert await site.sql("SELECT 1 FROM game.matches WHERE finished_at IS NULL") == []
    async with room.playing():
        await room.direct(go_to_final=True)
        podium = await room.reaches("podium")
    assert (podium.round, [(one.rank, one.points) for one in podium.entrants]) == (1, [(1, 0)])


async def test_the_wall_on_another_replica_shows_grabs_and_no_card(site):
    await site.start_game(time_scale=20)
    room = await Room().open(site, 4, rounds=1, game="GAME_PIG")
    async with Site(site.database_url) as other, room.playing():
        other.scores_grpc, other.calendar = site.scores_grpc, site.calendar
        await other.start_game(time_scale=20)
        await room.enter()
        await room.direct(start=True)

        def has_seen_a_deal_end(now):
            seats = now.tables[0].seats if now.tables else ()
            grabs = sum(seat.HasField("grab") for seat in seats)
            return (grabs, sum(seat.lost for seat in seats)) == (3, 1) and now.entrants[0].points

        seen = await room.until(has_seen_a_deal_end, other.player(room.teacher.token))
    assert not any(one.away for one in seen.entrants)


async def one_table_at_real_speed(site, pupils):
    await site.start_game(time_scale=1)
    room = await Room().open(site, pupils)
    await room.enter()
    await room.direct(start=True)
    return room, (await room.call(room.pupils[0], "GetTournament")).part.match_id


async def test_the_wall_shows_a_table_as_it_was_when_it_left_memory(site):
    room, match_id = await one_table_at_real_speed(site, 1)
    seat = await room.pupils[0].watch(match_id)
    await room.until(lambda now: now.tables and now.tables[0].deal and not has_stand_in(now))
    seat.leave()
    async with asyncio.timeout(20):
        await room.until(has_stand_in)


def has_stand_in(tournament):
    return any(seat.stand_in for seat in tournament.tables[0].seats)


async def test_a_pupil_who_is_removed_loses_their_seat_and_a_deleted_club_ends_it_all(site):
    room, match_id = await one_table_at_real_speed(site, 3)
    stays, goes = [await one.watch(match_id) for one in room.pupils[:2]]
    assert stays.table.countdown_ms > 3000
    stays.acknowledges = goes.acknowledges = False
    await site.request("DELETE", f"/clubs/{room.code}/members/{goes.player.id}", by=room.teacher)
    with refused("UNAVAILABLE"):
        await goes.until_the_end()
    with refused("NOT_FOUND"):
        await goes.player.watch(match_id)
    assert (await room.until(lambda now: now.entrant_count == 2)).stage == pb.STAGE_ROUND

    await site.request("DELETE", f"/clubs/{room.code}", by=room.teacher)
    with refused("NOT_FOUND"):
        await room.reaches("podium")
    await stays.until(lambda: stays.over)
    await eventually(lambda: site.sql("SELECT 1 FROM game.tournaments WHERE due_at IS NULL"))


async def test_it_is_admitted_whole_or_not_at_all(site):
    await site.start_game(time_scale=1, max_matches=2)
    room = await Room().open(site, 8)
    await room.enter()
    other = await site.player().sit_down("MODE_PRACTICE")
    with refused("RESOURCE_EXHAUSTED", "limit of 2 matches"):
        await room.direct(start=True)
    other.leave()
    await eventually(
        lambda: not site.game.registry.matches[other.table.match_id].live.standing.is_watched
    )
    await room.direct(start=True)
    for _ in range(2):
        await site.player().sit_down("MODE_PRACTICE")
    for pupil in room.pupils:
        await pupil.watch((await room.call(pupil, "GetTournament")).part.match_id)


async def test_organisers_do_not_count_toward_a_clubs_members(site, monkeypatch):
    monkeypatch.setattr("spoons_scores.clubs.club.MAX_MEMBERS", 3)
    room = await Room().open(site, 3)
    assert (await join(site, room.code, site.player(), "One more")).status == 409


async def test_the_example_bot_enters_one(site, processes):
    room = await Room().open(site, 0, rounds=1, game="GAME_PIG")
    bot = await processes.start(sys.executable, ROOT / "examples/bot.py", site.game_url, room.code)
    await room.until(lambda now: now.entrant_count)
    await room.direct(start=True)
    assert await bot.ends() == 0, bot.output
    (own,) = (await room.reaches("podium")).entrants
    assert bot.output == f"Came in place 1, with {own.points} points.\n"
