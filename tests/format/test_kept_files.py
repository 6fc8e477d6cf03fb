"""Variant files and schedules of format 1 keep their meaning. The files are never changed, only added to."""

import pytest
from lxml import etree

import rulekit
from rulekit.format.schema import elements, elements_of
from rulekit.rules.schedule import ScheduleRules
from rulekit.steps.registry import STEPS, is_built_in
from tests.engine.pot_games import amounts, play
from tests.format.samples import FORMAT_1, ROOT

FOLDER = ROOT / "tests/fixtures/format-1"


def words_in(paths):
    """The tags and the names of attributes that some files use."""
    nodes = [node for path in paths for node in etree.parse(path).iter(etree.Element)]
    return {node.tag for node in nodes}, {name for node in nodes for name in node.attrib}


def test_the_files_use_every_element_and_every_name_of_an_attribute():
    from_outside = {tag for tag, step in STEPS.items() if not is_built_in(step)}
    for declared, paths in ((elements(), FORMAT_1), (elements_of(ScheduleRules), FOLDER.glob("schedule*.xml"))):
        built_in = [element for tag, element in declared.items() if tag not in from_outside]
        tags, attributes = words_in(paths)
        assert {element.tag for element in built_in} - tags == set()
        assert {name for element in built_in for name in element.attributes} - attributes <= {"name"}


@pytest.mark.parametrize(
    ("kind", "cards", "script", "payoffs"),
    [
        # Seven-deuce wins a pot of 16 and two bounties of 3. The kings pay 5 to the next pot.
        (
            "card-room",
            "7s Ks Qs 2h Kd Jd  7h 7d 3c 9c 4s",
            "straddle, call, call, check, stay, stay, stay, check, raise 2, fold, call, check, check",
            [16, -14, -7],
        ),
        # Threes beat aces, and the show costs three times the stake of 2.
        ("brag", "3s As 3h Ah 3d Ad", "raise 2, show", [7, -7]),
        # The side bets win 45, 30 and 40 on the first cards, and the new hand wins 20 by a margin of 3.
        (
            "selecting",
            "Qh 7h 7c Qh Ts Td",
            "wager 10, side-bet 5, side-bet 5, side-bet 5, check, check, replace, stand",
            [135],
        ),
        # Two new cards cost 30, and their 5 beats the dealer's 12.
        ("repeating", "Ks 9s 2s 3s 4s 8s", "wager 10, discard Ks 9s", [-20]),
        # Both parts win, for 9, and the royal flush earns a bonus of 20.
        ("setting", "As Ks Qs Js Ts 9h 9d  2c 3d 5h 7c 8d Jc Qd", "wager 10, set 9h 9d", [29]),
    ],
)
def test_a_round_pays_what_it_always_has(kind, cards, script, payoffs):
    variant = rulekit.load(FOLDER / f"variants/every-{kind}-attribute.xml")
    game = play(rulekit.Game(variant, len(payoffs), cards=cards), script)
    assert (game.over, game.payoffs) == (True, payoffs)


def test_a_tournament_has_the_levels_entries_and_prizes_of_its_file():
    table = rulekit.Table(rulekit.load_schedule(FOLDER / "schedule-with-prizes.xml"), 2, seed=1)
    stakes = []
    for _ in range(4):
        game = play(table.deal(), "fold")
        stakes.append([max((chips for _, chips in amounts(game, kind)), default=0) for kind in ("blind", "ante")])
    assert stakes == [[10, 0], [20, 2], [20, 2], [50, 5]]
    assert list(table.prizes) == [28, 12]
    with pytest.raises(rulekit.RulekitError, match="entry"):
        table.join("West")
