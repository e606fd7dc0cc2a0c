"""`spoons rankings --club` and `spoons clubs`."""

import json
import sys

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from spoons_common.transfer_code import transfer_code_of
from tests.support.clients import daily
from tests.support.clubs import club_of, key_of
from tests.support.processes import ROOT, SPOONS

TOKEN = "0123456789abcdefghjkmnpqrs"


async def test_rankings_prints_a_clubs_board_for_a_member(site, processes):
    async def rankings(*arguments, **options):
        command = (SPOONS, "rankings", "--club", code.lower(), "--url", site.scores_url)
        return await processes.run(*command, *arguments, **options)

    ann = site.player(TOKEN)
    code = await club_of(site, site.player(), {"=Ann": ann, "Bob": site.player()})
    await site.record(daily(ann.id, "SLLL"))
    table = await rankings("this", "month", env={"SPOONS_TOKEN": transfer_code_of(TOKEN)})
    title, _, _, first, *rest = table.splitlines()
    assert (title, first.split()[-1], rest) == (
        "2026-12: 1 player",
        "=Ann",
        ["", "Not played:", "Bob"],
    )
    sheet = await rankings("this-week", "--token", TOKEN, "--format", "csv", "--by-day")
    assert (len(sheet.splitlines()), sheet.count('"\'=Ann"')) == (11, 5)
    assert "only a member" in await rankings("--token", site.player().token, status=1)


async def test_rankings_prints_it_for_a_key_alone(site, processes):
    async def rankings(key, *arguments, **options):
        command = (SPOONS, "rankings", "--club", key, "--url", site.scores_url)
        return await processes.run(*command, *arguments, **options)

    teacher, ann = site.player(), site.player()
    _, key = await key_of(site, await club_of(site, teacher, {"Ann": ann}), teacher)
    await site.record(daily(ann.id, "SLLL"))
    assert (await rankings(f" {key}\n")).split()[3:] == [
        "rank",
        "points",
        "name",
        "1",
        "100",
        "Ann",
    ]
    assert "not a whole read-only key" in await rankings(key[:-4], status=2)
    assert "replaced or revoked" in await rankings(key[:-32] + "0" * 32, status=1)


async def test_an_operator_gives_a_closed_club_a_new_organiser_or_deletes_it(site, processes):
    async def clubs(*arguments, **options):
        place = ("--database-url", site.database_url)
        return await processes.run(SPOONS, "clubs", *arguments, *place, **options)

    lost, found = site.player(), site.player()
    code = await club_of(site, lost)
    await site.request("PATCH", f"/clubs/{code}", by=lost, json={"open": False})
    assert f"{found.id}  organiser" in await clubs("set-organiser", code, found.id)
    assert (await site.request("DELETE", f"/clubs/{code}/members/{lost.id}", by=found)).ok
    shown = json.loads(await clubs("show", code.lower(), "--format", "json"))
    assert ([one["player_id"] for one in shown["members"]], shown["open"]) == ([found.id], False)
    assert "Class 4B" in await clubs("delete", code)
    assert "no club has that code" in await clubs("show", code, status=1)


@pytest.mark.parametrize("by_key", [True, False])
async def test_the_example_posts_a_board_to_a_webhook_and_calls_nobody(site, processes, by_key):
    async def receive(request):
        posted.append(await request.json())
        return web.Response()

    ann, posted = site.player(TOKEN), []
    code = await club_of(site, teacher := site.player(), {"<!channel> & co": ann})
    await site.record(daily(ann.id, "F" * 9))
    async with RawTestServer(receive) as chat:
        settings = {
            "SPOONS_URL": site.scores_url,
            "CLUB": (await key_of(site, code, teacher))[1] if by_key else code,
            "WEBHOOK_URL": str(chat.make_url("/")),
        }
        settings["TRANSFER_CODE"] = "" if by_key else transfer_code_of(TOKEN)
        await processes.run(sys.executable, ROOT / "examples/post_club_board.py", env=settings)
    text = "Spoons, 2026-12-25: 1 played\n1. &lt;!channel&gt; &amp; co, 2,750"
    assert posted == [{"text": text, "mrkdwn": False}]
