"""Names in a club, through the API: who has the last word, and how they are listed."""

import csv
from urllib.parse import unquote

from tests.support.clubs import club_of, join, refusal

REGISTER = ["Álvaro", "Azra", "Desk 2", "Desk 10"]


async def test_an_organiser_has_the_last_word_on_a_name(site):
    teacher, pupil = site.player(), site.player()
    founding = {"name": "Dick Sheppard School", "nickname": "Mr Dyke", "overrule_filter": True}
    code = (await (await site.request("POST", "/clubs", by=teacher, json=founding)).json())["code"]

    async def organise(method, path="", **body):
        return await site.request(method, f"/clubs/{code}{path}", by=teacher, json=body)

    overruling = {"nickname": "Dick", "overrule_filter": True}
    refused = await site.request("PUT", f"/clubs/{code}/members/me", by=pupil, json=overruling)
    assert await refusal(refused) == (400, "name_obscene")
    await join(site, code, pupil, "Richard")
    assert (await organise("PUT", f"/members/{pupil.id}", nickname="Dick")).ok
    assert (await join(site, code, pupil, "Dick")).ok
    assert await refusal(await join(site, code, pupil, "Other")) == (403, "nickname_locked")
    assert (await organise("PUT", "/members/me", nickname="Mrs Dyke")).ok
    assert (await organise("PATCH", name="Dick Sheppard 4B", overrule_filter=True)).ok
    shown = await (await organise("PATCH", nicknames_locked=True)).json()
    assert (shown["name"], shown["nicknames_locked"]) == ("Dick Sheppard 4B", True)
    locks = [(one["name"], one["nickname_locked"]) for one in shown["members"]]
    assert locks == [("Dick", True), ("Mrs Dyke", False)]


async def test_a_clubs_name_may_be_long_and_each_refusal_names_its_field(site):
    good = {"name": "St Mary's Primary School, Class 4SS (mornings)", "nickname": "Mr Butt"}
    assert (await site.request("POST", "/clubs", by=site.player(), json=good)).ok
    for field, most in (("name", 48), ("nickname", 24)):
        faults = {"name_too_long": "x" * (most + 1), "name_blank": " ", "name_obscene": "KKK"}
        for cause, typed in faults.items():
            body = good | {field: typed}
            said = await (await site.request("POST", "/clubs", by=site.player(), json=body)).json()
            assert (said["code"], said["field"]) == (cause, field)
            assert said["detail"].startswith(f"{field}: ")


async def test_every_list_of_a_class_is_in_the_order_of_a_register(site):
    teacher = site.player()
    code = await club_of(site, teacher, {name: site.player() for name in sorted(REGISTER)})
    board = f"/clubs/{code}/rankings/today"
    lists = [
        (await site.get(f"/clubs/{code}", by=teacher))["members"][:-1],
        (await site.get(board, by=teacher))["not_played"],
    ]
    for by in ("member", "day"):
        sheet = await site.request("GET", f"{board}?format=csv&by={by}", by=teacher)
        lists.append(csv.DictReader((await sheet.text()).splitlines()))
    assert [[one["name"] for one in listed] for listed in lists] == [REGISTER] * 4
    for name in ("Class 10", "Class 9"):
        await club_of(site, teacher, name=name)
    own = (await site.get("/me", by=teacher))["clubs"]
    assert [club["name"] for club in own] == ["Class 4B", "Class 9", "Class 10"]


async def test_a_sheets_name_says_which_club_and_which_sheet(site):
    teacher, said = site.player(), []
    for name in ("Class 4B", '4年B組 "../x"'):
        club = await site.get(f"/clubs/{await club_of(site, teacher, name=name)}", by=teacher)
        for by in ("member", "day"):
            path = f"/clubs/{club['code']}/rankings/this-week?format=csv&by={by}"
            sheet = await site.request("GET", path, by=teacher)
            said.append(
                unquote(sheet.headers["Content-Disposition"]).replace(
                    club["id"][:4] + "-2026", "ID-2026"
                )
            )
    assert said[0] == 'attachment; filename="spoons-Class-4B-ID-2026-W52-by-member.csv"'
    assert said[-1].endswith("filename*=UTF-8''spoons-4年B組-x-ID-2026-W52-by-day.csv")
