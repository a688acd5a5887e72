"""A throw of the six dice, with its locked 1s and its rerolls."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from random import Random, SystemRandom

from sheetgen.errors import IllegalMove
from sheetgen.game.layout import Layout
from sheetgen.locales import msg

LOCKING_FACE = 1

# Where a face has its pips, as (column, line) on a grid of three by three, from the top left.
PIPS = {
    1: ((1, 1),),
    2: ((2, 0), (0, 2)),
    3: ((2, 0), (1, 1), (0, 2)),
    4: ((0, 0), (2, 0), (0, 2), (2, 2)),
    5: ((0, 0), (2, 0), (1, 1), (0, 2), (2, 2)),
    6: ((0, 0), (2, 0), (0, 1), (2, 1), (0, 2), (2, 2)),
}


def chance(seed: int | None = None) -> Random:
    """A random generator: the operating system's or, with a seed, a repeatable one."""
    return SystemRandom() if seed is None else Random(seed)


def falling(rng: Random) -> Iterator[int]:
    """An endless stream of random faces. A throw takes as many as it needs."""
    while True:
        yield rng.randint(1, 6)


@dataclass(frozen=True)
class Throw:
    """The dice as they lie. ``number`` is 1 for a turn's first throw.

    New faces go to the dice in the order of the layout's colours.
    """

    faces: Mapping[str, int]
    rerolls_left: int
    number: int = 1
    kept: tuple[str, ...] = field(default=(), compare=False, repr=False)  # not thrown again

    @classmethod
    def first(cls, layout: Layout, faces: Iterable[int]) -> "Throw":
        return cls(dict(zip(layout.colour_ids, faces, strict=False)), layout.rerolls)

    @property
    def locked(self) -> tuple[str, ...]:
        return tuple(colour for colour, face in self.faces.items() if face == LOCKING_FACE)

    @property
    def unlocked(self) -> tuple[str, ...]:
        return tuple(colour for colour in self.faces if colour not in self.locked)

    @property
    def can_reroll(self) -> bool:
        return self.rerolls_left > 0 and len(self.locked) < len(self.faces)

    def again(self, faces: Iterable[int]) -> "Throw":
        """Every die but the 1s, thrown again to these faces."""
        if not self.can_reroll:
            reason = "game.all_locked" if self.rerolls_left else "game.no_rerolls_left"
            raise IllegalMove(msg(reason))
        new = dict(zip(self.unlocked, faces, strict=False))
        return Throw({**self.faces, **new}, self.rerolls_left - 1, self.number + 1, self.locked)

    def reroll(self, rng: Random) -> "Throw":
        return self.again(falling(rng))
