"""The `<showdown>` step."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulekit.core.events import Event
from rulekit.core.next import DONE, Next
from rulekit.core.state import Round
from rulekit.core.step import Step
from rulekit.core.zones import Zone
from rulekit.rules.base import children
from rulekit.rules.cards import UNKNOWN, Card
from rulekit.rules.numbers import Exact, whole
from rulekit.rules.report import Report
from rulekit.rules.steps import Dealt
from rulekit.rules.variant import Variant
from rulekit.rules.words import cards_text, range_text, titled
from rulekit.scoring.pots import divide_among_shares, divide_among_winners, share_winners
from rulekit.scoring.shares import BestHand, Share, share_judges
from rulekit.steps.places import board_place
from rulekit.steps.pot import IN_POT, collect_bets, pots
from rulekit.steps.registry import register
from rulekit.steps.shares import check_shares


def _win_line(event: Event) -> str:
    pot = f"side pot {event.pot}" if event.pot else "the pot"
    return (
        f"{{who}} wins {{amount}} from {pot}"
        + " ({name})" * bool(event.name)
        + " with {text} ({cards})" * bool(event.cards)
    )


@register
@dataclass(frozen=True, kw_only=True)
class Showdown(Step):
    """
    Each pot is divided evenly among the shares that someone in it qualifies for.

    By default there is one share, for the best high hand from any cards.
    """

    tag = "showdown"
    family = "pot"
    pays_out = True
    lines = {"win": _win_line}
    shares: tuple[Share, ...] = children(Share, (Share(),))
    """The shares of each pot."""

    def begin(self, state: Round) -> Next:
        # An ante that came after the last betting round may not have been matched.
        collect_bets(state)
        if len(state.live) == 1:
            for number, pot in enumerate(pots(state)):
                _pay(state, pot.seats[0], pot.amount, number)
        else:
            boards = {name: state.zone(board_place(name)) for name in state.variant.boards}
            for name, board in boards.items():
                state.show(board, name)
            holes = self.show_hands(state)
            for number, pot in enumerate(pots(state)):
                seats = self.contenders(state, pot.seats)
                self._award(state, number, pot.amount, {seat: holes.get(seat, ()) for seat in seats}, boards)
        state.middle = 0
        for seat in state.seats:
            seat.stakes.pop(IN_POT, None)
        return DONE

    def show_hands(self, state: Round) -> dict[int, Sequence[Card]]:
        """Turn up the hand of each seat that is still in, and give its cards."""
        for seat in state.live:
            state.show(state.hand(seat))
        return {seat: state.hand(seat).cards for seat in state.live}

    def contenders(self, state: Round, seats: Sequence[int]) -> Sequence[int]:
        """Those of a pot's seats that contest it."""
        return seats

    def _award(
        self, state: Round, pot: int, amount: Exact, holes: dict[int, Sequence[Card]], boards: dict[str, Zone]
    ) -> None:
        if len(holes) == 1:
            _pay(state, next(iter(holes)), amount, pot)
            return
        judges, chip = state.variant.derived(share_judges), state.variant.table.chip
        known = {name: [card for card in board.cards if card != UNKNOWN] for name, board in boards.items()}
        common = [judge.board_cards(known) for judge in judges]
        strengths = [
            {seat: judge.strength(hole, board) for seat, hole in holes.items()}
            for judge, board in zip(judges, common, strict=True)
        ]
        shares = share_winners(strengths, list(holes))
        for (share, winners), part in zip(shares, divide_among_shares(amount, len(shares), chip), strict=True):
            for seat, won in zip(winners, divide_among_winners(part, len(winners), chip), strict=True):
                best = None if share is None else judges[share].best(holes[seat], common[share])
                _pay(state, seat, won, pot, best, judges[share].label if share is not None and len(judges) > 1 else "")

    def check(self, variant: Variant, before: Dealt, report: Report) -> None:
        if self is variant.rule_of(Showdown):
            check_shares(variant, self, self.shares, report)

    def rankings(self) -> list[str]:
        return [share.ranking for share in self.shares]

    def describe(self, variant: Variant) -> list[str]:
        if len(self.shares) == 1:
            unclaimed = ["If nobody qualifies, the players who are still in share the pot."] * bool(
                self.shares[0].qualifier
            )
            return [f"At the showdown the pot goes to {_share_text(self.shares[0])}.", *unclaimed]
        opening = "At the showdown the pot is divided evenly among these shares, leaving out any that nobody makes."
        return [opening, *(titled(share.name, f"A share goes to {_share_text(share)}.") for share in self.shares)]


def _pay(state: Round, seat: int, amount: Exact, pot: int, best: BestHand | None = None, share: str = "") -> None:
    state.seats[seat].stack = whole(state.seats[seat].stack + amount)
    cards, category, text = best or ((), "", "")
    state.log("win", seat, amount, cards, pot=pot, name=share, category=category, text=text)


def _share_text(share: Share) -> str:
    board = f"the {share.board} board" if share.board else "the board"
    sources = [
        f"{'exactly ' * (span.low == span.high)}{range_text(span)} {source}"
        for span, source in ((share.hole_cards, "of the player's own cards"), (share.board_cards, f"from {board}"))
        if span
    ]
    text = f"the best hand by the ranking {share.ranking}"
    if sources:
        text += f", using {' and '.join(sources)}"
    if share.board and not share.board_cards:
        text += f", with {board}"
    if share.qualifier:
        text += f", if it is unpaired with no card above {cards_text([share.qualifier])}"
    return text
