"""
One deal, played by each challenger from every seat, with the defender in all the other seats and fresh stacks.

The hands of a deal share all that they can. Challengers go together until they choose differently, and the defender
is asked only once after each list of actions. That saves time, and also makes the defender's own luck the same for all.
So a defender must choose by its view alone, and remember nothing.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from benchmarks.league.earlier import choice_of
from benchmarks.league.luck import Street, luck_of, street_of
from benchmarks.league.plans import Plan
from benchmarks.league.spot import Spot
from rulekit import Action, Bot, Variant, View
from rulekit.core.loop import answer, follow
from rulekit.core.next import DONE, Ask, Take
from rulekit.core.shoe import Shoe
from rulekit.core.state import Round
from rulekit.core.stream import Stream
from rulekit.engine.game import starting_stacks
from rulekit.rules.cards import Card
from rulekit.steps.bet import Bet
from rulekit.steps.blinds import Blinds
from rulekit.steps.bounty import Bounty
from rulekit.steps.carrying import carried_on
from rulekit.steps.showdown import Showdown


class Unit(NamedTuple):
    """What a game's results are counted in."""

    chips: float
    """Its size."""
    name: str
    """Its name, in the plural."""


class Outcome(NamedTuple):
    """How a challenger did in one deal: the means over its hands, in the game's `Unit`."""

    won: float
    """What it won."""
    luck_with_betting: float
    """The worth of the cards that came with betting still to follow."""
    luck_all_in: float
    """The worth of the cards that came once all were in."""


def unit_of(variant: Variant) -> Unit:
    """The big blind; in a game with none, the least bet of the first round."""
    if blinds := variant.rule_of(Blinds):
        return Unit(float(blinds.big), "big blinds")
    bet = variant.rule_of(Bet)
    chips = float(bet.terms(variant).size if bet else variant.table.chip)
    return Unit(chips, "chips" if chips == 1 else f"bets of {chips:g}")


def play_deal(
    variant: Variant, seats: int, seed: str, challengers: Mapping[str, Bot], defender: Bot
) -> dict[str, Outcome]:
    """Each challenger's outcome, with the cards that `rulekit.Game` deals for a seed."""
    deal = _Deal(seed, challengers, defender)
    hands = []
    for seat in range(seats):
        state = Round(variant, Shoe(variant.deck, Stream(seed)), starting_stacks(variant, seats))
        follow(state, DONE, dealing=False)
        hands += deal.play_on(_Hand(state, seat, tuple(challengers)))
    unit = unit_of(variant).chips
    lucks = luck_of(variant, [hand.streets for hand in hands], unit, Random(f"luck {seed}"))
    rows = defaultdict(list)
    for hand, luck in zip(hands, lucks, strict=True):
        for name in hand.names:
            rows[name].append((hand.won, *luck))
    return {name: Outcome(*(sum(part) / seats / unit for part in zip(*rows[name], strict=True))) for name in rows}


def _a_fold_is_final(variant: Variant) -> bool:
    showdown = variant.rule_of(Showdown)
    if variant.rule_of(Bounty) or not showdown or showdown.losers_pay is not None or showdown.unclaimed == "carry":
        return False
    return all(bet.unopened != "carry" for bet in variant.rules_of(Bet))


@dataclass
class _Hand:
    """A hand in play, with the challengers that have all played it alike from one seat."""

    state: Round
    seat: int
    names: tuple[str, ...]
    actions: tuple[Action, ...] = ()
    streets: tuple[Street, ...] = ()
    burnt: tuple[Card, ...] = ()

    @property
    def is_decided(self) -> bool:
        """Whether the seat's result is known. After a fold it is, unless a bounty or a carried pot can change it."""
        if self.state.waiting is None:
            return True
        return self.seat not in self.state.live and self.state.variant.derived(_a_fold_is_final)

    @property
    def won(self) -> float:
        """The seat's net chips. A pot that is carried to the next round counts as everyone's, in equal parts."""
        return float(self.state.payoffs()[self.seat]) + float(carried_on(self.state)) / len(self.state.seats)

    def act(self, action: Action) -> None:
        self.actions += (action,)
        follow(self.state, answer(self.state, action), dealing=False)

    def deal(self, take: Take) -> None:
        state = self.state
        pile = tuple(state.source.pile)
        cards = state.take(take.cards, take.places)
        if len(pile) < take.cards:
            # The discards were shuffled back, with the burnt cards among them.
            self.burnt = ()
        elif tuple(take.places) == ("burn",):
            self.burnt += cards
        elif cards and self.actions and self.seat in state.live:
            # Cards that come before any choice are the same from every seat, so their luck cancels by itself.
            street = street_of(state, take, pile + self.burnt, cards, self.seat)
            self.streets += (street,) if street else ()
        follow(state, take.then(state, cards), dealing=False)

    def branch(self, names: Sequence[str]) -> "_Hand":
        return replace(self, state=self.state.copy(self.state.source.copy()), names=tuple(names))


class _Deal:
    """The players of one deal, and the answers that the defender has given in it."""

    def __init__(self, seed: str, challengers: Mapping[str, Bot], defender: Bot) -> None:
        self._seed = seed
        self._challengers = challengers
        self._defender = defender
        self._answers: dict[tuple[Action, ...], Action] = {}

    def play_on(self, hand: _Hand) -> Iterator[_Hand]:
        """Each way in which the hand ends for its challengers."""
        while not hand.is_decided:
            waiting = hand.state.waiting
            if not isinstance(waiting, Ask):
                hand.deal(waiting)
            elif waiting.seat != hand.seat:
                if hand.actions not in self._answers:
                    view = View(hand.state, waiting.seat)
                    self._answers[hand.actions] = choice_of(self._defender, view, self._seed, hand.actions)
                hand.act(self._answers[hand.actions])
            else:
                (action, names), *others = self._choices(hand).items()
                for other_action, other_names in others:
                    branch = hand.branch(other_names)
                    branch.act(other_action)
                    yield from self.play_on(branch)
                hand.names = tuple(names)
                hand.act(action)
        yield hand

    def _choices(self, hand: _Hand) -> dict[Action, list[str]]:
        view = View(hand.state, hand.seat)
        spot = Spot(view)
        choices = defaultdict(list)
        for name in hand.names:
            bot = self._challengers[name]
            action = bot.choose_at(spot) if isinstance(bot, Plan) else choice_of(bot, view, self._seed, hand.actions)
            choices[action].append(name)
        return choices
