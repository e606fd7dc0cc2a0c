"""Every route and call that reaches the database has a limit, and no refusal keeps memory."""

import asyncio
import uuid
from contextlib import suppress
from ipaddress import ip_network

import grpc
import pytest

from simulation.fake_clock import FakeClock
from spoons_common.rate_limit import MAX_KEYS, OverLimit, RateLimit
from spoons_common.transfer_code import transfer_code_of
from tests.support.cycles import server_frames_in_cycles
from tests.support.friends import gather
from tests.support.grpc_web import SERVICE
from tests.support.player import refused

LOOPBACK = (ip_network("127.0.0.1"),)
UNKNOWN = {"match_id": str(uuid.uuid4()), "code": "ABCD2345", "player_id": "0" * 32}
UNKNOWN |= dict.fromkeys(("club_id", "tournament_id"), UNKNOWN["match_id"]) | {"hold": True}
UNKNOWN["command"] = {"match_id": UNKNOWN["match_id"]}


def at(address, player):
    player.metadata.append(("x-forwarded-for", address))
    return player


async def status_of_call(player, method, values=UNKNOWN):
    names = SERVICE.methods_by_name[method].input_type.fields_by_name
    fields = {name: value for name, value in values.items() if name in names}
    try:
        if SERVICE.methods_by_name[method].server_streaming:
            await anext(aiter(player.stream(method, **fields)))
        else:
            await player.call(method, **fields)
    except grpc.aio.AioRpcError as error:
        return error.code().name
    return "OK"


async def routes_of(site):
    """From the API's own description, so that a new route is covered too."""
    values = UNKNOWN | {"period": "today"}
    return [
        (method.upper(), path.removeprefix("/api/v1").format(**values), example_body(operation))
        for path, methods in (await site.get("/openapi.json"))["paths"].items()
        for method, operation in methods.items()
    ]


def example_body(operation):
    body = operation.get("requestBody")
    return body and body["content"]["application/json"]["example"]


async def test_each_call_has_a_limit_for_an_address_that_leaves_others_alone(site):
    await site.start_game(people_per_address=1, starts_per_minute=3, trusted_proxies=LOOPBACK)
    for number, method in enumerate(SERVICE.methods_by_name):
        flood = (
            status_of_call(at(f"203.0.113.{number}", site.player()), method) for _ in range(40)
        )
        assert "RESOURCE_EXHAUSTED" in await asyncio.gather(*flood), method
        other = at(f"198.51.100.{number}", site.player())
        assert await status_of_call(other, method) != "RESOURCE_EXHAUSTED", method


async def test_each_route_has_a_limit_for_an_address_that_leaves_others_alone(site):
    async def request(address, method, path, body):
        player, query = at(address, site.player()), {"players": UNKNOWN["player_id"]}
        return await site.request(method, path, by=player, json=body, params=query)

    await site.start_scores(people_per_address=1, trusted_proxies=LOOPBACK)
    routes = await routes_of(site)
    assert len(routes) >= 11
    for number, route in enumerate(routes):
        flood = await asyncio.gather(*(request(f"203.0.113.{number}", *route) for _ in range(40)))
        refusal = max(flood, key=lambda response: response.status)
        assert refusal.status == 429, route
        assert 1 <= int(refusal.headers["Retry-After"]) <= 60
        assert "from one address" in (await refusal.json())["detail"]
        assert (await request(f"198.51.100.{number}", *route)).status != 429


async def test_two_classes_of_40_behind_one_address_meet_no_limit(site):
    """All at once, each does what a page does in ten seconds of a lobby, and before and after."""

    async def pupil(player, code):
        await player.call("GetDaily")
        await site.get("/me", by=player)
        for name in ("Kit", "Kit B"):
            assert (await site.request("PATCH", "/me", by=player, json={"name": name})).ok
        for _ in range(10):
            await player.at_table("GetTable", code)
        for _ in range(8):
            await site.get("/rankings/today")
        await player.start()

    async def table():
        players = [site.player() for _ in range(8)]
        code = await gather(players)
        await asyncio.gather(*(pupil(player, code) for player in players))

    await site.start_game(max_load=100)
    await asyncio.gather(*(table() for _ in range(10)))


async def test_invalid_starts_use_up_nobodys_room(site):
    await site.start_game(starts_per_minute=2, max_matches=1)
    waiting = await site.player().sit_down()
    waiting.leave()
    invalid = [{"day": "2099-01-01"}, {"mode": "MODE_PRACTICE", "challenge": UNKNOWN["match_id"]}]
    for fields in invalid * 5:
        with suppress(grpc.aio.AioRpcError):
            await site.player().start(**fields)
    assert waiting.table.match_id in site.game.registry.matches
    assert (await site.player().start()).match_id


def test_a_limit_remembers_only_so_many_addresses():
    limit = RateLimit(FakeClock().time, 5, 60, "tries")
    for address in range(MAX_KEYS + 5):
        limit.spend(address)
    with pytest.raises(OverLimit):
        limit.spend("a newcomer")
    limit.spend(0)


async def test_a_transfer_code_sent_as_a_token_is_not_taken_for_a_new_player(site):
    mistaken = site.player(transfer_code_of("0123456789abcdefghjkmnpqrs"))
    assert "Transfer CODE" in (await site.get("/me", by=mistaken, status=401))["detail"]
    with refused("UNAUTHENTICATED", "Transfer CODE"):
        await mistaken.start()


@pytest.mark.parametrize("native", [False, True])
async def test_no_refusal_of_a_call_waits_for_the_cycle_collector(site, native):
    await site.start_game(people_per_address=1)
    bad = dict.fromkeys(("match_id", "code", "club_id", "idempotency_key"), "x" * 9000)
    bad["command"] = {"match_id": "x" * 9000}
    with server_frames_in_cycles() as frames:
        for method in SERVICE.methods_by_name:
            await status_of_call(site.player("short", native=native), method)
            for values in [bad, *[UNKNOWN] * 8]:
                await status_of_call(site.player(native=native), method, values)
    assert not frames


async def test_no_refusal_of_a_route_waits_for_the_cycle_collector(site):
    await site.start_scores(people_per_address=1)
    bodies = [b'{"name": "%s"}' % (b"x" * size) for size in (3, 60_000, 70_000)] + [b"{", b"\xff"]
    routes = [*await routes_of(site), ("GET", "/absent"), ("POST", "/me"), ("GET", "/rankings/x")]
    with server_frames_in_cycles() as frames:
        for method, path, *_ in routes:
            await site.request(method, path, params={"limit": "x", "cursor": "x"})
            for body in bodies:
                await site.request(method, path, by=site.player(), data=body)
    assert not frames
