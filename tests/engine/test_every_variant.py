import random
from fractions import Fraction
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rulekit
from rulekit.format.catalog import shipped
from tests.invariants import play_checked

load = cache(rulekit.load)
STACKS = st.one_of(st.integers(1, 6), st.integers(1, 60), st.sampled_from([Fraction(1, 2), Fraction(25, 2), 200, 1000]))


@pytest.mark.parametrize("name", shipped())
@settings(max_examples=6)
@given(seed=st.integers(0, 2**32), stacks=st.lists(STACKS, min_size=10, max_size=10))
def test_random_play_keeps_every_invariant_at_every_seat_count(name, seed, stacks):
    variant = load(name)
    for seats in variant.seats:
        game = rulekit.Game(variant, stacks=(stacks * seats)[:seats], seed=seed + seats)
        play_checked(game, random.Random(seed))
