"""Chromium plays through what operators put in front of the site."""

import asyncio
import csv
import io
import json
import re
from itertools import pairwise
from urllib.parse import unquote, urlsplit

import aiohttp
import pytest
from playwright.async_api import expect

from spoons_common.transfer_code import transfer_code_of
from spoons_game.site.player_cookie import PATH
from tests.support.browser import RECORD_PHASES
from tests.support.clients import daily, player_id
from tests.support.friends import deal_in, gather, play_out
from tests.support.nginx import start_web
from tests.support.ports import spare_port
from tests.support.proxy import Proxy
from tests.support.qr import scanned
from tests.support.tls_proxies import PASSWORD, USER, start_caddy, start_traefik
from tests.support.waiting import eventually

PROTOCOL = "performance.getEntriesByType('navigation')[0].nextHopProtocol"


@pytest.fixture(autouse=True)
def self_signed(browser):
    browser.defaults["ignore_https_errors"] = True


def streams_of(tab):
    asked = []
    tab.page.on("request", lambda sent: sent.url.endswith("/Watch") and asked.append(sent))
    return asked


async def signed_in(browser, url):
    """Answers each password prompt as a person would. Gives the tab, and the prompts so far."""
    tab, prompts = await browser.open("about:blank"), []
    devtools = await tab.devtools()
    answer = {"response": "ProvideCredentials", "username": USER, "password": PASSWORD}

    def send(method, event, **more):
        sending = devtools.send(method, {"requestId": event["requestId"]} | more)
        return asyncio.gather(sending, return_exceptions=True)  # The page may have given it up.

    def on_prompt(event):
        prompts.append(event["request"]["url"])
        send("Fetch.continueWithAuth", event, authChallengeResponse=answer)

    devtools.on("Fetch.requestPaused", lambda event: send("Fetch.continueRequest", event))
    devtools.on("Fetch.authRequired", on_prompt)
    await devtools.send("Fetch.enable", {"handleAuthRequests": True})
    await tab.page.goto(url)
    return tab, prompts


async def test_caddy_logs_a_failed_request_without_its_path(site, processes, folder):
    url = await start_caddy(site.game_url, processes, folder)
    await site.stop_game()
    async with site.http.get(f"{url}/api/v1/clubs/K7M2QX9BD", ssl=False) as response:
        assert response.status == 502
    logged = (folder / "process-0.log").read_text()
    assert ("connection refused" in logged, "K7M2QX9BD" in logged) == (True, False)


@pytest.mark.parametrize(
    "start_proxy", [start_caddy, pytest.param(start_traefik, marks=pytest.mark.slow)]
)
async def test_cutting_every_response_at_10_s_causes_no_pause_countdown_or_stand_in(
    site, processes, folder, browser, start_proxy
):
    await site.start_game(time_scale=4, scores_url="")
    url = await start_proxy(
        await start_web(site, processes, folder), processes, folder, cut_seconds=10
    )
    alone, guest, host = await browser.open(url), site.player(), site.player()
    at_table = await browser.open(url, token=guest.token)
    assert await alone.page.evaluate(PROTOCOL) == "h2"

    async def play(tab, streams):
        await tab.play_briefly()
        phases = await tab.page.evaluate("phases")
        assert "paused" not in phases
        assert {before for before, now in pairwise(phases) if now == "dealing"} <= {"deal-over"}
        assert len(streams) >= 2
        assert tab.answered_on_socket

    async def play_alone():
        streams = streams_of(alone)
        await alone.start()
        await alone.page.evaluate(RECORD_PHASES)
        # Nothing moves until South does. This is one cut, and one stream opened ahead of the next.
        await eventually(lambda: len(streams) == 3, seconds=30)
        assert await alone.page.evaluate("phases") == []
        await play(alone, streams)

    async def play_with_a_friend():
        streams, code = streams_of(at_table), await gather([host, guest], bots=1)
        await at_table.page.goto(f"{url}/#/table/{code}")
        await at_table.shows("Waiting for the host")
        (seat,) = await deal_in([host], code)
        seat.thinks = 0.1
        friend = asyncio.create_task(play_out([seat]))
        await at_table.reaches("passing")
        await at_table.page.evaluate(RECORD_PHASES)
        await asyncio.gather(friend, play(at_table, streams))
        assert not [event for event in seat.events if event.stand_in.playing]

    await asyncio.gather(play_alone(), play_with_a_friend())
    await alone.check_daily_is_on_the_board(site)


@pytest.mark.parametrize(
    ("password", "seconds"), [(False, 15), pytest.param(True, 40, marks=pytest.mark.slow)]
)
async def test_an_http2_connection_that_falls_silent_is_replaced(
    site, processes, folder, browser, password, seconds
):
    """Chromium's own test takes 20 s. Behind a password, the page has no quicker way."""
    await site.start_game(time_scale=4, scores_url="")
    web = await start_web(site, processes, folder)
    async with Proxy(await start_traefik(web, processes, folder, password=password)) as link:
        tab, prompts = await signed_in(browser, link.url.replace("http:", "https:"))
        await tab.start()
        hand = await tab.hand()
        assert await tab.page.evaluate(PROTOCOL) == "h2"
        async with tab.page.expect_response("**/Watch", timeout=seconds * 1000):
            link.freeze()
        await tab.reaches("passing")
        assert await tab.hand() == hand
        await tab.keys.press("1")
        await tab.shows("34", within='[data-anchor="stock"]')
        assert len(prompts) == password


@pytest.mark.parametrize(
    ("path", "password"),
    [
        ("/games/spoons", True),
        pytest.param("/games/spoons", False, marks=pytest.mark.slow),
        pytest.param("", True, marks=pytest.mark.slow),
    ],
)
@pytest.mark.parametrize("server", ["spoons", "web"])
async def test_everything_works_below_a_path_and_behind_a_password(
    site, processes, folder, browser, server, path, password
):
    port = spare_port()
    url = f"https://localhost:{port}{path}"
    if server == "web":
        await site.start_scores(public_url=url)
        await site.start_game(time_scale=12, scores_url="")
        behind = await start_web(site, processes, folder, SPOONS_PUBLIC_URL=url)
    else:
        await site.stop_game()
        settings = ["--public-url", url, "--database-url", site.database_url, "--time-scale", 12]
        behind = f"http://127.0.0.1:{(own := spare_port())}"
        await (await processes.spoons("--port", own, *settings)).ready()
    await start_traefik(behind, processes, folder, port=port, path=path, password=password)
    await site.record(daily(1), daily(2))

    host, prompts = await signed_in(browser, f"{url}/")
    strays = []
    host.page.on("response", lambda got: got.url.startswith(f"{url}/") or strays.append(got.url))
    await check_the_manifest(host, url)
    await host.press("new-table")
    link = await host("#invite-link").input_value()
    assert link.startswith(f"{url}/#/table/")
    assert await scanned(host) == link
    guest, guests_prompts = await signed_in(browser, link)
    await guest.shows("Waiting for the host")
    await host('select[name="bots"]').select_option("1")
    await host('select[name="lives"]').select_option("1")
    await expect(guest("#people li")).to_have_count(3)
    await host.press("start")
    await asyncio.gather(host.play(), guest.play())
    assert host.answered_on_socket + guest.answered_on_socket
    await expect(host(".standings [data-me] td").last).not_to_have_text("\u2013")
    await guest.press("replay")
    await expect(guest("[data-scramble]").first).to_be_visible()

    await check_players_come_back(guest, url)
    await host.page.goto(f"{url}/#/help")
    await host.page.goto(await host('a[href$="/api/v1/docs"]').evaluate("link => link.href"))
    async with host.page.expect_download() as download:
        await host('a[href$="format=excel"]').click()
    assert (await (await download.value).path()).read_text("utf-8-sig").startswith("rank")
    await check_csv_pages(site.http, url)
    assert strays == []
    assert len(prompts) == len(guests_prompts) == password


async def check_players_come_back(tab, url):
    first = await tab.token()
    await tab.page.goto(f"{url}/#/players")
    await tab.press("add-player")
    await tab.keeps_in_its_cookie(second := await tab.token(), first)
    await tab.clear_storage()
    (cookie,) = [one for one in await tab.page.context.cookies() if one["httpOnly"]]
    folder = urlsplit(url).path + PATH.removesuffix("/players")
    assert (cookie["path"], cookie["secure"]) == (folder, True)
    await tab.page.goto(f"{url}/")
    assert (await tab.token(), (await tab.stored())["spoons.others"]) == (second, first)


async def check_the_manifest(tab, url):
    manifest = await (await tab.devtools()).send("Page.getAppManifest")
    assert json.loads(manifest["data"])["name"] == "Spoons"
    assert manifest["manifest"]["startUrl"] == f"{url}/"


async def check_csv_pages(http, url):
    options = {
        "ssl": False,
        "headers": {"authorization": aiohttp.encode_basic_auth(USER, PASSWORD)},
    }
    async with http.get(f"{url}/api/v1/", **options) as reference:
        assert (reference.status, str(reference.url)) == (200, f"{url}/api/v1/docs")
    async with http.get(f"{url}/api/v1/rankings/all-time?format=csv&limit=1", **options) as first:
        following = first.links["next"]["url"]
    async with http.get(following, **options) as second:
        (row,) = csv.DictReader(io.StringIO(await second.text()))
    assert row["player_id"] == player_id(2)


async def a_whole_visit(browser, url):
    """A club, its wall, a table, a match and a transfer. Gives every secret that it used."""
    teacher = await browser.open(url)
    for action in ("clubs", "new-club", "projector"):
        await teacher.press(action)
    club = (await teacher("#projector #code").inner_text()).replace(" ", "")
    pupil = await browser.open(f"{url}/#/table")
    await pupil("#table-code").fill(club.lower())
    await pupil.press("join")
    await pupil("#nickname").fill("Ann")
    await pupil.press("join-club")
    await teacher.shows("Ann", within="#not-played")
    await teacher("header .round").click()
    async with teacher.page.expect_download():
        await teacher.press("csv-by-member")
    await teacher.press("new-table")
    table = (await teacher("#invite-link").input_value()).rpartition("/")[2]
    await teacher('select[name="lives"]').select_option("1")
    await pupil.press("join-table")
    await teacher.shows("Ann", within="#people")
    await teacher.press("start")
    await asyncio.gather(teacher.uses_its_socket(), teacher.play(), pupil.play())

    tokens = [await teacher.token(), await pupil.token()]
    phone = await browser.open(f"{url}/#/settings/transfer")
    await phone("#code").fill(transfer_code_of(tokens[0]))
    await phone.keys.press("Enter")
    await phone.shows("You are now playing as")
    await phone.page.goto(f"{url}/#/club/{club}/settings")
    for action in ("replace-code", "confirm"):
        await phone.press(action)
    replaced = (await phone(".club-invite #code").inner_text()).replace(" ", "")
    for tab in (teacher, pupil, phone):
        await tab.page.close()  # A socket's line is written as it closes.
    return [club, replaced, table, *tokens]


@pytest.mark.parametrize(
    "start_proxy", [start_caddy, pytest.param(start_traefik, marks=pytest.mark.slow)]
)
async def test_an_access_log_holds_no_secret_and_lets_no_stranger_in(
    site, processes, folder, browser, start_proxy
):
    """Caddy's has every header too, but for cookies and `authorization`."""
    await site.start_game(time_scale=8, scores_url="")
    web, log = await start_web(site, processes, folder), folder / "access.log"
    url = await start_proxy(web, processes, folder, log=log)
    secrets = await a_whole_visit(browser, url)
    await eventually(lambda: "/socket?affinity=" in log.read_text())
    plain = re.sub(r"[\s-]", "", unquote(log.read_text())).lower()
    assert [secret for secret in secrets if secret.lower() in plain] == []

    stranger = site.player()
    request = r'"(GET|PUT|POST|DELETE)(?: |","host":"[^"]+","uri":")/api/v1(/clubs/[^\s"]+)'
    logged = set(re.findall(request, log.read_text()))
    assert {"GET", "PUT", "POST"} <= {method for method, _ in logged}
    clubs = {path.split("/")[2] for _, path in logged}
    body = {"nickname": "Stranger", "code": "00000000"}
    for method, path in logged | {("PUT", f"/clubs/{club}/members/me") for club in clubs}:
        reply = await site.request(method, path, by=stranger, json=body)
        assert (reply.ok, "Our club" in await reply.text()) == (False, False), path
    assert (await site.get("/me", by=stranger))["clubs"] == []
