"""When a match is over, and who has won it."""

from collections.abc import Sequence

from spoons_game.rules.deal.deal import DealResult
from spoons_game.rules.setup import Ending, Seat

# In the ratio of their points, which only the score service adds up. A test holds the two in step.
WORTH_OF_A_SPOON, WORTH_OF_FOUR_OF_A_KIND = 2, 3


def winner_of(ending: Ending, lives: Sequence[int], results: Sequence[DealResult]) -> Seat | None:
    """None until the match is decided, which one that ends at the bell never is."""
    seats_in = [seat for seat, left in enumerate(lives) if left]
    if ending is Ending.FIRST_OUT and len(seats_in) < len(lives):
        return _with_most_points(lives, results)
    return seats_in[0] if len(seats_in) == 1 else None


def _with_most_points(lives: Sequence[int], results: Sequence[DealResult]) -> Seat:
    """A tie goes to more lives, and then to the earlier spoon in the last deal."""
    worth = [0] * len(lives)
    for grab in (grab for result in results for grab in result.grabs):
        worth[grab.seat] += WORTH_OF_A_SPOON + WORTH_OF_FOUR_OF_A_KIND * grab.four_of_a_kind
    in_order = [*(grab.seat for grab in results[-1].grabs), results[-1].loser]
    return max(in_order, key=lambda seat: (worth[seat], lives[seat]))
