"""
A local best response, after Lisý and Bowling (2017), for heads-up games.

It keeps the defender's range by Bayes' rule, and makes the move that wins most if the defender then folds or calls, and
the rest of the hand is checked down. Theirs asks the defender about every hand at every turn. That would take seconds
for each hand here, so this one asks beforehand, and plays by a `Model` of the answers. What it wins is a lower bound on
how far the defender can be exploited: a loss proves nothing.
"""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache, partial
from itertools import islice
from random import Random
from statistics import fmean
from typing import NamedTuple

from benchmarks.league.deals import unit_of
from benchmarks.league.history import FOLD, History, Showing
from benchmarks.league.model import BET_SIZES, Model, band_finder, cards_without
from benchmarks.league.showdowns import Holding, layout_of, pot_parts, showdowns, with_later_deals
from benchmarks.league.spot import Spot
from benchmarks.league.starting_hands import BETTING_STEPS
from rulekit import Action, Event, Variant, View
from rulekit.engine.view import known_state
from rulekit.rules.cards import Card
from rulekit.scoring.wilds import WildRanks
from rulekit.steps.deal import Deal

_HOLDINGS = 150
_SHOWDOWNS = 80
# A close choice in a large pot is worth more showdowns.
_MORE_FOR_EACH_UNIT = 4
_MOST_SHOWDOWNS = 300


def can_respond(variant: Variant, seats: int) -> bool:
    """Whether a local best response can play: heads-up, with the usual betting, and each seeing its own cards."""
    has_unseen_cards = any(deal.blind or deal.outward for deal in variant.rules_of(Deal))
    return seats == 2 and not has_unseen_cards and {step.tag for step in variant.steps} & set(BETTING_STEPS) == {"bet"}


class Trial(NamedTuple):
    """A showdown against one hand from the defender's range."""

    band: int
    """The band of that hand."""
    part: float
    """The part of the pot that the challenger takes."""


class LocalBestResponse:
    """A bot that exploits the defender of which it has a model."""

    def __init__(self, model: Model, late: bool = False) -> None:
        """If `late`, it only calls or folds in the first half of the betting rounds, which often wins more."""
        self._model = model
        self._late = late

    def choose(self, view: View) -> Action:
        """The move that is worth most, of those whose lead over a call is not just the error of sampling."""
        spot = Spot(view)
        if not spot.is_betting:
            return spot.sensible_choice
        history = History(view.events, 1 - view.seat, unit_of(view.variant).chips)
        rounds = sum(step.tag == "bet" for step in view.variant.steps)
        sizes = () if self._late and history.round < rounds // 2 else BET_SIZES
        bets = [action for action in dict.fromkeys(map(spot.bet, sizes)) if action.name == "raise"]
        if not bets and not spot.owed:
            return spot.call()
        trials = self._trials(spot, history)
        calls = [trial.part * float(spot.pot + spot.owed) - float(spot.owed) for trial in trials]
        best = spot.call_if(fmean(calls) > 0)
        most = max(0, fmean(calls))
        for bet in bets:
            gains = [won - call for won, call in zip(self._after_bet(spot, history, bet, trials), calls, strict=True)]
            gain = fmean(gains)
            error = (fmean([(one - gain) ** 2 for one in gains]) / len(gains)) ** 0.5
            worth = fmean(calls) + gain - error
            if worth > most:
                best = bet
                most = worth
        return best

    def _after_bet(self, spot: Spot, history: History, bet: Action, trials: list[Trial]) -> list[float]:
        """What a bet wins in each trial, against folding now."""
        own = spot.view.seats[spot.view.seat]
        cost = float(bet.argument - own.bet)
        event = Event("raise", spot.view.seat, bet.argument, text="all in" if cost == own.stack else "")
        folds = self._model.chances_of(FOLD, history.after(event).situation)
        pot = float(spot.pot)
        called = pot + 2 * cost - float(spot.owed)
        return [folds[band] * pot + (1 - folds[band]) * (part * called - cost) for band, part in trials]

    def _trials(self, spot: Spot, history: History) -> list[Trial]:
        """Showdowns against hands that are drawn from the defender's range."""
        view = spot.view
        variant = view.variant
        layout = layout_of(known_state(view), [view.seat, 1 - view.seat])
        in_view = [*layout.hands, *(board for _, board in layout.boards)]
        unseen = cards_without(variant, [card for holding in in_view for card in holding.down + holding.up])
        holdings = _holdings_against(view)
        weights = holdings.weights(self._model, history, layout.wild, set(unseen))
        bands = holdings.bands(history.showing, layout.wild, not history.round)
        rng = Random(repr(layout))
        count = min(_MOST_SHOWDOWNS, _SHOWDOWNS + int(_MORE_FOR_EACH_UNIT * spot.pot / unit_of(variant).chips))
        at_showdown = with_later_deals(layout, variant, view.step)
        own, other = at_showdown.hands
        hidden = history.showing.defender.more_down
        to_come = len(other.down) + other.more_down - hidden
        trials = []
        for number, times in Counter(rng.choices(range(_HOLDINGS), weights, k=count)).items():
            cards = holdings.cards[number][:hidden]
            guess = at_showdown._replace(hands=(own, Holding(cards, other.up, to_come, other.more_up)))
            deals = showdowns(variant, guess, [card for card in unseen if card not in cards], rng)
            trials += [Trial(bands[number], pot_parts(deal)[0]) for deal in islice(deals, times)]
        return trials


class Holdings:
    """A sample of the hidden cards that the defender may have. It stays the same through a hand."""

    def __init__(self, variant: Variant, own_cards: tuple[Card, ...]) -> None:
        """Draw the sample, given the cards that the challenger was first dealt."""
        self._variant = variant
        self._bands: dict[tuple[Showing, WildRanks, bool], list[int]] = {}
        unseen = cards_without(variant, own_cards)
        most = min(len(unseen), max(dealt.most for dealt in variant.dealt))
        rng = Random(repr(own_cards))
        self.cards = [tuple(rng.sample(unseen, most)) for _ in range(_HOLDINGS)]
        """Each holding in the order dealt. As many of its first cards count as the defender has hidden."""

    def bands(self, showing: Showing, wild: WildRanks, is_first_round: bool) -> list[int]:
        """The band of each holding at one point of the hand."""
        key = (showing, wild, is_first_round)
        if key not in self._bands:
            find_band = band_finder(self._variant, *key, Random(repr(showing)))
            possible = set(cards_without(self._variant, showing.cards))
            hidden = [cards[: showing.defender.more_down] for cards in self.cards]
            self._bands[key] = [find_band(cards) if possible.issuperset(cards) else 0 for cards in hidden]
        return self._bands[key]

    def weights(self, model: Model, history: History, wild: WildRanks, unseen: set[Card]) -> list[float]:
        """How likely the defender's moves make each holding; 0 if one of its cards has been seen elsewhere."""
        hidden = history.showing.defender.more_down
        weights = [float(unseen.issuperset(cards[:hidden])) for cards in self.cards]
        if not any(weights):
            return [1.0] * _HOLDINGS
        if history.exchange:
            showing = history.decisions[0].showing if history.decisions else history.showing
            bands = self.bands(showing, wild, not history.exchange.round)
            chances = model.bands_after(history.exchange)
            sizes = Counter([band for band, weight in zip(bands, weights, strict=True) if weight])
            weights = [weight and chances[band] / sizes[band] for weight, band in zip(weights, bands, strict=True)]
        for situation, showing, move in history.decisions:
            chances = model.chances_of(move, situation)
            bands = self.bands(showing, wild, situation.is_first_round)
            weights = [weight * chances[band] for weight, band in zip(weights, bands, strict=True)]
        return weights


def _holdings_against(view: View) -> Holdings:
    deals = (event.cards for event in view.events if event.kind == "deal" and event.seat == view.seat)
    return view.variant.derived(_recent_holdings)(next(deals, ()))


def _recent_holdings(variant: Variant) -> Callable[[tuple[Card, ...]], Holdings]:
    return lru_cache(maxsize=4)(partial(Holdings, variant))
