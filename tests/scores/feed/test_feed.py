"""The feed of changes to the public boards."""

import asyncio
from contextlib import aclosing

import pytest

from spoons_common.postgres.database import Database
from spoons_common.postgres.url import DatabaseUrl
from spoons_scores.feed.cursors import feed_cursor, read_feed_cursor
from spoons_scores.moderation.actions import Moderation
from tests.support.clients import INSTANT, daily, player_id, practice
from tests.support.waiting import eventually


@pytest.fixture
async def moderator(site):
    async with aclosing(Database(DatabaseUrl.parse(site.database_url))) as database:
        yield Moderation(database, site.calendar)


async def events(site, **query):
    return (await site.get("/feed", **query))["events"]


async def told(site, **query):
    return [(one["type"], one["player_id"]) for one in await events(site, **query)]


def rename(site, player, name):
    return site.request("PATCH", "/me", by=player, json={"name": name})


async def until_waiting(site, count):
    await eventually(lambda: len(site.scores.waiters) == count)


async def test_a_result_gives_the_new_totals_on_each_of_its_boards(site):
    await site.record(daily(1, "SLLL", day="2026-12-24"))
    cursor = (await site.get("/rankings/today"))["feed_cursor"]
    await site.record(daily(1, "SSLLL"))
    (event,) = await events(site, cursor=cursor)
    assert event["type"] == "result"
    assert [one["period"] for one in event["entries"]] == ["2026-12-25", "2026-W52", "all-time"]
    for entry in event["entries"]:
        standing = await site.get(f"/rankings/{entry['period']}/players/{player_id(1)}")
        assert entry.items() <= standing.items()
        assert event["name"] == standing["name"]


async def test_what_reaches_no_public_board_is_not_told(site, moderator):
    await site.start_scores(implausible="hold")
    idle, held = site.player(), daily(2, "F" * 9, timings=INSTANT)
    await site.record(practice(idle.id), practice(3), held)
    await rename(site, idle, "Private")
    await moderator.set_voided(held["matchId"], voided=True)
    await moderator.set_hidden(player_id(3), hidden=True)
    await site.record(daily(3))
    await site.request("DELETE", "/me", by=idle)
    assert await events(site) == []


async def test_pages_follow_each_other_and_no_cache_keeps_one(site):
    for number in range(5):
        await site.record(daily(number))
    seen, cursor = [], None
    for size in (2, 2, 1, 0, 0):
        page = await site.get("/feed", cursor=cursor, limit=2)
        assert len(page["events"]) == size
        seen, cursor = seen + page["events"], page["next_cursor"]
    assert [one["player_id"] for one in seen] == [player_id(number) for number in range(5)]
    assert "no-store" in (await site.request("GET", "/feed")).headers["Cache-Control"]


@pytest.mark.parametrize("query", [{}, {"around": player_id(1)}, {"players": player_id(9)}])
@pytest.mark.parametrize("period", ["today", "yesterday"])
async def test_any_page_of_a_board_says_where_the_feed_was(site, period, query):
    await site.record(daily(1))
    board = await site.get(f"/rankings/{period}", **query)
    await site.record(daily(2))
    assert await told(site, cursor=board["feed_cursor"]) == [("result", player_id(2))]


async def test_an_unchanged_board_keeps_its_etag_for_as_long_as_its_cursor_works(site):
    async def status():
        return (await site.request("GET", "/rankings/yesterday", headers=held)).status

    await site.record(daily(1, day="2026-12-24"))
    held = {"If-None-Match": (await site.request("GET", "/rankings/yesterday")).headers["ETag"]}
    await site.record(daily(2))
    assert await status() == 304
    await site.sql("UPDATE scores.feed_events SET at = now() - interval '8 days'")
    await site.scores.expiry.sweep()
    assert await status() == 200


@pytest.mark.parametrize("kind", ["hidden", "voided", "deleted"])
async def test_a_removal_has_only_an_id_and_replaces_the_earlier_events(site, moderator, kind):
    gone = site.player()
    await site.record(result := daily(gone.id), daily(2))
    await rename(site, gone, "Forget me")
    await {
        "hidden": lambda: moderator.set_hidden(gone.id, hidden=True),
        "voided": lambda: moderator.set_voided(result["matchId"], voided=True),
        "deleted": lambda: site.request("DELETE", "/me", by=gone),
    }[kind]()
    other, removal = await events(site)
    assert (other["player_id"], removal) == (player_id(2), {"type": kind, "player_id": gone.id})


async def test_so_does_one_that_was_made_straight_in_the_database(site):
    await site.record(daily(1))
    await site.sql("UPDATE scores.players SET hidden = true")
    assert await events(site) == [{"type": "hidden", "player_id": player_id(1)}]
    await site.sql("DELETE FROM scores.players")
    assert await events(site) == [{"type": "deleted", "player_id": player_id(1)}]


async def test_voiding_one_daily_restores_the_rest(site, moderator):
    await site.record(daily(1, "SLLL", day="2026-12-24"), cheat := daily(1, "F" * 9))
    await moderator.set_voided(cheat["matchId"], voided=True)
    voided, rest = await events(site)
    assert (voided["type"], rest["type"]) == ("voided", "restored")
    points = {one["period"]: one["points"] for one in rest["entries"]}
    assert points == {"2026-12-24": 100, "2026-W52": 100, "all-time": 100}


async def test_only_the_present_name_is_served_and_only_if_names_may_be_chosen(site, moderator):
    async def names():
        return [(one["type"], one["name"]) for one in await events(site)]

    kit = site.player()
    await site.record(daily(kit.id))
    generated = (await site.get("/me", by=kit))["name"]
    for name in ("Kat", "Kit"):
        await rename(site, kit, name)
    assert await names() == [("result", "Kit"), ("renamed", "Kit")]
    with_chosen_names = (await site.get("/rankings/today"))["feed_cursor"]
    await site.start_scores(names="generated")
    await site.get("/feed", cursor=with_chosen_names, status=410)
    assert await names() == [("result", generated), ("renamed", generated)]
    cursor = (await site.get("/feed"))["next_cursor"]
    await moderator.reset_name(kit.id)
    assert await told(site, cursor=cursor) == [("renamed", kit.id)]


async def test_a_cursor_that_is_too_old_or_from_elsewhere_says_how_to_start_again(site):
    oldest = (await site.get("/feed"))["next_cursor"]
    await site.record(daily(1))
    kept = (await site.get("/feed"))["next_cursor"]
    await site.sql("UPDATE scores.feed_events SET at = now() - interval '7 days 1 minute'")
    await site.record(daily(2))
    await site.sql("UPDATE scores.feed_events SET at = at - interval '6 days 23 hours'")
    await site.scores.expiry.sweep()
    assert await told(site) == await told(site, cursor=kept) == [("result", player_id(2))]
    for cursor in (oldest, feed_cursor(read_feed_cursor(kept, "free") + 100, "free")):
        for wait in (0, 0.01):
            problem = await site.get("/feed", cursor=cursor, wait=wait, status=410)
            assert problem["code"] == "cursor_too_old"
            assert "feed_cursor" in problem["detail"]


@pytest.mark.parametrize(
    "query", [{"cursor": "nonsense"}, {"wait": 21}, {"wait": -1}, {"wait": "nan"}, {"limit": 0}]
)
async def test_a_bad_parameter_is_named(site, query):
    assert min(query) in (await site.get("/feed", status=400, **query))["detail"]


async def test_those_who_wait_hold_no_connection_and_all_hear_of_a_result(site):
    cursor = (await site.get("/feed"))["next_cursor"]
    assert await events(site, cursor=cursor, wait=0.01) == []
    waiting = [told(site, cursor=cursor if n % 10 else None, wait=20) for n in range(100)]
    heard = asyncio.gather(*waiting)
    # That is far more than the pool has, so they could not all be waiting if each held one.
    await until_waiting(site, 100)
    await site.get("/rankings/today")
    await site.record(daily(1))
    assert await heard == [[("result", player_id(1))]] * 100


async def test_one_address_has_only_so_many_waiting_and_a_stop_answers_them(site):
    await site.start_scores(people_per_address=1)
    waiting = [asyncio.create_task(events(site, wait=20)) for _ in range(10)]
    await until_waiting(site, 10)
    assert "10 waiting" in (await site.get("/feed", wait=20, status=429))["detail"]
    waiting.pop().cancel()
    await until_waiting(site, 9)
    waiting.append(asyncio.create_task(events(site, wait=20)))
    await until_waiting(site, 10)
    await site.stop_scores()
    assert await asyncio.gather(*waiting) == [[]] * 10
