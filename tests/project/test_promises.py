"""
Pins the public API, the commands with their JSON keys, the server's routes with their fields, and the names of games,
bots and actions, one line each in promises.txt.

A released line is never changed or removed. To add the lines of something new, run
`python -m tests.project.test_promises`.
"""

import contextlib
import dataclasses
import inspect
import io
import json
import os
import re
import tempfile
from itertools import islice
from pathlib import Path

import gymnasium
import typer

import rulekit
from rulekit import paths, steps
from rulekit.analysis import edge as edge_api
from rulekit.bots.catalog import NAMED
from rulekit.casino.counting.plays import Index
from rulekit.casino.counting.result import AtCount
from rulekit.console.app import build_app, main
from rulekit.core.zones import Seat, Zone
from rulekit.format import limits
from rulekit.format.catalog import files_in, shipped
from rulekit.format.game_groups import GROUPS
from rulekit.format.house_rules import HOUSE_RULES
from rulekit.interop import openspiel, rl
from rulekit.steps.registry import STEPS, is_built_in
from rulekit.storage.records import save_record
from rulekit.web.app import create_app
from rulekit.web.rooms.sockets import socket_routes

PINNED = Path(__file__).with_name("promises.txt")
# Members that other packages of rulekit use, and that the docs do not offer.
INSIDE = {"among", "card_class", "hand_key"}
INSIDE |= {"Edge.variant", "Hint.adds", "Schedule.rules", "SideBetRow.can_happen", "SideBetRow.stderr"}
INSIDE |= {"IllegalAction.cause", "Problem.slip", "TooLarge.cause"}
INSIDE |= {"Option.allows_together", "Option.cost_of", "SideBetRow.to_json"}
# Parameters of the same kind.
INSIDE |= {"steps.Round.log.result", "steps.Round.log.adds"}
# A field of a form that several routes share, and that this one refuses.
INSIDE |= {"route POST /api/rooms/{room}/game body.schedule"}
# JSON objects whose keys are ranks, counts or actions.
BY_NAME = (".removal", ".sweep", ".tags", ".ramp", ".chances")
STEP_MEMBERS = {
    steps.Step: "tag name family actions lines before follows once begin options act flow check describe",
    steps.SeatBySeat: "after finish",
    steps.InSecret: "reveal",
    steps.Round: "variant seats live notes players hand board deal show show_to pay discard log",
    steps.Dealt: "fewest most up",
    steps.Report: "error warn",
    Zone: "cards add remove",
    Seat: "stack",
}


def parameters(name, function):
    yield f"python {name}()"
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        if parameter.name in ("self", "source", "more") or f"{name}.{parameter.name}" in INSIDE:
            continue
        position = "keyword" if parameter.kind is parameter.KEYWORD_ONLY else place
        default = "" if parameter.default in (parameter.empty, dataclasses.MISSING) else f" = {parameter.default!r}"
        yield f"python {name}({position}: {parameter.name}{default})"


def members(name, thing):
    """The public members of an object that rulekit defines."""
    kind = thing if isinstance(thing, type) else type(thing)
    ours = [base for base in kind.__mro__ if base.__module__.startswith("rulekit")]
    found = {member for base in ours for member in (*vars(base), *inspect.get_annotations(base))}
    for member in found:
        if not member.startswith("_") and INSIDE.isdisjoint((member, f"{name}.{member}")):
            value = inspect.getattr_static(kind, member, None)
            if inspect.isfunction(value) or isinstance(value, classmethod):
                yield from parameters(f"{name}.{member}", getattr(kind, member))
            else:
                yield f"python {name}.{member}"


def named_members(label, thing, names):
    """Some of `members`, each of which must be there."""
    every = list(members(label, thing))
    for name in names:
        lines = [line for line in every if line.partition("(")[0].endswith(f".{name}")]
        assert lines, name
        yield from lines


def python_api():
    for module in (rulekit, edge_api, rl):
        for name in module.__all__:
            thing = getattr(module, name)
            yield f"python {name}"
            if thing is rulekit.Variant:
                # The rest of a variant serves the engine.
                fields = [field.name for field in dataclasses.fields(thing)]
                yield from (
                    f"python Variant.{field}"
                    for field in (*fields, "seats", "for_pot", "steps")
                    if hasattr(HOUSE, field)
                )
                yield from parameters("Variant.changed", thing.changed)
                continue
            if isinstance(thing, type):
                yield from members(name, thing)
            if inspect.isfunction(thing) or thing in (rulekit.Game, rulekit.Table, rulekit.Action) or module is rl:
                yield from parameters(name, thing)

    for function in (openspiel.load, openspiel.policy):
        yield from parameters(f"openspiel.{function.__name__}", function)
    spiel = openspiel.load("kuhn")
    for label, thing, names in (("game", spiel, ["cards"]), ("state", spiel.new_initial_state(), ["node", "actions"])):
        yield from named_members(f"openspiel.{label}", thing, names)
    for row in (AtCount, Index):
        yield from members(row.__name__, row)
    yield from (f"python format.limits.{name}" for name in dir(limits) if name.isupper())
    game = rulekit.Game(HOUSE, cards="9 8 7 6")
    game.act("wager")
    view, folded = game.view(0), folded_hand()
    edge, equity = rulekit.house_edge(rulekit.load("side-bets")), rulekit.equity(KUHN, ["Ks", "Qs"])
    simulation = rulekit.simulate(HOUSE, 10, workers=1)
    side_bet = edge.side_bets["Pairs"]
    results = [view.seats[0], view.dealer, view.dealer.cards[0], rulekit.Game(KUHN).view().pots[0], rulekit.hint(view)]
    results += [edge, side_bet, side_bet.rows[0], equity, equity.players[0], simulation, simulation.players[0]]
    results += [
        rulekit.tree(KUHN),
        next(rulekit.solve(KUHN).rows()),
        simulation.outcomes[0],
        simulation.bets[0],
        rulekit.describe(HOUSE)[0],
        *rulekit.replay_phh(rulekit.write_phh(folded)),
    ]
    try:
        rulekit.loads("<variant/>")
    except rulekit.VariantError as error:
        results.append(error.problems[0])
    for result in results:
        yield from members(type(result).__name__, result)
    yield from json_keys("json View", view.to_json())
    yield from json_keys("json Hint", rulekit.hint(view).to_json())


def steps_api():
    """What docs/steps.md offers. The classes have other members, which serve the built-in steps."""
    yield from (f"python steps.{name}" for name in steps.__all__)
    for function in (steps.register, steps.attribute, steps.Ask, steps.ActionKind):
        yield from parameters(f"steps.{function.__name__}", function)
    # A step gives an option its first four fields by position, and any others by name.
    yield from islice(parameters("Option", rulekit.Option), 5)
    for kind, names in STEP_MEMBERS.items():
        yield from named_members(f"steps.{kind.__name__}", kind, names.split())


def folded_hand():
    game = rulekit.Game(rulekit.load("holdem"), seed=1)
    game.act("fold")
    return game


def json_keys(path, value):
    if isinstance(value, list):
        for item in value:
            yield from json_keys(f"{path}[]", item)
    elif isinstance(value, dict):
        named = path.endswith((".side_bets", ".values", ".value_stderrs", ".boards", ".rows", *BY_NAME))
        for key, item in value.items():
            yield (inner := f"{path}.{'*' if named else key}")
            yield from json_keys(inner, item)


def commands(folder):
    for name, command in typer.main.get_command(build_app()).commands.items():
        yield f"command {name}"
        for parameter in command.params:
            yield f"command {name} {' '.join(parameter.opts + parameter.secondary_opts)}"
    (folder / "hand.phh").write_text(rulekit.write_phh(folded_hand()), encoding="utf-8")
    (folder / "bad.xml").write_text("<variant/>", encoding="utf-8")
    pay_tables = '<pay-tables><pay-table name="A"><pay result="tie" odds="9:1"/></pay-table></pay-tables>'
    (folder / "pays.xml").write_text(pay_tables, encoding="utf-8")
    save_record("North", 10, "House Blackjack")
    for call in (
        ["list"],
        ["check", str(folder / "bad.xml")],
        ["rules", "house"],
        ["edge", "side-bets", "--chart"],
        ["equity", "kuhn", "Ks", "Qs"],
        ["judge", "holdem", "AsKd", "QhQd", "--board", "2c7d9h3s4s"],
        ["judge", "guts", "AsAd", "KsKd"],
        ["simulate", "house", "--rounds", "10", "--workers", "1"],
        ["replay", str(folder / "hand.phh")],
        ["records"],
        ["edge", "dragon-tiger", "--without", "5", "--removal", "--sweep", "deck.copies=2"],
        ["edge", "dragon-tiger", "--bet", "Tie", "--pay-tables", str(folder / "pays.xml")],
        ["count", "dragon-tiger", "--rounds", "300", "--seed", "1", "--engine"],
        ["solve", "kuhn", "--strategy"],
        ["solve", "kuhn", "--against", "caller", "--samples", "2"],
    ):
        with contextlib.redirect_stdout(io.StringIO()) as printed, contextlib.suppress(SystemExit):
            main([*call, "--json"])
        yield from json_keys(f"json {call[0]} ", json.loads(printed.getvalue()))


def body_fields(path, body, schemas, around=()):
    """The fields of the forms that part of an OpenAPI description refers to, and of the forms inside those."""
    for form in set(re.findall(r"#/components/schemas/([\w-]+)", json.dumps(body))) - set(around):
        for name, field in schemas[form].get("properties", {}).items():
            if (inner := f"{path}.{name}") not in INSIDE:
                yield inner
                yield from body_fields(inner, field, schemas, (*around, form))


def routes():
    app = create_app()
    described = app.openapi()
    for path, methods in described["paths"].items():
        for method, operation in methods.items():
            yield (route := f"route {method.upper()} {path}")
            yield from (f"{route} ?{one['name']}" for one in operation.get("parameters", []) if one["in"] == "query")
            yield from body_fields(f"{route} body", operation.get("requestBody"), described["components"]["schemas"])
    # OpenAPI cannot describe a socket.
    yield from (f"route WEBSOCKET {route.path}" for route in socket_routes(app.state.house).routes)


def given_names():
    """The words that programs pass as text."""
    yield from (f"name variant {name}" for name in shipped())
    yield from (f"name schedule {name}" for name in files_in(paths.SHIPPED_SCHEDULES))
    yield from (f"name bot {name}" for name in NAMED)
    yield from (f"name house-rule {rule.key}" for rule in HOUSE_RULES)
    yield from (f"name group {group.key}" for group in GROUPS)
    yield from (f"name action {action.name}" for step in STEPS.values() if is_built_in(step) for action in step.actions)
    yield from (f"name gymnasium {name}" for name in gymnasium.registry if name.startswith("rulekit/"))


HOUSE, KUHN = rulekit.load(), rulekit.load("kuhn")


def offered(folder):
    return sorted({*python_api(), *steps_api(), *commands(folder), *routes(), *given_names()})


def test_every_promise_is_kept_and_everything_public_is_promised(tmp_path):
    now, pinned = set(offered(tmp_path)), set(PINNED.read_text(encoding="utf-8").splitlines())
    assert sorted(pinned - now) == [], "these were promised"
    assert sorted(now - pinned) == [], "these are new: pin them, or make them private"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["RULEKIT_HOME"] = scratch
        kept = PINNED.read_text(encoding="utf-8").splitlines() if PINNED.exists() else []
        PINNED.write_text("\n".join(sorted({*kept, *offered(Path(scratch))})) + "\n", encoding="utf-8")
