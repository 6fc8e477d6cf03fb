"""What a `<settle>` pays, as pure functions of the hands. The engine and the fast paths share them."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Final

from mypy_extensions import mypyc_attr

from rulekit.rules.base import Rule, attribute, children, rule_class
from rulekit.rules.cards import Card
from rulekit.rules.numbers import Exact, whole
from rulekit.rules.values import keywords
from rulekit.rules.variant import Variant
from rulekit.scoring.conditions import Facts
from rulekit.scoring.hands import DealerHand, Played
from rulekit.scoring.judge import Judge
from rulekit.scoring.pay_rows import Bonus, Pay, Row
from rulekit.scoring.paying import Paying
from rulekit.scoring.scorer import Scorer
from rulekit.scoring.selections import Focus
from rulekit.scoring.sight import Sight, together
from rulekit.steps.paytable import BUST, Verdict, paid_by, rows_wait
from rulekit.steps.stakes import Stakes, stake_selectors

_DEALER_BLACKJACK: Final = Verdict(-1, "dealer blackjack")
_DEALER_BUST: Final = Verdict(1, "dealer bust")
_TIE: Final = Verdict(0, "tie")
_HIGHER: Final = Verdict(1, "higher total")
_LOWER: Final = Verdict(-1, "lower total")
_LOWER_WINS: Final = Verdict(1, "lower total")
_HIGHER_LOSES: Final = Verdict(-1, "higher total")
_BY_RESULT = {"win": Verdict(1, "better hand"), "lose": Verdict(-1, "worse hand"), None: Verdict(-1, "no match")}
# Equal parts have gone by `ties` already, so a hand that wins as many as it loses always pushes.
_BY_PARTS = {"win": Verdict(1, "more parts"), "tie": Verdict(0, "as many parts"), "lose": Verdict(-1, "fewer parts")}


@rule_class
class PayTerms(Rule):
    """The attributes and the rows of a `<settle>`."""

    blackjack_pays: Exact = attribute(
        "odds", "What a winning blackjack pays, where no pay row matches it.", Fraction(3, 2)
    )
    ties: str = attribute(keywords("ties", "push", "dealer", "player"), "Who wins equal hands.", "push")
    dealer_blackjack_takes: str = attribute(
        keywords("takes", "all", "wager"),
        "What a dealer blackjack takes: all stakes, or only the first wager. With wager, it takes that from the"
        " seat's first hand, and every other stake comes back. Hands that have bust have already lost their stakes.",
        "all",
    )
    rows: tuple[Pay, ...] = children(Pay, ())
    """Payouts that come before the usual comparison."""
    bonuses: tuple[Bonus, ...] = children(Bonus, ())
    """Payouts on top."""


def surrender(part: Exact) -> Verdict:
    """The verdict on a hand that was given up for a part of its stake, or for all of it."""
    return Verdict(-part, "folded" if part == 1 else "surrendered")


@mypyc_attr(serializable=True)
class Payouts:
    """What one `<settle>` pays. That of the last is `variant.derived(Payouts)`."""

    terms: PayTerms
    """Its attributes and rows."""
    last: bool
    """Whether it ends the round. An earlier one settles only what a row fits."""
    paying: Paying
    """Its pay table."""
    bonuses: Paying
    """Its table of bonuses."""

    def __init__(self, variant: Variant, terms: PayTerms | None = None) -> None:
        final = (PayTerms(), *variant.rules_of(PayTerms))[-1]
        self.terms = terms or final
        self.last = terms is None or terms is final
        self._scorer = variant.derived(Scorer)
        self._main = variant.derived(Stakes).main
        self._rows = self.terms.rows
        self._by_total = bool(variant.points)
        self._low_wins = self._scorer.points.low_wins
        self._selectors = variant.derived(stake_selectors)
        self.paying = Paying(variant, self.terms.rows, defaults=self._selectors)
        self.bonuses = Paying(variant, self.terms.bonuses, defaults=self._selectors)
        self._judge = variant.derived(Judge)
        self._may_be_alone = self._judge.asks_other
        self._blackjack = Verdict(whole(self.terms.blackjack_pays + 0), "blackjack")
        self._refunds = self.terms.dealer_blackjack_takes == "wager"
        is_for_every_stake = all(row.stake is None for row in self.terms.rows) and not self.paying.selects
        self._one_table = is_for_every_stake and not self.terms.bonuses

    def on_stake(self, stake: str, facts: Facts, dealer: DealerHand) -> Verdict | None:
        """
        How one stake of a hand that was not given up ends: a bust first, then the pay rows, then the comparison.

        @param stake The stake's name.
        @param facts The hand.
        @param dealer The hand that it plays against.
        @return The verdict; None if the stake rides on.
        """
        tally = self._scorer.tally(facts.hand.cards)
        if tally.bust:
            return BUST
        if self._selectors and stake.casefold() in self._selectors:
            verdict = self._by_best_reading(stake, facts, dealer)
        else:
            verdict = self._usual(facts, tally.total, dealer)
            # A stake that would ride on is given up only for a hand that wins something.
            if self._rows and (paid := self.paying.paid(facts, dealer, verdict.odds if verdict else 0, stake)):
                verdict = paid_by(paid)
        if verdict is None:
            return None
        if dealer.blackjack and verdict.odds < 0 and self._refunds:
            return verdict._replace(first_wager_only=True)
        return verdict

    def sight(self, stake: str) -> Sight:
        """All that `on_stake` and `bonus` can tell apart for a stake, but for whether the hand is bust."""
        sights = [self.paying.sight(stake), self.bonuses.sight(stake)]
        for reading in self.paying.readings(stake) if self.last else ():
            sights.append(Sight(result=True).moved_to(Focus(reading.focus.of, self._judge.opponent(reading.focus))))
        return together(sights)

    def _usual(self, facts: Facts, total: Exact, dealer: DealerHand) -> Verdict | None:
        """The verdict on a hand with some total where no row fits; None if its stake rides on."""
        if not self.last:
            return None
        if facts.other.parts and facts.other.result:
            return _BY_PARTS[facts.other.result]
        if not self._by_total or (self._may_be_alone and facts.other.size is None):
            return _BY_RESULT.get(facts.other.result) or self._tie(1)
        blackjack = total == self._scorer.target and self._scorer.has_blackjack(facts.hand)
        return self.compare(total, blackjack, dealer.total, dealer.blackjack)

    def _by_best_reading(self, stake: str, facts: Facts, dealer: DealerHand) -> Verdict | None:
        """The verdict on a stake that says which cards are judged. The usual comparison goes by those cards too."""
        scorer = self._scorer
        outcomes: list[tuple[tuple[Exact, int], Verdict | None]] = []
        for focus, paying in self.paying.readings(stake):
            focused = facts.focused(focus, compared=self.last)
            opposing = scorer.dealer_hand(focused.other.cards, facts.up)
            tally = scorer.tally(focused.hand.cards)
            usual = BUST if tally.bust and self.last else self._usual(focused, tally.total, opposing)
            otherwise = usual.odds if usual else 0
            paid = paying.paid(facts, dealer, otherwise, stake)
            verdict = paid_by(paid) if paid else usual and usual._replace(judged=(focus,))
            outcomes.append((self.paying.merit(paid, otherwise), verdict))
        return max(outcomes, key=lambda outcome: outcome[0])[1]

    def bonus(self, stake: str, facts: Facts, dealer: DealerHand) -> Verdict | None:
        """What that stake wins on top, if anything."""
        paid = self.bonuses.paid(facts, dealer, 0, stake) if self.terms.bonuses else None
        return paid_by(paid) if paid and paid.row.odds else None

    def verdict(self, hand: Played, dealer: DealerHand) -> Verdict:
        """`on_stake` for the main stake, in a game of points whose rows ask for nothing but a `DealerHand`."""
        return self.on_stake(self._main, Facts(self._scorer, hand, dealer.up), dealer) or _TIE

    def sure_row(self, hand: Played, dealer_cards: Sequence[Card], up: Card | None) -> Row | None:
        """The row that will settle a hand of points as it stands, whatever joins these cards of the dealer's."""
        if not self._one_table or self._scorer.tally(hand.cards).bust:
            return None
        if self._rows_wait(hand, dealer_cards, up) is not False:
            return None
        return self.verdict(hand, self._scorer.dealer_hand(dealer_cards, up)).row

    def compare(self, total: Exact, blackjack: bool, dealer_total: Exact, dealer_blackjack: bool) -> Verdict:
        """The usual comparison of a hand's total with the dealer's."""
        if total == dealer_total and blackjack == dealer_blackjack:
            return self._tie(self._blackjack.odds if blackjack else 1)
        if dealer_blackjack:
            return _DEALER_BLACKJACK
        if blackjack:
            return self._blackjack
        if total > self._scorer.target:
            return BUST
        if dealer_total > self._scorer.target:
            return _DEALER_BUST
        if self._low_wins:
            return _LOWER_WINS if total < dealer_total else _HIGHER_LOSES
        return _HIGHER if total > dealer_total else _LOWER

    def waits(self, hand: Played, dealer_cards: Sequence[Card], up: Card | None) -> bool:
        """Whether the verdict on a hand that was not surrendered can still change if the dealer draws."""
        scorer = self._scorer
        if scorer.tally(hand.cards).bust:
            return any(row.on_dealer or self.bonuses.selects for row in self.terms.bonuses)
        if not self._one_table:
            return True
        if self._rows and (by_rows := self._rows_wait(hand, dealer_cards, up)) is not None:
            return by_rows
        return not scorer.has_blackjack(hand) or scorer.may_become_blackjack(dealer_cards)

    def _tie(self, wins: Exact) -> Verdict:
        ties = self.terms.ties
        return _TIE if ties == "push" else Verdict(wins if ties == "player" else -1, f"ties go to the {ties}")

    def _rows_wait(self, hand: Played, dealer_cards: Sequence[Card], up: Card | None) -> bool | None:
        return rows_wait(self.paying, Facts(self._scorer, hand, up), dealer_cards, refunds=self._refunds)
