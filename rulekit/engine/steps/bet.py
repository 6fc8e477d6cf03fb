"""The `<bet>` step."""

from typing import Any

from rulekit.engine.actions import Option
from rulekit.engine.events import Event
from rulekit.engine.state import Round
from rulekit.engine.steps.runner import Runner
from rulekit.rules.cards import UNKNOWN
from rulekit.rules.numbers import Exact, whole
from rulekit.rules.pot_steps import Bet
from rulekit.rules.variant import Variant
from rulekit.scoring.betting import Limits, Stakes, opener_by_cards
from rulekit.scoring.shares import share_judges

_FOLD, _CHECK = Option("fold"), Option("check")
_NO_BETS = Stakes()


class BetRunner(Runner):
    """Runs a betting round."""

    def __init__(self, rule: Bet, variant: Variant) -> None:
        self._terms = variant.bet_terms(rule)
        self._limits = Limits(self._terms)
        self._chip, self._deck = variant.table.chip, variant.deck
        self._ranker = variant.derived(share_judges)[0].ranker

    def start(self, state: Round) -> None:
        """Ask the opener, or the next seat that has chips."""
        state.notes.setdefault("stakes", _NO_BETS)
        self._go_on(state, self._opener(state))

    def options(self, state: Round, seat: int) -> tuple[Option, ...]:
        """What a seat that has chips may do; nothing if it has matched the bet and need not speak."""
        stakes: Stakes = state.notes["stakes"]
        player, limits, price = state.seats[seat], self._limits, stakes.price
        bet, stack = player.bet, player.stack
        if player.acted_at is not None and bet >= price:
            return ()
        pot = state.dead
        reach: Exact = 0
        contested = False
        for other in state.seats:
            pot += other.paid + other.bet
            if other is not player and not other.out:
                if other.stack:
                    contested = True
                if other.bet + other.stack > reach:
                    reach = other.bet + other.stack
        if bet >= reach:
            return ()
        # Against all-in players alone, there is no more to match than they have put in.
        owed = (price if contested else min(price, reach)) - bet
        options: tuple[Option, ...]
        if owed > 0:
            options = (_FOLD, Option("call", None, None, None, whole(min(owed, stack))))
        elif self._terms.bring_in and not price:
            options = (Option("bring-in", cost=min(self._terms.bring_in, stack)),)
            price = self._terms.bring_in
        else:
            options = (_FOLD, _CHECK) if state.source.free_folds else (_CHECK,)
        if (
            bet + stack > price
            and reach > stakes.price
            and not limits.capped(stakes)
            and (player.acted_at is None or limits.reopens(stakes, price - player.acted_at))
        ):
            least, most = limits.raise_range(stakes, bet, stack, pot)
            return (*options, Option("raise", least, most, self._chip))
        return options

    def act(self, state: Round, seat: int, option: Option, value: Any) -> None:
        """Carry out a fold, check, call, bring-in or raise."""
        name, player = option.name, state.seats[seat]
        stakes: Stakes = state.notes["stakes"]
        if name == "fold":
            self._fold(state, seat)
            if state.cut_short:
                collect_bets(state)
                return
        elif name == "raise":
            player.put(value - player.bet)
            opens = "" if stakes.price else "bet"
            state.events.append(Event(name, seat, value, name=opens, text="" if player.stack else "all in"))
            stakes, full = self._limits.after_raise(stakes, value)
            if full:
                for other in state.seats:
                    other.acted_at = None
        else:
            if option.cost:
                player.put(option.cost)
            if name == "bring-in":
                stakes = Stakes(self._terms.bring_in or 0)
            state.events.append(Event(name, seat, option.cost, text="" if player.stack else "all in"))
        state.notes["stakes"], player.acted_at = stakes, stakes.price
        self._go_on(state, seat + 1)

    def _fold(self, state: Round, seat: int) -> None:
        player = state.seats[seat]
        hand = player.hands[0]
        down = hand.facing(down=True)
        state.events.append(Event("fold", seat, None, down + hand.facing(down=False), len(down)))
        state.source.discard(hand.cards)
        player.out, hand.cards, hand.down, hand.first_up = True, (), 0, None
        state.cut_short = len(state.live()) == 1

    def _go_on(self, state: Round, first: int) -> None:
        seats = state.seats
        count = len(seats)
        for turn in range(first, first + count):
            seat = turn % count
            if seats[seat].stack and not seats[seat].out and (options := self.options(state, seat)):
                state.ask(seat, options)
                return
        collect_bets(state)

    def _opener(self, state: Round) -> int:
        by_position: int = state.notes.pop("opener", 0)
        rule = self._terms.opener or "position"
        if rule == "position":
            return by_position
        showing = {seat: up for seat in state.live() if (up := state.seats[seat].hands[0].facing(down=False))}
        known = {seat: cards for seat, cards in showing.items() if UNKNOWN not in cards}
        opener = opener_by_cards(rule, known, self._ranker, self._deck) if known else by_position
        if len(known) < len(showing):
            # A history may choose any seat whose cards are in doubt. One that is all in passes its turn to the left.
            able = [seat for seat in showing if state.seats[seat].stack]
            recorded = state.source.opener()
            for doubtful in showing.keys() - known.keys():
                if able and next((seat for seat in able if seat >= doubtful), able[0]) == recorded:
                    return doubtful
        return opener


def collect_bets(state: Round) -> None:
    """End the betting: give back what nobody matched, and move the other bets into the pot."""
    state.notes.pop("stakes", None)
    totals = [seat.paid + seat.bet for seat in state.seats]
    *_, second, top = sorted(totals)
    for seat, total in zip(state.seats, totals, strict=True):
        seat.paid, seat.bet, seat.acted_at = whole(total), 0, None
    if top > second:
        number = totals.index(top)
        seat = state.seats[number]
        seat.stack, seat.paid = whole(seat.stack + top - second), whole(second)
        state.events.append(Event("return", number, whole(top - second)))
