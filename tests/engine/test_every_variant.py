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


@pytest.mark.long
@pytest.mark.parametrize("name", shipped())
def test_the_invariants_hold_over_several_rounds_with_saves_between(name):
    variant = rulekit.load(name)
    rng = random.Random(name)
    for seats in variant.seats:
        stacks = [rng.choice([rng.randint(2, 9), rng.randint(40, 99), variant.table.stack]) for _ in range(seats)]
        table = rulekit.Table(variant, seats, stacks=stacks, seed=rng.getrandbits(32))
        while table.can_deal and table.rounds < 3:
            game = play_checked(table.deal(), rng)
            saved = rulekit.Table.from_json(table.to_json())
            assert (saved.stacks, saved.carried, saved.game.events) == (table.stacks, table.carried, game.events)
            if variant.for_pot:
                assert sum(saved.stacks) + saved.carried == sum(stacks)
            table = saved
