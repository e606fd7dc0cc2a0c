"""A match among friends. Nobody can hold it up, since a bot stands in for whoever would."""

from collections.abc import Callable
from functools import partial

from spoons_game.matches.clock import Clock, Watchdog
from spoons_game.matches.live_match import LiveMatch
from spoons_game.matches.news import Farewell, StandIn
from spoons_game.matches.pausing import PauseReason
from spoons_game.rules.cards import Card
from spoons_game.rules.match import Match
from spoons_game.rules.moves import Pass, Reach
from spoons_game.rules.table import Millis, Seat

DAWDLING_SECONDS = 8.0
# How long the first to arrive waits for the rest, at the start or on another replica.
GATHERING_SECONDS = 10.0
# How long those who are out must watch bots, when everyone who is still in has gone.
DESERTED_SECONDS = 90.0


class PartyMatch(LiveMatch):
    def __init__(
        self, match: Match, clock: Clock, time_scale: float, on_break: Callable[[], None]
    ) -> None:
        super().__init__(match, clock, time_scale, on_break, quick_start=False)
        self._clock = clock
        self._attended_at = clock.time()  # By someone who is still in.
        self._present: set[Seat] = set()  # Onlookers too.
        self._round_trips: dict[Seat, int] = {}
        self._round_trips_of_deal = 0
        self._gathering = Watchdog(clock, GATHERING_SECONDS, self._connection_is_back)
        self._dawdling = {
            seat: Watchdog(clock, DAWDLING_SECONDS, partial(self._on_dawdling, seat))
            for seat in self._people
        }
        for seat in self._people:
            self._scheduler.stand_in(seat)

    def pass_card(self, seat: Seat, deal: int, card: Card, pickup: int) -> bool:
        return self.resume(seat) and super().pass_card(seat, deal, card, pickup)

    def grab(self, seat: Seat, deal: int, reach: int = 0) -> bool:
        return self.resume(seat) and super().grab(seat, deal, reach)

    def skip_break(self, deal: int) -> bool:
        return False

    def pause(self, reason: PauseReason) -> bool:
        """Nobody can ask for one. It stands still only to be put away."""
        return reason is PauseReason.CONNECTION and super().pause(reason)

    def resume(self, seat: Seat) -> bool:
        """Take the seat back from its stand-in."""
        possible = seat in self._present and seat in self._people
        if possible and self._scheduler.hand_back(seat):
            self._audience.tell_each(lambda _: StandIn(seat, playing=False))
        return possible

    def close(self, farewell: Farewell) -> None:
        for watchdog in (self._gathering, *self._dawdling.values()):
            watchdog.close()
        super().close(farewell)

    def _on_arrival(self, seat: Seat, *, stay_paused: bool = False) -> None:
        if not self._present:
            self._gathering.feed()
        self._present.add(seat)
        self.resume(seat)
        awaited = self._people_in - self._present
        if not (awaited and self.at_rest):
            self._gathering.stop()
            self._connection_is_back()

    def _on_absence(self, seat: Seat) -> None:
        self._note_attendance()
        self._present.discard(seat)
        if seat in self._people:
            self._stand_in(seat)
        if not self._present:
            self._gathering.stop()
            self.pause(PauseReason.CONNECTION)

    def _on_word(self, seat: Seat) -> None:
        if seat not in self._present:
            self._on_arrival(seat)

    def _on_play(self) -> None:
        deal = self.match.deal
        self._note_attendance()
        if self._clock.time() - self._attended_at >= DESERTED_SECONDS and self.abandon():
            return
        if self._round_trips_of_deal != deal.number:
            self._round_trips_of_deal = deal.number
            self._round_trips = {
                seat: self._audience.round_trip_ms(seat)
                for seat in self._present
                if deal.is_playing(seat)
            }
        self._scheduler.allow_for_lag(max(self._round_trips.values(), default=0))
        for watchdog in self._dawdling.values():
            watchdog.feed()

    def _on_pickup(self, seat: Seat) -> None:
        self._dawdling[seat].feed()

    def _delay_of(self, move: Pass | Reach) -> Millis:
        """Rule 21: with this, every seat is as far from the table as the farthest is."""
        own = self._round_trips.setdefault(move.seat, self._audience.round_trip_ms(move.seat))
        return self._scheduler.lag_allowance - self._timeline.span_of(own)

    @property
    def _people_in(self) -> set[Seat]:
        return {seat for seat in self._people if self.match.lives[seat]}

    def _note_attendance(self) -> None:
        if self._people_in & self._present:
            self._attended_at = self._clock.time()

    def _on_dawdling(self, seat: Seat) -> None:
        if self._is_holding_up_play(seat):
            self._dawdling[seat].feed()
            # At once, or taking the seat straight back would stall the table for ever.
            self._stand_in(seat, at_once=True)

    def _stand_in(self, seat: Seat, *, at_once: bool = False) -> None:
        if self._scheduler.stand_in(seat, at_once=at_once):
            self._audience.tell_each(lambda _: StandIn(seat, playing=True))
