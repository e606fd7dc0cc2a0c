"""Runs a private Postgres in the data folder. docs/running.md lists what the folder holds."""

import os
import secrets
import shutil
import signal
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from spoons_common.errors import CannotRun
from spoons_common.ports import free_port
from spoons_launcher.account import Account
from spoons_launcher.folders import default_data_folder, locked
from spoons_launcher.postgres_programs import find_programs

_START_SECONDS = 120  # Recovery after a crash can take a while.
_STOP_SECONDS = 20
_QUIT_SECONDS = 3
# Lines of postmaster.pid.
_PID, _PORT, _STATUS = 0, 3, 7


class LocalPostgres:
    def __init__(self, folder: Path) -> None:
        self._folder = folder.expanduser().resolve()
        self._cluster = self._folder / "postgres"
        self._password_file = self._folder / "postgres.password"
        self._log_file = self._folder / "postgres.log"

    @property
    def exists(self) -> bool:
        return os.access(self._cluster / "PG_VERSION", os.R_OK)

    @property
    def url(self) -> str:
        """Of the running server, whichever process started it."""
        state = self._state()
        if len(state) <= _PORT:
            raise CannotRun(f"The Postgres in {self._folder} is not running yet: try again.")
        password = self._password_file.read_text().strip()
        return f"postgresql://spoons:{password}@127.0.0.1:{state[_PORT]}/postgres?sslmode=disable"

    @contextmanager
    def running(self, port: int = 0) -> Iterator[str]:
        """Gives the server's URL, and stops it afterwards."""
        with locked(self._folder):
            try:
                server = self._start(port or free_port())
            except OSError as error:
                raise CannotRun(f"Cannot start Postgres in {self._folder}: {error}.") from None
            try:
                self._wait_until_ready(server)
                yield self.url
            finally:
                _stop(server)

    def _start(self, port: int) -> subprocess.Popen[bytes]:
        account = Account.for_cluster(self._cluster)
        if not account.can_enter(self._folder):
            raise CannotRun(
                f"Postgres cannot run as root, and no other user can reach {self._folder}:"
                f" choose a --data-dir outside private folders, such as {default_data_folder()}."
            )
        if self._cluster.exists():
            programs = find_programs(int((self._cluster / "PG_VERSION").read_text()), account)
            self._clear_leftovers()
        else:
            programs = find_programs(None, account)
            self._create(programs, account)
        # No Unix socket, since a long path to one is fatal.
        settings = (f"port={port}", "listen_addresses=127.0.0.1", "unix_socket_directories=")
        with self._log_file.open("w") as log:
            return subprocess.Popen(
                [programs / "postgres", "-D", self._cluster, *(f"--{one}" for one in settings)],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                # Out of the way of Ctrl-C, so that it is still there while matches are saved.
                start_new_session=True,
                **account.process_options,
            )

    def _create(self, programs: Path, account: Account) -> None:
        """Built aside and then renamed, so that an interrupted first run leaves no half cluster."""
        draft = self._folder / "postgres.new"
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(mode=0o700)
        self._password_file.unlink(missing_ok=True)
        self._password_file.touch(mode=0o600)
        self._password_file.write_text(secrets.token_hex(24))
        account.give(draft)
        account.give(self._password_file)
        options = ["--username=spoons", "--auth=scram-sha-256", "--encoding=UTF8", "--locale=C"]
        made = subprocess.run(
            [programs / "initdb", *options, f"--pwfile={self._password_file}", draft],
            capture_output=True,
            text=True,
            check=False,
            **account.process_options,
        )
        if made.returncode:
            cause = made.stderr.strip().partition("\n")[0]
            raise CannotRun(f"Cannot create the database in {self._folder}: {cause}")
        draft.rename(self._cluster)

    def _clear_leftovers(self) -> None:
        """After a `kill -9`, the server or its backends live on, and would block a new one.

        Holding the folder's lock shows that no Spoons owns them.
        """
        leftovers = _processes_of(self._cluster)
        # SIGQUIT is Postgres's immediate stop. What was committed comes back from its log.
        for number in (signal.SIGQUIT, signal.SIGKILL):
            for process in leftovers:
                with suppress(psutil.NoSuchProcess):
                    process.send_signal(number)
            deadline = time.monotonic() + _QUIT_SECONDS
            while (leftovers := list(filter(_is_alive, leftovers))) and time.monotonic() < deadline:
                time.sleep(0.05)
        # The process id in it may belong to something else by now, or to an unreaped zombie.
        (self._cluster / "postmaster.pid").unlink(missing_ok=True)

    def _wait_until_ready(self, server: subprocess.Popen[bytes]) -> None:
        deadline = time.monotonic() + _START_SECONDS
        while server.poll() is None and time.monotonic() < deadline:
            state = self._state()
            if len(state) > _STATUS and (state[_PID], state[_STATUS]) == (str(server.pid), "ready"):
                return
            time.sleep(0.02)
        raise CannotRun(f"Postgres did not start: {self._log_file} says why.")

    def _state(self) -> list[str]:
        try:
            lines = (self._cluster / "postmaster.pid").read_text().splitlines()
        except OSError:
            return []
        return [line.strip() for line in lines]


def _processes_of(cluster: Path) -> list[psutil.Process]:
    """In a container, even root may not see the folder that another user's process works in."""
    everyone = [
        process
        for process in psutil.process_iter(["name", "cwd", "cmdline", "ppid"])
        if process.info["name"] in ("postgres", "postmaster")
    ]
    servers = {one.pid for one in everyone if str(cluster) in (one.info["cmdline"] or ())}
    return [
        one
        for one in everyone
        if one.info["cwd"] == str(cluster) or servers & {one.pid, one.info["ppid"]}
    ]


def _is_alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def _stop(server: subprocess.Popen[bytes]) -> None:
    server.send_signal(signal.SIGINT)  # Postgres's fast stop, which is a clean one.
    try:
        server.wait(_STOP_SECONDS)
    except subprocess.TimeoutExpired:
        server.send_signal(signal.SIGQUIT)
        server.wait()
