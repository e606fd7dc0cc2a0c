"""The shipped nginx configuration."""

import re
from ipaddress import ip_network

import aiohttp
import pytest
from yarl import URL

from tests.support.clients import Clients
from tests.support.grpc_web import WebStub
from tests.support.nginx import SYSTEM_PATH, start_web
from tests.support.player import Player, refused
from tests.support.ports import spare_port
from tests.support.waiting import eventually


@pytest.fixture
async def web(site, processes, folder):
    await site.start_game(scores_url="")
    async with Clients(await start_web(site, processes, folder)) as through_nginx:
        yield through_nginx


async def test_metrics_cannot_be_reached_through_it(web):
    prefixes = ["", "/api/..", "/api/%2e%2e", "/api/v1/../..", "/spoons.game.v1.GameService/.."]
    for path in [*(f"{prefix}/metrics" for prefix in prefixes), "/metrics/../api/", "/readyz"]:
        assert await web.status_of(URL(web.game_url + path, encoded=True)) == 404, path


async def test_it_serves_the_page_as_the_game_service_does(site, web):
    async def served(base, path):
        async with web.http.get(base + path, headers={"accept-encoding": "gzip"}) as response:
            names = ["cache-control", "x-content-type-options"]
            names.append("content-security-policy" if path == "/" else "content-encoding")
            text = re.sub(r"127.0.0.1(:\d+)?", "site", await response.text())
            return {name: response.headers[name] for name in names}, text

    _, index = await served(web.game_url, "/")
    assert '"http://site/preview.png"' in index
    for path in ["/", *re.findall(r'"\.(/assets/[^"]+)"', index)]:
        assert await served(web.game_url, path) == await served(site.game_url, path)


async def test_each_event_arrives_as_it_happens_and_a_closed_stream_pauses(site, web):
    """A buffer would hold these few bytes back for minutes, and the match would fall silent."""
    seat = await web.player().sit_down()
    await seat.until(lambda: seat.in_play)
    await seat.pass_card(seat.table.hand[0])
    await seat.until(lambda: seat.table.pickup == 2)
    assert not seat.table.pause
    seat.leave()
    (hosted,) = site.game.host.matches.values()
    await eventually(lambda: hosted.live.at_rest, seconds=2.5)


async def test_the_services_own_refusals_come_through(web):
    with refused("RESOURCE_EXHAUSTED", "64 KiB"):
        await web.player().start(idempotency_key="k" * 70_000)


async def test_with_the_score_service_down_the_api_still_answers_with_a_problem(site, web):
    await site.stop_scores()
    response = await web.request("GET", "/rankings/today")
    assert (response.status, response.content_type) == (503, "application/problem+json")
    assert "not answering" in (await response.json())["detail"]
    assert await web.status_of(f"{web.game_url}/healthz") == 200


async def test_events_get_through_a_plain_nginx_that_buffers_and_compresses_everything(
    site, processes, folder, browser
):
    port = spare_port()
    scratch = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    (folder / "plain.conf").write_text(f"""
        daemon off; pid plain.pid; events {{}}
        http {{
            access_log off; {" ".join(f"{name}_temp_path {name};" for name in scratch)}
            gzip on; gzip_types *; gzip_proxied any; gzip_min_length 0;
            server {{ listen 127.0.0.1:{port}; location / {{ proxy_pass {site.game_url}; }} }}
        }}""")
    await site.start_game(time_scale=4)
    command = ["nginx", "-e", "stderr", "-p", folder, "-c", "plain.conf"]
    await processes.start(*command, env={"PATH": SYSTEM_PATH})
    await eventually(lambda: site.status_of(f"http://127.0.0.1:{port}"))
    tab = await browser.open(f"http://127.0.0.1:{port}")
    async with tab.page.expect_response("**/Watch") as stream:
        await tab.start()
    assert (await stream.value).headers["content-encoding"] == "gzip"
    await tab.keys.press("1")
    await tab.shows("34", within='[data-anchor="stock"]')


async def test_two_clients_behind_it_are_limited_separately(site, web):
    await site.start_game(starts_per_minute=2, trusted_proxies=[ip_network("127.0.0.1")])
    for number, address in enumerate(["127.0.0.2", "127.0.0.3"]):
        connector = aiohttp.TCPConnector(local_addr=(address, 0))
        async with aiohttp.ClientSession(connector=connector) as http:
            player = Player(WebStub(http, web.game_url))
            for _ in range(2):
                await player.start("MODE_PRACTICE")
            player.metadata.append(("x-forwarded-for", f"198.51.100.{number}"))
            with refused("RESOURCE_EXHAUSTED", "2 new matches a minute"):
                await player.start("MODE_PRACTICE")
