"""A club is reached with no code in the address, and its id opens nothing by itself."""

import pytest

from spoons_common.codes import CLUB_CODE
from spoons_scores.clubs.former_codes import KEPT_FOR_A_CLUB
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


async def by_code(site, typed, caller=None):
    return await site.request("POST", "/clubs/by-code", by=caller, json={"code": typed})


async def test_a_member_reaches_the_club_by_its_id_even_when_the_code_is_replaced(site, club):
    shown, teacher, pupil = club
    new = await (await site.request("POST", f"/clubs/{shown['id']}/code", by=teacher)).json()
    for typed in (shown["id"], f" {shown['id'].upper()} "):
        assert (await site.get(f"/clubs/{typed}", by=pupil))["code"] == new["code"] != shown["code"]
        board = await site.get(f"/clubs/{typed}/rankings/today", by=pupil)
        assert [one["name"] for one in board["not_played"]] == ["Wanjiku"]


async def test_to_anyone_else_a_clubs_id_is_like_one_that_no_club_has(site, club):
    shown, teacher, pupil = club
    await site.start_scores(people_per_address=8)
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
    assert tried > 24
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
    await site.start_scores(people_per_address=10)
    for _ in range(30):
        assert (await by_code(site, CLUB_CODE.new())).status == 404
    assert await refusal(await by_code(site, club[0]["code"])) == (429, "too_many_wrong_codes")
    assert await refusal(await by_code(site, "K7M")) == (404, "no_such_club")


async def test_an_old_code_leads_a_member_to_the_club_and_nobody_else(site, club):
    shown, teacher, pupil = club
    for _ in range(KEPT_FOR_A_CLUB):
        site.calendar.advance(seconds=1)
        latest = await site.request("POST", f"/clubs/{shown['id']}/code", by=teacher)
    found = await by_code(site, shown["code"], pupil)
    assert (await found.json())["code"] == (await latest.json())["code"]
    for caller in (None, site.player()):
        assert await refusal(await by_code(site, shown["code"], caller)) == (404, "no_such_club")
    await site.request("POST", f"/clubs/{shown['id']}/code", by=teacher)
    assert await refusal(await by_code(site, shown["code"], pupil)) == (404, "no_such_club")


@pytest.mark.parametrize("path", ["/clubs/{id}", "/me"])
async def test_a_deleted_clubs_codes_say_so_for_a_month(site, club, path):
    shown, teacher, pupil = club
    new = await (await site.request("POST", f"/clubs/{shown['id']}/code", by=teacher)).json()
    await site.request("DELETE", path.format(**shown), by=teacher)
    for days, cause in ((29, "club_deleted"), (1, "no_such_club")):
        site.calendar.advance(days=days)
        await site.scores.expiry.sweep()
        for code in (shown["code"], new["code"]):
            assert await refusal(await by_code(site, code, pupil)) == (404, cause)
