"""What helps a player with a choice: what an option would do, and hints."""

from dataclasses import replace
from itertools import zip_longest
from typing import TYPE_CHECKING

from rulekit.console.columns import columns
from rulekit.console.notation import Notation
from rulekit.engine.view import View
from rulekit.scoring.scorer import Scorer
from rulekit.steps.switch import Switch
from rulekit.steps.turn import Turn
from rulekit.steps.wager import Wager

if TYPE_CHECKING:
    from rulekit.bots.advice import Hint

_VALUES_IN_A_LINE, _BEST_VALUES = 5, 6


def remarks(view: View) -> dict[str, str]:
    """Words to put after some of the options, by name, for what the option itself does not say."""
    step = view.variant.steps[view.step]
    if isinstance(step, Wager) and not step.on:
        return {"wager": f" on {step.name}" * bool(step.name) + f" on each of {step.hands} hands" * (step.hands > 1)}
    if isinstance(step, Turn):
        free = {move.tag for move in step.moves if move.effect.free}
        return {option.name: " free" for option in view.options if option.name in free and not option.cost}
    return {}


def preface(view: View, notation: Notation) -> list[str]:
    """Lines to put before the prompt: the place of each card that may be held, or the hands that a switch makes."""
    variant, first = view.variant, view.options[0]
    if isinstance(variant.steps[view.step], Switch):
        one, other = (hand.layout for hand in view.seats[view.to_act or 0].hands)
        made = []
        for hand in ((one[0], other[1], *one[2:]), (other[0], one[1], *other[2:])):
            tally = variant.derived(Scorer).tally(hand)
            total = f" ({'soft ' * tally.soft}{notation.total(tally.total)})" if variant.points else ""
            made.append(" ".join(map(notation.card, hand)) + total)
        return [f"A switch makes {' and '.join(made)}."]
    if first.name == "discard" and first.cards and not variant.for_pot:
        return ["   ".join(f"{place}: {notation.card(card)}" for place, card in enumerate(first.cards, 1))]
    return []


def hint_lines(hint: "Hint", *, in_full: bool) -> list[str]:
    """A hint. Many values make a table: of the best few, or `in_full` of all, in two columns."""
    many, best = len(hint.values) > _VALUES_IN_A_LINE, next(iter(hint.values), "")
    advice, *reasons = (replace(hint, values={}) if many else hint).lines()
    if hint.action.name == "discard" and best.startswith("hold "):
        advice = f"Hint: {best} ({hint.text})."
    if not many:
        return [advice, *reasons]
    errors = {name: f" ± {error:.3f}" for name, error in hint.value_stderrs.items() if error}
    rows = [(name, f"{value:+.3f}{errors.get(name, '')}") for name, value in hint.values.items()]
    if in_full:
        half = (len(rows) + 1) // 2
        table = columns([(*a, *b) for a, b in zip_longest(rows[:half], rows[half:], fillvalue=("", ""))], left=(0, 2))
    else:
        more = len(rows) - _BEST_VALUES
        table = columns(rows[:_BEST_VALUES]) + [f"and {more} more: type ?? for all"] * (more > 0)
    heading = f"{'Estimated' if hint.samples else 'Expected'} value for each {hint.unit}:"
    return [advice, *reasons, heading, *(f"  {line}" for line in table)]
