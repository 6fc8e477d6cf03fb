"""The `<expose>` step."""

from collections.abc import Sequence
from typing import cast

from rulekit.core.actions import Action, ActionKind, Option
from rulekit.core.next import DONE, Next
from rulekit.core.state import Round
from rulekit.core.step import InSecret
from rulekit.rules.base import attribute, rule_class
from rulekit.rules.cards import Card
from rulekit.rules.report import Report
from rulekit.rules.steps import DEALING, Dealt
from rulekit.rules.variant import Variant
from rulekit.rules.words import counted
from rulekit.steps.discard import check_held
from rulekit.steps.registry import register


@register
@rule_class
class Expose(InSecret):
    """
    Each player chooses down cards in secret. Then all turn up at once.

    These cards were not dealt face up, so they set off no trigger and do not change what is wild.
    """

    tag = "expose"
    family = "pot"
    actions = (ActionKind("expose", "cards", passive=True),)
    lines = {"expose": "{who} turns up {cards}"}
    count: int = attribute("positive-count", "How many cards each player turns up.", 1)

    def options(self, state: Round, seat: int) -> tuple[Option, ...]:
        cards = state.hand(seat).facing(down=True)
        count = min(self.count, len(cards))
        return (Option("expose", count, count, 1, None, cards),) if count else ()

    def reveal(self, state: Round, choices: dict[int, Action]) -> Next:
        for seat, choice in choices.items():
            cards = tuple(cast(Sequence[Card], choice.argument))
            state.hand(seat).turn_up(cards)
            state.log("expose", seat, None, cards)
        return DONE

    def flow(self, before: Dealt) -> Dealt:
        return before._replace(up=min(before.most, before.up + self.count))

    def check(self, variant: Variant, before: Dealt, report: Report) -> None:
        check_held(self, "count", self.count, before, report)
        if report.was_sound(*DEALING) and self.count <= before.most < before.up + self.count:
            down = counted(before.most - before.up, "card")
            report.warn(self, f"a player may have only {down} face down here, and then turns up fewer", "count")

    def describe(self, variant: Variant) -> list[str]:
        return [f"Each player chooses {counted(self.count, 'down card')} in secret. Then all turn up at once."]
