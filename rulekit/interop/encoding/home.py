"""The parts of an observation for the rules of home poker. A game has only those that its rules call for."""

from collections.abc import Callable, Iterable, Iterator
from itertools import compress
from typing import TypeAlias

from rulekit.engine.carried_pot import may_carry
from rulekit.engine.view import HandView, View, known_state
from rulekit.engine.wilds import wild_now
from rulekit.rules.cards import Card
from rulekit.rules.variant import Variant
from rulekit.scoring.shares import Share
from rulekit.steps.brag import STAKE, Brag
from rulekit.steps.deal import Deal
from rulekit.steps.declare import Declare, declarations, share_words
from rulekit.steps.expose import Expose
from rulekit.steps.looking import deals_blind
from rulekit.steps.passing import Pass
from rulekit.steps.places import BOARD
from rulekit.steps.second_run import allows_two_runs, second_board
from rulekit.steps.up_cards import DUE, UP_CARDS

_Counts: TypeAlias = Callable[[Iterable[str]], list[float]]
_Parts: TypeAlias = Iterator[tuple[str, list[float]]]

_BUG = 0.5


def board_names(variant: Variant, seats: int) -> tuple[str, ...]:
    """The boards that a round may have: with those of a second run, and of a card that so many seats may share."""
    in_play = max(seats * out.most + sum(count for _, count in out.boards) for out in variant.dealt)
    short = variant.deck.copies and in_play > len(variant.deck.cards)
    shared = short and any(deal.if_short for deal in variant.rules_of(Deal))
    names = list(variant.boards)
    if shared and BOARD not in names:
        names.append(BOARD)
    if allows_two_runs(variant):
        names += map(second_board, variant.boards)
    return tuple(names)


def home_parts(view: View, counts: _Counts) -> _Parts:
    """Each part's name and numbers, for a seat's view of a game for a pot. `counts` turns cards into numbers."""
    for parts in view.variant.derived(_wanted):
        yield from parts(view, counts)


def _wanted(variant: Variant) -> list[Callable[[View, _Counts], _Parts]]:
    passes, exposes, declares = (bool(variant.rules_of(kind)) for kind in (Pass, Expose, Declare))
    facing = any(share.facing for share in variant.rules_of(Share))
    rules = {
        _down: passes or exposes or facing or variant.watches_up_cards,
        _wild: variant.moving_wilds,
        _triggers: variant.triggers,
        _chosen: passes or exposes,
        _passed: passes,
        _known: passes or any(deal.outward for deal in variant.rules_of(Deal)),
        _declared: declares,
        _blind: deals_blind(variant),
        _stake: variant.rules_of(Brag),
        _carried: may_carry(variant),
    }
    return [parts for parts, wanted in rules.items() if wanted]


def _clockwise(view: View) -> list[int]:
    return [((view.seat or 0) + place) % len(view.seats) for place in range(len(view.seats))]


def _face_down(hand: HandView) -> Iterator[Card]:
    return compress(hand.layout, hand.face_down)


def _down(view: View, counts: _Counts) -> _Parts:
    yield "hand down", counts(_face_down(view.seats[view.seat or 0].hands[0]))


def _wild(view: View, counts: _Counts) -> _Parts:
    state = known_state(view)
    cards = list(dict.fromkeys(view.variant.deck.pack))
    wild = wild_now(state, view.seat)
    free = [name for name, role in wild.items() if role == "any"]
    yield "wild", [1 if card.among(free) else _BUG * card.among(wild) for card in cards]
    latest = state.notes.get(UP_CARDS, ())[-1:]
    if leaders := [rule.follows for rule in view.variant.moving_wilds if rule.follows]:
        yield "wild next", [any(card.among(names) for card in latest) for names in leaders]


def _triggers(view: View, counts: _Counts) -> _Parts:
    state = known_state(view)
    running = not view.over and state.only_for is not None
    cards = [event.cards[0] for event in view.events if event.kind == "trigger"][-1:] if running else []
    yield (
        "trigger step",
        [
            at == state.at and trigger.steps == state.steps and any(card.among(trigger.cards) for card in cards)
            for trigger in view.variant.triggers
            for at in range(len(trigger.steps))
        ],
    )
    yield "trigger card", counts(cards)
    due = [(seat, number) for seat, _, number in state.notes.get(DUE, ())]
    numbers = range(len(view.variant.triggers))
    yield "triggers due", [due.count((seat, number)) for seat in _clockwise(view) for number in numbers]


def _own_choice(view: View, name: str) -> tuple[str, ...]:
    """The cards or words of the seat's own secret choice, while it waits for the others'."""
    choice = known_state(view).choices.get(view.seat or 0)
    return choice.argument if choice and choice.name == name and isinstance(choice.argument, tuple) else ()


def _chosen(view: View, counts: _Counts) -> _Parts:
    yield "chosen", counts(_own_choice(view, "pass") + _own_choice(view, "expose"))


def _passed(view: View, counts: _Counts) -> _Parts:
    for name, kind in (("passed", "pass"), ("received", "receive")):
        yield name, counts(card for event in view.events if event[:2] == (kind, view.seat) for card in event.cards)


def _known(view: View, counts: _Counts) -> _Parts:
    for place, seat in list(enumerate(_clockwise(view)))[1:]:
        yield f"player {place} known", counts(_face_down(view.seats[seat].hands[0]))


def _declared(view: View, counts: _Counts) -> _Parts:
    words = view.variant.derived(share_words)
    declared = declarations(known_state(view))
    yield "chosen words", [word in _own_choice(view, "declare") for word in words]
    for place, seat in enumerate(_clockwise(view)):
        yield f"player {place} declared", [share in declared.get(seat, ()) for share in range(len(words))]


def _blind(view: View, counts: _Counts) -> _Parts:
    yield "blind", [view.seats[seat].hands[0].blind for seat in _clockwise(view)]


def _stake(view: View, counts: _Counts) -> _Parts:
    yield "brag stake", [float(known_state(view).notes.get(STAKE, 0) / view.variant.table.stack)]


def _carried(view: View, counts: _Counts) -> _Parts:
    yield "carried", [float(chips / view.variant.table.stack) for chips in (known_state(view).carried, view.carried)]
