"""The shipped nginx configuration."""

import asyncio
import re
import signal
import socket
from ipaddress import ip_network

import aiohttp
import pytest
from yarl import URL

from tests.support.clients import Clients, daily, player_id
from tests.support.clubs import club_of
from tests.support.grpc_web import WebStub
from tests.support.links import MANGLED_LINKS
from tests.support.nginx import NameServer, lay_out_web_image, nginx_path, start_web
from tests.support.player import Player, refused
from tests.support.ports import spare_port
from tests.support.processes import ROOT
from tests.support.site import SERVICE_TOKEN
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
            names.append("content-security-policy" if "assets" not in path else "content-encoding")
            text = (await response.text()).replace(base, "http://site")
            return {name: response.headers[name] for name in names}, text

    _, index = await served(web.game_url, "/")
    assert '"http://site/preview.png"' in index
    for path in ["/", "/embed.html", *re.findall(r'"\.(/assets/[^"]+)"', index)]:
        assert await served(web.game_url, path) == await served(site.game_url, path)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [(" https://spoons.example/#/help\n", "https://spoons.example"), ("box:81/", "http://box:81")],
)
async def test_link_previews_use_the_public_url(site, processes, folder, typed, meant):
    async with site.http.get(
        await start_web(site, processes, folder, SPOONS_PUBLIC_URL=typed)
    ) as response:
        assert f'"{meant}/preview.png"' in await response.text()


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"SPOONS_PUBLIC_URL": "http://box"},
        {"SPOONS_PUBLIC_URL": "https://spoons.example", "WEB_REDIRECT": "off"},
    ],
)
async def test_plain_http_is_served_where_it_is_meant_to_be(site, processes, folder, settings):
    web = await start_web(site, processes, folder, **settings)
    plain = {"X-Forwarded-Proto": "http"}
    async with site.http.get(web, headers=plain, allow_redirects=False) as response:
        assert response.status == 200


async def test_a_public_url_that_is_no_address_gets_one_line(processes, folder):
    settings = {"WEB_GAME": "127.0.0.1:1", "SPOONS_PUBLIC_URL": "https://$DOMAIN"}
    environment = lay_out_web_image(folder) | settings
    start = ["/bin/sh", folder / "opt/spoons/web/start.sh"]
    (line,) = (await processes.run(*start, env=environment, status=1)).splitlines()
    assert "SPOONS_PUBLIC_URL is not a web address" in line


async def test_the_largest_group_can_be_paged_through_it(site, web):
    await site.record(*map(daily, range(5)))
    query = "&".join(["limit=1", *(f"players={player_id(n)}" for n in range(100))])
    first = await web.request("GET", f"/rankings/today?format=csv&{query}")
    async with web.http.get(first.links["next"]["url"]) as middle:
        assert (middle.status, set(middle.links)) == (200, {"prev", "next"})


async def test_each_event_arrives_as_it_happens_and_a_closed_stream_pauses(site, web):
    """A buffer would hold these few bytes back for minutes, and the match would fall silent."""
    seat = await web.player().sit_down()
    await seat.until(lambda: seat.in_play)
    await seat.pass_card(seat.table.hand[0])
    await seat.until(lambda: seat.table.pickup == 2)
    assert not seat.table.pause
    seat.leave()
    (hosted,) = site.game.registry.matches.values()
    await eventually(lambda: hosted.live.standing.at_rest, seconds=2.5)


async def test_the_services_own_refusals_come_through(web):
    with refused("RESOURCE_EXHAUSTED", "64 KiB"):
        await web.player().start(idempotency_key="k" * 70_000)


async def test_with_the_score_service_down_the_api_answers_with_a_problem_and_logs_no_code(
    site, web, folder
):
    code = await club_of(web, web.player())
    await site.stop_scores()
    for path in (f"/clubs/{code}", "/rankings/today"):
        response = await web.request("GET", path)
        assert (response.status, response.content_type) == (503, "application/problem+json")
        assert "not answering" in (await response.json())["detail"]
    logged = (folder / "process-0.log").read_text()
    assert ("/rankings/today" in logged, code in logged) == (True, False)
    assert await web.status_of(f"{web.game_url}/healthz") == 200


async def test_events_get_through_a_plain_nginx_that_buffers_and_compresses_everything(
    site, processes, folder, browser
):
    port = spare_port()
    scratch = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    (folder / "plain.conf").write_text(f"""
        daemon off; user nobody nogroup; pid plain.pid; events {{}}
        http {{
            access_log off; {" ".join(f"{name}_temp_path {name};" for name in scratch)}
            gzip on; gzip_types *; gzip_proxied any; gzip_min_length 0;
            server {{ listen 127.0.0.1:{port}; location / {{ proxy_pass {site.game_url}; }} }}
        }}""")
    await site.start_game(time_scale=4)
    command = ["nginx", "-e", "stderr", "-p", folder, "-c", "plain.conf"]
    await processes.start(*command, env={"PATH": nginx_path()})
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


async def test_a_players_calls_reach_one_replica_as_replicas_come_and_go(site, processes, folder):
    async def start_replica(host):
        replica = await processes.spoons(
            *("game", "--host", host, "--port", port, "--grpc-port", 0, "--time-scale", 10),
            *("--database-url", site.database_url, "--service-token", SERVICE_TOKEN),
            *("--starts-per-minute", 10_000, "--max-load", 100),
        )
        await replica.prints("is ready")
        return replica

    async def play_a_little(key=None, through=None):
        player = (through or web).player(socket=bool(key))
        player.metadata += [("spoons-affinity", key)] if key else []
        seat = await player.sit_down("MODE_PRACTICE")
        await seat.play_until(lambda: seat.table.pickup > 2)
        seat.leave()
        return seat.table.owner

    async def owners(key=None):
        return set(await asyncio.gather(*(play_a_little(key) for _ in range(24))))

    port, hosts, names = spare_port(), ["127.0.0.2", "127.0.0.3"], NameServer(processes, folder)
    first, _ = await asyncio.gather(*map(start_replica, hosts))
    await names.answer("game.test", hosts, port)
    settings = {"WEB_GAME": "_http._tcp.game.test", "WEB_RESOLVER": names.address}
    async with Clients(await start_web(site, processes, folder, **settings)) as web:
        await eventually(lambda: reaches_a_replica(web))
        assert len(await owners()) == 2
        assert len(await owners("a table")) == 1
        await names.answer("game.test", hosts[::-1], port)
        (folder / "second").mkdir()
        async with Clients(
            await start_web(site, processes, folder / "second", **settings)
        ) as other:
            await eventually(lambda: reaches_a_replica(other))
            for key in "abcdef":
                assert await play_a_little(key) == await play_a_little(key, through=other)
        for host in hosts:
            assert await web.metric(f"http://{host}:{port}", "spoons_game_forwarded_total") == 0

        await first.stop(signal.SIGTERM)
        assert len(await owners()) == 1  # Though the name still leads to both.
        await start_replica("127.0.0.4")
        await names.answer("game.test", ["127.0.0.3", "127.0.0.4"], port)

        async def two_share_the_players():
            return len(await owners()) == 2

        await eventually(two_share_the_players)


async def test_a_query_that_the_name_server_drops_is_soon_made_again(site, processes, folder):
    names = NameServer(processes, folder)
    settings = {"WEB_GAME": "_http._tcp.game.test", "WEB_RESOLVER": names.address}
    with socket.socket(type=socket.SOCK_DGRAM) as deaf:
        deaf.bind(("127.0.0.1", URL(f"//{names.address}").port))
        deaf.setblocking(False)
        url = await start_web(site, processes, folder, **settings)
        assert b"game" in await asyncio.get_running_loop().sock_recv(deaf, 512)
    await names.answer("game.test", ["127.0.0.1"], URL(site.game_url).port)
    async with Clients(url) as web:
        await eventually(lambda: reaches_a_replica(web), seconds=20)  # By default it takes 30.


def test_it_keeps_an_idle_connection_for_longer_than_googles_load_balancer_does():
    configuration = (ROOT / "deploy/web/nginx.conf").read_text()
    assert int(re.search(r"keepalive_timeout (\d+)s;", configuration)[1]) > 600


async def reaches_a_replica(web):
    async with web.http.post(f"{web.game_url}/spoons.game.v1.GameService/Pass") as response:
        return response.status == 415


@pytest.mark.parametrize(("path", "mended"), MANGLED_LINKS)
async def test_a_link_that_is_mangled_before_its_hash_sign_leads_to_its_screen(web, path, mended):
    url = URL(f"{web.game_url}{path}", encoded=True)
    async with web.http.get(url, allow_redirects=False) as response:
        assert response.headers["Location"] == f"{web.game_url}{mended}"
