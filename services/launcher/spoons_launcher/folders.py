"""Where Spoons keeps things on one machine, and the lock that keeps a second copy out."""

import fcntl
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

from spoons_common.errors import CannotRun
from spoons_launcher.account import is_root

# Root's home is closed to the user that Postgres runs as, so root has other places.
_LINUX = sys.platform == "linux"
_ROOT_DATA = Path("/var/lib/spoons" if _LINUX else "/Library/Application Support/spoons")
_ROOT_CACHE = Path("/var/cache/spoons" if _LINUX else "/Library/Caches/spoons")


class FolderInUse(CannotRun):
    """Another copy of Spoons has the data folder."""


def default_data_folder() -> Path:
    return _ROOT_DATA if is_root() else platformdirs.user_data_path("spoons")


def programs_folder() -> Path:
    return _ROOT_CACHE if is_root() else platformdirs.user_cache_path("spoons")


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Makes the folder if need be. The system frees the lock however this process ends."""
    umask = os.umask(0o022)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock = (folder / "lock").open("a")
    except OSError as error:
        raise CannotRun(f"Cannot use {folder} as the data folder: {error.strerror}.") from None
    finally:
        os.umask(umask)
    with lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise FolderInUse(
                f"Another copy of Spoons is already using {folder}: stop it, or choose another"
                " folder with --data-dir."
            ) from None
        yield
