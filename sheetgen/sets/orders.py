"""Families of colour orders that agree in as few places as can be.

An order is a permutation of 0 to 5. Two orders *share* a place where they hold the same value.
Composing both with a third order, on either side, leaves that count as it is.
"""

from collections.abc import Iterable
from functools import cache
from itertools import combinations, permutations, product

ColourOrder = tuple[int, ...]

IDENTITY: ColourOrder = (0, 1, 2, 3, 4, 5)

# The largest family in which any two orders share at most 0, 1, 2, 3 and 4 places.
FAMILY_SIZES = (6, 18, 120, 360, 720)

# Found by a tabu search. No larger family exists, and none holds a cyclic Latin square.
_EIGHTEEN = """
    012435 035214 043521 105423 140352 153240 201345 213054 245130
    304512 321450 352104 425301 430125 451032 514320 532041 541203
"""


def compose(outer: ColourOrder, inner: ColourOrder) -> ColourOrder:
    return tuple(outer[place] for place in inner)


def inverse(order: ColourOrder) -> ColourOrder:
    return tuple(order.index(value) for value in IDENTITY)


def fewest_shared(count: int) -> int:
    """How many places the closest two of ``count`` orders share, in the best possible family."""
    return next((shared for shared, size in enumerate(FAMILY_SIZES) if count <= size), 6)


@cache
def projective() -> tuple[ColourOrder, ...]:
    """PGL(2,5): the maps x -> (ax + b) / (cx + d) modulo 5, with 5 standing for infinity.

    Three points fix such a map, so two of them share at most two places.
    """

    def image(top: int, bottom: int) -> int:
        return top * pow(bottom, -1, 5) % 5 if bottom % 5 else 5

    maps = {
        (*(image(a * x + b, c * x + d) for x in range(5)), image(a, c))
        for a, b, c, d in product(range(5), repeat=4)
        if (a * d - b * c) % 5
    }
    return tuple(sorted(maps))


@cache
def cycles() -> tuple[tuple[ColourOrder, ...], ...]:
    """The ten groups that a six-cycle of PGL(2,5) generates.

    Each is a Latin square, and any two have only the identity in common.
    """
    groups: dict[frozenset[ColourOrder], tuple[ColourOrder, ...]] = {}
    for order in projective():
        powers = [IDENTITY]
        for _ in range(5):
            powers.append(compose(order, powers[-1]))
        if len({power[0] for power in powers}) == 6:
            groups.setdefault(frozenset(powers), tuple(powers))
    return tuple(groups.values())


def cosets(orders: Iterable[ColourOrder], cycle: tuple[ColourOrder, ...]) -> list[ColourOrder]:
    """Each order composed with all six of the cycle, without duplicates.

    Every six in a row form a Latin square.
    """
    return list(dict.fromkeys(compose(order, power) for order in orders for power in cycle))


def eighteen() -> list[ColourOrder]:
    """Eighteen orders of which any two share at most one place."""
    return [tuple(map(int, word)) for word in _EIGHTEEN.split()]


def every_order() -> list[ColourOrder]:
    return list(permutations(IDENTITY))


def even_orders() -> list[ColourOrder]:
    """Two even orders never differ by one swap, so they share at most three places."""
    return [o for o in every_order() if sum(a > b for a, b in combinations(o, 2)) % 2 == 0]
