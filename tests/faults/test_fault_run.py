"""Matches are played, with each request sent to a replica at random, while things are broken.

CI runs a short version, and `make test-faults` the full one.
"""

import asyncio
import os
import random
import time
from collections import defaultdict
from functools import partial
from statistics import median

import aiohttp
import asyncpg
import pytest

from tests.faults.fleet import Fleet
from tests.faults.players import PatientPlayer
from tests.support.clients import Clients
from tests.support.player import points_by_the_rules
from tests.support.postgres import sql

FULL = os.environ.get("FAULT_RUN") == "full"
SOLOISTS, TABLES, ROUNDS_OF_FAULTS, TIME_SCALE = (180, 20, 6, 1) if FULL else (16, 4, 1, 8)

# Notes any save that does not simply add moves to the one before. That is what playing a saved deal
# again, or a write by a replica that has been fenced out, would look like.
AUDIT = """
    CREATE TABLE rewritten (id uuid);
    CREATE FUNCTION audit() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        IF NOT starts_with(NEW.record::json ->> 'moves', OLD.record::json ->> 'moves') THEN
            INSERT INTO rewritten VALUES (NEW.id);
        END IF;
        RETURN NEW;
    END $$;
    CREATE TRIGGER audit AFTER UPDATE OF record ON game.matches FOR EACH ROW EXECUTE FUNCTION audit()
"""


async def check_that_no_save_was_replaced(url):
    rewritten = len(await sql(url, "SELECT DISTINCT id FROM rewritten"))
    assert rewritten == 0, f"{rewritten} matches had saved moves replaced"


def report(stoppages, faults):
    """How long clients were without a stream, by the last fault to begin before they lost it."""
    by_fault = defaultdict(list)
    for lost_at, back_at in stoppages:
        cause = max((fault for fault in faults if fault[0] <= lost_at), default=(0, "none"))[1]
        if any(lost_at < began < back_at for began, _ in faults):
            cause += ", running into the next fault"
        by_fault[cause].append(back_at - lost_at)
    for cause, times in sorted(by_fault.items()):
        figures = f"median {median(times):.1f} s, longest {max(times):.1f} s"
        print(f"{cause}: {len(times)} reconnections, {figures}")


@pytest.mark.timeout(1500 if FULL else 400)
async def test_every_match_finishes_and_is_recorded_once(own_postgres, processes):
    chance, faults = random.Random(0), []
    fleet = Fleet(processes, own_postgres, TIME_SCALE, chance)
    await fleet.start()
    connection = await asyncpg.connect(own_postgres.url)
    await connection.execute(AUDIT)
    await connection.close()

    async def break_things():
        for _ in range(ROUNDS_OF_FAULTS):
            for fault in chance.sample(fleet.faults, len(fleet.faults)):
                await asyncio.sleep(3)
                faults.append((time.monotonic(), fault.__name__))
                await fault()
                # At once, since a match that has been written over may never end.
                await check_that_no_save_was_replaced(own_postgres.url)

    async def until_the_faults_end(play):
        while not breaking.done():
            await play()

    silence = aiohttp.ClientTimeout(sock_read=3)
    async with (
        aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0), timeout=silence) as http,
        asyncio.TaskGroup() as tasks,
    ):
        breaking = tasks.create_task(break_things())
        players = [
            PatientPlayer(http, fleet, random.Random(number), TIME_SCALE)
            for number in range(SOLOISTS + 2 * TABLES)
        ]
        for player in players[:SOLOISTS]:
            tasks.create_task(until_the_faults_end(player.play_alone))
        for host, friend in zip(players[SOLOISTS::2], players[SOLOISTS + 1 :: 2], strict=True):
            tasks.create_task(until_the_faults_end(partial(host.play_with, friend)))

    finished = [(player, last) for player in players for last in player.finished]
    matches = len({last.match_id for _, last in finished})
    print(f"\n{matches} matches, {SOLOISTS + TABLES} at once, through {len(faults)} faults")
    report([stoppage for player in players for stoppage in player.stoppages], faults)
    await check_that_no_save_was_replaced(own_postgres.url)
    assert (
        await sql(own_postgres.url, "SELECT id FROM game.matches WHERE delivered_at IS NULL") == []
    )
    recorded = await sql(
        own_postgres.url, "SELECT match_id::text, player_id, points FROM scores.results"
    )
    seen = [(last.match_id, player.id, last.score.points) for player, last in finished]
    assert sorted(map(tuple, recorded)) == sorted(seen)
    assert all(last.score.points == points_by_the_rules(last) for _, last in finished)
    async with Clients(fleet.scores[0].url) as site:
        board = (await site.get("/rankings/all-time", limit=500))["entries"]
    ranked = {player.id: last.score.points for player, last in finished if last.ranked}
    assert {entry["player_id"]: entry["points"] for entry in board} == ranked
    assert len(ranked) == SOLOISTS
    for replica in fleet.games + fleet.scores:
        assert not [boot.output for boot in replica.boots if "Traceback" in boot.output]
