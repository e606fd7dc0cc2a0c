import gc
import os
import random
import signal

os.environ.setdefault("GRPC_VERBOSITY", "NONE")
os.environ.setdefault("GRPC_ENABLE_FORK_SUPPORT", "0")

from contextlib import aclosing
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from spoons_common.logs import configure_logs
from spoons_common.postgres.database import Database
from spoons_common.postgres.migrations import migrate
from spoons_common.postgres.url import DatabaseUrl
from spoons_game.storage import starts
from spoons_game.storage.schema import SCHEMA as GAME
from spoons_launcher.process.open_files import allow_many_connections
from spoons_scores.storage.schema import SCHEMA as SCORES
from tests.support.browser import Browser, launched_chromium
from tests.support.postgres import Postgres, open_folder
from tests.support.processes import Processes
from tests.support.site import Site

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
configure_logs("text", "info")
allow_many_connections()  # Tests hold both ends of each, and macOS starts with leave for 256.
# A shell's background job ignores SIGINT, and `nohup` SIGHUP. The processes that tests stop with
# those would inherit that, but do not inherit a handler.
if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)
if signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
    signal.signal(signal.SIGHUP, lambda *_: None)


@pytest.fixture(autouse=True)
def seeded_deals(request, monkeypatch):
    """Services in a test's own process deal it the same cards on every run, and never by luck."""
    chance = random.Random(request.node.nodeid)
    monkeypatch.setattr(starts, "secrets", SimpleNamespace(token_bytes=chance.randbytes))


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture
def own_postgres():
    """One that the test may stop."""
    with Postgres() as server:
        yield server


@pytest.fixture
async def empty_database_url(postgres):
    url = await postgres.new_database()
    yield url
    await postgres.drop_database(url)


@pytest.fixture(scope="session")
async def template_url(postgres):
    url = await postgres.new_database()
    async with aclosing(Database(DatabaseUrl.parse(url))) as database:
        for schema in (GAME, SCORES):
            await migrate(database, schema)
    return url


@pytest.fixture
async def database_url(postgres, template_url):
    """With both schemas, which are quicker to copy than to build."""
    url = await postgres.new_database(like=template_url)
    yield url
    await postgres.drop_database(url)


@pytest.fixture
async def site(database_url):
    """Both services, in this process and on real sockets, with a calendar that tests can set."""
    async with Site(database_url) as running:
        await running.start()
        yield running


@pytest.fixture(scope="session")
async def chromium():
    async with launched_chromium() as browser:
        yield browser


@pytest.fixture
async def browser(chromium):
    async with Browser(chromium) as opened:
        yield opened


@pytest.fixture
def folder():
    """Unlike `tmp_path`, one that Postgres can reach when the tests run as root."""
    with open_folder() as path:
        yield path


@pytest.fixture
async def processes(folder, request):
    async with Processes(folder) as running:
        yield running
    request.node.add_report_section("teardown", "output", running.last_words)


def pytest_collection_finish():
    gc.freeze()  # Or each full collection would go through every module, for a third of a second.
