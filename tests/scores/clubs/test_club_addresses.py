"""A club is reached with no code in the address, and its id opens nothing by itself."""

import pytest

from spoons_common.codes import CLUB_CODE, WRONG_CODES_PER_MINUTE
from tests.support.clubs import club_of, join, refusal


@pytest.fixture
async def club(site):
    """As its organiser sees it, with that organiser and a member."""
    teacher, pupil = site.player(), site.player()
    code = await club_of(site, teacher, {"Wanjiku": pupil})
    return await site.get(f"/clubs/{code}", by=teacher), teacher, pupil


async def routes_of_a_club(site, member):
    bodies = {"members": {"nickname": "Other"}, "table": {"code": "BCDF1230"}}
    for path, methods in (await site.get("/openapi.json"))["paths"].items():
        _, is_of_a_club, rest = path.partition("/clubs/{code}")
        body = next((one for word, one in bodies.items() if word in rest), {})
        for method in methods if is_of_a_club else ():
            yield (
                method.upper(),
                rest.format(player_id=member.id, period="today", tournament_id="0" * 32),
                body,
            )


async def by_code(site, typed):
    return await site.request("POST", "/clubs/by-code", json={"code": typed})


async def test_a_member_reaches_the_club_by_its_id_even_when_the_code_is_replaced(site, club):
    shown, teacher, pupil = club
    new = await (await site.request("POST", f"/clubs/{shown['id']}/code", by=teacher)).json()
    for typed in (shown["id"], f" {shown['id'].upper()} "):
        assert (await site.get(f"/clubs/{typed}", by=pupil))["code"] == new["code"] != shown["code"]
        board = await site.get(f"/clubs/{typed}/rankings/today", by=pupil)
        assert [one["name"] for one in board["not_played"]] == ["Wanjiku"]


async def test_to_anyone_else_a_clubs_id_is_like_one_that_no_club_has(site, club):
    shown, teacher, pupil = club
    await site.request("DELETE", f"/clubs/{shown['id']}/members/{pupil.id}", by=teacher)
    before, tried = await site.get(f"/clubs/{shown['id']}", by=teacher), 0
    async for method, rest, body in routes_of_a_club(site, teacher):
        for caller in (pupil, site.player()):
            real, made_up = [
                await site.request(method, f"/clubs/{one}{rest}", by=caller, json=body)
                for one in (shown["id"], "0" * 32)
            ]
            assert await refusal(real) == (404, "no_such_club"), (method, rest)
            assert await real.text() == await made_up.text()
            tried += 1
    assert tried > WRONG_CODES_PER_MINUTE - 5
    await site.get(f"/clubs/{shown['id']}", status=404)
    assert await site.get(f"/clubs/{shown['id']}", by=teacher) == before
    assert (await join(site, shown["code"], site.player(), "Not locked out")).ok


async def test_a_code_in_a_body_is_read_as_one_in_the_path_is(site, club):
    code, newcomer = club[0]["code"], site.player()
    wide = "".join(chr(ord(letter) + 0xFEE0) for letter in code)
    for typed in (f" {code[:3]}-{code[3:]}".lower(), wide, f"See http://x.test/#/club/{code} !"):
        assert await (await by_code(site, typed)).json() == await site.get(f"/clubs/{code}")
    assert await refusal(await by_code(site, club[0]["id"])) == (404, "no_such_club")
    body = {"code": code, "nickname": "New"}
    joined = await site.request("PUT", "/clubs/by-code/members/me", by=newcomer, json=body)
    assert (await joined.json())["id"] == club[0]["id"]


async def test_guesses_in_a_body_are_limited_too(site, club):
    for _ in range(WRONG_CODES_PER_MINUTE):
        assert (await by_code(site, CLUB_CODE.new())).status == 404
    assert (await by_code(site, club[0]["code"])).status == 429
