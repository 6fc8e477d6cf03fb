"""Whose chips a carried pot is made of, so that it can go back to them if play stops before it is won."""

from collections.abc import Sequence
from fractions import Fraction

from rulekit.engine.dividing import in_proportion
from rulekit.engine.game import Game, state_of
from rulekit.engine.roster import Roster
from rulekit.rules.numbers import Exact, whole
from rulekit.rules.variant import Variant
from rulekit.steps.bet import Bet
from rulekit.steps.carrying import sources_of
from rulekit.steps.showdown import Showdown


def may_carry(variant: Variant) -> bool:
    """Whether a round of a game can leave a pot for the next."""
    showdown = variant.rule_of(Showdown)
    if showdown and (showdown.unclaimed == "carry" or showdown.losers_pay is not None):
        return True
    return any(bet.unopened == "carry" for bet in variant.rules_of(Bet))


def parts_after(game: Game, before: Sequence[Exact], players: Sequence[int]) -> list[Exact]:
    """
    Each player's part of the pot that a finished round leaves, in whole chips as far as that can be.

    @param game The round.
    @param before Each player's part of the pot that it began with.
    @param players Who had each of its seats.
    @return The parts, which add up to `game.carried`.
    """
    if not game.carried:
        return [0] * len(before)
    earlier, by_seat = sources_of(state_of(game))
    still_there = Fraction(earlier, sum(before) or 1)
    paid: list[Exact] = [part * still_there for part in before]
    for player, chips in zip(players, by_seat, strict=True):
        paid[player] += chips
    return in_proportion(game.carried, paid, game.variant.table.chip)


def count_pot(roster: Roster, game: Game) -> None:
    """Note each player's part of the pot that the latest round has left. This is done once, when it is over."""
    parts = parts_after(game, [person.in_pot for person in roster.people], roster.seated)
    for person, part in zip(roster.people, parts, strict=True):
        person.in_pot = part


def return_pot(roster: Roster) -> None:
    """Give a carried pot back to those who paid it."""
    for person in roster.people:
        person.take_from_pot(person.in_pot)


def pass_on_parts_of_the_broke(roster: Roster, game: Game | None, chip: Exact) -> None:
    """Leave the parts of losers who have paid their last chips to the players who still have some."""
    chips = roster.chips(game)
    still_in = [roster.people[at] for at in roster.here if chips[at]]
    broke = [roster.people[at] for at in roster.here if not chips[at]]
    if not still_in:
        return
    given = sum(person.in_pot for person in broke)
    for person in broke:
        person.in_pot = 0
    for person, share in zip(still_in, in_proportion(given, [1] * len(still_in), chip), strict=True):
        person.in_pot = whole(person.in_pot + share)
