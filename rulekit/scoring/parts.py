"""Setting a hand: dividing its cards into parts, each of which plays against the same part of the dealer's."""

from collections.abc import Iterator, Sequence
from itertools import combinations, groupby
from typing import Final, TypeAlias

from mypy_extensions import mypyc_attr

from rulekit.rules.base import Rule, attribute, rule_class
from rulekit.rules.cards import Card
from rulekit.rules.rankings import RUNS_AND_FLUSHES
from rulekit.rules.variant import Variant
from rulekit.scoring.hand_names import hand_phrase, hand_phrases, rank_word
from rulekit.scoring.hands import PartsCompared
from rulekit.scoring.house_way import HOUSE_WAY, WILD_RANK, rank_groups
from rulekit.scoring.strength import Ranker, ranker

Cards: TypeAlias = tuple[Card, ...]
"""The cards of a hand, or of one part."""

Setting: TypeAlias = tuple[Cards, ...]
"""The cards of each part, in the file's order. A hand is set from its last part, so a half-set one lacks the first."""

BY_HOUSE_WAY: Final = "house-way"
"""The way of a dealer who follows the lines of the house way."""

BEST_LAST: Final = "best-last"
"""The way of a dealer who makes the last part as good as it may be, and then each one before it."""

_USUAL_LABELS: Final = {2: ("back", "front"), 3: ("back", "middle", "front")}


@rule_class
class Part(Rule):
    """
    One part of a hand that is set.

    Parts with no names are called the back and the front, with a middle if there are three.
    """

    tag = "part"
    cards: int = attribute("positive-count", "How many cards it has.")
    ranking: str = attribute("label", "The ranking by which it is compared with the same part of the dealer's.", "high")


def part_labels(parts: Sequence[Part]) -> list[str]:
    """What the table calls each of a hand's parts."""
    usual = _USUAL_LABELS.get(len(parts))
    return [part.name or (usual[place] if usual else f"part {place + 1}") for place, part in enumerate(parts)]


def cards_left(cards: Sequence[Card], parts: Setting) -> Cards:
    """The cards of a hand that are in none of some of its parts."""
    left = list(cards)
    for part in parts:
        for card in part:
            left.remove(card)
    return tuple(left)


@mypyc_attr(serializable=True)
class Setter:
    """
    Sets hands and compares their parts, in a game with a `<set>`. Use it through `variant.derived`.

    A setting is a foul if a later part beats an earlier one, when both are judged by the earlier one's ranking. There
    is always a setting that is no foul, since the earlier parts are no smaller and can have the best cards.
    """

    sizes: tuple[int, ...]
    """The number of cards in each part."""
    labels: list[str]
    """What each is called."""
    rankers: list[Ranker]
    """What judges each."""
    way: str
    """How the dealer sets a hand: `BY_HOUSE_WAY` or `BEST_LAST`."""
    ties: str
    """Who wins equal parts: `dealer` or `player`, or neither with `push`."""

    def __init__(self, variant: Variant) -> None:
        parts = variant.rules_of(Part)
        self.sizes = tuple([part.cards for part in parts])
        self.labels = part_labels(parts)
        self.rankers = [ranker(variant, part.ranking) for part in parts]
        dealer = next((step for step in variant.steps if step.tag == "dealer"), None)
        self.way = getattr(dealer, "sets", None) or BEST_LAST
        self.ties = getattr(variant.steps[-1], "ties", "push")

    def next_place(self, later: Setting) -> int:
        """The place of the part that is set next, once some later ones have been. The first takes what is left."""
        return len(self.sizes) - len(later) - 1

    def settings(self, cards: Cards, later: Setting = ()) -> Iterator[Setting]:
        """Each different setting that is no foul, from the cards that some `later` parts have left."""
        if self.next_place(later) < 0:
            yield later
            return
        for part in self._fitting_parts(cards, later):
            yield from self.settings(cards_left(cards, (part,)), (part, *later))

    def choices(self, cards: Cards, later: Setting = ()) -> tuple[Cards, ...]:
        """The cards that may be the next part without forcing a foul. The dealer's own choice comes first."""
        usual = self.dealers_way(cards, later)[self.next_place(later)]
        found = [usual]
        for part in self._fitting_parts(cards, later):
            if sorted(part) != sorted(usual) and any(self.settings(cards_left(cards, (part,)), (part, *later))):
                found.append(part)
        return tuple(found)

    def dealers_way(self, cards: Cards, later: Setting = ()) -> Setting:
        """How the dealer would set the cards that some `later` parts have left."""
        if self.way == BY_HOUSE_WAY and not later:
            return max(self._by_house_way(cards), key=self._strengths_from_last)
        return self._best_last(cards, later)

    def strengths(self, setting: Setting) -> tuple[int, ...]:
        """The strength of each part."""
        return tuple([judge.strength(part) for judge, part in zip(self.rankers, setting, strict=True)])

    def result(self, lead: int) -> str:
        """Whether a part would `win`, `tie` or `lose`, if it were so much stronger than the dealer's."""
        if lead == 0 and self.ties == "push":
            return "tie"
        return "win" if lead > 0 or (lead == 0 and self.ties == "player") else "lose"

    def compared(self, setting: Setting, dealers: Setting) -> PartsCompared:
        """A player's hand and the dealer's, with the `result` of each of the player's parts."""
        pairs = zip(self.strengths(setting), self.strengths(dealers), strict=True)
        return PartsCompared(setting, dealers, tuple([self.result(own - other) for own, other in pairs]))

    def in_order(self, place: int, part: Cards) -> Cards:
        """The cards of the part at a place, those that count most first."""
        judge = self.rankers[place]
        counting = judge.cards_of(judge.best(part), part)
        return counting + cards_left(part, (counting,))

    def phrase(self, place: int, part: Cards) -> str:
        """What the part at a place makes, as a sentence names it. Two unpaired cards are both named: `ace-king`."""
        judge = self.rankers[place]
        made = judge.best(part)
        if made.category == "high-card" and len(made.ranks) == 2 and not judge.order.distinct:
            return "-".join([rank_word(judge.order.order[rank]) for rank in made.ranks])
        return hand_phrase(judge.order, made)

    def phrases(self, place: int, one: Cards, other: Cards) -> tuple[str, str]:
        """The `phrase` of two parts that are compared. Where that is the same, each has the card that decides."""
        plain = self.phrase(place, one), self.phrase(place, other)
        judge = self.rankers[place]
        if plain[0] != plain[1] or judge.strength(one) == judge.strength(other):
            return plain
        return hand_phrases(judge.order, judge.best(one), judge.best(other))

    def why_foul(self, cards: Cards, later: Setting) -> str:
        """Why the newest of some `later` parts forces a foul, given the cards that they leave."""
        place = self.next_place(later) + 1
        own = f"the {self.labels[place]} ({self.phrase(place, later[0])})"
        for other, part in enumerate(later[1:], place + 1):
            if self._beats(part, place, later[0]):
                return f"the {self.labels[other]} ({self.phrase(other, part)}) would beat {own}"
        if place > 1:
            return f"with {own}, the other cards cannot be set so that no later part beats an earlier one"
        beating = next(other for other, part in enumerate(later, 1) if self._beats(part, 0, cards))
        later_part = f"the {self.labels[beating]} ({self.phrase(beating, later[beating - 1])})"
        return f"{later_part} would beat the {self.labels[0]} ({self.phrase(0, cards)})"

    def _beats(self, later: Cards, place: int, part: Cards) -> bool:
        judge = self.rankers[place]
        return judge.strength(later) > judge.strength(part)

    def _fitting_parts(self, cards: Cards, later: Setting) -> Iterator[Cards]:
        """Each different choice of cards for the next part that none of the later parts beats."""
        place = self.next_place(later)
        judge = self.rankers[place]
        least = max([judge.strength(part) for part in later], default=0)
        seen: set[Cards] = set()
        for part in combinations(cards, self.sizes[place]):
            alike = tuple(sorted(part))
            if alike not in seen and (not later or judge.strength(part) >= least):
                seen.add(alike)
                yield part

    def _strengths_from_last(self, setting: Setting) -> tuple[int, ...]:
        return self.strengths(setting)[::-1]

    def _best_last(self, cards: Cards, later: Setting) -> Setting:
        """The setting whose next part is best, and then each before it; empty if every one is a foul."""
        place = self.next_place(later)
        if place < 0:
            return later
        strength = self.rankers[place].strength
        parts = sorted(self._fitting_parts(cards, later), key=strength, reverse=True)
        for _, equal_parts in groupby(parts, strength):
            tried = [self._best_last(cards_left(cards, (part,)), (part, *later)) for part in equal_parts]
            if found := [setting for setting in tried if setting]:
                return max(found, key=self._strengths_from_last)
        return ()

    def _by_house_way(self, cards: Cards) -> list[Setting]:
        """The settings that follow the first line which can be followed; all of them if none can."""
        judge = self.rankers[0]
        rank_of = {card: WILD_RANK if card in judge.wild else card.rank for card in cards}
        groups = rank_groups([rank_of[card] for card in cards])
        settings = list(self.settings(cards))
        for line in HOUSE_WAY:
            following: list[Setting] = []
            if line.front is None:
                following = [one for one in settings if judge.best(one[0]).category in RUNS_AND_FLUSHES]
            elif wanted := line.front_ranks(groups):
                following = [one for one in settings if sorted([rank_of[card] for card in one[1]]) == wanted]
            if following:
                return following
        return settings
