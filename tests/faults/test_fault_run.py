"""Matches are played, with each request sent to a replica at random, while things are broken.

CI runs a short version, and `make test-faults` the full one.
"""

import asyncio
import os
import random
import time
import uuid
from collections import defaultdict
from statistics import median

import aiohttp
import asyncpg
import grpc
import pytest

from tests.faults.fleet import Fleet
from tests.support.clients import Clients
from tests.support.grpc_web import WebStub
from tests.support.player import Player, points_by_the_rules
from tests.support.postgres import sql

FULL = os.environ.get("FAULT_RUN") == "full"
PLAYERS, ROUNDS_OF_FAULTS, TIME_SCALE = (200, 6, 1) if FULL else (20, 1, 8)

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
PASSING_TROUBLE = (aiohttp.ClientError, asyncio.IncompleteReadError, TimeoutError)


class AnyReplica:
    def __init__(self, http, fleet, chance):
        self._stubs, self._chance = [WebStub(http, one.url) for one in fleet.games], chance

    def __getattr__(self, method):
        return getattr(self._chance.choice(self._stubs), method)


class PatientPlayer(Player):
    """It retries as the page does."""

    async def call(self, method, **fields):
        for tries_left in (2, 1, 0):
            try:
                async with asyncio.timeout(1.2):
                    return await super().call(method, **fields)
            except (grpc.aio.AioRpcError, *PASSING_TROUBLE):
                if not tries_left:
                    raise
        raise AssertionError


async def keep_trying(attempt):
    while True:
        try:
            return await attempt()
        except grpc.aio.AioRpcError as error:
            # ABORTED: a Watch that was given up on reached a thawed replica after its successor.
            if error.code().name not in ("UNAVAILABLE", "ABORTED"):
                raise
        except PASSING_TROUBLE:
            pass
        await asyncio.sleep(0.3)


async def play_one(player, mode, stoppages):
    key = uuid.uuid4().hex
    match_id = (await keep_trying(lambda: player.start(mode, idempotency_key=key))).match_id
    stopped_at = None

    async def sit_down_and_play():
        nonlocal stopped_at
        seat = await player.watch(match_id)
        if stopped_at:
            stoppages.append((stopped_at, time.monotonic() - stopped_at))
        seat.thinks = 0.6 / TIME_SCALE
        try:
            if seat.table.pause:
                await seat.send("Resume")
            await seat.play_until(
                lambda: seat.table.score.recorded and not seat.table.score.pending
            )
        finally:
            stopped_at = time.monotonic()
            seat.leave()
        return seat.table

    return await keep_trying(sit_down_and_play)


def report(stoppages, faults):
    """How long clients were without a stream, by the last fault to begin before they lost it."""
    by_fault = defaultdict(list)
    for lost_at, seconds in stoppages:
        by_fault[max((f for f in faults if f[0] <= lost_at), default=(0, "none"))[1]].append(
            seconds
        )
    for name, times in by_fault.items():
        print(
            f"{name}: {len(times)} reconnections, median {median(times):.1f} s, longest {max(times):.1f} s"
        )


@pytest.mark.timeout(1500 if FULL else 400)
async def test_every_match_finishes_and_is_recorded_once(own_postgres, processes):
    chance, stoppages, finished, faults = random.Random(0), [], [], []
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

    async def play_until_the_faults_end(player):
        mode = "MODE_DAILY"
        while not breaking.done():
            finished.append((player, await play_one(player, mode, stoppages)))
            mode = "MODE_PRACTICE"

    silence = aiohttp.ClientTimeout(sock_read=3)
    async with (
        aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0), timeout=silence) as http,
        asyncio.TaskGroup() as tasks,
    ):
        breaking = tasks.create_task(break_things())
        for _ in range(PLAYERS):
            player = PatientPlayer(AnyReplica(http, fleet, chance))
            tasks.create_task(play_until_the_faults_end(player))

    print(f"\n{len(finished)} matches, {PLAYERS} at once, through {len(faults)} faults")
    report(stoppages, faults)
    rewritten = len(await sql(own_postgres.url, "SELECT DISTINCT id FROM rewritten"))
    assert rewritten == 0, f"{rewritten} matches had saved moves replaced"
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
    assert len(ranked) == PLAYERS
    for replica in fleet.games + fleet.scores:
        assert not [boot.output for boot in replica.boots if "Traceback" in boot.output]
