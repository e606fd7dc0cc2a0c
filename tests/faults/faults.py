"""The ways to hurt a fleet. Each fault returns once it is over, and several may run at once."""

import asyncio
import signal
from contextlib import asynccontextmanager

from tests.support.relay import ANYTHING, COMMITTED

SAVE = rb'"moves": "\d'
# A receipt names its match, and is sent once the result is committed.
RECEIPT = rb"[0-9a-f]{8}-[0-9a-f]{4}-4"
# How long a fault waits for the message that it is meant for.
AMBUSH_SECONDS = 20


class Faults:
    def __init__(self, fleet, chance, seconds):
        """A fault in the network lasts for a time in the range of `seconds`."""
        self._fleet, self._chance, self._seconds = fleet, chance, seconds
        self._taken, self._freed = [], asyncio.Condition()
        self.of_processes = [
            self.terminate,
            self.kill,
            self.freeze,
            self.restart_postgres,
            self.stop_scores,
        ]
        self.of_the_network = [self.delay, self.silence, self.reset, self.part]

    async def terminate(self):
        async with self._taking(self._fleet.games) as (replica,):
            await replica.restart()

    async def kill(self):
        async with self._taking(self._fleet.games) as (replica,):
            await replica.restart(signal.SIGKILL)

    async def freeze(self):
        """For long enough to be taken over. It is then told to stop, and so tries to save."""
        async with self._taking(self._fleet.games) as (replica,):
            replica.signal(signal.SIGSTOP)
            try:
                await asyncio.sleep(12)
            finally:
                replica.signal(signal.SIGCONT)
            await asyncio.sleep(2)
            await replica.restart()

    async def restart_postgres(self):
        async with self._fleet.postgres_is_up:
            await asyncio.to_thread(self._fleet.postgres.stop)
            await asyncio.sleep(3)
            await asyncio.to_thread(self._fleet.postgres.start)

    async def stop_scores(self):
        async with self._taking(self._fleet.scores, 2) as (first, second):
            await first.boots[-1].stop(signal.SIGKILL)
            await second.boots[-1].stop(signal.SIGTERM)
            await asyncio.gather(first.start(), second.start())

    async def delay(self):
        """One connection, whose messages arrive in the end even if their sender has given up."""
        games, scores = self._fleet.games, self._fleet.scores
        relays, request = self._chance.choice(
            [
                ([one.to_postgres for one in games], SAVE),
                ([one.to_postgres for one in games], SAVE),
                ([one.to_postgres for one in games], ANYTHING),
                ([one.to_postgres for one in scores], ANYTHING),
                ([one.from_others for one in games], ANYTHING),
                ([one.from_others for one in scores], ANYTHING),
            ]
        )
        links = await _first_of([relay.hold_next(request) for relay in relays])
        await self._last()
        for link in links:
            link.release()

    async def silence(self):
        """Every connection between one replica and Postgres, or to it from the others."""
        async with self._taking([self._chance.choice(self._fleet.replicas)]) as (replica,):
            with self._chance.choice([replica.to_postgres, replica.from_others]).silence():
                await self._last()

    async def reset(self):
        """Just after a commit, so that the writer cannot tell whether it was made."""
        games, scores = self._fleet.games, self._fleet.scores
        relays, reply = self._chance.choice(
            [
                ([one.to_postgres for one in games], rb"UPDATE 1\x00Z\x00\x00\x00\x05I"),
                ([one.to_postgres for one in games], COMMITTED),
                ([one.to_postgres for one in scores], COMMITTED),
                ([one.from_others for one in scores], RECEIPT),
            ]
        )
        await _first_of([relay.reset_at(reply) for relay in relays])

    async def part(self):
        """Two game replicas lose each other, for long enough that each takes the other for dead."""
        async with self._taking(self._fleet.games, 2) as (one, other):
            with (
                one.from_others.silence(other.is_client_of),
                other.from_others.silence(one.is_client_of),
            ):
                await asyncio.sleep(max(9, self._chance.uniform(*self._seconds)))

    @asynccontextmanager
    async def _taking(self, replicas, count=1):
        """Some of them at random, once no other fault is stopping or silencing those."""

        def free():
            return [one for one in replicas if one not in self._taken]

        async with self._freed:
            await self._freed.wait_for(lambda: len(free()) >= count)
            chosen = self._chance.sample(free(), count)
            self._taken += chosen
        yield chosen
        async with self._freed:
            self._taken = [one for one in self._taken if one not in chosen]
            self._freed.notify_all()

    async def _last(self):
        await asyncio.sleep(self._chance.uniform(*self._seconds))


class Missed(Exception):
    """No message of the kind came by, so there was no fault."""


async def _first_of(traps):
    sprung, idle = await asyncio.wait(
        traps, timeout=AMBUSH_SECONDS, return_when=asyncio.FIRST_COMPLETED
    )
    for trap in idle:
        trap.cancel()
    if not sprung:
        raise Missed
    return [trap.result() for trap in sprung]
