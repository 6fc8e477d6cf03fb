"""Levels as tournaments publish them."""

import time
from pathlib import Path

import pytest

import rulekit
from rulekit import Table
from rulekit.engine.standings import forced_bets_of, next_level
from rulekit.format.catalog import shipped
from rulekit.format.scaling import at_level, odd_stake
from rulekit.format.schedules import describe_schedule, read_schedule, review_schedule
from rulekit.format.write import schedule_text
from rulekit.rules.schedule import Level
from rulekit.steps.bet import Bet
from tests.engine.test_schedules import ONE, passively, schedule

TOURNAMENT = 'tournament="true"'
DEEP = '<table stack="100000"/>'


def levels(inside, more='rounds="1"'):
    return f"<levels {more}>{inside}</levels>"


def paid(game, kind):
    return [event.amount for event in game.events if event.kind == kind]


def first_round(variant, level, times=1):
    games = f'<games><game variant="game" times="{times}"/></games>'
    rules = read_schedule(schedule(DEEP + games + levels(level)), lambda _: variant)
    return Table(rules, 3, seed=1).deal()


def changed(name, old, new):
    return rulekit.loads(rulekit.dumps(rulekit.load(name)).replace(old, new))


def sizes(variant):
    return [bet.terms(variant).size for bet in variant.rules_of(Bet)]


@pytest.mark.parametrize(("more", "after"), [("", [[40, 75]] * 3), (TOURNAMENT, [[80, 150], [80, 150], [160, 300]])])
def test_each_level_has_its_own_blinds_ante_and_length_through_saves(more, after):
    structure = levels('<level blinds="25 50"/><level blinds="40 75" ante="5" rounds="2"/>')
    table = Table(read_schedule(schedule(DEEP + ONE + structure, more)), 3, seed=1)
    games = []
    for _ in range(6):
        games.append(passively(table.deal()))
        table = Table.from_json(table.to_json())
    assert [paid(game, "blind") for game in games] == [[25, 50], [40, 75], [40, 75], *after]
    assert [paid(game, "ante") for game in games[:3]] == [[], [5, 5, 5], [5, 5, 5]]
    assert sizes(games[1].variant) == [75] * 4


def test_levels_by_the_clock_tell_the_next_one(monkeypatch):
    now = [1000.0]
    monkeypatch.setattr(time, "time", lambda: now[0])
    structure = '<level blinds="1 2"/><level blinds="2 4" minutes="5"/><level blinds="5 10" ante="1"/>'
    table = Table(read_schedule(schedule(ONE + levels(structure, 'minutes="10"'))), 3)
    passively(table.deal())
    now[0] += 599
    coming = next_level(table)
    assert (coming.number, forced_bets_of(coming.variant), coming.rounds, coming.seconds) == (2, "blinds 2/4", None, 1)
    now[0] += 1
    passively(table.deal())
    coming = next_level(table)
    assert (table.level, forced_bets_of(coming.variant), coming.seconds) == (2, "blinds 5/10, ante 1", 300)
    now[0] += 9000
    passively(table.deal())
    assert (table.level, next_level(table)) == (3, None)


def test_fixed_bets_keep_their_proportion_to_the_big_blind():
    game = first_round(rulekit.load("limit-holdem"), '<level blinds="30 100"/>')
    assert (paid(game, "blind"), sizes(game.variant)) == ([30, 100], [100, 100, 200, 200])


@pytest.mark.parametrize(
    ("level", "ante", "bring_in", "small_bet"),
    [
        ('blinds="50 100"', 25, 50, 100),
        ('blinds="50 100" ante="10"', 10, 50, 100),
        ('blinds="15 30"', 7, 15, 30),
        ('blinds="1 2"', 1, 1, 2),
        ('ante="10"', 10, 20, 40),
    ],
)
def test_in_a_game_with_no_blinds_the_small_bet_stands_for_the_big_blind(level, ante, bring_in, small_bet):
    game = first_round(rulekit.load("seven-card-stud"), f"<level {level}/>")
    assert (paid(game, "ante"), paid(game, "blind"), game.options[0].cost) == ([ante] * 3, [], bring_in)
    assert sizes(game.variant) == [small_bet] * 2 + [2 * small_bet] * 3


def test_a_big_blinds_ante_stays_with_the_big_blind_and_a_level_with_no_ante_has_none():
    variant = changed("holdem", "<blinds", '<ante amounts="0 2"/><blinds')
    game = first_round(variant, '<level blinds="50 100" ante="100"/>')
    assert [(event.seat, event.amount) for event in game.events if event.kind == "ante"] == [(1, 100)]
    assert paid(first_round(variant, '<level blinds="50 100"/>'), "ante") == []


def test_a_third_blind_keeps_its_proportion_and_a_games_times_multiplies_the_level():
    variant = changed("holdem", 'amounts="1 2"', 'amounts="1 2 4"')
    game = first_round(variant, '<level blinds="10 30" ante="4"/>', times=0.5)
    assert (paid(game, "blind"), paid(game, "ante")) == ([5, 15, 30], [2, 2, 2])


@pytest.mark.long
def test_every_shipped_game_for_a_pot_can_be_played_at_a_level():
    for variant in filter(lambda variant: variant.for_pot, map(rulekit.load, shipped())):
        raised = rulekit.loads(rulekit.dumps(at_level(variant, Level(blinds=(15, 35), ante=3), 1)))
        game = passively(rulekit.Game(raised, seed=1))
        assert (odd_stake(raised), set(paid(game, "ante"))) == (None, {3}), variant.title


def test_a_structure_is_read_as_a_sheet_prints_it_and_written_back_tidily():
    structure = '<Level Blinds="25/50" ante="-"/><level blinds="50 - 100" ante="10" minutes="7.5 min"/>'
    typed = DEEP + ONE + levels(structure, 'minutes="10 minutes"') + '<prizes buy-in="$12.50" shares="70% / 30%"/>'
    read = read_schedule(schedule(typed, TOURNAMENT + ' late-entry="Level 2" re-entries="2"'))
    assert describe_schedule(read)[2:] == [
        "Level 1: blinds 25/50, for 10 min.",
        "Level 2: blinds 50/100, ante 10, for 7.5 min.",
        "Any other stakes keep their proportion to those. After the last level they all go on doubling.",
        "Until level 2 is over, players may join, and each may enter again up to 2 times."
        " A player with no chips is out, and the last one left wins.",
        "Each entry costs 12.50. The first 2 places win 70% and 30% of that money.",
    ]
    assert read_schedule(schedule_text(read.rules)) == read


LEVEL = '<level blinds="1 2"/>'
PRIZES = '<prizes buy-in="20" shares="60 40"/>'
SOUND = ONE + levels(LEVEL)
REFUSED = [
    ("`<level>` belongs inside `<levels>`", schedule(ONE + LEVEL)),
    ("needs `times=", schedule(ONE + levels(""))),
    ("`times` or `<level>` elements, not both", schedule(ONE + levels(LEVEL, 'rounds="1" times="1"'))),
    ("give this level's length", schedule(ONE + levels(LEVEL, ""))),
    ("of every level as `minutes`", schedule(ONE + levels(LEVEL + '<level blinds="2 4" minutes="5"/>'))),
    ("a level needs `blinds=", schedule(ONE + levels("<level/>"))),
    ("so each level needs them", schedule(ONE + levels('<level ante="1"/>'))),
    ("from the smallest to the largest", schedule(ONE + levels('<level blinds="50 25"/>'))),
    ("`blinds`: write numbers above 0", schedule(ONE + levels('<level blinds="lots"/>'))),
    ("at most 100 levels", schedule(ONE + levels(LEVEL * 101))),
    ("give the levels as `times`", schedule(SOUND.replace("holdem", "house"))),
    ("at the stakes of level 2", schedule(ONE + levels(LEVEL + '<level blinds="1 900000000000"/>'))),
    ("only a tournament has prizes", schedule(SOUND + PRIZES)),
    ("only a tournament has `late-entry`", schedule(SOUND, 'late-entry="1"')),
    ("ends with a level, and there are none", schedule(ONE, TOURNAMENT + ' re-entries="1"')),
    ("`<prizes>` needs `shares", schedule(SOUND + '<prizes buy-in="5"/>', TOURNAMENT)),
    ("two digits after the point", schedule(SOUND + PRIZES.replace("20", "0.125"), TOURNAMENT)),
]


@pytest.mark.parametrize(("message", "text"), REFUSED, ids=[message for message, _ in REFUSED])
def test_one_mistake_in_a_structure_is_refused_with_one_message(message, text):
    (problem,) = review_schedule(text).problems
    assert message in problem.message


def test_a_very_large_table_pays_at_most_four_places():
    text = schedule(SOUND + PRIZES.replace("60 40", "40 25 15 10 10"), TOURNAMENT)
    (problem,) = review_schedule(text, lambda _: changed("holdem", "2-10", "2-20")).problems
    assert "at most 4 places" in problem.message


DOUBTED = [
    ("lower than the one before", schedule(ONE + levels('<level blinds="2 4"/>' + LEVEL))),
    ("a stake of 0.5", schedule(ONE + levels('<level blinds="0.5 1"/>'))),
    ("add up to 90", schedule(SOUND + PRIZES.replace("40", "30"), TOURNAMENT)),
    ("more than the one above it", schedule(SOUND + PRIZES.replace("60 40", "40 60"), TOURNAMENT)),
    ("at most 2 can play", schedule('<table seats="2"/>' + SOUND + PRIZES.replace("40", "30 10"), TOURNAMENT)),
    ("the last that is given is 1", schedule(SOUND, TOURNAMENT + ' late-entry="30"')),
    ("only in the first level", schedule(SOUND, TOURNAMENT + ' re-entries="1"')),
]


@pytest.mark.parametrize(("message", "text"), DOUBTED, ids=[message for message, _ in DOUBTED])
def test_what_was_probably_not_meant_gets_one_warning(message, text):
    _, problems, (warning,) = review_schedule(text)
    assert (problems, message in warning.message) == ((), True)


def test_the_structure_in_the_manual_loads_with_no_warning():
    page = (Path(__file__).parents[2] / "docs/schedules.md").read_text(encoding="utf-8")
    read, problems, warnings = review_schedule(page.split("```xml")[2].split("```")[0])
    assert (read.title, problems, warnings) == ("Monthly Game", (), ())


def test_a_straddle_a_bounty_and_the_stakes_of_other_games_keep_their_proportion():
    level = '<level blinds="25 50"/>'
    texts = {name: rulekit.dumps(first_round(rulekit.load(name), level).variant) for name in ("home-holdem", "guts")}
    assert 'amounts="25 50" straddle="100"' in texts["home-holdem"]
    assert 'holding="7 2" amount="250"' in texts["home-holdem"]
    assert '<ante amount="50"/>' in texts["guts"]
    assert 'max-loss="2500"' in texts["guts"]


@pytest.mark.parametrize("typed", ["1,000/2,000", "$1000/$2000", "1000 2000"])
def test_large_blinds_may_be_typed_as_they_are_printed(typed):
    read = read_schedule(schedule(DEEP + ONE + levels(f'<level blinds="{typed}"/>')))
    assert read.rules.levels.structure[0].blinds == (1000, 2000)


@pytest.mark.parametrize("typed", ["100/200/200", "25/50/5"])
def test_an_ante_that_is_typed_after_the_blinds_is_not_taken_for_a_third(typed):
    with pytest.raises(rulekit.VariantError, match="give an ante as"):
        read_schedule(schedule(DEEP + ONE + levels(f'<level blinds="{typed}"/>')))
