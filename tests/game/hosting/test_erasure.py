"""A deletion at the score service reaches the game service's rows, and its memory."""

import pytest

from spoons_game.upkeep import eraser
from spoons_scores import score_service
from tests.support.friends import deal_in, gather, play_out
from tests.support.player import refused
from tests.support.relay import ANYTHING, Relay
from tests.support.search import tables_that_name
from tests.support.site import second_replica
from tests.support.waiting import eventually

ONLY_THE_DELETION = {"scores.deletions"}


async def delete(site, player):
    site.calendar.advance(seconds=1)
    assert (await site.request("DELETE", "/me", by=player)).status == 204
    site.calendar.advance(seconds=1)


async def is_erased(site, player):
    return await tables_that_name(site.database_url, player.id) == ONLY_THE_DELETION


@pytest.mark.parametrize("game_service", ["running", "down"])
async def test_afterwards_only_the_record_of_the_deletion_has_the_id(
    site, monkeypatch, game_service
):
    monkeypatch.setattr(eraser, "ROUND_SECONDS", 0.1)
    await site.start_game()
    leaver, friend = site.player(), site.player()
    await leaver.play()
    practice = (await leaver.play("MODE_PRACTICE")).table.match_id
    await leaver.start("MODE_PRACTICE", idempotency_key="unfinished")
    await site.request("PATCH", "/me", by=leaver, json={"name": "Kit"})
    code = await gather([leaver, friend], bots=1, lives=1)
    await play_out(seats := await deal_in([leaver, friend], code))
    await friend.at_table("RemovePerson", await gather([friend, leaver]), player_id=leaver.id)
    await gather([leaver])
    everywhere = {"game.matches", "game.parties", "scores.results", "scores.entries"}
    everywhere |= {"scores.feed_events"}
    assert await tables_that_name(site.database_url, leaver.id) == {*everywhere, "scores.players"}

    if game_service == "down":
        await site.stop_game()
    await delete(site, leaver)
    if game_service == "down":
        site.calendar.advance(minutes=5)
        await site.start_game()
    await eventually(lambda: is_erased(site, leaver))

    for method in ("GetReplay", "GetChallenge"):
        with refused("NOT_FOUND"):
            await friend.call(method, match_id=practice)
    together = seats[1].table.match_id
    assert (await friend.call("GetReplay", match_id=together)).deals
    assert await site.result_of(together, friend)
    (host,) = (await friend.at_table("GetTable", code)).people
    assert (host.player_id, host.host) == (friend.id, True)


async def test_a_match_that_the_same_token_starts_afterwards_is_kept(site):
    player = site.player()
    await player.play("MODE_PRACTICE")
    await delete(site, player)
    later = (await player.play("MODE_PRACTICE")).table.match_id
    await site.game.eraser.do_round()
    assert [str(row["id"]) for row in await site.sql("SELECT id FROM game.matches")] == [later]
    assert (await site.get("/me", by=player))["matches_played"] == 1


async def test_a_solo_match_in_play_leaves_the_memory_of_whichever_replica_has_it(site):
    async with second_replica(site) as other:
        seat = await other.player().sit_down()
        seat.acknowledges = False
        await delete(site, seat.player)
        await site.game.eraser.do_round()
        await other.game.eraser.do_round()
        assert not other.game.registry.matches
        with refused("UNAVAILABLE"):
            await seat.until_the_end()
        with refused("NOT_FOUND"):
            await seat.player.watch(seat.table.match_id)
    assert await is_erased(site, seat.player)


@pytest.mark.parametrize("owner_hears", ["in time", "after the match"])
async def test_friends_play_on_without_someone_who_deletes_their_data(site, owner_hears):
    players = leaver, friend = site.player(), site.player()
    async with second_replica(site) as other:
        left, seat = await deal_in(players, await gather(players, bots=1, lives=2))
        left.leave()
        await delete(site, leaver)
        await (site if owner_hears == "in time" else other).game.eraser.do_round()
        await play_out([seat])
        await other.game.eraser.do_round()
    assert await is_erased(site, leaver)
    assert await site.result_of(seat.table.match_id, friend)
    if owner_hears == "in time":
        assert [one.player_id for one in seat.table.seats] == ["", friend.id, ""]


async def everything(site, player, friend):
    """A finished match, and a table at which a match is waiting. Gives the first one's id."""
    match_id = (await player.play("MODE_PRACTICE")).table.match_id
    await friend.at_table("StartTable", await gather([friend, player]))
    await player.call("CreateTable")
    return match_id


@pytest.mark.parametrize("minutes_ahead", [-20, 4])
async def test_the_games_clock_may_differ_from_the_score_services(site, minutes_ahead):
    await site.stop_game()
    async with second_replica(site) as game:
        game.calendar.advance(minutes=minutes_ahead)
        player, friend = game.player(), game.player()
        await everything(game, player, friend)
        await delete(site, player)
        await game.game.eraser.do_round()
        assert await is_erased(site, player)

        later = await everything(game, player, friend)
        await game.game.eraser.do_round()
        assert await site.result_of(later, player)
        assert await places_of(site, player) == (2, 2)


async def places_of(site, player):
    """How many matches, and how many tables."""
    matches = await site.sql("SELECT FROM game.matches WHERE $1 = ANY(players)", player.id)
    tables = await site.sql("SELECT FROM game.parties WHERE $1 = ANY(people)", player.id)
    return len(matches), len(tables)


async def test_a_clock_that_is_set_back_saves_nothing_old_and_erases_nothing_new(site):
    player, friend = site.player(), site.player()
    await delete(site, await with_a_name(site))
    await everything(site, player, friend)
    await site.game.eraser.do_round()
    site.calendar.advance(minutes=-11)
    await delete(site, player)
    await site.game.eraser.do_round()
    assert await is_erased(site, player)

    site.calendar.advance(minutes=-11)
    later = await everything(site, player, friend)
    await site.game.eraser.do_round()
    assert await site.result_of(later, player)
    assert await places_of(site, player) == (2, 2)


async def with_a_name(site):
    player = site.player()
    await site.request("PATCH", "/me", by=player, json={"name": "Kit"})
    return player


async def test_with_the_score_service_down_a_start_goes_by_the_last_deletion_that_was_read(site):
    returner, leaver = await with_a_name(site), site.player()
    await delete(site, returner)
    await site.game.eraser.do_round()
    await site.stop_scores()
    await site.start_game()
    for player, minutes in ((returner, -30), (leaver, 60)):
        site.calendar.advance(minutes=minutes)
        await player.start("MODE_PRACTICE")
    site.calendar.advance(minutes=-30)
    await site.start_scores()
    await delete(site, leaver)
    await site.start_game()
    await site.game.eraser.do_round()
    assert [await places_of(site, player) for player in (returner, leaver)] == [(1, 0), (0, 0)]


async def test_a_start_does_not_wait_for_a_score_service_that_is_silent(site):
    async with Relay(int(site.scores_grpc.rpartition(":")[2])) as relay:
        site.scores_grpc = f"127.0.0.1:{relay.port}"
        await site.start_game()
        await site.game.eraser.do_round()
        held = relay.hold_next(ANYTHING)
        assert (await site.player().start()).ranked
        (await held).release()


@pytest.mark.parametrize("restarts", [False, True])
async def test_a_start_that_commits_just_after_a_round_is_not_missed(site, restarts):
    player = site.player()
    await player.start()
    await site.sql("CREATE TABLE on_its_way AS SELECT * FROM game.matches")
    for one in (player, await with_a_name(site)):
        await delete(site, one)
        site.calendar.advance(hours=1)
        await site.game.eraser.do_round()
    await site.sql("INSERT INTO game.matches SELECT * FROM on_its_way")
    if restarts:
        await site.start_game()
    await site.game.eraser.do_round()
    assert await is_erased(site, player)


async def test_a_deletion_is_not_read_again_for_ever(site, monkeypatch):
    monkeypatch.setattr(eraser, "OVERLAP_ROUNDS", 2)
    await site.start_game()
    await delete(site, await with_a_name(site))
    for _ in range(4):
        await site.game.eraser.do_round()
    newest = await site.sql("SELECT deleted_at FROM scores.deletions")
    assert await site.sql("SELECT DISTINCT read_until FROM game.cursors") == newest


async def test_someone_who_has_just_deleted_their_data_is_not_dealt_in(site):
    host, leaver = people = site.player(), site.player()
    code = await gather(people, bots=1)
    await delete(site, leaver)
    await host.at_table("StartTable", code)
    await site.game.eraser.do_round()
    assert await is_erased(site, leaver)


async def test_someone_who_was_removed_from_a_table_stays_out_after_deleting_their_data(site):
    host, pest = people = site.player(), site.player()
    code = await gather(people)
    await host.at_table("RemovePerson", code, player_id=pest.id)
    await delete(site, pest)
    await site.game.eraser.do_round()
    assert await is_erased(site, pest)
    with refused("PERMISSION_DENIED"):
        await pest.at_table("JoinTable", code)


async def test_rows_that_have_no_latest_deletion_go_by_their_times(site):
    player, friend = site.player(), site.player()
    await everything(site, player, friend)
    await site.sql("UPDATE game.matches SET latest_deletion = NULL")
    await site.sql("UPDATE game.parties SET latest_deletion = NULL, joined_after = NULL")
    await delete(site, player)
    await site.game.eraser.do_round()
    assert await is_erased(site, player)


async def test_more_deletions_than_fit_one_reply_are_all_followed(site, monkeypatch):
    monkeypatch.setattr(score_service, "MAX_BATCH", 2)
    players = [site.player() for _ in range(5)]
    for player in players:
        await player.start()
        await site.request("DELETE", "/me", by=player)
    await site.game.eraser.do_round()
    assert await site.sql("SELECT id FROM game.matches") == []
