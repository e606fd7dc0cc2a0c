"""Pig, thirteen seats, a club's table and ending a match, through the service."""

import asyncio
import json

import pytest

from spoons.game.v1 import table_pb2 as table
from spoons_game.results import rosters
from tests.support.clubs import club_of
from tests.support.friends import deal_in, gather, play_out
from tests.support.player import points_by_the_rules, refused
from tests.support.processes import SPOONS
from tests.support.site import second_replica
from tests.support.waiting import eventually


async def test_thirteen_play_pig_and_its_results_and_replay_say_so(site, processes):
    family = [site.player(socket=True) for _ in range(13)]
    code = await gather(family, lives=1)
    assert not (await family[0].at_table("GetTable", code)).expected_seconds
    with refused("FAILED_PRECONDITION", "play Pig"):
        await family[0].at_table("StartTable", code)
    await family[4].at_table("ChooseFace", code, face=15)
    lobby = await family[0].at_table("ConfigureTable", code, settings={"game": "GAME_PIG"})
    assert (lobby.settings.ending, lobby.expected_seconds) == (table.ENDING_FIRST_OUT, 21)
    await play_out(seats := await deal_in(family, code))

    last, faces = seats[0].table, [0, 1, 2, 3, 15, *range(5, 13)]
    assert (last.game, last.no_stock, [one.face for one in last.seats]) == (
        table.GAME_PIG,
        True,
        faces,
    )
    results = (await site.get(f"/results/{last.match_id}"))["results"]
    assert [one["points"] for one in results] == [points_by_the_rules(one.table) for one in seats]
    assert {(one["game"], one["ending"], one["finished"]) for one in results} == {
        ("pig", "first-out", True)
    }
    assert [one["seat"] for one in results if one["won"]] == [last.winner]
    replay = await site.player().call("GetReplay", match_id=last.match_id)
    assert (replay.game, replay.ending, replay.winner) == (last.game, last.ending, last.winner)
    assert (replay.deals[0].no_stock, replay.faces) == (True, dict(enumerate(faces)))
    show = (SPOONS, "matches", "show", last.match_id, "--database-url", site.database_url)
    shown = json.loads(await processes.run(*show, "--format", "json"))
    assert (shown["game"], shown["ending"], shown["winner"]) == ("pig", "first-out", last.winner)


async def test_one_person_plays_pig_against_bots_and_it_is_no_best_at_spoons(site):
    player = site.player()
    started = await player.start("MODE_PRACTICE", game="GAME_PIG")
    assert (await player.call("ListUnfinished")).matches[0].game == table.GAME_PIG
    await play_out([seat := await player.watch(started.match_id)])
    assert len(seat.table.reviews) == len(seat.table.results)
    assert (await site.result_of(started.match_id, player))["game"] == "pig"
    assert (await site.get(f"/players/{player.id}"))["best_points"] == 0
    assert (await player.call("GetChallenge", match_id=started.match_id)).game == table.GAME_PIG
    with refused("INVALID_ARGUMENT", "always Spoons"):
        await player.start(game="GAME_PIG")
    with refused("INVALID_ARGUMENT", "the game is not one"):
        await player.start("MODE_PRACTICE", game=9)


async def test_someone_who_finds_the_table_full_may_watch(site):
    code, late = await gather([site.player() for _ in range(13)]), site.player()
    with refused("OUT_OF_RANGE", "you can watch"):
        await late.at_table("JoinTable", code)
    assert (await late.at_table("JoinTable", code, watch=True)).people[13].sitting_out
    assert (await late.at_table("JoinTable", code)).people[13].sitting_out


@pytest.mark.parametrize("watched", [True, False])
async def test_the_host_ends_a_match_from_any_replica(site, watched):
    await site.start_game(time_scale=1)
    host, guest = friends = [site.player(), site.player()]
    code = await gather(friends)
    match_id = (await host.at_table("StartTable", code)).match_id
    seat = watched and await guest.watch(match_id)
    with refused("PERMISSION_DENIED", "only the host"):
        await guest.at_table("EndMatch", code, match_id=match_id)
    async with second_replica(site) as other:
        await other.player(host.token).at_table("EndMatch", code, match_id=match_id)
        await eventually(lambda: site.sql("SELECT 1 FROM game.matches WHERE finished_at NOTNULL"))
    if seat:
        await seat.until(lambda: seat.over)
        assert not seat.table.HasField("winner")
    await host.at_table("StartTable", code, after_match_id=match_id)
    assert (await host.at_table("EndMatch", code, match_id=match_id)).in_play


@pytest.fixture
async def school(site, monkeypatch):
    """A pupil has made the club's table, and another has come by its code."""
    monkeypatch.setattr(rosters, "_FRESH_SECONDS", 0)
    teacher, kit, sam = people = [site.player() for _ in range(3)]
    club = await site.get(
        f"/clubs/{await club_of(site, teacher, {'Kit': kit, 'Sam': sam})}", by=kit
    )
    code = (await kit.call("CreateTable", club_id=club["id"])).table.code
    assert (await sam.at_table("JoinTable", code)).club_id == club["id"]
    return club["id"], code, *people


def hosts(lobby):
    return [one.player_id for one in lobby.people if one.host]


async def test_a_clubs_table_is_for_its_members_and_its_organiser_is_host(site, school):
    club_id, code, teacher, kit, _ = school
    for call, fields in (("JoinTable", {"code": code}), ("CreateTable", {"club_id": club_id})):
        with refused("PERMISSION_DENIED", "members of a club"):
            await site.player().call(call, **fields)
    assert hosts(await teacher.at_table("JoinTable", code)) == [teacher.id]
    site.calendar.advance(seconds=100)
    await kit.at_table("GetTable", code)
    site.calendar.advance(seconds=16)
    assert hosts(await kit.at_table("GetTable", code)) == [kit.id]
    with refused("PERMISSION_DENIED", "cannot be removed"):
        await kit.at_table("RemovePerson", code, player_id=teacher.id)
    assert hosts(await teacher.at_table("GetTable", code)) == [teacher.id]
    assert hosts(await kit.at_table("GetTable", code)) == [teacher.id]


async def test_a_pupil_who_is_removed_from_the_club_leaves_its_table_and_its_match(site, school):
    club_id, code, teacher, kit, sam = school
    stays, goes = await deal_in([kit, sam], code)
    staying = asyncio.create_task(stays.until(lambda: stays.table.seats[1].stand_in))
    await site.request("DELETE", f"/clubs/{club_id}/members/{sam.id}", by=teacher)
    assert [one.player_id for one in (await kit.at_table("GetTable", code)).people] == [kit.id]
    goes.acknowledges = False
    with refused("UNAVAILABLE"):
        await goes.until_the_end()
    await staying
    with refused("NOT_FOUND"):
        await sam.watch(goes.table.match_id)
    for call in ("GetTable", "JoinTable"):
        with refused("PERMISSION_DENIED"):
            await sam.at_table(call, code)


async def test_a_clubs_table_outlasts_the_score_service_and_the_club(site, school):
    club_id, code, teacher, kit, sam = school
    await site.stop_scores()
    assert len((await sam.at_table("JoinTable", code)).people) == 2
    with refused("UNAVAILABLE", "score service"):
        await teacher.at_table("JoinTable", code)
    await site.start_scores()
    await site.request("DELETE", f"/clubs/{club_id}", by=teacher)

    async def is_an_ordinary_table():
        lobby = await kit.at_table("GetTable", code)
        return not lobby.club_id and len(lobby.people) == 2

    await eventually(is_an_ordinary_table)
