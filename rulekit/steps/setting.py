"""The `<set>` step."""

from collections.abc import Sequence
from math import comb, prod
from typing import Any

from rulekit.core.actions import ActionKind, Option
from rulekit.core.next import Ask, Next
from rulekit.core.state import Round
from rulekit.core.step import SeatBySeat
from rulekit.rules import limits
from rulekit.rules.base import children, rule_class
from rulekit.rules.cards import Card
from rulekit.rules.deck import STANDARD_RANKS
from rulekit.rules.repeats import repeat_around
from rulekit.rules.report import Report
from rulekit.rules.steps import DEALING, Dealt, StepRule
from rulekit.rules.variant import Variant
from rulekit.rules.words import counted, listed, quoted
from rulekit.scoring import house_way
from rulekit.scoring.parts import BEST_LAST, BY_HOUSE_WAY, Part, Setter, cards_left, part_labels
from rulekit.scoring.strength import wild_cards
from rulekit.steps.deal import Deal
from rulekit.steps.dealer import Dealer
from rulekit.steps.discard import check_one_hand
from rulekit.steps.hands import is_finished
from rulekit.steps.parts import parts_chosen
from rulekit.steps.places import DEALER
from rulekit.steps.registry import register


@register
@rule_class
class SetHand(SeatBySeat):
    """
    Each player divides their cards into parts, in secret. The last `<settle>` compares each with the dealer's.

    A later part may not beat an earlier part, when both are judged by the earlier part's ranking. The player picks the
    cards of the last part first, and works backwards. The first part takes the cards that are left.
    """

    tag = "set"
    family = "dealer"
    once = True
    in_secret = True
    actions = (ActionKind("set", "cards", passive=True),)
    lines = {"set": "{who} puts {cards} in the {name}"}
    parts: tuple[Part, ...] = children(Part, (), needed=True)
    """The parts, the largest first."""

    def options(self, state: Round, seat: int) -> tuple[Option, ...]:
        setter = state.variant.derived(Setter)
        hand = state.hand(seat)
        if is_finished(state, hand) or len(hand.cards) != sum(setter.sizes):
            return ()
        later = parts_chosen(state, seat)
        place = setter.next_place(later)
        if not place:
            return ()
        cards = cards_left(hand.cards, later)
        size = setter.sizes[place]
        return (Option("set", size, size, 1, None, cards, setter.labels[place], only=setter.choices(cards, later)),)

    def why_not(self, state: Round, seat: int, cards: tuple[Card, ...]) -> str:
        later = (cards, *parts_chosen(state, seat))
        cause = state.variant.derived(Setter).why_foul(cards_left(state.hand(seat).cards, later), later)
        return f"that is a foul: {cause}"

    def act(self, state: Round, seat: int, option: Option, value: Any) -> Next:
        state.log("set", seat, cards=value, down=len(value), name=option.label)
        options = self.options(state, seat)
        return Ask(seat, options) if options else self.after(seat, state)

    def rankings(self) -> list[str]:
        return [part.ranking for part in self.parts]

    def check(self, variant: Variant, before: Dealt, report: Report) -> None:
        if self is not variant.rule_of(SetHand):
            return
        check_one_hand(self, variant, report)
        if variant.points:
            report.error(self, "parts are compared by a ranking, not by a total; remove `<points>`")
        elif variant.boards:
            report.error(self, "only a player's own cards are set, so a game with `<set>` can have no board")
        elif report.sound("set", "part") and self._has_sound_parts(report) and report.was_sound(*DEALING):
            self._check_players_cards(variant, before, report)
            if report.sound("set"):
                self._check_dealer(variant, report)

    def _has_sound_parts(self, report: Report) -> bool:
        sizes = self._sizes
        labels = [label.casefold() for label in part_labels(self.parts)]
        larger = [part for part, size_before in zip(self.parts[1:], sizes, strict=False) if part.cards > size_before]
        named_twice = [part for part, label in zip(self.parts, labels, strict=True) if labels.count(label) > 1]
        if len(sizes) < 2:
            report.error(self, 'a hand is set as two parts or more; add another, such as `<part cards="2"/>`')
        elif larger:
            report.error(larger[0], "a later part may not beat an earlier one, so list the largest first", "cards")
        elif sum(sizes) > limits.DEALT or _has_too_many_ways(sizes):
            ways = f"{limits.SETTINGS:,} ways to be set, and {limits.PART_CHOICES:,} ways to pick one part"
            report.error(self, f"a hand may have at most {limits.DEALT} cards, {ways}; use fewer parts or smaller ones")
        elif named_twice:
            report.error(named_twice[-1], "another part is called the same; give each its own `name`", "name")
        else:
            return True
        return False

    @property
    def _sizes(self) -> tuple[int, ...]:
        return tuple([part.cards for part in self.parts])

    @property
    def _total_cards(self) -> int:
        return sum(self._sizes)

    def _check_players_cards(self, variant: Variant, before: Dealt, report: Report) -> None:
        if not before.most:
            report.error(self, 'the players hold no cards here; put `<set>` after a `<deal to="players">`')
        elif change := _later_change(variant, self, "players"):
            report.error(change, f"a hand cannot change once it is set; move this `<{change.tag}>` before `<set>`")
        elif (before.fewest, before.most) != (self._total_cards, self._total_cards):
            held = str(before.most) if before.fewest == before.most else f"{before.fewest} to {before.most}"
            message = f"the parts take {counted(self._total_cards, 'card')}, but a player holds {held} here"
            report.error(self, f"{message}; every card must go into a part")

    def _check_dealer(self, variant: Variant, report: Report) -> None:
        dealer = variant.rule_of(Dealer)
        is_five_and_two = self._sizes == house_way.SIZES
        if not dealer or not dealer.sets:
            way = BY_HOUSE_WAY if is_five_and_two else BEST_LAST
            if report.sound("dealer", "play"):
                message = "the dealer never sets a hand, so the parts have nothing to play against"
                report.error(dealer or self, f'{message}; write `<dealer sets="{way}"/>` before `<settle>`')
            return
        held = variant.dealt[_place_of(variant, dealer)].dealer
        deals = [deal for deal in variant.rules_of(Deal) if deal.to == DEALER]
        unsure = [deal for deal in deals if deal.whens and not _keeps_the_count(variant, deal)]
        repeated = [deal for deal in deals if repeat_around(variant.steps, _place_of(variant, deal))]
        always = "the dealer must always have a card for each place in a part"
        if change := _later_change(variant, dealer, DEALER):
            report.error(change, "the dealer's hand cannot change once it is set; move this before `<dealer>`")
        elif unsure:
            report.error(unsure[0].whens[0], f"{always}; remove it")
        elif repeated:
            report.error(repeated[0], f"{always}, and a repeat may stop early; move this deal out of it")
        elif held != self._total_cards:
            message = f"the parts take {counted(self._total_cards, 'card')}, but the dealer holds {held} here"
            report.error(dealer, f"{message}; deal the dealer as many as a player", "sets")
        elif dealer.sets == BY_HOUSE_WAY and (lack := self._lack_for_house_way(variant, report)):
            report.error(dealer, f'the house way is only for {lack}; write `sets="{BEST_LAST}"`', "sets")

    def _lack_for_house_way(self, variant: Variant, report: Report) -> str | None:
        """What the lines of the house way take for granted, and this game lacks."""
        if self._sizes != house_way.SIZES:
            return "a part of five cards and one of two"
        if not report.sound("ranking", "deck.ranks"):
            return None
        usual_order = tuple([rank for rank in STANDARD_RANKS if rank in variant.deck.ranks])
        for part in self.parts:
            order = variant.hand_order(part.ranking)
            if order.order != usual_order:
                return "the usual ranks, in their order from 2 to A"
            if order.low or order.distinct or order.longest or order.size < part.cards:
                return f"rankings in which the highest poker hand wins, unlike {quoted(part.ranking)}"
        return None

    def describe(self, variant: Variant) -> list[str]:
        labels = part_labels(self.parts)
        named = [f"{counted(part.cards, 'card')} in the {labels[place]}" for place, part in enumerate(self.parts)]
        rule = "No part may beat one that is named before it."
        if len(labels) == 2:
            rule = f"The {labels[1]} may not beat the {labels[0]}."
        sentences = [f"Each player sets their hand in secret, with {listed(named, 'and')}.", rule]
        if any(part.ranking != "high" for part in self.parts):
            rankings = [f'"{part.ranking}" for the {labels[place]}' for place, part in enumerate(self.parts)]
            sentences.append(f"The rankings are {listed(rankings, 'and')}.")
        return sentences

    def sections(self, variant: Variant) -> list[tuple[str, list[str]]]:
        if variant.derived(Setter).way != BY_HOUSE_WAY:
            return []
        opening = "The dealer goes by the first of these lines that fits the seven cards, and makes no foul."
        if wild_cards(variant.deck, variant.wilds):
            opening += " A wild card counts as an ace here, except in a straight or a flush."
        closing = "Where a line leaves a choice of cards, the best front is played, and then the best hand behind."
        return [("The house way", [opening, *(line.words for line in house_way.HOUSE_WAY), closing])]


def _has_too_many_ways(sizes: Sequence[int]) -> bool:
    """Whether different cards can be divided into parts of these sizes in more ways than the limits allow."""
    choices = [comb(sum(sizes[: place + 1]), size) for place, size in enumerate(sizes)]
    return max(choices) > limits.PART_CHOICES or prod(choices) > limits.SETTINGS


def _place_of(variant: Variant, step: StepRule) -> int:
    """The place among a round's steps of one step, or of the step that holds it."""
    return next(place for place, own in enumerate(variant.steps) if any(rule is step for rule in own.walk()))


def _keeps_the_count(variant: Variant, deal: Deal) -> bool:
    """Whether a deal to the dealer replaces the hand with just as many cards."""
    return deal.replace and deal.down + deal.up == variant.dealt[_place_of(variant, deal)].dealer


def _later_change(variant: Variant, step: StepRule, whose: str) -> StepRule | None:
    """The first step after this one that can change the cards of the `players` or of the `dealer`."""
    for later in variant.steps[_place_of(variant, step) + 1 :]:
        for rule in later.walk():
            if isinstance(rule, Deal) and rule.to == whose:
                return rule
            if isinstance(rule, StepRule) and whose != DEALER and rule.tag in ("draw", "discard"):
                return rule
    return None
