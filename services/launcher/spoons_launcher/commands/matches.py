"""The `matches show` subcommand."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

import click

from spoons_common.errors import CannotRun
from spoons_common.identity import parse_match_id
from spoons_game.coach.account import DealAccount, SeatAccount, account_of
from spoons_game.coach.log import log_from_text
from spoons_game.rules.match import Match
from spoons_game.rules.record import BadRecord, Record
from spoons_game.rules.setup import Ending, Game
from spoons_game.storage.inspection import stored_match
from spoons_game.storage.retention import KEEP_FINISHED
from spoons_game.storage.schema import SCHEMA
from spoons_launcher import options
from spoons_launcher.commands.maintenance import with_schema

_GAMES = {Game.SPOONS: "Spoons.", Game.PIG: "Pig, where a spoon means a touch of the nose."}
_ENDINGS = {
    Ending.LAST_IN: "The last seat in wins.",
    Ending.FIRST_OUT: "The most points win, once a seat is out.",
    Ending.BELL: "It ends at the bell, and no life is lost.",
}


@click.command()
@click.argument("_action", metavar="show", type=click.Choice(["show"], case_sensitive=False))
@click.argument("match_id", metavar="MATCH_ID", type=parse_match_id)
@options.report_format
@options.database_url
@options.data_dir
def matches(_action: str, match_id: str, format: str, **place: Any) -> None:
    """Say what happened in a match, deal by deal, as far as it has been saved."""
    stored = with_schema(SCHEMA, lambda database: stored_match(database, match_id), **place)
    if stored is None:
        raise CannotRun(f"There is no match {match_id}. One is kept for {KEEP_FINISHED.days} days.")
    try:
        match = Match.replay(Record.from_text(stored.record))
    except BadRecord as error:
        raise CannotRun(f"Match {match_id} is damaged: {error}.") from None
    deals = account_of(match, log_from_text(stored.log))
    if format == "json":
        facts = {
            "match_id": match_id,
            "day": stored.day and stored.day.isoformat(),
            "ranked": stored.ranked,
            "game": match.setup.game,
            "ending": match.setup.ending,
            "speed": match.setup.speed,
            "started_at": stored.started_at.isoformat(),
            "finished": match.over,
            "winner": match.winner,
            "players": stored.players,
        }
        click.echo(json.dumps(facts | {"deals": list(map(asdict, deals))}, indent=2))
        return
    kind = f"{'Ranked' if stored.ranked else 'Unranked'} {'Daily' if stored.day else 'match'}"
    state = "finished" if match.over else "unfinished"
    click.echo(f"{kind} at {match.setup.speed}, started {stored.started_at:%F %T} UTC, {state}.")
    click.echo(f"{_GAMES[match.setup.game]} {_ENDINGS[match.setup.ending]}")
    if match.winner is not None:
        click.echo(f"Seat {match.winner} won.")
    for seat, holder in enumerate(match.setup.holders):
        click.echo(f"Seat {seat}: {stored.players[seat] or holder}")
    click.echo("\n".join(line for deal in deals for line in _deal_lines(deal, match.setup.ending)))


def _deal_lines(deal: DealAccount, ending: Ending) -> Iterator[str]:
    yield ""
    yield f"Deal {deal.deal}: seat {deal.loser} lost{'' if ending is Ending.BELL else ' a life'}."
    first, last = _seconds(deal.first_spoon_ms), _seconds(deal.length_ms)
    yield f"  The first spoon went at {first}, and the last at {last}."
    if deal.lag_ms is None:
        yield "  An older release ran it, and kept no lag, pauses or stand-ins."
    else:
        yield f"  Lag: {deal.lag_ms} ms. Pauses: {deal.pauses}. Take-overs: {deal.takeovers}."
    for seat in deal.seats:
        yield f"  Seat {seat.seat}: {'; '.join(_notes(seat, deal.seats))}."


def _notes(seat: SeatAccount, seats: Sequence[SeatAccount]) -> Iterator[str]:
    yield {"none": "no spoon", "by lot": "a spoon by lot"}.get(seat.spoon, seat.spoon)
    if seat is not seats[0] and seat.reached_ms is not None:
        yield f"reached {seat.reached_ms} ms after the first spoon"
    if seat.passes:
        yield f"{seat.passes} passes at a median of {seat.median_pass_ms} ms"
    if seat.early_reaches:
        yield f"early reaches: {seat.early_reaches}"
    if seat.barred_in_scramble:
        yield "barred during the scramble"
    for first, last in seat.stand_ins:
        yield f"a bot stood in from {_seconds(first)} to {_seconds(last)}"


def _seconds(ms: int) -> str:
    return f"{ms / 1000:.2f} s"
