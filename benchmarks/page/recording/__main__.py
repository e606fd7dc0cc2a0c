"""Plays a whole Daily on a phone and on a desktop, which takes a few minutes for each.

FOLDER gets a frame of each moment, a contact sheet for each size, and the phone's `match.webp`.
"""

import asyncio
import base64
import subprocess
import tempfile
from datetime import UTC, datetime
from itertools import groupby
from pathlib import Path

import click
from playwright.async_api import Browser

from benchmarks.local_spoons import connected, new_database, scratch_postgres
from benchmarks.page.recording.camera import Camera
from benchmarks.page.recording.script import SCENES, SEED, Script
from benchmarks.page.sites import chromium, site
from tools.programs import ROOT

SIZES = {"phone": (390, 844), "desktop": (1440, 900)}
SHEET_WIDTH = 2000
FILM_FRAME_MS = 50


async def _film(browser: Browser, url: str, size: str) -> Camera:
    (width, height), is_phone = SIZES[size], size == "phone"
    page = await browser.new_page(
        viewport={"width": width, "height": height},
        has_touch=is_phone,
        is_mobile=is_phone,
        locale="en-GB",
    )
    await page.goto(url)
    camera = Camera(await page.context.new_cdp_session(page))
    await Script(page, camera).play()
    await page.close()
    return camera


async def _save_moments(browser: Browser, camera: Camera, folder: Path, size: str) -> None:
    width, height = SIZES[size]
    figures = []
    for number, (moment, at) in enumerate(sorted(camera.moments.items(), key=lambda one: one[1])):
        frame = camera.frame_at(at)
        name = f"{width}x{height}-{number + 1:02}-{moment.replace(' ', '-')}.jpg"
        (folder / name).write_bytes(frame)
        source = f"data:image/jpeg;base64,{base64.b64encode(frame).decode()}"
        figures.append(f'<div>{moment}<img width="100%" src="{source}"></div>')
    columns = 4 if width > height else 7
    grid = f"display: grid; grid-template-columns: repeat({columns}, 1fr); gap: 10px"
    sheet = await browser.new_page(viewport={"width": SHEET_WIDTH, "height": 100})
    await sheet.set_content(f'<body style="{grid}; font: 18px sans-serif">{"".join(figures)}')
    await sheet.screenshot(path=folder / f"{width}x{height}-sheet.png", full_page=True)
    await sheet.close()


def _save_film(camera: Camera, path: Path) -> None:
    frames: list[bytes] = []
    for scene in SCENES:
        if all(moment in camera.moments for moment, _ in scene):
            start, end = (round(1000 * (camera.moments[moment] + by)) for moment, by in scene)
            frames += (camera.frame_at(ms / 1000) for ms in range(start, end, FILM_FRAME_MS))
    command = ["img2webp", "-o", str(path), "-kmax", "0", "-lossy", "-q", "72"]
    with tempfile.TemporaryDirectory() as scratch:
        for number, (frame, repeats) in enumerate(groupby(frames)):
            file = Path(scratch, f"{number}.jpg")
            file.write_bytes(frame)
            command += ["-d", str(FILM_FRAME_MS * len(list(repeats))), str(file)]
        subprocess.run(command, check=True)


async def _record(postgres: str, folder: Path, sizes: tuple[str, ...]) -> None:
    database_url = await new_database(postgres)
    async with site(database_url) as url, chromium() as browser:
        async with connected(database_url) as database:
            await database.execute(
                "INSERT INTO game.daily_seeds VALUES ($1, $2)"
                " ON CONFLICT (day) DO UPDATE SET seed = $2",
                *(datetime.now(UTC).date(), SEED),
            )
        for size in sizes:
            camera = await _film(browser, url, size)
            await _save_moments(browser, camera, folder, size)
            if size == "phone":
                await asyncio.to_thread(_save_film, camera, folder / "match.webp")


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--size", "sizes", type=click.Choice(list(SIZES)), multiple=True, default=list(SIZES))
def main(folder: Path, sizes: tuple[str, ...]) -> None:
    subprocess.run([ROOT / "tools/install-debian.sh", "webp"], check=True)
    folder.mkdir(parents=True, exist_ok=True)
    with scratch_postgres() as postgres:
        asyncio.run(_record(postgres, folder, sizes))


if __name__ == "__main__":
    main()
