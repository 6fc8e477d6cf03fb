"""The words of a rule card: a variant's rules, with each round of betting cut down to its size."""

from collections import Counter
from collections.abc import Collection
from typing import Any

from rulekit.core.step import outer_steps
from rulekit.format.describe import describe_at_table
from rulekit.rules.numbers import Exact, chips_text
from rulekit.rules.variant import Variant
from rulekit.rules.words import titled
from rulekit.steps.bet import Bet
from rulekit.steps.paytable import abridged

_ROUND = "A round"


def rule_card(variant: Variant, stacks: Collection[Exact] = ()) -> dict[str, Any]:
    """The card as JSON: what the game is `about`, the `steps` of a round, its `betting`, and the other `sections`."""
    about, *sections = describe_at_table(variant, stacks)
    steps, betting = _steps(variant)
    return {
        "about": about.lines,
        "for_pot": variant.for_pot,
        "seats": [variant.seats[0], variant.seats[-1]],
        "steps": steps,
        "betting": betting,
        "sections": [
            {"heading": heading, "lines": tuple(map(abridged, lines))}
            for heading, lines in sections
            if heading != _ROUND
        ],
    }


def _steps(variant: Variant) -> tuple[list[dict[str, Any]], str]:
    """A row for each step, with the bet that follows it; and the terms that most of the bets have in common."""
    bets = [step for step in variant.steps if isinstance(step, Bet)]
    one_size = len({bet.terms(variant).size for bet in bets}) == 1
    terms = {id(bet): (bet.limits_sentence(variant, with_size=one_size), bet.opener_sentence(variant)) for bet in bets}
    # The later rounds are the usual ones, where the count does not decide.
    usual = [Counter(column[::-1]).most_common(1)[0][0] for column in zip(*terms.values(), strict=True)]
    rows: list[dict[str, Any]] = []
    any_differs = False
    for step in outer_steps(variant):
        if isinstance(step, Bet):
            if not rows or rows[-1]["bet"]:
                rows.append({"lines": ["A round of betting."]})
            own = step.terms(variant)
            or_more = "" if own.limit == "fixed" else "+"
            label = f"Bet {chips_text(own.size or 0)}{or_more}"
            unusual = [line for line, other in zip(terms[id(step)], usual, strict=True) if line != other]
            any_differs = any_differs or bool(unusual)
            own_terms = [*unusual, *step.opening_sentences(variant)]
            rows[-1] |= {"bet": titled(step.name, label), "terms": " ".join(own_terms)}
        elif lines := step.describe(variant):
            rows.append({"lines": [titled(step.name, lines[0]), *lines[1:]], "bet": None, "terms": ""})
    if any_differs:
        usual = [*usual, "A step that differs says so."]
    return rows, " ".join(usual)
