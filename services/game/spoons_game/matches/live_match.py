"""A solo match in play: commands come in from its seat, and news goes out.

Nothing here awaits, so a match runs serially and needs no lock. Each command says whether it
counted; one that is stale, repeated or impossible changes nothing.
"""

from collections.abc import Callable, Sequence
from functools import partial

from spoons_game.matches.audience import Audience
from spoons_game.matches.clock import Clock, Watchdog
from spoons_game.matches.news import Farewell, Score, Snapshot, Viewer
from spoons_game.matches.pausing import PauseReason, Pausing
from spoons_game.matches.scheduler import Scheduler
from spoons_game.matches.timeline import Timeline
from spoons_game.rules import events as happened
from spoons_game.rules.cards import Card
from spoons_game.rules.layout import HAND_SIZE
from spoons_game.rules.match import Match
from spoons_game.rules.moves import Abandon, IllegalMove, Move, NextDeal, Pass, Reach
from spoons_game.rules.table import Holder, Seat
from spoons_game.rules.view import SeatView

HESITATION_SECONDS = 30.0

_HELD_PASS = "held pass"
_ENDINGS = (happened.DealEnded, happened.MatchEnded)


class LiveMatch:
    def __init__(
        self, match: Match, clock: Clock, time_scale: float, on_break: Callable[[], None]
    ) -> None:
        """`on_break` is called when a deal or the match has ended, before viewers hear of it."""
        self.match = match
        self._on_break: Callable[[], None] | None = on_break
        self._people = match.table.seats_of(Holder.PERSON)
        self._scores = dict.fromkeys(self._people, Score())
        self._last_reach = dict.fromkeys(self._people, 0)
        self._timeline = Timeline(clock, start=match.record.last_move_at, time_scale=time_scale)
        self._audience = Audience(match, clock, self._timeline)
        self._scheduler = Scheduler(match, self._timeline, self._on_events)
        unplayed = match.record.last_move_at == 0
        self._pausing = Pausing(clock, self._timeline, self._on_pausing, unplayed=unplayed)
        self._hesitation = Watchdog(clock, HESITATION_SECONDS, self._on_hesitation)
        self.halted = False

    @property
    def at_rest(self) -> bool:
        """Whether the match will stay as it is until someone sends a command."""
        return self.match.over or self._pausing.reason is not None

    @property
    def is_watched(self) -> bool:
        return any(seat in self._audience for seat in self._people)

    def watch(self, seat: Seat, viewer: Viewer, *, stay_paused: bool = False) -> None:
        self._audience.dismiss(seat, Farewell.REPLACED)
        if stay_paused:
            self.pause(PauseReason.HIDDEN)
        else:
            self._connection_is_back()
        on_silence = partial(self.pause, PauseReason.CONNECTION)
        self._audience.join(seat, viewer, self.snapshot(seat), on_silence)

    def leave(self, seat: Seat, viewer: Viewer) -> None:
        if self._audience.has(seat, viewer):
            self._audience.dismiss(seat, Farewell.UNLOADED)
            self.pause(PauseReason.CONNECTION)

    def hear(self, seat: Seat, heartbeat: int = 0, age_ms: int = 0) -> None:
        if seat in self._audience:
            self._audience.hear(seat, heartbeat, age_ms)
            self._connection_is_back()

    def pass_card(self, seat: Seat, deal: int, card: Card, pickup: int) -> bool:
        view = SeatView(self.match, seat)
        held = self._timeline.due(_HELD_PASS) is not None
        if not self._is_current(deal) or pickup != view.pickup or held:
            return False
        if self._timeline.now() >= self._pausing.no_pass_before:
            return self._try(Pass(seat, card))
        if len(view.hand) == HAND_SIZE or card not in view.hand:
            return False
        later = partial(self._try, Pass(seat, card))
        self._timeline.at(self._pausing.no_pass_before, _HELD_PASS, later)
        return True

    def grab(self, seat: Seat, deal: int, reach: int = 0) -> bool:
        if not self._is_current(deal) or (reach and reach == self._last_reach[seat]):
            return False
        self._last_reach[seat] = reach
        self._hesitation.feed()
        return self._try(Reach(seat))

    def skip_break(self, deal: int) -> bool:
        return self._is_current(deal) and self._try(NextDeal())

    def pause(self, reason: PauseReason) -> bool:
        if not self.match.over:
            self._pausing.pause(reason)
        return not self.match.over

    def resume(self, seat: Seat) -> bool:
        possible = seat in self._audience and not (self.halted or self.match.over)
        if possible:
            self._pausing.resume()
        return possible

    def halt(self) -> None:
        """From now on, no pause ends."""
        self.halted = True

    def abandon(self) -> bool:
        """End the match where it stands, unless a scramble is on."""
        return not self.match.deal.in_scramble and self._try(Abandon())

    def set_score(self, seat: Seat, score: Score) -> None:
        if score != self._scores[seat]:
            self._scores[seat] = score
            self._audience.tell(seat, score)

    def snapshot(self, seat: Seat) -> Snapshot:
        view, over = SeatView(self.match, seat), self.match.over
        return Snapshot(
            seat=seat,
            in_sight=view.in_sight(),
            hand=view.hand,
            pickup=view.pickup,
            pause=None if over else self._pausing.reason,
            countdown_ms=self._pausing.countdown_ms,
            resuming=self._pausing.resuming,
            barred_ms=self._timeline.real_ms_until(view.barred_until),
            break_ms=self._timeline.real_ms_until(self._scheduler.break_ends_at or 0),
            score=self._scores[seat],
            lag_allowance_ms=self._timeline.real_ms(self._scheduler.lag_allowance),
        )

    def close(self, farewell: Farewell) -> None:
        """Cancel every timer and break every cycle, so that no collector is needed to free it."""
        self.halted = True
        self._on_break = None
        self._scheduler.close()
        self._pausing.close()
        self._hesitation.close()
        self._audience.dismiss_all(farewell)

    def _is_current(self, deal: int) -> bool:
        return self._pausing.running and deal == self.match.deal.number

    def _try(self, move: Move) -> bool:
        try:
            self._scheduler.apply(move)
        except IllegalMove:
            return False
        return True

    def _connection_is_back(self) -> None:
        if not (self.halted or self.match.over):
            self._pausing.connection_is_back()

    def _on_events(self, events: Sequence[happened.Event]) -> None:
        self._audience.show(events)
        for event in events:
            match event:
                case happened.CardPickedUp() if event.seat in self._people:
                    self._hesitation.feed()
                case happened.SpoonTaken(first=True):
                    self._pausing.scramble_started()
                case happened.DealStarted():
                    self._pausing.deal_started()
        if events and isinstance(events[-1], _ENDINGS):
            self._take_a_break()

    def _take_a_break(self) -> None:
        self._pausing.deal_ended()
        if self.match.over:
            self._pausing.close()
        if self._on_break:
            self._on_break()
        self._audience.tell_each(self.snapshot)

    def _on_pausing(self) -> None:
        if self._pausing.running:
            self._scheduler.allow_for_lag(self._audience.slowest_round_trip_ms)
            self._hesitation.feed()
        else:
            self._hesitation.stop()
            self._timeline.cancel(_HELD_PASS)
        self._audience.tell_each(self.snapshot)

    def _on_hesitation(self) -> None:
        for seat in self._people:
            if (
                self.match.deal.is_playing(seat)
                and len(SeatView(self.match, seat).hand) > HAND_SIZE
            ):
                self.pause(PauseReason.IDLE)
