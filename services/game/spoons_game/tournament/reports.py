"""What only one replica can see of a tournament. Each writes its own, and reads the others'."""

from collections.abc import Iterable
from typing import NamedTuple

from spoons_game.hosting.hosted_match import HostedMatch
from spoons_game.rules.setup import Ending, Millis, Seat
from spoons_game.rules.view import Phase

_NO_SEAT = -1


class Sight(NamedTuple):
    """A table just now, as anyone in the room could see it."""

    epoch: int
    deal: int
    phase: Phase
    grabs: list[tuple[Seat, Millis, bool, bool]]  # Each one's time, four of a kind and draw.
    loser: Seat | None
    out: list[Seat]
    stand_ins: list[Seat]
    pickups: dict[Seat, int]  # Only in the final, or a report would change with every move.


class Report(NamedTuple):
    present: list[str]
    has_organiser: bool
    sights: dict[str, Sight]  # By match id.


def sight_of(hosted: HostedMatch) -> Sight:
    match, snapshot = hosted.live.match, hosted.live.snapshot(_NO_SEAT)
    deal, lag = match.deal, snapshot.lag_allowance_ms
    grabs = deal.spoons.grabs
    return Sight(
        hosted.header.epoch,
        deal.number,
        snapshot.in_sight.phase,
        [(one.seat, max(0, one.reaction - lag), one.four_of_a_kind, one.drawn) for one in grabs],
        deal.result.loser if deal.result else None,
        [seat for seat, lives in enumerate(match.lives) if not lives],
        list(snapshot.stand_ins),
        {} if match.setup.ending is Ending.BELL else dict(deal.circle.pickups),
    )


def latest_sights(reports: Iterable[Report]) -> dict[str, Sight]:
    """A replica that has lost a table may still be reporting it, at an earlier epoch."""
    found = [pair for report in reports for pair in report.sights.items()]
    return dict(sorted(found, key=lambda pair: pair[1].epoch))
