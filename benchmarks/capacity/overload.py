"""What a replica with its default limits does when far more people come than it can hold."""

import asyncio

import click

from benchmarks.capacity.measuring import loaded
from benchmarks.capacity.servers import Machine, spoons, two_cores
from benchmarks.report import print_table, verdict
from spoons_game.service import GameSettings

ALREADY_PLAYING = 800
# Twice the most that it would ever take, whichever of its limits it meets first.
OFFERED = 2 * GameSettings.max_matches
RUSH_SECONDS = 20
MOST_P99_MS = 50


async def _measure(machine: Machine) -> None:
    async with spoons(machine) as server, loaded(server, ALREADY_PLAYING) as load:
        stretches = {"before": await load.measure(10)}
        await load.players.add([None] * (OFFERED - ALREADY_PLAYING), RUSH_SECONDS)
        stretches["as they arrive"] = await load.measure(RUSH_SECONDS)
        stretches["the next minute"] = await load.measure(60)
    print_table(
        [f"{OFFERED:,} people", "playing", "refusals", "failures", "core", "stolen", "p99", ""],
        [
            [
                name,
                f"{one.seen.playing:,}",
                f"{one.seen.refused:,}",
                f"{one.seen.failed:,}",
                f"{one.core:.0%}",
                f"{one.stolen:.0%}",
                f"{one.seen.p99_ms:.1f} ms",
                verdict(one.seen.p99_ms < MOST_P99_MS and not one.seen.failed),
            ]
            for name, one in stretches.items()
        ],
    )


@click.command(help=__doc__)
def main() -> None:
    with two_cores() as machine:
        asyncio.run(_measure(machine))


if __name__ == "__main__":
    main()
