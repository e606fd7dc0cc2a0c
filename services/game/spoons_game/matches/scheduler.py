"""Makes every move that no person makes: the bots', the share-out and the next deal.

It only ever reacts to events by setting timers, so nothing polls and moves apply one at a time.
"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import product

from spoons_game.bots.bot import Bot, Plan
from spoons_game.bots.pace import pace_of
from spoons_game.matches.timeline import Timeline
from spoons_game.rules.events import (
    CardPickedUp,
    DealEnded,
    DealStarted,
    Event,
    MatchEnded,
    SpoonTaken,
)
from spoons_game.rules.match import Match
from spoons_game.rules.moves import Move, NextDeal, Pass, Reach, ShareOut
from spoons_game.rules.spoons import SCRAMBLE_LIMIT
from spoons_game.rules.table import Holder, Millis, Seat
from spoons_game.rules.view import SeatView

# Time to take in who lost and why.
BREAK: Millis = 4000
# The longest round trip that is made up for. It also bounds what overstating lag can gain.
MAX_LAG_MS = 300


class Scheduler:
    def __init__(
        self, match: Match, timeline: Timeline, tell: Callable[[Sequence[Event]], None]
    ) -> None:
        """Take up the match from wherever its record ends. `tell` hears what each move leads to."""
        self._match = match
        self._timeline = timeline
        self._tell: Callable[[Sequence[Event]], None] | None = tell
        self._bots: dict[Seat, Bot] = {}
        self._lag_allowance: Millis | None = None
        if match.over:
            return
        if match.deal.result:
            self._on_deal_ended()
            return
        self._on_deal_started()
        if match.deal.in_scramble:
            self._on_first_spoon()

    @property
    def break_ends_at(self) -> Millis | None:
        return self._timeline.due(NextDeal)

    @property
    def lag_allowance(self) -> Millis:
        return self._lag_allowance or 0

    def allow_for_lag(self, round_trip_ms: int) -> None:
        """Hold every bot back by the player's round trip. Only a deal's first call counts."""
        if self._lag_allowance is None:
            self._lag_allowance = self._timeline.span_of(min(round_trip_ms, MAX_LAG_MS))
            for key in product((Pass, Reach), self._bots):
                self._timeline.postpone(key, self._lag_allowance)

    def apply(self, move: Move) -> None:
        """Make a move now. Raises IllegalMove if the rules do not allow it."""
        events = self._match.apply(move, self._timeline.now())
        for event in events:
            self._react(event)
        if self._tell:
            self._tell(events)

    def close(self) -> None:
        self._timeline.clear()
        self._tell = None

    def _react(self, event: Event) -> None:
        match event:
            case CardPickedUp() if event.seat in self._bots:
                self._follow(self._bots[event.seat].on_new_cards())
            case SpoonTaken():
                self._bots.pop(event.seat, None)
                self._timeline.cancel((Pass, event.seat))
                if event.first:
                    self._on_first_spoon()
            case DealStarted():
                self._on_deal_started()
            case DealEnded():
                self._on_deal_ended()
            case MatchEnded():
                self._timeline.clear()

    def _on_deal_started(self) -> None:
        self._timeline.cancel(NextDeal)
        self._lag_allowance = None
        match, table = self._match, self._match.table
        self._bots = {
            seat: Bot(
                SeatView(match, seat),
                pace_of(seat, table.speed),
                match.record.seed,
                match.deal.number,
            )
            for seat in table.seats_of(Holder.BOT)
            if match.deal.is_playing(seat)
        }
        for bot in self._bots.values():
            self._follow(bot.on_new_cards())

    def _on_first_spoon(self) -> None:
        for bot in self._bots.values():
            self._follow(bot.on_first_spoon())
        self._after(SCRAMBLE_LIMIT + self.lag_allowance, ShareOut, ShareOut())

    def _on_deal_ended(self) -> None:
        self._timeline.clear()
        self._after(BREAK, NextDeal, NextDeal())

    def _follow(self, plan: Plan | None) -> None:
        if plan is None:
            return
        key = (type(plan.move), plan.move.seat)
        wait = plan.after + self.lag_allowance
        if isinstance(plan.move, Reach):
            # Four of a kind and a missing spoon are two reasons to reach. The sooner one counts.
            planned = self._timeline.due(key)
            if planned is not None and planned <= self._timeline.now() + wait:
                return
        self._after(wait, key, plan.move)

    def _after(self, wait: Millis, key: object, move: Move) -> None:
        self._timeline.at(self._timeline.now() + wait, key, partial(self.apply, move))
