"""One module for each kind of step, and the table that joins each rule to its runner."""

from collections.abc import Callable
from typing import Any

from rulekit.engine.steps.ante import AnteRunner
from rulekit.engine.steps.bet import BetRunner
from rulekit.engine.steps.blinds import BlindsRunner
from rulekit.engine.steps.buy import BuyRunner
from rulekit.engine.steps.deal import DealRunner
from rulekit.engine.steps.dealer import DealerRunner
from rulekit.engine.steps.draw import DiscardRunner, DrawRunner
from rulekit.engine.steps.insurance import InsuranceRunner
from rulekit.engine.steps.peek import PeekRunner
from rulekit.engine.steps.runner import Runner
from rulekit.engine.steps.settle import SettleRunner
from rulekit.engine.steps.showdown import ShowdownRunner
from rulekit.engine.steps.turn import TurnRunner
from rulekit.engine.steps.wager import SideBetRunner, WagerRunner
from rulekit.rules.variant import Variant

_RUNNERS: dict[str, Callable[[Any, Variant], Runner]] = {
    "deal": DealRunner,
    "wager": WagerRunner,
    "side-bet": SideBetRunner,
    "insurance": InsuranceRunner,
    "peek": PeekRunner,
    "turn": TurnRunner,
    "dealer": DealerRunner,
    "settle": SettleRunner,
    "ante": AnteRunner,
    "blinds": BlindsRunner,
    "bet": BetRunner,
    "draw": DrawRunner,
    "discard": DiscardRunner,
    "buy": BuyRunner,
    "showdown": ShowdownRunner,
}


def runners(variant: Variant) -> tuple[Runner, ...]:
    """A runner for each step of a variant."""
    return tuple(_RUNNERS[step.tag](step, variant) for step in variant.steps)
