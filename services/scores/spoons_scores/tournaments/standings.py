"""A tournament's order: the final decides the first places, and points decide the rest."""

from collections.abc import Sequence
from typing import NamedTuple

from spoons_scores.boards.ranks import shared_ranks
from spoons_scores.results.points import POINTS_FOR, Feat


class Played(NamedTuple):
    round: int  # 0 for the final.
    match_id: str
    seat: int


class Showing(NamedTuple):
    player_id: str
    deals_survived: int
    four_of_a_kind_grabs: int
    final_place: int = 0
    matches: Sequence[Played] = ()

    @property
    def points(self) -> int:
        return (
            self.deals_survived * POINTS_FOR[Feat.DEAL_SURVIVED]
            + self.four_of_a_kind_grabs * POINTS_FOR[Feat.FOUR_OF_A_KIND_GRAB]
        )


def ranked(showings: Sequence[Showing]) -> list[tuple[int, Showing]]:
    finalists = sorted(
        (one for one in showings if one.final_place), key=lambda one: one.final_place
    )
    rest = [one for one in showings if not one.final_place]
    rest.sort(key=lambda one: (-one.points, -one.four_of_a_kind_grabs))
    ranks = (len(finalists) + rank for rank in shared_ranks(one.points for one in rest))
    return [*enumerate(finalists, start=1), *zip(ranks, rest, strict=True)]
