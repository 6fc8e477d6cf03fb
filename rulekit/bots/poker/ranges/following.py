"""The cards of a round, followed event by event: those that everyone has seen, and the range of each seat."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace

import numpy as np

from rulekit.bots.poker.ranges.holdings import NO_CARDS, Holdings, RangeDealer, WeightedRange, evenly
from rulekit.bots.poker.ranges.numbering import Numbering, Numbers
from rulekit.bots.poker.ranges.runouts import Board, OpenCards, Scene, draw_limits, shared_now
from rulekit.compute.arrays import Bools, Floats
from rulekit.core.events import Event
from rulekit.rules.cards import UNKNOWN, Card
from rulekit.rules.variant import Variant
from rulekit.scoring.referee import Referee
from rulekit.steps.bet import Bet
from rulekit.steps.deal import Deal
from rulekit.steps.draw import Draw

_MOVES_CARDS = ("deal", "discard", "pass", "receive", "expose", "declare", "look", "shuffle")


class SeenCards:
    """What everyone knows of the cards. It never changes once it is made."""

    open: OpenCards
    """The cards that have been seen."""
    ranges: dict[int, WeightedRange]
    """By seat, what the others take it to hold, with some doubt of all that its play has said."""
    played: dict[int, Floats]
    """By seat, the weights of its holdings if it does play by the strategy, as `strong` knows that it does itself."""
    blind: frozenset[int]
    """The seats that have cards which they have not looked at."""
    has_outward: bool
    """Whether the game has cards that only their owner cannot see. Those of other seats then count as face up."""

    def __init__(self, variant: Variant, seats: Sequence[int], seen_before: Sequence[Card]) -> None:
        self._variant = variant
        self._numbering = variant.derived(Numbering)
        self._dealer = variant.derived(RangeDealer)
        self.open = OpenCards(dead=self._numbering.of(seen_before))
        self.ranges = {seat: evenly(NO_CARDS) for seat in seats}
        self.played = {seat: held.weights for seat, held in self.ranges.items()}
        # The different lists that the players had when the cards last moved. A fold leaves the street as it is.
        self._lists: tuple[Holdings, ...] = (NO_CARDS,)
        self.blind = frozenset()
        self._dealt = 0
        self.has_outward = any(deal.outward for deal in variant.rules_of(Deal))

    def with_weights(self, seat: int, read: Floats, played: Floats) -> "SeenCards":
        """These cards, with a seat's range narrowed."""
        after = copy(self)
        after.ranges = self.ranges | {seat: WeightedRange(self.ranges[seat].holdings, read)}
        after.played = self.played | {seat: played}
        return after

    def after(self, event: Event, live: Sequence[int], last_bet: int) -> "SeenCards":
        """The cards once an event has happened, given who is still in and the place of the latest betting round."""
        if event.kind not in _MOVES_CARDS:
            return self
        after = copy(self)
        after.ranges = {seat: self.ranges[seat] for seat in live}
        after.played = {seat: self.played[seat] for seat in live}
        if event.kind == "deal":
            after._dealt += len(event.cards)
        if event.kind == "shuffle":
            after._shuffle()
        elif event.seat is None:
            after._to_board(event)
        elif event.seat in live:
            after._to_seat(event, event.seat, last_bet)
        if after.open.dead != self.open.dead:
            after._replace_what_is_ruled_out()
        after._lists = tuple(dict.fromkeys(held.holdings for held in after.ranges.values()))
        return after

    def scene(self, place: int) -> Scene:
        """The scene from which the cards come that follow a place."""
        deals = [step for step in self._variant.steps[place + 1 :] if isinstance(step, Deal)]
        to_come = sum(deal.each * (len(self.ranges) if deal.to == "players" else 1) for deal in deals)
        is_short = any(deal.if_short for deal in deals) and self._dealt + to_come > self._numbering.size
        return Scene(self.open, self._lists, place, is_short)

    def openers(self, seat: int, place: int) -> Bools | None:
        """Which of a seat's holdings may make the first bet at the step in a place; None if any may."""
        step = self._variant.steps[place]
        if not isinstance(step, Bet) or not step.opens_with:
            return None
        return self._dealer.reaching(self.ranges[seat].holdings, step.opens_with)

    def _shuffle(self) -> None:
        """Take back all the cards that were seen but those on the table."""
        on_table = [held.holdings.up for held in self.ranges.values()] + [board.up for board in self.open.boards]
        self.open = self.open._replace(dead=tuple([card for cards in on_table for card in cards]))

    def _to_board(self, event: Event) -> None:
        boards = {board.name: board for board in self.open.boards}
        name = event.board or ""
        board = boards.get(name, Board(name))
        if event.kind == "deal":
            boards[name] = Board(name, board.up + self._turned_up(event.cards[event.down :]), board.down + event.down)
        else:
            boards[name] = Board(name)
        self.open = self.open._replace(boards=tuple(boards.values()))

    def _to_seat(self, event: Event, seat: int, last_bet: int) -> None:
        held = self.ranges[seat]
        down = event.down
        if event.name == "outward" and UNKNOWN not in event.cards:
            down = 0
        if event.kind in ("deal", "receive"):
            moved = self._given(held, down, event.cards[down:], is_dealt=event.kind == "deal")
            if event.name == "blind":
                self.blind |= {seat}
        elif event.kind in ("discard", "pass"):
            moved = self._given_up(held, event, last_bet)
        elif event.kind == "expose":
            shown = self._turned_up(event.cards, is_dealt=False)
            moved = self._dealer.exposed(held, shown, self.open.dead, shared_now(self._variant, self.open))
        elif event.kind == "declare":
            names = self._variant.derived(Referee).names
            declared = tuple([share for share, name in enumerate(names) if name in event.text])
            moved = WeightedRange(replace(held.holdings, declared=declared), held.weights)
        else:
            self.blind -= {seat}
            moved = held
        self.ranges[seat] = moved
        if moved.weights is not held.weights:
            self.played[seat] = moved.weights

    def _given(self, held: WeightedRange, down: int, up: Sequence[Card], *, is_dealt: bool) -> WeightedRange:
        if down:
            held = self._dealer.dealt(held, down, self.open.dead)
        if not up:
            return held
        shown = self._turned_up(up) if is_dealt else self._numbering.of(up)
        return WeightedRange(replace(held.holdings, up=held.holdings.up + shown), held.weights)

    def _given_up(self, held: WeightedRange, event: Event, last_bet: int) -> WeightedRange:
        showing = list(held.holdings.up)
        for card in event.cards[event.down :]:
            showing.remove(next(number for number in showing if self._numbering.cards[number] == card))
        held = WeightedRange(replace(held.holdings, up=tuple(showing)), held.weights)
        draws = [step for step in self._variant.steps[last_bet + 1 :] if step.tag in ("draw", "discard", "pass", "bet")]
        if event.kind == "discard" and draws and isinstance(draws[0], Draw):
            is_last = not any(isinstance(later, Draw) for later in draws[1:])
            return self._dealer.drawn(held, event.down, draw_limits(draws[0]), last=is_last)
        return self._dealer.discarded(held, event.down, shared_now(self._variant, self.open)) if event.down else held

    def _turned_up(self, cards: Sequence[Card], *, is_dealt: bool = True) -> Numbers:
        """Note that some cards have been seen, and give their numbers."""
        numbers = self._numbering.of(cards, self.open.dead)
        turned = self.open.turned
        if is_dealt and self._variant.moving_wilds:
            turned += numbers
        self.open = self.open._replace(dead=self.open.dead + numbers, turned=turned)
        return numbers

    def _replace_what_is_ruled_out(self) -> None:
        """Give a new list to any seat whose every holding has a card that has been seen elsewhere."""
        seen = self._numbering.marked(self.open.dead)
        for seat, held in self.ranges.items():
            # Nearly always one of the last few is left, which spares looking at them all.
            some_are_left = (~seen[held.holdings.hidden[-20:]].any(axis=1)).any()
            if not some_are_left and not np.any(held.holdings.free_of(seen)):
                self.ranges[seat] = self._dealer.afresh(held.holdings, self.open.dead)
                self.played[seat] = self.ranges[seat].weights
