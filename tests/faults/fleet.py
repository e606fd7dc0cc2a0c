"""Three game replicas, two score replicas and a Postgres, with a relay on every link."""

import asyncio
import os
import signal
import sys
from contextlib import AsyncExitStack, suppress

import psutil

from tests.support.ports import spare_port
from tests.support.processes import SPOONS
from tests.support.relay import Relay
from tests.support.release import released_spoons
from tests.support.waiting import eventually

# With FAULT_RUN_UNFENCED set, the replicas save under whatever epoch the row has. The run must fail.
# The guard is cut from the source, so that it goes from every statement that is built on it.
UNFENCED = """
import inspect
from spoons_game.storage import checkpoints
before, after = inspect.getsource(checkpoints).split("matches.c.epoch == _NEW.epoch,")
exec(before + after, vars(checkpoints))
from spoons_launcher.__main__ import main
main()
"""
TODAY = [sys.executable, "-c", UNFENCED] if "FAULT_RUN_UNFENCED" in os.environ else [SPOONS]
# A replica tells the others this host, with its own port. Its relay listens there.
RELAYED = "127.0.0.2"


class Replica:
    def __init__(self, processes, postgres, *arguments):
        self.port, self.grpc_port = spare_port(), spare_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.to_postgres = Relay(postgres.port)
        self.from_others = Relay(self.grpc_port, RELAYED, self.grpc_port)
        self.runs_the_release = False
        self.may_fail_to_start = False  # For want of Postgres. It is then started again.
        self.boots = []
        self._processes, self._postgres, self._arguments = processes, postgres, arguments

    async def start(self):
        program = released_spoons() if self.runs_the_release else TODAY
        boot = await self._processes.start(
            *program,
            *self._arguments,
            *("--port", self.port, "--grpc-port", self.grpc_port, "--service-token", "secret"),
            *("--database-url", self.to_postgres.in_place_of(self._postgres.url)),
        )
        self.boots.append(boot)
        await eventually(lambda: "is ready" in boot.output or not boot.running, 120)
        if not boot.running:
            assert self.may_fail_to_start, boot.output
            assert "database" in boot.output, boot.output
            await self.start()

    async def restart(self, number=signal.SIGTERM):
        await self.boots[-1].stop(number)
        await self.start()

    def signal(self, number):
        os.kill(self.boots[-1].pid, number)

    async def is_client_of(self, link):
        port = link.client_port
        sockets = []
        with suppress(psutil.NoSuchProcess):  # Another fault may have followed.
            sockets = await asyncio.to_thread(psutil.Process(self.boots[-1].pid).net_connections)
        return any(one.laddr.port == port for one in sockets)


class Fleet:
    def __init__(self, processes, postgres, time_scale, games=3):
        self.postgres, self.postgres_is_up = postgres, asyncio.Lock()
        self.scores = [Replica(processes, postgres, "scores") for _ in range(2)]
        either = "ipv4:" + ",".join(f"{RELAYED}:{one.grpc_port}" for one in self.scores)
        settings = ["--scores", either, "--time-scale", time_scale, "--advertise-host", RELAYED]
        settings += ["--trusted-proxies", "127.0.0.1"]
        self.games = [Replica(processes, postgres, "game", *settings) for _ in range(games)]
        self.replicas = self.scores + self.games

    async def __aenter__(self):
        self._relays = AsyncExitStack()
        for replica in self.replicas:
            await self._relays.enter_async_context(replica.to_postgres)
            await self._relays.enter_async_context(replica.from_others)
        return self

    async def __aexit__(self, *_):
        await asyncio.gather(*(one.boots[-1].stop() for one in self.replicas if one.boots))
        await self._relays.aclose()

    async def start(self, *, release=False):
        for replica in self.replicas:
            replica.runs_the_release = release
        await asyncio.gather(*(replica.start() for replica in self.replicas))
