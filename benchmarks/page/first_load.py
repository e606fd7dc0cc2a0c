"""Lighthouse's mobile run on the first screen, as the median of three."""

import asyncio
import json
import os
import subprocess
import sys
from statistics import median
from typing import Any

import click

from benchmarks.local_spoons import scratch_postgres
from benchmarks.page.sites import site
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
    async with site(database_url) as url:
        return [await asyncio.to_thread(_lighthouse, url) for _ in range(3)]


def report() -> bool:
    """Says whether the target was met."""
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
    return bool(min(scores.values()) >= LEAST_SCORE)


@click.command(help=__doc__)
def main() -> None:
    sys.exit(0 if report() else 1)


if __name__ == "__main__":
    main()
