"""Small games for a pot, and a short way to play them."""

import rulekit
from rulekit import Game

CARDS = '<deal to="players" down="5"/>'


def rules(steps, head="", showdown="<showdown/>", seats="2-6", table=""):
    return rulekit.loads(
        f'<variant title="Test" format="1"><table seats="{seats}" {table}/>{head}'
        f"<play>{steps}{showdown}</play></variant>"
    )


def start(variant, stacks, hands=(), rest="", **changes):
    """A game in which each seat's first deal is its hand, and `rest` comes next."""
    if isinstance(variant, str):
        variant = rulekit.load(
            variant, changes={key.replace("_", ".", 1).replace("_", "-"): value for key, value in changes.items()}
        )
    dealt = [card for turn in zip(*(hand.split() for hand in hands), strict=True) for card in turn]
    return Game(variant, stacks=stacks, seed=1, cards=" ".join([*dealt, rest]))


def play(game, script):
    """Play actions such as `call, raise 6, discard As Kd`."""
    for action in script.split(","):
        name, _, argument = action.strip().partition(" ")
        game.act(name, argument or None)
    return game


def offer(game):
    """Whose turn it is and what they may do, such as `2: fold, call 2, raise to 4-200`."""
    return f"{game.to_act}: {', '.join(map(str, game.options))}"


def check_down(game):
    while not game.over:
        game.act("check")
    return game


def amounts(game, kind):
    return [(event.seat, event.amount) for event in game.events if event.kind == kind]
