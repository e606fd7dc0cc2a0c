"""One person against bots. Whenever they are not there, the match pauses."""

from collections.abc import Callable

from spoons_game.matches.clock import Clock, Watchdog
from spoons_game.matches.live_match import LiveMatch
from spoons_game.matches.news import Farewell
from spoons_game.matches.pausing import PauseReason
from spoons_game.rules.match import Match
from spoons_game.rules.moves import NextDeal, Pass, Reach
from spoons_game.rules.table import Millis, Seat

HESITATION_SECONDS = 30.0


class SoloMatch(LiveMatch):
    def __init__(
        self, match: Match, clock: Clock, time_scale: float, on_break: Callable[[], None]
    ) -> None:
        unplayed = match.record.last_move_at == 0
        super().__init__(match, clock, time_scale, on_break, quick_start=unplayed)
        self._seat = self._people[0]
        self._hesitation = Watchdog(clock, HESITATION_SECONDS, self._on_hesitation)

    def grab(self, seat: Seat, deal: int, reach: int = 0) -> bool:
        if self._is_current(deal):
            self._hesitation.feed()
        return super().grab(seat, deal, reach)

    def skip_break(self, deal: int) -> bool:
        return self._is_current(deal) and self._try(NextDeal())

    def resume(self, seat: Seat) -> bool:
        possible = seat in self._audience and not (self.halted or self.match.over)
        if possible:
            self._pausing.resume()
        return possible

    def close(self, farewell: Farewell) -> None:
        self._hesitation.close()
        super().close(farewell)

    def _on_arrival(self, seat: Seat, *, stay_paused: bool) -> None:
        if stay_paused:
            self.pause(PauseReason.HIDDEN)
        else:
            self._connection_is_back()

    def _on_absence(self, seat: Seat) -> None:
        self.pause(PauseReason.CONNECTION)

    def _on_word(self, seat: Seat) -> None:
        self._connection_is_back()

    def _on_play(self) -> None:
        self._scheduler.allow_for_lag(self._audience.round_trip_ms(self._seat))
        self._hesitation.feed()

    def _on_pausing(self) -> None:
        self._hesitation.stop()
        super()._on_pausing()

    def _on_pickup(self, seat: Seat) -> None:
        self._hesitation.feed()

    def _delay_of(self, move: Pass | Reach) -> Millis:
        if isinstance(move, Reach):
            return 0
        return self._pausing.no_pass_before - self._timeline.now()

    def _on_hesitation(self) -> None:
        if self._is_holding_up_play(self._seat):
            self.pause(PauseReason.IDLE)
