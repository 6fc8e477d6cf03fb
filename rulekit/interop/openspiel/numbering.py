"""A number for each action of a tree, and the bounds that OpenSpiel asks of a game."""

from collections.abc import Iterable
from fractions import Fraction
from math import ceil

from rulekit.core.actions import Action, Option, arguments
from rulekit.core.state import Round
from rulekit.core.step import Step, amounts
from rulekit.engine.tree import Node, state_at
from rulekit.errors import RulekitError
from rulekit.interop.encoding.actions import action_kinds
from rulekit.rules import limits
from rulekit.rules.variant import Variant
from rulekit.steps.bet import Bet
from rulekit.steps.brag import Brag
from rulekit.steps.moves import Move
from rulekit.steps.registry import is_built_in

MOST_TO_PICK_FROM = 14
"""The most cards or words among which a seat may pick, since each set of them has a number."""


class Numbering:
    """The numbers of a variant's actions. Use it through `variant.derived`."""

    count: int
    """How many there are."""

    def __init__(self, variant: Variant) -> None:
        self._kinds = action_kinds(variant)
        self._spans = dict[str, range]()
        self.count = 0
        # A step from outside need not say how many cards it adds.
        known = all(is_built_in(type(rule)) for rule in variant.walk())
        held = max(out.most for out in variant.dealt) if known else MOST_TO_PICK_FROM
        for kind in self._kinds.values():
            among = {"cards": held, "choice": len(kind.choices)}.get(kind.takes)
            if among and among > MOST_TO_PICK_FROM:
                raise RulekitError(
                    f"a seat may {kind.name} from among {among}, and OpenSpiel is given at most {MOST_TO_PICK_FROM}"
                )
            size = 1 + len(kind.choices) if among is None else 1 << among
            self._spans[kind.name] = range(self.count, self.count + size)
            self.count += size

    def legal(self, node: Node) -> dict[int, Action]:
        """The actions of the seat to act, in the order of their numbers."""
        try:
            found = {
                self._spans[option.name][place]: action
                for option in node.options
                for place, action in self._ways(state_at(node), option)
            }
        except (LookupError, ValueError):
            step = state_at(node).step.tag
            raise RulekitError(
                f"`<{step}>` offers something that is not among the `actions` that it declares"
            ) from None
        return dict(sorted(found.items()))

    def _ways(self, state: Round, option: Option) -> Iterable[tuple[int, Action]]:
        if option.takes == "none":
            return [(0, Action(option.name))]
        if option.takes == "amount":
            names = ("", *self._kinds[option.name].choices)
            sizes = amounts(state, option)
            return [(names.index(name), Action(option.name, size)) for name, size in sizes.items()]
        # Cards go by their place in the deck, since a tensor does not tell in which order they were dealt.
        among = sorted(option.cards, key=state.variant.deck.pack.index) if option.cards else option.choices or ()
        return [(_bits(among, way), Action(option.name, way)) for way in arguments(option)]


def _bits(among: Iterable[str], picked: Iterable[str]) -> int:
    left = list(picked)
    bits = 0
    for place, one in enumerate(among):
        if one in left:
            left.remove(one)
            bits |= 1 << place
    return bits


def longest_round(variant: Variant, seats: int) -> int:
    """A bound on the cards and actions of a round."""
    moves = 0
    for step in variant.rules_of(Step):
        if isinstance(step, Bet):
            terms = step.terms(variant, seats)
            least = min(terms.size or 1, terms.min_raise or terms.size or 1)
            capped = terms.raises is not None and terms.cap_heads_up is not False
            raises = (terms.raises or 0) if capped else ceil(variant.table.stack / least)
            # Each seat may also go all in for less than a raise.
            moves += seats * (raises + seats + 1)
        elif isinstance(step, Brag):
            # Each seat may put in one stake at a time, and may also look, and then fold or ask for a show.
            moves += seats * (ceil(variant.table.stack / step.stake) + 2)
        else:
            moves += (seats + 1) * limits.DEALT * 2 * _most_hands(variant)
    runs = 1 + sum([trigger.in_shoe(variant.deck) or limits.DEALT for trigger in variant.triggers])
    passes = max(step.most_passes(variant.deck) for step in variant.steps)
    return min(moves * runs * passes, 2**29)


def greatest_win(variant: Variant, seats: int) -> float:
    """A bound on what a seat can win in a round."""
    if variant.for_pot:
        return float(variant.table.stack * (seats - 1))
    given = (getattr(rule, name, 0) for rule in variant.walk() for name in ("odds", "pays", "blackjack_pays"))
    odds = len(variant.steps) + sum([abs(float(one)) for one in given if isinstance(one, int | Fraction)])
    free = any(move.effect.free for move in variant.rules_of(Move))
    # What one pass of a repeat wins may be staked again on the next.
    odds *= max(step.most_passes(variant.deck) for step in variant.steps)
    return float(variant.table.stack * odds * (2 * _most_hands(variant) if free else 1))


def _most_hands(variant: Variant) -> int:
    splits = any(move.effect.splits for move in variant.rules_of(Move))
    return 1 if variant.for_pot else limits.WAGER_HANDS * (limits.SPLIT_HANDS if splits else 1)
