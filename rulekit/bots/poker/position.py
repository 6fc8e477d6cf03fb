"""One seat's position in a game for a pot: the chips, the opponents and what is still to come."""

from typing import NamedTuple

from rulekit.bots.poker.reading import Opponent, read_opponents
from rulekit.core.redeal import out_of_play
from rulekit.core.step import InSecret, Step
from rulekit.engine.view import View, known_state
from rulekit.rules.cards import UNKNOWN, Card
from rulekit.rules.numbers import Exact
from rulekit.rules.variant import Variant
from rulekit.scoring.pots import Pot, form_pots
from rulekit.scoring.referee import Common, Held
from rulekit.scoring.shares import Share
from rulekit.steps.bet import Bet
from rulekit.steps.buy import Buy
from rulekit.steps.deal import Deal, unfolded
from rulekit.steps.discard import Discard
from rulekit.steps.draw import Draw
from rulekit.steps.pay_or_fold import PayOrFold
from rulekit.steps.up_cards import wild_ranks


class ComingStep(NamedTuple):
    """A step that will change the players' cards."""

    step: Step
    """A deal to the players, a draw, a discard or a buy."""
    showing: dict[str, int]
    """How many cards each board will show by then."""
    last: bool
    """Whether no draw follows it."""


class PotPosition:
    """What a view says about a decision, in the form that sampling needs."""

    view: View
    """The view."""
    seat: int
    """Its seat."""
    hole: tuple[Card, ...]
    """That seat's cards."""
    opponents: list[Opponent]
    """The others still in. Those who can match the most chips come first, and of those the strongest."""
    cost: Exact
    """The chips needed to call."""
    price: Exact
    """The chips needed to stay in, where the choice is to pay or fold."""
    pot: Exact
    """The chips in the middle that the seat can win, this round's bets included."""
    unpaid: Exact
    """What the opponents must still add to match a call."""
    layers: dict[int, float]
    """For each number of opponents, the part of the pot that just the first so many of them contest."""
    boards: dict[str, tuple[Card, ...]]
    """The cards that each board shows."""
    board_needs: dict[str, int]
    """How many more each will have at the showdown."""
    coming: list[ComingStep]
    """The later steps that change the players' cards."""
    under_way: list[ComingStep]
    """The step in play, if it changes cards. The seats after this one have yet to take it."""
    more_betting: bool
    """Whether another betting round follows, in which the seat and an opponent could both have chips."""
    unseen: list[Card]
    """The cards that may be anywhere."""
    discards: list[Card]
    """The cards seen to be out of play, which come back if the deck runs out."""
    may_share: bool
    """Whether the deck may run short at a deal whose cards are then shared."""
    hands_are_separate: bool
    """Whether each hand can be played out on its own, and judged by its cards alone."""

    def __init__(self, view: View, seat: int) -> None:
        self.view = view
        self.seat = seat
        self.hole = view.seats[seat].hands[0].cards
        self.opponents = read_opponents(view)
        self._count_chips()
        self._look_ahead()
        self._count_cards()
        self.may_share = self._may_share()
        self.hands_are_separate = view.variant.derived(_keeps_hands_separate) and not self.may_share

    @property
    def pot_when_called(self) -> Exact:
        """The chips that the seat can win once it has called, and every opponent has too."""
        return self.pot + self.cost + self.unpaid

    @property
    def common(self) -> Common:
        """What the boards show, and the ranks that are wild for everyone now."""
        return Common({name: Held(cards) for name, cards in self.boards.items()}, wild_ranks(known_state(self.view)))

    def seen(self, seat: int) -> Held:
        """The cards that are known to be in a seat's hand, with those of them that are face down."""
        hand = self.view.seats[seat].hands[0]
        faces = zip(hand.layout, hand.face_down, strict=True)
        return Held(hand.cards, tuple([card for card, down in faces if down and card != UNKNOWN]))

    def _count_chips(self) -> None:
        view = self.view
        seats = view.seats
        self.cost = next((option.cost or 0 for option in view.options if option.name == "call"), 0)
        self.price = (view.options[0].cost or 0) if view.options[0].name == "pay" else 0
        dead_money = sum(pot.amount for pot in view.pots) - sum(seat.paid for seat in seats)
        # By seat: what it has put in over the whole round, and the most that it could.
        put_in = [seat.paid + seat.bet for seat in seats]
        reach = [chips if seat.out else chips + seat.stack for chips, seat in zip(put_in, seats, strict=True)]
        own_reach = reach[self.seat]
        level_of_call = put_in[self.seat] + self.cost
        put_in_when_called = [min(level_of_call, most) for most in reach]

        self.pot = dead_money + sum(min(chips, level_of_call) for chips in put_in)
        self.unpaid = dead_money + sum(put_in_when_called) - self.pot - self.cost
        self._room_to_raise = [max(0, min(most, own_reach) - level_of_call) for most in reach]
        self.opponents.sort(key=lambda opponent: (-min(reach[opponent.seat], own_reach), -opponent.picks))
        still_in = [number for number, seat in enumerate(seats) if not seat.out]
        self.layers = _layers(form_pots(put_in_when_called, still_in, dead_money)) or {len(self.opponents): 1.0}

    def _look_ahead(self) -> None:
        view = self.view
        self.boards = {board.name: board.cards for board in view.boards}
        self.board_needs = {board.name: board.hidden for board in view.boards}
        self.coming = []
        self.under_way = []
        # The first of these is the step in play.
        steps = view.variant.steps[view.step :]
        can_be_called = any(self._room_to_raise[opponent.seat] for opponent in self.opponents)
        self.more_betting = can_be_called and any(isinstance(step, Bet) for step in steps[1:])
        showing = {name: len(cards) for name, cards in self.boards.items()}
        for number, step in enumerate(steps):
            if isinstance(step, Deal) and step.to == "board":
                self.board_needs[step.board_name] += step.down + step.up
                showing[step.board_name] += step.up
            elif isinstance(step, Deal | Draw | Discard | Buy):
                last = not any(isinstance(later, Draw) for later in steps[number + 1 :])
                belongs_in = self.under_way if number == 0 else self.coming
                belongs_in.append(ComingStep(step, showing.copy(), last))

    def _may_share(self) -> bool:
        variant = self.view.variant
        if not variant.derived(_shares_if_short):
            return False
        deals = [step for step in variant.steps[self.view.step + 1 :] if isinstance(step, Deal)]
        if not any(deal.if_short for deal in deals) and not variant.triggers:
            return False
        largest_hand = max(so_far.most for so_far in variant.dealt[self.view.step :])
        hand_sizes = [len(self.hole), *(len(opponent.up) + opponent.hidden for opponent in self.opponents)]
        for_hands = sum(largest_hand - size for size in hand_sizes)
        for_boards = sum(deal.down + deal.up for deal in deals if deal.to == "board")
        return for_hands + for_boards > unfolded(known_state(self.view))

    def _count_cards(self) -> None:
        view = self.view
        deck = view.variant.deck
        self.unseen = list(deck.cards)
        self.discards = []
        if deck.copies is None:
            return
        for hand in (*view.boards, *(seat.hands[0] for seat in view.seats)):
            for card in hand.cards:
                self.unseen.remove(card)
        for card in (*view.seen, *out_of_play(known_state(view))):
            if card in self.unseen:
                self.unseen.remove(card)
                self.discards.append(card)


def _shares_if_short(variant: Variant) -> bool:
    return any(deal.if_short for deal in variant.rules_of(Deal))


def _keeps_hands_separate(variant: Variant) -> bool:
    judges_more_than_cards = any(share.suit or share.facing or share.usings for share in variant.rules_of(Share))
    has_joint_step = any(isinstance(step, InSecret | PayOrFold) for step in variant.steps)
    return not (judges_more_than_cards or has_joint_step or variant.watches_up_cards)


def _layers(pots: list[Pot]) -> dict[int, float]:
    """Each pot's part of them all, by the number of opponents in it."""
    total = sum(pot.amount for pot in pots)
    return {len(pot.seats) - 1: float(pot.amount / total) for pot in pots}
