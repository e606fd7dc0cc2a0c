"""Clubs through the API: who may read and do what."""

import asyncio
import logging

import pytest

from spoons_common.codes import CLUB_CODE
from spoons_scores.clubs.club import MAX_CLUBS
from tests.support.clients import daily
from tests.support.clubs import club_of, join, refusal
from tests.support.search import tables_that_name

NICKNAME = "Wanjiku"


@pytest.fixture
async def club(site):
    """Its code, its organiser and a member."""
    teacher, pupil = site.player(), site.player()
    return await club_of(site, teacher, {NICKNAME: pupil}), teacher, pupil


def deeds_of_an_organiser(member):
    return [
        ("PATCH", "", {"name": "Mine"}),
        ("PATCH", "", {"open": False}),
        ("PATCH", "", {"nicknames_locked": True}),
        ("POST", "/code", None),
        ("PUT", f"/members/{member}", {"nickname": "Other"}),
        ("DELETE", f"/members/{member}", None),
        ("DELETE", f"/removed/{member}", None),
        ("PUT", f"/organisers/{member}", None),
        ("DELETE", f"/organisers/{member}", None),
        ("DELETE", "", None),
    ]


async def test_the_code_gives_a_stranger_the_name_and_nothing_more(site, club):
    code, _, pupil = club
    typed = f" {code[:3]}-{code[3:6]} {code[6:]}".lower()
    password = {"authorization": "Basic c2Nob29sOnNlY3JldA=="}
    for options in ({}, {"by": site.player()}, {"headers": password}):
        shown = await (await site.request("GET", f"/clubs/{typed}", **options)).json()
        assert {name: value for name, value in shown.items() if value is not None} == {
            "code": code,
            "name": "Class 4B",
            "open": True,
        }
    for query in ("", "?format=csv", "?format=csv&by=day"):
        board = f"/clubs/{code}/rankings/today{query}"
        assert (await site.request("GET", board)).status == 401
        refused = await site.request("GET", board, by=site.player())
        assert await refusal(refused) == (403, "not_a_member")
    seen = await site.get(f"/clubs/{typed}", by=pupil)
    assert ([one["name"] for one in seen["members"]], seen["removed"]) == (
        ["Teacher", NICKNAME],
        None,
    )


async def test_no_public_route_holds_a_nickname_or_a_code_and_no_cache_may(site, club):
    code, _, pupil = club
    result = daily(pupil.id)
    await site.record(result)
    ids = {"period": "today", "player_id": pupil.id, "match_id": result["matchId"], "code": code}
    ids["tournament_id"], public = result["matchId"], 0
    held = (
        """INSERT INTO scores.tournaments SELECT $1, id, 'pig', 1, now(), now() FROM scores.clubs"""
    )
    await site.sql(held, ids["tournament_id"])
    for path, methods in (await site.get("/openapi.json"))["paths"].items():
        if "get" in methods:
            url = path.removeprefix("/api/v1").format(**ids)
            response = await site.request("GET", url, by=pupil, params={"players": pupil.id})
            text = await response.text()
            assert response.ok, path
            if path.startswith(("/api/v1/me", "/api/v1/clubs")):
                assert response.headers["Cache-Control"] == "private, no-store", path
            else:
                assert (NICKNAME in text, code in text) == (False, False), path
                public += 1
    assert public > 8
    sheet = await site.request("GET", f"/clubs/{code}/rankings/today?format=csv", by=pupil)
    assert sheet.headers["Cache-Control"] == "private, no-store"
    async with site.http.get(f"{site.scores_url}/metrics") as metrics:
        assert code not in await metrics.text()


async def test_a_failure_is_logged_without_the_code_or_the_nickname(site, club, caplog):
    code, _, pupil = club
    await site.sql("ALTER TABLE scores.club_members ADD CHECK (nickname <> 'Njeri')")
    assert (await join(site, code, pupil, "Njeri")).status == 500
    logged = "\n".join(logging.getLogger().handlers[0].format(record) for record in caplog.records)
    assert "/clubs/{code}/members/me" in logged
    assert "violates check constraint" in logged
    assert (code in logged, "Njeri" in logged) == (False, False)


async def test_neither_a_member_nor_a_stranger_can_do_what_an_organiser_may(site, club):
    code, teacher, pupil = club
    before = await site.get(f"/clubs/{code}", by=teacher)
    for caller, cause in ((pupil, "not_an_organiser"), (site.player(), "not_a_member")):
        for method, path, body in deeds_of_an_organiser(teacher.id) + deeds_of_an_organiser(
            pupil.id
        ):
            response = await site.request(method, f"/clubs/{code}{path}", by=caller, json=body)
            assert await refusal(response) == (403, cause), (method, path)
    assert await site.get(f"/clubs/{code}", by=teacher) == before


async def test_an_organiser_renames_removes_closes_and_hands_over(site, club):
    code, teacher, pupil = club

    async def do(method, path, by=teacher, **body):
        return await site.request(method, f"/clubs/{code}{path}", by=by, json=body or None)

    await do("PUT", f"/members/{pupil.id}", nickname=" Wanjiku\u202e  K ")
    await do("PATCH", "", name="Class 5B")
    (own,) = (await site.get("/me", by=pupil))["clubs"]
    assert (own["code"], own["name"], own["nickname"]) == (code, "Class 5B", "Wanjiku K")

    await do("DELETE", f"/members/{pupil.id}")
    assert await refusal(await join(site, code, pupil, "Back")) == (403, "removed_from_club")
    assert (await site.get(f"/clubs/{code}", by=teacher))["removed"] == [pupil.id]
    await do("DELETE", f"/removed/{pupil.id}")
    await do("PATCH", "", open=False)
    assert await refusal(await join(site, code, pupil, "Back")) == (403, "club_closed")
    await do("PATCH", "", open=True)
    assert await refusal(await join(site, code, pupil, "TEACHER")) == (409, "nickname_taken")
    assert await refusal(await join(site, code, pupil, "\u200b")) == (400, "name_blank")
    await join(site, code, pupil, "Back")

    assert await refusal(await do("DELETE", "/members/me")) == (409, "last_organiser")
    await do("PUT", f"/organisers/{pupil.id}")
    assert (await do("DELETE", "/members/me")).status == 204
    assert (await do("DELETE", "", by=pupil)).status == 204
    assert await refusal(await do("GET", "")) == (404, "no_such_club")
    assert await tables_that_name(site.database_url, "Back") == set()


async def test_a_replaced_code_stops_working_and_members_find_the_new_one(site, club):
    code, teacher, pupil = club
    (before,) = (await site.get("/me", by=pupil))["clubs"]
    new = (await (await site.request("POST", f"/clubs/{code}/code", by=teacher)).json())["code"]
    assert await refusal(await join(site, code, site.player(), "Late")) == (404, "no_such_club")
    assert (await site.get("/me", by=pupil))["clubs"] == [before | {"code": new}]


async def test_deleting_a_member_takes_their_nickname_and_the_last_organiser_the_club(site, club):
    code, teacher, pupil = club
    other, sent_away = site.player(), site.player()
    await join(site, code, sent_away, "Sent away")
    await site.request("DELETE", f"/clubs/{code}/members/{sent_away.id}", by=teacher)
    shared = await club_of(site, teacher, {"Colleague": other, "Pupil": pupil}, name="Shared")
    await site.request("PUT", f"/clubs/{shared}/organisers/{other.id}", by=teacher)
    clubs = (await site.get("/me", by=teacher))["clubs"]
    assert [one["last_organiser"] for one in clubs] == [True, False]

    for gone in (pupil, sent_away):
        await site.request("DELETE", "/me", by=gone)
        assert await tables_that_name(site.database_url, gone.id) == {"scores.deletions"}
    assert await tables_that_name(site.database_url, NICKNAME) == set()
    await join(site, code, other, "Heir")
    await site.request("DELETE", "/me", by=teacher)
    (left,) = (await site.get("/me", by=other))["clubs"]
    assert (left["code"], left["last_organiser"]) == (shared, True)


async def test_of_those_who_ask_for_one_nickname_at_once_one_gets_it(site, club):
    replies = await asyncio.gather(*(join(site, club[0], site.player(), "Sam") for _ in range(6)))
    assert sorted(reply.status for reply in replies) == [200] + [409] * 5


async def test_a_player_is_in_twenty_clubs_at_most_and_a_repeat_makes_none(site, club):
    keen = site.player()

    async def found(key):
        body = {"name": "Mine", "nickname": "Me", "idempotency_key": str(key)}
        return await site.request("POST", "/clubs", by=keen, json=body)

    codes = [(await (await found(key)).json())["code"] for key in (*range(MAX_CLUBS), 0)]
    assert (len(set(codes)), codes[-1]) == (MAX_CLUBS, codes[0])
    assert await refusal(await found("more")) == (409, "too_many_clubs")
    assert await refusal(await join(site, club[0], keen, "Me")) == (409, "too_many_clubs")
    assert len(await site.sql("SELECT FROM scores.clubs")) == MAX_CLUBS + 1


async def test_guesses_are_limited_but_a_whole_class_with_one_wrong_code_is_not(site, club):
    code, _, pupil = club
    await site.start_scores(people_per_address=10)
    misread, *guesses = (CLUB_CODE.new() for _ in range(31))
    for _ in range(60):
        await site.get(f"/clubs/{misread}", status=404)
    assert "9 letters and digits" in (await site.get("/clubs/K7M", status=404))["detail"]
    for guess in guesses[2:]:
        await site.get(f"/clubs/{guess}/rankings/today", by=pupil, status=404)
    assert (await join(site, code, site.player(), "In time")).ok

    await join(site, guesses[0], site.player(), "Guesser")
    for tried in (code, guesses[1]):
        assert "wrong codes" in (await site.get(f"/clubs/{tried}", status=429))["detail"]
        assert "Retry-After" in (await join(site, tried, site.player(), "Guesser")).headers
    await site.get(f"/clubs/{code}", by=pupil)
    await site.get(f"/clubs/{code}/rankings/today", by=pupil)


async def test_members_see_a_table_for_as_long_as_it_is_offered(site, club):
    code, teacher, pupil = club

    async def offer(by):
        return await site.request("PUT", f"/clubs/{code}/table", by=by, json={"code": "bcdf 1230"})

    async def tables():
        return [one["table"] for one in (await site.get(f"/clubs/{code}", by=teacher))["members"]]

    assert await refusal(await offer(site.player())) == (403, "not_a_member")
    await offer(pupil)
    assert await tables() == [None, "BCDF1230"]
    await site.request("DELETE", f"/clubs/{code}/table", by=pupil)
    assert await tables() == [None, None]
