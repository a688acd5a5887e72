"""Seating players anew in each round, so that as few as can be meet again.

Players are numbers from 0. A *repeat* is every meeting of two players after their first.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from itertools import accumulate, combinations, pairwise
from math import comb
from random import Random

from sheetgen.game import MAX_PLAYERS
from sheetgen.sets.swaps import Round, shuffled, swapped

# The finite fields of 4, 8 and 9 elements: their prime, and the powers of a generator. An element
# is written as the number whose digits, in base prime, are its polynomial's coefficients.
_FIELDS = {4: (2, (1, 2, 3)), 8: (2, (1, 2, 4, 3, 6, 7, 5)), 9: (3, (1, 3, 7, 8, 2, 6, 5, 4))}


def in_list_order(players: int, tables: int) -> Round:
    """Tables of nearly equal size, filled one after another. The larger ones come first."""
    sizes = (players // tables + (table < players % tables) for table in range(tables))
    return [list(range(*ends)) for ends in pairwise(accumulate(sizes, initial=0))]


def as_listed(numbers: Sequence[int], players: int) -> dict[int, list[int]]:
    """The players by table, where ``numbers`` gives the tables of the first players.

    Each further player joins the emptiest table, or a new one if all are full.
    """
    tables: dict[int, list[int]] = {number: [] for number in sorted(set(numbers))}
    for player, number in enumerate(numbers):
        tables[number].append(player)
    for player in range(len(numbers), players):
        if len(emptiest := min(tables.values(), key=len)) >= MAX_PLAYERS:
            emptiest = tables[max(tables) + 1] = []
        emptiest.append(player)
    return tables


def seat_rounds(first: Round, tables: int, rounds: int, seed: int = 0) -> list[Round]:
    """All rounds: ``first`` as given, and the others at ``tables`` tables of nearly equal size."""
    rng = Random(f"seating {seed}")
    by_size = sorted(shuffled(first, rng), key=len, reverse=True)
    players = [player for table in by_size for player in shuffled(table, rng)]
    pattern = _rotations(len(players), tables, rounds)
    player_at = dict(zip((seat for table in pattern[0] for seat in table), players, strict=True))
    later = [[[player_at[seat] for seat in table] for table in one] for one in pattern[1:]]
    found = swapped([first, *later], _fewest_repeats(first, tables, rounds), rng)
    return [first, *([sorted(table) for table in shuffled(one, rng)] for one in found[1:])]


def count_repeats(tables: Iterable[Sequence[Hashable]]) -> int:
    meetings = Counter(frozenset(pair) for table in tables for pair in combinations(table, 2))
    return meetings.total() - len(meetings)


def _rotations(players: int, tables: int, rounds: int) -> list[Round]:
    """The classic scheme: in every round, whoever has chair ``c`` moves on by ``c`` tables.

    With the arithmetic of a finite field, nobody meets twice in as many rounds as there are tables,
    if no table has more chairs than that. With exactly as many chairs as tables there is one more
    such round, in which all who had chair ``c`` sit at table ``c``.
    """
    pattern: list[Round] = [[[] for _ in range(tables)] for _ in range(rounds)]
    square = -(-players // tables) == tables and players >= tables * tables - 1
    for player in range(players):
        chair, table = divmod(player, tables)
        for number, one in enumerate(pattern):
            step = number % (tables + square)
            moved = chair if step == tables else _moved(table, step, chair % tables, tables)
            one[moved].append(player)
    return pattern


def _moved(table: int, step: int, chair: int, tables: int) -> int:
    """``table + step * chair``, in the field of that many elements where there is one."""
    if tables not in _FIELDS or not step * chair:
        return (table + step * chair) % tables
    prime, powers = _FIELDS[tables]
    by = powers[(powers.index(step) + powers.index(chair)) % len(powers)]
    return sum((table // unit + by // unit) % prime * unit for unit in (1, prime, prime * prime))


def _fewest_repeats(first: Round, tables: int, rounds: int) -> int:
    """A lower bound for the repeats of any seating, at which the search may stop."""
    players = sum(map(len, first))
    even = in_list_order(players, tables)

    def pairs(one: Round) -> int:
        return sum(comb(len(table), 2) for table in one)

    def kept_together(one: Round, spread_over: int) -> int:
        return sum(pairs(in_list_order(len(table), spread_over)) for table in one)

    forced = max(kept_together(first, tables), kept_together(even, len(first)))
    meetings = pairs(first) + (rounds - 1) * pairs(even)
    return max((rounds - 1) * forced, meetings - comb(players, 2))
