"""Tables for friends, through the service."""

import asyncio
import re
from contextlib import nullcontext

import pytest

from spoons.game.v1 import game_pb2 as pb
from spoons.game.v1 import table_pb2 as table
from spoons_game.hosting import hosted_match
from spoons_game.rules.cards import DECK
from tests.support.friends import deal_in, gather, play_out
from tests.support.player import points_by_the_rules, refused
from tests.support.search import tables_that_name
from tests.support.site import second_replica
from tests.support.waiting import eventually


@pytest.fixture
def friends(site):
    return [site.player() for _ in range(3)]


def cards_shown(events):
    """Every card in any field, but for the hands of deals that are over."""
    shown = set()
    for event in events:
        if event.HasField("snapshot"):
            sight = event.snapshot
            assert len(sight.results) == sight.deal - (sight.phase < table.PHASE_DEAL_OVER)
            sight.ClearField("results")
        shown |= set(re.findall(r'"(..)"', str(event))) & set(DECK)
    return shown


async def test_friends_play_a_match_whose_points_are_never_ranked_and_then_a_rematch(site, friends):
    code = await gather(friends, bots=1, lives=1, speed="SPEED_SLOW")
    seats = await deal_in(friends, code)
    first = seats[0].table
    assert (first.mode, first.speed, first.table_code) == (
        table.MODE_FRIENDS,
        table.SPEED_SLOW,
        code,
    )
    assert [seat.player_id for seat in first.seats] == [*(one.id for one in friends), ""]
    await play_out(seats)

    results = (await site.get(f"/results/{first.match_id}"))["results"]
    assert [(one["seat"], one["player_id"], one["points"], one["mode"]) for one in results] == [
        (number, seat.player.id, points_by_the_rules(seat.table), "friends")
        for number, seat in enumerate(seats)
    ]
    assert [seat.table.score.points for seat in seats] == [one["points"] for one in results]
    assert (await site.get("/rankings/all-time"))["total"] == 0

    assert not (await friends[1].at_table("GetTable", code)).in_play
    again = await deal_in(friends, code, after=first.match_id)
    assert again[0].table.match_id != first.match_id
    assert [seat.table.viewer for seat in again] == [0, 1, 2]


async def test_only_the_host_can_start_remove_or_configure(site, friends):
    host, guest, other = friends
    code = await gather(friends)
    deeds = [
        ("StartTable", {}),
        ("RemovePerson", {"player_id": other.id}),
        ("ConfigureTable", {"settings": {"lives": 1}}),
    ]
    for method, fields in deeds:
        with refused("PERMISSION_DENIED", "only the host"):
            await guest.at_table(method, code, **fields)
        with refused("NOT_FOUND", "not at a table"):
            await site.player().at_table(method, code, **fields)
    now = await guest.at_table("GetTable", code)
    assert (len(now.people), now.settings.lives, now.match_id) == (3, 3, "")

    await host.at_table("RemovePerson", code, player_id=other.id)
    with refused("PERMISSION_DENIED", "removed you"):
        await other.at_table("JoinTable", code)
    match_id = (await host.at_table("StartTable", code)).match_id
    with refused("NOT_FOUND"):
        await other.watch(match_id)
    with refused("FAILED_PRECONDITION", "until the match is over"):
        await host.at_table("RemovePerson", code, player_id=guest.id)


async def test_nobody_can_move_for_another_seat(site, friends):
    await site.start_game(time_scale=10)
    code = await gather(friends[:2])
    dealer, neighbour = await deal_in(friends[:2], code)
    await friends[2].at_table("JoinTable", code)
    onlooker = await friends[2].watch(dealer.table.match_id)
    await dealer.until(lambda: dealer.in_play)
    move = {"card": dealer.table.hand[0], "pickup": dealer.table.pickup}

    for other in (neighbour, onlooker):
        assert (await other.send("Pass", **move)).verdict == pb.VERDICT_IGNORED
    assert (await onlooker.send("Grab")).verdict == pb.VERDICT_IGNORED
    onlooker.player = site.player()
    with refused("NOT_FOUND"):
        await onlooker.send("Pass", **move)
    (hosted,) = site.game.registry.matches.values()
    assert hosted.live.match.record.size == 0
    assert (await dealer.send("Pass", **move)).verdict == pb.VERDICT_ACCEPTED


async def test_those_who_are_late_or_out_watch_and_are_sent_no_hidden_card(site, friends):
    code = await gather(friends, lives=1)
    async with second_replica(site) as other:
        seats = await deal_in(friends, code)
        late = other.player()
        assert (await late.at_table("JoinTable", code)).in_play
        onlooker = await late.watch(seats[0].table.match_id)
        assert not onlooker.table.HasField("viewer")
        onlooker.acknowledges = False  # One that came after the match had left memory would fail.
        stale = await onlooker.send("Acknowledge", {"epoch": 99})
        await play_out([*seats, onlooker])

    assert any(event.HasField("card_passed") for event in onlooker.events)
    assert cards_shown([*onlooker.events, table.Event(snapshot=stale.snapshot)]) == set()
    out = seats[onlooker.table.results[0].loser]
    second_deal = next(at for at, event in enumerate(out.events) if event.snapshot.deal == 2)
    assert cards_shown(out.events[:second_deal])
    assert cards_shown(out.events[second_deal:]) == set()
    rematch = await deal_in([*friends, site.player(late.token)], code, onlooker.table.match_id)
    assert rematch[3].table.viewer == 3


async def test_a_full_finished_or_unknown_table_says_so(site):
    people = [site.player() for _ in range(13)]
    code, newcomer = await gather(people), site.player()
    with refused("OUT_OF_RANGE", "that table is full: it seats 13"):
        await newcomer.at_table("JoinTable", code.lower())
    with refused("NOT_FOUND", "no table has that code"):
        await newcomer.at_table("JoinTable", "0000 0000")
    with refused("INVALID_ARGUMENT", "8 letters and digits"):
        await newcomer.at_table("JoinTable", "spoons")
    for person in people * 2:
        await person.call("LeaveTable", code=code)
    with refused("FAILED_PRECONDITION", "that table has closed"):
        await newcomer.at_table("JoinTable", code)
    site.calendar.advance(hours=24, seconds=1)
    await site.game.housekeeping.do_round()
    assert await site.sql("SELECT 1 FROM game.parties") == []


async def test_a_rush_for_the_last_seats_and_a_double_start_are_settled_one_at_a_time(site):
    host = site.player()
    code = await gather([host], game="GAME_PIG")
    joins = (site.player().at_table("JoinTable", code) for _ in range(16))
    outcomes = await asyncio.gather(*joins, return_exceptions=True)
    assert sum(not isinstance(one, Exception) for one in outcomes) == 12
    starts = await asyncio.gather(*(host.at_table("StartTable", code) for _ in range(4)))
    assert len({one.match_id for one in starts}) == 1
    assert len(await site.sql("SELECT 1 FROM game.matches")) == 1


async def test_asking_for_a_table_again_with_the_same_key_gets_the_same_one(site):
    host = site.player()
    made = [await host.call("CreateTable", idempotency_key=key) for key in ("a", "a", "", "")]
    assert made[0] == made[1]
    assert len({one.table.code for one in made}) == 3


async def test_the_lobby_waits_ten_minutes_for_a_host_who_has_switched_apps(site, friends):
    host, guest, _ = friends
    code = await gather([host, guest])
    site.calendar.advance(minutes=9, seconds=50)
    waiting = await guest.at_table("GetTable", code)
    assert [(one.host, one.away, one.caller) for one in waiting.people] == [
        (True, True, False),
        (False, False, True),
    ]
    site.calendar.advance(seconds=10)
    (only,) = (await guest.at_table("GetTable", code)).people
    assert (only.player_id, only.host) == (guest.id, True)


async def test_guessing_is_limited_and_a_right_guess_then_tells_nothing(site, friends):
    host, guesser, _ = friends
    await site.start_game(people_per_address=10)
    code = await gather([host])
    for number in (*[0] * 30, *range(30)):
        with refused("NOT_FOUND"):
            await guesser.at_table("JoinTable", f"{number:08}")
    for guess in ("00000000", code):
        with refused("RESOURCE_EXHAUSTED", "30 wrong codes a minute"):
            await guesser.at_table("JoinTable", guess)
        for method in ("GetTable", "ConfigureTable", "StartTable"):
            with refused("NOT_FOUND", "you are not at a table with that code"):
                await guesser.at_table(method, guess)
        await guesser.call("LeaveTable", code=guess)
    assert len((await host.at_table("JoinTable", code)).people) == 1


async def test_with_nobody_left_the_match_is_put_away_and_goes_on_when_they_return(site, friends):
    await site.start_game(time_scale=10)
    seats = await deal_in(friends, await gather(friends))
    dealer = seats[0]
    await dealer.until(lambda: dealer.in_play)
    await dealer.pass_card(dealer.table.hand[0])
    await dealer.until(lambda: dealer.table.pickup == 2)
    for seat in seats:
        seat.leave()
    await eventually(lambda: not site.game.registry.matches)
    back = await friends[0].watch(dealer.table.match_id)
    assert (back.table.epoch, back.table.pause) == (2, table.PAUSE_REASON_CONNECTION)
    assert back.table.pickup >= 2
    assert [seat.stand_in for seat in back.table.seats] == [False, True, True]


async def test_a_match_takes_only_so_many_onlookers_however_they_come_and_go(site, monkeypatch):
    monkeypatch.setattr(hosted_match, "MAX_ONLOOKERS", 4)
    await site.start_game(time_scale=1)
    host = site.player()
    code = await gather([host], bots=1)
    (seat,) = await deal_in([host], code)
    for number in range(5):
        latecomer = site.player()
        await latecomer.at_table("JoinTable", code)
        with refused("RESOURCE_EXHAUSTED", "4 onlookers") if number == 4 else nullcontext():
            (await latecomer.watch(seat.table.match_id)).leave()
        await latecomer.call("LeaveTable", code=code)


async def test_the_host_can_start_without_those_who_are_away_and_they_may_watch(site):
    host, away, here = players = [site.player() for _ in range(3)]
    code = await gather(players)
    site.calendar.advance(seconds=30)
    await here.at_table("GetTable", code)
    await host.at_table("StartTable", code, without_away=True)
    table = await away.at_table("GetTable", code)
    assert [person.dealt_in for person in table.people] == [True, False, True]
    seen = (await away.watch(table.match_id)).table
    assert [seat.player_id for seat in seen.seats] == [host.id, here.id]
    assert not seen.HasField("viewer")


async def test_a_host_who_sits_out_watches_and_a_tally_runs_across_rematches(site, friends):
    host, *guests = friends
    code, after, winners = await gather(friends, lives=1), "", []
    await host.at_table("SitOut", code, sitting_out=True)
    for _ in range(3):
        watching, *seats = await deal_in(friends, code, after)
        assert not watching.table.HasField("viewer")
        await play_out(seats)
        after = seats[0].table.match_id
        winners.append(guests[seats[0].table.winner].id)
        people = (await host.at_table("GetTable", code)).people
        assert [one.wins for one in people] == [winners.count(one.id) for one in friends]
    assert (people[0].host, people[0].sitting_out, people[0].dealt_in) == (True, True, False)

    site.calendar.advance(seconds=1)
    for leaver in (host, *(one for one in guests if one.id == winners[0])):
        await site.request("DELETE", "/me", by=leaver)
        await site.game.eraser.do_round()
        assert await tables_that_name(site.database_url, leaver.id) == {"scores.deletions"}
