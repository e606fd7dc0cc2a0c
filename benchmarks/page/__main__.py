"""Both of the page's measures. `benchmarks.page.first_load` and `.taps` each run one."""

import sys

import click

from benchmarks.page import first_load, taps


@click.command(help=__doc__)
def main() -> None:
    sys.exit(0 if all([first_load.report(), taps.report()]) else 1)


if __name__ == "__main__":
    main()
