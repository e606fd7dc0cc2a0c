"""The `rankings` subcommand: prints a board from the score API."""

import asyncio
import json
import re
from functools import partial
from typing import Any, TypeVar
from urllib.parse import quote, urlsplit

import aiohttp
import click
from click.core import ParameterSource
from pydantic import BaseModel, ValidationError

from spoons_common.codes import CLUB_CODE
from spoons_common.errors import CannotRun
from spoons_common.identity import Unauthenticated, parse_player_id, player_id_of
from spoons_common.spreadsheet import RANKING_COLUMNS, as_csv
from spoons_common.transfer_code import (
    BadTransferCode,
    looks_like_transfer_code,
    token_from_transfer_code,
)
from spoons_launcher import options
from spoons_launcher.addresses import is_this_machine
from spoons_launcher.commands.terminal import printable
from spoons_scores.account.models import Me
from spoons_scores.boards.models import Board
from spoons_scores.clubs.key import club_id_in, tidy_key
from spoons_scores.clubs.models import ClubBoard
from spoons_scores.http.models import DEFAULT_LIMIT, MAX_LIMIT, ProblemDetails
from spoons_scores.http.operation import CLUB_KEY_HEADER, PREFIX

M = TypeVar("M", bound=BaseModel)

_TIMEOUT = aiohttp.ClientTimeout(total=15)


def _key_or_code(typed: str) -> str:
    if re.search(r"[0-9a-f]{12}\.", typed) and not tidy_key(typed):
        raise ValueError("that is not a whole read-only key: copy it again, and nothing else")
    return tidy_key(typed) or CLUB_CODE.parse(typed)


@click.command()
@click.argument("period", nargs=-1, metavar="[PERIOD]")
@options.setting(
    "--url",
    "The site, or its score service.",
    default="http://127.0.0.1:8080",
    metavar="URL",
    parse=options.scores_address,
)
@options.setting(
    "--format",
    "How to print it.",
    type=click.Choice(["table", "json", "csv"], case_sensitive=False),
    default="table",
)
@click.option(
    "--limit", type=click.IntRange(1), default=DEFAULT_LIMIT, show_default=True, help="How many."
)
@click.option("--all", "everyone", is_flag=True, help="Print the whole board.")
@click.option("--around", metavar="ID", type=parse_player_id, help="Centre on this player.")
@click.option("--players", metavar="ID,ID", help="List only these players.")
@click.option("--club", metavar="KEY|CODE", type=_key_or_code, help="Print that club's board.")
@options.setting(
    "--token", "For a club's code: a member's token, or their transfer code.", default=""
)
@click.option("--by-day", is_flag=True, help="For a club's CSV: a row for each member and day.")
def rankings(
    period: tuple[str, ...],
    url: str,
    format: str,
    limit: int,
    everyone: bool,
    club: str | None,
    token: str,
    by_day: bool,
    **filters: str | None,
) -> None:
    """Print a board.

    PERIOD is today (the default), yesterday, a day such as 2026-12-25, this-week, last-week, an
    ISO week such as 2026-W52, or all-time. For a club it may also be this-month, last-month, a
    month such as 2026-12, or a range such as 2026-12-01..2026-12-19.
    """
    query = {name: value for name, value in filters.items() if value}
    wanted = " ".join(period) or "today"
    if by_day and not (club and format == "csv"):
        raise click.UsageError("--by-day needs --club and --format csv")
    if club is None:
        board = asyncio.run(_public_board(url, wanted, query, None if everyone else limit))
        _print(board, format)
        return
    if query:
        raise click.UsageError(f"--{min(query)} is for public boards, and cannot go with --club")
    if tidy_key(club):
        headers, club_id = {CLUB_KEY_HEADER: club}, club_id_in(club)
    else:
        headers = _as_member(token)
        club_id = asyncio.run(_id_of_club(url, club, headers))
    read = partial(_get, url, f"clubs/{club_id}/rankings/{quote(wanted, safe='')}", headers)
    if format == "csv":
        sheet = asyncio.run(read({"format": "csv", "by": "day" if by_day else "member"}))
        lines = sheet.decode(errors="replace").split("\r\n")
        click.echo("\r\n".join(map(printable, lines)).encode(), nl=False)
        return
    source = click.get_current_context().get_parameter_source("limit")
    is_whole = everyone or source is ParameterSource.DEFAULT
    body = asyncio.run(read({} if is_whole else {"limit": min(limit, MAX_LIMIT)}))
    _print(_parsed(ClubBoard, body, url), format)


def _as_member(token: str) -> dict[str, str]:
    typed = token.strip()
    if not typed:
        raise CannotRun(
            "A club's board needs its read-only key in the code's place, or else a member's"
            " transfer code, in SPOONS_TOKEN or --token."
        )
    try:
        if looks_like_transfer_code(typed) or " " in typed:
            typed = token_from_transfer_code(typed)
        player_id_of(f"Bearer {typed}")
    except (BadTransferCode, Unauthenticated) as error:
        raise CannotRun(f"Cannot use that token: {error}.") from None
    return {"authorization": f"Bearer {typed}"}


async def _id_of_club(url: str, code: str, headers: dict[str, str]) -> str:
    """From among the member's own, so that the code is in no request, and so in no proxy's log."""
    for club in _parsed(Me, await _get(url, "me", headers, {}), url).clubs:
        if club.code == code:
            return club.id
    raise CannotRun("Cannot read that board: only a member of the club may, with its present code.")


async def _public_board(url: str, period: str, query: dict[str, Any], limit: int | None) -> Board:
    async def page(of: str, **more: object) -> Board:
        body = await _get(url, f"rankings/{quote(of, safe='')}", {}, query | more)
        return _parsed(Board, body, url)

    board = await page(period, limit=min(limit or MAX_LIMIT, MAX_LIMIT))
    while board.next_cursor and (limit is None or len(board.entries) < limit):
        wanted = MAX_LIMIT if limit is None else min(MAX_LIMIT, limit - len(board.entries))
        more = await page(board.period, limit=wanted, cursor=board.next_cursor)
        board.entries += more.entries
        board.next_cursor = more.next_cursor
    return board


async def _get(url: str, path: str, headers: dict[str, str], query: dict[str, Any]) -> bytes:
    through_proxy = not is_this_machine(urlsplit(url).hostname or "")
    try:
        async with (
            aiohttp.ClientSession(timeout=_TIMEOUT, trust_env=through_proxy) as session,
            session.get(f"{url}{PREFIX}/{path}", params=query, headers=headers) as response,
        ):
            body = await response.read()
    except (aiohttp.ClientError, TimeoutError):
        raise CannotRun(f"Cannot reach {url}: start Spoons, or give another --url.") from None
    if response.ok and response.content_type in ("application/json", "text/csv"):
        return body
    detail = _parsed(ProblemDetails, body, url, response.status).detail
    raise CannotRun(f"Cannot read that board: {printable(detail)}.")


def _parsed(model: type[M], body: bytes, url: str, status: int = 200) -> M:
    try:
        return model.model_validate_json(body)
    except ValidationError:
        raise CannotRun(f"{url} is not a Spoons score API: it said {status}.") from None


def _print(board: Board | ClubBoard, format: str) -> None:
    if format == "json":
        click.echo(json.dumps(board.model_dump(mode="json"), indent=2))
        return
    for entry in board.entries:
        entry.name = printable(entry.name)
    if format == "csv":
        click.echo(as_csv(RANKING_COLUMNS, map(dict, board.entries)).encode(), nl=False)
        return
    click.echo(_table(board))
    if isinstance(board, ClubBoard) and board.not_played:
        click.echo(
            "\n".join(["", "Not played:", *(printable(one.name) for one in board.not_played)])
        )


def _table(board: Board | ClubBoard) -> str:
    """The name comes last, so that wide or right-to-left text cannot move the figures."""
    players = f"{board.total:,} player{'' if board.total == 1 else 's'}"
    title = printable(f"{board.period}: {players}{', closed' if board.closed else ''}")
    if not board.entries:
        return title
    has_ids = bool(board.entries[0].player_id)  # A club's key gets no id and no time.
    more = f"{'time':>8}  {'player id':32}  " if has_ids else ""
    lines = [title, "", f"{'rank':>9}  {'points':>9}  {more}name"]
    for entry in board.entries:
        minutes, seconds = divmod((entry.play_ms or 0) // 1000, 60)
        more = f"{minutes:>5}:{seconds:02}  {printable(entry.player_id or '')}  " if has_ids else ""
        lines.append(f"{entry.rank:>9,}  {entry.points:>9,}  {more}{entry.name}")
    return "\n".join(lines)
