"""A variant's actions, numbered."""

from collections.abc import Sequence
from fractions import Fraction

from rulekit.engine.actions import Action, Option
from rulekit.engine.view import View
from rulekit.rules.cards import Card
from rulekit.rules.dealer_steps import Insurance, SideBet, Turn, Wager
from rulekit.rules.numbers import Exact, whole
from rulekit.rules.pot_steps import Bet, Buy, Discard, Draw
from rulekit.rules.variant import Variant

PICK = "pick"
"""The name of the action that marks one card to be discarded."""

_POT_PARTS = {"raise half-pot": Fraction(1, 2), "raise pot": Fraction(1)}


def action_kinds(variant: Variant) -> tuple[str, ...]:
    """The names of the options that a variant can offer."""
    kinds: list[str] = []
    for step in variant.steps:
        match step:
            case Wager():
                kinds += ["wager"]
            case SideBet():
                kinds += ["side-bet", "decline"]
            case Insurance():
                kinds += ["insure", "decline"]
            case Turn():
                # A one-card hand that may split again may stand, whatever the turn lists.
                kinds += [*(move.tag for move in step.moves), "stand"]
            case Bet():
                kinds += ["fold", "check", "call", "raise"] + ["bring-in"] * bool(variant.bet_terms(step).bring_in)
            case Draw() | Discard():
                kinds += ["discard"]
            case Buy():
                kinds += ["buy", "decline"]
    return tuple(dict.fromkeys(kinds))


class Actions:
    """Turns a view's options into numbered actions. Use it through `variant.derived`."""

    names: tuple[str, ...]
    """What each number means."""

    def __init__(self, variant: Variant) -> None:
        names = list(action_kinds(variant))
        if any(variant.bet_terms(step).limit != "fixed" for step in variant.steps_of(Bet)):
            names += [*_POT_PARTS, "raise most"]
        if "discard" in names:
            names += [f"{PICK} {card}" for card in dict.fromkeys(variant.deck.pack)]
        self.names = tuple(names)
        self._numbers = {name: number for number, name in enumerate(names)}

    def legal(self, view: View, picked: Sequence[Card]) -> dict[int, Action]:
        """The numbers allowed now, each with its action, given the cards already picked to be discarded."""
        found: dict[str, Action] = {}
        for option in view.options:
            if option.cards is not None:
                if len(picked) >= (option.min or 0):
                    found[option.name] = Action(option.name, tuple(picked))
                for card in option.cards if len(picked) < (option.max or 0) else ():
                    if picked.count(card) < option.cards.count(card):
                        found[f"{PICK} {card}"] = Action(PICK, card)
                continue
            found[option.name] = Action(option.name, option.min)
            if option.name == "raise":
                found |= {name: Action("raise", amount) for name, amount in _larger_raises(view, option).items()}
        return {self._numbers[name]: action for name, action in found.items()}


def _larger_raises(view: View, option: Option) -> dict[str, Exact]:
    # A size that equals a smaller one is left out, so that no two numbers mean the same.
    least, most, step = option.min or 0, option.max or 0, option.step or 1
    price = max(seat.bet for seat in view.seats)
    pot = sum(pot.amount for pot in view.pots) + sum(seat.bet for seat in view.seats)
    pot += price - view.seats[view.seat or 0].bet
    sizes = {name: whole((price + pot * part) // step * step) for name, part in _POT_PARTS.items()}
    found = {}
    for name, amount in (sizes | {"raise most": most}).items():
        if least < amount <= most:
            found[name] = least = amount
    return found
