"""Another tenant, who wants a share of the core that it is started on, in short bursts."""

import random
import time

import click

_BURST_SECONDS = 0.003


@click.command(help=__doc__)
@click.argument("share", type=click.FloatRange(0, 1, min_open=True))
def main(share: float) -> None:
    chance, due = random.Random(0), time.monotonic()
    while True:
        due += chance.expovariate(share / _BURST_SECONDS)
        time.sleep(max(0.0, due - time.monotonic()))
        spent = time.process_time() + _BURST_SECONDS
        while time.process_time() < spent:
            pass


if __name__ == "__main__":
    main()
