"""A view as a vector of numbers."""

from collections.abc import Iterator, Sequence
from typing import Any, Final, TypeAlias

import numpy as np
from mypy_extensions import mypyc_attr
from numpy.typing import NDArray

from rulekit.core.redeal import out_of_play
from rulekit.core.state import Round
from rulekit.core.zones import Seat, Zone
from rulekit.engine.view import View, known_state
from rulekit.interop.encoding.actions import action_kinds, event_kinds, words_to_pick
from rulekit.interop.encoding.home import board_names, home_parts
from rulekit.interop.encoding.scales import GREATEST, Scales, scaled
from rulekit.interop.encoding.table_games import table_game_parts
from rulekit.rules.cards import UNKNOWN
from rulekit.rules.numbers import Exact
from rulekit.rules.variant import Variant
from rulekit.scoring.scorer import Scorer
from rulekit.steps.hands import FOLDED, SETTLED
from rulekit.steps.places import DEALER, UP_CARD, boards_on_table
from rulekit.steps.pot import IN_POT
from rulekit.steps.stakes import FREE

# A `memoryview` of the vector, which takes single numbers much faster than the array itself does.
_Numbers: TypeAlias = Any

_RECENT_FOR_ALL: Final = 8
_RECENT_PER_SEAT: Final = 4
_HAND_MARKS: Final = {"after_split": 1, "doubled": 2, "one_card": 3, "drawn": 4}


@mypyc_attr(serializable=True)
class Observer:
    """
    Describes the views of one variant and number of seats. It is given nothing else, so it can leak nothing.

    Most of a vector is 0. So each part is given its place once, and an observation writes only what is there to see.
    """

    layout: dict[str, slice]
    """Where each named part lies in the vector."""
    size: int
    """The vector's length."""

    def __init__(self, sample: View) -> None:
        variant = sample.variant
        scales = variant.derived(Scales)
        self._for_pot = variant.for_pot
        self._steps = len(variant.steps)
        self._seats = len(sample.seats)
        self._places = scales.places
        self._stack = scales.stack
        self._target = scales.target
        self._words = words_to_pick(variant)
        self._kinds = {name: place for place, name in enumerate(event_kinds(variant))}
        self._with_cards = {name for name, kind in action_kinds(variant).items() if kind.takes == "cards"}
        self._most_passes = max(step.most_passes(variant.deck) for step in variant.steps)
        self._action_size = self._seats + len(self._kinds) + 1
        self.layout = {}
        self.size = 0
        self._starts: dict[str, int] = {}
        for name, size in self._usual_parts(variant):
            self._add_part(name, size)
        self._usual_size = self.size
        for name, numbers in self._further_parts(sample):
            self._add_part(name, len(numbers))
        self._players = [self._starts[f"player {place}"] for place in range(self._seats)]
        self._up_cards = [self._starts[f"player {place} up"] for place in range(self._seats)]
        self._boards = {name: self._starts[f"board {name}"] for name in board_names(variant, self._seats)}

    def observe(self, view: View, picked: Sequence[str]) -> NDArray[np.float32]:
        """The vector for a seat's view, and the cards or words that the seat has picked."""
        vector = np.zeros(self.size, np.float32)
        numbers: _Numbers = vector.data
        starts = self._starts
        state = known_state(view)
        seat = view.seat or 0
        to_act = view.to_act
        playing = view.hand if to_act == seat else 0
        if view.step < self._steps:
            numbers[starts["step"] + view.step] = 1.0
        if self._most_passes > 1:
            numbers[starts["passes"]] = state.passes / self._most_passes
        numbers[starts["seat"] + seat] = 1.0
        if to_act is not None:
            numbers[starts["to act"] + (to_act - seat) % self._seats] = 1.0
        self._write_cards(numbers, starts["hand"], state.seats[seat].hands[playing].cards)
        for number, player in enumerate(state.seats):
            self._write_player(numbers, (number - seat) % self._seats, player)
        if self._boards:
            self._write_boards(numbers, state)
        if self._for_pot:
            self._write_pot(numbers, view)
        else:
            self._write_hand_and_dealer(numbers, state, seat, playing)
        if picked:
            self._write_picked(numbers, picked)
        self._write_history(numbers, state, seat)
        if self.size > self._usual_size:
            further = [number for _, part in self._further_parts(view) for number in part]
            vector[self._usual_size :] = np.minimum(further, GREATEST)
        return vector

    def _usual_parts(self, variant: Variant) -> Iterator[tuple[str, int]]:
        """The name and size of each part up to the history, in their order."""
        cards = len(self._places)
        yield "step", self._steps
        if self._most_passes > 1:
            yield "passes", 1
        yield "seat", self._seats
        yield "to act", self._seats
        yield "hand", cards
        for place in range(self._seats):
            yield f"player {place}", 5
            yield f"player {place} up", cards
        for name in board_names(variant, self._seats):
            yield f"board {name}", cards
        if self._for_pot:
            yield "pot", 2
            yield "discards", cards
        else:
            yield "hand total", 3
            yield "hand state", 7
            yield "dealer", cards
            yield "dealer up", cards
            yield "dealer total", 3
        if self._for_pot or self._with_cards:
            yield "picked", cards
        if self._words:
            yield "picked words", len(self._words)
        yield "history", (_RECENT_FOR_ALL + _RECENT_PER_SEAT * self._seats) * self._action_size

    def _further_parts(self, view: View) -> Iterator[tuple[str, list[float]]]:
        """The name and numbers of each part after the history. Only some games have any."""
        if self._for_pot:
            return home_parts(view, view.variant.derived(Scales).counts)
        return table_game_parts(view)

    def _add_part(self, name: str, size: int) -> None:
        self._starts[name] = self.size
        self.layout[name] = slice(self.size, self.size + size)
        self.size += size

    def _write_cards(self, numbers: _Numbers, start: int, cards: tuple[str, ...]) -> None:
        places = self._places
        for card in cards:
            if card in places:
                numbers[start + places[card]] += 1.0

    def _write_player(self, numbers: _Numbers, place: int, player: Seat) -> None:
        """What a `SeatView` tells, without the cost of making one."""
        start = self._players[place]
        numbers[start] = scaled(player.stack, self._stack)
        bet: Exact = 0
        if player.stakes:
            paid = player.stakes.get(IN_POT, 0)
            bet = sum(player.stakes.values()) - paid
            numbers[start + 2] = scaled(paid, self._stack)
        all_folded = True
        for hand in player.hands:
            if hand.stake and SETTLED not in hand.marks:
                bet += hand.stake - hand.stakes.get(FREE, 0)
            if FOLDED not in hand.marks:
                all_folded = False
            face_up = hand.cards
            if hand.down:
                numbers[start + 4] += hand.cards.count(UNKNOWN)
                face_up = hand.facing(down=False)
            if face_up:
                self._write_cards(numbers, self._up_cards[place], face_up)
        if bet:
            numbers[start + 1] = scaled(bet, self._stack)
        if player.out or all_folded:
            numbers[start + 3] = 1.0

    def _write_boards(self, numbers: _Numbers, state: Round) -> None:
        for name, board in boards_on_table(state).items():
            if name in self._boards:
                self._write_cards(numbers, self._boards[name], board.cards)

    def _write_pot(self, numbers: _Numbers, view: View) -> None:
        start = self._starts["pot"]
        costs = [option.cost for option in view.options if option.cost]
        numbers[start] = scaled(sum([pot.amount for pot in view.pots]), self._stack)
        if costs:
            numbers[start + 1] = scaled(costs[0], self._stack)
        self._write_cards(numbers, self._starts["discards"], tuple(out_of_play(known_state(view))))

    def _write_hand_and_dealer(self, numbers: _Numbers, state: Round, seat: int, playing: int) -> None:
        starts = self._starts
        hands = state.seats[seat].hands
        hand = hands[playing]
        start = starts["hand state"]
        if hand.stake:
            numbers[start] = scaled(hand.stake, self._stack)
        for mark in hand.marks:
            if mark in _HAND_MARKS:
                numbers[start + _HAND_MARKS[mark]] = 1.0
        if playing:
            numbers[start + 5] = playing
        numbers[start + 6] = len(hands)
        if hand.cards:
            self._write_total(numbers, starts["hand total"], hand, state.variant)
        if dealer := state.shared.get(DEALER):
            self._write_cards(numbers, starts["dealer"], dealer.cards)
            self._write_total(numbers, starts["dealer total"], dealer, state.variant)
        up_card = state.notes.get(UP_CARD)
        if up_card in self._places:
            numbers[starts["dealer up"] + self._places[up_card]] = 1.0

    def _write_total(self, numbers: _Numbers, start: int, hand: Zone, variant: Variant) -> None:
        cards = hand.cards
        numbers[start + 2] = len(cards)
        if hand.down:
            cards = tuple([card for card in cards if card != UNKNOWN])
        if cards and variant.points:
            tally = variant.derived(Scorer).tally(cards)
            numbers[start] = scaled(tally.total, self._target)
            if tally.soft:
                numbers[start + 1] = 1.0

    def _write_picked(self, numbers: _Numbers, picked: Sequence[str]) -> None:
        if "picked" in self._starts:
            self._write_cards(numbers, self._starts["picked"], tuple(picked))
        for place, word in enumerate(self._words):
            numbers[self._starts["picked words"] + place] = word in picked

    def _write_history(self, numbers: _Numbers, state: Round, seat: int) -> None:
        start = self._starts["history"]
        seats = self._seats
        kinds = self._kinds
        # An onlooker's events are enough: only the faces of their cards are ever secret.
        for event in state.events[::-1]:
            if event[0] in kinds and event[1] is not None:
                kind, actor, amount, cards = event[:4]
                numbers[start + (actor - seat) % seats] = 1.0
                numbers[start + seats + kinds[kind]] = 1.0
                start += self._action_size
                if kind in self._with_cards:
                    numbers[start - 1] = len(cards)
                elif amount:
                    numbers[start - 1] = scaled(amount, self._stack)
                if start == self._usual_size:
                    break
