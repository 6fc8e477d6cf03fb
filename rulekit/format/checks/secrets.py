"""The check that no condition gives away a card which is still face down when a player has to choose."""

from collections.abc import Iterator
from typing import NamedTuple

from rulekit.rules.base import Rule
from rulekit.rules.report import Report
from rulekit.rules.steps import DEALING, StepRule
from rulekit.rules.variant import Variant
from rulekit.rules.words import quoted
from rulekit.scoring.conditions import Conditional
from rulekit.scoring.judge import Judge
from rulekit.steps.deal import Deal
from rulekit.steps.dealer import Dealer
from rulekit.steps.places import DEALER, board_place
from rulekit.steps.settle import Settle
from rulekit.steps.side_bet import SideBet
from rulekit.steps.wager import Wager

_PLAYERS = "players"
_PUBLIC = frozenset({"count", "other_count", "dealer_count", "dealer_up", "raised", "doubled", "after_split"})
_NOT_FOR_THE_DEALER = ("result", "other_total", "other_count", "other_third", "raised")
_NEVER_ASKS = ("wager", "deal", "peek", "dealer", "settle")


class _Test(NamedTuple):
    """Some conditions, and the place of the hand that they are tested on."""

    rule: Conditional
    hand: str
    own_cards_only: bool = False


def check_secrets(variant: Variant, report: Report) -> None:
    """All can see what a condition decides, so none may look at the table's hidden cards while a choice is open."""
    if not report.sound(*DEALING, "deal.board", "wager.on", "side-bet.on", "ranking", "dealer", "deck.ranks"):
        return
    hidden: set[str] = set()
    for at, step in enumerate(variant.steps):
        choice_is_open = any(later.tag not in _NEVER_ASKS for later in variant.steps[at:])
        for test in _tests(variant, step):
            for name in test.rule.asked:
                attribute = name.replace("_", "-")
                if test.hand == DEALER and name in _NOT_FOR_THE_DEALER:
                    message = f"the dealer plays against every seat, so {quoted(attribute)} has no one meaning here"
                    report.error(test.rule, f"{message}; remove it", attribute)
                elif choice_is_open and (seen := hidden & _looked_at(variant, test, name)):
                    whose = "the dealer's hidden cards" if DEALER in seen else "a board's hidden cards"
                    message = f"{quoted(attribute)} would give away {whose} before the players have chosen"
                    report.error(
                        test.rule, f"{message}; ask it in the last `<settle>`, or deal them face up", attribute
                    )
        if choice_is_open and isinstance(step, Settle) and variant.has_target and report.sound("pay", "bonus"):
            if any(_backed(wager.on) in hidden for wager in variant.rules_of(Wager)):
                message = "settling here would give away whether a board with hidden cards is bust"
                report.error(step, f"{message}; settle after the players have chosen, or deal them face up")
        elif isinstance(step, Deal) and step.to != _PLAYERS:
            hidden -= {_place(step)} if step.replace and not step.whens else set()
            hidden |= {_place(step)} if step.down else set()
        elif isinstance(step, Dealer):
            hidden.discard(DEALER)


def _place(deal: Deal) -> str:
    return board_place(deal.board_name) if deal.to == "board" else deal.to


def _backed(on: str | None) -> str:
    return board_place(on.casefold()) if on else _PLAYERS


def _conditionals(rule: Rule) -> Iterator[Conditional]:
    return (one for one in rule.walk() if isinstance(one, Conditional))


def _tests(variant: Variant, step: StepRule) -> Iterator[_Test]:
    """The conditions that are tested at a step."""
    if isinstance(step, Deal):
        yield from (_Test(when, _place(step)) for when in step.whens)
    elif isinstance(step, Settle):
        for row in (*step.rows, *step.bonuses):
            boards = [wager.on for wager in variant.rules_of(Wager) if wager.on and row.is_for(wager.label)]
            own = not any(wager.on for wager in variant.rules_of(Wager)[:1]) and not (row.stake and boards)
            yield from (_Test(row, _backed(on)) for on in [*boards, *[None] * own])
        for bet in variant.rules_of(SideBet) if step is variant.rule_of(Settle) else ():
            yield from (_Test(row, _backed(bet.on), bet.on_first_two(variant)) for row in bet.rows)
    elif not isinstance(step, SideBet):
        yield from (_Test(rule, _PLAYERS) for rule in _conditionals(step))


def _looked_at(variant: Variant, test: _Test, name: str) -> set[str]:
    """The places whose cards can change the outcome of one condition."""
    judge = variant.derived(Judge)
    shared = {board_place(board) for board in variant.boards if judge.shares_boards}
    if name in _PUBLIC:
        return set()
    if name == "dealer_qualifies":
        return {DEALER, *shared}
    if test.hand in (_PLAYERS, DEALER):
        own, other = {test.hand, *shared}, {DEALER, *shared}
    else:
        own, other = {test.hand}, {board_place(board) for board in variant.boards} - {test.hand}
    if test.rule.asked[name][0].sees in ("other", "dealer"):
        return other | own if name == "result" else other
    return {test.hand} if test.own_cards_only else own
