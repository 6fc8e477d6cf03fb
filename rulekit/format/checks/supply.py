"""Whether the deck has enough cards for the largest table."""

from dataclasses import replace
from itertools import accumulate

from rulekit.format.checks.repeats import in_one_pass
from rulekit.rules.numbers import Range
from rulekit.rules.report import Report
from rulekit.rules.triggers import most_runs
from rulekit.rules.variant import Variant
from rulekit.rules.words import counted
from rulekit.steps.buy import Buy
from rulekit.steps.deal import Deal
from rulekit.steps.wager import Wager


def check_enough(variant: Variant, report: Report) -> None:
    """Refuse a table that could run out of the cards that are due, and warn of one that could by buying."""
    cards = len(variant.deck.cards)
    largest = variant.seats[-1]
    plain = replace(in_one_pass(variant), triggers=())

    def needed(seats: int, *, buying: bool = False) -> int:
        # For a pot a player may be refused a card that is for sale. Against a dealer each one that is due must come.
        return _needed(variant, plain, seats, buying=buying or not variant.for_pot)

    if needed(largest) > cards:
        fits = [seats for seats in range(2 if variant.for_pot else 1, largest) if needed(seats) <= cards]
        advice = f'write `<table seats="{Range(min(variant.seats[0], fits[-1]), fits[-1])}">`, ' if fits else ""
        message = f"the deck has {counted(cards, 'card')}, but a table of {largest} needs {needed(largest)}"
        if added := needed(largest) - _needed(plain, plain, largest, buying=not variant.for_pot):
            message += f", with the {added} that `<on-up>` can add"
        where = variant.table if id(variant.table) in report.nodes else variant.play
        at = "seats" if where is variant.table else None
        report.error(where, f"{message}; {advice}deal fewer cards or add `copies` to `<deck>`", at)
    elif (wanted := needed(largest, buying=True)) > cards:
        first = next((number for number, out in enumerate(variant.dealt[1:]) if out.most > out.fewest), 0)
        buy = variant.rule_of(Buy) or variant.steps[first]
        later = variant.steps[first + 1 :]
        short = ", and a later deal may come up short" if any(isinstance(step, Deal) for step in later) else ""
        message = f"the deck has {counted(cards, 'card')}, but a table of {largest} that buys all it may needs {wanted}"
        report.warn(buy, f"{message}; when they run out no more are offered{short}", "max")


def _needed(variant: Variant, plain: Variant, seats: int, *, buying: bool) -> int:
    """The most cards that are on the table at once. `plain` is the variant with no triggers and no second pass."""
    hands = seats * max((wager.hands for wager in variant.rules_of(Wager)), default=1)
    ups = accumulate(step.deals_up(before) for step, before in zip(plain.steps, plain.dealt, strict=False))
    each = [trigger.adds().most if buying else trigger.adds().fewest for trigger in variant.triggers]
    most = shared = 0
    for step, out, up in zip(plain.steps, plain.dealt[1:], ups, strict=True):
        runs = most_runs(variant.triggers, variant.deck, up * seats)
        added = sum(cards * times for cards, times in zip(each, runs, strict=True))
        total = (out.most if buying else out.fewest) * hands + out.dealer + out.on_board() + added
        if isinstance(step, Deal) and step.if_short and total - shared * (hands - 1) > len(variant.deck.cards):
            shared += step.each
        most = max(most, total - shared * (hands - 1))
    return most
