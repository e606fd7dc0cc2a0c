"""Whether 100 matches keep their pace while one address floods each call and route in turn."""

import asyncio
import itertools
import os
import secrets
import sys
import time
from collections import Counter
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass

import aiohttp
import click
import grpc
import psutil

from benchmarks.capacity.measuring import Loaded, Stretch, loaded
from benchmarks.capacity.metrics import Metrics
from benchmarks.capacity.servers import Server
from benchmarks.floods.requests import Request, bad_calls, good_calls, routes
from benchmarks.floods.slow_connections import SlowConnections
from benchmarks.local_spoons import Running, connected, scratch_postgres, service
from benchmarks.report import print_table, verdict
from spoons.game.v1 import friends_pb2, game_pb2, tournament_pb2
from spoons.game.v1.game_pb2_grpc import GameServiceStub
from spoons_launcher.process.open_files import allow_many_connections

MATCHES = 100
SLOW_CONNECTIONS = 1000
FLOOD_SECONDS = 4
REQUESTS_AT_ONCE = 16
# A command should be answered within three frames, and the breaks alone vary the pace by a tenth.
MOST_P99_MS = 50
LEAST_PACE = 0.85
MOST_GROWTH_MIB = 64
LONGEST_CONNECTION_SECONDS = 30

_FINISHED = "SELECT match_id::text, player_id FROM scores.results LIMIT 1"
_UNDELIVERED = (
    "SELECT count(*) FROM game.matches"
    " WHERE delivered_at IS NULL AND finished_at < now() - interval '5 s'"
)


@dataclass(frozen=True)
class Flooded:
    name: str
    outcomes: Counter[bool]
    others: Stretch
    scores_mib: float


class Bench:
    def __init__(self, load: Loaded, scores: Running, http: aiohttp.ClientSession) -> None:
        self._load, self._scores, self._http = load, psutil.Process(scores.pid), http
        # Each flood has an address of its own, and so begins with its whole allowance.
        self._addresses = (f"203.0.113.{number}" for number in itertools.count(1))

    async def quiet(self) -> list[Flooded]:
        return [Flooded("", Counter(), await self._load.measure(30), self._scores_mib())]

    async def flood_each(self, requests: Iterable[Request]) -> list[Flooded]:
        return [await self._flood(request) for request in requests]

    async def _flood(self, request: Request) -> Flooded:
        outcomes: Counter[bool] = Counter()
        address, ends = next(self._addresses), time.monotonic() + FLOOD_SECONDS

        async def send() -> None:
            while time.monotonic() < ends:
                carried_out = await request.send(self._http, address)
                outcomes[carried_out] += 1

        sending = asyncio.gather(*(send() for _ in range(REQUESTS_AT_ONCE)))
        others = await self._load.measure(FLOOD_SECONDS)
        await sending
        return Flooded(request.name, outcomes, others, self._scores_mib())

    def _scores_mib(self) -> float:
        return self._scores.memory_info().rss / 2**20


async def _things_to_ask_about(
    game: Running, scores: Running, http: aiohttp.ClientSession, token: str
) -> dict[str, object]:
    """The flooder's own match, table and tournament."""
    metadata = (("authorization", f"Bearer {token}"),)
    names = {"name": "Flood club", "nickname": "Kit"}
    async with http.post(f"{scores.url}/api/v1/clubs", json=names, headers=metadata) as reply:
        club_id = (await reply.json())["id"]
    async with grpc.aio.insecure_channel(game.grpc) as channel:
        stub = GameServiceStub(channel)
        own = await stub.StartMatch(game_pb2.StartMatchRequest(), metadata=metadata)
        made = await stub.CreateTable(friends_pb2.CreateTableRequest(), metadata=metadata)
        opening = tournament_pb2.CreateTournamentRequest(club_id=club_id)
        opened = await stub.CreateTournament(opening, metadata=metadata)
    return {
        "club_id": club_id,
        "tournament_id": opened.view.tournament.id,
        "match_id": own.match_id,
        "command": {"match_id": own.match_id, "epoch": 1, "deal": 1},
        "card": "KD",
        "code": made.table.code,
        "settings": {"bots": 1},
        "player_id": "0" * 32,
    }


async def _run(url: str, game: Running, scores: Running, load: Loaded) -> dict[str, list[Flooded]]:
    async with aiohttp.ClientSession() as http:
        bench, token = Bench(load, scores, http), secrets.token_urlsafe()
        results = {"none": await bench.quiet()}
        async with connected(url) as connection:
            ((match_id, player_id),) = await connection.fetch(_FINISHED)
        async with http.get(f"{scores.url}/api/v1/openapi.json") as reply:
            description = await reply.json()
        ids = {"match_id": match_id, "player_id": player_id, "period": "all-time"}
        ids |= {"code": "K7M2QX9BD", "tournament_id": match_id}
        own = await _things_to_ask_about(game, scores, http, token)
        floods = {
            "game calls, good": good_calls(game.url, token, own, match_id),
            "game calls, large and bad": bad_calls(game.url),
            "score routes, good": routes(scores.url, description, ids, good=True),
            "score routes, large and bad": routes(scores.url, description, ids, good=False),
        }
        for name, requests in floods.items():
            results[name] = await bench.flood_each(requests)
    return results


def _report(results: dict[str, list[Flooded]]) -> bool:
    def pace(floods: list[Flooded]) -> float:
        return sum(one.others.seen.moves for one in floods) / sum(
            one.others.seconds for one in floods
        )

    (quiet,) = results["none"]
    rows, met = [], True
    for name, floods in results.items():
        worst = max(floods, key=lambda one: one.others.seen.p99_ms)
        game_mib = max(one.others.rss_kib for one in floods) / 1024
        scores_mib = max(one.scores_mib for one in floods)
        growth = max(game_mib - quiet.others.rss_kib / 1024, scores_mib - quiet.scores_mib)
        failed = sum(one.others.seen.failed for one in floods)
        held = worst.others.seen.p99_ms <= MOST_P99_MS and growth <= MOST_GROWTH_MIB
        held &= not failed and pace(floods) >= LEAST_PACE * pace([quiet])
        met &= held
        outcomes = sum((one.outcomes for one in floods), Counter[bool]())
        rows.append(
            [
                name,
                f"{outcomes.total():,} ({outcomes[True]:,})",
                f"{pace(floods):.0f}",
                f"{worst.others.seen.p99_ms:.0f} ms {worst.name}".strip(),
                f"{sum(one.others.seen.finished for one in floods)} ({failed})",
                f"{sum(one.others.seen.refused for one in floods)}",
                f"{game_mib:.0f} and {scores_mib:.0f} MiB",
                verdict(held),
            ]
        )
    header = ["flood", "requests (carried out)", "others' moves a second", "their worst p99"]
    header += ["finished (failed)", "starts refused", "most memory: game and scores", ""]
    print_table(header, rows)
    return met


async def _measure(url: str) -> bool:
    behind_a_proxy = ("--trusted-proxies", "127.0.0.1")
    async with (
        service("scores", url, *behind_a_proxy) as scores,
        service("game", url, "--scores", scores.grpc, *behind_a_proxy) as game,
        loaded(Server("spoons", game.url, psutil.Process(game.pid), url), MATCHES) as load,
    ):
        os.nice(10)  # The flood must not take the core from the players, who hold the stopwatch.
        with closing(SlowConnections([game.url, scores.url], SLOW_CONNECTIONS)) as slow:
            met = _report(await _run(url, game, scores, load))
        failed_saves = (await Metrics.of(game.url)).count("saves_failed_total")
        async with connected(url) as connection:
            undelivered = await connection.fetchval(_UNDELIVERED)
    longest = max(slow.lifetimes)
    held = not (failed_saves or undelivered) and longest <= LONGEST_CONNECTION_SECONDS
    print(f"{failed_saves} saves failed, and {undelivered} results are overdue.")
    print(
        f"{len(slow.lifetimes):,} slow connections lasted {longest:.0f} s at most: {verdict(held)}"
    )
    return met and held


@click.command(help=__doc__)
def main() -> None:
    allow_many_connections()
    with scratch_postgres() as url:
        sys.exit(0 if asyncio.run(_measure(url)) else 1)


if __name__ == "__main__":
    main()
