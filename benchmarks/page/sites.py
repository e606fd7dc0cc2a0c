"""A site to open, from today's code or a past commit's, and a browser to open it in."""

import os
import shutil
import subprocess
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from playwright.async_api import Browser, async_playwright

from benchmarks.local_spoons import service
from tools.browser import installed_browser
from tools.programs import ROOT, path_with

_SERVICES = ("common", "game", "launcher", "scores")


def built_at(commit: str) -> Path:
    """That commit's source with its page built, on today's libraries. It is kept in `build/`."""
    source = ROOT / "build" / f"release-{commit}"
    if not (source / "services/game/spoons_game/page/index.html").exists():
        shutil.rmtree(source, ignore_errors=True)
        source.mkdir(parents=True)
        archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=source, check=True)
        (source / "frontend/node_modules").symlink_to(ROOT / "frontend/node_modules")
        subprocess.run(
            ["npm", "run", "--silent", "build", "--", "--logLevel", "error"],
            cwd=source / "frontend",
            env=os.environ | {"PATH": path_with("node")},
            check=True,
        )
    return source


@asynccontextmanager
async def site(database_url: str, source: Path = ROOT) -> AsyncIterator[str]:
    """Gives the page's address. Its scores rank a script, which is quicker than a person."""
    folders = ["proto/python", *(f"services/{name}" for name in _SERVICES)]
    packages = os.pathsep.join(str(source / folder) for folder in folders)
    under = ("env", f"PYTHONPATH={packages}")
    async with service("scores", database_url, "--implausible", "rank", under=under) as scores:
        flags = ("--scores", scores.grpc, "--scores-url", scores.url)
        async with service("game", database_url, *flags, under=under) as game:
            yield game.url


@asynccontextmanager
async def chromium() -> AsyncIterator[Browser]:
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=installed_browser())
        try:
            yield browser
        finally:
            await browser.close()
