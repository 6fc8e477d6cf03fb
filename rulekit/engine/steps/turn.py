"""The `<turn>` step."""

from functools import lru_cache
from typing import Any

from rulekit.engine.actions import Option
from rulekit.engine.state import Hand, Round
from rulekit.engine.steps.runner import Runner
from rulekit.rules.dealer_steps import Turn
from rulekit.rules.numbers import Exact, whole
from rulekit.rules.variant import Variant
from rulekit.scoring.counting import Counting
from rulekit.scoring.moves import Moves
from rulekit.scoring.totals import Tally


@lru_cache(maxsize=1024)
def _options(names: tuple[str, ...], stake: Exact) -> tuple[Option, ...]:
    return tuple([Option(name, cost=stake if name in ("double", "split") else None) for name in names])


class TurnRunner(Runner):
    """Plays each hand of each seat to its end."""

    def __init__(self, rule: Turn, variant: Variant) -> None:
        self._moves, self._counting = variant.derived(Moves), variant.derived(Counting)
        self._cards = len(variant.deck.cards)
        self._by_total: dict[Tally, tuple[Option, ...]] = {}

    def options(self, state: Round, seat: int) -> tuple[Option, ...]:
        """What the rules allow the hand in play, less what the seat cannot pay for or the shoe cannot deal."""
        player = state.seats[seat]
        hand = player.hands[state.hand]
        names = self._moves.offered(
            hand, state.dealer.first_up, len(player.hands), player.stack >= hand.stake, state.source.has_cards()
        )
        return _options(names, hand.stake) if names else ()

    def act(self, state: Round, seat: int, option: Option, value: Any) -> None:
        """Carry out a move, and go on with the same hand or the next."""
        name, number = option.name, state.hand
        state.events.append((name, seat, option.cost, (), 0, number))
        if name == "stand":
            number += 1
        else:
            player = state.seats[seat]
            hand = player.hands[number]
            if name == "surrender":
                hand.surrendered = True
                number += 1
            elif name == "split":
                self._split(state, seat, hand)
            else:
                if name == "double":
                    player.put(hand.stake)
                    hand.stake, hand.doubled = whole(hand.stake * 2), True
                hand.drawn = True
                state.deal(seat, 1, 0, number)
        self.start(state, seat, number)

    def agrees(self, state: Round, seat: int | None, hand: Hand) -> bool:
        """A hand that is still face down is not bust, and has a choice now or ended its turn as it was seen to."""
        if seat is None or state.to_act is None or seat > state.to_act:
            return True
        if hand.tally.bust:
            return False
        names = self._moves.offered(hand, state.dealer.first_up, 1, state.seats[seat].stack >= hand.stake, True)
        if seat == state.to_act:
            return bool(names)
        ended = [entry[0] for entry in state.events if entry[1] == seat and entry[0] in ("stand", "surrender")]
        if ended:
            return ended[0] in names
        return not names or sum(len(held.cards) for _, held in state.hands()) == self._cards

    def _split(self, state: Round, seat: int, hand: Hand) -> None:
        player = state.seats[seat]
        rule = self._moves.split(hand, state.dealer.first_up, len(player.hands))
        state.show(hand, seat)
        player.put(hand.stake)
        player.split_from = player.first_two
        halves = [Hand(self._counting.empty), Hand(self._counting.empty)]
        for half, card in zip(halves, hand.cards, strict=True):
            half.add((card,))
            half.stake, half.after_split, half.one_card = hand.stake, True, bool(rule and rule.one_card)
        player.hands[state.hand : state.hand + 1] = halves

    def start(self, state: Round, seat: int = 0, number: int = 0) -> None:
        """Ask the first hand that has a choice, from this hand of this seat on."""
        while seat < len(state.seats):
            player = state.seats[seat]
            while number < len(player.hands) and not player.out:
                hand = player.hands[number]
                if hand.after_split and len(hand.cards) == 1:
                    state.deal(seat, 1, 0, number)
                state.hand = number
                options = self._by_total.get(hand.tally)
                if options is None or not state.source.has_cards():
                    options = self.options(state, seat)
                    if self._moves.by_total and state.source.has_cards():
                        self._by_total[hand.tally] = options
                if options:
                    state.to_act, state.options = seat, options
                    return
                if hand.tally.bust:
                    state.show(hand, seat)
                    state.events.append(("bust", seat, None, (), 0, number))
                number += 1
            seat, number = seat + 1, 0
        state.hand = 0
