"""Whether match time is running: one state, and a table of the transitions between states.

Invariants: a scramble is never paused, so a pause that comes in one waits for its end; play always
begins with a countdown; and a pause that waits for a press never turns into one that does not.
"""

import math
from enum import Enum, auto

from spoons_game.play.match_time import MatchTime
from spoons_game.play.timers import Timer, Timers
from spoons_game.rules.setup import Millis

# How long the first friend to arrive waits for the rest, at the start or on another replica.
GATHERING_SECONDS = 10.0
# Time to read four cards.
DEALING: Millis = 1200
# Time to get the fingers back in place.
_RESUMING: Millis = 3000


class PauseReason(Enum):
    """The names are saved with matches."""

    REQUESTED = auto()
    HIDDEN = auto()
    IDLE = auto()
    CONNECTION = auto()  # The only one that ends without a press.


class State(Enum):
    NEW = auto()  # Nobody has seen the first deal.
    DISCONNECTED = auto()
    GATHERING = auto()  # Some friends are there, and not all.
    PAUSED = auto()  # Until a press.
    DEALING = auto()  # The countdown to a deal.
    RESUMING = auto()  # The countdown after a pause.
    PLAYING = auto()  # The break between deals too.
    SCRAMBLE = auto()
    SCRAMBLE_THEN_DISCONNECTED = auto()
    SCRAMBLE_THEN_PAUSED = auto()
    ENDED = auto()  # The match is over, or has left memory.


class Trigger(Enum):
    CONNECT = auto()
    CONNECT_SOME = auto()
    DISCONNECT = auto()
    PAUSE = auto()
    RESUME = auto()
    TIMEOUT = auto()  # Of a countdown, or of gathering.
    NEW_DEAL = auto()
    FIRST_SPOON = auto()
    LAST_SPOON = auto()
    END = auto()  # From any state.


S, T = State, Trigger
_STOPS = {T.DISCONNECT: S.DISCONNECTED, T.PAUSE: S.PAUSED}
# A trigger that its state does not list changes nothing.
TRANSITIONS: dict[State, dict[Trigger, State]] = {
    S.NEW: {T.CONNECT: S.DEALING, T.RESUME: S.DEALING, T.PAUSE: S.PAUSED},
    S.DISCONNECTED: {
        T.CONNECT: S.RESUMING,
        T.CONNECT_SOME: S.GATHERING,
        T.RESUME: S.RESUMING,
        T.PAUSE: S.PAUSED,
    },
    S.GATHERING: {T.CONNECT: S.RESUMING, T.TIMEOUT: S.RESUMING, T.DISCONNECT: S.DISCONNECTED},
    S.PAUSED: {T.RESUME: S.RESUMING},
    S.DEALING: {T.TIMEOUT: S.PLAYING, **_STOPS},
    S.RESUMING: {T.TIMEOUT: S.PLAYING, **_STOPS},
    S.PLAYING: {T.NEW_DEAL: S.DEALING, T.FIRST_SPOON: S.SCRAMBLE, **_STOPS},
    S.SCRAMBLE: {
        T.LAST_SPOON: S.PLAYING,
        T.DISCONNECT: S.SCRAMBLE_THEN_DISCONNECTED,
        T.PAUSE: S.SCRAMBLE_THEN_PAUSED,
    },
    S.SCRAMBLE_THEN_DISCONNECTED: {
        T.LAST_SPOON: S.DISCONNECTED,
        T.CONNECT: S.SCRAMBLE,
        T.RESUME: S.SCRAMBLE,
        T.PAUSE: S.SCRAMBLE_THEN_PAUSED,
    },
    S.SCRAMBLE_THEN_PAUSED: {T.LAST_SPOON: S.PAUSED, T.RESUME: S.SCRAMBLE},
    S.ENDED: {},
}
_SCRAMBLES = (S.SCRAMBLE, S.SCRAMBLE_THEN_DISCONNECTED, S.SCRAMBLE_THEN_PAUSED)
_UNATTENDED = (S.NEW, S.DISCONNECTED, S.GATHERING, S.ENDED)
AWAITING_CONNECTION = tuple(state for state in State if T.CONNECT in TRANSITIONS[state])


class Pausing:
    def __init__(
        self, timers: Timers, time: MatchTime, at: State, why: PauseReason | None, opens_at: float
    ) -> None:
        self._opens_at = opens_at  # No countdown ends before it.
        self.halted = False  # If so, no pause ends.
        self._why = why  # Of the last pause that waited for a press.
        self._time = time
        self._timers = timers
        self._enter(at)

    @property
    def countdown_ms(self) -> int:
        if self.reason or not self._timers.is_running(Timer.COUNTDOWN):
            return 0
        return max(1, math.ceil(1000 * self._timers.seconds_left(Timer.COUNTDOWN)))

    def signal(self, trigger: Trigger, why: PauseReason | None = None) -> bool:
        """Take the transition, if there is one. Says whether the seats could see a change."""
        state = S.ENDED if trigger is T.END else TRANSITIONS[self.state].get(trigger)
        if state is None or (self.halted and trigger in (T.CONNECT, T.CONNECT_SOME, T.RESUME)):
            return False
        self._why = why or self._why
        self._enter(state)
        if state is S.ENDED:
            self._timers.stop(Timer.BELL)
        if state in _SCRAMBLES:
            return False
        if state is not S.PLAYING:
            self._time.freeze()
            self._timers.stop(Timer.COUNTDOWN)
        elif trigger is T.TIMEOUT:
            self._time.run()
        if state is S.GATHERING:
            self._timers.start(Timer.COUNTDOWN, GATHERING_SECONDS)
        elif countdown := {S.DEALING: DEALING, S.RESUMING: _RESUMING}.get(state):
            due = self._timers.now() + self._time.real_seconds(countdown)
            self._timers.start_at(Timer.COUNTDOWN, max(due, self._opens_at))
        return True

    def _enter(self, state: State) -> None:
        self.state = state
        self.reason = self._why if state is S.PAUSED else None  # As the seats are told.
        if state in _UNATTENDED:
            self.reason = PauseReason.CONNECTION
