"""A real Postgres for tests, started the way that `spoons` starts its own."""

import tempfile
import uuid
from contextlib import ExitStack, contextmanager
from pathlib import Path

import asyncpg

from spoons_launcher.local_postgres import LocalPostgres
from tests.support.ports import spare_port


@contextmanager
def open_folder():
    with tempfile.TemporaryDirectory(prefix="spoons-", dir="/tmp") as name:
        Path(name).chmod(0o755)
        yield Path(name)


async def sql(url, query, *values):
    connection = await asyncpg.connect(url)
    try:
        return await connection.fetch(query, *values)
    finally:
        await connection.close()


class Postgres:
    def __enter__(self):
        self._files, self._server = ExitStack(), ExitStack()
        self.folder = self._files.enter_context(open_folder())
        self.port = spare_port()
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        self._files.close()

    def start(self):
        self.url = self._server.enter_context(LocalPostgres(self.folder).running(self.port))

    def stop(self):
        self._server.close()

    async def new_database(self):
        await sql(self.url, "ALTER SYSTEM SET fsync = off")
        await sql(self.url, "SELECT pg_reload_conf()")
        name = f"test_{uuid.uuid4().hex}"
        await sql(self.url, f"CREATE DATABASE {name}")
        return self.url.replace("/postgres?", f"/{name}?")
