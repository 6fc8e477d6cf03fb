"""Warnings of pay rows that can never match. They cost a search, so loading a game leaves them out."""

from collections import Counter
from dataclasses import fields

from rulekit.format.checks.hands import HandSearch
from rulekit.format.checks.table import dealt_in_all
from rulekit.format.report import Report
from rulekit.rules.conditions import Pay
from rulekit.rules.dealer_steps import Dealer, Settle, SideBet
from rulekit.rules.deck import Deck
from rulekit.rules.numbers import Range, number_text
from rulekit.rules.variant import Variant
from rulekit.scoring.counting import Counting

_CONDITIONS = [field.name for field in fields(Pay) if field.name not in ("name", "odds")]


def check_rows(variant: Variant, report: Report) -> None:
    """Warn of each pay row of a playable variant that can be shown never to pay."""
    tables = [step for step in variant.steps if isinstance(step, Settle | SideBet) and step.rows]
    if not tables:
        return
    search = HandSearch(variant)
    for table in tables:
        bet = table if isinstance(table, SideBet) else None
        for number, row in enumerate(table.rows):
            cause = _too_few_cards(row, variant.deck) or _no_such_dealer(row, variant)
            if earlier := next((other for other in table.rows[:number] if _covers(other, row)), None):
                cause = f"the row on line {report.nodes[id(earlier)].line} takes its hands first; put this one above it"
            if not cause and not search.may_match(row, bet):
                hands = f"hand of {2 + bet.with_dealer_up} cards" if bet else "hand that is not bust"
                cause = f"no {hands} meets all its conditions under these rules"
            if cause:
                report.warn(row, f"this row can never match: {cause}")


def _covers(earlier: Pay, later: Pay) -> bool:
    """Whether the conditions of the later row include those of the earlier one."""
    for name in _CONDITIONS:
        wide, narrow = getattr(earlier, name), getattr(later, name)
        if wide is None:
            continue
        if narrow is None:
            narrow = _implied(later, name)
        if narrow is None:
            return False
        if isinstance(wide, Range):
            inside = narrow.low in wide and (wide.high is None or (narrow.high is not None and narrow.high in wide))
        elif name == "holding":
            inside = sorted(wide) == sorted(narrow)
        else:
            inside = set(narrow) <= set(wide) if isinstance(wide, tuple) else wide == narrow
        if not inside:
            return False
    return True


def _implied(row: Pay, name: str) -> Range | bool | None:
    if name == "count" and row.holding:
        return Range(len(row.holding), len(row.holding))
    if name == "pair" and row.holding and len(row.holding) > 1 and len(set(row.holding)) == 1:
        return True
    return True if (name in ("suited", "same_color") and (row.suit or row.suited)) else None


def _too_few_cards(row: Pay, deck: Deck) -> str | None:
    if not deck.copies:
        return None
    one_suit = bool(row.suited or row.suit)
    if row.pair and one_suit and deck.copies == 1:
        return "one deck holds no pair of one suit"
    for name, wanted in Counter(row.holding or ()).items():
        of_each = deck.jokers if name == "joker" else len(deck.suits) if name in deck.ranks and not one_suit else 1
        if wanted > of_each * deck.copies:
            return f"the deck does not hold {wanted} of `{name}`{' in one suit' * one_suit}"
    return None


def _no_such_dealer(row: Pay, variant: Variant) -> str | None:
    counting, out, dealer = variant.derived(Counting), dealt_in_all(variant), variant.step_of(Dealer)
    total, count = row.dealer_total, row.dealer_count
    if row.dealer_up and not out.dealer_up:
        return "the dealer is dealt no up card"
    if row.dealer_blackjack and not counting.may_become_blackjack(()):
        return "no two cards make the target"
    if row.dealer_blackjack and ((total and counting.target not in total) or (count and 2 not in count)):
        return "a dealer blackjack is two cards that make the target"
    most_cards = out.dealer if not dealer else dealer.max_cards and max(dealer.max_cards, out.dealer)
    if count and ((count.high is not None and count.high < out.dealer) or (most_cards and count.low > most_cards)):
        return "the dealer never ends with that many cards"
    if total and dealer:
        if total.high is not None and total.high < dealer.stands_on and dealer.max_cards is None:
            return f"the dealer draws below {number_text(dealer.stands_on)}"
        heaviest = max(worths[-1] for worths in counting.worths.values())
        if total.low > max(counting.target, dealer.stands_on + heaviest, out.dealer * heaviest):
            return "the dealer's total never gets that high"
    return None
