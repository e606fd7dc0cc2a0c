"""A table of modelled regulars, who differ in nothing but their seats."""

from spoons_game.par.modelled_player import REGULAR, Stalled
from spoons_game.play.pausing import DEALING
from spoons_game.play.scheduler import Scheduler
from spoons_game.rules.match import Match
from spoons_game.rules.setup import Setup


def play_among_equals(setup: Setup, seed: bytes) -> Match:
    match = Match(setup, seed)
    scheduler = Scheduler(match, pace=lambda *_: REGULAR.pace)
    for seat in setup.seats:
        scheduler.stand_in(seat, 0)
    while plan := scheduler.next():
        scheduler.apply(plan[2], plan[0])
    if match.winner is None:
        raise Stalled(f"deal {match.deal.number} of seed {seed.hex()}")
    return match


def real_seconds(match: Match) -> float:
    """With the countdown to each deal, which match time leaves out."""
    return (match.record.last_move_at + DEALING * len(match.results)) / 1000
