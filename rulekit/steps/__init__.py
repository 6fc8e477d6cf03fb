"""
The kinds of step, each in a module of its own, and what a package needs to add another.

A module in this folder is found by itself. The names below are the promised way to write one outside it.
"""

import pkgutil
from importlib import import_module

from rulekit.core.actions import ActionKind
from rulekit.core.next import DONE, END_ROUND, Ask, Next
from rulekit.core.state import Round
from rulekit.core.step import InSecret, SeatBySeat, Step
from rulekit.helptext import explain
from rulekit.rules.base import attribute
from rulekit.rules.report import Report
from rulekit.rules.steps import Dealt
from rulekit.steps.registry import STEPS, register

__all__ = [
    "DONE",
    "END_ROUND",
    "ActionKind",
    "Ask",
    "Dealt",
    "InSecret",
    "Next",
    "Report",
    "Round",
    "SeatBySeat",
    "Step",
    "attribute",
    "register",
]

explain(*(globals().get(name) for name in __all__))

for _module in pkgutil.iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")

# The schema, messages and the editor list the steps in the order of a round. Any that is not named here comes last.
_ORDER = (
    "deal wager side-bet insurance peek switch turn set dealer settle repeat until"
    " ante blinds bet brag draw discard buy pass expose pay-or-fold stay declare showdown"
)
for _tag in dict.fromkeys([*_ORDER.split(), *STEPS]):
    STEPS[_tag] = STEPS.pop(_tag)
