"""The `web` workload: real nginx, started by the shipped script on the shipped configuration."""

import os
import shutil
from urllib.parse import urlsplit

from spoons_game.transport.page import PAGE
from tests.support.ports import spare_port
from tests.support.processes import ROOT
from tests.support.waiting import eventually

SYSTEM_PATH = f"{os.environ['PATH']}:/usr/sbin"


def lay_out_web_image(folder):
    """As the Dockerfile does, below `folder`. Gives the environment that nginx needs there."""
    shutil.copytree(ROOT / "deploy/web", folder / "opt/spoons/web")
    shutil.copytree(PAGE, folder / "opt/spoons/page")
    (folder / "tmp").mkdir()
    return {"TMPDIR": str(folder / "tmp"), "PATH": SYSTEM_PATH}


async def start_web(site, processes, folder):
    """In front of a running site. Gives its address."""
    address = f"127.0.0.1:{spare_port()}"
    environment = lay_out_web_image(folder) | {
        "WEB_LISTEN": address,
        "WEB_GAME": urlsplit(site.game_url).netloc,
        "WEB_SCORES": urlsplit(site.scores_url).netloc,
    }
    await processes.start("/bin/sh", folder / "opt/spoons/web/start.sh", env=environment)
    await eventually(lambda: site.status_of(f"http://{address}/healthz"))
    return f"http://{address}"
