"""The load generator, `benchmarks/load/src/generator`, from outside."""

import asyncio
import json
import math
import os
import subprocess
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import asdict, dataclass
from statistics import mean
from typing import TypedDict

import psutil

from benchmarks.capacity.servers import LOAD
from benchmarks.capacity.under_way import UnderWay
from tools.programs import path_with

# One process with 1,000 players stops to collect garbage for about 1% of the time, and so sets the
# p99 itself. With a share of them, each stops less often and for less long.
PROCESSES = 4
_LONGEST_REPORT_BYTES = 2**26


@dataclass(frozen=True)
class Seen:
    """By the players, since the last report."""

    moves: int  # Passes and grabs, by any seat.
    commands: int  # Those that the players made.
    started: int
    finished: int
    refused: int
    failed: int
    playing: int
    p50_ms: float
    p99_ms: float
    longest_ms: float
    paused_ms: float  # For how long a player's own process was stopped to collect garbage.


class _Report(TypedDict):
    counts: dict[str, int]
    latencies_ms: list[float]
    paused_ms: float


class Generator:
    def __init__(self, processes: Sequence[asyncio.subprocess.Process]) -> None:
        self._processes = processes
        self.processes = {psutil.Process(one.pid) for one in processes}

    async def report(self) -> Seen:
        return await self.add([], over_seconds=0)

    async def add(self, players: Sequence[UnderWay | None], over_seconds: float) -> Seen:
        """Each begins with that match, or with a new one."""
        orders = (
            _order(process, players[number::PROCESSES], over_seconds)
            for number, process in enumerate(self._processes)
        )
        return _combined(await asyncio.gather(*orders))


async def _order(
    process: asyncio.subprocess.Process, players: Sequence[UnderWay | None], over_seconds: float
) -> _Report:
    assert process.stdin is not None
    assert process.stdout is not None
    firsts = [first and asdict(first) | {"record": ""} for first in players]
    order = json.dumps({"players": firsts, "over_seconds": over_seconds})
    process.stdin.write(f"{order}\n".encode())
    report: _Report = json.loads(await process.stdout.readline())
    return report


def _combined(reports: Sequence[_Report]) -> Seen:
    counts: Counter[str] = Counter()
    for report in reports:
        counts.update(report["counts"])
    latencies = sorted(latency for report in reports for latency in report["latencies_ms"])

    def at(share: float) -> float:
        return latencies[math.ceil(share * len(latencies)) - 1] if latencies else 0

    paused_ms = mean(report["paused_ms"] for report in reports)
    return Seen(**counts, p50_ms=at(0.5), p99_ms=at(0.99), longest_ms=at(1), paused_ms=paused_ms)


@asynccontextmanager
async def generator(server_name: str, url: str) -> AsyncIterator[Generator]:
    async with AsyncExitStack() as stack:
        yield Generator(
            [await stack.enter_async_context(_process(server_name, url)) for _ in range(PROCESSES)]
        )


@asynccontextmanager
async def _process(server_name: str, url: str) -> AsyncIterator[asyncio.subprocess.Process]:
    process = await asyncio.create_subprocess_exec(
        # With a young generation this large, it seldom stops to collect.
        *("node", "--min-semi-space-size=64", LOAD / "generator.js", server_name, url),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        limit=_LONGEST_REPORT_BYTES,
        env=os.environ | {"PATH": path_with("node-24")},  # Node 20 has no WebSocket.
    )
    try:
        yield process
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()
