"""A new kind of step, `<swap>`. This file is the `rulekit` command with it added: `python examples/own_step.py -h`."""

from dataclasses import dataclass
from typing import cast

from rulekit import Action, Card, Option, Variant
from rulekit.steps import DONE, ActionKind, Dealt, InSecret, Next, Report, Round, attribute, register


@register
@dataclass(frozen=True, kw_only=True)
class Swap(InSecret):
    """Each player picks cards in secret, and then all pass them to the left."""

    tag = "swap"
    actions = (ActionKind("pass", "cards", passive=True),)
    lines = {"pass": "{who} passes {cards} to the left", "receive": "{who} is passed {cards}"}
    count: int = attribute("positive-count", "How many cards each player passes.", 1)

    def options(self, state: Round, seat: int) -> tuple[Option, ...]:
        """Any of the seat's cards. A seat that has none is passed over."""
        cards = state.hand(seat).cards
        count = min(self.count, len(cards))
        return (Option("pass", count, count, cards=cards),) if cards else ()

    def reveal(self, state: Round, choices: dict[int, Action]) -> Next:
        """Move the cards, once everyone has chosen. The giver still knows where they are."""
        seats = list(choices)
        pairs = list(zip(seats, seats[1:] + seats[:1], strict=True))
        picked = {seat: cast(tuple[Card, ...], choice.argument) for seat, choice in choices.items()}
        given = [state.hand(giver).remove(picked[giver], also=taker) for giver, taker in pairs]
        for (giver, taker), (cards, down) in zip(pairs, given, strict=True):
            state.hand(taker).add(cards, down, also=giver)
            state.log("pass", giver, cards=cards, down=down, also=taker)
            state.log("receive", taker, cards=cards, down=down, also=giver)
        return DONE

    def check(self, variant: Variant, before: Dealt, report: Report) -> None:
        """There must be enough cards to pass."""
        if self.count > before.fewest:
            report.error(self, f"a player holds only {before.fewest} here; lower `count`", "count")

    def describe(self, variant: Variant) -> list[str]:
        """The rule, for `rulekit rules` and the page."""
        return [f"Each player picks {self.count} of their cards in secret, and all pass them to the left."]


if __name__ == "__main__":
    from rulekit.console.app import main

    main()
