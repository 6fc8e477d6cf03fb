"""Round after round of games with the rules of a card room, under every invariant and with saves between."""

import random
from contextlib import suppress

import pytest
from lxml import etree

import rulekit
from rulekit import Game
from rulekit.format.describe import describe
from tests.authors import home_poker, poker, xml
from tests.invariants import play_checked

HANDS = ["pair", "high-card", "pair A", "two-pair"]
SHIPPED = ["holdem", "omaha-hi-lo", "double-board-omaha", "crazy-pineapple", "stud-declare", "low-hole-wild"]


def additions(root, variant, rng):
    """Functions that each add one rule to a file. Not all that they make can be played."""
    play = root.find("play")
    showdown = play[-1]
    deal = rng.choice([deal for deal in play.iter("deal") if deal.get("to") == "players"])
    place = rng.randint(play.index(deal) + 1, len(play) - 1)
    rank = rng.choice(variant.deck.ranks)
    brag = xml("brag", stake=rng.choice([1, 2]), max_pot=rng.choice([12, 40]), show_price=rng.choice([1, 2]))

    def change(tag, **attributes):
        for node in rng.sample(nodes := list(play.iter(tag)), min(1, len(nodes))):
            node.attrib.update({name.replace("_", "-"): str(value) for name, value in attributes.items()})

    def hide(way):
        deal.set(way, deal.attrib.pop("down", "1"))

    return [
        lambda: play.insert(place, etree.fromstring(xml("stay"))),
        lambda: play.insert(place, etree.fromstring(brag)),
        lambda: showdown.append(etree.fromstring(xml("bounty", holding=rank, amount=rng.choice([1, 30])))),
        lambda: hide("blind"),
        lambda: hide("outward"),
        lambda: change("bet", opens_with=rng.choice(HANDS)),
        lambda: change("bet", unopened="carry"),
        lambda: change("share", qualifier=rng.choice(HANDS)),
        lambda: change("blinds", straddle=rng.choice([4, 12])),
        lambda: change("showdown", unclaimed="carry"),
        lambda: change("showdown", losers_pay=rng.choice(["pot", 3])),
        lambda: change("showdown", runs=2),
        lambda: change("showdown", muck="true"),
    ]


def card_room_game(rng):
    """A random game for a pot, with several of a card room's rules."""
    text = rulekit.dumps(rulekit.load(rng.choice(SHIPPED)))
    variant = rulekit.loads(text) if rng.random() < 0.5 else None
    while variant is None:
        with suppress(rulekit.VariantError):
            variant = rulekit.loads(text := rng.choice([poker, poker, home_poker])(rng))
    for number in rng.sample(range(13), 8):
        root = etree.fromstring(text.encode())
        additions(root, variant, rng)[number]()
        with suppress(rulekit.VariantError):
            variant = rulekit.loads(changed := etree.tostring(root, encoding="unicode"))
            text = changed
    return variant


def play_rounds(variant, seats, rng, rounds):
    """Play on until a player is out of chips, and give the kinds of event that there were."""
    stacks = [rng.choice([rng.randint(1, 6), rng.randint(5, 60)]) for _ in range(seats)]
    chips = sum(stacks)
    pot = 0
    kinds = set()
    for _ in range(rounds):
        game = play_checked(Game(variant, stacks=stacks, pot=pot, seed=rng.getrandbits(32)), rng)
        saved = Game.from_json(game.to_json())
        assert saved.events == game.events
        stacks = [stack for stack in saved.stacks if stack]
        pot = saved.carried
        assert sum(stacks) + pot == chips
        kinds |= {event.kind for event in game.events}
        if len(stacks) not in variant.seats:
            break
    return kinds


@pytest.mark.long
def test_random_games_with_the_rules_of_a_card_room_keep_every_invariant():
    rng = random.Random(1)
    kinds = set()
    for _ in range(150):
        variant = card_room_game(rng)
        assert rulekit.loads(rulekit.dumps(variant)) == variant
        assert describe(variant)
        kinds |= play_rounds(variant, rng.choice(variant.seats), rng, 3)
    assert kinds >= {"carried", "match", "stay", "look", "ask-show", "straddle", "run-twice", "muck", "bounty"}
