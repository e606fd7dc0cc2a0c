"""Fetches a program from conda-forge. The build hook uses it too, so it imports nothing of ours."""

import asyncio
import fcntl
import os
import shutil
import sys
from pathlib import Path


class FetchFailed(Exception):
    """The message is one line."""


def fetch(specs: list[str], prefix: Path) -> Path:
    """Install the packages in `prefix` unless they are there already, and give its `bin`."""
    if _is_complete(prefix):
        return prefix / "bin"
    # Postgres runs as another user when fetched by root, so what is made here must be readable.
    umask = os.umask(0o022)
    try:
        prefix.parent.mkdir(parents=True, exist_ok=True)
        with prefix.with_name(f"{prefix.name}.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not _is_complete(prefix):
                print(f"Fetching {', '.join(specs)} from conda-forge, once.", file=sys.stderr)
                shutil.rmtree(prefix, ignore_errors=True)
                asyncio.run(_install(specs, prefix))
                (prefix / ".complete").touch()
    except Exception as error:  # rattler's errors have no common base.
        cause = str(error).strip().partition("\n")[0]
        raise FetchFailed(f"Cannot fetch {', '.join(specs)} from conda-forge: {cause}") from None
    finally:
        os.umask(umask)
    return prefix / "bin"


def _is_complete(prefix: Path) -> bool:
    return (prefix / ".complete").exists()


async def _install(specs: list[str], prefix: Path) -> None:
    import rattler

    downloads = prefix.with_name(f"{prefix.name}.downloads")
    records = await rattler.solve(
        ["conda-forge"],
        specs,
        gateway=rattler.Gateway(cache_dir=downloads / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, cache_dir=downloads / "packages", show_progress=True)
    shutil.rmtree(downloads, ignore_errors=True)
