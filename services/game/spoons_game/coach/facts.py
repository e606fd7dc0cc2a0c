"""What can be said of one person's deal. Its times leave out the lag that was allowed for."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from statistics import median_low

from spoons_game.bots.pace import usual_pace
from spoons_game.coach.log import DealLog, MatchLog
from spoons_game.rules.cards import ranks_of
from spoons_game.rules.conduct import Conduct
from spoons_game.rules.deal.deal import DealResult
from spoons_game.rules.match import Match
from spoons_game.rules.outcome import DealTiming, Timings
from spoons_game.rules.setup import Millis, Seat

# Passing is slow at this many times the bots' pace, which is where cards begin to heap up.
_SLOW_PASS_FACTOR = 1.4
_NEVER_A_SLOW_PASS: Millis = 800
# Anyone needs a card's time to see that it is the fourth.
_TIME_TO_SEE_FOUR: Millis = 2000
# Fewer say more about luck than about the player.
FEWEST_PASSES = 4
_FEWEST_REACTIONS = 2
# For judging whether a person played. On a link that delivers in bursts, they can think during the
# wait that is measured as lag, so taking it all off would make them seem instant.
_MOST_LAG_TRUSTED: Millis = 150


class Kind(Enum):
    """coach.proto says what each one's figures mean."""

    BEATEN_TO_FOUR = auto()
    BARRED = auto()
    LATE = auto()
    NEVER_REACHED = auto()
    NO_SPOON = auto()
    FIRST_SPOON = auto()
    REACTED = auto()
    DRAWN = auto()
    GOT_SPOON = auto()
    STOOD_IN = auto()
    HELD_FOUR = auto()
    BROKE_SET = auto()
    REACHED_EARLY = auto()
    SLOW_PASSING = auto()


@dataclass(frozen=True, slots=True)
class Fact:
    kind: Kind
    at: Millis
    ms: Millis = 0
    reaction: Millis = 0
    count: int = 0
    rank: str = ""


@dataclass(frozen=True, slots=True)
class Review:
    deal: int
    seat: Seat
    lost: bool
    facts: tuple[Fact, ...]  # The one that best explains the deal comes first.
    pass_time: Millis | None = None
    timing: DealTiming | None = None  # If it took a spoon in answer to something.

    def fact(self, *kinds: Kind) -> Fact | None:
        return next((fact for fact in self.facts if fact.kind in kinds), None)


def review(match: Match, number: int, log: DealLog | None, seat: Seat) -> Review | None:
    """Of a finished deal. None for a seat that no person held in it."""
    result, conduct = match.results[number - 1], match.conduct[number - 1].get(seat)
    if conduct is None:
        return None
    lost = result.loser == seat
    if log and (spell := next((one for one in log.spells if one.seat == seat), None)):
        return Review(number, seat, lost, (Fact(Kind.STOOD_IN, spell.first),))
    lag = log.lag if log else 0
    pass_time = max(0, conduct.typical_hold - lag) if conduct.passes >= FEWEST_PASSES else None
    scramble = _loss(result, conduct, log) if lost else _survival(result, conduct, lag, seat)
    slow_pass = max(
        _NEVER_A_SLOW_PASS, _SLOW_PASS_FACTOR * usual_pace(match.setup.speed).median_pass
    )
    slips = list(_slips(conduct, lag, pass_time, slow_pass))
    if scramble.kind is Kind.BARRED:
        slips = [slip for slip in slips if slip.kind is not Kind.REACHED_EARLY]
    elif lost and slips and slips[0].kind is Kind.HELD_FOUR:  # There need have been no scramble.
        scramble, slips[0] = slips[0], scramble
    timing = _timing(scramble, conduct, lag)
    return Review(number, seat, lost, (scramble, *slips), pass_time, timing)


def reviews(match: Match, log: MatchLog, seat: Seat) -> list[Review]:
    numbers = range(1, len(match.results) + 1)
    return [one for number in numbers if (one := review(match, number, log.get(number), seat))]


def timings_of(deals: list[Review]) -> Timings:
    reactions = [fact.reaction for deal in deals if (fact := deal.fact(Kind.LATE, Kind.REACTED))]
    passes = [deal.pass_time for deal in deals if deal.pass_time is not None]
    return Timings(
        median_low(reactions) if len(reactions) >= _FEWEST_REACTIONS else None,
        median_low(passes) if passes else None,
        tuple(deal.timing for deal in deals if deal.timing),
    )


def had_scramble(result: DealResult) -> bool:
    """Between two seats the first spoon is also the last."""
    return len(result.grabs) > 1


def _timing(scramble: Fact, conduct: Conduct, lag: Millis) -> DealTiming | None:
    first, lag = scramble.kind is Kind.FIRST_SPOON, min(lag, _MOST_LAG_TRUSTED)
    if first and conduct.held_four:
        reach = conduct.held_four.length
    elif scramble.kind is Kind.REACTED and conduct.first_spoon_at is not None:
        reach = scramble.at - conduct.first_spoon_at
    else:
        return None
    return DealTiming(max(0, reach - lag), first, conduct.passes, max(0, conduct.slow_hold - lag))


def _loss(result: DealResult, conduct: Conduct, log: DealLog | None) -> Fact:
    ended_at, lasted = conduct.started_at + result.length, result.grabs[-1].reaction
    if not had_scramble(result):
        ranks = ranks_of(result.hands[result.loser])
        return Fact(Kind.BEATEN_TO_FOUR, ended_at, count=max(map(ranks.count, ranks)))
    if conduct.barred_in_scramble:
        before = ended_at - lasted - conduct.last_early_reach
        return Fact(Kind.BARRED, conduct.last_early_reach, ms=before, count=conduct.early_reaches)
    if log is None:
        return Fact(Kind.NO_SPOON, ended_at)
    if log.late_reach is None:
        return Fact(Kind.NEVER_REACHED, ended_at, ms=max(0, lasted - log.lag))
    reaction = max(0, lasted + log.late_reach - log.lag)
    return Fact(Kind.LATE, ended_at, ms=log.late_reach, reaction=reaction)


def _survival(result: DealResult, conduct: Conduct, lag: Millis, seat: Seat) -> Fact:
    grab = next(grab for grab in result.grabs if grab.seat == seat)
    at = conduct.time_of(grab)
    if grab is result.grabs[0]:
        return Fact(Kind.FIRST_SPOON, at, count=conduct.passes)
    if grab.drawn:
        return Fact(Kind.DRAWN, at)
    # Neither is a reaction to the first spoon.
    if grab.four_of_a_kind or conduct.barred_in_scramble:
        return Fact(Kind.GOT_SPOON, at)
    return Fact(Kind.REACTED, at, reaction=max(0, grab.reaction - lag))


def _slips(
    conduct: Conduct, lag: Millis, pass_time: Millis | None, slow_pass: float
) -> Iterator[Fact]:
    if four := conduct.held_four:
        held = max(0, four.length - lag)
        if four.passes or held >= max(_TIME_TO_SEE_FOUR, 2 * (pass_time or 0)):
            yield Fact(Kind.HELD_FOUR, four.since, ms=held)
    if broken := conduct.broken_set:
        yield Fact(Kind.BROKE_SET, broken.at, count=broken.size, rank=broken.rank)
    if conduct.early_reaches:
        yield Fact(Kind.REACHED_EARLY, conduct.last_early_reach, count=conduct.early_reaches)
    if pass_time and pass_time >= slow_pass:
        yield Fact(Kind.SLOW_PASSING, conduct.started_at, ms=pass_time, count=conduct.most_waiting)
