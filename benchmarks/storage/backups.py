"""How long a backup and a restore take, and whether their memory grows with the data."""

import asyncio
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import click
import psutil

from benchmarks.clubs import DAYS, PLAYERS, fill
from benchmarks.local_spoons import connected, new_database, scratch_postgres
from benchmarks.report import print_table, verdict

MOST_GROWTH_MIB = 5


async def _spoons(url: str, *arguments: str) -> tuple[float, float]:
    """Gives its seconds, and the most MiB that it held."""
    command = (sys.executable, "-m", "spoons_launcher", *arguments, "--database-url", url)
    began, most = time.perf_counter(), 0
    running = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.DEVNULL)
    with suppress(psutil.NoSuchProcess):
        while running.returncode is None:
            most = max(most, psutil.Process(running.pid).memory_info().rss)
            await asyncio.sleep(0.02)
    assert await running.wait() == 0
    return time.perf_counter() - began, most / 2**20


async def _results_in(url: str) -> int:
    async with connected(url) as connection:
        return int(await connection.fetchval("SELECT count(*) FROM scores.results"))


async def _measure(server_url: str, file: Path) -> bool:
    url = await new_database(server_url)
    await _spoons(url, "migrate")
    rows, memory = [], []
    for results in (0, PLAYERS * DAYS):
        if results:
            await fill(url)
        empty = await new_database(server_url)
        both = (
            await _spoons(url, "backup", str(file)),
            await _spoons(empty, "restore", str(file), "-y"),
        )
        assert await _results_in(empty) == results
        size = (await asyncio.to_thread(file.stat)).st_size / 2**20
        figures = (f"{seconds:.1f} s, {most:.0f} MiB" for seconds, most in both)
        rows.append([f"{results:,}", f"{size:.1f} MiB", *figures])
        memory.append(max(most for _, most in both))
    print_table(["results", "file", "backup", "restore"], rows)
    met = memory[1] - memory[0] <= MOST_GROWTH_MIB
    print(f"Memory grows by {MOST_GROWTH_MIB} MiB at most: {verdict(met)}")
    return met


@click.command(help=__doc__)
def main() -> None:
    with scratch_postgres() as url, tempfile.TemporaryDirectory() as folder:
        sys.exit(0 if asyncio.run(_measure(url, Path(folder, "spoons.dump"))) else 1)


if __name__ == "__main__":
    main()
