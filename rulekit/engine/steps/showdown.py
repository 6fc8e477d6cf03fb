"""The `<showdown>` step."""

from collections.abc import Sequence

from rulekit.engine.state import Round
from rulekit.engine.steps.bet import collect_bets
from rulekit.engine.steps.runner import Runner
from rulekit.rules.cards import UNKNOWN, Card
from rulekit.rules.numbers import Exact, whole
from rulekit.rules.pot_steps import Ante, Bet, Blinds, Showdown
from rulekit.rules.variant import Variant
from rulekit.scoring.pots import divide_among_shares, divide_among_winners, share_winners
from rulekit.scoring.shares import BestHand, share_judges


class ShowdownRunner(Runner):
    """Awards the pots."""

    def __init__(self, rule: Showdown, variant: Variant) -> None:
        self._judges = variant.derived(share_judges)
        self._labels = [judge.label if len(self._judges) > 1 else "" for judge in self._judges]
        self._chip = variant.table.chip
        wagers = [step for step in variant.steps if isinstance(step, Ante | Blinds | Bet)]
        self._uncollected = bool(wagers) and not isinstance(wagers[-1], Bet)

    def start(self, state: Round) -> None:
        """Show the hands, unless one player is left, and divide each pot."""
        if self._uncollected:
            collect_bets(state)
        if state.cut_short:
            for number, pot in enumerate(state.pots()):
                _pay(state, pot.seats[0], pot.amount, number)
        else:
            self._contest(state)
        state.dead = 0
        for player in state.seats:
            player.paid = 0

    def _contest(self, state: Round) -> None:
        known = {}
        for name, board in state.boards.items():
            state.show(board, None, name)
            known[name] = _known(board.cards)
        mucks = state.source.mucks()
        holes = _show_hands(state, mucks)
        boards, strengths = [], []
        for judge in self._judges:
            boards.append(common := judge.board_cards(known))
            strengths.append({seat: judge.strength(hole, common) for seat, hole in holes.items()})
        for number, (amount, seats) in enumerate(state.pots()):
            if mucks:
                # If all muck, the last to do so had already won.
                seats = tuple(seat for seat in seats if seat not in mucks) or (max(seats, key=mucks.index),)
            if len(seats) == 1:
                _pay(state, seats[0], amount, number)
                continue
            shares = share_winners(strengths, seats)
            parts = divide_among_shares(amount, len(shares), self._chip)
            for at, (share, winners) in enumerate(shares):
                winnings = divide_among_winners(parts[at], len(winners), self._chip)
                for place, seat in enumerate(winners):
                    if share is None:
                        _pay(state, seat, winnings[place], number)
                    else:
                        best = self._judges[share].best(holes[seat], boards[share])
                        _pay(state, seat, winnings[place], number, best, self._labels[share])


def _show_hands(state: Round, mucks: Sequence[int]) -> dict[int, Sequence[Card]]:
    holes: dict[int, Sequence[Card]] = {}
    for number, seat in enumerate(state.seats):
        if number in mucks and not seat.out:
            state.events.append(("muck", number, None, (), 0))
        elif not seat.out:
            hand = seat.hands[0]
            holes[number] = hand.cards
            if UNKNOWN in hand.cards:
                hand.cards = tuple(state.source.reveal(number, hand.cards))
                holes[number] = _known(hand.cards)
            state.show(hand, number)
    return holes


def _pay(state: Round, seat: int, amount: Exact, pot: int, best: BestHand | None = None, share: str = "") -> None:
    player = state.seats[seat]
    player.stack = whole(player.stack + amount)
    cards, category, text = best or ((), "", "")
    state.events.append(("win", seat, amount, cards, 0, 0, None, pot, share, category, text))


def _known(cards: Sequence[Card]) -> Sequence[Card]:
    return [card for card in cards if card != UNKNOWN] if UNKNOWN in cards else cards
