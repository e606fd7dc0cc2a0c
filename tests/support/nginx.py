"""The `web` workload: real nginx, started by the shipped script on the shipped configuration."""

import shutil
import signal
from functools import cache
from urllib.parse import urlsplit

from spoons_game.site.page import PAGE
from tests.support.ports import spare_port
from tests.support.processes import ROOT
from tests.support.waiting import eventually
from tools.programs import path_with


@cache
def nginx_path():
    """With the image's release of nginx. Debian's is too old to follow a name's addresses."""
    return f"{path_with('nginx')}:/usr/sbin"


class NameServer:
    """A real one, which stands in for a cluster's."""

    def __init__(self, processes, folder):
        self._processes, self._hosts, self._port = processes, folder / "hosts", spare_port()
        self.address, self._running = f"127.0.0.1:{self._port}", None

    async def answer(self, name, addresses, port):
        """As for a headless Service whose port is named `http`."""
        pods = {f"{address.replace('.', '-')}.{name}": address for address in addresses}
        self._hosts.write_text("".join(f"{address} {pod}\n" for pod, address in pods.items()))
        weight = 100 // len(pods)
        if self._running:
            await self._running.stop(signal.SIGTERM)
        self._running = await self._processes.start(
            *("/usr/sbin/dnsmasq", "--no-daemon", "--conf-file=/dev/null", "--no-resolv"),
            *("--no-hosts", f"--addn-hosts={self._hosts}", f"--local=/{name}/"),
            *("--bind-interfaces", "--listen-address=127.0.0.1", f"--port={self._port}"),
            *(f"--srv-host=_http._tcp.{name},{pod},{port},0,{weight}" for pod in pods),
        )
        await self._running.prints("read .*hosts")


def lay_out_web_image(folder):
    """As the Dockerfile does, below `folder`. Gives the environment that nginx needs there."""
    shutil.copytree(ROOT / "deploy/web", folder / "opt/spoons/web")
    shutil.copytree(PAGE, folder / "opt/spoons/page")
    (folder / "tmp").mkdir()
    return {"TMPDIR": str(folder / "tmp"), "PATH": nginx_path()}


async def start_web(site, processes, folder, **settings):
    """In front of a running site. Gives its address."""
    address = f"127.0.0.1:{spare_port()}"
    environment = lay_out_web_image(folder) | {
        "WEB_LISTEN": address,
        "WEB_GAME": urlsplit(site.game_url).netloc,
        "WEB_SCORES": urlsplit(site.scores_url).netloc,
    }
    await processes.start("/bin/sh", folder / "opt/spoons/web/start.sh", env=environment | settings)
    await eventually(lambda: site.status_of(f"http://{address}/healthz"))
    return f"http://{address}"
