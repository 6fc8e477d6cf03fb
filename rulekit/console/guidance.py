"""What helps a player with a choice: what an option would do, and hints."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import TYPE_CHECKING

from rulekit.console.columns import columns
from rulekit.console.notation import Notation
from rulekit.display.commentary import has_tied
from rulekit.display.hands import claims_so_far
from rulekit.display.wilds import MARK
from rulekit.engine.view import View, known_state
from rulekit.parsing.picks import places
from rulekit.rules.numbers import chips_text, exact
from rulekit.scoring.referee import Referee
from rulekit.scoring.scorer import Scorer
from rulekit.steps.bet import Bet
from rulekit.steps.blinds import Blinds
from rulekit.steps.brag import Brag
from rulekit.steps.declare import Declare
from rulekit.steps.passing import Pass
from rulekit.steps.pay_or_fold import PayOrFold
from rulekit.steps.showdown import Showdown
from rulekit.steps.stay import Stay
from rulekit.steps.switch import Switch
from rulekit.steps.turn import Turn
from rulekit.steps.wager import Wager

if TYPE_CHECKING:
    from rulekit.bots.advice import Hint

_VALUES_IN_A_LINE = 5
_BEST_VALUES = 6
_CARDS_IN_A_LINE = 7
_AT_BRAG = {
    "show": "A show ends the betting, and the hands are compared.",
    "look": "You are blind, so you bet at half price until you look.",
}


def remarks(view: View, names: Sequence[str], notation: Notation) -> dict[str, str]:
    """Words to put after some of the options, by name, for what the option itself does not say."""
    state = known_state(view)
    seat = view.to_act or 0
    step = state.step
    if isinstance(step, Pass):
        return {"pass": f" to {names[step.taker(state.live, seat)]}"}
    if isinstance(step, PayOrFold):
        all_in = view.options[0].cost == view.seats[seat].stack
        price = ""
        if all_in:
            price = " (all in)"
        elif isinstance(step.price, str):
            price = " (the pot)"
        causes = [event.cards[0] for event in view.events if event.kind == "trigger" and state.only_for is not None]
        return {"pay": price + (f" for the {notation.card(causes[-1])} face up" if causes else " to stay in")}
    if isinstance(step, Stay):
        return {"stay": _risk_of_staying(view)}
    if isinstance(step, Blinds):
        return {"straddle": " (a live blind)"}
    if isinstance(step, Showdown):
        return {"run-twice": " (half the pot each time)", "decline": " (once)"}
    if isinstance(step, Wager) and not step.on:
        on_what = f" on {step.name}" if step.name else ""
        if step.hands > 1:
            on_what += f" on each of {step.hands} hands"
        return {"wager": on_what}
    if isinstance(step, Turn):
        free = {move.tag for move in step.moves if move.effect.free}
        words = {option.name: " free" for option in view.options if option.name in free and not option.cost}
        if {option.name for option in view.options} == {"surrender", "check"}:
            words["check"] = " to play on"
        return words | {"replace": " the cards"}
    return {}


def _risk_of_staying(view: View) -> str:
    """What the seat to act would pay for losing, if the showdown comes next and so that is known."""
    seat = view.to_act or 0
    showdown = view.variant.steps[view.step + 1]
    if not isinstance(showdown, Showdown):
        return ""
    pot = sum(pot.amount for pot in view.pots if seat in pot.seats)
    price = min(showdown.losers_price(pot), view.seats[seat].stack)
    return f" (if you lose, you pay {chips_text(price)})" if price else ""


def preface(view: View, notation: Notation) -> list[str]:
    """Lines to put before the prompt: the place of each card to pick from, what a choice plays, or what opens."""
    variant = view.variant
    first = view.options[0]
    if isinstance(variant.steps[view.step], Switch):
        one, other = (hand.layout for hand in view.seats[view.to_act or 0].hands)
        made = []
        for hand in ((one[0], other[1], *one[2:]), (other[0], one[1], *other[2:])):
            tally = variant.derived(Scorer).tally(hand)
            soft = "soft " if tally.soft else ""
            total = f" ({soft}{notation.total(tally.total)})" if variant.points else ""
            made.append(" ".join(map(notation.card, hand)) + total)
        return [f"A switch makes {' and '.join(made)}."]
    if has_tied(view, view.to_act) and isinstance(variant.steps[view.step], Turn):
        return ["It is a tie."]
    step = known_state(view).step
    if isinstance(step, Declare):
        return _claims(view)
    if isinstance(step, Brag):
        return [_AT_BRAG[option.name] for option in view.options if option.name in _AT_BRAG]
    if isinstance(step, Bet) and step.opens_with and not any(seat.bet for seat in view.seats):
        return step.opening_sentences(variant)
    numbered = places(first, view.seats[view.to_act or 0].hands[view.hand])
    wild = view.wild
    cards = [f"{place}: {notation.card(card)}{MARK * card.among(wild)}" for place, card in numbered.items()]
    return ["   ".join(cards[at : at + _CARDS_IN_A_LINE]) for at in range(0, len(cards), _CARDS_IN_A_LINE)]


def _claims(view: View) -> list[str]:
    """What the hand to act makes for each share, from the cards that it can see."""
    referee = view.variant.derived(Referee)
    claims = claims_so_far(view, view.to_act or 0)
    return [
        f"For {name} you have {claim.text if claim else 'no hand'}."
        for name, claim in zip(referee.names, claims, strict=True)
    ]


def hint_lines(hint: "Hint", *, in_full: bool, opens: bool = False) -> list[str]:
    """
    A hint. Many values make a table: of the best few, or `in_full` of all, in two columns.

    Where a raise `opens` the betting, it is called a bet.
    """
    many = len(hint.values) > _VALUES_IN_A_LINE
    best = next(iter(hint.values), "")
    advice, *reasons = (replace(hint, values={}) if many else hint).lines()
    if hint.holds and best != hint.text:
        advice = f"Hint: {best} ({hint.text})."
    if opens and hint.action.name == "raise":
        advice = f"Hint: bet {chips_text(exact(hint.action.argument))}."
    if not many:
        return [advice, *reasons]
    errors = {name: f" ± {error:.3f}" for name, error in hint.value_stderrs.items() if error}
    rows = [(hint.labels.get(name, name), f"{value:+.3f}{errors.get(name, '')}") for name, value in hint.values.items()]
    if in_full:
        half = (len(rows) + 1) // 2
        table = columns([(*a, *b) for a, b in zip_longest(rows[:half], rows[half:], fillvalue=("", ""))], left=(0, 2))
    else:
        more = len(rows) - _BEST_VALUES
        table = columns(rows[:_BEST_VALUES])
        if more > 0:
            table.append(f"and {more} more: type ?? for all")
    heading = f"{'Estimated' if hint.samples else 'Expected'} value for each {hint.unit}:"
    return [advice, *reasons, heading, *(f"  {line}" for line in table)]
