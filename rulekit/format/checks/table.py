"""Checks for both families of game: the family itself, the order of the steps, the seats, and enough cards."""

from rulekit.core.step import steps_of
from rulekit.format.checks.repeats import in_one_pass
from rulekit.format.checks.supply import check_enough
from rulekit.rules import limits
from rulekit.rules.deck import PACK
from rulekit.rules.numbers import Range
from rulekit.rules.repeats import repeat_around
from rulekit.rules.report import Report
from rulekit.rules.steps import DEALING
from rulekit.rules.variant import Variant
from rulekit.rules.words import counted
from rulekit.steps.deal import Deal
from rulekit.steps.registry import STEPS
from rulekit.steps.wager import Wager


def check_family(variant: Variant, report: Report) -> bool:
    """Whether the steps are those of one family of game, and few enough."""
    against_dealer, for_pot = ([step for step in variant.steps if step.family == one] for one in ("dealer", "pot"))
    if len(variant.steps) > limits.STEPS:
        report.error(variant.steps[limits.STEPS], f"a round may have at most {limits.STEPS} steps")
    elif against_dealer and for_pot:
        families = [(against_dealer, "against a dealer"), (for_pot, "for a pot")]
        (few, odd), (many, usual) = sorted(families, key=lambda family: len(family[0]))
        for step in few:
            message = f"`<{step.tag}>` is a step of a game {odd}, but `<{many[-1].tag}>` makes this a game {usual}"
            report.error(step, f"{message}; use steps of one family")
    elif against_dealer or for_pot:
        return True
    elif report.sound("play", "settle", "showdown"):
        report.error(variant.play, "nothing is won; end with `<showdown/>` for a pot, or `<settle/>` against a dealer")
    return False


def check_order(variant: Variant, report: Report) -> None:
    """Each step stands where it says that it must, and the last is one that pays out."""
    steps = steps_of(variant)
    family = "pot" if variant.for_pot else "dealer"
    paying = [step for step in steps if step.pays_out]
    tag = next(tag for tag, kind in STEPS.items() if kind.pays_out and kind.family == family)
    if not paying and report.sound("play", tag):
        report.error(variant.play, f"nothing is paid out; end `<play>` with `<{tag}/>`")
    for at, step in enumerate(steps):
        if step.pays_out and step is not steps[-1] and (not step.repeats or step is paying[-1]):
            if repeat_around(steps, at):
                advice = "add another after the repeat"
            elif len(paying) == 1:
                advice = "move it to the end"
            elif step.repeats:
                advice = "add another at the end"
            else:
                advice = "keep only one"
            report.error(step, f"`<{step.tag}>` ends the round, so it must be the last step; {advice}")
        elif step.once and any(other.tag == step.tag for other in steps[:at]):
            report.error(step, f"a round has only one `<{step.tag}>`; remove this one")
        elif report.sound(step.tag) and (later := step.follows(variant, steps[:at])) and report.sound(f"{later.tag}.*"):
            report.error(step, f"`<{step.tag}>` must come before `<{later.tag}>`: {step.why_before}".removesuffix(": "))


def check_seats(variant: Variant, report: Report) -> None:
    """The table seats enough players for its family of game, and not too many."""
    table = variant.table
    least = 2 if variant.for_pot else 1
    if table.seats is None:
        return
    if table.seats.high is None:
        example = Range(max(table.seats.low, least), max(table.seats.low, 6))
        report.error(table, f"`seats` needs a greatest number; write a range such as `{example}`", "seats")
    elif table.seats.high > limits.SEATS:
        report.error(table, f"a table may have at most {limits.SEATS} seats", "seats")
    elif table.seats.low < least:
        example = Range(least, max(least, table.seats.high))
        report.error(table, f"this game needs at least {counted(least, 'seat')}; write `{example}`", "seats")


def check_supply(variant: Variant, report: Report) -> None:
    """The players get cards, nobody gets too many, and the deck can deal the largest table."""
    if not report.sound(*DEALING):
        return
    # The later passes of a repeat have limits of their own, and stop when the cards run out.
    for step, out in zip(variant.steps, in_one_pass(variant).dealt[1:], strict=True):
        if max(out.most, out.dealer, out.on_board()) > limits.DEALT:
            counts = {
                name: getattr(step, name) or 0
                for name in ("up", "down", "blind", "outward", "max")
                if hasattr(step, name)
            }
            at = max(counts, key=counts.__getitem__, default=None)
            added = ", with all that `<on-up>` can add" if variant.triggers else ""
            report.error(
                step, f"a player, the dealer or the boards may be dealt at most {limits.DEALT} cards{added}", at
            )
            return
    first = variant.rule_of(Wager)
    if first and first.on:
        own = (deal for deal in variant.rules_of(Deal) if deal.to != "board")
        if (deal := next(own, None)) and report.sound("wager"):
            message = "where the first wager is on a board, only boards are dealt cards"
            report.error(deal, f"{message}; deal these to a board, or start with a `<wager>` that has no `on`", "to")
    elif not any(out.most for out in variant.dealt):
        if report.sound("wager.on") or not variant.boards:
            report.error(variant.play, 'the players get no cards; add a step such as `<deal to="players" down="2"/>`')
        return
    if variant.deck.copies and report.sound("deck.copies", "table.seats", "variant.*", *PACK):
        check_enough(variant, report)
