"""A match in play: commands come in from its seats, and news goes out.

Nothing here awaits, so a match runs serially and needs no lock. Each command says whether it
counted; one that is stale, repeated or impossible changes nothing. The subclasses differ in what
they do about a person who is slow or missing: a solo match waits, and a party plays on.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial

from spoons_game.matches.audience import Audience
from spoons_game.matches.clock import Clock
from spoons_game.matches.news import Farewell, Score, Snapshot, Viewer
from spoons_game.matches.pausing import PauseReason, Pausing
from spoons_game.matches.scheduler import Scheduler
from spoons_game.matches.timeline import Timeline
from spoons_game.rules import events as happened
from spoons_game.rules.cards import Card
from spoons_game.rules.layout import HAND_SIZE
from spoons_game.rules.match import Match
from spoons_game.rules.moves import Abandon, IllegalMove, Move, Pass, Reach
from spoons_game.rules.table import Holder, Millis, Seat
from spoons_game.rules.view import SeatView

_ENDINGS = (happened.DealEnded, happened.MatchEnded)
_NO_SCORE = Score()
# More than anyone presses while one reach is being retried.
_REACHES_KEPT = 32


class LiveMatch(ABC):
    def __init__(
        self,
        match: Match,
        clock: Clock,
        time_scale: float,
        on_break: Callable[[], None],
        *,
        quick_start: bool,
    ) -> None:
        """`on_break` is called when a deal or the match has ended, before viewers hear of it."""
        self.match = match
        self._on_break: Callable[[], None] | None = on_break
        self._people = match.table.seats_of(Holder.PERSON)
        self._scores: dict[Seat, Score] = {}
        self._reaches: dict[Seat, tuple[int, ...]] = {}
        self._timeline = Timeline(clock, start=match.record.last_move_at, time_scale=time_scale)
        self._audience = Audience(match, clock, self._timeline)
        self._scheduler = Scheduler(match, self._timeline, self._on_events)
        self._pausing = Pausing(clock, self._timeline, self._on_pausing, unplayed=quick_start)
        self.halted = False

    @property
    def at_rest(self) -> bool:
        """Whether the match is over or paused, so that no move is on its way."""
        return self.match.over or self._pausing.reason is not None

    @property
    def is_watched(self) -> bool:
        return bool(self._audience)

    def watch(self, seat: Seat, viewer: Viewer, *, stay_paused: bool = False) -> None:
        self._audience.dismiss(seat, Farewell.REPLACED)
        self._on_arrival(seat, stay_paused=stay_paused)
        self._audience.join(seat, viewer, self.snapshot(seat), partial(self._on_absence, seat))

    def leave(self, seat: Seat, viewer: Viewer) -> None:
        if self._audience.has(seat, viewer):
            self._audience.dismiss(seat, Farewell.UNLOADED)
            self._on_absence(seat)

    def hear(self, seat: Seat, heartbeat: int = 0, age_ms: int = 0) -> None:
        if seat in self._audience:
            self._audience.hear(seat, heartbeat, age_ms)
            self._on_word(seat)

    def pass_card(self, seat: Seat, deal: int, card: Card, pickup: int) -> bool:
        if not self._is_current(deal) or pickup != SeatView(self.match, seat).pickup:
            return False
        return self._play(Pass(seat, card))

    def grab(self, seat: Seat, deal: int, reach: int = 0) -> bool:
        earlier = self._reaches.get(seat, ())
        if not self._is_current(deal) or (reach and reach in earlier):
            return False
        self._reaches[seat] = (reach, *earlier)[:_REACHES_KEPT]
        return self._play(Reach(seat))

    @abstractmethod
    def skip_break(self, deal: int) -> bool: ...

    @abstractmethod
    def resume(self, seat: Seat) -> bool: ...

    def pause(self, reason: PauseReason) -> bool:
        if not self.match.over:
            self._pausing.pause(reason)
        return not self.match.over

    def halt(self) -> None:
        """From now on, no pause ends."""
        self.halted = True

    def abandon(self) -> bool:
        """End the match where it stands, unless a scramble is on."""
        return not self.match.deal.in_scramble and self._try(Abandon())

    def set_score(self, seat: Seat, score: Score) -> None:
        if score != self._scores.get(seat, _NO_SCORE):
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
            score=self._scores.get(seat, _NO_SCORE),
            lag_allowance_ms=self._timeline.real_ms(self._scheduler.lag_allowance),
            stand_ins=self._scheduler.stand_ins,
        )

    def close(self, farewell: Farewell) -> None:
        """Cancel every timer and break every cycle, so that no collector is needed to free it."""
        self.halted = True
        self._on_break = None
        self._scheduler.close()
        self._pausing.close()
        self._audience.dismiss_all(farewell)

    @abstractmethod
    def _on_arrival(self, seat: Seat, *, stay_paused: bool) -> None:
        """A stream is about to open."""

    @abstractmethod
    def _on_absence(self, seat: Seat) -> None:
        """A stream has closed, or its client has fallen silent."""

    @abstractmethod
    def _on_word(self, seat: Seat) -> None:
        """A client that has a stream has spoken."""

    @abstractmethod
    def _on_play(self) -> None:
        """Match time has begun to run."""

    @abstractmethod
    def _on_pickup(self, seat: Seat) -> None:
        """A person's seat has five cards."""

    @abstractmethod
    def _delay_of(self, move: Pass | Reach) -> Millis:
        """How long a person's move must wait before it takes effect."""

    def _is_current(self, deal: int) -> bool:
        return self._pausing.running and deal == self.match.deal.number

    def _is_holding_up_play(self, seat: Seat) -> bool:
        playing = self._pausing.running and self.match.deal.is_playing(seat)
        return playing and len(SeatView(self.match, seat).hand) > HAND_SIZE

    def _play(self, move: Pass | Reach) -> bool:
        try:
            self._scheduler.apply_after(self._delay_of(move), move)
        except IllegalMove:
            return False
        return True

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
                    self._on_pickup(event.seat)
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
            self._on_play()
        else:
            self._scheduler.drop_delayed_moves()
        self._audience.tell_each(self.snapshot)
