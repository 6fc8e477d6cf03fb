"""Setting, unsetting, adding and removing rules: in a variant, as a file is loaded, and in a copy of its text."""

import random
import re

import pytest

import rulekit
from rulekit import RulekitError, VariantError, load, loads
from rulekit.format.addresses import Addresses
from rulekit.format.catalog import shipped
from rulekit.format.load import parsed
from rulekit.format.rewrite import rewrite
from tests.format.samples import edited, source

STREET = '<deal to="board" up="1"/><bet/>'
FIRST_BET = '<deal to="players" down="2"/>\n    <bet/>'
FLOP = '<deal name="flop" to="board" burn="1" up="3"/>'
RIVER = '<deal name="river" to="board" burn="1" up="1"/>'


def comments(text):
    return re.findall("<!--.*?-->", text, re.DOTALL)


@pytest.mark.parametrize(
    ("name", "wanted", "edits"),
    [
        ("house", {"add": {"turn": "<double/>"}}, ["<stand/>", "<stand/>\n      <double/>"]),
        ("house", {"add": {"Before  Hit": "<Split/>"}}, ["<hit/>", "<split/>\n      <hit/>"]),
        ("house", {"remove": ["peek"]}, ["\n    <peek/>", ""]),
        ("house", {"remove": "peek"}, ["\n    <peek/>", ""]),
        ("house", {"changes": {"deck.copies": None}}, [' copies="unlimited"', ""]),
        ("house", {"changes": {"wild.cards": None, "dealer.name": None}, "remove": ["betting"]}, []),
        ("house", {"add": {"turn": ""}, "remove": []}, []),
        (
            "house",
            {"add": {"turn": "<double/>"}, "changes": {"double.total": "9-11"}},
            ["<stand/>", '<stand/>\n      <double total="9-11"/>'],
        ),
        (
            "house",
            {"add": {"after deal:2": "<insurance/>"}},
            ['down="1" up="1"/>', 'down="1" up="1"/>\n    <insurance/>'],
        ),
        (
            "house",
            {"add": {"before peek": "<insurance/>"}},
            ['down="1" up="1"/>', 'down="1" up="1"/>\n    <insurance/>'],
        ),
        (
            "house",
            {"add": {"after hit": '<hit total="4-16"/>'}, "remove": ["hit"]},
            ["<hit/>", '<hit total="4-16"/>'],
        ),
        ("holdem", {"changes": {"bet:2.size": 4}}, [f"{FLOP}\n    <bet/>", f'{FLOP}\n    <bet size="4"/>']),
        ("holdem", {"add": {"after bet:1": STREET}}, [FIRST_BET, f"{FIRST_BET}\n    {STREET}"]),
        (
            "holdem",
            {"remove": ["bet:2", "bet:1", "bet:1"], "changes": {"bet:4.size": 4}},
            [
                *(FIRST_BET, FIRST_BET.split("\n")[0]),
                *(f"{FLOP}\n    <bet/>", FLOP),
                *(f"{RIVER}\n    <bet/>", f'{RIVER}\n    <bet size="4"/>'),
            ],
        ),
        (
            "holdem",
            {"add": {"showdown": '<share ranking="high"/>'}, "changes": {"showdown.muck": True}},
            ["<showdown/>", '<showdown muck="true">\n      <share ranking="high"/>\n    </showdown>'],
        ),
        ("holdem", {"add": {"variant": '<wild cards="2"/>'}}, ["</play>", '</play>\n  <wild cards="2"/>']),
    ],
)
def test_each_way_of_changing_is_the_same_as_editing_the_file(name, wanted, edits):
    by_hand = edited(source(name), *edits) if edits else source(name)
    assert rewrite(source(name), **wanted) == by_hand
    assert load(name, **wanted) == load(name).changed(**wanted) == loads(by_hand)


def test_an_element_that_the_file_leaves_out_is_created_for_what_is_added():
    suits = "".join(f'<suit name="{name}" letter="{name[0]}"/>' for name in ("red", "green", "blue"))
    wanted = {"add": {"deck": suits}, "changes": {"deck.copies": 2}}
    variant = load("holdem").changed(**wanted)
    assert len(variant.deck.cards) == 78
    assert loads(rewrite(source("holdem"), **wanted)) == variant


def test_a_side_bet_is_meant_before_a_row_of_the_same_name():
    bet = '<side-bet name="Pair"><pay name="pair" pair="true" odds="5:1"/></side-bet>'
    assert load().changed(add={"after wager": bet}).changed(remove=["pair"]) == load()


def test_a_name_counts_before_the_words_of_a_place():
    variant = load().changed({"turn.name": "after hit"}).changed(add={"after hit": "<double/>"})
    assert variant == load().changed({"turn.name": "after hit"}, add={"turn": "<double/>"})


def test_the_steps_of_play_are_numbered_first_wherever_a_trigger_stands():
    variant = load("baseball").changed({"deal:1.name": "first"})
    assert next(step for step in variant.steps if step.tag == "deal").name == "first"


def test_a_comment_beside_an_element_and_a_file_of_one_line_are_kept():
    text = edited(source("house"), "<hit/>", "<hit/> <!-- a <card/> -->")
    wanted = {"add": {"after hit": "<hit/>", "before stand": "<double/>", "turn": "<split/>"}, "remove": ["hit"]}
    assert "<turn>\n      <!-- a <card/> -->\n      <hit/>\n      <double/>\n      <stand/>" in rewrite(text, **wanted)
    one_line = " ".join(text.split())
    assert loads(rewrite(one_line, **wanted)) == load(**wanted)
    assert comments(rewrite(one_line, **wanted)) == comments(one_line)


@pytest.mark.parametrize(
    ("wanted", "message"),
    [
        ({"changes": {"bet.size": 4}}, "4 elements match; choose `bet:1`, `bet:2`, `bet:3` or `bet:4`"),
        ({"changes": {"bet:5.size": 4}}, "the game has 4 `<bet>` elements; choose from `bet:1` to `bet:4`"),
        ({"changes": {"bet:0.size": 4}}, "choose from `bet:1` to `bet:4`"),
        ({"changes": {"bet:2.size": 4}, "remove": ["bet:2"]}, "that element is removed"),
        ({"changes": {"blinds.amounts": None}}, "`<blinds>` needs `amounts"),
        ({"changes": {"flop.up": "x"}}, "(set by `flop.up=x`)"),
        ({"changes": {"bet:2.size": 10, "betting.max-raise": 5}}, "is above `max-raise`"),
        ({"changes": {"blinds.name": "b"}, "add": {"after blinds": '<blinds amounts="1"/>'}}, "its own `name`"),
        ({"remove": ["rivr"]}, "did you mean `river`?"),
        ({"remove": [""]}, "`bet:1` to `bet:4`"),
        ({"remove": ["variant"]}, "the whole game"),
        ({"remove": ["wild"]}, "no wild cards"),
        ({"remove": ["play"]}, "there is no `<play>`"),
        ({"remove": ["showdown"]}, "`<showdown"),
        ({"add": {"after flop": "bet"}}, "such as `<bet/>`"),
        ({"add": {"after flop": "<bet>"}}, "`<bet>` is not closed"),
        ({"add": {"after flop": "<bet"}}, "not finished"),
        ({"add": {"after flop": "</bet>"}}, "no start tag"),
        ({"add": {"after flop": "<bet size=4/>"}}, "straight quotes"),
        ({"add": {"after flop": "<!DOCTYPE x>"}}, "DOCTYPE"),
        ({"add": {"after flop": ["<bet/>"]}}, "one text"),
        ({"add": {"after flop": "<bet/>" * 990}}, "at most 1,000 elements"),
        ({"add": {"after flop": "<bett/>"}}, "did you mean `<bet>`? (in `<bett/>`, added at `after flop`)"),
        ({"add": {"after flop": '<bet size="x"/>'}}, "added at `after flop`"),
        ({"add": {"flop": "<bet/>"}}, "belongs inside"),
        ({"add": {"variant": "<table/>"}}, "there is already a `<table>`; merge"),
        ({"add": {"after variant": "<wild/>"}}, "add it at `variant`"),
        ({"add": {"showdown": "<share/>"}, "remove": ["showdown"]}, "inside an element that is removed"),
    ],
)
def test_a_bad_change_says_why_and_cites_no_line(wanted, message):
    with pytest.raises(VariantError) as raised:
        load("holdem").changed(**wanted)
    assert message in str(raised.value)
    assert not re.search(r"\blines? (\d|None)|<added", str(raised.value))
    assert {(problem.line, problem.source) for problem in raised.value.problems} == {(None, "")}


def test_a_problem_that_a_change_causes_elsewhere_names_its_element():
    with pytest.raises(VariantError, match=r"last step.*\(in `settle`\)"):
        load().changed(add={"play": "<insurance/>"})


@pytest.mark.parametrize("wanted", [{"add": "<bet/>"}, {"remove": 3}, {"remove": {"a": 1}}, {"changes": ["a.b=1"]}])
def test_arguments_of_the_wrong_kind_are_refused(wanted):
    with pytest.raises(RulekitError, match="such as"):
        load().changed(**wanted)


def outcome(make, *arguments, **wanted):
    try:
        return make(*arguments, **wanted)
    except VariantError:
        return None


@pytest.mark.long
def test_the_three_ways_agree_on_random_changes_to_every_game():
    luck = random.Random(1)
    played = 0
    for name in shipped():
        variant = load(name)
        text = source(name)
        assert variant.changed() == variant
        root, _, _ = parsed(rulekit.dumps(variant), name)
        addresses = [(node, address) for node, address in Addresses(root).of_each().items() if node is not root]
        for node, address in luck.sample(addresses, 3):
            copy = node.opening if node.opening.endswith("/>") else ""
            wanted = {"remove": [address], "add": {f"{luck.choice(['before', 'after'])} {address}": copy}}
            changed = outcome(variant.changed, **wanted)
            assert outcome(load, name, **wanted) == changed, (name, wanted)
            if changed:
                assert loads(rewrite(text, **wanted)) == changed, (name, wanted)
                played += 1
            if changed and copy:
                assert changed == variant
                assert comments(rewrite(text, **wanted)) == comments(text)
    assert played > len(shipped())
