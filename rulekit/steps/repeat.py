"""The `<repeat>` step, and the `<until>` that ends it. `rules/repeats.py` says where they stand among the steps."""

from math import ceil
from string import ascii_lowercase
from typing import cast

from rulekit.core.next import DONE, Next
from rulekit.core.state import Round
from rulekit.core.step import Step
from rulekit.core.zones import BOARD_PLACE
from rulekit.rules import limits
from rulekit.rules.base import Rule, attribute, children, rule_class
from rulekit.rules.compiling import cached
from rulekit.rules.deck import Deck
from rulekit.rules.places import board_phrase, places_of
from rulekit.rules.repeats import repeat_around
from rulekit.rules.report import Report
from rulekit.rules.steps import Dealt, StepRule
from rulekit.rules.variant import Variant
from rulekit.rules.words import counted, listed, titled
from rulekit.scoring.conditions import Compound, rankings_read
from rulekit.steps.deal import Deal
from rulekit.steps.hands import RESTING, contest, dealer_facts, takes_cards
from rulekit.steps.places import DEALER, PLAYERS, zone_dealt_to, zones_of
from rulekit.steps.registry import register


@register
@rule_class
class Repeat(Step):
    """
    Plays its steps over, until an `<until>` among them holds, the cards run out, or it has made the most passes.

    Only in a game against a dealer.
    """

    tag = "repeat"
    family = "dealer"
    ends_repeat = True
    max: int | None = attribute(
        "positive-count", "The most passes through its steps. By default as many as the cards allow.", None
    )
    steps: tuple[StepRule, ...] = children(
        StepRule, (), needed=True, only=("deal", "until", "turn", "draw", "discard", "wager", "settle")
    )
    """The steps of one pass, in order."""

    def repeated(self) -> tuple[StepRule, ...]:
        return self.steps

    def most_passes(self, deck: Deck) -> int:
        # A repeat that `check` refuses counts as one pass, so that the rest of the file can be checked.
        passes = self.passes_allowed(deck) or 1
        return passes if passes <= limits.PASSES else 1

    def passes_allowed(self, deck: Deck) -> int | None:
        """The passes after which `max` or the end of the cards is sure to stop it; None if neither is."""
        if not deck.copies or not self.sure_cards or self.discarding:
            return self.max
        by_the_cards = ceil(deck.copies * len(deck.pack) / self.sure_cards)
        return min(by_the_cards, self.max or by_the_cards)

    @cached
    def deals(self) -> list[Deal]:
        """The deals among its steps."""
        return [step for step in self.steps if isinstance(step, Deal)]

    @cached
    def sure_cards(self) -> int:
        """The fewest cards that a whole pass deals, for as long as anything can be dealt."""
        sure = [deal for deal in self.deals if not deal.whens]
        # A hand that is finished gets no cards, while the table still may.
        if any(deal.to != PLAYERS for deal in self.deals):
            sure = [deal for deal in sure if deal.to != PLAYERS]
        return sum([deal.down + deal.up for deal in sure])

    @cached
    def discarding(self) -> Rule | None:
        """The first of its steps that gives up cards which were dealt, so that they may be shuffled back."""
        for step in self.steps:
            if step.tag in ("draw", "discard") or (isinstance(step, Deal) and step.replace):
                return step
        return None

    def begin(self, state: Round) -> Next:
        state.passes += 1
        if state.passes < state.variant.derived(self._most_passes) and state.source.has_cards():
            return state.go_to(state.at - len(self.steps))
        return _leave(state, state.at)

    def _most_passes(self, variant: Variant) -> int:
        return self.most_passes(variant.deck)

    def describe(self, variant: Variant) -> list[str]:
        ends = []
        if any(isinstance(step, Until) for step in self.steps):
            ends.append("one of them says to stop")
        if self.max:
            ends.append(f"they have been played {counted(self.max, 'time')}")
        if variant.deck.copies:
            ends.append("the cards run out")
        last = _letter(len(self.steps) - 1)
        lines = [f"Steps (a) to ({last}) are played over until {listed(ends)}."]
        if len(self.steps) == 1:
            lines = [f"Step (a) is played over until {listed(ends).replace('they have', 'it has')}."]
        for number, step in enumerate(cast("tuple[Step, ...]", self.steps)):
            first, *others = step.describe(variant)
            lines += [f"({_letter(number)}) {titled(step.name, first)}", *others]
        return lines


@register
@rule_class
class Until(Compound, Step):
    """
    Ends the repeat here, if its conditions hold. By default they judge the cards of whoever was dealt to last.

    If they judge the players' cards, each hand that meets them leaves the repeat, which ends when no hand is left.
    """

    tag = "until"
    family = "dealer"
    only_inside = "repeat"
    ends_repeat = True

    def zone(self, variant: Variant) -> str:
        """Where the hand lies that it tests: `PLAYERS`, `DEALER` or a board's place. Use it through `derived`."""
        selectors = self.selectors()
        places = variant.derived(places_of)
        judged = [word for selector in selectors for words in selector.of or () for word in words]
        compared = [word for selector in selectors for words in selector.against or () for word in words]
        named = [*judged, *compared] if self.of else judged
        zones = [zone for word in named if word in places for zone in sorted(zones_of(places[word]))]
        if PLAYERS in zones:
            return PLAYERS
        return zones[0] if self.of and zones else self._last_dealt_to(variant)

    def _last_dealt_to(self, variant: Variant) -> str:
        """The zone of the latest step to deal or to give the players a choice, looking back round the repeat."""
        steps = next(step.repeated() for step in variant.steps if any(one is self for one in step.repeated()))
        at = next(at for at, step in enumerate(steps) if step is self)
        for step in reversed([*steps[at:], *steps[:at]]):
            if isinstance(step, Deal) and step.down + step.up:
                return zone_dealt_to(step)
            if step.tag in ("turn", "draw", "discard"):
                break
        return PLAYERS

    def begin(self, state: Round) -> Next:
        zone = state.variant.derived(self.zone)
        if zone == PLAYERS:
            is_over = self._rest_hands(state)
        elif zone == DEALER:
            is_over = self.is_met(dealer_facts(state))
        else:
            is_over = self.is_met(contest(state, zone.removeprefix(BOARD_PLACE)).facts)
        if not is_over:
            return DONE
        return _leave(state, cast(range, repeat_around(state.steps, state.at))[-1])

    def _rest_hands(self, state: Round) -> bool:
        """Take each hand that meets the conditions out of the repeat, and say whether that leaves none."""
        none_is_left = True
        for seat in state.live:
            for number, hand in enumerate(state.seats[seat].hands):
                if not takes_cards(state, seat, number):
                    continue
                if self.is_met(contest(state, hand).facts):
                    hand.marks = {**hand.marks, RESTING: True}
                else:
                    none_is_left = False
        return none_is_left

    def check(self, variant: Variant, before: Dealt, report: Report) -> None:
        if not self.asked and report.sound("until", "and"):
            message = "`<until>` asks nothing, so the repeat would stop at once"
            report.error(self, f'{message}; give it a condition, as in `<until pair="true"/>`')

    def rankings(self) -> list[str]:
        return rankings_read([self])

    def describe(self, variant: Variant) -> list[str]:
        conditions = listed(self.clauses(variant), "and")
        zone = variant.derived(self.zone)
        if zone == PLAYERS:
            return [f"A hand sits out the rest of these steps if {conditions}. They stop when no hand is left."]
        if self.of:
            return [f"Stop if {conditions}."]
        hand = "the dealer's hand" if zone == DEALER else board_phrase(variant, zone.removeprefix(BOARD_PLACE))
        return [f"Look at {hand}, and stop if {conditions}."]


def _leave(state: Round, end: int) -> Next:
    """Go on after the repeat whose own place is `end`, with every hand back in play."""
    state.passes = 0
    for player in state.seats:
        for hand in player.hands:
            if RESTING in hand.marks:
                hand.marks = {mark: value for mark, value in hand.marks.items() if mark != RESTING}
    return state.go_to(end + 1)


def _letter(number: int) -> str:
    """What the rules call a step of a repeat: a to z, then aa and so on."""
    times, letter = divmod(number, len(ascii_lowercase))
    return ascii_lowercase[letter] * (times + 1)
