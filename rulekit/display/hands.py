"""What a table shows under a hand in a game with no points: the cards in words."""

from typing import NamedTuple

from rulekit.display.measures import measure
from rulekit.engine.view import View, known_state
from rulekit.format.describe import rankings_used
from rulekit.rules.cards import UNKNOWN, Card
from rulekit.rules.places import HAND, places_of
from rulekit.rules.variant import Variant
from rulekit.scoring.conditions import Conditional
from rulekit.scoring.hand_names import hand_name
from rulekit.scoring.judge import Judge
from rulekit.scoring.referee import Claim, Common, Referee
from rulekit.scoring.selections import BACKED_PLACE, OWN, USUAL, Selection
from rulekit.steps.hands import ORIGIN
from rulekit.steps.named_deals import cards_of_deals
from rulekit.steps.places import boards_on_table
from rulekit.steps.showing import known_cards
from rulekit.steps.stakes import Stakes, stake_selectors
from rulekit.steps.up_cards import wild_ranks


class HandName(NamedTuple):
    """What a hand makes with the cards that it shares, or with some of them."""

    kind: str
    """In the fewest words, such as `two pair`."""
    text: str
    """As it is announced."""
    way: str = ""
    """The boards that it is made with, such as `across`, where the stakes go by different ones."""


def hand_names(view: View, seat: int | None, number: int = 0) -> list[HandName]:
    """What a seat's hand makes for each of its stakes, or for None the dealer's; nothing if any card is hidden."""
    variant = view.variant
    hand = view.dealer if seat is None else view.seats[seat].hands[number]
    if variant.for_pot or variant.points or not hand or not hand.layout or UNKNOWN in hand.layout:
        return []
    if not variant.derived(rankings_used):
        return _without_a_ranking(variant, hand.cards)

    judge = variant.derived(Judge)
    ways = {"": hand.cards + tuple(card for board in view.boards for card in board.cards)}
    if seat is not None and (arms := variant.derived(arms_of)):
        ways = {way: seen_cards(view, seat, number, selection) for way, selection in arms.items()}
    names = []
    for way, cards in ways.items():
        shown = [card for card in cards if card != UNKNOWN]
        names.append(HandName(judge.kind(shown), judge.text(shown), way))
    if len({name.text for name in names}) == 1:
        return [names[0]._replace(way="")]
    return names


def hand_text(view: View, seat: int | None, number: int = 0) -> str:
    """The `hand_names` as one text. Where there are several, each is short."""
    return "; ".join(f"{name.way}: {name.kind}" if name.way else name.text for name in hand_names(view, seat, number))


def claims_so_far(view: View, seat: int) -> list[Claim | None]:
    """A seat's claim to each share of a pot, from the cards that the view shows."""
    state = known_state(view)
    boards = {name: known_cards(zone) for name, zone in boards_on_table(state).items()}
    return view.variant.derived(Referee).claims(known_cards(state.hand(seat)), Common(boards, wild_ranks(state)))


def made_so_far(view: View) -> str:
    """What the viewer's hand makes in a game for a pot, without its kickers; nothing unless they see all of it."""
    if not view.variant.for_pot or view.seat is None or view.over:
        return ""
    own = view.seats[view.seat]
    if own.out or not own.cards or own.hands[0].hidden:
        return ""
    shares = view.variant.derived(Referee).names
    texts = []
    for share, claim in zip(shares, claims_so_far(view, view.seat), strict=True):
        if claim:
            name = hand_name(claim.judge.ranker.order, claim.made)
            phrase = ", ".join(filter(None, [name.kind, name.ranks]))
            texts.append(f"{share}: {phrase}" if len(shares) > 1 else phrase)
    return "; ".join(texts)


def stake_selections(variant: Variant) -> list[Selection]:
    """The different cards on which the wagers and raises are judged. Use it through `variant.derived`."""
    selectors = variant.derived(stake_selectors)
    stakes = variant.derived(Stakes).names.values()
    every = [selection for stake in stakes for selection in selectors.get(stake.casefold(), USUAL).selections()]
    return list(dict.fromkeys(every))


def arms_of(variant: Variant) -> dict[str, Selection]:
    """
    The ways to make a hand, if each stake goes by the hand and some boards. Use it through `variant.derived`.

    Each is named after the boards that the others do not all have.
    """
    selections = variant.derived(stake_selections)
    places = variant.derived(places_of)
    for selection in selections:
        if selection == OWN or selection.first or HAND not in selection.places:
            return {}
        if any(places[word].kind not in ("hand", "board") for word in selection.places):
            return {}
    arms = {}
    for selection in selections:
        own = [word for word in selection.places if any(word not in other.places for other in selections)]
        arms[" and ".join(places[word].word for word in own) or HAND] = selection
    return arms


def seen_cards(view: View, seat: int, number: int, selection: Selection) -> tuple[Card, ...]:
    """The cards of a selection for one of a seat's hands, as they lie, with `UNKNOWN` for each that is hidden."""
    state = known_state(view)
    hand = state.seats[seat].hands[number]
    boards = {board.name: board.layout for board in view.boards}
    cards = cards_of_deals(state, hand, hand.marks.get(ORIGIN, 0))
    cards[BACKED_PLACE] = view.seats[seat].hands[number].layout
    for word, place in view.variant.derived(places_of).items():
        if place.kind == "hand":
            cards[word] = cards[BACKED_PLACE]
        elif place.kind == "dealer" and view.dealer:
            cards[word] = view.dealer.layout
        elif place.kind == "board":
            names = dict.fromkeys(deal.board_name for deal in place.deals)
            cards[word] = tuple(card for name in names for card in boards.get(name, ()))
    return selection.pick(cards, view.dealer.first_up if view.dealer else None)


def _without_a_ranking(variant: Variant, cards: tuple[Card, ...]) -> list[HandName]:
    """Where no ranking has any say, the gap or the longest suit, if the rules ask for that."""
    rules = variant.rules_of(Conditional)
    for name in ("gap", "flush_length"):
        if len(cards) > 1 and any(name in rule.written for rule in rules):
            is_a_pair = name == "gap" and len(cards) == 2 and cards[0].rank == cards[1].rank
            words = "pair" if is_a_pair else measure(variant, name, cards, ()).removeprefix("a ")
            return [HandName(words, words)]
    return []
