import random
from fractions import Fraction

import pytest

import rulekit
from rulekit.format.catalog import shipped
from tests.invariants import play_checked


@pytest.mark.parametrize("name", shipped())
def test_random_play_keeps_every_invariant_at_every_seat_count(name):
    variant, rng = rulekit.load(name), random.Random(name)
    for seats in variant.seats:
        # A table of short stacks, and then one at which they meet deep ones.
        for more in ([], [200, 1000, 1000]):
            stacks = [
                rng.choice(
                    [
                        rng.randint(1, 6),
                        rng.randint(1, 60),
                        rng.randint(20, 60),
                        Fraction(rng.choice([1, 25]), 2),
                        *more,
                    ]
                )
                for _ in range(seats)
            ]
            play_checked(rulekit.Game(variant, stacks=stacks, seed=rng.getrandbits(32)), rng)
