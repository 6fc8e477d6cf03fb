"""Holds the manual's page on Python to the code: its examples, and its lists of events, actions and members."""

import ast
import doctest
import random
import re
from collections import defaultdict
from importlib import import_module
from pathlib import Path

import pytest

import rulekit
from rulekit.core.actions import random_action
from rulekit.steps.registry import STEPS, is_built_in
from tests.playthroughs.recorder import FILES

ROOT = Path(__file__).parents[2]
PAGE = ROOT / "docs" / "python.md"
# The calls whose first or second argument is the kind of an event.
PLACE_OF_KIND = {"log": 0, "Event": 0, "log_paid": 1}
# The page explains these once, for every kind.
COMMON_FIELDS = {"kind", "seat", "hand", "board", "down"}


def section(heading):
    """The text under a heading of the reference, with its subsections."""
    return re.search(rf"^### {heading}\n(.*?)(?=^### |\Z)", PAGE.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)[
        1
    ]


def quoted(text):
    return set(re.findall(r"`([\w-]+)[`(]", text))


def rows(text):
    """For each row of the tables in a text, the names in its first cell and those in its second."""
    return [
        (quoted(names), quoted(meaning)) for names, meaning in re.findall(r"^\| (`.*?) \| (.*) \|$", text, re.MULTILINE)
    ]


def listed(text):
    return {name for names, _ in rows(text) for name in names}


def kinds_meant(kind, module, around):
    """What the kind in a call can be, given the nodes around the call. It fails on any that it cannot follow."""
    match kind:
        case ast.Constant():
            return {kind.value}
        case ast.IfExp():
            return kinds_meant(kind.body, module, around) | kinds_meant(kind.orelse, module, around)
        case ast.Name(id=constant) if constant.isupper():
            return {getattr(module, constant)}
        case ast.Name(id="name") | ast.Attribute(value=ast.Name(id="option"), attr="name"):
            (step,) = [node for node in around if isinstance(node, ast.ClassDef)]
            return {action.name for action in getattr(module, step.name).actions}
        case ast.Name(id="kind"):
            match around[-1]:
                case ast.FunctionDef(name="log_paid"):
                    return set()
                case ast.For(iter=ast.Tuple(elts=pairs)):
                    return {pair.elts[0].value for pair in pairs}
    raise AssertionError(f"cannot tell which kinds of event {module.__name__} logs at line {kind.lineno}")


def kinds_logged(node, module, around=()):
    """The kinds of event that some source can log."""
    kinds = set()
    if isinstance(node, ast.Call):
        called = ast.unparse(node.func).rpartition(".")[2]
        if called in PLACE_OF_KIND:
            kinds = kinds_meant(node.args[PLACE_OF_KIND[called]], module, around)
    if isinstance(node, ast.ClassDef | ast.FunctionDef | ast.For):
        around = (*around, node)
    return kinds.union(*(kinds_logged(child, module, around) for child in ast.iter_child_nodes(node)))


def random_events(variant, seed):
    """The events of a random round at short stacks, as the game and its first seat have them."""
    choices = random.Random(seed)
    seats = choices.choice(variant.seats[:4])
    stacks = [variant.table.stack // choices.choice([1, 1, 10]) or 1 for _ in range(seats)]
    game = rulekit.Game(variant, stacks=stacks, seed=seed)
    while not game.over:
        options = [option for option in game.options if option.name != "fold" or choices.random() < 0.3]
        game.act(random_action(choices.choice(options or game.options), choices.randrange))
    return [*game.events, *game.view(0).events]


@pytest.mark.long
def test_the_examples_run_as_shown():
    result = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert result.attempted > 0
    assert result.failed == 0


def test_the_chat_bot_deals_blackjack_too_and_refuses_a_move_in_words():
    examples = doctest.DocTestParser().get_examples(PAGE.read_text(encoding="utf-8"))
    (source,) = [example.source for example in examples if example.source.startswith("def on_message")]
    names = {"rulekit": rulekit}
    exec(source, names)
    on_message = names["on_message"]
    saved = rulekit.Table(rulekit.load("house"), ["North"], cards="T 9 7 T").to_json()
    saved, _ = on_message(saved, "North", "bet 20")
    unchanged, refusal = on_message(saved, "North", "double")
    assert unchanged == saved
    assert "you may hit" in refusal
    saved, _ = on_message(saved, "North", "s")
    assert rulekit.Table.from_json(saved).winnings == [20]


@pytest.mark.long
def test_the_page_lists_every_kind_of_event_that_is_logged_and_no_other():
    logged = set()
    for package in ("core", "steps", "engine"):
        for file in (ROOT / "rulekit" / package).glob("[a-z]*.py"):
            module = import_module(f"rulekit.{package}.{file.stem}")
            logged |= kinds_logged(ast.parse(file.read_text(encoding="utf-8")), module)
    assert listed(section("Events")) == logged


@pytest.mark.long
def test_the_page_explains_every_field_that_random_rounds_fill_in():
    explained = defaultdict(set)
    for part in section("Events").split("\n#### ")[1:]:
        introduction = quoted(part.partition("|")[0])
        for kinds, fields in rows(part):
            for kind in kinds:
                explained[kind] |= COMMON_FIELDS | introduction | fields

    filled = set()
    for variant in map(rulekit.load, FILES.values()):
        for seed in range(25):
            for event in random_events(variant, seed):
                blank = rulekit.Event(event.kind)
                filled |= {(event.kind, name) for name in event._fields if getattr(event, name) != getattr(blank, name)}
    assert {name for _, name in filled} == set(rulekit.Event._fields) - {"kind"}
    assert sorted((kind, name) for kind, name in filled if name not in explained[kind]) == []


def test_the_page_lists_every_action_and_no_other():
    offered = {action.name for step in STEPS.values() if is_built_in(step) for action in step.actions}
    actions, _, _ = section("Actions").partition("An `Option`")
    assert listed(actions) == offered


@pytest.mark.parametrize(
    ("kind", "heading"), [("Game", "Game"), ("Table", "Table"), ("View", "Views"), ("HandView", "Views")]
)
def test_the_page_lists_every_promised_member(kind, heading):
    promises = Path(__file__).with_name("promises.txt").read_text(encoding="utf-8")
    promised = set(re.findall(rf"^python {kind}\.(\w+)", promises, re.MULTILINE))
    # Saving has a section of its own.
    assert promised - listed(section(heading).replace(f"`{kind}.", "`")) - {"to_json", "from_json"} == set()
    assert promised
