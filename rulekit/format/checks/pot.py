"""Checks of the rules that only a game for a pot has outside its steps: triggers, and wild cards that move."""

from typing import cast

from rulekit.core.step import Step
from rulekit.rules import limits
from rulekit.rules.rankings import Wild
from rulekit.rules.report import Report
from rulekit.rules.steps import DEALING
from rulekit.rules.triggers import OnUp
from rulekit.rules.variant import Variant
from rulekit.rules.words import listed, quoted
from rulekit.steps.deal import Deal
from rulekit.steps.shares import unknown_board

_KINDS_OF_WILD = ("cards", "follows", "board", "lowest")


def check_triggers(variant: Variant, report: Report) -> None:
    """Each trigger's steps are for one player, and come to an end."""
    triggers = variant.triggers
    if triggers and not variant.for_pot:
        report.error(triggers[0], "`<on-up>` is for games for a pot; against a dealer use a `<when>` inside a `<deal>`")
    elif len(variant.steps) + sum(len(trigger.steps) for trigger in triggers) > limits.STEPS:
        report.error(triggers[-1], f"a round may have at most {limits.STEPS} steps, those of `<on-up>` included")
    else:
        for trigger in triggers:
            _check_trigger(variant, trigger, report)


def _check_trigger(variant: Variant, trigger: OnUp, report: Report) -> None:
    fullest = max(variant.dealt, key=lambda out: out.most)
    for step in trigger.steps:
        if isinstance(step, Deal) and step.to != "players" and report.sound("deal.to"):
            report.error(step, 'the steps of `<on-up>` are for one player; write `to="players"`', "to")
        elif isinstance(step, Deal) and (step.blind or step.outward):
            unseen = "blind" if step.blind else "outward"
            report.error(step, f"a card for one player is dealt `up` or `down`; remove `{unseen}`", unseen)
        elif isinstance(step, Deal) and step.if_short:
            report.error(step, "a card for one player cannot be shared; remove `if-short`", "if-short")
        else:
            cast(Step, step).check(variant, fullest, report)
    if not report.sound(*DEALING):
        return
    if not any(step.deals_up(before) for step, before in zip(variant.steps, variant.dealt, strict=False)):
        report.warn(trigger, "no player is dealt a card face up, so these steps never run")
    elif trigger.can_follow_on() and not variant.deck.copies:
        message = "these steps deal cards face up, which could set them off for ever from an unlimited deck"
        report.error(trigger, f"{message}; deal face down, or give `<deck>` a number of `copies`")


def check_wilds(variant: Variant, report: Report) -> None:
    """Each wild card that moves has one rule, and something to move by."""
    for wild in variant.moving_wilds:
        typed = report.nodes[id(wild)].attributes if id(wild) in report.nodes else {}
        first, *others = [name for name in _KINDS_OF_WILD if name in typed] or ["follows"]
        if others:
            given = listed(map(quoted, [first, *others]), "and")
            report.error(wild, f"{given} are different rules; give each a `<wild>` of its own", others[0])
        elif not variant.for_pot:
            report.error(wild, f"`{first}` is for games for a pot; name the wild cards with `cards`", first)
        elif report.sound(*DEALING, "deal.board"):
            _check_source(variant, wild, report)


def _check_source(variant: Variant, wild: Wild, report: Report) -> None:
    deals = variant.rules_of(Deal)
    if wild.board and wild.board.casefold() not in variant.boards:
        unknown_board(wild, "board", wild.board, variant.boards, report)
    elif wild.follows and not any(deal.up for deal in deals):
        report.warn(wild, "no card is dealt face up, so none follows another", "follows")
    elif wild.lowest and not any(deal.face_down and deal.to == "players" for deal in deals):
        report.warn(wild, "no player is dealt a card face down, so none is the lowest", "lowest")
