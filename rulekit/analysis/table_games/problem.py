"""One bet of a table game, with just the steps and the kinds of card that bear on it."""

from collections.abc import Sequence
from itertools import takewhile

from rulekit.analysis.coverage import TABLE_GAMES, unsolved
from rulekit.analysis.edge.limits import NotModelled
from rulekit.analysis.table_games.kinds import Kinds, kinds_for
from rulekit.analysis.table_games.layout import Layout
from rulekit.analysis.table_games.spots import HAND, SHARED, Spots
from rulekit.rules.steps import StepRule
from rulekit.rules.variant import Variant
from rulekit.scoring.conditions import Conditional
from rulekit.scoring.judge import Judge
from rulekit.steps.deal import Deal
from rulekit.steps.discard import Discard
from rulekit.steps.draw import Draw
from rulekit.steps.places import DEALER
from rulekit.steps.settle import Settle
from rulekit.steps.side_bet import SideBet
from rulekit.steps.turn import Turn
from rulekit.steps.wager import Wager

_CHOICES = (Turn, Draw, Discard)


class Problem:
    """What a solver is to follow: a wager's stakes, a side bet, or both where the choices for one bear on the other."""

    variant: Variant
    """The rules."""
    side: SideBet | None
    """The side bet, if one is followed."""
    wager: Wager | None
    """The wager, if one is."""
    steps: Sequence[StepRule]
    """The steps. For the first wager they are the variant's own."""
    layout: Layout
    """The zones."""
    zone: str
    """The zone of the hand that the wager backs."""
    side_zone: str
    """That of the side bet's."""
    rankings: list[str]
    """The rankings by which any hand is judged."""
    sees_suits: bool
    """Whether a condition asks about suits or colours."""
    most_own: int
    """The most cards that join the boards in any hand that is judged."""
    kinds: Kinds
    """The cards."""

    def __init__(self, variant: Variant, bet: Wager | SideBet) -> None:
        if gap := TABLE_GAMES.gap(variant):
            raise NotModelled(unsolved(gap))
        self.variant, self.steps = variant, variant.steps
        self.side, self.wager = (bet, None) if isinstance(bet, SideBet) else (None, bet)
        self.most_own = max(max(out.most, out.dealer) for out in variant.dealt)
        if _rests_on_choices(variant, bet):
            self.wager = self.wager or variant.rule_of(Wager)
        elif self.side or bet.on:
            self.steps = self._without_choices()
        self.most_own += bool(self.side and self.side.with_dealer_up)
        own_rules = [step for step in self.steps if not isinstance(step, SideBet | (Settle if not self.wager else SideBet))]
        rules = [rule for step in [*own_rules, *filter(None, [self.side])] for rule in step.walk()]
        asking = [rule for rule in rules if isinstance(rule, Conditional)]
        self.layout = Layout(variant, asking, self.side)
        self.zone, self.side_zone = (self.layout.backed(one and one.on) for one in (self.wager, self.side))
        side_rows = self.side.rows if self.side else ()
        patterns = any(rule.sees_pattern for rule in asking if not any(rule is row for row in side_rows))
        compared = not variant.points and (self.wager or any(rule.on_other for rule in asking))
        self.rankings = ["high"] * bool(patterns or compared) + (self.side.rankings() if self.side else [])
        self.sees_suits = any(known.sees == "suit" for rule in asking for known, _ in rule.asked.values())
        self.kinds = kinds_for(variant, asking, self.rankings)

    def has_choice(self, at: int) -> bool:
        """Whether the seat may still choose at a step or after it."""
        return any(isinstance(step, _CHOICES) for step in self.steps[at:])

    def looked_at(self, at: int, zone: str, rules: Sequence[Conditional], *, compared: bool = False) -> list[str]:
        """The zones whose hidden cards must be dealt before some conditions are tested on a hand."""
        if self.has_choice(at):
            return []
        asked = {name for rule in rules for name in rule.asked.keys() - rule.conditions.keys()}
        dealer = self.layout.own(DEALER) * ("dealer_qualifies" in asked)
        return [*self.layout.own(zone), *self.layout.other(zone) * bool(compared or asked), *dealer]

    def settled_on(self, at: int, *, side_is_open: bool) -> list[str]:
        """Those that must be dealt before a `<settle>`."""
        step, zones = self.steps[at], []
        if self.wager and isinstance(step, Settle):
            zones += self.looked_at(at, self.zone, [*step.rows, *step.bonuses], compared=step is self.steps[-1])
        return zones + (self.looked_at(at, self.side_zone, self.side.rows) if self.side and side_is_open else [])

    def is_a_showdown(self, at: int) -> bool:
        """Whether a step ends the round by comparing the seat's hand with the dealer's, by ranking."""
        simple = {self.zone, self.side_zone} == {HAND} and self.layout.shared in ((), (SHARED,))
        return simple and at == len(self.steps) - 1 and not self.variant.points and "high" in self.rankings

    def ends_with_the_hand(self, at: int, spots: Spots) -> bool:
        """Whether the seat's cards after a step are all that the result rests on."""
        alone = not spots.hidden and len(spots.cards(*spots.zones)) == len(spots.cards(HAND))
        later = [step.tag for step in self.steps[at + 1 :] if step.tag != "wager"]
        return alone and later == ["settle"] and not self.variant.derived(Judge).has_dealer

    def last_board_cards(self, at: int) -> tuple[int, int]:
        """If a step starts a run of plain deals that complete the board: their cards, and the place of the next step."""
        run = list(takewhile(self._fills_the_board, self.steps[at:]))
        for step in self.steps[at + len(run) : -1]:
            unseen = isinstance(step, Deal) and step.to == DEALER and not (step.up or step.whens or step.replace)
            if isinstance(step, Deal | Draw | Discard | Settle) and not unseen:
                return 0, at
        return sum(step.up for step in run if isinstance(step, Deal)), at + len(run)

    def _fills_the_board(self, step: StepRule) -> bool:
        plain = isinstance(step, Deal) and not (step.down or step.whens or step.replace)
        return plain and isinstance(step, Deal) and self.layout.zone(step) == SHARED in self.layout.shared

    def _without_choices(self) -> list[StepRule]:
        """The steps that bear on a bet which no choice can change. Of a side bet on a plain deal, just its cards."""
        variant, side = self.variant, self.side
        steps = [step for step in variant.steps if not isinstance(step, (*_CHOICES, Wager, SideBet))]
        if not side:
            return steps
        steps = steps[: next(at for at, step in enumerate(steps) if isinstance(step, Settle)) + 1]
        deals = [step for step in steps if isinstance(step, Deal)]
        to = [deal for deal in deals if (deal.board_name == side.on.casefold() and deal.to == "board" if side.on else deal.to == "players")]
        plain = list(takewhile(lambda deal: not (deal.whens or deal.replace), deals))
        if any(row.on_dealer for row in side.rows) or len([deal for deal in deals if deal.to == DEALER and (deal.whens or deal.replace)]):
            return steps
        up = [Deal(to=DEALER, up=1)] * (any(deal.to == DEALER and deal.up for deal in deals) and (side.with_dealer_up or any(row.dealer_up for row in side.rows)))
        if side.on_first_two(variant):
            enough = sum(deal.down + deal.up for deal in to if deal in plain) >= 2 and not any(deal.replace for deal in to)
            return [Deal(to=to[0].to, board=to[0].board, up=2), *up, steps[-1]] if enough else steps
        if len(plain) < len(deals) or any(bet.on for bet in variant.rules_of(SideBet | Wager)) or not variant.boards:
            return steps
        # The seat's cards count like the board's, so all may as well be dealt there, where few suits matter.
        cards = sum(deal.down + deal.up for deal in deals if deal.to != DEALER)
        self.most_own = 0
        return [*up, Deal(to="board", board=variant.boards[0], up=cards), steps[-1]]


def _rests_on_choices(variant: Variant, bet: Wager | SideBet) -> bool:
    """Whether the way that the seat plays its hand can change how a side bet ends."""
    if not isinstance(bet, SideBet) or bet.on:
        return False
    steps = list(takewhile(lambda step: not isinstance(step, Settle), variant.steps))
    asking = [*bet.rows, *(when for step in steps if isinstance(step, Deal) for when in step.whens)]
    changes = any(isinstance(step, Draw | Discard) for step in steps)
    first_two_stand = bet.on_first_two(variant) and not any(row.on_dealer for row in bet.rows)
    return (changes and not first_two_stand) or any(rule.raised is not None for rule in asking)
