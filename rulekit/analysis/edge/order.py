"""What the order of a variant's steps means for one seat."""

from rulekit.errors import RulekitError
from rulekit.rules.dealer_steps import Dealer, Peek, Settle, SideBet, Turn
from rulekit.rules.steps import Deal
from rulekit.rules.variant import Variant


class Order:
    """The cards dealt before and after the turn, and the peek. Use it through `variant.derived`."""

    cards: int = 0
    """The cards dealt to the player."""
    shown: int = 0
    """The dealer's face-up cards at the turn."""
    holes: int = 0
    """The dealer's face-down cards at the turn."""
    dealer_cards: int = 0
    """All the cards that the dealer is dealt, whatever their total."""
    peek: int | None = None
    """The place among the steps of a peek at two cards, if there is one."""
    cards_at_peek: int | None = None
    """The cards that the player holds at that peek, if it comes before the turn."""
    notes: tuple[str, ...]
    """Each step that the calculation has to move or leave out."""

    def __init__(self, variant: Variant) -> None:
        if variant.for_pot or variant.points is None:
            raise RulekitError(f"{variant.title} is not played against a dealer, so it has no house edge")
        notes = []
        turned = drew = late_up = False
        for at, step in enumerate(variant.steps):
            if isinstance(step, Deal):
                notes += self._deal(step, turned, drew)
                late_up |= step.to == "dealer" and step.up > 0 and not self.shown
            elif isinstance(step, Peek) and self.dealer_cards == 2 and self.peek is None and not drew:
                self.peek, self.cards_at_peek = at, None if turned else self.cards
            elif isinstance(step, Turn | Dealer):
                if drew or (turned and isinstance(step, Turn)):
                    notes.append(f"The <{step.tag}> step is out of place: one turn is counted, and then the dealer's.")
                turned, drew = True, drew or isinstance(step, Dealer)
        bets = variant.steps_of(SideBet)
        rows = [row for step in (*bets, variant.step_of(Settle) or Settle()) for row in step.rows]
        if late_up and (any(row.dealer_up for row in rows) or any(bet.with_dealer_up for bet in bets)):
            notes.append("The dealer's up card is dealt after the turn: the rows that ask for it are judged with none.")
        self.notes = tuple(dict.fromkeys(notes))
        if variant.deck.copies and len(variant.deck.cards) < self.cards + self.shown + self.holes:
            raise RulekitError(f"the deck of {variant.title} has too few cards for the deal")

    def _deal(self, deal: Deal, turned: bool, drew: bool) -> list[str]:
        count = deal.down + deal.up
        if not count:
            return []
        if deal.to == "board":
            return ["A <deal> to a board is left out."]
        if deal.to == "players":
            self.cards += count
            return ["A <deal> to the players after the turn is counted as if it came before."] if turned else []
        self.dealer_cards += count
        if drew:
            return ["A <deal> to the dealer after <dealer> is counted as if it came before."]
        if not turned:
            self.shown += deal.up
            self.holes += deal.down
            if self.peek is not None and deal.up:
                return ["A card shown by the dealer after the <peek> is counted as if it came before."]
        return []
