"""The `spoons` command, and those of its subcommands that run services."""

from typing import Any

import click
import structlog
from click.core import ParameterSource

from spoons_common.errors import CannotRun
from spoons_common.logs import configure_logs
from spoons_common.net.listener import Listener
from spoons_common.net.ports import address
from spoons_common.postgres.migrations import Schema
from spoons_common.postgres.url import DatabaseUrl
from spoons_common.version import VERSION
from spoons_game.service import GameSettings, open_game
from spoons_game.storage.schema import SCHEMA as GAME
from spoons_launcher import options
from spoons_launcher.addresses import advice_for_phones, own_host
from spoons_launcher.commands.backups import backup, restore
from spoons_launcher.commands.clubs import clubs
from spoons_launcher.commands.maintenance import migrate, reset_password
from spoons_launcher.commands.matches import matches
from spoons_launcher.commands.moderation import players, results
from spoons_launcher.commands.rankings import rankings
from spoons_launcher.databases import Place, database_to_serve
from spoons_launcher.schemas import SCHEMAS
from spoons_launcher.serving import (
    Opener,
    claim_ports,
    open_browser,
    private_token,
    serve,
    shared_token,
)
from spoons_scores.service import open_scores
from spoons_scores.settings import ScoresSettings
from spoons_scores.storage.schema import SCHEMA as SCORES

_log = structlog.get_logger()


@click.group(
    invoke_without_command=True,
    commands=[backup, clubs, matches, migrate, players, rankings, reset_password, restore, results],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@options.serving
@options.grpc_port(default=0)
@options.data_dir
@options.game
@options.scores
@options.setting("--no-browser", "Do not open a browser.", is_flag=True)
@click.version_option(VERSION, message="spoons %(version)s")
@click.pass_context
def spoons(context: click.Context, /, **given: Any) -> None:
    """Run Spoons: the page, the game service, the score service and, if need be, Postgres."""
    configure_logs(given["log_format"], given["log_level"])
    if context.invoked_subcommand is None:
        _run_everything(given)
        return
    for name in given:
        if context.get_parameter_source(name) is ParameterSource.COMMANDLINE:
            flag, command = name.replace("_", "-"), context.invoked_subcommand
            raise click.UsageError(f"put --{flag} after the command: spoons {command} ... --{flag}")


def _run_everything(given: dict[str, Any]) -> None:
    # Unless it was asked for, the gRPC port is only there for one service to call the other.
    grpc = (given["host"] if given["grpc_port"] else "127.0.0.1", given["grpc_port"])
    http = claim_ports(given["host"], given["port"], *grpc)
    token = private_token(given["service_token"])

    def on_ready(listener: Listener) -> None:
        click.echo(f"Spoons is ready at {listener.url}")
        if given["host"] in ("0.0.0.0", "::"):
            for line in advice_for_phones(http.getsockname()[1]):
                click.echo(line)
        if not given["no_browser"]:
            open_browser(listener.url)

    with database_to_serve(given["database_url"], given["data_dir"]) as place:
        url = place.url
        serve(
            http,
            grpc,
            place,
            SCHEMAS,
            lambda listener: [
                open_scores(_scores_settings(given, url, token), listener.metrics),
                open_game(
                    _game_settings(given | {"scores": listener.grpc_address}, url, token),
                    listener.grpc_address,
                    listener.metrics,
                ),
            ],
            on_ready,
        )


@spoons.command()
@options.serving
@options.grpc_port(default=50051)
@options.advertise_host
@options.reaching_scores
@options.game
def game(**given: Any) -> None:
    """Run the game service, which also serves the page."""
    settings = _game_settings(given, *_prepare_service(given))
    host = given["advertise_host"] or own_host(given["host"])
    _run_service(
        given,
        "game",
        settings.database_url,
        GAME,
        lambda listener: [open_game(settings, address(host, listener.grpc_port), listener.metrics)],
    )


@spoons.command()
@options.serving
@options.grpc_port(default=50052)
@options.scores
def scores(**given: Any) -> None:
    """Run the score service."""
    settings = _scores_settings(given, *_prepare_service(given))
    _run_service(
        given,
        "score",
        settings.database_url,
        SCORES,
        lambda listener: [open_scores(settings, listener.metrics)],
    )


def _prepare_service(given: dict[str, Any]) -> tuple[DatabaseUrl, str]:
    configure_logs(given["log_format"], given["log_level"])
    if not given["database_url"]:
        raise CannotRun("A service needs --database-url or SPOONS_DATABASE_URL.")
    url = DatabaseUrl.parse(given["database_url"])
    return url, shared_token(given["service_token"], given["host"], url)


def _run_service(
    given: dict[str, Any], name: str, url: DatabaseUrl, schema: Schema, opener: Opener
) -> None:
    def on_ready(listener: Listener) -> None:
        _log.info(f"the {name} service is ready", url=listener.url, grpc=listener.grpc_address)

    grpc = (given["host"], given["grpc_port"])
    http = claim_ports(given["host"], given["port"], *grpc)
    place = Place(url, url.place)
    serve(http, grpc, place, [schema], opener, on_ready, hosts_matches=schema is GAME)


def _game_settings(given: dict[str, Any], url: DatabaseUrl, token: str) -> GameSettings:
    return GameSettings(
        database_url=url,
        database_connections=given["database_connections"],
        scores_address=given["scores"],
        service_token=token,
        scores_url=given.get("scores_url", ""),
        public_url=given["public_url"],
        allowed_origins=given["allowed_origins"],
        trusted_proxies=given["trusted_proxies"],
        max_matches=given["max_matches"],
        max_load=given["max_load"],
        starts_per_minute=given["starts_per_minute"],
        people_per_address=given["people_per_address"],
        time_scale=given["time_scale"],
        expects_backups=given["expect_backups"] or not given["database_url"],
    )


def _scores_settings(given: dict[str, Any], url: DatabaseUrl, token: str) -> ScoresSettings:
    return ScoresSettings(
        database_url=url,
        database_connections=given["database_connections"],
        service_token=token,
        names=given["names"],
        blocked_words=given["blocked_words"],
        allowed_words=given["allowed_words"],
        implausible=given["implausible"],
        contact=given["contact"],
        public_url=given["public_url"],
        trusted_proxies=given["trusted_proxies"],
        people_per_address=given["people_per_address"],
    )
