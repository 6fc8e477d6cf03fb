"""The `<stay>` step."""

from rulekit.core.actions import Action, ActionKind, Option
from rulekit.core.next import DONE, END_ROUND, Next
from rulekit.core.state import Round
from rulekit.core.step import InSecret
from rulekit.rules.base import rule_class
from rulekit.rules.report import Report
from rulekit.rules.steps import DEALING, Dealt
from rulekit.rules.variant import Variant
from rulekit.steps.carrying import DESERTED
from rulekit.steps.pot import award_deserted_pots, collect_bets, fold
from rulekit.steps.registry import register
from rulekit.steps.showdown import Showdown

_CHOICE = (Option("stay"), Option("fold"))


@register
@rule_class
class Stay(InSecret):
    """
    Each player chooses in secret to stay or to fold, and all are told at once.

    If everyone folds, they divide the pot, unless the showdown has it carried.
    """

    tag = "stay"
    family = "pot"
    actions = (ActionKind("stay"), ActionKind("fold", passive=True))
    lines = {"stay": "{who} stays"}

    def options(self, state: Round, seat: int) -> tuple[Option, ...]:
        return _CHOICE

    def reveal(self, state: Round, choices: dict[int, Action]) -> Next:
        staying = [seat for seat, choice in choices.items() if choice.name == "stay"]
        if len(staying) < 2:
            collect_bets(state)
        if staying or not _carries(state.variant):
            award_deserted_pots(state, staying)
        else:
            state.notes[DESERTED] = state.live
        for seat in choices:
            if seat in staying:
                state.log("stay", seat)
            else:
                fold(state, seat)
        return DONE if len(staying) > 1 else END_ROUND

    def check(self, variant: Variant, before: Dealt, report: Report) -> None:
        if not report.was_sound(*DEALING, "showdown"):
            return
        if not before.most:
            report.warn(self, 'the players have no cards to choose by; put `<stay/>` after a `<deal to="players">`')
        showdown = variant.rule_of(Showdown)
        if showdown and showdown.losers_pay is None:
            message = "it costs nothing to stay, so nobody has a reason to fold"
            report.warn(self, f'{message}; add `losers-pay="pot"` to `<showdown>`')

    def describe(self, variant: Variant) -> list[str]:
        if_all_fold = "the pot is carried to the next round" if _carries(variant) else "they divide the pot"
        return [
            "Each player chooses in secret to stay or to fold, and all are told at once.",
            f"If all fold, {if_all_fold}.",
        ]


def _carries(variant: Variant) -> bool:
    showdown = variant.rule_of(Showdown)
    return showdown is not None and showdown.unclaimed == "carry"
