"""Fills a server with matches, and measures a stretch of their play."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

import psutil

from benchmarks.capacity.generator import Generator, Seen, generator
from benchmarks.capacity.metrics import Metrics
from benchmarks.capacity.servers import Server
from benchmarks.capacity.under_way import save, under_way

ARRIVAL_SECONDS = 20
SETTLING_SECONDS = 15


@dataclass(frozen=True)
class Stretch:
    seconds: float
    seen: Seen
    cpu_seconds: float  # The server's whole process, with the kernel's work for it.
    kernel_seconds: float
    generator_seconds: float
    storage_seconds: float  # Postgres and the score service.
    stolen_seconds: float  # From the server's core, by a virtual machine's host.
    rss_kib: float
    idle_rss_kib: float
    metrics: Metrics | None

    @property
    def core(self) -> float:
        """The share of it that the server used."""
        return self.cpu_seconds / self.seconds

    @property
    def stolen(self) -> float:
        return self.stolen_seconds / self.seconds

    @property
    def cpu_us_per_move(self) -> float:
        return 1e6 * self.cpu_seconds / self.seen.moves

    @property
    def kib_per_match(self) -> float:
        return (self.rss_kib - self.idle_rss_kib) / self.seen.playing


@dataclass(frozen=True)
class Loaded:
    server: Server
    players: Generator
    idle_rss_kib: float

    async def measure(self, seconds: float) -> Stretch:
        server = self.server
        before = await Metrics.of(server.url) if server.database_url else None
        await self.players.report()
        began = self._clocks()
        await asyncio.sleep(seconds)
        seen = await self.players.report()
        wall, cpu, kernel, own, others, stolen = (
            end - start for start, end in zip(began, self._clocks(), strict=True)
        )
        rss_kib = _rss_kib(server.process)
        metrics = before and await Metrics.of(server.url) - before
        return Stretch(
            wall, seen, cpu, kernel, own, others, stolen, rss_kib, self.idle_rss_kib, metrics
        )

    def _clocks(self) -> tuple[float, ...]:
        server, players = self.server.process, self.players.processes
        others = set(psutil.Process().children(recursive=True)) - {server, *players}
        return (
            time.monotonic(),
            cpu_seconds(server),
            server.cpu_times().system,
            sum(map(cpu_seconds, players)),
            sum(map(cpu_seconds, others)),
            psutil.cpu_times(percpu=True)[server.cpu_num()].steal,
        )


@asynccontextmanager
async def loaded(server: Server, matches: int, via: str = "") -> AsyncIterator[Loaded]:
    """`via` is the address of a proxy in front of it."""
    firsts = under_way(matches)
    if server.database_url:
        await save(server.database_url, firsts)
    async with generator(server.name, via or server.url) as players:
        idle_rss_kib = _rss_kib(server.process)
        await players.add(firsts, ARRIVAL_SECONDS)
        await asyncio.sleep(ARRIVAL_SECONDS + SETTLING_SECONDS)
        yield Loaded(server, players, idle_rss_kib)


def cpu_seconds(process: psutil.Process) -> float:
    """With that of its children that have ended, so that a sum over a tree never falls."""
    try:
        return float(sum(process.cpu_times()[:4]))
    except psutil.NoSuchProcess:
        return 0.0


def _rss_kib(process: psutil.Process) -> float:
    return process.memory_info().rss / 1024
