"""A match in real time. `handle` is the one way in, and its notices are the one way out.

Invariants: a step never waits, so a match needs no lock; nobody is told anything until the step is
over; every move goes through `_apply`; and every change of the pause state through `_signal`.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable
from typing import assert_never

from spoons_game.coach.log import MatchLog, lags_of
from spoons_game.play import commands
from spoons_game.play.absence import Policy
from spoons_game.play.coaching import Coaching
from spoons_game.play.commands import Command, SeatCommand
from spoons_game.play.match_time import MatchTime
from spoons_game.play.notices import CloseReason, Score, Snapshot, StandIn, Standing
from spoons_game.play.ordering import Ordering
from spoons_game.play.pausing import AWAITING_CONNECTION, PauseReason, Pausing, State, Trigger
from spoons_game.play.presence import Presence
from spoons_game.play.scheduler import Scheduler
from spoons_game.play.timers import Clock, Timeout, Timer, Timers
from spoons_game.rules.deal.spoons import SCRAMBLE_LIMIT
from spoons_game.rules.events import CardPickedUp, DealEnded, DealStarted, SpoonTaken
from spoons_game.rules.match import Match
from spoons_game.rules.moves import Abandon, Bell, Move, NextDeal, Pass, Reach
from spoons_game.rules.setup import Ending, Holder, Millis, Seat
from spoons_game.rules.view import SeatView


class LiveMatch:
    def __init__(
        self,
        match: Match,
        clock: Clock,
        policy: Policy,
        time_scale: float = 1.0,
        pause: PauseReason | None = None,
        log: MatchLog | None = None,
        on_standing: Callable[[Standing], None] | None = None,
    ) -> None:
        """It plays on in `match` and `log`, which must not stand in a scramble.

        It starts at rest: until a press if it was saved with a `pause`, or else a connection.
        """
        self.match = match
        self._policy = policy
        self._on_standing = on_standing
        self._timers = timers = Timers(clock)
        self._time = time = MatchTime(clock, match.record.last_move_at, time_scale)
        state = policy.opens_in if match.record.last_move_at == 0 else State.DISCONNECTED
        state = State.ENDED if match.over else State.PAUSED if pause else state
        self._pausing = Pausing(timers, time, state, pause, policy.opens_at)
        if policy.bell_at < math.inf and not match.over:
            timers.start_at(Timer.BELL, policy.bell_at)
        self._presence = Presence(timers)
        self._scheduler = Scheduler(match, time_scale, stand_ins_yield=policy.stand_ins_yield)
        self._coaching = Coaching(match, {} if log is None else log, timers, time)
        self._orderings: dict[Seat, Ordering] = defaultdict(Ordering)
        self._scores = commands.ShowScores({})
        self._people = match.setup.seats_of(Holder.PERSON)
        self._idles: Counter[Seat] = Counter()  # In this deal, since the person's own last pass.
        self._no_pass_before: Millis = 0
        self._attended_at = clock.time()  # By someone who is still in.
        for seat in self._people:
            self._stand_in(seat)
        self.standing = Standing(*self._standing())

    def handle(self, command: Command) -> bool:
        """Says whether it counted. One that is stale or impossible changes nothing."""
        if isinstance(command, Timeout):
            verdict = self._on_timeout(*command)
        elif isinstance(command, SeatCommand):
            verdict = self._on_seat_command(command)
        else:
            verdict = self._on_host_command(command)
        if self._time.is_running and (plan := self._scheduler.next()):
            self._timers.start_at(Timer.NEXT_MOVE, self._time.on_clock(plan[0]))
        else:
            self._timers.stop(Timer.NEXT_MOVE)
        self._timers.set_alarm(self.handle)
        self._presence.flush(self.snapshot)
        if (standing := self._standing()) != self.standing:
            self.standing = Standing(*standing)
            if self._on_standing:
                self._on_standing(self.standing)
        return verdict

    def snapshot(self, seat: Seat) -> Snapshot:
        view, countdown_ms = SeatView(self.match, seat), self._pausing.countdown_ms
        return Snapshot(
            seat=seat,
            in_sight=view.in_sight(),
            hand=view.hand,
            pickup=view.pickup,
            pause=None if self.match.over else self._pausing.reason,
            countdown_ms=countdown_ms,
            resuming=countdown_ms > 0 and self._pausing.state is not State.DEALING,
            barred_ms=self._time.real_ms_until(view.barred_until),
            break_ms=self._time.real_ms_until(self._scheduler.due(NextDeal) or 0),
            score=self._score_of(seat),
            lag_allowance_ms=self._time.real_ms(self._scheduler.lag_allowance),
            coached=self._coaching.for_seat(seat),
            stand_ins=self._scheduler.stand_ins,
            lags=lags_of(self._coaching.log, len(self.match.results)),
            last_command=self._orderings[seat].newest,
        )

    def _standing(self) -> tuple[PauseReason | None, int, bool, bool, bool]:
        match, is_watched = self.match, bool(self._presence.connections)
        awaits = self._coaching.awaited is not None
        return self._pausing.reason, len(match.results), match.over, awaits, is_watched

    def _score_of(self, seat: Seat) -> Score:
        scores = self._scores
        pending = scores.deals < len(self.match.results)
        return Score(scores.points.get(seat, 0), pending, scores.saved, scores.recorded)

    # What each command does.

    def _on_seat_command(self, command: SeatCommand) -> bool:
        ordering = self._orderings[command.seat]
        if (verdict := ordering.settled(command)) is None:
            if not ordering.is_overtaken(command):
                self._hear(command)
            verdict = self._act(command.seat, command.action, command.deal)
            ordering.note(command, verdict)
        return verdict

    def _act(self, seat: Seat, action: commands.Action | None, deal: int) -> bool:
        match action:
            case None:
                return True
            case commands.PassCard():
                self._take_seat_back(seat, deal)
                is_that_card = action.pickup == self.match.deal.circle.pickups.get(seat)
                return is_that_card and self._play(Pass(seat, action.card), deal)
            case commands.Grab() if self._coaching.awaits(seat, deal):
                self._coaching.note_late_reach(self._delay_of(seat))
                self._presence.refresh(seat)
                return False
            case commands.Grab():
                self._take_seat_back(seat, deal)
                return self._play(Reach(seat), deal)
            case commands.Pause():
                return self._pause(action.reason)
            case commands.Resume():
                if is_theirs := self._take_seat_back(seat, deal):
                    self._signal(Trigger.RESUME)
                return is_theirs and self._pausing.reason is None
            case commands.SkipBreak():
                in_break = self._is_current(deal) and self.match.deal.result is not None
                if is_possible := in_break and self._policy.player_sets_pace:
                    self._apply(NextDeal())
                return is_possible
            case commands.Unwatch():
                # A reloaded page's new stream may have come first.
                if is_its_own := self._presence.is_held_by(seat, action.grace_id):
                    self._drop(seat)
                return is_its_own
            case _:
                assert_never(action)

    def _on_timeout(self, timer: Timer, seat: Seat) -> bool:
        match timer:
            case Timer.NEXT_MOVE:
                if plan := self._scheduler.next():
                    self._apply(plan[2], due=plan[0])
            case Timer.HEARTBEAT:
                self._presence.beat(seat)
            case Timer.NUDGE:
                self._presence.connections[seat].tell()
            case Timer.COUNTDOWN:
                self._signal(Trigger.TIMEOUT)
                if self._time.is_running:
                    self._begin_play()
            case Timer.LATE_REACH:
                self._presence.refresh(self._coaching.awaited)
                self._coaching.stop_waiting()
            case Timer.BELL if self.match.setup.ending is Ending.BELL:
                self._apply(Bell())
            case Timer.BELL:  # A final that has gone on too long.
                if not self._end_unfinished():
                    self._timers.start(Timer.BELL, self._time.real_seconds(SCRAMBLE_LIMIT))
            case Timer.IDLE:
                self._on_idle(seat)
            case Timer.SILENCE:
                self._on_absence(seat)
            case Timer.GRACE:
                self._drop(seat)
            case _:
                assert_never(timer)
        return True

    def _on_host_command(self, command: commands.FromHost) -> bool:
        presence = self._presence
        match command:
            case commands.StreamOpened(seat, viewer, stay_paused, grace_id):
                # A client that renews its own stream must not be told that another has the seat.
                is_renewal = presence.is_held_by(seat, grace_id)
                presence.dismiss(seat, CloseReason.RENEWED if is_renewal else CloseReason.REPLACED)
                if stay_paused:
                    self._pause(PauseReason.HIDDEN)
                self._on_arrival(seat)
                presence.join(SeatView(self.match, seat), viewer, grace_id)
            case commands.StreamEnded(seat, viewer):
                connection = presence.connections.get(seat)
                if connection is None or connection.viewer is not viewer:
                    return False
                (presence.begin_grace if connection.grace_id else self._drop)(seat)
            case commands.ShowScores():
                if command != self._scores:
                    self._scores = command
                    for seat, connection in presence.connections.items():
                        connection.tell(self._score_of(seat))
            case commands.Vacate(seat):
                self._drop(seat)
                presence.refresh()
            case commands.EndUnfinished():
                return self._end_unfinished()
            case commands.Suspend(for_good):
                self._pausing.halted |= for_good
                self._signal(Trigger.DISCONNECT)
            case commands.Close(reason):
                self._on_standing = None
                self._coaching.stop_waiting()
                for seat in list(presence.connections):
                    presence.dismiss(seat, reason)
                self._signal(Trigger.END)
            case _:
                assert_never(command)
        return True

    # Moves.

    def _play(self, move: Pass | Reach, deal: int) -> bool:
        """Make a person's move, after any delay that the rules impose."""
        if not (self._is_current(deal) and self._scheduler.allows(move)):
            return False
        seat, now = move.seat, self._time.now()
        due = now + self._delay_of(seat)
        if isinstance(move, Pass):
            due = max(due, self._no_pass_before)
            self._idles.pop(seat, None)
        elif not self._policy.has_stand_ins:  # Or reaching would keep a stand-in away for ever.
            self._wait_for(seat)
        if due <= now:
            self._apply(move)
        else:
            self._scheduler.plan(move, due)
            if isinstance(move, Reach):
                self._coaching.note_delayed_reach(seat, due)
        return True

    def _apply(self, move: Move, due: Millis = 0) -> None:
        now = self._time.now(at_least=due)
        events = self._scheduler.apply(move, now)
        if self._scheduler.stand_ins or not isinstance(move, Pass):
            self._coaching.note_move(move, now, self._scheduler.stand_ins)
        self._presence.show(events, self._time)
        if self.match.over:
            self._signal(Trigger.END)
            return
        for event in events:
            if isinstance(event, CardPickedUp):
                if event.seat in self._people:
                    self._wait_for(event.seat)
            elif isinstance(event, SpoonTaken) and event.first:
                self._signal(Trigger.FIRST_SPOON)
            elif isinstance(event, DealEnded):
                self._signal(Trigger.LAST_SPOON)
            elif isinstance(event, DealStarted):
                self._idles.clear()
                self._signal(Trigger.NEW_DEAL)

    def _end_unfinished(self) -> bool:
        if is_possible := not (self.match.over or self.match.deal.in_scramble):
            self._apply(Abandon())
        return is_possible

    def _delay_of(self, seat: Seat) -> Millis:
        return self._scheduler.delay_of(seat, self._presence.round_trip_ms(seat))

    def _is_current(self, deal: int) -> bool:
        return self._time.is_running and deal == self.match.deal.number

    def _is_past(self, deal: int) -> bool:
        """A command from such a deal was held up on its way, and shows nobody to be there now."""
        return 0 < deal < self.match.deal.number

    # Stopping and starting.

    def _signal(self, trigger: Trigger, why: PauseReason | None = None) -> None:
        if not self._pausing.signal(trigger, why):
            return
        self._presence.refresh()
        if self._time.is_running:
            return
        for seat in self._people:
            self._timers.stop(Timer.IDLE, seat)
            if seat not in self._scheduler.stand_ins:
                self._scheduler.cancel_moves(seat)  # Those that were waiting out a delay.
        if self._pausing.state is State.RESUMING:
            self._coaching.has_paused = True
            self._no_pass_before = self._time.now() + self._policy.first_pass_delay

    def _pause(self, reason: PauseReason) -> bool:
        if self._policy.player_sets_pace:
            self._signal(Trigger.PAUSE, reason)
        return self._policy.player_sets_pace and not self.match.over

    def _begin_play(self) -> None:
        present = self._presence.seats
        self._note_attendance(present)
        if self._timers.now() - self._attended_at >= self._policy.deserted_seconds:
            self._end_unfinished()
            return
        playing = filter(self.match.deal.is_playing, present)
        self._scheduler.allow_for_lag({one: self._presence.round_trip_ms(one) for one in playing})
        self._coaching.note_play(self._scheduler.lag_allowance)
        for seat in self._people:
            self._wait_for(seat)

    # People coming and going.

    def _hear(self, command: SeatCommand) -> None:
        seat, was_present = command.seat, self._presence.is_present(command.seat)
        if seat in self._presence.connections and (was_present or not self._is_past(command.deal)):
            self._presence.hear(seat, command.heartbeat, command.heartbeat_age_ms)
            if not was_present or self._pausing.state in AWAITING_CONNECTION:
                self._on_arrival(seat)

    def _on_arrival(self, seat: Seat) -> None:
        self._hand_back(seat)
        awaited = self._people_in() - self._presence.seats - {seat}
        is_gathering = awaited and self._pausing.reason and self._policy.gathers
        self._signal(Trigger.CONNECT_SOME if is_gathering else Trigger.CONNECT)

    def _drop(self, seat: Seat) -> None:
        was_present = self._presence.is_present(seat)
        self._presence.dismiss(seat, CloseReason.UNLOADED)
        if was_present:
            self._on_absence(seat)

    def _on_absence(self, seat: Seat) -> None:
        self._note_attendance(self._presence.seats | {seat})
        self._stand_in(seat)
        if not self._presence.seats:
            self._signal(Trigger.DISCONNECT)

    def _wait_for(self, seat: Seat) -> None:
        patience = self._policy.patience
        seconds = patience[min(self._idles.get(seat, 0), len(patience) - 1)]
        self._timers.start(Timer.IDLE, seconds, seat)

    def _on_idle(self, seat: Seat) -> None:
        deal = self.match.deal
        if not (deal.is_playing(seat) and deal.circle.can_pass(seat)):
            return
        self._idles[seat] += 1
        self._wait_for(seat)
        self._stand_in(seat)
        if seat not in self._scheduler.stand_ins:
            self._signal(Trigger.PAUSE, PauseReason.IDLE)
        elif move := self._scheduler.choice_of(seat):
            self._apply(move)  # Now, and not on a timer that its person could cancel.

    def _stand_in(self, seat: Seat) -> None:
        is_own = seat in self._people and seat not in self._scheduler.stand_ins
        if is_own and self._policy.has_stand_ins:
            self._scheduler.stand_in(seat, self._time.now())
            self._presence.tell_all(StandIn(seat, playing=True))

    def _take_seat_back(self, seat: Seat, deal: int) -> bool:
        """Says whether the sender is a person who is there to play it."""
        is_there = seat in self._people and self._presence.is_present(seat)
        if is_theirs := is_there and not self._is_past(deal):
            self._hand_back(seat)
        return is_theirs

    def _hand_back(self, seat: Seat) -> None:
        if seat in self._scheduler.stand_ins:
            self._scheduler.hand_back(seat)
            self._coaching.note_hand_back(seat)
            self._presence.tell_all(StandIn(seat, playing=False))

    def _people_in(self) -> set[Seat]:
        return {seat for seat in self._people if self.match.lives[seat]}

    def _note_attendance(self, present: set[Seat]) -> None:
        if present & self._people_in():
            self._attended_at = self._timers.now()
