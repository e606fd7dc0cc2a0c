"""Wires the game service together."""

import asyncio
import uuid
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from dataclasses import dataclass, field

import grpc
from aiohttp import web
from prometheus_client import CollectorRegistry

from spoons_common.background import Background, wait_at_most
from spoons_common.database import Database
from spoons_common.database_url import DatabaseUrl
from spoons_common.days import Calendar, utc_now
from spoons_common.migrations import migrate
from spoons_game.matches.host import Host
from spoons_game.matches.hosted_match import Facilities
from spoons_game.matches.housekeeping import Housekeeping
from spoons_game.matches.lobby import Lobby
from spoons_game.metrics import Metrics
from spoons_game.results.outbox import Outbox
from spoons_game.results.score_client import ScoreClient
from spoons_game.storage.new_matches import NewMatches
from spoons_game.storage.old_matches import OldMatches
from spoons_game.storage.saved_matches import SavedMatches
from spoons_game.storage.tables import SCHEMA
from spoons_game.storage.undelivered import Undelivered
from spoons_game.transport import game_service, grpc_native
from spoons_game.transport.grpc_web import GrpcWeb
from spoons_game.transport.page import mount_page
from spoons_game.transport.rpc import Method

# A stop allows for a scramble and a slow database. What is not delivered waits in the outbox.
_SAVE_SECONDS = 12.0
_DELIVER_SECONDS = 1.0


@dataclass(frozen=True)
class GameSettings:
    database_url: DatabaseUrl
    scores_address: str
    service_token: str = field(repr=False)
    scores_url: str = ""
    public_url: str = ""
    allowed_origins: frozenset[str] = frozenset()
    time_scale: float = 1.0


@dataclass
class Game:
    settings: GameSettings
    host: Host
    outbox: Outbox
    housekeeping: Housekeeping
    methods: dict[str, Method]
    grpc_name: str = game_service.NAME

    def mount(self, app: web.Application, server: grpc.aio.Server) -> None:
        GrpcWeb(self.grpc_name, self.methods, self.settings.allowed_origins).mount(app)
        grpc_native.add_service(server, self.grpc_name, self.methods)
        mount_page(app, self.settings.scores_url, self.settings.public_url)

    async def why_not_ready(self) -> str | None:
        """Matches play on without Postgres or the score service, so neither counts here."""
        return None

    async def drain(self) -> None:
        await self.host.stop(_SAVE_SECONDS)
        await wait_at_most(_DELIVER_SECONDS, self.outbox.flush(self.host.mark_recorded))


@asynccontextmanager
async def open_game(
    settings: GameSettings, registry: CollectorRegistry, calendar: Calendar = utc_now
) -> AsyncIterator[Game]:
    async with (
        aclosing(Database(settings.database_url)) as database,
        aclosing(ScoreClient(settings.scores_address, settings.service_token)) as scores,
        aclosing(Background()) as background,
    ):
        await migrate(database, SCHEMA)
        outbox = Outbox(Undelivered(database, calendar), scores, calendar)
        store = SavedMatches(database, calendar, replica_id=uuid.uuid4().hex)
        clock = asyncio.get_running_loop()
        metrics = Metrics(registry)
        host = Host(
            Facilities(
                clock,
                settings.time_scale,
                store,
                scores,
                outbox,
                background,
                metrics.failed_saves.inc,
            )
        )
        lobby = Lobby(NewMatches(database), calendar, background)
        housekeeping = Housekeeping(OldMatches(database), host, calendar)
        metrics.observe(host, outbox)
        handlers = game_service.GameService(lobby, host, metrics.request_times, metrics.streams)

        background.start(outbox.run(host.mark_recorded))
        background.start(housekeeping.run())
        background.start(metrics.sample_lateness())
        yield Game(settings, host, outbox, housekeeping, handlers.methods())
