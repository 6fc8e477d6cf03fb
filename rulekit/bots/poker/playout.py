"""
The rest of one sampled round, played for the whole table by rules of thumb, with no more betting.

This stands in for the engine, which would be too slow for the thousands of rounds that one decision plays.
`coverage.SAMPLER` lists the rules that it knows.
"""

from collections.abc import Hashable, Sequence
from fractions import Fraction
from typing import NamedTuple

from rulekit.bots.poker.dealing import SameCardsForEachPlan, cards_drawn, is_worth_paying
from rulekit.bots.poker.keeping import without
from rulekit.bots.poker.position import PotPosition
from rulekit.bots.poker.sampler import CardPlan
from rulekit.bots.poker.standing import HandRater, SampledSeat
from rulekit.bots.poker.tactics import Tactics, take_out, turned_up, with_cards
from rulekit.engine.view import known_state
from rulekit.rules.cards import Card
from rulekit.rules.steps import StepRule
from rulekit.scoring.referee import Common, Held
from rulekit.scoring.wilds import wild_for_all
from rulekit.steps.buy import Buy
from rulekit.steps.deal import Deal, unfolded
from rulekit.steps.declare import Declare
from rulekit.steps.discard import Discard
from rulekit.steps.draw import Draw
from rulekit.steps.expose import Expose
from rulekit.steps.passing import Pass
from rulekit.steps.pay_or_fold import PayOrFold
from rulekit.steps.places import BOARD
from rulekit.steps.pot import all_chips
from rulekit.steps.up_cards import DUE, UP_CARDS

_PLAYED_STEPS = (Deal, Draw, Discard, Buy, Pass, Expose, Declare, PayOrFold)
# Triggers can set each other off without end.
_MOST_TRIGGER_RUNS = 64
# A price that takes a smaller chance than this is paid without a look at the cards.
_CHEAP = 0.1
# How far a hand's standing now foretells the showdown. The rest of its chance is an even one.
_FORETOLD = 0.7
_EMPTY_BOARD = Held((), ())


class TableAtShowdown(NamedTuple):
    """A sampled round as it reaches the showdown."""

    players: list[SampledSeat]
    """The players who are still in."""
    common: Common
    """The boards and the wild cards."""
    prices_paid: float
    """The prices that all have paid on the way."""
    own_prices: float
    """The seat's own part of those."""
    moves: int
    """A count of the work: how many times a player took a step."""


class TablePlayout:
    """Plays sampled rounds on from one position."""

    def __init__(self, position: PotPosition, tactics: Tactics, rater: HandRater, cards: SameCardsForEachPlan) -> None:
        state = known_state(position.view)
        variant = state.variant
        self._own_seat = position.seat
        self._state = state
        self._variant = variant
        self._tactics = tactics
        self._rater = rater
        self._cards = cards
        self._later_steps = [step for step in variant.steps[state.place + 1 :] if isinstance(step, _PLAYED_STEPS)]
        self._last_draw = next((step for step in reversed(self._later_steps) if isinstance(step, Draw)), None)
        self._first_pot = float(all_chips(state) + position.cost + position.unpaid + position.price)
        self._first_undealt = unfolded(state)
        # By card, the numbers of the triggers that it sets off.
        self._triggers_of: dict[Card, list[int]] = {}
        for number, trigger in enumerate(variant.triggers):
            for card in dict.fromkeys(variant.deck.pack):
                if card.among(trigger.cards):
                    self._triggers_of.setdefault(card, []).append(number)

    def play(self, players: list[SampledSeat], boards: dict[str, Held], plan: CardPlan) -> TableAtShowdown:
        """Carry out a plan, and play on to the showdown. The players, who are in order of seat, are changed."""
        self._start_round(players, boards)
        self._finish_step_in_play(plan)
        state = self._state
        if state.only_for is not None:
            # The seat is in the middle of a trigger, whose other steps are for it alone.
            for step in state.steps[state.at + 1 :]:
                self._run(step, [self._me])
        self._run_triggers()
        for number, later in enumerate(self._later_steps):
            self._step_number = number
            self._run(later, self._live)
            self._run_triggers()
        common = self._common(at_showdown=True)
        return TableAtShowdown(self._live, common, self._pot - self._first_pot, self._own_prices, self._moves)

    def _start_round(self, players: list[SampledSeat], boards: dict[str, Held]) -> None:
        notes = self._state.notes
        self._cards.next_plan()
        self._live = players
        self._me = next(player for player in players if player.seat == self._own_seat)
        self._boards = boards
        self._pot = self._first_pot
        self._own_prices = 0.0
        self._moves = 0
        # Which of the later steps is being played; -1 for the step in play.
        self._step_number = -1
        # How many cards could be dealt without those that were folded.
        self._undealt = self._first_undealt
        self._muck: list[Card] = []
        self._up_cards: list[Card] = list(notes.get(UP_CARDS, ()))
        # The seat and the number of each trigger that has yet to run.
        self._due: list[tuple[int, int]] = [(seat, number) for seat, _, number in notes.get(DUE, ())]
        self._trigger_runs = 0

    def _finish_step_in_play(self, plan: CardPlan) -> None:
        step = self._state.step
        me = self._me
        if isinstance(step, Pass | Expose | Declare):
            # Those who have chosen already did so in secret, so every choice is made up afresh.
            self._choose_in_secret(step, plan)
            return
        if isinstance(step, Draw | Discard):
            self._give_up(me, without(me.hand.cards, plan.kept), replace=isinstance(step, Draw))
        elif isinstance(step, Buy):
            me.hand = with_cards(me.hand, self._take(me.seat, plan.new))
        if self._state.only_for is None:
            self._run(step, [player for player in self._live if player.seat > me.seat])

    def _run(self, step: StepRule, players: Sequence[SampledSeat]) -> None:
        # Once the seat has folded or is alone, nothing more can matter to it.
        if len(self._live) < 2 or self._me not in self._live:
            return
        self._moves += len(players)
        if isinstance(step, Deal):
            self._deal(step, players)
        elif isinstance(step, Pass | Expose | Declare):
            self._choose_in_secret(step, None)
        else:
            for player in players:
                self._take_turn(step, player)

    def _take_turn(self, step: StepRule, player: SampledSeat) -> None:
        if isinstance(step, Draw):
            self._draw(step, player)
        elif isinstance(step, Discard):
            self._give_up(player, self._worst_cards(step, player, self._common()), replace=False)
        elif isinstance(step, Buy):
            self._buy(step, player)
        elif isinstance(step, PayOrFold):
            self._pay_or_fold(step, player)

    def _run_triggers(self) -> None:
        while self._due and self._trigger_runs < _MOST_TRIGGER_RUNS:
            seat, number = self._due.pop(0)
            self._trigger_runs += 1
            for step in self._variant.triggers[number].steps:
                if owner := [player for player in self._live if player.seat == seat]:
                    self._run(step, owner)

    def _deal(self, step: Deal, players: Sequence[SampledSeat]) -> None:
        count = step.each
        if step.to != "players":
            self._deal_to_board(step.board_name, count, step.down)
            return
        if step.if_short and count * len(self._live) > self._undealt:
            self._deal_to_board(BOARD, count, down=0)
            return
        dealt = [(player, self._take(player.seat, count)) for player in players]
        for player, cards in dealt:
            player.hand = with_cards(player.hand, cards[: step.face_down], cards[step.face_down :])
        if self._variant.watches_up_cards:
            # Up cards go round the table one at a time.
            for turn in range(step.face_down, count):
                for player, cards in dealt:
                    self._note_up_cards(player, cards[turn : turn + 1])

    def _deal_to_board(self, name: str, count: int, down: int) -> None:
        cards = self._take(name, count)
        board = with_cards(self._boards.get(name, _EMPTY_BOARD), cards[:down], cards[down:])
        # The boards that the round started with are shared by every plan, and must not change.
        self._boards = {**self._boards, name: board}
        self._up_cards += cards[down:]

    def _note_up_cards(self, player: SampledSeat, cards: list[Card]) -> None:
        self._up_cards += cards
        for card in cards:
            for number in self._triggers_of.get(card, ()):
                self._due.append((player.seat, number))

    def _draw(self, step: Draw, player: SampledSeat) -> None:
        common = self._common()
        share = self._share_aimed_for(step, player, common)
        is_last = self._last_draw in (step, None)
        ordered, worth_keeping = self._tactics.draw(share, player.hand, common, is_last)
        held = len(player.hand.cards)
        unwanted = held - worth_keeping
        if step.price and not self._is_worth_drawing(step, cards_drawn(step, held, unwanted)):
            unwanted = 0
        count = cards_drawn(step, held, unwanted)
        if step.price:
            count = step.price.most_cards(min(step.min, count), count, player.stack)
            self._charge(player, float(step.price.of(count)))
        self._give_up(player, ordered[held - count :], replace=True)

    def _is_worth_drawing(self, step: Draw, cards: int) -> bool:
        """Whether so many new cards are each worth their part of the price."""
        return not cards or is_worth_paying(Fraction(step.price.of(cards), cards), self._pot)

    def _buy(self, step: Buy, player: SampledSeat) -> None:
        if step.price <= player.stack and is_worth_paying(step.price, self._pot):
            self._charge(player, float(step.price))
            player.hand = with_cards(player.hand, self._take(player.seat, 1))

    def _worst_cards(self, step: Pass | Discard, player: SampledSeat, common: Common) -> list[Card]:
        """The cards that a player would give up at a step that takes a fixed number."""
        keep = max(0, len(player.hand.cards) - step.count)
        share = self._share_aimed_for(step, player, common)
        return self._tactics.order(share, player.hand, common, keep)[keep:]

    def _give_up(self, player: SampledSeat, cards: Sequence[Card], *, replace: bool) -> None:
        """Put some of a player's cards in the muck. Any that replace them face the same way."""
        player.hand, were_down, _ = take_out(player.hand, cards)
        if replace:
            fresh = self._take(player.seat, len(cards))
            fresh_up = fresh[len(were_down) :]
            player.hand = with_cards(player.hand, fresh[: len(were_down)], fresh_up)
            self._note_up_cards(player, fresh_up)
        self._muck += cards
        self._undealt += len(cards)

    def _choose_in_secret(self, step: Pass | Expose | Declare, plan: CardPlan | None) -> None:
        """Play a step in which all choose at once. The seat follows the plan, if there is one."""
        self._moves += len(self._live)
        common = self._common()
        if isinstance(step, Declare):
            self._declare(step, plan, common)
        elif isinstance(step, Expose):
            self._expose(step, plan, common)
        else:
            self._pass(step, plan, common)

    def _declare(self, step: Declare, plan: CardPlan | None, common: Common) -> None:
        for player in self._live:
            if plan and player is self._me:
                player.declared = plan.shares
            else:
                player.declared = self._rater.declaration(id(step), player, self._live, common)

    def _expose(self, step: Expose, plan: CardPlan | None, common: Common) -> None:
        for player in self._live:
            share = self._share_aimed_for(step, player, common) if self._tactics.facing_matters else 0
            if plan and player is self._me:
                cards: Sequence[Card] = plan.shown
            else:
                cards = self._tactics.cards_to_show(share, player.hand, common, step.count)
            player.hand = turned_up(player.hand, cards)

    def _pass(self, step: Pass, plan: CardPlan | None, common: Common) -> None:
        # Everyone chooses before any hand changes.
        parted = []
        for player in self._live:
            if plan and player is self._me:
                cards = without(player.hand.cards, plan.kept)
            else:
                cards = self._worst_cards(step, player, common)
            parted.append(take_out(player.hand, cards))
        seats = tuple([player.seat for player in self._live])
        for giver, given in zip(seats, parted, strict=True):
            taker = seats.index(step.taker(seats, giver))
            self._live[taker].hand = with_cards(parted[taker].rest, given.down, given.up)

    def _pay_or_fold(self, step: PayOrFold, player: SampledSeat) -> None:
        # A price that is a word is the pot.
        price = min(player.stack, self._pot if isinstance(step.price, str) else float(step.price))
        if not price or len(self._live) < 2:
            return
        needed = price / (self._pot + price)
        if needed > _CHEAP and self._chance_of_winning(step, player) < needed:
            self._live = [other for other in self._live if other is not player]
            self._muck += player.hand.cards
        else:
            self._charge(player, price)

    def _chance_of_winning(self, step: StepRule, player: SampledSeat) -> float:
        chances = self._chances_by_share(step, player, self._common())
        return _FORETOLD * sum(chances) / len(chances) + (1 - _FORETOLD) / len(self._live)

    def _share_aimed_for(self, step: StepRule, player: SampledSeat, common: Common) -> int:
        """The share that a player keeps cards for: the one declared, or else the likeliest to be won."""
        if player.declared:
            return player.declared[0]
        if len(self._tactics.shares) == 1:
            return 0
        chances = self._chances_by_share(step, player, common)
        return chances.index(max(chances))

    def _chances_by_share(self, step: StepRule, player: SampledSeat, common: Common) -> list[float]:
        # A trigger's step can run at several points of the round, so it takes both to name one.
        point = (id(step), self._step_number)
        return self._rater.chances(point, player, self._live, common)

    def _charge(self, player: SampledSeat, price: float) -> None:
        player.stack -= price
        self._pot += price
        if player is self._me:
            self._own_prices += price

    def _common(self, at_showdown: bool = False) -> Common:
        """The boards and wild ranks that the players can see now, or that the showdown will show."""
        boards = self._boards
        if not at_showdown and any(board.down for board in boards.values()):
            boards = {name: Held(tuple(board.facing("up"))) for name, board in boards.items()}
        if not self._variant.moving_wilds:
            return Common(boards)
        board_cards = {name: board.cards for name, board in boards.items()}
        return Common(boards, wild_for_all(self._variant, self._up_cards, board_cards))

    def _take(self, place: Hashable, count: int) -> list[Card]:
        """Cards for a seat or a board. When the pile has run out, they come from this round's own muck."""
        cards = self._cards.take(place, count)
        while len(cards) < count and self._muck:
            cards.append(self._muck.pop(0))
        self._undealt -= len(cards)
        return cards
