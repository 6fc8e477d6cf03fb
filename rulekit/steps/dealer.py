"""The `<dealer>` step."""

from rulekit.core.next import DONE, Next, Take
from rulekit.core.state import Round
from rulekit.core.step import Step
from rulekit.rules import limits
from rulekit.rules.base import attribute, rule_class
from rulekit.rules.cards import Card
from rulekit.rules.deck import PACK
from rulekit.rules.numbers import Exact, number_text
from rulekit.rules.report import Report
from rulekit.rules.steps import DEALING, Dealt
from rulekit.rules.values import keywords
from rulekit.rules.variant import Variant
from rulekit.rules.words import counted
from rulekit.scoring.judge import Judge
from rulekit.scoring.parts import BEST_LAST, BY_HOUSE_WAY
from rulekit.scoring.qualifiers import fault_in_qualifier, qualifier_text
from rulekit.scoring.scorer import Scorer
from rulekit.scoring.totals import Tally
from rulekit.steps.hands import dealer_cards
from rulekit.steps.parts import show_dealers_parts
from rulekit.steps.paytable import DealerBet
from rulekit.steps.places import DEALER
from rulekit.steps.registry import register

_SETTING_WORDS = {
    BY_HOUSE_WAY: " and sets them by the house way",
    BEST_LAST: " and sets them with the last part as good as it may be, and then each part before it",
}


@register
@rule_class
class Dealer(Step):
    """
    The dealer shows the hole cards.

    In a game of points the dealer then draws, if any bet still depends on the result.
    """

    tag = "dealer"
    family = "dealer"
    once = True
    lines = {"qualify": "The dealer {text}"}
    stands_on: Exact = attribute("positive", "The dealer draws below this total.", 17)
    hits_soft: bool = attribute(
        "flag",
        "Whether the dealer draws on a soft hand that has just reached the total to stand on, such as a soft 17.",
        False,
    )
    max_cards: int | None = attribute(
        "positive-count", "The dealer stops at this many cards, whatever the total.", None
    )
    qualifies: tuple[str, ...] | None = attribute(
        "hand",
        "The weakest hand that qualifies, in a game with no points. It only sets the condition dealer-qualifies.",
        None,
    )
    sets: str | None = attribute(
        keywords("way-to-set", BY_HOUSE_WAY, BEST_LAST),
        "How the dealer sets a hand. The house way is for parts of five cards and two. With best-last, the dealer"
        " makes the last part as good as it may be, and then each part before it.",
        None,
    )

    def draws(self, tally: Tally, cards: int) -> bool:
        """Whether a dealer who holds so many cards, with this tally, takes another."""
        if self.max_cards is not None and cards >= self.max_cards:
            return False
        return tally.total < self.stands_on or (tally.soft and self.hits_soft and tally.total == self.stands_on)

    def begin(self, state: Round) -> Next:
        if self.sets:
            show_dealers_parts(state, state.zone(DEALER))
        state.show(state.zone(DEALER))
        if state.variant.points:
            return self._play_on(state)
        if self.qualifies and not any(zone.down for zone in state.shared.values()) and state.variant.derived(_is_last):
            judge = state.variant.derived(Judge)
            cards = dealer_cards(state)
            verdict = "qualifies" if judge.qualifies(cards) else "does not qualify"
            state.log("qualify", text=f"{verdict} with {judge.phrase(cards)}")
        return DONE

    def _play_on(self, state: Round) -> Next:
        cards = state.zone(DEALER).cards
        tally = state.variant.derived(Scorer).tally(cards)
        if self.draws(tally, len(cards)):
            return Take(1, (DEALER,), self._drawn) if _awaited(state) else DONE
        if tally.bust:
            state.log("bust")
        return DONE

    def _drawn(self, state: Round, cards: tuple[Card, ...]) -> Next:
        if not cards:
            return DONE
        state.zone(DEALER).add(cards)
        state.log("deal", cards=cards)
        return self._play_on(state)

    def check(self, variant: Variant, before: Dealt, report: Report) -> None:
        points = variant.points
        if not before.dealer and any(out.dealer for out in variant.dealt) and report.was_sound(*DEALING):
            report.error(self, "the dealer has no cards yet; put `<dealer>` after the `<deal>` to the dealer")
        elif not points:
            self._check_qualifier(variant, before, report)
        elif self.qualifies:
            advice = "ask for a total with `dealer-total` on a row of `<settle>`"
            report.error(self, f"`qualifies` is for games with no `<points>`; {advice}", "qualifies")
        elif points.modulo:
            if (self.max_cards is None or self.stands_on > points.modulo) and report.sound("dealer"):
                message = "totals wrap, so the dealer needs a total below `modulo` to stand on, and `max-cards`"
                report.error(self, f'{message}; write for example `stands-on="6" max-cards="3"`')
        elif points.target is None:
            is_sound = report.sound("points.*", "value", *PACK, "dealer.stands-on")
            if is_sound and not points.is_within_reach(self.stands_on, variant.deck.pack):
                report.error(self, f"`stands-on` may be at most {limits.TARGET} times the least worth", "stands-on")
        elif self.stands_on > points.target and report.sound("points.target", "dealer.stands-on"):
            target = number_text(points.target)
            message = f"`stands-on` ({number_text(self.stands_on)}) is above the target ({target})"
            report.error(self, f"{message}, so the dealer would always bust; write {target} or less", "stands-on")

    def _check_qualifier(self, variant: Variant, before: Dealt, report: Report) -> None:
        if not self.qualifies or not report.sound("ranking", *PACK, "dealer.qualifies", "variant.*"):
            return
        if not before.dealer and report.was_sound(*DEALING):
            cause = 'the dealer has no cards to qualify with; add `<deal to="dealer" down="2"/>`'
            report.error(self, cause, "qualifies")
        elif fault := fault_in_qualifier(variant, self.qualifies):
            report.error(self, fault, "qualifies")

    def least_hand(self, variant: Variant) -> str:
        """The weakest hand with which the dealer qualifies, in words; empty if the rule names none."""
        return qualifier_text(variant, self.qualifies) if self.qualifies else ""

    def describe(self, variant: Variant) -> list[str]:
        if not variant.points:
            least = f", and qualifies with {self.least_hand(variant)} or better" if self.qualifies else ""
            return [f"The dealer shows all cards{_SETTING_WORDS.get(self.sets or '', '')}{least}."]
        total = number_text(self.stands_on)
        text = f"The dealer shows all cards and draws below {total}"
        if self.hits_soft or (variant.points and any(len(value.worth) > 1 for value in variant.points.values)):
            text += f", and {'also draws' if self.hits_soft else 'stands'} on a soft {total}"
        return [text + (f", but stops at {counted(self.max_cards, 'card')}." if self.max_cards else ".")]


def _is_last(variant: Variant) -> bool:
    """Whether no hand can change, and no bet be settled, between the dealer's step and the last."""
    at = next(at for at, step in enumerate(variant.steps) if isinstance(step, Dealer))
    return not any(step.tag in ("deal", "turn", "draw", "discard", "settle") for step in variant.steps[at:-1])


def _last_bets(variant: Variant) -> tuple[DealerBet, ...] | None:
    """The bets that the dealer draws for; None if there is no telling, since play goes on afterwards."""
    return variant.rules_of(DealerBet) if variant.derived(_is_last) else None


def _awaited(state: Round) -> bool:
    bets = state.variant.derived(_last_bets)
    if bets is None:
        return True
    for bet in bets:
        for seat in state.live:
            if bet.waits(state, seat):
                return True
    return False
