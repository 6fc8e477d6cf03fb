"""Checks that hold for both families of game: the family itself, the seats, the chips, and enough cards."""

from collections.abc import Iterable, Iterator
from itertools import dropwhile
from typing import NamedTuple

from rulekit.format import limits
from rulekit.format.checks.cards import PACK
from rulekit.format.report import Report, counted
from rulekit.rules.base import Rule
from rulekit.rules.numbers import Exact, Range, number_text
from rulekit.rules.pot_steps import Buy, Discard
from rulekit.rules.steps import Deal, DealerStep, PotStep, Step
from rulekit.rules.variant import Variant

DEALING = ("play", "deal.to", "deal.down", "deal.up", "buy.max", "discard.count")
"""The parts of a file that say how many cards each hand gets."""


class Dealt(NamedTuple):
    """How many cards are out at one point of a round."""

    fewest: int = 0
    """A player's, if none was bought."""
    most: int = 0
    """A player's, if all were bought."""
    up: int = 0
    """The most that a player has face up."""
    dealer: int = 0
    """The dealer's."""
    dealer_up: int = 0
    """Those of the dealer's that are face up."""
    board: int = 0
    """Those on all the boards."""


def dealing(variant: Variant) -> Iterator[tuple[Step, Dealt, Dealt]]:
    """Each step, with the cards that are out before it and after it. Hits and the dealer's draws are not counted."""
    out = Dealt()
    for step in variant.steps:
        before = out
        if isinstance(step, Deal):
            count = step.down + step.up
            if step.to == "players":
                out = out._replace(fewest=out.fewest + count, most=out.most + count, up=out.up + step.up)
            elif step.to == "dealer":
                out = out._replace(dealer=out.dealer + count, dealer_up=out.dealer_up + step.up)
            else:
                out = out._replace(board=out.board + count)
        elif isinstance(step, Buy):
            out = out._replace(most=out.most + step.max)
        elif isinstance(step, Discard):
            most = max(0, out.most - step.count)
            out = out._replace(fewest=max(0, out.fewest - step.count), most=most, up=min(out.up, most))
        yield step, before, out


def dealt_in_all(variant: Variant) -> Dealt:
    """The cards that are out after the last step."""
    return [Dealt(), *(after for _, _, after in dealing(variant))][-1]


def check_family(variant: Variant, report: Report) -> bool:
    """Whether the steps are those of one family of game, and few enough."""
    against_dealer, for_pot = variant.steps_of(DealerStep), variant.steps_of(PotStep)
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


def check_last(variant: Variant, tag: str, report: Report) -> None:
    """The step that pays out comes once, at the end."""
    found = [step for step in variant.steps if step.tag == tag]
    if not found and report.sound("play", tag):
        report.error(variant.play, f"nothing is paid out; end `<play>` with `<{tag}/>`")
    for step in found:
        if step is not variant.steps[-1]:
            advice = "move it to the end" if len(found) == 1 else "keep only one"
            report.error(step, f"`<{tag}>` ends the round, so it must be the last step; {advice}")


def check_seats(variant: Variant, report: Report) -> None:
    """The table seats enough players for its family of game, and not too many."""
    table, least = variant.table, 2 if variant.for_pot else 1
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
    """Each deal goes somewhere that exists, and the deck can deal the largest table."""
    missing = "dealer" if variant.for_pot else "board"
    for deal in variant.steps_of(Deal):
        if deal.to == missing:
            family, instead = ("for a pot", "board") if variant.for_pot else ("against a dealer", "dealer")
            report.error(deal, f"a game {family} has no {missing}; deal to `players` or `{instead}`", "to")
        elif deal.board and deal.to != "board" and report.sound("deal.to"):
            report.error(deal, '`board` names a board to deal to; write `to="board"`, or remove it', "board")
        if deal.burn > limits.DEALT:
            report.error(deal, f"a step may burn at most {limits.DEALT} cards", "burn")
        elif not (deal.down or deal.up or deal.burn) and report.sound("deal"):
            report.warn(deal, 'this deals no cards; add `down="1"` or `up="1"`')
    if not report.sound(*DEALING):
        return
    steps = list(dealing(variant))
    for step, _, out in steps:
        if max(out) > limits.DEALT:
            at = "max" if not isinstance(step, Deal) else "down" if step.down > step.up else "up"
            report.error(step, f"a player, the dealer or the boards may be dealt at most {limits.DEALT} cards", at)
            return
    if not any(out.most for _, _, out in steps):
        report.error(variant.play, 'the players get no cards; add a step such as `<deal to="players" down="2"/>`')
    elif variant.deck.copies and report.sound("deck.copies", "table.seats", "variant.*", *PACK):
        _check_enough(variant, steps, report)


def check_chips(variant: Variant, rule: Rule, attribute: str, amounts: Iterable[Exact | None], report: Report) -> None:
    """Warn of an amount that cannot be made of the table's chips."""
    chip = variant.table.chip
    if (odd := next((amount for amount in amounts if amount and amount % chip), None)) and report.sound("table.chip"):
        message = f"{number_text(odd)} is not a whole number of chips of {number_text(chip)}"
        report.warn(rule, f"{message}; change it, or `chip` on `<table>`", attribute)


def _check_enough(variant: Variant, steps: list[tuple[Step, Dealt, Dealt]], report: Report) -> None:
    cards, largest = len(variant.deck.cards), variant.seats[-1]

    def needed(seats: int, *, buying: bool = False) -> int:
        return max((out.most if buying else out.fewest) * seats + out.dealer + out.board for _, _, out in steps)

    if needed(largest) > cards:
        fits = [seats for seats in range(2 if variant.for_pot else 1, largest) if needed(seats) <= cards]
        advice = f'write `<table seats="{Range(min(variant.seats[0], fits[-1]), fits[-1])}">`, ' if fits else ""
        message = f"the deck has {counted(cards, 'card')}, but a table of {largest} needs {needed(largest)}"
        where = variant.table if id(variant.table) in report.nodes else variant.play
        at = "seats" if where is variant.table else None
        report.error(where, f"{message}; {advice}deal fewer cards or add `copies` to `<deck>`", at)
    elif (wanted := needed(largest, buying=True)) > cards:
        buy = variant.steps_of(Buy)[0]
        later = dropwhile(lambda step: step is not buy, variant.steps)
        short = ", and a later deal may come up short" * any(isinstance(step, Deal) for step in later)
        message = f"the deck has {counted(cards, 'card')}, but a table of {largest} that buys all it may needs {wanted}"
        report.warn(buy, f"{message}; when they run out no more are offered{short}", "max")
