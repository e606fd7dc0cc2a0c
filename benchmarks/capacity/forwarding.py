"""How many calls two replicas forward behind the shipped nginx, and what forwarding costs."""

import asyncio
import os
import socket
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from urllib.parse import urlsplit

import click
import psutil

from benchmarks.capacity.measuring import cpu_seconds, loaded
from benchmarks.capacity.metrics import Metrics
from benchmarks.capacity.servers import Machine, Server, game, scores_for_games, two_cores
from benchmarks.report import print_table, verdict
from tools.programs import ROOT, path_with

MATCHES = 300
SECONDS = 30
MOST_FORWARDED = 0.05


@asynccontextmanager
async def _web(
    replicas: list[Server], scores_url: str, path: str, *, affinity: bool
) -> AsyncIterator[tuple[str, psutil.Process]]:
    with socket.create_server(("127.0.0.1", 0)) as spare:
        address = f"127.0.0.1:{spare.getsockname()[1]}"
    with tempfile.TemporaryDirectory() as scratch:
        for source in (ROOT / "deploy/web").iterdir():
            lines = source.read_text().splitlines(keepends=True)
            kept = (line for line in lines if affinity or "hash $" not in line)
            Path(scratch, source.name).write_text("".join(kept))  # noqa: ASYNC240
        Path(scratch, "run").mkdir()  # noqa: ASYNC240
        settings = {
            "PATH": path,
            "TMPDIR": f"{scratch}/run",
            "WEB_LISTEN": address,
            "WEB_GAME": " ".join(urlsplit(replica.url).netloc for replica in replicas),
            "WEB_SCORES": urlsplit(scores_url).netloc,
        }
        nginx = await asyncio.create_subprocess_exec(
            "/bin/sh", f"{scratch}/start.sh", env=os.environ | settings
        )
        try:
            await asyncio.sleep(1)
            yield f"http://{address}", psutil.Process(nginx.pid)
        finally:
            nginx.terminate()
            await nginx.wait()


async def _measure(machine: Machine, path: str, *, affinity: bool) -> tuple[float, ...]:
    """By the second: calls, forwarded calls, the replicas' CPU and nginx's. And then the p99."""
    async with (
        scores_for_games(machine) as (url, scores),
        game(machine, url, scores) as first,
        game(machine, url, scores) as second,
        _web([first, second], scores.url, path, affinity=affinity) as (web_url, nginx),
        loaded(first, MATCHES, via=web_url) as load,
    ):

        async def totals() -> list[float]:
            both = [await Metrics.of(replica.url) for replica in (first, second)]
            return [
                sum(one.count("request_seconds_count") for one in both),
                sum(one.count("forwarded_total") for one in both),
                cpu_seconds(first.process) + cpu_seconds(second.process),
                sum(map(cpu_seconds, nginx.children())),
            ]

        before = await totals()
        stretch = await load.measure(SECONDS)
        assert not stretch.seen.failed, stretch.seen
        rates = [(end - start) / SECONDS for start, end in zip(before, await totals(), strict=True)]
        return *rates, stretch.seen.p50_ms, stretch.seen.p99_ms


@click.command(help=__doc__)
def main() -> None:
    path = path_with("nginx")
    with two_cores() as machine:
        shipped, in_turn = (
            asyncio.run(_measure(machine, path, affinity=affinity)) for affinity in (True, False)
        )
    print_table(
        [f"{MATCHES} matches", "calls a second", "forwarded", "replicas", "nginx", "median", "p99"],
        [
            [
                name,
                f"{calls:.0f}",
                f"{forwarded / calls:.1%}",
                f"{cpu:.0%} of a core",
                f"{nginx:.1%}",
                f"{p50:.1f} ms",
                f"{p99:.1f} ms",
            ]
            for name, (calls, forwarded, cpu, nginx, p50, p99) in (
                ("as shipped", shipped),
                ("with no affinity", in_turn),
            )
        ],
    )
    extra_us = 1e6 * (in_turn[2] - shipped[2]) / (in_turn[1] - shipped[1])
    print(f"A forwarded call costs {extra_us:.0f} µs more, with its share of the relayed streams.")
    print(
        f"Under {MOST_FORWARDED:.0%} forwarded: {verdict(shipped[1] < MOST_FORWARDED * shipped[0])}"
    )


if __name__ == "__main__":
    main()
