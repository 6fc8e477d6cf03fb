"""The `<deal>` step."""

from rulekit.engine.state import Hand, Round
from rulekit.engine.steps.runner import Runner
from rulekit.rules.steps import Deal
from rulekit.rules.variant import Variant


class DealRunner(Runner):
    """Burns and deals."""

    def __init__(self, rule: Deal, variant: Variant) -> None:
        self._rule = rule
        self._count = rule.down + rule.up
        self._board = rule.board_name if rule.to == "board" else None
        self._place = (f"board:{self._board}" if self._board else "dealer",)

    def start(self, state: Round) -> None:
        """Burn, then deal one card at a time."""
        rule = self._rule
        if rule.burn and (burnt := state.take(rule.burn, ("burn",))):
            state.source.discard(burnt)
            state.events.append(("burn", None, None, burnt, len(burnt)))
        if rule.to == "players":
            seats = state.live()
            step = len(seats)
            cards = state.take(self._count * step, seats)
            place = 0
            for seat in seats:
                if dealt := cards[place::step]:
                    down = rule.down if rule.down <= len(dealt) else len(dealt)
                    state.seats[seat].hands[0].add(dealt, down)
                    state.events.append(("deal", seat, None, dealt, down))
                place += 1  # noqa: SIM113
        elif dealt := state.take(self._count, self._place):
            hand = state.boards.setdefault(self._board, Hand()) if self._board else state.dealer
            down = rule.down if rule.down <= len(dealt) else len(dealt)
            hand.add(dealt, down)
            state.events.append(("deal", None, None, dealt, down, 0, self._board))
