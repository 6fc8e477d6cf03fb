"""The checks that a schema cannot make. A variant that passes them always plays to the end."""

from rulekit.format.checks.cards import check_deck, check_names, check_rankings
from rulekit.format.checks.dealer import check_dealer_game
from rulekit.format.checks.pot import check_pot_game
from rulekit.format.checks.table import check_family, check_seats, check_supply
from rulekit.format.report import Report
from rulekit.rules.variant import Variant


def check(variant: Variant, report: Report) -> None:
    """Report what keeps a variant from being played, and the warnings that cost nothing to find."""
    check_deck(variant.deck, report)
    check_rankings(variant, report)
    check_names(variant, report)
    if check_family(variant, report):
        check_seats(variant, report)
        check_supply(variant, report)
        (check_pot_game if variant.for_pot else check_dealer_game)(variant, report)
