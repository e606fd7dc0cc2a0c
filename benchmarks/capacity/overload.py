"""What a replica with its default limits does when far more people come than it can hold."""

import asyncio
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext

import click

from benchmarks.capacity import neighbour
from benchmarks.capacity.measuring import Stretch, loaded
from benchmarks.capacity.servers import Machine, spoons, two_cores
from benchmarks.report import print_table, verdict
from spoons_game.service import GameSettings

# Few enough that it is admission that decides how full the replica gets.
ALREADY_PLAYING = 400
# Twice the most that it would ever take, whichever of its limits it meets first.
OFFERED = 2 * GameSettings.max_matches
RUSH_SECONDS = 20
NEIGHBOURS_SHARE = 0.25
MOST_P99_MS = 50


@asynccontextmanager
async def _neighbour(machine: Machine) -> AsyncIterator[None]:
    process = await asyncio.create_subprocess_exec(
        *machine.on_server_core(), sys.executable, "-m", neighbour.__name__, str(NEIGHBOURS_SHARE)
    )
    try:
        yield
    finally:
        process.kill()
        await process.wait()


async def _measure(machine: Machine, people: int, *, shared: bool) -> dict[str, Stretch]:
    async with (
        spoons(machine) as server,
        _neighbour(machine) if shared else nullcontext(),
        loaded(server, ALREADY_PLAYING) as load,
    ):
        stretches = {"before": await load.measure(10)}
        await load.players.add([None] * (people - ALREADY_PLAYING), RUSH_SECONDS)
        stretches["as they arrive"] = await load.measure(RUSH_SECONDS)
        stretches["the next minute"] = await load.measure(60)
    return stretches


def _report(heading: str, stretches: dict[str, Stretch]) -> None:
    print_table(
        [heading, "playing", "refusals", "failures", "core", "stolen", "p99", "longest", ""],
        [
            [
                name,
                f"{one.seen.playing:,}",
                f"{one.seen.refused:,}",
                f"{one.seen.failed:,}",
                f"{one.core:.0%}",
                f"{one.stolen:.0%}",
                f"{one.seen.p99_ms:.1f} ms",
                f"{one.seen.longest_ms:.0f} ms",
                verdict(one.seen.p99_ms < MOST_P99_MS and not one.seen.failed),
            ]
            for name, one in stretches.items()
        ],
    )


@click.command(help=__doc__)
@click.option(
    "--people",
    type=click.IntRange(ALREADY_PLAYING, min_open=True),
    default=OFFERED,
    help="How many want to play in all. For a slow core, give twice what it holds.",
)
def main(people: int) -> None:
    with two_cores() as machine:
        _report(f"{people:,} people", asyncio.run(_measure(machine, people, shared=False)))
        taken = f"with {NEIGHBOURS_SHARE:.0%} of the core taken"
        _report(taken, asyncio.run(_measure(machine, people, shared=True)))


if __name__ == "__main__":
    main()
