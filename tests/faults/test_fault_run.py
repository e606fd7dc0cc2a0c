"""Matches are played, with each request sent to a replica at random, while things are broken.

CI runs a short version, and `make test-faults` the full one.
"""

import asyncio
import os
import random
import time
from collections import Counter, defaultdict
from contextlib import suppress
from functools import partial
from statistics import median

import aiohttp
import asyncpg
import pytest

from tests.faults.faults import Faults, Missed
from tests.faults.fleet import Fleet
from tests.faults.players import PatientPlayer
from tests.faults.tournaments import club_in
from tests.support.clients import Clients
from tests.support.player import points_by_the_rules
from tests.support.postgres import sql

FULL = os.environ.get("FAULT_RUN") == "full"
SOLOISTS, TABLES, ENTRANTS, TIME_SCALE = (190, 20, 24, 1) if FULL else (16, 4, 7, 8)
# A round has each kind of fault once.
ROUNDS = int(os.environ.get("FAULT_ROUNDS", 34 if FULL else 1))
AT_ONCE = int(os.environ.get("FAULTS_AT_ONCE", 1))
# In the short run, just long enough to outlast the deadline of a save.
NETWORK_FAULT_SECONDS = (1, 30) if FULL else (11, 12)
SECONDS_BETWEEN = 3 if FULL else 1

# Notes any write that takes a match backward. That is what playing a saved deal again, a late save,
# or a write by a replica that has been fenced out would look like.
AUDIT = """
    CREATE TABLE rewritten (id uuid);
    CREATE FUNCTION audit() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        IF NOT starts_with(NEW.record::json ->> 'moves', OLD.record::json ->> 'moves')
            OR NEW.epoch < OLD.epoch
            OR (NEW.finished_at IS NULL AND OLD.finished_at IS NOT NULL)
            OR (NEW.delivered_at IS NULL AND OLD.delivered_at IS NOT NULL)
        THEN
            INSERT INTO rewritten VALUES (NEW.id);
        END IF;
        RETURN NEW;
    END $$;
    CREATE TRIGGER audit AFTER UPDATE ON game.matches FOR EACH ROW EXECUTE FUNCTION audit()
"""


async def check_that_no_match_went_backward(url):
    rewritten = len(await sql(url, "SELECT DISTINCT id FROM rewritten"))
    assert rewritten == 0, f"{rewritten} matches went backward"


def every_fault(fleet):
    chance = random.Random(0)
    for replica in fleet.replicas:
        replica.may_fail_to_start = AT_ONCE > 1
    faults = Faults(fleet, chance, NETWORK_FAULT_SECONDS)
    kinds = faults.of_processes + faults.of_the_network
    return [fault for _ in range(ROUNDS) for fault in chance.sample(kinds, len(kinds))]


def rolling_update(fleet):
    """The first replica of each service migrates its schema, while the others go on writing."""

    def step_for(replica):
        async def update():
            replica.runs_the_release = False
            await replica.restart()

        return update

    game, *other_games = fleet.games
    scores, *other_scores = fleet.scores
    return [step_for(one) for one in (game, scores, *other_games, *other_scores)]


def report(stoppages, steps):
    """How long clients were without a stream, by the last step to begin before they lost it."""
    waits, reasons = defaultdict(list), defaultdict(Counter)
    for lost_at, reason, back_at in stoppages:
        cause = max((step for step in steps if step[0] <= lost_at), default=(0, "none"))[1]
        if any(lost_at < began < back_at for began, _ in steps):
            cause += ", running into the next fault"
        waits[cause].append(back_at - lost_at)
        reasons[cause][reason] += 1
    for cause, times in sorted(waits.items()):
        figures = f"median {median(times):.1f} s, longest {max(times):.1f} s"
        print(f"{cause}: {len(times)} reconnections, {figures}")
        print(f"    {dict(reasons[cause].most_common(4))}")


@pytest.mark.timeout(240 * ROUNDS if FULL else 400)
async def test_every_match_finishes_and_is_recorded_once(own_postgres, processes):
    await run(own_postgres, processes, every_fault)


@pytest.mark.slow
@pytest.mark.timeout(900)
async def test_a_rolling_update_from_the_last_release_loses_no_match(own_postgres, processes):
    await run(own_postgres, processes, rolling_update, on_the_release=True)


async def run(own_postgres, processes, plan, *, on_the_release=False):
    async with Fleet(processes, own_postgres, TIME_SCALE) as fleet:
        await fleet.start(release=on_the_release)
        connection = await asyncpg.connect(own_postgres.url)
        await connection.execute(AUDIT)
        await connection.close()
        players, club, steps = await play_through(
            fleet, plan(fleet), with_a_club=not on_the_release
        )

        finished = [(player, last) for player in players for last in player.finished]
        matches = len({last.match_id for _, last in finished})
        print(f"\n{matches} matches, {SOLOISTS + TABLES} at once, through:")
        print(dict(Counter(name for _, name in steps)))
        commands = sum((player.stub.commands for player in players), Counter())
        print("Commands:", dict(commands))
        assert commands["on sockets"] > 0
        report([stoppage for player in players for stoppage in player.stoppages], steps)
        await check_the_results(fleet, finished)
        if club:
            print(
                f"{len(club.podiums)} tournaments, with {await club.check()} deals too late to count"
            )
    logs = (boot.output for replica in fleet.replicas for boot in replica.boots)
    tracebacks = [log[log.find("Traceback") :][:8000] for log in logs if "Traceback" in log]
    assert not tracebacks, "\n\n".join(tracebacks)


async def play_through(fleet, plan, *, with_a_club):
    steps, to_come = [], iter(plan)

    async def break_things():
        for step in to_come:
            await asyncio.sleep(SECONDS_BETWEEN)
            name = step.__name__
            steps.append((time.monotonic(), name))
            print(len(steps), name, flush=True)
            while True:
                with suppress(Missed):
                    await step()
                    break
            # At once, since a match that has been written over may never end.
            async with fleet.postgres_is_up:
                await check_that_no_match_went_backward(fleet.postgres.url)

    async def until_the_faults_end(play):
        while not all(task.done() for task in breaking):
            await play()

    silence = aiohttp.ClientTimeout(sock_read=3)
    async with (
        aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0), timeout=silence) as http,
        asyncio.TaskGroup() as tasks,
    ):
        club = with_a_club and await club_in(fleet, http, ENTRANTS, TIME_SCALE)
        breaking = [tasks.create_task(break_things()) for _ in range(AT_ONCE)]
        players = [PatientPlayer(http, fleet, n, TIME_SCALE) for n in range(SOLOISTS + 2 * TABLES)]
        for player in players[:SOLOISTS]:
            tasks.create_task(until_the_faults_end(player.play_alone))
        for host, friend in zip(players[SOLOISTS::2], players[SOLOISTS + 1 :: 2], strict=True):
            tasks.create_task(until_the_faults_end(partial(host.play_with, friend)))
        if club:
            tasks.create_task(until_the_faults_end(partial(club.play_one, 2 if FULL else 1)))
    return players, club, steps


async def check_the_results(fleet, finished):
    url = fleet.postgres.url
    await check_that_no_match_went_backward(url)
    assert await sql(url, "SELECT id FROM game.matches WHERE delivered_at IS NULL") == []
    recorded = await sql(url, "SELECT match_id::text, player_id, points FROM scores.results")
    seen = [(last.match_id, player.id, last.score.points) for player, last in finished]
    assert sorted(map(tuple, recorded)) == sorted(seen)
    assert all(last.score.points == points_by_the_rules(last) for _, last in finished)
    unwon = [last for _, last in finished if not last.HasField("winner")]
    assert [last for last in unwon if last.seats[last.viewer].lives] == []
    async with Clients(fleet.scores[0].url) as site:
        board = (await site.get("/rankings/all-time", limit=500))["entries"]
    ranked = {player.id: last.score.points for player, last in finished if last.ranked}
    assert {entry["player_id"]: entry["points"] for entry in board} == ranked
    assert len(ranked) == SOLOISTS
