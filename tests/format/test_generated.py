import random
import re
from itertools import count, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

import rulekit
from rulekit.format.catalog import shipped
from rulekit.format.describe import describe
from rulekit.format.load import review
from rulekit.format.schema import elements
from tests.casino.blackjack.walking import with_early_choices
from tests.conditions import CONDITIONS
from tests.format.samples import FORMAT_1, source
from tests.invariants import play_checked, play_out
from tests.selections import with_selections
from tests.set_games import set_game
from tests.strategies import dealer_file, dealer_files, generators, mutate, pot_files, table_file, table_files, variants
from tests.table_author import table_game


def check_whole(variant, rng, seats=None):
    text = rulekit.dumps(variant)
    again = rulekit.loads(text)
    assert (again, hash(again), rulekit.dumps(again)) == (variant, hash(variant), text)
    assert all(line for section in describe(variant) for line in section.lines)
    for players in seats or [rng.choice(variant.seats)]:
        stacks = [variant.table.chip * rng.choice([1, 3, 20, 200]) for _ in range(players)]
        play_checked(rulekit.Game(variant, stacks=stacks, seed=rng.getrandbits(32)), rng)


@pytest.mark.long
@settings(max_examples=120)
@given(variant=variants(), rng=generators())
def test_a_generated_variant_survives_a_round_trip_and_plays_at_every_seat_count(variant, rng):
    check_whole(variant, rng, variant.seats)


def games_with_early_choices(rng, wanted):
    games = []
    while len(games) < wanted:
        if game := with_early_choices(rulekit.loads(dealer_file(rng)), rng):
            games.append(game)
    return games


@pytest.mark.long
def test_a_game_with_early_turns_or_a_replace_survives_a_round_trip_and_plays_at_every_seat_count():
    rng = random.Random(2)
    for variant in games_with_early_choices(rng, 12):
        check_whole(variant, rng, variant.seats)


def test_the_authors_write_every_rule_of_a_game_against_a_dealer():
    rng = random.Random(1)
    files = [table_game(rng) for _ in range(400)] + [dealer_file(rng) for _ in range(30)]
    files += [set_game(rng) for _ in range(10)]
    files += [with_selections(table_file(rng), rng) for _ in range(6)]
    files += [rulekit.dumps(game).encode() for game in games_with_early_choices(rng, 4)]
    nodes = [node for file in files for node in etree.fromstring(file).iter()]
    tags = {"wager", "side-bet", "deal", "turn", "dealer", "settle", "points", "switch", "set"}
    tags |= {child for tag in tags for child in elements()[tag].children}
    assert tags <= {node.tag for node in nodes}
    wanted = {name for tag in tags for name in elements()[tag].attributes} - {"if-short", "blind", "outward"}
    # `with_condition` puts in any condition that they do not know.
    assert wanted - set(CONDITIONS) <= {name for node in nodes for name in node.attrib}


@pytest.mark.long
@settings(max_examples=300)
@given(
    text=st.sampled_from(list(shipped())).map(source) | dealer_files() | table_files() | pot_files(), rng=generators()
)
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


@pytest.mark.parametrize(("author", "seed"), [*product([dealer_file], range(8)), *product([table_file], range(25))])
def test_a_row_that_is_said_never_to_match_never_pays(author, seed):
    number, rng = count(), random.Random(seed)
    text = re.sub("<(pay|bonus)", lambda tag: f'\n{tag[0]} name="row {next(number)}"', author(rng))
    variant, _, warnings = review(text)
    never = {re.search(r"row \d+", warning.source)[0] for warning in warnings if "never match" in warning.message}
    table = rulekit.Table(variant, seed=1, rebuy=True)
    for _ in range(50):
        assert never.isdisjoint(event.text for event in play_out(table.deal(), rng).events)
