"""The `<showdown>` step."""

from collections.abc import Sequence

from rulekit.engine.events import Event
from rulekit.engine.state import Round
from rulekit.engine.steps.bet import collect_bets
from rulekit.engine.steps.runner import Runner
from rulekit.rules.cards import UNKNOWN, Card
from rulekit.rules.numbers import whole
from rulekit.rules.pot_steps import Showdown
from rulekit.rules.variant import Variant
from rulekit.scoring.pots import divide_among_shares, divide_among_winners, share_winners
from rulekit.scoring.shares import share_judges


class ShowdownRunner(Runner):
    """Awards the pots."""

    def __init__(self, rule: Showdown, variant: Variant) -> None:
        self._judges = variant.derived(share_judges)
        self._chip = variant.table.chip

    def start(self, state: Round) -> None:
        """Show the hands, unless one player is left, and divide each pot."""
        collect_bets(state)
        pots, live = state.pots(), state.live()
        mucks = state.source.mucks() if len(live) > 1 else ()
        holes = self._show(state, live, mucks) if len(live) > 1 else {}
        known = {name: _known(board.cards) for name, board in state.boards.items()} if holes else {}
        boards = [judge.board_cards(known) for judge in self._judges]
        strengths = [
            {seat: judge.strength(hole, board) for seat, hole in holes.items()}
            for judge, board in zip(self._judges, boards, strict=True)
        ]
        for number, pot in enumerate(pots):
            seats = [seat for seat in pot.seats if seat not in mucks] or [max(pot.seats, key=mucks.index)]
            shares = share_winners(strengths if len(seats) > 1 else (), seats)
            parts = divide_among_shares(pot.amount, len(shares), self._chip)
            for (share, winners), part in zip(shares, parts, strict=True):
                for seat, amount in zip(winners, divide_among_winners(part, len(winners), self._chip), strict=True):
                    state.seats[seat].stack = whole(state.seats[seat].stack + amount)
                    event = Event("win", seat, amount, pot=number)
                    if share is not None and (best := self._judges[share].best(holes[seat], boards[share])):
                        name = self._judges[share].label if len(self._judges) > 1 else ""
                        event = event._replace(cards=best.cards, name=name, category=best.category, text=best.text)
                    state.events.append(event)
        state.dead = 0
        for player in state.seats:
            player.paid = 0

    def _show(self, state: Round, live: Sequence[int], mucks: Sequence[int]) -> dict[int, list[Card]]:
        for name, board in state.boards.items():
            state.show(board, board=name)
        holes = {}
        for seat in live:
            if seat in mucks:
                state.events.append(Event("muck", seat))
                continue
            hand = state.seats[seat].hands[0]
            hand.cards = tuple(state.source.reveal(seat, hand.cards))
            state.show(hand, seat)
            holes[seat] = _known(hand.cards)
        return holes


def _known(cards: Sequence[Card]) -> list[Card]:
    return [card for card in cards if card != UNKNOWN]
