"""Held results, obscene names, reports, and a player's copy of their data."""

from tests.support.clients import INSTANT, daily, player_id, practice
from tests.support.clubs import club_of, join, refusal
from tests.support.search import tables_that_name


async def test_an_operator_may_choose_to_rank_an_instant_result(site):
    await site.start_scores(implausible="rank")
    (receipt,) = await site.record(daily(1, "F" * 9, timings=INSTANT))
    assert receipt.ranked


async def test_a_held_result_is_off_every_board_and_counts_for_its_player(site):
    await site.start_scores(implausible="hold")
    me = site.player()
    code = await club_of(site, me)
    held = daily(me.id, "F" * 9, timings=INSTANT)
    await site.record(daily(me.id, day="2026-12-24"), held, practice(me.id, timings=INSTANT))
    await site.record(daily(me.id, "F" * 9), daily(2, "F" * 9))

    result = await site.get(f"/results/{held['matchId']}/players/{me.id}")
    assert (result["held"], result["ranked"], result["points"]) == (True, False, 2750)
    for board in ("/rankings/today", f"/clubs/{code}/rankings/today"):
        assert me.id not in [one["player_id"] for one in (await site.get(board, by=me))["entries"]]
    assert (await site.get(f"/rankings/today/players/{player_id(2)}"))["rank"] == 1
    own = await site.get("/me", by=me)
    assert (own["current_streak"], own["dailies_played"], own["best_daily_points"]) == (2, 2, 2750)
    history = (await site.get(f"/players/{me.id}/results"))["results"]
    assert sum(one["held"] for one in history) == 1


async def test_an_obscene_name_nickname_or_club_name_is_refused_and_changes_nothing(site):
    me = site.player()
    rude = await site.request("PATCH", "/me", by=me, json={"name": "sh1t"})
    assert await refusal(rude) == (400, "name_obscene")
    await site.start_scores(names="generated", blocked_words=("blorp",))
    code = await club_of(site, me)
    for method, path, body in [
        ("POST", "/clubs", {"name": "Blorp", "nickname": "Me"}),
        ("POST", "/clubs", {"name": "Ours", "nickname": "f u c k"}),
        ("PATCH", f"/clubs/{code}", {"name": "Blorp"}),
    ]:
        response = await site.request(method, path, by=me, json=body)
        assert await refusal(response) == (400, "name_obscene"), (method, path)
    assert await refusal(await join(site, code, site.player(), "Blorp")) == (400, "name_obscene")
    assert await tables_that_name(site.database_url, "Blorp") == set()
    assert (await join(site, code, site.player(), "Dickson")).ok


async def report(site, by, about="name", player=1, **more):
    path = f"/players/{player_id(player) if isinstance(player, int) else player}/reports"
    return (await site.request("POST", path, by=by, json={"about": about} | more)).status


async def test_reports_are_one_of_each_kind_limited_by_address_and_hide_nobody(site):
    me = site.player()
    await site.record(daily(1), daily(me.id))
    assert [await report(site, me, about, text="Free text") for about in ("name", "Score")] == [
        204
    ] * 2
    assert [one["about"] for one in (await site.get("/me/data", by=me))["reports"]] == [
        "name",
        "score",
    ]
    assert await tables_that_name(site.database_url, "Free text") == set()
    bad = [report(site, None), report(site, me, "manners"), report(site, me, player=me.id)]
    assert [await one for one in (*bad, report(site, me, player=2))] == [401, 400, 400, 404]

    statuses = [await report(site, site.player()) for _ in range(40)]
    assert statuses == [204] * 37 + [429] * 3
    assert (await site.get("/rankings/today"))["total"] == 2
    await site.request("DELETE", "/me", by=me)
    assert await tables_that_name(site.database_url, me.id) == {"scores.deletions"}


async def test_a_players_data_has_all_of_theirs_and_nobody_elses_report(site):
    me, other = site.player(), site.player()
    await site.request("PATCH", "/me", by=me, json={"name": "Kit"})
    await site.start_scores(names="generated")
    await site.record(*(practice(me.id, reactionMs=300) for _ in range(500)))
    await site.record(daily(me.id), daily(1))
    await club_of(site, me)
    await site.request("POST", "/me/friends", by=me, json={"players": [player_id(1)]})
    await report(site, me)
    await report(site, other, player=me.id)
    await site.sql("UPDATE scores.players SET hidden = true WHERE id = $1", me.id)

    first = await site.get("/me/data", by=me)
    last = await site.get("/me/data", by=me, cursor=first["next_cursor"])
    results = first["results"] + last["results"]
    assert (len({one["match_id"] for one in results}), last["next_cursor"]) == (501, None)
    assert sum(one["reaction_ms"] == 300 for one in results) == 500
    assert (first["chosen_name"], first["player"]["clubs"][0]["nickname"]) == ("Kit", "Teacher")
    assert first["friends"] == [one["player_id"] for one in first["reports"]] == [player_id(1)]
    assert other.id not in str(first)
