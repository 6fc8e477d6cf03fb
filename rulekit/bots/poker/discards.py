"""Which cards to discard, and whether to buy one. Rules of thumb suggest some plans, and a race picks among them."""

from collections.abc import Sequence
from itertools import combinations
from math import comb
from random import Random

from rulekit.bots.advice import Hint
from rulekit.bots.poker.hand_words import kept_in_words
from rulekit.bots.poker.keeping import without
from rulekit.bots.poker.metered_judge import MeteredJudge
from rulekit.bots.poker.position import PotPosition
from rulekit.bots.poker.race import race
from rulekit.bots.poker.sampler import CardPlan
from rulekit.bots.poker.tactics import Tactics
from rulekit.compute.sampling import chance_and_error
from rulekit.core.actions import Action, Option
from rulekit.engine.view import known_state
from rulekit.rules.cards import Card
from rulekit.rules.numbers import chips_text, whole
from rulekit.scoring.shares import share_judges
from rulekit.steps.draw import Draw

# With at most so many ways to keep cards, all are raced.
_FEW_WAYS = 16
_MOST_PLANS = 24


def choose_discards(position: PotPosition, option: Option, rng: Random, thorough: bool) -> Hint:
    """Race the likely discards on shared deals. The rule of thumb stands unless another clearly does better."""
    variant = position.view.variant
    hole = position.hole
    sizes = range(len(hole) - int(option.max or 0), len(hole) - int(option.min or 0) + 1)
    holdings = _simple_holdings(position, sizes) if position.hands_are_separate else likely_holdings(position, sizes)
    if isinstance(known_state(position.view).step, Draw):
        plans = [CardPlan(kept, new=len(hole) - len(kept)) for kept in holdings]
    else:
        plans = [CardPlan(kept) for kept in holdings]
    # The rule of thumb knows nothing of prices, boards, a second share or what an up card may bring.
    has_price = bool(option.cost or option.costs)
    trusted = not (has_price or variant.boards or variant.watches_up_cards or len(variant.derived(share_judges)) > 1)
    best, results = race(position, plans, rng, thorough=thorough, price=option.cost_of, trusted=trusted)

    if len(plans) == 1:
        reason = "There is no other choice."
    else:
        kept = " ".join(best.kept) or "nothing"
        with_price = ", counting the price" if has_price else ""
        what = kept_in_words(position, best.kept)
        reason = f"Keep {kept}, {what}." if what else f"Keep {kept}."
        reason += f" Of the {len(plans)} choices tried, none did clearly better at the showdown{with_price}."
    return sampled_hint(Action("discard", tuple(without(hole, best.kept))), results, reason)


def choose_buy(position: PotPosition, option: Option, rng: Random, thorough: bool) -> Hint:
    """Buy a card if the part of the pot that it adds is worth its price."""
    price = option.cost or 0
    plans = [CardPlan(position.hole), CardPlan(position.hole, new=1)]
    best, results = race(position, plans, rng, thorough=thorough, price=option.cost_of)
    reason = (
        f"With {chips_text(whole(position.pot))} in the pot, what another card adds to your chance is worth"
        f" {'more' if best.new else 'less'} than its price of {chips_text(price)}."
    )
    return sampled_hint(Action("buy" if best.new else "decline"), results, reason)


def sampled_hint(action: Action, results: Sequence[float], reason: str) -> Hint:
    """The hint for an action that won these parts of the pot in the deals that were sampled."""
    chance, error = chance_and_error(results)
    return Hint(action, chance, error, reason, samples=len(results))


def likely_holdings(position: PotPosition, sizes: range) -> list[tuple[Card, ...]]:
    """The sets of so many cards that are worth trying to keep, by every rule of the showdown; the likeliest first."""
    variant = position.view.variant
    tactics = Tactics(variant, MeteredJudge(variant))
    hole = position.hole
    hand = position.seen(position.seat)
    common = position.common
    is_last_draw = not any(isinstance(later.step, Draw) for later in position.coming)
    _, worth_keeping = tactics.draw(0, hand, common, is_last_draw)
    keep = _nearest(sizes, worth_keeping)
    ordered = tactics.order(0, hand, common, keep)
    holdings: list[Sequence[Card]] = [ordered[:keep]]
    if _has_few_ways(hole, sizes):
        holdings += [kept for size in sizes for kept in combinations(hole, size)]
    else:
        for share in tactics.shares:
            holdings += [tactics.order(share, hand, common, size)[:size] for size in sizes]
            holdings += [order[:size] for order in tactics.keeper(share, hand, common).orders(hole) for size in sizes]
        if keep and len(sizes) == 1:
            # The last card kept is often a toss-up, and it may be the one that another player would want.
            holdings += [[*ordered[: keep - 1], card] for card in ordered[keep:]]
    return _each_once(hole, holdings)[:_MOST_PLANS]


def _simple_holdings(position: PotPosition, sizes: range) -> list[tuple[Card, ...]]:
    """The sets of cards that are worth trying to keep, where a hand is judged by its cards alone."""
    variant = position.view.variant
    meter = MeteredJudge(variant)
    hole = position.hole
    ordered, worth_keeping = meter.sort(0, hole, position.under_way[0].last)
    holdings: list[Sequence[Card]] = [ordered[: _nearest(sizes, worth_keeping)]]
    if _has_few_ways(hole, sizes):
        holdings += [kept for size in sizes for kept in combinations(hole, size)]
    else:
        for share, judge in enumerate(variant.derived(share_judges)):
            orders = meter.keeper(share).orders(hole)
            if made := judge.best(hole, judge.board_cards(position.boards)):
                best_hand_first = [*made.cards, *orders[0]]
                orders.append(sorted(orders[0], key=best_hand_first.index))
            holdings += [order[:size] for order in orders for size in sizes]
    return _each_once(hole, holdings)


def _nearest(sizes: range, wanted: int) -> int:
    return min(max(wanted, sizes[0]), sizes[-1])


def _has_few_ways(hole: Sequence[Card], sizes: range) -> bool:
    return sum(comb(len(hole), size) for size in sizes) <= _FEW_WAYS


def _each_once(hole: Sequence[Card], holdings: list[Sequence[Card]]) -> list[tuple[Card, ...]]:
    """The different holdings, each with its cards in the order of the hand."""
    return list(dict.fromkeys(tuple(sorted(kept, key=hole.index)) for kept in holdings))
