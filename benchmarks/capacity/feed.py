"""What a thousand clients who follow the feed cost one score replica, and how soon they hear.

Results come at a steady rate, and each client asks again as soon as it is answered. Spells with and
without the clients take turns. The replica has a core to itself.
"""

import asyncio
import json
import random
import re
import sys
import time
from dataclasses import dataclass, field
from statistics import mean, median, quantiles
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

import click
import grpc
import psutil
import uvloop

from benchmarks.capacity.measuring import cpu_seconds
from benchmarks.capacity.scores import TOKEN, record_one
from benchmarks.capacity.servers import Machine, two_cores
from benchmarks.local_spoons import ANY_NUMBER_OF_PEOPLE, Running, connected, new_database, service
from benchmarks.report import print_table, verdict
from spoons.scores.v1.scores_pb2_grpc import ScoreServiceStub
from spoons_launcher.process.open_files import allow_many_connections

if TYPE_CHECKING:
    from spoons.scores.v1.scores_pb2_grpc import ScoreServiceAsyncStub

CLIENTS = 1000
SPELLS, SPELL_SECONDS = 4, 10
MOST_SECONDS_TO_HEAR = 2.0
MOST_SLOWING = 0.1

_CONNECTIONS = "SELECT count(*) - 1 FROM pg_stat_activity WHERE datname = current_database()"


@dataclass
class Side:
    clients: int
    recording: list[float] = field(default_factory=list)
    hearing: list[float] = field(default_factory=list)
    cpu_shares: list[float] = field(default_factory=list)
    connections: int = 0


async def _follow(url: str, replies: list[tuple[float, bytes]], ready: asyncio.Barrier) -> None:
    """On a bare socket, and parsing nothing yet, since it shares its core with Postgres."""
    address = urlsplit(url)
    reader, writer = await asyncio.open_connection(address.hostname, address.port)

    async def get(path: str) -> bytes:
        writer.write(f"GET /api/v1/{path} HTTP/1.1\r\nHost: spoons\r\n\r\n".encode())
        head = await reader.readuntil(b"\r\n\r\n")
        length = re.search(rb"Content-Length: (\d+)", head)
        assert length is not None
        assert head.startswith(b"HTTP/1.1 200"), head
        return await reader.readexactly(int(length[1]))

    try:
        cursor = json.loads(await get("rankings/today?limit=1"))["feed_cursor"]
        await ready.wait()
        while True:
            body = await get(f"feed?cursor={cursor}&wait=20")
            replies.append((time.monotonic(), body))
            cursor = body.rsplit(b'"', 2)[1].decode()
    finally:
        writer.close()


async def _spell(scores: Running, database_url: str, side: Side, rate: float, seed: int) -> None:
    sent: dict[str, float] = {}
    replies: list[tuple[float, bytes]] = []

    async def record(stub: "ScoreServiceAsyncStub", after: float) -> None:
        await asyncio.sleep(after)
        began = time.monotonic()
        sent[await record_one(stub)] = began
        side.recording.append(time.monotonic() - began)

    ready, chance = asyncio.Barrier(side.clients + 1), random.Random(seed)
    async with grpc.aio.insecure_channel(scores.grpc) as channel, asyncio.TaskGroup() as group:
        await channel.channel_ready()
        following = [
            group.create_task(_follow(scores.url, replies, ready)) for _ in range(side.clients)
        ]
        await ready.wait()
        await asyncio.sleep(1)
        cpu, stub = cpu_seconds(psutil.Process(scores.pid)), ScoreServiceStub(channel)
        times = [chance.uniform(0, SPELL_SECONDS) for _ in range(round(rate * SPELL_SECONDS))]
        await asyncio.gather(asyncio.sleep(SPELL_SECONDS), *(record(stub, at) for at in times))
        side.cpu_shares.append((cpu_seconds(psutil.Process(scores.pid)) - cpu) / SPELL_SECONDS)
        async with connected(database_url) as connection:
            side.connections = max(side.connections, await connection.fetchval(_CONNECTIONS))
        await asyncio.sleep(MOST_SECONDS_TO_HEAR + 1 if following else 0)
        for task in following:
            task.cancel()
    heard = [
        at - sent[one["player_id"]] for at, body in replies for one in json.loads(body)["events"]
    ]
    assert len(heard) == len(sent) * side.clients, "someone missed a result, or heard one twice"
    side.hearing += heard


async def _measure(machine: Machine, rate: float) -> tuple[Side, Side]:
    url, sides = await new_database(machine.postgres_url), (Side(0), Side(CLIENTS))
    flags = ("--service-token", TOKEN, *ANY_NUMBER_OF_PEOPLE)
    async with service("scores", url, *flags, under=machine.on_server_core()) as scores:
        await _spell(scores, url, Side(0), rate, seed=-1)  # To warm it up.
        for number in range(SPELLS):
            for side in sides[:: -1 if number % 2 else 1]:
                await _spell(scores, url, side, rate, number)
    return sides


@click.command(help=__doc__)
@click.option("--rate", default=10.0, show_default=True, help="Results a second.")
def main(rate: float) -> None:
    allow_many_connections()
    with two_cores() as machine:
        alone, followed = uvloop.run(_measure(machine, rate))
    print_table(
        ["clients", "to record: median", "mean", "p99", "CPU", "connections to Postgres"],
        [
            [
                f"{side.clients:,}",
                f"{1000 * median(side.recording):.1f} ms",
                f"{1000 * mean(side.recording):.1f} ms",
                f"{1000 * quantiles(side.recording, n=100)[-1]:.1f} ms",
                f"{mean(side.cpu_shares):.0%}",
                str(side.connections),
            ]
            for side in (alone, followed)
        ],
    )
    slowest = max(followed.hearing)
    slowing = [one(followed.recording) / one(alone.recording) - 1 for one in (median, mean)]
    is_soon, is_light = slowest <= MOST_SECONDS_TO_HEAR, max(slowing) < MOST_SLOWING
    print(f"The last to hear took {slowest:.2f} s: {verdict(is_soon)}")
    print(f"Recording: median {slowing[0]:+.0%}, mean {slowing[1]:+.0%}: {verdict(is_light)}")
    sys.exit(0 if is_soon and is_light else 1)


if __name__ == "__main__":
    main()
