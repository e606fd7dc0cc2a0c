"""Who sits with whom in a round: tables of four, with as few meeting again as can be found."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations, islice, permutations

from spoons_game.rules.chance import Chance

TABLE_SIZE = 4
FEWEST_WITHOUT_BOTS = 3
_PASSES = 8

_Pairs = Counter[tuple[str, str]]


def table_sizes(people: int) -> list[int]:
    """With as few as there can be of three or five, where a deal is worth a little more or less."""
    if people <= TABLE_SIZE + 1:
        return [people] if people else []
    odd = {0: [], 1: [5], 2: [3, 3] if people == 6 else [5, 5], 3: [3]}[people % TABLE_SIZE]
    return [TABLE_SIZE] * ((people - sum(odd)) // TABLE_SIZE) + odd


def seat(
    people: Sequence[str], earlier: Iterable[Sequence[str]], chance: Chance
) -> list[list[str]]:
    """`earlier` has each table of the rounds so far, in the order of its seats."""
    met, neighboured = _Pairs(), _Pairs()
    for table in earlier:
        met.update(permutations(table, 2))
        neighboured.update(_neighbours(table) + _neighbours(table[::-1]))
    drawn = iter(chance.shuffled(people))
    tables = [list(islice(drawn, size)) for size in table_sizes(len(people))]
    for number in range(_PASSES):
        # A swap that gains nothing may open the way for one that does.
        least_gain, tables = (number + 1) % 2, chance.shuffled(tables)
        for table in tables:
            for at in range(len(table)):
                _swap(table, at, tables, met, least_gain)
    return [_in_a_new_order(table, neighboured) for table in tables]


def _swap(table: list[str], at: int, tables: list[list[str]], met: _Pairs, gain: int) -> None:
    """Moves someone who knows their table to the first where that many meetings are saved."""

    def known(person: str, others: list[str], but: str) -> int:
        return sum(met.get((person, other), 0) for other in others if other != but)

    person = table[at]
    if not (here := known(person, table, person)):
        return
    for there in (one for one in tables if one is not table):
        for place, other in enumerate(there):
            before = here + known(other, there, other)
            if known(person, there, other) + known(other, table, person) <= before - gain:
                table[at], there[place] = other, person
                return


def _in_a_new_order(table: list[str], neighboured: _Pairs) -> list[str]:
    if not any(pair in neighboured for pair in combinations(table, 2)):
        return table
    orders = ([table[0], *rest] for rest in permutations(table[1:]))
    return min(orders, key=lambda order: sum(neighboured[pair] for pair in _neighbours(order)))


def _neighbours(table: Sequence[str]) -> list[tuple[str, str]]:
    return [(table[at - 1], table[at]) for at in range(len(table))]
