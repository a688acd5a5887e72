from collections import Counter
from dataclasses import replace
from random import Random, SystemRandom

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheetgen import IllegalMove
from sheetgen.game import CLASSIC, Throw, chance, falling
from sheetgen.game.roller import Roller


@given(st.integers(), st.integers(0, 5))
def test_a_1_stays_locked_for_the_rest_of_the_turn(seed, rerolls):
    rng = Random(seed)
    throw = Throw.first(replace(CLASSIC, rerolls=rerolls), falling(rng))
    while throw.can_reroll:
        ones = {colour for colour, face in throw.faces.items() if face == 1}
        throw = throw.reroll(rng)
        assert ones <= set(throw.locked)
        assert set(throw.faces.values()) <= {1, 2, 3, 4, 5, 6}
    assert throw.number + throw.rerolls_left == rerolls + 1
    assert throw.rerolls_left == 0 or len(throw.locked) == 6


def test_a_reroll_takes_every_unlocked_die():
    throw = Throw(dict(zip(CLASSIC.colour_ids, [6, 1, 2, 3, 1, 4], strict=True)), 2)
    assert list(throw.again([5] * 4).faces.values()) == [5, 1, 5, 5, 1, 5]
    assert (throw.kept, throw.again([1] * 4).kept) == ((), ("blue", "green"))


@pytest.mark.parametrize(("face", "left", "reason"), [(3, 0, "No rerolls"), (1, 2, "All six")])
def test_a_forbidden_reroll_is_refused_with_its_reason(face, left, reason):
    with pytest.raises(IllegalMove, match=reason):
        Throw(dict.fromkeys(CLASSIC.colour_ids, face), left).reroll(Random(0))


def test_every_die_is_fair():
    rng = chance(1)
    counts = Counter(
        p for _ in range(6000) for p in Throw.first(CLASSIC, falling(rng)).faces.items()
    )
    chi_square = sum((count - 1000) ** 2 / 1000 for count in counts.values())
    assert len(counts) == 36
    assert chi_square < 59.7  # the 99.9th percentile at 30 degrees of freedom


def test_unseeded_dice_come_from_the_operating_system():
    assert isinstance(chance(), SystemRandom)
    assert not isinstance(chance(0), SystemRandom)


def test_the_dice_pass_round_the_table():
    roller = Roller(CLASSIC, Random(0), ["Ana", "Ben"])
    seen = []
    for _ in range(3):
        seen.append((roller.turn, roller.player, roller.throw.rerolls_left))
        roller.reroll()
        roller.next_turn()
    assert seen == [(1, "Ana", 2), (2, "Ben", 2), (3, "Ana", 2)]
