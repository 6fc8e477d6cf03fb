"""The further parts of an observation against a dealer. Plain blackjack has none of them."""

from collections.abc import Iterator, Mapping

from rulekit.core.redeal import out_of_play
from rulekit.core.zones import BOARD_PLACE
from rulekit.display.bets import bets
from rulekit.display.hands import seen_cards
from rulekit.engine.view import HandView, View, known_state
from rulekit.format.checks.uses import uses_at
from rulekit.interop.encoding.scales import Scales, scaled
from rulekit.rules.places import DEALER_UP, HAND, Place, place_word, places_of
from rulekit.rules.variant import Variant
from rulekit.scoring.judge import Judge
from rulekit.scoring.selections import Selection, Selector
from rulekit.steps.hands import parts_with_cards
from rulekit.steps.moves import Move, Raise, Replace
from rulekit.steps.parts import picks_of
from rulekit.steps.places import PLAYERS, REPLACED
from rulekit.steps.setting import SetHand
from rulekit.steps.side_bet import SideBet
from rulekit.steps.stakes import Stakes, first_wager, stake_selectors
from rulekit.steps.switch import Switch
from rulekit.steps.wager import Wager


def table_game_parts(view: View) -> Iterator[tuple[str, list[float]]]:
    """Each part's name and numbers, for a seat's view of a game against a dealer."""
    variant = view.variant
    names = variant.derived(_named_bets)
    if not names:
        return
    scales = variant.derived(Scales)
    state = known_state(view)
    seat = view.seat or 0
    playing = view.hand if view.to_act == seat else 0
    hands = view.seats[seat].hands
    hand = hands[playing]
    next_hand = hands[(playing + 1) % len(hands)]
    riding = [bet for bet in bets(view, seat) if bet.hand in (None, playing)]
    free = sum(bet.free for bet in riding)
    yield "first wager", [scaled(first_wager(state, seat), scales.stack), scaled(free, scales.stack)]
    for name in names:
        yield f"stake {name}", [scaled(sum(bet.amount for bet in riding if bet.name == name), scales.stack)]
    yield "hand marks", [hand.raised, hand.folded, hand.switched]
    for board in view.boards if variant.points else ():
        yield f"board {board.name} total", _total(board, scales)
    if any(wager.hands > 1 for wager in variant.rules_of(Wager)):
        others = hands[:playing] + hands[playing + 1 :]
        yield "other hands", scales.counts(card for other in others for card in other.cards)
        yield "next hand total", _total(next_hand, scales)
    if variant.rule_of(Replace):
        yield "replaced", [hand.replaced]
    if variant.rule_of(Switch):
        yield "second card", scales.counts(hand.layout[1:2])
        yield "next second card", scales.counts(next_hand.layout[1:2])
    if variant.rule_of(SetHand):
        yield "set", scales.counts(card for cards in picks_of(state, seat) for card in cards)
    if parts_with_cards(variant):
        replaced = state.shared[REPLACED].cards if REPLACED in state.shared else ()
        yield "discards", scales.counts([*out_of_play(state), *replaced])
    for name, selection in variant.derived(_selections_in_order).items():
        yield name, scales.counts(seen_cards(view, seat, playing, selection))


def _total(hand: HandView, scales: Scales) -> list[float]:
    return [scaled(hand.total or 0, scales.target), hand.soft, len(hand.layout)]


def _named_bets(variant: Variant) -> list[str]:
    """The stakes and side bets; none for blackjack, in which a hand's one stake says all."""
    names = list(variant.derived(Stakes).names.values())
    plain = variant.has_target and not variant.boards and len(names) == 1
    plain = plain and not variant.derived(Judge).selects
    moves = any(isinstance(move, Raise) or move.effect.free for move in variant.rules_of(Move))
    if plain and not (moves or parts_with_cards(variant) or any(wager.hands > 1 for wager in variant.rules_of(Wager))):
        return []
    return list(dict.fromkeys([*names, *(bet.label for bet in variant.rules_of(SideBet))]))


def _selections_in_order(variant: Variant) -> dict[str, Selection]:
    """The cards that rules tell apart by when they came, which no count of a whole hand or board shows, by name."""
    places = variant.derived(places_of)
    found: dict[str, Selection] = {}
    for step in variant.steps:
        for use in uses_at(variant, step):
            for selector in use.rule.selectors(use.default):
                found |= _in_order(places, selector, use.hand)
    for selector in variant.derived(stake_selectors).values():
        found |= _in_order(places, selector, PLAYERS)
    return found


def _in_order(places: Mapping[str, Place], selector: Selector, zone: str) -> dict[str, Selection]:
    """The named deals and the first cards that a selector reads, where it is tested on the hand in some zone."""
    found = {f"deal {word}": Selection((word,)) for word in selector.places() if places[word].kind == "deal"}
    if selector.first:
        own = HAND if zone == PLAYERS else place_word(zone.removeprefix(BOARD_PLACE))
        for word in (word for words in selector.of or [(own,)] for word in words if word != DEALER_UP):
            found[f"first {selector.first} {word}"] = Selection((word,), selector.first)
    return found
