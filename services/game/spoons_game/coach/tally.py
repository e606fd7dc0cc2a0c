"""What each seat has earned by itself in a tournament's match. It is saved with every deal."""

from dataclasses import replace
from typing import NamedTuple

from spoons_game.coach.log import MatchLog
from spoons_game.rules.match import Match
from spoons_game.rules.outcome import DealOutcome, Outcome, outcome_of
from spoons_game.rules.setup import Seat


class Tally(NamedTuple):
    spoons: tuple[int, ...] = ()  # By seat.
    fours: tuple[int, ...] = ()
    losers: tuple[Seat, ...] = ()  # By deal.


def own_outcome(match: Match, log: MatchLog, seat: Seat) -> Outcome:
    """A spoon that a stand-in took earns nothing, or leaving would pay."""
    deals = (
        DealOutcome(True, grab.four_of_a_kind)
        for number, (result, conduct) in enumerate(
            zip(match.results, match.conduct, strict=True), 1
        )
        for grab in result.grabs
        if grab.seat == seat and seat in conduct
        if number not in log or not log[number].stood_in(seat, conduct[seat].time_of(grab))
    )
    return replace(outcome_of(match, seat), deals=tuple(deals), won=False)


def tally_of(match: Match, log: MatchLog) -> Tally:
    deals = [own_outcome(match, log, seat).deals for seat in match.setup.seats]
    return Tally(
        tuple(map(len, deals)),
        tuple(sum(deal.four_of_a_kind_grab for deal in own) for own in deals),
        tuple(result.loser for result in match.results),
    )
