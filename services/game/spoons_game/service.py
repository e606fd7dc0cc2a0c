"""Wires the game service together."""

import asyncio
import time
import uuid
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from dataclasses import dataclass, field
from functools import partial

import grpc
from aiohttp import web
from prometheus_client import CollectorRegistry

from spoons_common.background import Background, wait_at_most
from spoons_common.days import Calendar, utc_now
from spoons_common.net.client_address import Networks
from spoons_common.net.origins import origin_of
from spoons_common.postgres.database import CONNECTIONS, Database
from spoons_common.postgres.migrations import migrate
from spoons_common.postgres.url import DatabaseUrl
from spoons_common.rate_limit import PEOPLE_PER_ADDRESS
from spoons_game.api import game_service, replica_service
from spoons_game.api.call_limits import CallLimits
from spoons_game.api.command_socket import CommandSockets
from spoons_game.api.lobby_calls import LobbyCalls
from spoons_game.api.replay_calls import ReplayCalls
from spoons_game.api.start_calls import StartCalls
from spoons_game.api.tournament_calls import TournamentCalls
from spoons_game.hosting.admission import Load, StartGate
from spoons_game.hosting.hosted_match import MatchDependencies
from spoons_game.hosting.locator import Locator
from spoons_game.hosting.registry import MatchRegistry
from spoons_game.lobby.lobbies import Lobbies
from spoons_game.lobby.store import LobbyStore
from spoons_game.metrics import Metrics
from spoons_game.par.worker import ParWorker
from spoons_game.replicas.peers import Peers
from spoons_game.results.deletions import DeletionList
from spoons_game.results.outbox import RESEND_SECONDS, Outbox
from spoons_game.results.rosters import Rosters
from spoons_game.results.running_points import RunningPoints
from spoons_game.results.score_client import ScoreClient
from spoons_game.results.tracer import TRACER
from spoons_game.rpc import grpc_native
from spoons_game.rpc.grpc_web import GrpcWeb
from spoons_game.site.page import mount_page
from spoons_game.storage.backups import READ_SECONDS, Backups
from spoons_game.storage.checkpoints import SavedMatches
from spoons_game.storage.erasure import Erasure
from spoons_game.storage.lobbies import LobbyRows
from spoons_game.storage.outbox import OutboxRows
from spoons_game.storage.par import ParRows
from spoons_game.storage.replays import Replays
from spoons_game.storage.replicas import ReplicaList
from spoons_game.storage.retention import Retention
from spoons_game.storage.schema import SCHEMA
from spoons_game.storage.starts import NewMatches
from spoons_game.storage.tournaments import TournamentRows
from spoons_game.storage.unfinished import UnfinishedMatches
from spoons_game.tournament import tournaments
from spoons_game.tournament.follower import FollowerDependencies
from spoons_game.tournament.store import TournamentStore
from spoons_game.tournament.tournaments import Tournaments
from spoons_game.upkeep import eraser, reconciler
from spoons_game.upkeep.housekeeping import Housekeeping

# A stop allows for a scramble and a slow database. What is not delivered waits in the outbox.
_SAVE_SECONDS = 12.0
_TIDY_SECONDS = 1.0
# Saves, claims, the outbox and checking in have connections that no caller can take up.
_RESERVED_SHARE = 3 / 8


@dataclass(frozen=True)
class GameSettings:
    database_url: DatabaseUrl
    scores_address: str
    service_token: str = field(repr=False)
    scores_url: str = ""
    public_url: str = ""
    database_connections: int = CONNECTIONS
    allowed_origins: frozenset[str] = frozenset()
    trusted_proxies: Networks = ()
    max_matches: int = 1500
    # Percent of a core. Latency collapses near 90.
    max_load: int = 75
    # Enough for a school behind one address.
    starts_per_minute: int = 300
    people_per_address: int = PEOPLE_PER_ADDRESS
    time_scale: float = 1.0
    expects_backups: bool = False
    # Tests turn it off, since it takes seconds of CPU for each new database.
    works_out_par: bool = True


class Game:
    grpc_name = game_service.NAME

    def __init__(
        self,
        settings: GameSettings,
        own_address: str,
        database: Database,
        reserved: Database,
        scores: ScoreClient,
        metrics: Metrics,
        calendar: Calendar,
    ) -> None:
        self.replica_id = replica_id = uuid.uuid4().hex
        self.background = background = Background()
        self._settings = settings
        self._metrics = metrics
        clock, token = asyncio.get_running_loop(), settings.service_token

        store = SavedMatches(
            database, reserved, calendar, replica_id, background, metrics.failed_saves.inc
        )
        points = RunningPoints(scores, background)
        self.outbox = outbox = Outbox(OutboxRows(reserved, calendar, replica_id), scores, calendar)
        shared = MatchDependencies(
            clock, calendar, settings.time_scale, store, points, outbox, background
        )
        self.registry = registry = MatchRegistry(shared, settings.max_matches)
        self.peers = Peers(ReplicaList(reserved, replica_id, own_address), token, background)
        locator = Locator(replica_id, registry, self.peers, store, background)
        self.housekeeping = Housekeeping(Retention(database), registry, locator, calendar)
        self.backups = Backups(database, expected=settings.expects_backups)

        limits = CallLimits(
            clock.time,
            settings.people_per_address,
            settings.starts_per_minute,
            settings.trusted_proxies,
        )
        self._load = Load(clock, time.process_time, settings.max_load)
        gate, replays = StartGate(registry, self._load, limits.starts), Replays(database, calendar)
        deletions = DeletionList(scores, background)
        rosters, lobby_rows = Rosters(scores, clock.time, background), LobbyRows(database)
        lobbies = Lobbies(LobbyStore(lobby_rows), deletions, rosters, limits.guesses, calendar)
        self._reconcile = partial(reconciler.reconcile, lobby_rows, registry)
        kept = TournamentStore(TournamentRows(database, replica_id))
        followed = FollowerDependencies(
            kept, rosters, scores, registry, locator, calendar, background
        )
        self.tournaments = Tournaments(followed, deletions, settings.time_scale)
        self.eraser = eraser.Eraser(
            deletions, Erasure(database), lobbies, self.tournaments, registry
        )
        self.par = ParWorker(ParRows(database), scores, calendar)
        new, unfinished = NewMatches(database), UnfinishedMatches(database)
        handlers = (
            StartCalls(
                new, unfinished, replays, gate, deletions, calendar, self.par.want
            ).handlers()
            | LobbyCalls(lobbies, gate, locator, calendar).handlers()
            | ReplayCalls(replays, rosters, limits.replays).handlers()
        )
        of_tournaments = TournamentCalls(self.tournaments, gate, calendar)
        players = game_service.GameService(
            registry, locator, handlers, of_tournaments, limits, metrics, background
        )
        replicas = replica_service.ReplicaService(replica_id, registry, token, background)
        self._for_players, self._for_replicas = players.methods(), replicas.methods()
        origins = settings.allowed_origins | {origin_of(settings.public_url)}
        self._sockets = CommandSockets(players.commands(), origins, metrics.sockets)

    async def start(self) -> None:
        await self.peers.join()
        await self.eraser.load_cursors()
        self._metrics.observe(self.registry, self._load, self.outbox, self.backups)
        self.background.start(self.outbox.run())
        self.housekeeping.start(self.background)
        repeat = self.background.repeat
        repeat("resending refused results", self.outbox.resend_refused, every=RESEND_SECONDS)
        repeat("erasing deleted players", self.eraser.do_round, every=eraser.ROUND_SECONDS)
        repeat("reconciling tables", self._reconcile, every=reconciler.ROUND_SECONDS)
        repeat("following tournaments", self.tournaments.do_round, every=tournaments.ROUND_SECONDS)
        repeat(
            "finding overdue tournaments", self.tournaments.sweep, every=tournaments.SWEEP_SECONDS
        )
        self._metrics.observe_tournaments(self.tournaments)
        repeat("checking on backups", self.backups.read, every=READ_SECONDS)
        repeat("sampling the load", partial(self._metrics.sample_lateness, self._load), every=0)
        if self._settings.works_out_par:
            repeat("working out par", self.par.wait_and_work, every=0)

    def mount(self, app: web.Application, server: grpc.aio.Server) -> None:
        self._sockets.mount(app)
        GrpcWeb(self.grpc_name, self._for_players, self._settings.allowed_origins).mount(app)
        grpc_native.add_service(server, self.grpc_name, self._for_players)
        grpc_native.add_service(server, replica_service.NAME, self._for_replicas)
        mount_page(app, self._settings.scores_url, self._settings.public_url)

    async def why_not_ready(self) -> str | None:
        """Matches play on without Postgres or the score service, so neither counts here."""
        return None

    async def drain(self) -> None:
        self.tournaments.stop()
        await self.registry.stop(_SAVE_SECONDS)
        await wait_at_most(_TIDY_SECONDS, self.peers.leave())
        await wait_at_most(_TIDY_SECONDS, self.outbox.flush())


@asynccontextmanager
async def open_game(
    settings: GameSettings,
    own_address: str,
    registry: CollectorRegistry,
    calendar: Calendar = utc_now,
) -> AsyncIterator[Game]:
    """`own_address` is where other replicas can reach this one over gRPC."""
    TRACER.check()
    kept_back = round(settings.database_connections * _RESERVED_SHARE)
    for_callers = settings.database_connections - kept_back
    async with (
        aclosing(Database(settings.database_url, for_callers)) as database,
        aclosing(Database(settings.database_url, kept_back)) as reserved,
        aclosing(ScoreClient(settings.scores_address, settings.service_token)) as scores,
    ):
        await migrate(database, SCHEMA)
        game = Game(settings, own_address, database, reserved, scores, Metrics(registry), calendar)
        async with aclosing(game.background):
            await game.start()
            yield game
