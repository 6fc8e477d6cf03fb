import random
import re
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rulekit
from rulekit.format.catalog import shipped
from rulekit.format.describe import describe
from rulekit.format.load import review
from tests.format.samples import FORMAT_1, source
from tests.invariants import play_checked, play_out
from tests.strategies import dealer_files, generators, mutate, pot_files


def check_whole(variant, rng):
    text = rulekit.dumps(variant)
    again = rulekit.loads(text)
    assert (again, hash(again), rulekit.dumps(again)) == (variant, hash(variant), text)
    assert all(line for section in describe(variant) for line in section.lines)
    stacks = [variant.table.chip * rng.choice([1, 3, 20, 200]) for _ in range(rng.choice(variant.seats))]
    play_checked(rulekit.Game(variant, stacks=stacks, seed=rng.getrandbits(32)), rng)


@pytest.mark.parametrize("files", [dealer_files, pot_files])
@settings(max_examples=80)
@given(data=st.data(), rng=generators())
def test_a_generated_variant_survives_a_round_trip_and_plays(files, data, rng):
    check_whole(rulekit.loads(data.draw(files())), rng)


@settings(max_examples=400)
@given(text=st.sampled_from(list(shipped())).map(source) | dealer_files() | pot_files(), rng=generators())
def test_a_mutated_file_plays_or_is_refused(text, rng):
    try:
        variant = rulekit.loads(mutate(text, rng))
    except rulekit.VariantError as error:
        assert error.problems and all(problem.message for problem in error.problems)
    else:
        check_whole(variant, rng)


@given(st.binary(max_size=60) | st.text(max_size=60))
def test_review_never_raises(data):
    assert review(data).problems


@pytest.mark.parametrize("path", FORMAT_1, ids=lambda path: path.stem)
def test_files_of_format_1_still_open_and_play(path):
    check_whole(rulekit.load(path), random.Random(1))


@settings(max_examples=25)
@given(text=dealer_files(), rng=generators())
def test_a_row_that_is_said_never_to_match_never_pays(text, rng):
    number = count()
    text = re.sub("<pay", lambda _: f'<pay name="row {next(number)}"', text)
    variant, _, warnings = review(text)
    never = {re.search(r"row \d+", warning.source)[0] for warning in warnings if "never match" in warning.message}
    table = rulekit.Table(variant, seed=1, rebuy=True)
    for _ in range(100):
        assert never.isdisjoint(event.text for event in play_out(table.deal(), rng).events)
