"""Steps that a card sets off."""

from collections.abc import Sequence

from rulekit.rules.base import Rule, attribute, children, rule_class
from rulekit.rules.deck import Deck
from rulekit.rules.steps import Dealt, StepRule


@rule_class
class OnUp(Rule):
    """
    Steps for a player who is dealt a certain card face up.

    They run once the deal is over, in the order in which the cards came. Only in a game for a pot.
    """

    tag = "on-up"
    cards: tuple[str, ...] = attribute("cards", "The ranks, or single cards, that set them off.")
    steps: tuple[StepRule, ...] = children(StepRule, (), needed=True, only=("deal", "buy", "draw", "pay-or-fold"))
    """The steps, in order."""

    def in_shoe(self, deck: Deck) -> int | None:
        """How many such cards there are, which is the most times that it runs for one player; None for no end."""
        return deck.copies and deck.copies * sum(card.among(self.cards) for card in deck.pack)

    def adds(self) -> Dealt:
        """The most cards that one run gives a player."""
        out = Dealt()
        for step in self.steps:
            out = step.flow(out)
        return out

    def can_follow_on(self) -> bool:
        """Whether a run may deal a card face up, and so set off another."""
        return any(step.deals_up(Dealt(1, 1, 1)) for step in self.steps)


def most_runs(triggers: Sequence[OnUp], deck: Deck, up_cards: int) -> list[int]:
    """How often each trigger can run, once the round's own steps have dealt the players so many cards face up."""
    chained = up_cards and any(trigger.can_follow_on() for trigger in triggers)
    runs = []
    for trigger in triggers:
        in_shoe = trigger.in_shoe(deck)
        if in_shoe is None:
            runs.append(up_cards)
        else:
            runs.append(in_shoe if chained else min(in_shoe, up_cards))
    return runs


def with_triggers(out: Dealt, triggers: Sequence[OnUp], deck: Deck, up_cards: int) -> Dealt:
    """The cards that are out, with all that the triggers can have added for one player."""
    for trigger, runs in zip(triggers, most_runs(triggers, deck, up_cards), strict=True):
        added = trigger.adds()
        out = out._replace(most=out.most + runs * added.most, up=out.up + runs * added.up)
    return out
