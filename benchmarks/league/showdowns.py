"""Dealing the rest of a round at random, with no more betting, and judging the showdown."""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from typing import NamedTuple, TypeAlias

from rulekit import Variant
from rulekit.core.state import Round
from rulekit.core.zones import EVERYONE, Zone
from rulekit.rules.cards import UNKNOWN, Card
from rulekit.scoring.referee import Common, Held, Referee
from rulekit.scoring.wilds import WildRanks
from rulekit.steps.deal import Deal
from rulekit.steps.places import boards_on_table
from rulekit.steps.up_cards import wild_ranks

Strengths: TypeAlias = tuple[int, ...]
"""A hand's strength for each share of the pot. Greater is better, and 0 does not qualify."""


class Holding(NamedTuple):
    """A hand or a board: its known cards, and how many others it has or will get."""

    down: tuple[Card, ...] = ()
    """The known cards that lie face down."""
    up: tuple[Card, ...] = ()
    """The cards that lie face up."""
    more_down: int = 0
    """How many face-down cards are unknown."""
    more_up: int = 0
    """How many face-up cards are unknown."""

    def expecting(self, down: int, up: int) -> "Holding":
        """The holding with so many more unknown cards."""
        return Holding(self.down, self.up, self.more_down + down, self.more_up + up)

    def completed(self, supply: Iterator[Card]) -> Held:
        """The holding with cards from a supply in place of the unknown ones."""
        down = self.down + tuple(islice(supply, self.more_down))
        return Held(down + self.up + tuple(islice(supply, self.more_up)), down)


class Layout(NamedTuple):
    """The cards of a showdown, as far as they are known."""

    hands: tuple[Holding, ...]
    """The hands that contest the pot."""
    boards: tuple[tuple[str, Holding], ...] = ()
    """Each board, with its name."""
    wild: WildRanks = ()
    """The ranks that play has made wild. They are taken to stay so."""

    @property
    def unknown(self) -> int:
        """How many cards are needed to complete it."""
        holdings = [*self.hands, *(board for _, board in self.boards)]
        return sum(holding.more_down + holding.more_up for holding in holdings)


def layout_of(state: Round, seats: Sequence[int]) -> Layout:
    """The hands of some seats and the boards, as they lie now."""
    hands = tuple([_holding(state.hand(seat)) for seat in seats])
    boards = tuple([(name, _holding(zone)) for name, zone in boards_on_table(state).items()])
    return Layout(hands, boards, wild_ranks(state))


def with_later_deals(layout: Layout, variant: Variant, place: int) -> Layout:
    """A layout that also expects the cards of every `<deal>` after a place in the variant's steps."""
    hands = layout.hands
    boards = dict(layout.boards)
    for step in variant.steps[place + 1 :]:
        if not isinstance(step, Deal) or step.replace:
            continue
        if step.to == "players":
            hands = tuple([hand.expecting(step.face_down, step.up) for hand in hands])
        else:
            boards[step.board_name] = boards.get(step.board_name, Holding()).expecting(step.face_down, step.up)
    return Layout(hands, tuple(boards.items()), layout.wild)


def showdowns(variant: Variant, layout: Layout, unseen: Sequence[Card], rng: Random) -> Iterator[list[Strengths]]:
    """Endless random completions of a layout from the unseen cards, each as the strengths of every hand."""
    referee = variant.derived(Referee)
    needed = min(layout.unknown, len(unseen))
    # On a complete board, a complete hand is judged only once.
    settled: dict[Holding, Strengths] = {}
    if not any(board.more_down or board.more_up for _, board in layout.boards):
        common = common_cards(layout, iter(()))
        complete = [hand for hand in layout.hands if not hand.more_down and not hand.more_up]
        settled = {hand: strengths(referee, hand.completed(iter(())), common) for hand in complete}
    known = [settled.get(hand) for hand in layout.hands]
    while True:
        supply = iter(rng.sample(unseen, needed))
        common = common_cards(layout, supply)
        yield [
            judged or strengths(referee, hand.completed(supply), common)
            for hand, judged in zip(layout.hands, known, strict=True)
        ]


def common_cards(layout: Layout, supply: Iterator[Card]) -> Common:
    """The boards of a layout, completed from a supply, and its wild ranks."""
    return Common({name: board.completed(supply) for name, board in layout.boards}, layout.wild)


def strengths(referee: Referee, hand: Held, common: Common) -> Strengths:
    """A hand's strength for each share."""
    return tuple([claim.made.strength if claim else 0 for claim in referee.claims(hand, common)])


def pot_parts(hands: Sequence[Strengths]) -> list[float]:
    """The part of the pot that each hand takes, if the cards speak for themselves."""
    contested = [share for share in zip(*hands, strict=True) if any(share)]
    if not contested:
        return [1 / len(hands)] * len(hands)
    parts = [0.0] * len(hands)
    for share in contested:
        best = max(share)
        prize = 1 / (len(contested) * share.count(best))
        for number, strength in enumerate(share):
            if strength == best:
                parts[number] += prize
    return parts


def _holding(zone: Zone) -> Holding:
    down = []
    up = []
    for card, seen in zip(zone.cards, zone.seen, strict=True):
        if seen == EVERYONE:
            up.append(card)
        elif card != UNKNOWN:
            down.append(card)
    return Holding(tuple(down), tuple(up), zone.cards.count(UNKNOWN))
