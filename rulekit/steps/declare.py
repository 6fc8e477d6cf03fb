"""The `<declare>` step."""

from collections.abc import Sequence
from typing import cast

from rulekit.core.actions import Action, ActionKind, Option
from rulekit.core.next import DONE, Next
from rulekit.core.state import Round
from rulekit.core.step import InSecret
from rulekit.rules.base import rule_class
from rulekit.rules.report import Report
from rulekit.rules.steps import Dealt
from rulekit.rules.variant import Variant
from rulekit.rules.words import listed, name_word, quoted
from rulekit.scoring.referee import Referee
from rulekit.scoring.shares import Share
from rulekit.steps.registry import register
from rulekit.steps.shares import bad_qualifier

DECLARED = "declared"
"""The note of each seat that has declared, with the numbers of its shares."""


@register
@rule_class
class Declare(InSecret):
    """
    Each player chooses shares of the pot in secret, and contests only those.

    A player who declares several shares must win or tie each of them, or wins nothing. A share that nobody is left in
    goes to the other shares. If every share is empty, the players divide the pot.
    """

    tag = "declare"
    family = "pot"
    once = True
    actions = (ActionKind("declare", "choice", passive=True),)
    lines = {"declare": "{who} declares {text}"}

    def offers(self, variant: Variant) -> tuple[ActionKind, ...]:
        return (self.actions[0]._replace(choices=variant.derived(share_words)),)

    def options(self, state: Round, seat: int) -> tuple[Option, ...]:
        words = state.variant.derived(share_words)
        return (Option("declare", 1, len(words), 1, choices=words),)

    def reveal(self, state: Round, choices: dict[int, Action]) -> Next:
        words = state.variant.derived(share_words)
        names = state.variant.derived(Referee).names
        declared = {seat: tuple(map(words.index, cast(Sequence[str], one.argument))) for seat, one in choices.items()}
        state.notes[DECLARED] = tuple(declared.items())
        for seat, shares in declared.items():
            state.log("declare", seat, text=listed([names[share] for share in shares], "and"))
        return DONE

    def check(self, variant: Variant, before: Dealt, report: Report) -> None:
        # The showdown's own check comes later, and reports a bad qualifier.
        if report.failed or any(bad_qualifier(variant, share) for share in variant.rules_of(Share)):
            return
        words = [word.casefold() for word in variant.derived(share_words)]
        if len(words) < 2:
            report.error(
                self, "there is nothing to choose between; give the `<showdown>` two or more `<share>` elements"
            )
        elif twice := next((word for word in words if words.count(word) > 1), None):
            report.error(self, f"two shares would both be declared as {quoted(twice)}; give each its own `name`")

    def describe(self, variant: Variant) -> list[str]:
        names = variant.derived(Referee).names
        several = "both" if len(names) == 2 else "several"
        return [
            f"Each player declares {listed([*names, several])} in secret, and plays only for that.",
            f"Whoever declares {several} must win or tie each, or gets nothing.",
        ]


def share_words(variant: Variant) -> tuple[str, ...]:
    """The one word by which each share is declared. Use it through `variant.derived`."""
    return tuple(map(name_word, variant.derived(Referee).names))


def declarations(state: Round) -> dict[int, tuple[int, ...]]:
    """The numbers of the shares that each seat has declared, once all have."""
    return dict(state.notes.get(DECLARED, ()))
