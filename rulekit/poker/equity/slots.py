"""
The place of each typed card in the deal, for games in which facing or order matters.

The steps of the round are followed for one hand, and each card that they would deal it is a slot. Typed cards fill the
slots in order. If some stand in square brackets, those fill the face-down slots, and the others the face-up ones.
"""

import re
from collections.abc import Sequence
from itertools import dropwhile, groupby
from typing import NamedTuple, TypeAlias

from rulekit.errors import CardError
from rulekit.judging.typed import facing_matters
from rulekit.rules.cards import UNKNOWN, Card
from rulekit.rules.deck import Deck
from rulekit.rules.steps import StepRule
from rulekit.rules.variant import Variant
from rulekit.rules.words import counted
from rulekit.steps.buy import Buy
from rulekit.steps.deal import Deal
from rulekit.steps.discard import Discard
from rulekit.steps.draw import Draw
from rulekit.steps.expose import Expose
from rulekit.steps.passing import Pass

DealKey: TypeAlias = tuple[int, int]
"""What tells one deal of a round from all others; see `deal_key`."""


class TypedHand(NamedTuple):
    """A hand as it was typed."""

    cards: tuple[Card, ...] = ()
    """Its cards and `??`, in order."""
    bracketed: tuple[bool, ...] | None = None
    """Whether each stands in square brackets; None if the text has none."""


class CardSlot(NamedTuple):
    """One card of a hand or a board."""

    card: Card
    """The card, or `??`."""
    down: bool
    """Whether it lies face down until the showdown."""
    up_order: tuple[int, ...] | None = None
    """If it is dealt face up, a key that sorts it among such cards, but for the order of the seats."""
    deal: DealKey | None = None
    """The `deal_key` of the step that deals it; None for a card that is bought."""


def deal_key(step_number: int, deal: StepRule) -> DealKey:
    """The key of a deal, given the number of the round's own step that it is, or that sets it off."""
    return step_number, id(deal)


def forces_a_draw(variant: Variant) -> bool:
    """Whether a trigger makes a player replace cards."""
    return any(isinstance(step, Draw) and step.min for trigger in variant.triggers for step in trigger.steps)


def triggers_deal(variant: Variant) -> bool:
    """Whether a trigger changes the cards of a player who does no more than they must."""
    deals = any(isinstance(step, Deal) for trigger in variant.triggers for step in trigger.steps)
    return deals or forces_a_draw(variant)


def order_matters(variant: Variant) -> bool:
    """Whether a hand must be read in the order dealt."""
    if facing_matters(variant) or triggers_deal(variant):
        return True
    if not variant.rule_of(Pass):
        return False
    # Cards that come after a pass cannot have been passed, so it matters which they are.
    later = dropwhile(lambda step: not isinstance(step, Pass | Discard), variant.steps)
    return bool(variant.rule_of(Buy)) or any(isinstance(step, Deal) and step.to == "players" for step in later)


def may_be_final(variant: Variant) -> bool:
    """Whether a hand can be judged without knowing the cards that it has passed and discarded."""
    return not triggers_deal(variant) and not any(wild.follows for wild in variant.wilds)


def read_typed_hand(deck: Deck, text: str) -> TypedHand:
    """The cards of a text, which may have square brackets round those that are face down. Raises `CardError`."""
    parts = re.split(r"[][]", text)
    if len(parts) == 1:
        return TypedHand(deck.read(text, unknown=True))
    brackets = re.sub(r"[^][]", "", text)
    if brackets != "[]" * (len(parts) // 2):
        raise CardError("a square bracket has no partner; write down cards as in [As Kd] Qh")
    cards = []
    bracketed = []
    for number, part in enumerate(parts):
        for card in deck.read(part, unknown=True):
            cards.append(card)
            bracketed.append(number % 2 == 1)
    return TypedHand(tuple(cards), tuple(bracketed))


def hand_slots(variant: Variant, hand: TypedHand, *, final: bool = False) -> tuple[CardSlot, ...]:
    """
    Every card that a hand is sure to get, and any that it has bought. Raises `CardError` for cards that do not fit.

    @param variant The rules.
    @param hand The cards that were typed. A `??` is taken to set off no trigger.
    @param final Whether those are all that it has left after passing and discarding.
    @return The slots, in the order dealt.
    """
    marks = hand.bracketed or (False,) * len(hand.cards)
    bare = [card for card, in_brackets in zip(hand.cards, marks, strict=True) if not in_brackets]
    bracketed = [card for card, in_brackets in zip(hand.cards, marks, strict=True) if in_brackets]
    has_brackets = hand.bracketed is not None
    slots, may_buy = _follow_the_steps(variant, bare, has_brackets, len(hand.cards) if final else None)
    if final and hand.bracketed:
        # What was passed and discarded decides how many lie each way, so the brackets are taken at their word.
        up_orders = iter([slot.up_order for slot in slots if slot.up_order])
        return tuple(
            CardSlot(card, down, None if down else next(up_orders, None))
            for card, down in zip(hand.cards, marks, strict=True)
        )

    if has_brackets:
        # Only now is it known which of the cards that were dealt face down have since been turned up.
        for number, slot in enumerate(slots):
            supply = bracketed if slot.down else bare
            if not slot.up_order and supply:
                slots[number] = slot._replace(card=supply.pop(0))
    bought = bracketed if has_brackets else bare
    if len(bought) > may_buy or (has_brackets and bare):
        raise CardError(_too_many_cards(slots, may_buy, has_brackets))
    return (*slots, *(CardSlot(card, down=True) for card in bought))


def board_slots(variant: Variant, name: str, cards: Sequence[Card]) -> tuple[CardSlot, ...]:
    """Every card of a board, of which these are the first."""
    supply = iter(cards)
    slots = []
    for step_number, step in enumerate(variant.steps):
        if isinstance(step, Deal) and step.to == "board" and step.board_name == name:
            slots += [slot._replace(card=next(supply, UNKNOWN)) for slot in _empty_slots(step, step_number, 0)]
    return tuple(slots)


def slots_text(slots: Sequence[CardSlot]) -> str:
    """The cards of some slots as a user types them, such as `[As Kd] Qh ??`."""
    parts = []
    for down, run in groupby(slots, lambda slot: slot.down):
        cards = " ".join(slot.card for slot in run)
        parts.append(f"[{cards}]" if down else cards)
    return " ".join(parts)


def _follow_the_steps(
    variant: Variant, bare: list[Card], has_brackets: bool, most_slots: int | None
) -> tuple[list[CardSlot], int]:
    """
    The slots that the round deals to one hand, and how many more cards it may buy.

    The slots are filled from the front of `bare`, which loses those cards. In a hand that `has_brackets`, the slots
    that are dealt face down are left empty.
    """
    slots: list[CardSlot] = []
    may_buy = 0
    for step_number, own_step in enumerate(variant.steps):
        # This grows while it is gone through, by the steps of each trigger that an up card sets off.
        due: list[StepRule] = [own_step]
        for turn, step in enumerate(due):
            if isinstance(step, Expose):
                _turn_up(slots, step.count)
            elif isinstance(step, Buy):
                may_buy += step.max
            elif isinstance(step, Deal) and step.to == "players":
                room = None if most_slots is None else most_slots - len(slots)
                for slot in _empty_slots(step, step_number, turn)[:room]:
                    is_filled = bare and (slot.up_order or not has_brackets)
                    card = bare.pop(0) if is_filled else UNKNOWN
                    slots.append(slot._replace(card=card))
                    if slot.up_order and card != UNKNOWN:
                        due += _steps_set_off(variant, card)
    return slots, may_buy


def _turn_up(slots: list[CardSlot], count: int) -> None:
    face_down = [number for number, slot in enumerate(slots) if slot.down]
    for number in face_down[:count]:
        slots[number] = slots[number]._replace(down=False)


def _steps_set_off(variant: Variant, up_card: Card) -> list[StepRule]:
    return [step for trigger in variant.triggers if up_card.among(trigger.cards) for step in trigger.steps]


def _empty_slots(deal: Deal, step_number: int, turn: int) -> list[CardSlot]:
    """The slots of one deal. `turn` is 0 for the round's own step, and counts on through the steps that it sets off."""
    key = deal_key(step_number, deal)
    down = [CardSlot(UNKNOWN, True, None, key)] * deal.face_down
    up = [CardSlot(UNKNOWN, False, (step_number, turn, card), key) for card in range(deal.up)]
    return down + up


def _too_many_cards(slots: Sequence[CardSlot], may_buy: int, has_brackets: bool) -> str:
    if has_brackets:
        down = sum(slot.down for slot in slots)
        most = counted(down + may_buy, "card")
        return f"at most {most} can be face down, in square brackets, and {len(slots) - down} face up"
    most = counted(len(slots) + may_buy, "card")
    return f"read in the order dealt, as {slots_text(slots)}, it gets at most {most}, and more are named"
