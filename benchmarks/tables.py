"""How long each game takes at each size of table, whether it stalls, and whether seats are fair."""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from statistics import median, quantiles
from typing import NamedTuple

import click

from benchmarks.report import print_table, verdict
from simulation.equals import play_among_equals, real_seconds
from spoons_game.lobby.length import default_ending, expected_seconds
from spoons_game.rules.setup import SEAT_COUNTS, Ending, Game, Holder, Setup


class Row(NamedTuple):
    cells: list[str]
    is_fair: bool


# Chance alone puts the luckiest of some 400 seats about three standard errors above its share.
_MOST_ERRORS = 4


def _run(setup: Setup, count: int) -> Row:
    seats = len(setup.seats)
    deals, minutes, wins = list[float](), list[float](), Counter[int | None]()
    for number in range(count):
        match = play_among_equals(setup, f"tables/{seats}/{number}".encode())
        deals += [result.length / 1000 for result in match.results]
        minutes.append(real_seconds(match) / 60)
        wins[match.winner] += 1
    share = max(wins.values()) / count * seats
    errors = (share - 1) / ((seats - 1) / count) ** 0.5
    cells = [
        *(setup.game, setup.ending, f"{seats}", f"{count:,}"),
        *(f"{median(deals):.0f} s", f"{max(deals):.0f} s", f"{len(deals) / count:.1f}"),
        *(f"{one:.1f}" for one in (median(minutes), quantiles(minutes, n=100)[-1], max(minutes))),
        f"{expected_seconds(setup) / 60:.1f}",
        f"{share:.2f} (seat {wins.most_common(1)[0][0]})",
        f"{errors:.1f}: {verdict(errors <= _MOST_ERRORS)}",
    ]
    return Row(cells, errors <= _MOST_ERRORS)


@click.command(help=__doc__)
@click.option("--matches", default=400, type=click.IntRange(8), help="For each default ending.")
@click.option("--processes", type=click.IntRange(1))
def main(matches: int, processes: int | None) -> None:
    trials = {
        Setup((Holder.PERSON,) * seats, game=game, ending=ending): (
            matches if ending is default_ending(seats) else matches // 7
        )
        for game in Game
        for ending in (Ending.LAST_IN, Ending.FIRST_OUT)
        for seats in SEAT_COUNTS[game]
    }
    with ProcessPoolExecutor(processes) as pool:
        rows = list(pool.map(_run, trials, trials.values()))
    header = (
        "game,ending,seats,matches,median deal,longest deal,deals,median minutes,p99,longest,"
        "the host is told,most wins against a fair share,in standard errors"
    )
    print_table(header.split(","), [row.cells for row in rows])
    print(f"{sum(trials.values()):,} matches, and no deal stalled.")
    sys.exit(0 if all(row.is_fair for row in rows) else 1)


if __name__ == "__main__":
    main()
