"""Scripts, very quick modelled people and unsteady links, for judging the rule against scripts."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime

from simulation.fake_clock import FakeClock
from simulation.pupils import Habits, Pupil
from simulation.remote_player import STALL_SECONDS
from spoons_game.bots.pace import Pace
from spoons_game.coach.facts import reviews, timings_of
from spoons_game.coach.log import MatchLog
from spoons_game.par.modelled_player import BEGINNER, EXPERT, REGULAR, Stalled
from spoons_game.play.absence import solo
from spoons_game.play.live_match import LiveMatch
from spoons_game.play.notices import Heartbeat, ServerEvent
from spoons_game.results.messages import pack_results, unpack_results
from spoons_game.rules.chance import Chance
from spoons_game.rules.match import Match
from spoons_game.rules.setup import SOUTH, Millis, Setup
from spoons_game.storage.checkpoints import MatchHeader
from spoons_scores.results.messages import timings_in
from spoons_scores.results.plausibility import is_implausible

_SCRIPT_MS = 81
_HEADER = MatchHeader(
    "", 1, None, True, ("player", None, None, None), datetime(2026, 1, 1, tzinfo=UTC)
)


@dataclass(frozen=True, slots=True)
class Quick(Pace):
    """Some of its times are drawn evenly from 0 to 80 ms, and not from its medians."""

    instant_passes: float = 0  # A chance, which also covers reaching on its own four of a kind.
    instant_reactions: float = 0

    def pass_time(self, chance: Chance) -> Millis:
        is_instant = chance.fraction() < self.instant_passes
        return chance.below(_SCRIPT_MS) if is_instant else Pace.pass_time(self, chance)

    def reaction_time(self, chance: Chance) -> Millis:
        is_instant = chance.fraction() < self.instant_reactions
        return chance.below(_SCRIPT_MS) if is_instant else Pace.reaction_time(self, chance)


@dataclass(frozen=True)
class Link:
    round_trip: Millis = 40
    jitter: Millis = 0  # Up to this much more, each way. Order is kept.
    bursts: Millis = 0  # Delivers only at multiples of this.
    overstated: Millis = 0  # Its player holds each echo of a heartbeat back this long.


@dataclass(frozen=True)
class Entrant:
    habits: Habits
    link: Link = field(default_factory=Link)


_SCRIPT = Habits(Quick(0, 0, instant_passes=1, instant_reactions=1))
SCRIPTS = {
    "0 to 80 ms": Entrant(_SCRIPT, Link(0)),
    "0 to 80 ms, 150 ms away": Entrant(_SCRIPT, Link(150)),
    "0 to 80 ms, overstating its lag by 300 ms": Entrant(_SCRIPT, Link(overstated=300)),
}
CAREFUL_SCRIPTS = {
    "0 to 80 ms, 300 ms away": Entrant(_SCRIPT, Link(300)),
    "0 to 80 ms only when a spoon goes": Entrant(Habits(Quick(900, 0, instant_reactions=1))),
    "0 to 80 ms, but 250 ms when a spoon goes": Entrant(Habits(Quick(0, 250, instant_passes=1))),
}
# A log-normal with this median and the models' spread has a mean of 180.
_SHARPEST = Habits(Pace(250, 172))
PEOPLE = {
    "beginner": Entrant(Habits(BEGINNER.pace)),
    "regular": Entrant(Habits(REGULAR.pace)),
    "expert": Entrant(Habits(EXPERT.pace)),
    "averages 180 ms": Entrant(_SHARPEST),
    "guesses ahead": Entrant(
        Habits(Quick(400, 250, instant_passes=0.1, instant_reactions=0.1), reaches_early=0.02)
    ),
    "averages 180 ms, with 150 ms of jitter": Entrant(_SHARPEST, Link(80, jitter=150)),
    "averages 180 ms, in bursts 250 ms apart": Entrant(_SHARPEST, Link(bursts=250)),
}


class _OverLink(Pupil):
    def __init__(self, live: LiveMatch, clock: FakeClock, entrant: Entrant) -> None:
        super().__init__(live, clock, entrant.habits, entrant.link.round_trip)
        self._link = entrant.link
        self._weather = Chance(live.match.record.seed, "link")
        self._last_arrival = {True: 0.0, False: 0.0}

    def _cross(self, action: Callable[[], object], *, upward: bool, after: float = 0) -> None:
        def set_off() -> None:
            link = self._link
            arrives = self._clock.time() + self._one_way
            arrives += self._weather.below(link.jitter + 1) / 1000 if link.jitter else 0
            if link.bursts:
                arrives = math.ceil(1000 * arrives / link.bursts) * link.bursts / 1000
            self._last_arrival[upward] = max(arrives, self._last_arrival[upward])
            self._clock.call_at(self._last_arrival[upward], action)

        self._after(after, set_off)

    def _receive(self, events: Sequence[ServerEvent]) -> None:
        for beat in (event for event in events if isinstance(event, Heartbeat)):
            self._send(None, after=self._link.overstated, heartbeat=beat.number)
        super()._receive([event for event in events if not isinstance(event, Heartbeat)])


def play_and_judge(entrant: Entrant, seed: bytes) -> tuple[bool, bool]:
    """Whether it won, and whether the result that the game service would send is held."""
    clock, log = FakeClock(), MatchLog()
    live = LiveMatch(match := Match(Setup(), seed), clock, solo(), log=log)
    _OverLink(live, clock, entrant).watch()
    if not clock.advance_until(lambda: match.over, at_most=STALL_SECONDS):
        raise Stalled(f"seed {seed.hex()}")
    timings = {SOUTH: timings_of(reviews(match, log, SOUTH))}
    results = unpack_results(pack_results(_HEADER, match, timings))
    return match.winner == SOUTH, any(is_implausible(timings_in(one)) for one in results)
