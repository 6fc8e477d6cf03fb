"""How often each kind of hand wins a game for a pot: an estimate, from rounds played on the engine."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from math import sqrt
from time import thread_time
from typing import Any

from rulekit.bots.poker.keeping import Keeper
from rulekit.core.actions import Action, Option, least_action
from rulekit.core.state import Round
from rulekit.core.step import passive_action
from rulekit.engine.game import Game, starting_stacks, state_of
from rulekit.engine.wilds import own_wild_ranks
from rulekit.errors import RulekitError
from rulekit.format.load import loads
from rulekit.rules.variant import Variant
from rulekit.scoring.hand_names import hand_name, rank_word
from rulekit.scoring.referee import Claim, Common, Referee
from rulekit.scoring.shares import Share
from rulekit.steps.bet import Bet
from rulekit.steps.brag import Brag
from rulekit.steps.buy import Buy
from rulekit.steps.carrying import UNOPENED
from rulekit.steps.declare import Declare
from rulekit.steps.discard import Discard
from rulekit.steps.draw import Draw
from rulekit.steps.expose import Expose
from rulekit.steps.passing import Pass
from rulekit.steps.pay_or_fold import PayOrFold
from rulekit.steps.places import boards_on_table
from rulekit.steps.showing import as_it_lay
from rulekit.steps.up_cards import wild_ranks

ROUNDS = 2500
"""The rounds of an estimate. They hold its standard error to one point."""

SECONDS = 15.0
"""The processor time after which an estimate makes do with the rounds that it has."""

_NOBODY = "nobody qualifies"
_UNOPENED = "nobody opens"
_CHOOSING_CARDS = (Draw, Discard, Pass, Expose)
_ASSUMED: dict[tuple[type, ...], str] = {
    _CHOOSING_CARDS: "Cards are chosen by a rule of thumb.",
    (PayOrFold,): "Everyone pays to stay in.",
    (Buy,): "Nobody buys a card.",
    (Declare,): "Nobody declares: every hand plays for every share.",
}


@lru_cache(maxsize=256)
def winning_hands(xml: str, players: int) -> dict[str, Any]:
    """
    The estimate for the variant in `xml`, as JSON. The deals are seeded, and the answer is kept.

    Raises `RulekitError` if the game is not for a pot, or does not seat so many.
    """
    variant = loads(xml)
    if not variant.for_pot:
        raise RulekitError(f"{variant.title} is played against a dealer, so no hand wins a pot")
    starting_stacks(variant, players)
    assumed = _assumed(variant)
    # Brag moves no card, and would go on for very long with nobody folding.
    steps = tuple(step for step in variant.play.steps if not isinstance(step, Declare | Brag))
    variant = replace(variant, play=replace(variant.play, steps=steps))
    names = variant.derived(Referee).names
    keepers = dict[object, Keeper]()
    counts = [Counter[str]() for _ in names]
    strengths = [{_UNOPENED: -1, _NOBODY: 0} for _ in names]
    rounds = 0
    deadline = thread_time() + SECONDS
    while rounds < ROUNDS and (not rounds or thread_time() < deadline):
        game = Game(variant, players, seed=f"rule card {rounds}")
        while not game.over:
            game.act(_call(state_of(game), game.to_act or 0, game.options, keepers))
        is_unopened = UNOPENED in state_of(game).notes
        winners = [None] * len(names) if is_unopened else _winners(state_of(game))
        unclaimed = _UNOPENED if is_unopened else _NOBODY
        for share, claim in enumerate(winners):
            kind = _kind(claim) if claim else unclaimed
            counts[share][kind] += 1
            strengths[share].setdefault(kind, claim.made.strength if claim else 0)
        rounds += 1
    shares = [
        {"name": name, "hands": [_row(kind, won[kind], rounds) for kind in sorted(won, key=order.__getitem__)[::-1]]}
        for name, won, order in zip(names, counts, strengths, strict=True)
    ]
    return {"players": players, "rounds": rounds, "assumed": assumed, "shares": shares}


def _assumed(variant: Variant) -> list[str]:
    """What the estimate takes the players to do, besides never folding."""
    assumed = [words for kinds, words in _ASSUMED.items() if any(variant.rules_of(kind) for kind in kinds)]
    if len(_aims(variant)) > 1 and any(variant.rules_of(kind) for kind in _CHOOSING_CARDS):
        assumed.append("Each player aims at one share, and the shares are given out in turn round the table.")
    if any(bet.unopened == "carry" for bet in variant.rules_of(Bet)):
        assumed.append("Whoever may open does.")
    return assumed


def _aims(variant: Variant) -> list[int]:
    """The shares for which players choose their cards. One for a suit or a facing is left to luck."""
    shares = variant.rules_of(Share)
    return [at for at, share in enumerate(shares) if not (share.suit or share.facing)] or [0]


def _call(state: Round, seat: int, options: Sequence[Option], keepers: dict[object, Keeper]) -> Action:
    """Stay in the round, and see that it goes on."""
    if options[0].cards:
        return _part_with_cards(state, seat, options[0], keepers)
    by_name = {option.name: option for option in options}
    wanted = ["stay"]
    if isinstance(state.step, Bet) and state.step.unopened == "carry" and "check" in by_name:
        # Only the cards that a player has looked at can open.
        wanted = ["look", "raise"]
    for name in wanted:
        if name in by_name:
            return least_action(by_name[name])
    return passive_action(state)


def _part_with_cards(state: Round, seat: int, option: Option, keepers: dict[object, Keeper]) -> Action:
    """Give up the cards that do least for the share at which a seat aims."""
    aims = state.variant.derived(_aims)
    share = aims[seat % len(aims)]
    wild = wild_ranks(state) + own_wild_ranks(state, seat)
    cards = option.cards or ()
    ranker = state.variant.derived(Referee).judges[share].with_wild(wild).ranker
    keeper = keepers.get((share, wild)) or keepers.setdefault((share, wild), Keeper(ranker, state.variant.deck))
    ordered, kept = keeper.sort(cards)
    kept = min(max(kept, len(cards) - int(option.max or 0)), len(cards) - int(option.min or 0))
    if ranker.order.size <= kept < len(cards):
        ordered.sort(key=(*ranker.cards_of(ranker.best(cards), cards), *ordered).index)
    return Action(option.name, ordered[kept:])


def _winners(state: Round) -> list[Claim | None]:
    """The best claim to each share of a round that is over."""
    referee = state.variant.derived(Referee)
    common = Common({name: as_it_lay(zone) for name, zone in boards_on_table(state).items()}, wild_ranks(state))
    claims = [referee.claims(as_it_lay(state.hand(seat)), common) for seat in state.live]
    return [
        max(filter(None, share), key=lambda claim: claim.made.strength, default=None)
        for share in zip(*claims, strict=True)
    ]


def _kind(claim: Claim) -> str:
    """A hand's category; or, where nearly every winner has the same one, a name such as `seven low`."""
    order = claim.judge.ranker.order
    category = claim.made.category
    if order.distinct and len(claim.made.ranks) == order.size:
        return f"{rank_word(order.order[claim.made.ranks[0]])} badugi"
    is_the_usual = category == "high-card" and (order.low or len(claim.made.ranks) <= 2 or len(order.categories) == 1)
    if order.distinct or order.longest or is_the_usual:
        return hand_name(order, claim.made).kind
    return category.replace("-", " ")


def _row(kind: str, count: int, rounds: int) -> dict[str, Any]:
    chance = count / rounds
    return {"hand": kind, "chance": chance, "stderr": sqrt(chance * (1 - chance) / rounds)}
