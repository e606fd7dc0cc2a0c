"""Wires the game service together."""

import asyncio
import time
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
from spoons_game.matches.allowance import Allowance
from spoons_game.matches.gatherings import WRONG_CODES_PER_MINUTE, Gatherings
from spoons_game.matches.host import Host
from spoons_game.matches.hosted_match import Facilities
from spoons_game.matches.housekeeping import Housekeeping
from spoons_game.matches.load import Load
from spoons_game.matches.lobby import Lobby
from spoons_game.matches.locator import Locator
from spoons_game.matches.sharing import Sharing
from spoons_game.metrics import Metrics
from spoons_game.replicas.peers import Peers
from spoons_game.results.outbox import Outbox
from spoons_game.results.score_client import ScoreClient
from spoons_game.storage.new_matches import NewMatches
from spoons_game.storage.old_matches import OldMatches
from spoons_game.storage.parties import Parties
from spoons_game.storage.past_matches import PastMatches
from spoons_game.storage.replica_list import ReplicaList
from spoons_game.storage.saved_matches import SavedMatches
from spoons_game.storage.tables import SCHEMA
from spoons_game.storage.undelivered import Undelivered
from spoons_game.transport import game_service, grpc_native, replica_service
from spoons_game.transport.client_address import Networks
from spoons_game.transport.door import Door
from spoons_game.transport.grpc_web import GrpcWeb
from spoons_game.transport.lobby_calls import LobbyCalls
from spoons_game.transport.page import mount_page
from spoons_game.transport.replay_calls import REPLAYS_PER_MINUTE, ReplayCalls
from spoons_game.transport.rpc import PlayerCalls
from spoons_game.transport.table_calls import TableCalls

# A stop allows for a scramble and a slow database. What is not delivered waits in the outbox.
_SAVE_SECONDS = 12.0
_TIDY_SECONDS = 1.0


@dataclass(frozen=True)
class GameSettings:
    database_url: DatabaseUrl
    scores_address: str
    service_token: str = field(repr=False)
    scores_url: str = ""
    public_url: str = ""
    allowed_origins: frozenset[str] = frozenset()
    trusted_proxies: Networks = ()
    max_matches: int = 1500
    # Percent of a core. Latency collapses near 90.
    max_load: int = 75
    # Enough for a school behind one address.
    starts_per_minute: int = 300
    time_scale: float = 1.0


class Game:
    grpc_name = game_service.NAME

    def __init__(
        self,
        settings: GameSettings,
        own_address: str,
        database: Database,
        scores: ScoreClient,
        metrics: Metrics,
        calendar: Calendar,
    ) -> None:
        self.replica_id = replica_id = uuid.uuid4().hex
        self.background = background = Background()
        self._settings = settings
        self._metrics = metrics
        clock, token = asyncio.get_running_loop(), settings.service_token

        store = SavedMatches(database, calendar, replica_id)
        self._outbox = Outbox(Undelivered(database, calendar, replica_id), scores, calendar)
        facilities = Facilities(
            clock,
            settings.time_scale,
            store,
            scores,
            self._outbox,
            background,
            metrics.failed_saves.inc,
        )
        self._load = Load(clock, time.process_time, settings.max_load)
        self.host = Host(facilities, settings.max_matches, self._load)
        self.peers = Peers(ReplicaList(database, replica_id, own_address), token, background)
        locator = Locator(replica_id, self.host, self.peers, store, background)
        self.housekeeping = Housekeeping(OldMatches(database), locator, calendar)

        calls = _calls_by_database(settings, database, self.host, calendar, background)
        self._for_players = game_service.GameService(locator, metrics).methods(calls)
        self._for_replicas = replica_service.ReplicaService(replica_id, self.host, token).methods()

    async def start(self) -> None:
        await self.peers.join()
        self._metrics.observe(self.host, self._load, self._outbox)
        self.background.start(self._outbox.run())
        self.background.start(self.housekeeping.run())
        self.background.start(self._metrics.sample_lateness(self._load))

    def mount(self, app: web.Application, server: grpc.aio.Server) -> None:
        GrpcWeb(self.grpc_name, self._for_players, self._settings.allowed_origins).mount(app)
        grpc_native.add_service(server, self.grpc_name, self._for_players)
        grpc_native.add_service(server, replica_service.NAME, self._for_replicas)
        mount_page(app, self._settings.scores_url, self._settings.public_url)

    async def why_not_ready(self) -> str | None:
        """Matches play on without Postgres or the score service, so neither counts here."""
        return None

    async def drain(self) -> None:
        await self.host.stop(_SAVE_SECONDS)
        await wait_at_most(_TIDY_SECONDS, self.peers.leave())
        await wait_at_most(_TIDY_SECONDS, self._outbox.flush())


def _calls_by_database(
    settings: GameSettings,
    database: Database,
    host: Host,
    calendar: Calendar,
    background: Background,
) -> PlayerCalls:
    def each_minute(limit: int, what: str) -> Allowance:
        return Allowance(asyncio.get_running_loop(), limit, 60, f"{what} a minute from one address")

    starts = each_minute(settings.starts_per_minute, "new matches")
    door = Door(host, starts, settings.trusted_proxies)
    lobby = Lobby(NewMatches(database), calendar, background)
    sharing = Sharing(PastMatches(database), calendar, background)
    wrong_codes = each_minute(WRONG_CODES_PER_MINUTE, "wrong codes")
    gatherings = Gatherings(Parties(database), wrong_codes, calendar, background)
    return (
        LobbyCalls(lobby, sharing, door).calls()
        | TableCalls(gatherings, door, calendar).calls()
        | ReplayCalls(sharing, door, each_minute(REPLAYS_PER_MINUTE, "replays")).calls()
    )


@asynccontextmanager
async def open_game(
    settings: GameSettings,
    own_address: str,
    registry: CollectorRegistry,
    calendar: Calendar = utc_now,
) -> AsyncIterator[Game]:
    """`own_address` is where other replicas can reach this one over gRPC."""
    async with (
        aclosing(Database(settings.database_url)) as database,
        aclosing(ScoreClient(settings.scores_address, settings.service_token)) as scores,
    ):
        await migrate(database, SCHEMA)
        game = Game(settings, own_address, database, scores, Metrics(registry), calendar)
        async with aclosing(game.background):
            await game.start()
            yield game
