"""What changes hands after a judged showdown: what losers pay, and bounties. Every stack is taken to cover them."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from rulekit.rules.cards import Card
from rulekit.rules.numbers import Exact, whole
from rulekit.scoring.pots import Pot
from rulekit.steps.showdown import Showdown


class Payment(NamedTuple):
    """Chips that one hand pays beyond what it put in."""

    hand: int
    """The place of the hand that pays, from 0."""
    amount: Exact
    """The chips."""
    to: int | None
    """The place of the hand that collects them as a bounty; None if they go to the next round's pot."""


def losers_payments(showdown: Showdown, pots: Sequence[Pot], winners: Sequence[Collection[int]]) -> list[Payment]:
    """What each hand pays that lost a pot to another and won nothing, given the `winners` of each pot."""
    return [Payment(place, amount, None) for place, amount in showdown.owed_by_losers(pots, winners).items()]


def bounty_payments(showdown: Showdown, hands: Sequence[Sequence[Card]], winners: Collection[int]) -> list[Payment]:
    """What each hand pays in bounties, given the `winners` of the main pot."""
    if len(winners) != 1:
        return []
    (winner,) = winners
    amount = whole(sum(bounty.amount for bounty in showdown.bounties if bounty.is_held(hands[winner])))
    return [Payment(place, amount, winner) for place in range(len(hands)) if amount and place != winner]
