"""Wires the score service together."""

from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from dataclasses import dataclass, field

import grpc
from aiohttp import web
from prometheus_client import CollectorRegistry

from spoons.scores.v1.scores_pb2_grpc import add_ScoreServiceServicer_to_server
from spoons_common.database import Database, DatabaseUnavailable
from spoons_common.database_url import DatabaseUrl
from spoons_common.days import Calendar, utc_now
from spoons_common.migrations import migrate
from spoons_common.request_times import request_times
from spoons_scores.rules.names import NamePolicy
from spoons_scores.storage.boards import Boards
from spoons_scores.storage.profiles import Profiles
from spoons_scores.storage.recording import Recording
from spoons_scores.storage.roster import Roster
from spoons_scores.storage.tables import SCHEMA
from spoons_scores.transport import score_service
from spoons_scores.transport.api.players import Players
from spoons_scores.transport.api.rankings import Rankings
from spoons_scores.transport.api.routing import mount_api

_PROBE_SECONDS = 2.0


@dataclass(frozen=True)
class ScoresSettings:
    database_url: DatabaseUrl
    service_token: str = field(repr=False)
    names: NamePolicy = "free"
    public_url: str = ""


@dataclass
class Scores:
    settings: ScoresSettings
    database: Database
    registry: CollectorRegistry
    calendar: Calendar
    grpc_name: str = score_service.NAME

    def mount(self, app: web.Application, server: grpc.aio.Server) -> None:
        database, calendar, names = self.database, self.calendar, self.settings.names
        times = request_times("scores", self.registry)
        rankings = Rankings(Boards(database, names), calendar)
        players = Players(Profiles(database, names), Roster(database), names, calendar)
        operations = rankings.operations() + players.operations()
        mount_api(app, operations, self.settings.public_url, times)
        token = self.settings.service_token
        handlers = score_service.ScoreService(Recording(database), token, calendar, times)
        add_ScoreServiceServicer_to_server(handlers, server)

    async def why_not_ready(self) -> str | None:
        try:
            await self.database.ping(_PROBE_SECONDS)
        except DatabaseUnavailable:
            return "the database is not answering"
        return None

    async def drain(self) -> None:
        """It keeps nothing in memory."""


@asynccontextmanager
async def open_scores(
    settings: ScoresSettings, registry: CollectorRegistry, calendar: Calendar = utc_now
) -> AsyncIterator[Scores]:
    async with aclosing(Database(settings.database_url)) as database:
        await migrate(database, SCHEMA)
        yield Scores(settings, database, registry, calendar)
