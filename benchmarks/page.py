"""Lighthouse's mobile run on the first screen, as the median of three."""

import asyncio
import json
import os
import subprocess
import sys
from statistics import median
from typing import Any

import click

from benchmarks.local_spoons import scratch_postgres, service
from benchmarks.report import print_table, verdict
from tools.browser import installed_browser
from tools.programs import path_with

LEAST_SCORE = 95


def _lighthouse(url: str) -> Any:
    flags = "--headless --disable-background-networking --disable-component-update --disable-sync"
    if os.geteuid() == 0:
        flags += " --no-sandbox"
    command = ["npx", "--yes", "lighthouse@12.8.2", url, "--quiet", "--output=json"]
    environment = {"PATH": path_with("node"), "CHROME_PATH": installed_browser() or ""}
    return json.loads(
        subprocess.check_output(
            [*command, "--no-enable-error-reporting", f"--chrome-flags={flags}"],
            env=os.environ | environment,
        )
    )


async def _measure(database_url: str) -> list[Any]:
    async with service("scores", database_url) as scores:
        flags = ("--scores", scores.grpc, "--scores-url", scores.url)
        async with service("game", database_url, *flags) as game:
            return [await asyncio.to_thread(_lighthouse, game.url) for _ in range(3)]


@click.command(help=__doc__)
def main() -> None:
    with scratch_postgres() as url:
        runs = asyncio.run(_measure(url))
    scores = {
        name: round(100 * median(run["categories"][name]["score"] for run in runs))
        for name in runs[0]["categories"]
    }
    rows = [[name, str(score), verdict(score >= LEAST_SCORE)] for name, score in scores.items()]
    print_table(["category", "score", ""], rows)
    weight = median(run["audits"]["total-byte-weight"]["numericValue"] for run in runs)
    print(f"A first load transfers {weight / 1000:.1f} KB.")
    sys.exit(0 if min(scores.values()) >= LEAST_SCORE else 1)


if __name__ == "__main__":
    main()
