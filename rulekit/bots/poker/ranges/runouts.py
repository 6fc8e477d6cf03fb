"""
The rest of a round's cards, dealt to many hands at once.

It is rougher than the engine. Nobody folds or buys a card, and a hand gets at most one more card from a trigger. A pass
is taken as a draw. Later draws, and cards that will be discarded, are spare cards from which the best hand is picked.
"""

from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple, TypeAlias

import numpy as np

from rulekit.bots.poker.ranges.evaluator import Column, Evaluator, Laid, SharedCards, Strengths
from rulekit.bots.poker.ranges.holdings import Holdings, RangeDealer, any_marked
from rulekit.bots.poker.ranges.numbering import Numbering, Numbers
from rulekit.compute.arrays import Bools, Indices
from rulekit.rules.variant import Variant
from rulekit.scoring.wilds import wild_for_all
from rulekit.steps.deal import Deal
from rulekit.steps.discard import Discard
from rulekit.steps.draw import Draw
from rulekit.steps.passing import Pass

Take: TypeAlias = Callable[[], Column]
"""Deals one more card to each hand, or to each board."""

# Each later draw replaces about this part as many cards as the one before, and all together at most so many.
_LATER_DRAW = 0.7
_MOST_SPARE = 3


class Board(NamedTuple):
    """A board, as everyone sees it."""

    name: str
    """Its name."""
    up: Numbers = ()
    """The cards that it shows."""
    down: int = 0
    """How many more it has."""


class OpenCards(NamedTuple):
    """The cards that everyone has seen."""

    dead: Numbers = ()
    """All of them, wherever they are now."""
    boards: tuple[Board, ...] = ()
    """The boards that have been dealt to."""
    turned: Numbers = ()
    """The cards that were dealt face up, in order, in a game where a wild card follows another card."""


class Scene(NamedTuple):
    """All that everyone knows of the cards at one point of a round."""

    open: OpenCards
    """What they have seen."""
    holdings: tuple[Holdings, ...]
    """The different lists of what the players could hold."""
    place: int
    """The place among the variant's steps after which the rest of the cards come."""
    is_short: bool
    """Whether the deck will run short if nobody folds, so that a deal which allows it goes to the board."""


class Runouts:
    """Deals and judges the cards that come after one step of a variant."""

    to_boards: int
    """How many cards the boards will be dealt."""
    to_hands: bool
    """Whether the hands will get cards."""
    moves_wilds: bool
    """Whether an up card that is still to come may change which rank is wild."""

    def __init__(self, variant: Variant, place: int, is_short: bool) -> None:
        self._variant = variant
        self._numbering = variant.derived(Numbering)
        steps = variant.steps[place + 1 :]
        deals = [step for step in steps if isinstance(step, Deal)]
        if is_short:
            deals = [Deal(to="board", up=deal.each) if deal.if_short else deal for deal in deals]
        self._board_deals = [deal for deal in deals if deal.to == "board"]
        self._down = sum(deal.face_down for deal in deals if deal.to == "players")
        self._up = sum(deal.up for deal in deals if deal.to == "players")
        self._draws = [draw_limits(step) for step in steps if isinstance(step, Draw | Pass)]
        self._discards = sum(step.count for step in steps if isinstance(step, Discard))
        dealing = [one for one in variant.triggers if any(isinstance(step, Deal) for step in one.steps)]
        self._brings_a_card = self._marked([name for trigger in dealing for name in trigger.cards])
        self.to_boards = sum(deal.each for deal in self._board_deals)
        self.to_hands = bool(self._down or self._up or self._draws)
        self._board_ups = sum(deal.up for deal in self._board_deals)
        self.moves_wilds = bool(self._up or self._board_ups) and any(wild.follows for wild in variant.moving_wilds)

    def shared(self, seen: OpenCards, take: Take, players: int, rng: np.random.Generator) -> SharedCards:
        """The boards and the wild ranks at the showdown, with so many players in."""
        boards = {board.name: Laid([take() for _ in range(board.down)], _columns(board.up)) for board in seen.boards}
        for deal in self._board_deals:
            board = boards.setdefault(deal.board_name, Laid([], []))
            board.down.extend(take() for _ in range(deal.down))
            board.up.extend(take() for _ in range(deal.up))

        ranks = self._numbering.ranks
        wild: list[tuple[Indices, str]] = []
        for rule in self._variant.moving_wilds:
            if rule.board and (named := boards.get(rule.board.casefold())):
                wild += [(ranks[column], rule.as_) for column in named.facing(None)]
            elif rule.follows:
                following = self._following(seen, rule.follows, take, players, rng)
                wild.append((ranks[following], rule.as_))
        return SharedCards(boards, wild)

    def strengths(
        self, holdings: Holdings, shared: SharedCards, take: Take, picks: Indices | None = None
    ) -> list[Strengths]:
        """By share, the strength at the showdown of each holding, or of those that are picked."""
        cards = holdings.cards if picks is None else holdings.cards[picks]
        hidden = holdings.hidden.shape[1]
        columns = [column[None, :] for column in cards.T[:hidden]] + _columns(holdings.up)
        spare: list[Column] = []
        if self._draws and columns:
            dealer = self._variant.derived(RangeDealer)
            unwanted = dealer.unwanted(holdings, self._draws[0], last=len(self._draws) == 1)
            unwanted = unwanted if picks is None else unwanted[picks]
            columns = [np.where(goes, take(), column) for goes, column in zip(unwanted.T, columns, strict=True)]
            spare = self._later_draws(unwanted.sum(axis=1), take)

        down = columns[:hidden] + [take() for _ in range(self._down)]
        fresh_up = [take() for _ in range(self._up)]
        if fresh_up and self._brings_a_card.any():
            down.append(np.where(any_marked(self._brings_a_card, fresh_up), take(), self._numbering.blank))
        up = columns[hidden:] + fresh_up
        most_kept = max(0, len(down) + len(up) - self._discards) if self._discards else None
        strengths = self._variant.derived(Evaluator).strengths(Laid(down + spare, up), shared, most_kept)
        declared = holdings.declared or range(len(strengths))
        return [found if share in declared else found * 0 for share, found in enumerate(strengths)]

    def _later_draws(self, first_draw: Indices, take: Take) -> list[Column]:
        """The spare cards that stand for the draws after the next, given how many each hand takes at that one."""
        count = np.ceil(first_draw * sum(_LATER_DRAW**later for later in range(1, len(self._draws))))
        most = min(_MOST_SPARE, int(count.max()))
        return [np.where(count > number, take(), self._numbering.blank) for number in range(most)]

    def _following(
        self, seen: OpenCards, leaders: tuple[str, ...], take: Take, players: int, rng: np.random.Generator
    ) -> Column:
        """A card of the rank that follows the last of some leaders: the one that does now, unless another is dealt."""
        is_leader = self._marked(leaders)
        after = [place + 1 for place, card in enumerate(seen.turned) if is_leader[card]]
        now = seen.turned[after[-1] :][:1] if after else ()
        current = np.full((1, 1), now[0] if now else self._numbering.blank)
        if not self.moves_wilds:
            return current
        unseen = self._numbering.others(seen.dead)
        up_cards = self._up * players + self._board_ups
        stays = (1 - is_leader[unseen].sum() / max(1, len(unseen))) ** up_cards
        if after and not now:
            stays = 0
        another = take()
        return np.where(rng.random(another.shape) < stays, current, another)

    def _marked(self, names: list[str] | tuple[str, ...]) -> Bools:
        return self._numbering.marked(at for at, card in enumerate(self._numbering.cards) if card.among(names))


def runouts_of(variant: Variant, scene: Scene) -> Runouts:
    """The runouts that follow a scene."""
    return variant.derived(_runouts_by_place)(scene.place, scene.is_short)


def shared_now(variant: Variant, seen: OpenCards) -> SharedCards:
    """What the boards show, and the ranks that are wild, with no more cards dealt."""
    cards = variant.derived(Numbering).cards
    boards = {board.name: [cards[number] for number in board.up] for board in seen.boards}
    ranks = variant.deck.ranks
    wild = wild_for_all(variant, [cards[number] for number in seen.turned], boards)
    return SharedCards(
        {board.name: Laid([], _columns(board.up)) for board in seen.boards},
        [(np.full((1, 1), ranks.index(rank)), role) for rank, role in wild if rank in ranks],
    )


def draw_limits(step: Draw | Pass) -> tuple[int, int]:
    """The fewest and the most cards that a step replaces."""
    if isinstance(step, Pass):
        return step.count, step.count
    return step.min, np.iinfo(np.int16).max if step.max is None else step.max


def _runouts_by_place(variant: Variant) -> Callable[[int, bool], Runouts]:
    return cache(partial(Runouts, variant))


def _columns(cards: Numbers) -> list[Column]:
    return [np.full((1, 1), card) for card in cards]
