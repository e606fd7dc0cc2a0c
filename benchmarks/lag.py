"""What a slow link costs the modelled regular player, with and without the lag allowance."""

import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial

import click

from benchmarks.players import REGULAR, Model, play_match
from benchmarks.report import print_table, verdict
from spoons_game.rules.table import SOUTH, Table

TOLERANCE = 0.05
MODELS = (
    REGULAR,
    replace(REGULAR, round_trip=200),
    replace(REGULAR, round_trip=300),
    replace(REGULAR, round_trip=200, allowed_for=False),
)


def _win_rate(count: int, model: Model) -> float:
    matches = (play_match(model, Table(), f"lag/{number}".encode()) for number in range(count))
    return sum(match.winner == SOUTH for match in matches) / count


@click.command(help=__doc__)
@click.option("--matches", default=2000, type=click.IntRange(1), help="Matches in each row.")
def main(matches: int) -> None:
    with ProcessPoolExecutor() as pool:
        rates = list(pool.map(partial(_win_rate, matches), MODELS))
    rows = [
        [f"{model.round_trip} ms", "yes" if model.allowed_for else "no", f"{rate:.1%}"]
        for model, rate in zip(MODELS, rates, strict=True)
    ]
    print_table(["round trip", "allowance", f"wins of {matches:,}"], rows)
    met = abs(rates[1] - rates[0]) <= TOLERANCE
    print(f"At 200 ms, within {TOLERANCE * 100:.0f} points of no lag: {verdict(met)}")
    sys.exit(0 if met else 1)


if __name__ == "__main__":
    main()
