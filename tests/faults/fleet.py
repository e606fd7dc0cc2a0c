"""Three game replicas, two score replicas and a Postgres, and the ways to hurt them."""

import asyncio
import os
import signal
import sys

from tests.support.ports import spare_port
from tests.support.processes import SPOONS

# With FAULT_RUN_UNFENCED set, the replicas save under whatever epoch the row has. The run must fail.
UNFENCED = """
import sqlalchemy as sa
from spoons_game.storage import saved_matches
from spoons_launcher.__main__ import main
table = saved_matches._SAVE.table
saved_matches._SAVE = table.update().where(
    table.c.id == sa.bindparam("match"), table.c.epoch >= sa.bindparam("at_epoch"))
main()
"""


class Replica:
    def __init__(self, processes, *command):
        self.port, self.grpc_port = spare_port(), spare_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._processes, self._command = processes, command
        self.boots = []

    async def start(self):
        ports = ("--port", self.port, "--grpc-port", self.grpc_port)
        self.boots.append(await self._processes.start(*self._command, *ports))
        await self.boots[-1].prints("is ready")

    async def stop(self, number):
        await self.boots[-1].stop(number)

    def signal(self, number):
        os.kill(self.boots[-1].pid, number)


class Fleet:
    def __init__(self, processes, postgres, time_scale, chance):
        self._postgres, self._chance = postgres, chance
        shared = ["--database-url", postgres.url]
        self.scores = [Replica(processes, SPOONS, "scores", *shared) for _ in range(2)]
        either = "ipv4:" + ",".join(f"127.0.0.1:{one.grpc_port}" for one in self.scores)
        program = (
            [sys.executable, "-c", UNFENCED] if "FAULT_RUN_UNFENCED" in os.environ else [SPOONS]
        )
        settings = ["--scores", either, "--time-scale", time_scale, "--starts-per-minute", 10_000]
        self.games = [Replica(processes, *program, "game", *shared, *settings) for _ in range(3)]
        self.faults = [
            self.terminate,
            self.kill,
            self.freeze,
            self.restart_postgres,
            self.stop_scores,
        ]

    async def start(self):
        await asyncio.gather(*(replica.start() for replica in self.scores + self.games))

    async def terminate(self):
        replica = self._chance.choice(self.games)
        await replica.stop(signal.SIGTERM)
        await replica.start()

    async def kill(self):
        replica = self._chance.choice(self.games)
        await replica.stop(signal.SIGKILL)
        await replica.start()

    async def freeze(self):
        """For long enough to be taken over. It is then told to stop, and so tries to save."""
        replica = self._chance.choice(self.games)
        replica.signal(signal.SIGSTOP)
        try:
            await asyncio.sleep(12)
        finally:
            replica.signal(signal.SIGCONT)
        await asyncio.sleep(2)
        await replica.stop(signal.SIGTERM)
        await replica.start()

    async def restart_postgres(self):
        await asyncio.to_thread(self._postgres.stop)
        await asyncio.sleep(3)
        await asyncio.to_thread(self._postgres.start)

    async def stop_scores(self):
        await self.scores[0].stop(signal.SIGKILL)
        await self.scores[1].stop(signal.SIGTERM)
        await asyncio.gather(*(replica.start() for replica in self.scores))
