"""A view as a vector of numbers."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from rulekit.core.redeal import out_of_play
from rulekit.core.zones import BOARD_PLACE
from rulekit.display.bets import bets
from rulekit.display.hands import seen_cards
from rulekit.engine.view import HandView, View, known_state
from rulekit.format.checks.uses import uses_at
from rulekit.interop.encoding.actions import action_kinds, event_kinds, words_to_pick
from rulekit.interop.encoding.home import board_names, home_parts
from rulekit.rules.cards import Card
from rulekit.rules.numbers import Exact
from rulekit.rules.places import DEALER_UP, HAND, Place, place_word, places_of
from rulekit.rules.variant import Variant
from rulekit.scoring.judge import Judge
from rulekit.scoring.selections import Selection, Selector
from rulekit.steps.hands import parts_with_cards
from rulekit.steps.moves import Move, Raise, Replace
from rulekit.steps.parts import picks_of
from rulekit.steps.places import PLAYERS, REPLACED
from rulekit.steps.setting import SetHand
from rulekit.steps.side_bet import SideBet
from rulekit.steps.stakes import Stakes, first_wager, stake_selectors
from rulekit.steps.switch import Switch
from rulekit.steps.wager import Wager

GREATEST = 1e6
"""No number of an observation is greater; one that would be is cut to this."""

_RECENT_FOR_ALL = 8
_RECENT_PER_SEAT = 4


class Observer:
    """Describes the views of one variant and number of seats. It is given nothing else, so it can leak nothing."""

    layout: dict[str, slice]
    """Where each named part lies in the vector."""
    size: int
    """The vector's length."""

    def __init__(self, sample: View) -> None:
        variant = sample.variant
        self._cards: dict[str, int] = {card: place for place, card in enumerate(dict.fromkeys(variant.deck.pack))}
        kinds = action_kinds(variant)
        self._words = words_to_pick(variant)
        self._kinds = {name: place for place, name in enumerate(event_kinds(variant))}
        self._with_cards = {name for name, kind in kinds.items() if kind.takes == "cards"}
        self._stack = variant.table.stack
        self._target = _unit_of_totals(variant)
        self._bets = _named_bets(variant)
        self._selections = _selections_in_order(variant)
        self._boards = board_names(variant, len(sample.seats))
        self._recent = _RECENT_FOR_ALL + _RECENT_PER_SEAT * len(sample.seats)
        self._most_passes = max(step.most_passes(variant.deck) for step in variant.steps)
        self.layout = {}
        self.size = 0
        for name, numbers in self._parts(sample, ()):
            self.layout[name] = slice(self.size, self.size + len(numbers))
            self.size += len(numbers)

    def observe(self, view: View, picked: Sequence[str]) -> NDArray[np.float32]:
        """The vector for a seat's view, and the cards or words that the seat has picked."""
        numbers: list[float] = []
        for _, part in self._parts(view, picked):
            numbers += part
        return np.array(numbers).clip(0, GREATEST).astype(np.float32)

    def _parts(self, view: View, picked: Sequence[str]) -> Iterator[tuple[str, list[float]]]:
        seat = view.seat or 0
        count = len(view.seats)
        hands = view.seats[seat].hands
        playing = view.hand if view.to_act == seat else 0
        hand = hands[playing]
        yield "step", _one_hot(view.step, len(view.variant.steps))
        if self._most_passes > 1:
            yield "passes", [known_state(view).passes / self._most_passes]
        yield "seat", _one_hot(seat, count)
        yield "to act", _one_hot(None if view.to_act is None else (view.to_act - seat) % count, count)
        yield "hand", self._counts(hand.cards)
        for place in range(count):
            player = view.seats[(seat + place) % count]
            hidden = sum(held.hidden for held in player.hands)
            yield f"player {place}", [*self._chips(player.stack, player.bet, player.paid), player.out, hidden]
            yield f"player {place} up", self._counts(card for held in player.hands for card in _face_up(held))
        boards = {board.name: board.cards for board in view.boards}
        for name in self._boards:
            yield f"board {name}", self._counts(boards.get(name, ()))
        if view.dealer is None:
            cost = next((option.cost or 0 for option in view.options if option.cost), 0)
            yield "pot", self._chips(sum(pot.amount for pot in view.pots), cost)
            yield "discards", self._counts(out_of_play(known_state(view)))
        else:
            flags = hand.after_split, hand.doubled, hand.one_card, hand.drawn
            yield "hand total", self._total(hand)
            yield "hand state", [*self._chips(hand.stake), *flags, playing, len(hands)]
            yield "dealer", self._counts(view.dealer.cards)
            yield "dealer up", self._counts([view.dealer.first_up] if view.dealer.first_up else [])
            yield "dealer total", self._total(view.dealer)
        if view.dealer is None or self._with_cards:
            yield "picked", self._counts(picked)
        if self._words:
            yield "picked words", [word in picked for word in self._words]
        yield "history", self._history(view, seat, count)
        if self._bets:
            yield from self._table_game(view, seat, playing)
        if view.dealer is None:
            yield from home_parts(view, self._counts)

    def _table_game(self, view: View, seat: int, playing: int) -> Iterator[tuple[str, list[float]]]:
        variant = view.variant
        hands = view.seats[seat].hands
        hand = hands[playing]
        riding = [bet for bet in bets(view, seat) if bet.hand in (None, playing)]
        yield "first wager", self._chips(first_wager(known_state(view), seat), sum(bet.free for bet in riding))
        for name in self._bets:
            yield f"stake {name}", self._chips(sum(bet.amount for bet in riding if bet.name == name))
        yield "hand marks", [hand.raised, hand.folded, hand.switched]
        for board in view.boards if variant.points else ():
            yield f"board {board.name} total", self._total(board)
        if any(wager.hands > 1 for wager in variant.rules_of(Wager)):
            others = hands[:playing] + hands[playing + 1 :]
            yield "other hands", self._counts(card for other in others for card in other.cards)
            yield "next hand total", self._total(hands[(playing + 1) % len(hands)])
        if variant.rule_of(Replace):
            yield "replaced", [hand.replaced]
        if variant.rule_of(Switch):
            yield "second card", self._counts(hand.layout[1:2])
            yield "next second card", self._counts(hands[(playing + 1) % len(hands)].layout[1:2])
        if variant.rule_of(SetHand):
            yield "set", self._counts(card for cards in picks_of(known_state(view), seat) for card in cards)
        if parts_with_cards(variant):
            state = known_state(view)
            replaced = state.shared[REPLACED].cards if REPLACED in state.shared else ()
            yield "discards", self._counts([*out_of_play(state), *replaced])
        for name, selection in self._selections.items():
            yield name, self._counts(seen_cards(view, seat, playing, selection))

    def _counts(self, cards: Iterable[str]) -> list[float]:
        counts = [0.0] * len(self._cards)
        for card in cards:
            if card in self._cards:
                counts[self._cards[card]] += 1
        return counts

    def _chips(self, *amounts: Exact) -> list[float]:
        return [float(amount / self._stack) for amount in amounts]

    def _total(self, hand: HandView) -> list[float]:
        return [float((hand.total or 0) / self._target), hand.soft, len(hand.layout)]

    def _history(self, view: View, seat: int, count: int) -> list[float]:
        taken = (event for event in reversed(view.events) if event.kind in self._kinds and event.seat is not None)
        actions = list(taken)[: self._recent]
        numbers: list[float] = []
        for event in actions:
            numbers += _one_hot(((event.seat or 0) - seat) % count, count)
            numbers += _one_hot(self._kinds[event.kind], len(self._kinds))
            numbers += [len(event.cards)] if event.kind in self._with_cards else self._chips(event.amount or 0)
        return numbers + [0.0] * ((self._recent - len(actions)) * (count + len(self._kinds) + 1))


def _unit_of_totals(variant: Variant) -> Exact:
    """What totals are divided by. Plain sums have no limit, so for them it is the greatest worth of a card."""
    points = variant.points
    if not points:
        return 1
    return max(points.worths(card)[0] for card in variant.deck.pack) if points.is_plain else points.limit


def _named_bets(variant: Variant) -> list[str]:
    """The stakes and side bets; none for a pot, or for blackjack, in which a hand's one stake says all."""
    if variant.for_pot:
        return []
    names = list(variant.derived(Stakes).names.values())
    plain = variant.has_target and not variant.boards and len(names) == 1
    plain = plain and not variant.derived(Judge).selects
    moves = any(isinstance(move, Raise) or move.effect.free for move in variant.rules_of(Move))
    if plain and not (moves or parts_with_cards(variant) or any(wager.hands > 1 for wager in variant.rules_of(Wager))):
        return []
    return list(dict.fromkeys([*names, *(bet.label for bet in variant.rules_of(SideBet))]))


def _selections_in_order(variant: Variant) -> dict[str, Selection]:
    """The cards that rules tell apart by when they came, which no count of a whole hand or board shows, by name."""
    if variant.for_pot:
        return {}
    places = variant.derived(places_of)
    found: dict[str, Selection] = {}
    for step in variant.steps:
        for use in uses_at(variant, step):
            for selector in use.rule.selectors(use.default):
                found |= _in_order(places, selector, use.hand)
    for selector in variant.derived(stake_selectors).values():
        found |= _in_order(places, selector, PLAYERS)
    return found


def _in_order(places: Mapping[str, Place], selector: Selector, zone: str) -> dict[str, Selection]:
    """The named deals and the first cards that a selector reads, where it is tested on the hand in some zone."""
    found = {f"deal {word}": Selection((word,)) for word in selector.places() if places[word].kind == "deal"}
    if selector.first:
        own = HAND if zone == PLAYERS else place_word(zone.removeprefix(BOARD_PLACE))
        for word in (word for words in selector.of or [(own,)] for word in words if word != DEALER_UP):
            found[f"first {selector.first} {word}"] = Selection((word,), selector.first)
    return found


def _one_hot(place: int | None, size: int) -> list[float]:
    return [float(at == place) for at in range(size)]


def _face_up(hand: HandView) -> list[Card]:
    return [card for card, down in zip(hand.layout, hand.face_down, strict=True) if not down]
