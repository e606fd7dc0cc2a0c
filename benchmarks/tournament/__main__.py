"""Plays whole tournaments at real speed, on a game replica with one core and default settings.

A teacher who is refused presses Start again. Any other refusal of a call stops the run.
"""

import asyncio
import gc
import os
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from statistics import median, quantiles

import aiohttp
import click
import psutil
import uvloop

from benchmarks.capacity.servers import Machine, scores_for_games, two_cores
from benchmarks.local_spoons import connected, service
from benchmarks.report import print_table, verdict
from benchmarks.tournament.room import Outcome, Room
from spoons_launcher.process.open_files import allow_many_connections

_READS = """
    SELECT sum(seq_scan + idx_scan) FROM pg_stat_user_tables
    WHERE relname IN ('tournaments', 'clubs')
"""
# For each tournament. The score service that they join through has only the generator's spare time.
_ARRIVAL_SECONDS = 15
# After the last arrival: within the first round, once everyone has a seat.
_READS_FROM, _READS_FOR = 20, 60


@contextmanager
def _awake(cores: Iterable[int]) -> Iterator[None]:
    """Spins on each core when nothing else wants it. A host can be slow to wake one that sleeps."""
    spin = ("chrt", "--idle", "0", sys.executable, "-c", "while True: pass")
    with ExitStack() as stack:
        for core in cores:
            spinner = stack.enter_context(subprocess.Popen(["taskset", "-c", str(core), *spin]))
            stack.callback(spinner.kill)
        yield


async def _reads_a_second(database_url: str, arrival: float) -> float:
    await asyncio.sleep(arrival + _READS_FROM)
    async with connected(database_url) as connection:
        before = await connection.fetchval(_READS)
        await asyncio.sleep(_READS_FOR)
        return float(await connection.fetchval(_READS) - before) / _READS_FOR


async def _room(
    number: int, urls: tuple[str, str], arrival: float, entrants: int, rounds: int
) -> Outcome:
    connector = aiohttp.TCPConnector(limit=0, local_addr=(f"127.0.0.{2 + number}", 0))
    timeout = aiohttp.ClientTimeout(sock_read=10)
    async with aiohttp.ClientSession(
        connector=connector, timeout=timeout, raise_for_status=True
    ) as http:
        return await Room(http, *urls, arrival).run(entrants, rounds)


async def _measure(machine: Machine, rooms: int, entrants: int, rounds: int) -> list[list[str]]:
    async with (
        scores_for_games(machine) as (url, scores),
        service("game", url, "--scores", scores.grpc, under=machine.on_server_core()) as game,
    ):
        server, generator = psutil.Process(game.pid), psutil.Process()
        server.cpu_percent(), generator.cpu_percent()
        stolen = psutil.cpu_times().steal
        arrival = _ARRIVAL_SECONDS * rooms
        began, reads = time.monotonic(), asyncio.create_task(_reads_a_second(url, arrival))
        outcomes = await asyncio.gather(
            *(_room(n, (game.url, scores.url), arrival, entrants, rounds) for n in range(rooms))
        )
        seconds = time.monotonic() - began
        stolen = (psutil.cpu_times().steal - stolen) / seconds / len(psutil.cpu_times(percpu=True))
        return [
            *_rows(outcomes, entrants),
            ["reads of tournaments and clubs, a second for each", f"{await reads / rooms:.1f}", ""],
            [
                "the replica's core, and the generator's",
                f"{server.cpu_percent():.0f}%, {generator.cpu_percent():.0f}%",
                "",
            ],
            ["the replica's memory", f"{server.memory_info().rss / 2**20:.0f} MiB", ""],
            ["time stolen by a virtual machine's host", f"{stolen:.1%}", ""],
            ["minutes in all", f"{seconds / 60:.1f}", ""],
        ]


def _rows(outcomes: list[Outcome], entrants: int) -> list[list[str]]:
    seen = [one.seen for one in outcomes]
    refusals = sum(one.refusals for one in seen)
    spread = max(max(times) - min(times) for one in seen for times in one.first_deals.values())
    latencies = [1000 * seconds for one in seen for seconds in one.latencies]
    p99 = quantiles(latencies, n=100)[-1]
    share = min(one.seen.at_tables / entrants / one.seconds_before_final for one in outcomes)
    are_right = all(one.standings_are_right for one in outcomes)
    behind = {
        "grabs": [seconds for one in outcomes for seconds in one.grabs_behind],
        "points": [seconds for one in outcomes for seconds in one.points_behind],
    }
    starts = sum(one.starts_refused for one in outcomes)
    return [
        ["presses of Start refused", f"{starts}", verdict(not starts)],
        ["commands refused", f"{refusals}", verdict(not refusals)],
        ["from a round's first table to its last, at most", f"{spread:.2f} s", verdict(spread < 1)],
        [
            f"command to event, median and p99 of {len(latencies):,}",
            f"{median(latencies):.1f}, {p99:.1f} ms",
            verdict(p99 < 25),
        ],
        *(
            [
                f"the wall's {what}, median and most behind",
                f"{median(times):.2f}, {max(times):.2f} s",
                verdict(max(times) < 1),
            ]
            for what, times in behind.items()
        ),
        ["at a table, of the time before the final", f"{share:.0%}", verdict(share >= 0.8)],
        ["points equal the entrants' own count", f"{are_right}", verdict(are_right)],
    ]


@click.command(help=__doc__)
@click.option("--entrants", default=200, type=click.IntRange(3, 200), help="In each tournament.")
@click.option("--tournaments", default=1, type=click.IntRange(1, 20))
@click.option("--rounds", default=4, type=click.IntRange(1, 8))
def main(entrants: int, tournaments: int, rounds: int) -> None:
    allow_many_connections()
    gc.disable()  # The generator holds the stopwatch.
    with two_cores() as machine, _awake({machine.server_core, *os.sched_getaffinity(0)}):
        rows = uvloop.run(_measure(machine, tournaments, entrants, rounds))
    print_table([f"{tournaments} of {entrants}", "measured", ""], rows)


if __name__ == "__main__":
    main()
