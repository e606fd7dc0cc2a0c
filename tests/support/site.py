"""Both services in the test's own process, each of which can be stopped and started."""

import time
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import UTC, datetime, timedelta
from functools import partial

from spoons_common.net.listener import Listener
from spoons_common.net.ports import listen
from spoons_common.postgres.url import DatabaseUrl
from spoons_game.service import GameSettings, open_game
from spoons_scores.service import open_scores
from spoons_scores.settings import ScoresSettings
from tests.support.cards import SEED
from tests.support.clients import Clients
from tests.support.ports import spare_port
from tests.support.postgres import sql

SERVICE_TOKEN = "the-service-token-of-a-test"
HOST = "127.0.0.1"


def moment(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


class FakeCalendar:
    def __init__(self):
        self.now = moment("2026-12-25 12:00")
        self._running_since = None

    def __call__(self):
        ran = time.monotonic() - self._running_since if self._running_since else 0
        return self.now + timedelta(seconds=ran)

    def run(self):
        """From now on it also keeps real time, as a tournament needs."""
        self._running_since = self._running_since or time.monotonic()

    def set(self, text):
        self.now = moment(text)

    def advance(self, **span):
        self.now += timedelta(**span)


class Site(Clients):
    def __init__(self, database_url):
        self._ports = {name: (spare_port(), spare_port()) for name in ("game", "scores")}
        super().__init__(
            game_url=f"http://{HOST}:{self._ports['game'][0]}",
            game_grpc=f"{HOST}:{self._ports['game'][1]}",
            scores_url=f"http://{HOST}:{self._ports['scores'][0]}",
            scores_grpc=f"{HOST}:{self._ports['scores'][1]}",
            service_token=SERVICE_TOKEN,
        )
        self.database_url = database_url
        self.calendar = FakeCalendar()
        self._running = {"game": AsyncExitStack(), "scores": AsyncExitStack()}

    async def __aexit__(self, *_):
        await super().__aexit__()
        await self.stop_game()
        await self.stop_scores()

    async def start(self, **game_settings):
        await self.start_scores()
        await self.start_game(**game_settings)
        # A known first deal, in which nothing moves until South does.
        seed = "INSERT INTO game.daily_seeds VALUES ($1, $2)"
        await self.sql(seed, self.calendar().date(), SEED)

    async def sql(self, query, *values):
        return await sql(self.database_url, query, *values)

    async def start_game(self, time_scale=100, **settings):
        """At the default scale, a match takes a second or two. It replaces any that is running."""
        settings = GameSettings(
            DatabaseUrl.parse(self.database_url),
            self.scores_grpc,
            SERVICE_TOKEN,
            time_scale=time_scale,
            **{"scores_url": self.scores_url, "works_out_par": False} | settings,
        )
        self.game = await self._start("game", partial(open_game, settings, self.game_grpc))

    async def start_scores(self, **settings):
        """Unless it is told otherwise, it ranks the tests' players, who are quicker than people."""
        url = DatabaseUrl.parse(self.database_url)
        settings = ScoresSettings(url, SERVICE_TOKEN, **{"implausible": "rank"} | settings)
        self.scores = await self._start("scores", partial(open_scores, settings))

    async def stop_game(self):
        await self._running["game"].aclose()

    async def stop_scores(self):
        await self._running["scores"].aclose()

    async def _start(self, name, open_service):
        stack, (port, grpc_port) = self._running[name], self._ports[name]
        await stack.aclose()
        listener = Listener(listen(HOST, port, "--port"), HOST, grpc_port)
        opening = open_service(listener.metrics, self.calendar)
        service = await stack.enter_async_context(opening)
        await stack.enter_async_context(listener.serving(service))
        return service


@asynccontextmanager
async def second_replica(site, **settings):
    async with Site(site.database_url) as other:
        other.scores_grpc = site.scores_grpc
        await other.start_game(**settings)
        yield other
