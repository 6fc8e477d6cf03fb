"""A model of how a defender bets heads-up, from asking it about its own views and counting its answers."""

from bisect import bisect
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import TypeAlias

from benchmarks.league.deals import unit_of
from benchmarks.league.earlier import choice_of
from benchmarks.league.history import MOVES, Exchange, History, Showing, Situation
from benchmarks.league.showdowns import Holding, Strengths, strengths
from benchmarks.league.spot import ALL_IN, LEAST, Spot
from benchmarks.league.starting_hands import StartingHands, percentile
from rulekit import Action, Bot, Game, Variant, View
from rulekit.engine.view import known_state
from rulekit.rules.cards import Card
from rulekit.scoring.referee import Common, Referee
from rulekit.scoring.wilds import WildRanks
from rulekit.steps.up_cards import wild_ranks

Answer: TypeAlias = tuple[Situation | Exchange, int, int]
"""What the defender faced or had just done, the band that its hand was in, and its move."""

BET_SIZES = (LEAST, 0.5, 1.0, ALL_IN)
"""The bets, in pots, that the defender is asked about."""

_HOW_OFTEN = (0.1, 0.12, 0.14, 0.04)
_BANDS = (0.2, 0.35, 0.5, 0.65, 0.78, 0.88, 0.95)
_RIVAL_HANDS = 60
# Few answers are seen in a rare situation, so each count starts from this many answers like those of a rougher one.
_BORROWED = 4
_ROUGHER_SITUATIONS = (1, 4, 6, len(Situation._fields))


class Model:
    """The chance of each move by the situation and the band of the hand, and of each band after an exchange."""

    def __init__(self, answers: Counter[Answer]) -> None:
        """Make it from the counts that `ask` gives."""
        self._moves: dict[tuple[tuple[object, ...], int], list[int]] = {}
        self._bands: dict[tuple[object, ...], list[int]] = {}
        for (case, band, move), count in answers.items():
            if isinstance(case, Exchange):
                for rougher in ((), case[:2], tuple(case)):
                    self._bands.setdefault(rougher, [0] * (len(_BANDS) + 1))[band] += count
            else:
                for length in _ROUGHER_SITUATIONS:
                    self._moves.setdefault((case[:length], band), [0] * len(MOVES))[move] += count

    def chances_of(self, move: int, situation: Situation) -> list[float]:
        """For each band of hands, the chance that the defender makes one of the `MOVES`."""
        chances = []
        for band in range(len(_BANDS) + 1):
            counts = (self._moves.get((situation[:length], band)) for length in _ROUGHER_SITUATIONS)
            chances.append(_smoothed(counts, len(MOVES))[move])
        return chances

    def bands_after(self, exchange: Exchange) -> list[float]:
        """The chance that the defender's hand is in each band after an exchange."""
        return _smoothed(map(self._bands.get, ((), exchange[:2], tuple(exchange))), len(_BANDS) + 1)


def ask(variant: Variant, defender: Bot, questions: int, seed: str) -> Counter[Answer]:
    """Play a defender heads-up, betting at random and never folding, until it has made about so many choices."""
    rng = Random(seed)
    answers: Counter[Answer] = Counter()
    for deal in range(questions):
        cards = f"{seed} {deal}"
        game = Game(variant, 2, seed=cards)
        actions: list[Action] = []
        while not game.over:
            view = game.view(game.to_act)
            spot = Spot(view)
            is_defender = view.seat == deal % 2
            actions.append(choice_of(defender, view, cards, actions) if is_defender else _explore(spot, rng))
            game.act(actions[-1])
            questions -= is_defender
            if is_defender and spot.is_betting:
                answers.update(_answer(view, game.view(view.seat), rng))
        if questions <= 0:
            break
    return answers


def band_finder(
    variant: Variant, showing: Showing, wild: WildRanks, is_first_round: bool, rng: Random
) -> Callable[[Sequence[Card]], int]:
    """
    A function from the defender's hidden cards to the band of its hand.

    That goes by how many of the challenger's possible hands it beats as the cards lie, so a draw counts for nothing.
    """
    if is_first_round:
        starting_hands = variant.derived(StartingHands)
        return lambda hidden: bisect(_BANDS, starting_hands.rank((*hidden, *showing.defender.up)))
    referee = variant.derived(Referee)
    common = Common({name: board.completed(iter(())) for name, board in showing.boards}, wild)

    def judged(hand: Holding, hidden: Iterable[Card]) -> Strengths:
        return strengths(referee, hand.completed(iter(hidden)), common)

    unseen = cards_without(variant, showing.cards)
    rivals = [judged(showing.challenger, rng.sample(unseen, showing.challenger.more_down)) for _ in range(_RIVAL_HANDS)]
    by_share = [sorted(share) for share in zip(*rivals, strict=True)]
    return lambda hidden: bisect(_BANDS, max(map(percentile, by_share, judged(showing.defender, hidden))))


def cards_without(variant: Variant, cards: Iterable[Card]) -> list[Card]:
    """The cards of the deck, less some. An unlimited deck keeps them all."""
    return list((Counter(variant.deck.cards) - Counter(cards)).elements()) or list(variant.deck.pack)


def _explore(spot: Spot, rng: Random) -> Action:
    if not spot.is_betting:
        return spot.sensible_choice
    if rng.random() < sum(_HOW_OFTEN):
        return spot.bet(rng.choices(BET_SIZES, _HOW_OFTEN)[0])
    return spot.call()


def _answer(view: View, later: View, rng: Random) -> list[Answer]:
    """What one of the defender's moves shows, given its views before and after."""
    variant = view.variant
    history = History(later.events[: len(view.events) + 1], view.seat, unit_of(variant).chips)
    situation, showing, move = history.decisions[-1]
    state = known_state(view)
    find_band = band_finder(variant, showing, wild_ranks(state), situation.is_first_round, rng)
    band = find_band(state.hand(view.seat).facing(down=True))
    if history.exchange and len(history.decisions) == 1:
        return [(situation, band, move), (history.exchange, band, move)]
    return [(situation, band, move)]


def _smoothed(counts: Iterable[Sequence[int] | None], kinds: int) -> list[float]:
    """Chances from counts, the roughest first, with each drawn a little toward those before it."""
    chances = [1 / kinds] * kinds
    for seen in filter(None, counts):
        total = sum(seen) + _BORROWED
        chances = [(count + _BORROWED * chance) / total for count, chance in zip(seen, chances, strict=True)]
    return chances
