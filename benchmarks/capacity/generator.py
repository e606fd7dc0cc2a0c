"""The load generator, `benchmarks/load/src/generator`, from outside."""

import asyncio
import json
import subprocess
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import asdict, dataclass

import psutil

from benchmarks.capacity.servers import LOAD
from benchmarks.capacity.under_way import UnderWay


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
    undisturbed_p99_ms: float  # Of the commands that met no pause of the generator's own.


class Generator:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self.process = psutil.Process(process.pid)
        self._orders, self._reports = process.stdin, process.stdout

    async def report(self) -> Seen:
        return await self.add([], over_seconds=0)

    async def add(self, players: Sequence[UnderWay | None], over_seconds: float) -> Seen:
        """Each begins with that match, or with a new one."""
        assert self._orders is not None
        assert self._reports is not None
        firsts = [first and asdict(first) | {"record": ""} for first in players]
        order = json.dumps({"players": firsts, "over_seconds": over_seconds})
        self._orders.write(f"{order}\n".encode())
        return Seen(**json.loads(await self._reports.readline()))


@asynccontextmanager
async def generator(server_name: str, url: str) -> AsyncIterator[Generator]:
    process = await asyncio.create_subprocess_exec(
        # With a young generation this large, it seldom stops to collect.
        *("node", "--min-semi-space-size=64", LOAD / "generator.js", server_name, url),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    )
    try:
        yield Generator(process)
    finally:
        process.kill()
        await process.wait()
