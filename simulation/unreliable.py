"""Restless players on a network that repeats, delays and reorders commands, and cuts streams.

Everything follows from a seed, so a failure is a seed to run again:

    python -m simulation.unreliable FIRST COUNT
"""

import random
from collections import Counter
from collections.abc import Callable
from functools import partial

import click

from simulation.fake_clock import FakeClock
from simulation.remote_player import STALL_SECONDS, RemotePlayer
from spoons_game.par.modelled_player import EXPERT
from spoons_game.play import commands
from spoons_game.play.absence import among_friends, solo
from spoons_game.play.commands import Action, Pause, Resume, SeatCommand
from spoons_game.play.live_match import LiveMatch
from spoons_game.play.notices import Standing
from spoons_game.play.pausing import PauseReason
from spoons_game.rules.match import Match
from spoons_game.rules.setup import Holder, Millis, Seat, Setup, Speed

_LONGEST_DELAY_SECONDS = 8
_STALLED_SHARE = 0.15
_COPIES = (1, 1, 2, 3)
_SECONDS_BETWEEN_WHIMS = 3


class Referee:
    """Delivers each copy of a command, and checks what it did against those that came before."""

    def __init__(self, match: Match, clock: FakeClock, *, is_solo: bool) -> None:
        policy = solo() if is_solo else among_friends()
        self.live = LiveMatch(match, clock, policy, on_standing=self._on_standing)
        self.seen: Counter[str] = Counter()
        self._verdicts: dict[tuple[Seat, int], bool] = {}
        self._last_word: dict[Seat, SeatCommand] = {}  # The newest pause or resume to be obeyed.

    def deliver(self, command: SeatCommand) -> None:
        key, last_word = (command.seat, command.number), self._last_word.get(command.seat)
        is_word = isinstance(command.action, (Pause, Resume))
        is_repeat = key in self._verdicts
        is_overruled = is_word and last_word is not None and command.number < last_word.number
        before = self._state() if is_repeat or is_overruled else None
        verdict = self.live.handle(command)
        kind = type(command.action).__name__ if command.action is not None else "Acknowledge"
        if is_repeat:
            self.seen[f"repeated {kind}"] += 1
            assert verdict == self._verdicts[key], f"a repeat got a new verdict: {command}"
            assert self._state() == before, f"a command acted twice: {command}"
        elif is_overruled:
            self.seen[f"overruled {kind}"] += 1
            assert self._state() == before, f"{command} undid {last_word}"
        elif is_word and verdict:
            self._last_word[command.seat] = command
        self._verdicts[key] = verdict
        if any(isinstance(one.action, Pause) for one in self._last_word.values()):
            is_held = self.live.standing.at_rest or self.live.match.deal.in_scramble
            assert is_held, f"it played on through a pause, at {command}"

    def _on_standing(self, now: Standing) -> None:
        """A match at rest may be saved, and one that is loaded cannot take up a scramble."""
        assert not (now.at_rest and self.live.match.deal.in_scramble), "at rest in a scramble"

    def _state(self) -> object:
        """With what is only planned, since a move that a delay holds back has acted too."""
        live = self.live
        planned = dict(live._scheduler._plans), dict(live._timers._due), live._scheduler.stand_ins
        bars = dict(live.match.deal.spoons.barred_until)
        return live.match.record.size, live.standing, live._pausing.state, bars, planned


class RestlessPlayer(RemotePlayer):
    def __init__(self, referee: Referee, clock: FakeClock, seat: Seat, dice: random.Random) -> None:
        super().__init__(referee.live, clock, seat, dice.randrange(300), EXPERT.pace)
        self._referee = referee
        self._dice = dice
        self._number = 0
        self._grace_id = dice.randrange(2)
        self._open_stream()
        self._act_on_a_whim()

    def _act_on_a_whim(self) -> None:
        whims: dict[Callable[[], None], int] = {
            partial(self._send, Resume()): 10,
            self._pause_and_resume: 2,
            partial(self._send, Pause(PauseReason.HIDDEN)): 1,
            partial(self._send, commands.SkipBreak()): 3,
            partial(self._send, commands.Grab()): 1,
            self._lose_stream: 2,
            self._reload: 1,
        }
        self._dice.choices(list(whims), list(whims.values()))[0]()
        self._after(self._dice.expovariate(1 / _SECONDS_BETWEEN_WHIMS), self._act_on_a_whim)

    def _pause_and_resume(self) -> None:
        for step in range(4):
            self._send(Resume() if step % 2 else Pause(PauseReason.REQUESTED), after=100 * step)

    def _lose_stream(self) -> None:
        self._referee.seen["cut stream"] += 1
        self._live.handle(commands.StreamEnded(self._seat, self._stream))
        self._after(self._dice.uniform(0, 2), self._open_stream)

    def _reload(self) -> None:
        """The old page says that it has gone, and the new one numbers as game.proto asks."""
        self._post(commands.Unwatch(self._grace_id), self._deal, 0)
        self._grace_id += 1
        self._open_stream()
        self._number = max(self._number, self._live.snapshot(self._seat).last_command + 100)

    def _open_stream(self) -> None:
        self._stream = self.watch(self._grace_id)

    def _send(self, action: Action | None, *, after: Millis = 0, heartbeat: int = 0) -> None:
        self._after(after / 1000, partial(self._post, action, self._deal, heartbeat))

    def _post(self, action: Action | None, deal: int, heartbeat: int) -> None:
        self._number += 1
        command = SeatCommand(self._seat, action, deal, self._number, heartbeat)
        for _ in range(self._dice.choice(_COPIES)):
            is_stalled = self._dice.random() < _STALLED_SHARE
            delay = self._dice.uniform(0, _LONGEST_DELAY_SECONDS if is_stalled else 0.05)
            self._after(self._one_way + delay, partial(self._referee.deliver, command))


def simulate(seed: int) -> Counter[str]:
    """Plays one match to its end. Gives how often each kind of mishap was put to the test."""
    dice, clock = random.Random(seed), FakeClock()
    people = dice.choice([1, 1, 2, 3])
    setup = Setup((Holder.PERSON,) * people + (Holder.BOT,) * (4 - people), 1, Speed.FAST)
    match = Match(setup, dice.randbytes(8))
    referee = Referee(match, clock, is_solo=people == 1)
    try:
        for seat in range(people):
            RestlessPlayer(referee, clock, seat, dice)
        assert clock.advance_until(lambda: match.over, at_most=STALL_SECONDS), "it stalled"
        clock.advance(_LONGEST_DELAY_SECONDS)
        assert Match.replay(match.record).results == match.results
    except Exception as error:
        error.add_note(f"The seed was {seed}.")
        raise
    return referee.seen


@click.command()
@click.argument("first", type=int)
@click.argument("count", type=click.IntRange(min=1))
def main(first: int, count: int) -> None:
    """Plays COUNT seeds, from FIRST."""
    seen = sum(map(simulate, range(first, first + count)), Counter[str]())
    print(f"{count:,} seeds passed.", dict(sorted(seen.items())))


if __name__ == "__main__":
    main()
