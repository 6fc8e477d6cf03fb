"""The `<draw>` step."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from rulekit.core.actions import Option
from rulekit.core.next import DONE, Next, Take
from rulekit.core.state import Round
from rulekit.core.step import SeatBySeat
from rulekit.rules.base import attribute, rule_class
from rulekit.rules.cards import Card
from rulekit.rules.numbers import Exact, chips_text, number_text
from rulekit.rules.prices import CardPrices
from rulekit.rules.repeats import steps_gone_by
from rulekit.rules.report import Report
from rulekit.rules.steps import DEALING, Dealt
from rulekit.rules.variant import Variant
from rulekit.rules.words import counted, listed
from rulekit.steps import up_cards
from rulekit.steps.chips import check_chips
from rulekit.steps.discard import DISCARD, check_held, check_one_hand
from rulekit.steps.hands import takes_cards
from rulekit.steps.registry import register
from rulekit.steps.stakes import Staked, Stakes, Way, first_wager


@register
@rule_class
class Draw(SeatBySeat, Staked):
    """Each player discards some cards and is dealt new ones, which face the same way."""

    tag = "draw"
    actions = (DISCARD,)
    min: int = attribute("count", "The fewest cards to replace.", 0)
    max: int | None = attribute("count", "The most cards to replace. By default all.", None)
    price: CardPrices = attribute(
        "card-prices",
        "What each new card costs. It goes to the pot as dead money, or to the house. A list gives the whole price"
        " of one card, of two and so on.",
        CardPrices(),
    )

    def options(self, state: Round, seat: int) -> tuple[Option, ...]:
        cards = state.hand(seat).cards
        most = len(cards) if self.max is None else min(self.max, len(cards))
        prices = self._in_chips(state, seat)
        if prices:
            kept = 0 if state.variant.for_pot else state.variant.derived(Stakes).kept_back(state, seat)
            most = prices.most_cards(min(self.min, most), most, state.seats[seat].stack - kept)
        if not most or not (state.source.has_cards() or state.aside) or not takes_cards(state, seat):
            return ()
        least = min(self.min, most)
        if prices and prices.is_a_list:
            return (Option("discard", least, most, 1, None, cards, costs=prices.amounts[:most]),)
        return (Option("discard", least, most, 1, prices.of(1) or None, cards),)

    def _in_chips(self, state: Round, seat: int) -> CardPrices:
        if self.price.in_wagers:
            return CardPrices(self.price.times(first_wager(state, seat)).amounts)
        return self.price

    def stake_names(self, variant: Variant) -> list[str]:
        return []

    def ways_on(self, raised: bool) -> Sequence[Sequence[Way]]:
        # The checks refuse a list that is too short, but they ask for this first.
        is_priced = self.price.in_wagers and (not self.price.is_a_list or self.min <= len(self.price.amounts))
        return [[Way(self.price.of(self.min) if is_priced else 0, raised)]]

    def act(self, state: Round, seat: int, option: Option, value: Any) -> Next:
        cards, down = state.hand(seat).remove(value)
        price = option.cost_of(len(cards))
        state.pay(seat, price)
        state.log("discard", seat, price or None, cards, down)
        return Take(len(cards), (seat,), partial(self._replace, seat, cards, down))

    def _replace(self, seat: int, old: tuple[Card, ...], down: int, state: Round, new: tuple[Card, ...]) -> Next:
        _give(state, seat, new, down)
        # The discards of this draw come back only if there are no others, and so the player's own come last.
        state.aside += old
        return Take(len(old) - len(new), (seat,), partial(self._make_up, seat, max(0, down - len(new))))

    def _make_up(self, seat: int, down: int, state: Round, cards: tuple[Card, ...]) -> Next:
        _give(state, seat, cards, down)
        return self.after(seat, state)

    def finish(self, state: Round) -> Next:
        state.discard_aside()
        if not state.source.has_cards():
            state.log("short", text="there is nothing to draw")
        return up_cards.after_the_deal(state) if state.variant.watches_up_cards else DONE

    def resume(self, state: Round) -> Next:
        return up_cards.next_trigger(state)

    def deals_up(self, before: Dealt) -> int:
        return before.up if self.max is None else min(self.max, before.up)

    def check(self, variant: Variant, before: Dealt, report: Report) -> None:
        check_one_hand(self, variant, report)
        if self.max is not None and self.min > self.max:
            report.error(self, f"`min` ({self.min}) is above `max` ({self.max}); swap them", "min")
        else:
            check_held(self, "min", self.min, before, report)
        if not self.price.in_wagers:
            check_chips(variant, self, "price", self.price.amounts, report)
        elif variant.for_pot:
            message = f"a game for a pot has no first wager to make `{self.price}` of; give the price in chips"
            report.error(self, message, "price")
        if self.price.is_a_list:
            self._check_list(variant, before, report)

    def _check_list(self, variant: Variant, before: Dealt, report: Report) -> None:
        """Report a list that does not have one price for each number of cards."""
        most = self.max
        if most is None and self._meets_hands_of_any_size(variant):
            report.error(self, "a hand may have any number of cards here, so a list of prices needs `max`", "price")
        elif report.was_sound(*DEALING) and before.most:
            prices = len(self.price.amounts)
            most = before.most if most is None else most
            if prices != most:
                message = f"there are {prices} prices, but up to {counted(most, 'card')} may be replaced"
                report.error(self, f"{message}; give a price for each number of cards, or change `max`", "price")

    def _meets_hands_of_any_size(self, variant: Variant) -> bool:
        """Whether a trigger plays it, or a hand may have taken cards in a turn by then."""
        place = next((at for at, step in enumerate(variant.steps) if step is self), None)
        if place is None:
            return True
        earlier = [rule for step in steps_gone_by(variant.steps, place) for rule in step.walk()]
        return any(rule.tag in ("hit", "double") for rule in earlier)

    def describe(self, variant: Variant) -> list[str]:
        return [f"Each player {self.deed(variant)}."]

    def deed(self, variant: Variant) -> str:
        if self.max is None:
            cards = f"must replace at least {counted(self.min, 'card')}" if self.min else "may replace any cards"
        elif self.min:
            fewest = f"{self.min} to " if self.min < self.max else ""
            cards = f"must replace {fewest}{counted(self.max, 'card')}"
        else:
            cards = f"may replace up to {counted(self.max, 'card')}"
        if not self.price:
            return cards
        if not self.price.is_a_list:
            return f"{cards}, for {self._price_text(self.price.of(1))} each"
        prices = [
            f"{self._price_text(amount)} for {counted(count, 'card')}"
            for count, amount in enumerate(self.price.amounts, start=1)
            if count >= self.min
        ]
        return f"{cards}, paying {listed(prices)}"

    def _price_text(self, amount: Exact) -> str:
        if not amount:
            return "nothing"
        if not self.price.in_wagers:
            return chips_text(amount)
        return "as much as the first wager" if amount == 1 else f"{number_text(amount)} times the first wager"


def _give(state: Round, seat: int, cards: tuple[Card, ...], down: int) -> None:
    state.give(seat, cards, down)
    if state.variant.watches_up_cards:
        up_cards.came_up(state, [(seat, card) for card in cards[down:]])
