"""Plans every move that no person makes: bots' and stand-ins', the share-out and the next deal.

It has no clock. Its owner asks which move is `next`, and applies it when it is due.
"""

import itertools
from collections.abc import Callable, Mapping

from spoons_game.bots.bot import Bot, Plan
from spoons_game.bots.pace import Pace, pace_of
from spoons_game.rules import events as happened
from spoons_game.rules.deal.spoons import SCRAMBLE_LIMIT
from spoons_game.rules.match import Match
from spoons_game.rules.moves import Abandon, Move, NextDeal, Pass, Reach, ShareOut
from spoons_game.rules.setup import Holder, Millis, Seat, Speed
from spoons_game.rules.view import SeatView

# Time to take in who lost and why.
BREAK: Millis = 4000
# The longest round trip that is made up for. It also bounds what overstating lag can gain.
MAX_LAG_MS = 300


class Scheduler:
    def __init__(
        self,
        match: Match,
        time_scale: float = 1.0,
        pace: Callable[[Seat, Speed], Pace] = pace_of,
        *,
        stand_ins_yield: bool = False,
    ) -> None:
        """Take up the match from where its record ends, which is never in a scramble."""
        self.stand_ins: tuple[Seat, ...] = ()
        self.lag_allowance: Millis = 0
        self._match = match
        self._pace_of = pace
        self._stand_ins_yield = stand_ins_yield
        self._time_scale = time_scale
        self._bots: dict[Seat, Bot] = {}  # Those that still need a spoon, stand-ins included.
        self._round_trips: dict[Seat, int] = {}
        self._lag_fixed_for_deal = 0
        # One for each kind of move and seat. Of two that are due together, the older comes first.
        self._plans: dict[tuple[type, Seat | None], tuple[Millis, int, Move]] = {}
        self._order = itertools.count()
        now = match.record.last_move_at
        if match.over:
            return
        if match.deal.result:
            self.plan(NextDeal(), now + BREAK)
        else:
            self._on_deal_started(now)

    def next(self) -> tuple[Millis, int, Move] | None:
        """When it is due, its place in the order of planning, and the move."""
        return min(self._plans.values(), default=None)

    def due(self, kind: type[Move], seat: Seat | None = None) -> Millis | None:
        plan = self._plans.get((kind, seat))
        return plan[0] if plan else None

    def plan(self, move: Move, due: Millis) -> None:
        self._plans[type(move), getattr(move, "seat", None)] = (due, next(self._order), move)

    def cancel_moves(self, seat: Seat) -> None:
        self._plans.pop((Pass, seat), None)
        self._plans.pop((Reach, seat), None)

    def allows(self, move: Pass | Reach) -> bool:
        """Whether a person can make the move: the seat is theirs, and none like it is waiting."""
        is_free = move.seat not in self._bots and (type(move), move.seat) not in self._plans
        return is_free and self._match.deal.allows(move)

    def apply(self, move: Move, now: Millis) -> list[happened.Event]:
        """Make a move, and plan what follows from it. Raises IllegalMove as the rules do."""
        match = self._match
        self._plans.pop((type(move), getattr(move, "seat", None)), None)
        events = match.apply(move, now)
        if match.has_run_too_long and not (match.over or match.deal.in_scramble):
            events += match.apply(Abandon(), now)
        for event in events:
            self._react(event, now)
        return events

    def allow_for_lag(self, round_trips_ms: Mapping[Seat, int]) -> None:
        """Hold every bot back by the slowest round trip. Only a deal's first call counts."""
        if self._lag_fixed_for_deal != self._match.deal.number:
            self._lag_fixed_for_deal = self._match.deal.number
            self._round_trips = dict(round_trips_ms)
            slowest = min(max(round_trips_ms.values(), default=0), MAX_LAG_MS)
            self.lag_allowance = round(slowest * self._time_scale)
            for (_, seat), (due, _, move) in list(self._plans.items()):
                if seat in self._bots:
                    self.plan(move, due + self.lag_allowance)

    def delay_of(self, seat: Seat, round_trip_ms: int) -> Millis:
        """Rule 21: if its moves wait this long, a seat is as far away as the farthest is."""
        own = self._round_trips.setdefault(seat, round_trip_ms)
        return self.lag_allowance - round(own * self._time_scale)

    def stand_in(self, seat: Seat, now: Millis) -> None:
        """Have a bot play a person's seat from now on."""
        self.stand_ins += (seat,)
        self.cancel_moves(seat)
        bot = self._seat_a_bot(seat, now)
        if bot and self._match.deal.in_scramble:
            self._follow(bot.on_first_spoon(), now)

    def hand_back(self, seat: Seat) -> None:
        self.stand_ins = tuple(other for other in self.stand_ins if other != seat)
        self._bots.pop(seat, None)
        self.cancel_moves(seat)

    def choice_of(self, seat: Seat) -> Move | None:
        """What the bot in that seat would do with its cards."""
        plan = self._unless_yielding(self._bots[seat].on_new_cards())
        return plan.move if plan else None

    def _react(self, event: happened.Event, now: Millis) -> None:
        match event:
            case happened.CardPickedUp() if event.seat in self._bots:
                self._follow(self._bots[event.seat].on_new_cards(), now)
            case happened.SpoonTaken():
                self._bots.pop(event.seat, None)
                self.cancel_moves(event.seat)
                if event.first:
                    self._on_first_spoon(now)
            case happened.GrabBarred() if event.seat in self._bots:
                self.plan(Reach(event.seat), event.until)  # It pays for its person's early reach.
            case happened.DealStarted():
                self._on_deal_started(now)
            case happened.DealEnded():
                self._plans.clear()
                self.plan(NextDeal(), now + BREAK)
            case happened.MatchEnded():
                self._plans.clear()

    def _on_deal_started(self, now: Millis) -> None:
        self.lag_allowance, self._bots = 0, {}
        for seat in (*self._match.setup.seats_of(Holder.BOT), *self.stand_ins):
            self._seat_a_bot(seat, now)

    def _seat_a_bot(self, seat: Seat, now: Millis) -> Bot | None:
        match = self._match
        if match.over or not match.deal.is_playing(seat):
            return None
        pace = self._pace_of(seat, match.setup.speed)
        bot = Bot(SeatView(match, seat), pace, match.record.seed, match.deal.number)
        self._bots[seat] = bot
        self._follow(bot.on_new_cards(), now)
        return bot

    def _on_first_spoon(self, now: Millis) -> None:
        for bot in self._bots.values():
            self._follow(bot.on_first_spoon(), now)
        self.plan(ShareOut(), now + SCRAMBLE_LIMIT + self.lag_allowance)

    def _unless_yielding(self, plan: Plan | None) -> Plan | None:
        """A stand-in that must leave the spoons to others keeps the cards moving."""
        if not (self._stand_ins_yield and plan and isinstance(plan.move, Reach)):
            return plan
        seat, circle = plan.move.seat, self._match.deal.circle
        if seat not in self.stand_ins or circle.hands.keys() <= set(self.stand_ins):
            return plan
        return (
            Plan(Pass(seat, circle.hands[seat][-1]), plan.after) if circle.can_pass(seat) else None
        )

    def _follow(self, plan: Plan | None, now: Millis) -> None:
        if (plan := self._unless_yielding(plan)) is None:
            return
        due = now + plan.after + self.lag_allowance
        # Four of a kind and a missing spoon are two reasons to reach. The sooner one counts.
        planned = self.due(Reach, plan.move.seat) if isinstance(plan.move, Reach) else None
        if planned is None or due < planned:
            self.plan(plan.move, due)
