"""One tournament on two replicas, with each fault at the stage where it would do most harm."""

import asyncio
import signal

import aiohttp
import pytest

from spoons.game.v1 import tournament_pb2 as pb
from tests.faults.fleet import Fleet
from tests.faults.tournaments import club_in
from tests.support.waiting import eventually

TIME_SCALE = 4
OUTAGE_SECONDS = 30


@pytest.mark.slow
@pytest.mark.timeout(600)
async def test_it_ends_with_the_right_standings(own_postgres, processes):
    connector, silence = aiohttp.TCPConnector(limit=0), aiohttp.ClientTimeout(sock_read=3)
    async with (
        Fleet(processes, own_postgres, TIME_SCALE, games=2) as fleet,
        aiohttp.ClientSession(connector=connector, timeout=silence) as http,
    ):
        await fleet.start()
        club = await club_in(fleet, http, 11, TIME_SCALE)
        first, second = fleet.games

        async def reach(number, stage, deal=0):
            def is_there():
                deals = [table.deal for table in club.wall.tables]
                return (club.wall.round, club.wall.stage) == (number, stage) and max(deals) >= deal

            await eventually(is_there, 120)

        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(club.play_one(rounds=4))
            await reach(1, pb.STAGE_ROUND, deal=2)
            for replica in fleet.games:
                await replica.restart()
            await reach(2, pb.STAGE_ROUND, deal=2)
            await first.restart(signal.SIGKILL)
            await reach(2, pb.STAGE_STANDINGS)
            await second.restart(signal.SIGKILL)
            await reach(3, pb.STAGE_ROUND, deal=2)
            await asyncio.to_thread(own_postgres.stop)
            await asyncio.sleep(OUTAGE_SECONDS)
            await asyncio.to_thread(own_postgres.start)
            await reach(4, pb.STAGE_ROUND, deal=2)
            await asyncio.gather(*(one.boots[-1].stop(signal.SIGKILL) for one in fleet.scores))
            await asyncio.sleep(OUTAGE_SECONDS)
            await asyncio.gather(*(one.start() for one in fleet.scores))

        assert await club.check() == 0
    (podium,) = club.podiums
    assert [one.finalist for one in podium.entrants] == [True] * 4 + [False] * 7
    assert all(one.points for one in podium.entrants)
    assert not [boot for one in fleet.replicas for boot in one.boots if "Traceback" in boot.output]
