"""Modelled players, who play South against the real bots and scheduler on a fake clock.

They are models with log-normal times, not measured people.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from benchmarks.fake_clock import FakeClock
from spoons_game.bots.bot import Bot, Plan
from spoons_game.bots.pace import Pace
from spoons_game.matches.scheduler import Scheduler
from spoons_game.matches.timeline import Timeline
from spoons_game.rules.events import CardPickedUp, DealStarted, Event, SpoonTaken
from spoons_game.rules.match import Match
from spoons_game.rules.moves import IllegalMove, Move, Pass, Reach
from spoons_game.rules.table import SOUTH, Millis, Table
from spoons_game.rules.view import SeatView

# A deal that is still going after this long has stalled.
STALL_SECONDS = 1800


@dataclass(frozen=True)
class Model:
    name: str
    pace: Pace
    # Presses Space this often whatever is on the table, on top of its usual play.
    presses_every: Millis | None = None
    # Never looks: between presses of Space it presses the new card's key, and does nothing else.
    blind: bool = False
    # The time that news takes to reach it and its move takes to come back.
    round_trip: Millis = 0
    # Whether the scheduler makes up for that, as it does in a real match.
    allowed_for: bool = True


BEGINNER = Model("beginner", Pace(1500, 950))
REGULAR = Model("regular", Pace(900, 600))
EXPERT = Model("expert", Pace(500, 380))


class Stalled(Exception):
    """A deal did not end."""


def play_match(model: Model, table: Table, seed: bytes) -> Match:
    clock = FakeClock()
    match = Match(table, seed)
    _ModelledPlayer(model, match, Timeline(clock))
    while not match.over:
        deal = match.deal
        if not clock.advance_until(partial(_has_moved_on, match, deal), at_most=STALL_SECONDS):
            raise Stalled(f"deal {deal.number} of seed {seed.hex()}")
    return match


def _has_moved_on(match: Match, deal: object) -> bool:
    return match.over or match.deal is not deal


class _ModelledPlayer:
    def __init__(self, model: Model, match: Match, timeline: Timeline) -> None:
        self._model = model
        self._match = match
        self._view = SeatView(match, SOUTH)
        self._timeline = timeline
        self._scheduler = Scheduler(match, timeline, self._on_events)
        self._on_deal_started()
        timeline.run()

    def _on_events(self, events: Sequence[Event]) -> None:
        for event in events:
            if isinstance(event, DealStarted):
                self._on_deal_started()
            elif self._model.blind or not self._match.deal.is_playing(SOUTH):
                continue
            elif isinstance(event, CardPickedUp) and event.seat == SOUTH:
                self._follow("cards", self._mind.on_new_cards())
            elif isinstance(event, SpoonTaken) and event.first:
                self._follow("spoons", self._mind.on_first_spoon())

    def _on_deal_started(self) -> None:
        match = self._match
        self._scheduler.allow_for_lag(self._model.round_trip if self._model.allowed_for else 0)
        self._mind = Bot(self._view, self._model.pace, match.record.seed, match.deal.number)
        if not self._model.blind:
            self._follow("cards", self._mind.on_new_cards())
        if self._model.presses_every:
            self._keep_pressing(self._model.presses_every)

    def _keep_pressing(self, every: Millis) -> None:
        def press_space() -> None:
            self._try(Reach(SOUTH))
            if self._match.deal.is_playing(SOUTH):
                self._keep_pressing(every)

        now = self._timeline.now()
        self._timeline.at(now + every, "space", press_space)
        if self._model.blind:
            self._timeline.at(now + every // 2, "key", self._pass_new_card)

    def _pass_new_card(self) -> None:
        self._try(Pass(SOUTH, self._view.hand[-1]))

    def _follow(self, key: str, plan: Plan | None) -> None:
        if plan:
            arrives = self._timeline.now() + plan.after + self._model.round_trip
            self._timeline.at(arrives, key, partial(self._try, plan.move))

    def _try(self, move: Move) -> None:
        with suppress(IllegalMove):
            self._scheduler.apply(move)
