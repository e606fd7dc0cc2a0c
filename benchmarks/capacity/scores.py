"""How fast one score replica reads and writes, on a board of a million entries."""

import asyncio
import re
import secrets
import subprocess
import sys
import time
import uuid
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from functools import partial
from random import randrange
from statistics import median
from typing import TYPE_CHECKING, TypeAlias
from urllib.parse import urlsplit

import click
import grpc
import psutil
import uvloop

from benchmarks.boards import DAY, fill
from benchmarks.capacity.measuring import cpu_seconds
from benchmarks.capacity.servers import Machine, two_cores
from benchmarks.local_spoons import ANY_NUMBER_OF_PEOPLE, new_database, service
from benchmarks.report import print_table, verdict
from spoons.scores.v1 import scores_pb2 as pb
from spoons.scores.v1.scores_pb2_grpc import ScoreServiceStub
from spoons_common.net.service_calls import service_metadata

if TYPE_CHECKING:
    from spoons.scores.v1.scores_pb2_grpc import ScoreServiceAsyncStub

READERS = 16
# As many as there are game replicas for 100,000 people, each sending results as they come.
WRITERS = 100
SECONDS = 10
LEAST_READ_SHARE = 0.5
LEAST_RESULTS = 500

TOKEN = secrets.token_urlsafe()
# Keeps calling until that time on the monotonic clock, and says how many calls it made.
_Caller: TypeAlias = Callable[[float], Awaitable[int]]


async def _read(url: str, until: float) -> int:
    """On a bare socket, since the client shares its core with Postgres."""
    address, done = urlsplit(url), 0
    reader, writer = await asyncio.open_connection(address.hostname, address.port)
    while time.monotonic() < until:
        writer.write(f"GET {address.path} HTTP/1.1\r\nHost: spoons\r\n\r\n".encode())
        head = await reader.readuntil(b"\r\n\r\n")
        length = re.search(rb"Content-Length: (\d+)", head)
        assert length is not None
        assert (await reader.readexactly(int(length[1]))).count(b'"player_id"') >= 50, head
        done += 1
    writer.close()
    return done


async def record_one(stub: "ScoreServiceAsyncStub") -> str:
    """A new player's ranked Daily. Gives their id."""
    result = pb.Result(
        match_id=str(uuid.uuid4()),
        player_id=secrets.token_hex(16),
        mode=pb.MODE_DAILY,
        day=DAY.key,
        ranked=True,
        seats=4,
        lives=3,
        speed=pb.SPEED_NORMAL,
        play_ms=randrange(60_000, 300_000),
        finished=True,
        deals=[pb.DealOutcome(survived=True)] * randrange(9) + [pb.DealOutcome()] * 3,
    )
    result.started_at.FromDatetime(datetime.fromisoformat(DAY.key).replace(tzinfo=UTC))
    request = pb.RecordResultsRequest(results=[result])
    (receipt,) = (await stub.RecordResults(request, metadata=service_metadata(TOKEN))).receipts
    assert (receipt.status, receipt.ranked) == (pb.STATUS_RECORDED, True), receipt
    return result.player_id


async def _record(channel: grpc.aio.Channel, until: float) -> int:
    stub, done = ScoreServiceStub(channel), 0
    while time.monotonic() < until:
        await record_one(stub)
        done += 1
    return done


async def _add_up(channel: grpc.aio.Channel, until: float) -> int:
    stub = ScoreServiceStub(channel)
    request, done = pb.ComputePointsRequest(deals=[pb.DealOutcome(survived=True)] * 5), 0
    while time.monotonic() < until:
        await stub.ComputePoints(request, metadata=service_metadata(TOKEN))
        done += 1
    return done


async def _rate(pid: int, caller: _Caller, callers: int) -> tuple[float, float]:
    """Calls a second, and the server's microseconds of CPU for each."""
    began, cpu = time.monotonic(), cpu_seconds(psutil.Process(pid))
    calls = sum(await asyncio.gather(*(caller(began + SECONDS) for _ in range(callers))))
    cpu = cpu_seconds(psutil.Process(pid)) - cpu
    return calls / (time.monotonic() - began), 1e6 * cpu / calls


@asynccontextmanager
async def _bare(machine: Machine, url: str) -> AsyncIterator[tuple[int, str]]:
    process = await asyncio.create_subprocess_exec(
        *(*machine.on_server_core(), sys.executable, "-m", "benchmarks.capacity.bare_board", url),
        stdout=subprocess.PIPE,
    )
    assert process.stdout is not None
    try:
        yield process.pid, (await process.stdout.readline()).decode().strip()
    finally:
        process.kill()
        await process.wait()


async def _measure(machine: Machine, entries: int) -> None:
    url = await new_database(machine.postgres_url)
    flags = ("--service-token", TOKEN)
    async with service(
        "scores", url, *flags, *ANY_NUMBER_OF_PEOPLE, under=machine.on_server_core()
    ) as scores:
        await fill(url, entries)
        async with (
            _bare(machine, url) as (bare_pid, bare_url),
            grpc.aio.insecure_channel(scores.grpc) as channel,
        ):
            board = f"{scores.url}/api/v1/rankings/{DAY.key}"
            loads: dict[str, tuple[int, _Caller, int]] = {
                "top page": (scores.pid, partial(_read, board), READERS),
                "top page, bare handler": (bare_pid, partial(_read, bare_url), READERS),
                "a result recorded": (scores.pid, partial(_record, channel), WRITERS),
                "a running total": (scores.pid, partial(_add_up, channel), WRITERS),
            }
            rounds = [[await _rate(*load) for load in loads.values()] for _ in range(3)]
    figures = [tuple(map(median, zip(*one, strict=True))) for one in zip(*rounds, strict=True)]
    print_table(
        ["", "a second", "CPU for each"],
        [
            [name, f"{rate:,.0f}", f"{us:.0f} µs"]
            for name, (rate, us) in zip(loads, figures, strict=True)
        ],
    )
    top, bare, recorded, _ = (rate for rate, _ in figures)
    print(f"The top page at {top / bare:.2f} of bare: {verdict(top / bare >= LEAST_READ_SHARE)}")
    print(f"{LEAST_RESULTS} results a second: {verdict(recorded >= LEAST_RESULTS)}")


@click.command(help=__doc__)
@click.option("--entries", default=1_000_000, type=click.IntRange(100))
def main(entries: int) -> None:
    with two_cores() as machine:
        uvloop.run(_measure(machine, entries))


if __name__ == "__main__":
    main()
