"""What is done about a missing person, which is all that sets one kind of match from another."""

import math
from typing import NamedTuple

from spoons_game.play.pausing import State
from spoons_game.rules.setup import Millis

HESITATION_SECONDS = 30.0
DAWDLING_SECONDS = 8.0
# The wait for someone who has dawdled twice running in a deal, taking the seat back in between.
STALLING_SECONDS = 2.0
DESERTED_SECONDS = 90.0
# In a tournament, where a slow table gets fewer deals and so fewer points.
HURRIED_SECONDS = 5.0
# Without it, pausing to think would win nearly every match.
FIRST_PASS_DELAY: Millis = 1000


class Policy(NamedTuple):
    # How long a person may hold a full hand: at first, once they have been idle, and so on.
    patience: tuple[float, ...]
    # Whether a bot then plays for them, as it does while they are away. Otherwise the match pauses.
    has_stand_ins: bool = False
    # Whether a person may pause the match, and cut a break short.
    player_sets_pace: bool = False
    opens_in: State = State.DISCONNECTED
    first_pass_delay: Millis = 0  # After a pause.
    # How long those who are out must watch bots, when everyone who is still in has gone.
    deserted_seconds: float = math.inf
    gathers: bool = False  # Whether the first to arrive waits a while for the rest.
    stand_ins_yield: bool = False  # Whether they leave the spoons to those who are there.
    # On the clock: when the first deal begins, and when time is up.
    opens_at: float = -math.inf
    bell_at: float = math.inf


def solo() -> Policy:
    return Policy(
        (HESITATION_SECONDS,),
        player_sets_pace=True,
        opens_in=State.NEW,
        first_pass_delay=FIRST_PASS_DELAY,
    )


def among_friends() -> Policy:
    patience = (DAWDLING_SECONDS, DAWDLING_SECONDS, STALLING_SECONDS)
    return Policy(patience, has_stand_ins=True, deserted_seconds=DESERTED_SECONDS, gathers=True)


def in_a_tournament(opens_at: float, bell_at: float, *, is_final: bool) -> Policy:
    """A whole room is keeping time with it, so it waits for nobody."""
    hurried = Policy((HURRIED_SECONDS, HURRIED_SECONDS, STALLING_SECONDS), True, opens_in=State.NEW)
    return hurried._replace(stand_ins_yield=is_final, opens_at=opens_at, bell_at=bell_at)
