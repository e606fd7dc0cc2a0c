"""Wires the score service together."""

from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from dataclasses import dataclass

import grpc
from aiohttp import web
from prometheus_client import CollectorRegistry

from spoons.scores.v1.scores_pb2_grpc import add_ScoreServiceServicer_to_server
from spoons_common.background import Background
from spoons_common.days import Calendar, utc_now
from spoons_common.net.request_times import request_times
from spoons_common.postgres.database import CONNECTIONS, Database, DatabaseUnavailable
from spoons_common.postgres.migrations import migrate
from spoons_scores import score_service
from spoons_scores.account.deletion import SWEEP_SECONDS, Expiry
from spoons_scores.account.deletion_log import DeletionLog
from spoons_scores.api import Pools, score_api
from spoons_scores.boards.pars import Pars
from spoons_scores.clubs.store import ClubStore
from spoons_scores.feed.reading import FeedReader
from spoons_scores.feed.waiting import Waiters
from spoons_scores.http.operation import Api
from spoons_scores.http.routing import mount_api
from spoons_scores.moderation.backlog import Backlog
from spoons_scores.moderation.metrics import COUNT_SECONDS, BacklogGauges
from spoons_scores.results.recording import Recording
from spoons_scores.settings import ScoresSettings
from spoons_scores.storage.schema import SCHEMA
from spoons_scores.tournaments.store import TournamentStore
from spoons_scores.tracer import TRACER

_PROBE_SECONDS = 2.0
# Those who write names, friends, clubs and reports take turns, so more would only wait.
_CONNECTIONS_FOR_CHANGES = 1
# For the game service's calls, and for readiness.
_RESERVED_SHARE = 1 / 4


@dataclass
class Scores:
    settings: ScoresSettings
    pools: Pools
    api: Api
    registry: CollectorRegistry
    calendar: Calendar
    background: Background
    expiry: Expiry
    waiters: Waiters
    grpc_name: str = score_service.NAME

    def mount(self, app: web.Application, server: grpc.aio.Server) -> None:
        settings, reserved = self.settings, self.pools.reserved
        times = request_times("scores", self.registry)
        mount_api(app, self.api, settings.public_url, times)
        handlers = score_service.ScoreService(
            Recording(reserved, self.background),
            DeletionLog(reserved),
            Pars(reserved),
            ClubStore(reserved, self.pools.changes, self.calendar),
            TournamentStore(reserved, self.pools.changes),
            settings.service_token,
            settings.implausible,
            self.calendar,
            times,
        )
        add_ScoreServiceServicer_to_server(handlers, server)

    async def why_not_ready(self) -> str | None:
        try:
            await self.pools.reserved.ping(_PROBE_SECONDS)
        except DatabaseUnavailable:
            return "the database is not answering"
        return None

    async def drain(self) -> None:
        self.waiters.close()


def connections_for_reads(of_all: int = CONNECTIONS) -> int:
    return of_all - round(of_all * _RESERVED_SHARE) - _CONNECTIONS_FOR_CHANGES


@asynccontextmanager
async def open_scores(
    settings: ScoresSettings, registry: CollectorRegistry, calendar: Calendar = utc_now
) -> AsyncIterator[Scores]:
    TRACER.check()
    url = settings.database_url
    for_reads = connections_for_reads(settings.database_connections)
    kept_back = settings.database_connections - for_reads - _CONNECTIONS_FOR_CHANGES
    async with (
        aclosing(Database(url, for_reads)) as reads,
        aclosing(Database(url, _CONNECTIONS_FOR_CHANGES)) as changes,
        aclosing(Database(url, kept_back)) as reserved,
        aclosing(Background()) as background,
    ):
        await migrate(reserved, SCHEMA)
        gauges = BacklogGauges(Backlog(reads), registry)
        background.repeat("counting what waits for a moderator", gauges.count, every=COUNT_SECONDS)
        expiry = Expiry(changes, calendar)
        background.repeat("forgetting what has expired", expiry.sweep, every=SWEEP_SECONDS)
        pools = Pools(reads, changes, reserved)
        waiters = Waiters(FeedReader(reads, settings.names), reserved.is_in_use, background)
        api = score_api(settings, pools, waiters, background, calendar)
        yield Scores(settings, pools, api, registry, calendar, background, expiry, waiters)
