"""The route that keeps a browser's players in a cookie."""

from http.cookies import SimpleCookie

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import TestClient, TestServer

from spoons_game.site.player_cookie import PATH, mount_player_cookie

ANN, BOB, CAT = (letter * 26 for letter in "abc")
OWN_PAGE = {"Origin": "https://school.test", "spoons-players": "1", "Sec-Fetch-Site": "same-origin"}


class Visitor:
    def __init__(self, client):
        self.client, self.cookie = client, ""

    async def send(self, headers=OWN_PAGE, **options):
        return await self.client.post(PATH, headers={"Cookie": self.cookie} | headers, **options)

    async def ask(self, keep=(), forget=(), headers=OWN_PAGE):
        self.reply = await self.send(headers, json={"keep": keep, "forget": forget})
        self.cookie = self.reply.headers.get("Set-Cookie", self.cookie).partition(";")[0]
        return (await self.reply.json())["players"]

    @property
    def attributes(self):
        (morsel,) = SimpleCookie(self.reply.headers["Set-Cookie"]).values()
        return {name: value for name, value in morsel.items() if value}


@pytest.fixture
async def visitor():
    app = web.Application()
    mount_player_cookie(app)
    async with TestClient(TestServer(app), cookie_jar=aiohttp.DummyCookieJar()) as client:
        yield Visitor(client)


async def test_a_renewal_only_adds_and_puts_the_latest_first(visitor):
    assert await visitor.ask() == []
    assert "Set-Cookie" not in visitor.reply.headers
    await visitor.ask([ANN, BOB])
    assert await visitor.ask([CAT]) == [CAT, ANN, BOB]
    assert await visitor.ask([BOB]) == [BOB, CAT, ANN]
    assert await visitor.ask() == [BOB, CAT, ANN]


async def test_a_player_goes_only_by_name_and_the_cookie_with_the_last(visitor):
    await visitor.ask([ANN, BOB])
    assert await visitor.ask(forget=[ANN, CAT]) == [BOB]
    assert await visitor.ask(forget=[BOB]) == []
    assert visitor.attributes["max-age"] == "0"


@pytest.mark.parametrize(("scheme", "more"), [("https", {"secure": True}), ("http", {})])
async def test_it_lasts_400_days_with_no_path_and_no_script_or_cache_sees_it(visitor, scheme, more):
    await visitor.ask([ANN], headers={"Origin": f"{scheme}://school.test", "spoons-players": "1"})
    wanted = {"max-age": str(400 * 86_400), "httponly": True, "samesite": "Strict"}
    assert visitor.attributes == wanted | more
    assert visitor.reply.headers["Cache-Control"] == "no-store"


async def test_too_many_for_a_cookie_are_all_given_and_the_latest_are_kept(visitor):
    tokens = [f"{number:026}" for number in range(200)]
    assert await visitor.ask(tokens) == tokens
    assert sum(len(name) + len(value) + 4 for name, value in visitor.reply.raw_headers) < 4000
    assert await visitor.ask() == tokens[:125]


async def test_a_damaged_or_second_cookie_hides_nobody(visitor):
    await visitor.ask([ANN])
    name = visitor.cookie.partition("=")[0]
    visitor.cookie = f'odd="; {visitor.cookie}:short; {name}={BOB}'
    assert await visitor.ask() == [ANN, BOB]


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://school.test"},
        {"spoons-players": "1"},
        OWN_PAGE | {"Origin": "null"},
        OWN_PAGE | {"Sec-Fetch-Site": "same-site"},
        OWN_PAGE | {"Sec-Fetch-Site": "cross-site"},
    ],
)
async def test_only_the_sites_own_page_is_answered(visitor, headers):
    await visitor.ask([ANN])
    refused = await visitor.send(headers, json={"keep": [BOB], "forget": []})
    assert (refused.status, "Set-Cookie" in refused.headers) == (403, False)


async def test_another_port_of_the_host_is_not_given_this_ones_players(visitor):
    await visitor.ask([ANN])
    assert await visitor.ask(headers=OWN_PAGE | {"Origin": "https://school.test:8443"}) == []


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"\xff",
        b"[]",
        pytest.param(b"[" * 5000, id="nested"),
        b'{"keep": []}',
        b'{"keep": [7], "forget": []}',
        b'{"keep": "aaaaaaaaaaaaaaaaaaaaaaaaaa", "forget": []}',
        b'{"keep": ["aaaaaaaaaaaaaaaaaaaaaaaaaa; Path=/"], "forget": []}',
    ],
)
async def test_anything_but_lists_of_tokens_is_refused(visitor, body):
    refused = await visitor.send(data=body)
    assert (refused.status, "Set-Cookie" in refused.headers) == (400, False)
