"""The `<deal>` step."""

from rulekit.engine.events import Event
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
        if rule.burn and (burnt := tuple(state.take(rule.burn, ("burn",)))):
            state.source.discard(burnt)
            state.events.append(Event("burn", None, None, burnt, len(burnt)))
        if rule.to == "players":
            seats = state.live()
            cards = tuple(state.take(self._count * len(seats), seats))
            for place, seat in enumerate(seats):
                if dealt := cards[place :: len(seats)]:
                    down = min(rule.down, len(dealt))
                    state.seats[seat].hands[0].add(dealt, down)
                    state.events.append(Event("deal", seat, None, dealt, down))
        elif dealt := tuple(state.take(self._count, self._place)):
            hand = state.boards.setdefault(self._board, Hand()) if self._board else state.dealer
            down = min(rule.down, len(dealt))
            hand.add(dealt, down)
            state.events.append(Event("deal", None, None, dealt, down, 0, self._board))
