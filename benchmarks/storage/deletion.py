"""How long it takes to delete a player who is on many friends lists, and whether results wait."""

import asyncio
import sys
import time
import uuid
from statistics import median
from typing import TYPE_CHECKING

import aiohttp
import click
import grpc

from benchmarks.local_spoons import connected, scratch_postgres, service
from benchmarks.report import print_table, verdict
from spoons.scores.v1 import scores_pb2 as pb
from spoons.scores.v1.scores_pb2_grpc import ScoreServiceStub
from spoons_common.identity import player_id_of
from spoons_common.net.service_calls import service_metadata

if TYPE_CHECKING:
    from spoons.scores.v1.scores_pb2_grpc import ScoreServiceAsyncStub

LISTS = 20_000
MOST_SECONDS = 1
SERVICE_TOKEN = "the-service-token-of-a-benchmark"

_TOKENS = [f"Bearer {number:026}" for number in range(5)]
_IDS = [player_id_of(token) for token in _TOKENS]
# The players who will be deleted, and enough others to fill every list.
_LISTED = [*_IDS, *(f"{number:032}" for number in range(1, 100 - len(_IDS)))]
_FILL = f"""
    INSERT INTO scores.friends
    SELECT md5(owner::text), number, number FROM generate_series(1, {LISTS}) owner, scores.followed
    ORDER BY owner
"""


async def _record(scores: "ScoreServiceAsyncStub", player_id: str) -> float:
    result = pb.Result(
        match_id=str(uuid.uuid4()),
        player_id=player_id,
        mode=pb.MODE_PRACTICE,
        seats=4,
        lives=1,
        speed=pb.SPEED_NORMAL,
        finished=True,
        deals=[pb.DealOutcome()],
    )
    result.started_at.GetCurrentTime()
    began = time.perf_counter()
    request = pb.RecordResultsRequest(results=[result])
    reply = await scores.RecordResults(request, metadata=service_metadata(SERVICE_TOKEN))
    assert reply.receipts[0].status == pb.STATUS_RECORDED
    return time.perf_counter() - began


async def _delete(http: aiohttp.ClientSession, token: str) -> float:
    began = time.perf_counter()
    async with http.delete("/api/v1/me", headers={"authorization": token}):
        return time.perf_counter() - began


async def _measure(url: str) -> bool:
    async with (
        service("scores", url, "--service-token", SERVICE_TOKEN) as running,
        connected(url) as database,
        aiohttp.ClientSession(running.url, raise_for_status=True) as http,
        grpc.aio.insecure_channel(running.grpc) as channel,
    ):
        scores = ScoreServiceStub(channel)
        alone = [await _record(scores, player_id) for player_id in _LISTED]
        await database.execute(
            "INSERT INTO scores.followed (player_id) SELECT id FROM scores.players"
        )
        await database.execute(_FILL)
        await database.execute("VACUUM ANALYZE")
        deletions, meanwhile = [], []
        for token in _TOKENS:
            # After one, Postgres writes each page that it changes to its log in full.
            await database.execute("CHECKPOINT")
            deleting = asyncio.create_task(_delete(http, token))
            while not deleting.done():
                meanwhile.append(await _record(scores, "0" * 32))
            deletions.append(await deleting)
        left = "SELECT count(*) FROM scores.followed WHERE player_id = ANY($1)"
        met = max(deletions) < MOST_SECONDS and not await database.fetchval(left, _IDS)
    timed = {"a deletion": deletions, "a result meanwhile": meanwhile, "a result alone": alone[5:]}
    rows = [
        [what, *(f"{1000 * figure(times):.0f} ms" for figure in (median, max))]
        for what, times in timed.items()
    ]
    print_table(["", "median", "longest"], rows)
    print(f"Each was on {LISTS:,} full lists, and is to go within {MOST_SECONDS} s: {verdict(met)}")
    return met


@click.command(help=__doc__)
def main() -> None:
    with scratch_postgres() as url:
        sys.exit(0 if asyncio.run(_measure(url)) else 1)


if __name__ == "__main__":
    main()
