"""Makes every move that no person makes: bots' and stand-ins', the share-out and the next deal.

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
    GrabBarred,
    MatchEnded,
    SpoonTaken,
)
from spoons_game.rules.match import Match
from spoons_game.rules.moves import IllegalMove, Move, NextDeal, Pass, Reach, ShareOut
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
        self._bots: dict[Seat, Bot] = {}  # Those that still need a spoon, stand-ins included.
        self.stand_ins: tuple[Seat, ...] = ()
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
        """Hold every bot back by the slowest round trip. Only a deal's first call counts."""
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

    def apply_after(self, wait: Millis, move: Pass | Reach) -> None:
        """Make a person's move, after a delay that the rules impose. Raises as `apply` does."""
        key = (type(move), move.seat)
        if self._timeline.due(key) is not None:
            raise IllegalMove("such a move is already on its way")
        if wait <= 0:
            self.apply(move)
        elif self._match.deal.allows(move):
            self._after(wait, key, move)
        else:
            raise IllegalMove("the seat cannot make that move")

    def drop_delayed_moves(self) -> None:
        for seat in self._match.table.seats:
            if seat not in self._bots:
                self._cancel_moves(seat)

    def stand_in(self, seat: Seat, *, at_once: bool = False) -> bool:
        """Have a bot play a person's seat from now on. False if one already does."""
        if seat in self.stand_ins:
            return False
        self.stand_ins += (seat,)
        self._cancel_moves(seat)
        if self._match.deal.is_playing(seat):
            self._bots[seat] = bot = self._new_bot(seat)
            plan = bot.on_new_cards()
            self._follow(Plan(plan.move, after=0) if plan and at_once else plan)
            if self._match.deal.in_scramble:
                self._follow(bot.on_first_spoon())
        return True

    def hand_back(self, seat: Seat) -> bool:
        """False if no bot was standing in."""
        if seat not in self.stand_ins:
            return False
        self.stand_ins = tuple(other for other in self.stand_ins if other != seat)
        self._bots.pop(seat, None)
        self._cancel_moves(seat)
        return True

    def close(self) -> None:
        self._timeline.clear()
        self._tell = None

    def _react(self, event: Event) -> None:
        match event:
            case CardPickedUp() if event.seat in self._bots:
                self._follow(self._bots[event.seat].on_new_cards())
            case SpoonTaken():
                self._bots.pop(event.seat, None)
                self._cancel_moves(event.seat)
                if event.first:
                    self._on_first_spoon()
            case GrabBarred() if event.seat in self._bots:
                # A stand-in pays for its person's early reach.
                wait = event.until - self._timeline.now()
                self._after(wait, (Reach, event.seat), Reach(event.seat))
            case DealStarted():
                self._on_deal_started()
            case DealEnded():
                self._on_deal_ended()
            case MatchEnded():
                self._timeline.clear()

    def _on_deal_started(self) -> None:
        self._timeline.cancel(NextDeal)
        self._lag_allowance = None
        seats = [*self._match.table.seats_of(Holder.BOT), *self.stand_ins]
        self._bots = {
            seat: self._new_bot(seat) for seat in seats if self._match.deal.is_playing(seat)
        }
        for bot in self._bots.values():
            self._follow(bot.on_new_cards())

    def _new_bot(self, seat: Seat) -> Bot:
        match = self._match
        pace = pace_of(seat, match.table.speed)
        return Bot(SeatView(match, seat), pace, match.record.seed, match.deal.number)

    def _cancel_moves(self, seat: Seat) -> None:
        self._timeline.cancel((Pass, seat))
        self._timeline.cancel((Reach, seat))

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
