"""What a match costs on the game service and on Colyseus, and how soon each answers."""

import asyncio
import json
import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from statistics import median

import click

from benchmarks.capacity.measuring import Stretch, loaded
from benchmarks.capacity.servers import PEERS, UNARY, Machine, colyseus, spoons, two_cores
from benchmarks.report import print_table, verdict

SERVERS = ("spoons", UNARY, *PEERS)
MOST_LATENESS_MS = 15

# The heading and the number of decimals.
_FIGURES: dict[str, tuple[str, int, Callable[[Stretch], float]]] = {
    "cpu_us_per_move": ("CPU per move, µs", 0, lambda one: one.cpu_us_per_move),
    "kernel": ("of which in the kernel", 0, lambda one: 1e6 * one.kernel_seconds / one.seen.moves),
    "storage": (
        "Postgres and scores, besides",
        0,
        lambda one: 1e6 * one.storage_seconds / one.seen.moves if one.metrics else 0,
    ),
    "kib_per_match": ("memory per match, KiB", 0, lambda one: one.kib_per_match),
    "idle": ("memory when idle, MiB", 0, lambda one: one.idle_rss_kib / 1024),
    "p50_ms": ("command to event, median, ms", 1, lambda one: one.seen.p50_ms),
    "p99_ms": ("command to event, p99, ms", 1, lambda one: one.seen.p99_ms),
    "longest_ms": ("command to event, longest, ms", 0, lambda one: one.seen.longest_ms),
    "moves": ("moves a second", 0, lambda one: one.seen.moves / one.seconds),
    "commands": ("of which the players'", 0, lambda one: one.seen.commands / one.seconds),
    "finished": ("matches finished a second", 1, lambda one: one.seen.finished / one.seconds),
    "core": ("the server's core, %", 0, lambda one: 100 * one.core),
    "stolen": ("stolen from it by the host, %", 1, lambda one: 100 * one.stolen),
    "generator": ("the generator's, %", 0, lambda one: 100 * one.generator_seconds / one.seconds),
    "paused": ("its pauses, % of the time", 2, lambda one: one.seen.paused_ms / one.seconds / 10),
}
_PUBLISHED = ("cpu_us_per_move", "kib_per_match", "p99_ms")
# A figure, a peer, and the most that the game service may have as a share of that peer's.
_TARGETS = (
    ("cpu_us_per_move", "colyseus", 1.5),
    ("kib_per_match", "colyseus", 0.5),
    ("p99_ms", "colyseus", 0.25),
    ("p99_ms", "colyseus-messages", 1.0),
)


async def _round(machine: Machine, name: str, matches: int, seconds: float) -> Stretch:
    # So that a slow machine gives slow figures, and not fewer matches.
    serving = colyseus(machine, name) if name in PEERS else spoons(machine, "--max-load", "100")
    async with serving as server, loaded(replace(server, name=name), matches) as load:
        stretch = await load.measure(seconds)
    seen = stretch.seen
    if seen.failed or seen.refused or seen.playing < 0.98 * matches:
        sys.exit(f"The run is void, since {name} did not keep every match going: {seen}")
    figures = f"{stretch.cpu_us_per_move:.0f} µs, {stretch.kib_per_match:.0f} KiB"
    print(f"{name}: {figures}, p99 {seen.p99_ms:.1f} ms", file=sys.stderr)
    return stretch


def _report(runs: dict[str, list[Stretch]], output: Path) -> None:
    medians = {
        key: {name: median(map(figure, runs[name])) for name in SERVERS}
        for key, (_, _, figure) in _FIGURES.items()
    }
    print_table(
        ["", *SERVERS],
        [
            [heading, *(f"{medians[key][name]:,.{decimals}f}" for name in SERVERS)]
            for key, (heading, decimals, _) in _FIGURES.items()
        ],
    )
    rows = []
    for key, peer, most in _TARGETS:
        ratio = medians[key]["spoons"] / medians[key][peer]
        target = f"{most:g} of {peer}'s"
        rows.append([_FIGURES[key][0], target, f"{ratio:.2f}", verdict(ratio <= most)])
    late = median(one.metrics.lateness_ms(0.99) for one in runs["spoons"] if one.metrics)
    met = verdict(late <= MOST_LATENESS_MS)
    rows.append(["timers' lateness, p99, ms", str(MOST_LATENESS_MS), f"{late:g} or less", met])
    print_table(["spoons", "at most", "measured", ""], rows)

    published = {
        name: {key: round(medians[key][name], 2) for key in _PUBLISHED} for name in SERVERS
    }
    output.parent.mkdir(parents=True, exist_ok=True)
    output.write_text(json.dumps(published, indent=2) + "\n")


@click.command(help=__doc__)
@click.option("--matches", default=1000, type=click.IntRange(1))
@click.option("--rounds", default=3, type=click.IntRange(1))
@click.option("--seconds", default=45, type=click.IntRange(1), help="Measured in each round.")
@click.option("--output", default="build/capacity.json", type=click.Path(path_type=Path))
def main(matches: int, rounds: int, seconds: int, output: Path) -> None:
    runs: dict[str, list[Stretch]] = {name: [] for name in SERVERS}
    with two_cores() as machine:
        # In turns, so that a drift in the machine's speed falls on all alike.
        for name in SERVERS * rounds:
            runs[name].append(asyncio.run(_round(machine, name, matches, seconds)))
    _report(runs, output)


if __name__ == "__main__":
    main()
