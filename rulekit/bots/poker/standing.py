"""How a player inside a sampled deal rates a hand, with no look at the others' down cards."""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from math import prod
from random import Random

from rulekit.bots.poker.tactics import Tactics
from rulekit.rules.cards import Card
from rulekit.scoring.referee import Common, Held

_FIRST_MARKS, _MOST_MARKS = 10, 60
# The chance of winning them all, above which a player declares several shares.
_TO_DECLARE_SEVERAL = 0.7


@dataclass(slots=True, eq=False)
class Player:
    """A seat in a sampled deal."""

    seat: int
    """Its number."""
    hand: Held
    """Its cards."""
    stack: float
    """Its chips behind."""
    declared: tuple[int, ...] = ()
    """The shares that it has declared."""


class Standing:
    """Rates a hand against what each rival could hold at that point: the same up cards, with random down cards."""

    def __init__(self, tactics: Tactics, unseen: Sequence[Card], rng: Random, spent: Callable[[], bool]) -> None:
        """Once `spent` says that the budget is, it makes do with the hands that it has drawn."""
        self._tactics, self._unseen, self._random, self._spent = tactics, unseen, rng.random, spent
        self._marks: dict[tuple[Hashable, int], list[list[tuple[int, int]]]] = {}
        self._measured: set[tuple[Hashable, int]] = set()

    def next_deal(self) -> None:
        """Start a new deal, which adds to what is known of the rivals."""
        self._measured.clear()

    def chances(self, point: Hashable, player: Player, table: Sequence[Player], common: Common) -> list[float]:
        """For each share, roughly the chance that a player's hand is the best at the table, at a point of the round."""
        rivals = [self._measure(point, rival, common) for rival in table if rival is not player]
        found = []
        for share in self._tactics.shares:
            own = self._tactics.promise(share, player.hand, common)
            found.append(prod([_part_beaten(marks[share], own) for marks in rivals]))
        return found

    def declaration(self, point: Hashable, player: Player, table: Sequence[Player], common: Common) -> tuple[int, ...]:
        """The share that a player is likeliest to win, and any more that are all but sure."""
        chances = self.chances(point, player, table, common)
        made = [self._tactics.strength(share, player.hand, common) > 0 for share in self._tactics.shares]
        best, *others = sorted(self._tactics.shares, key=lambda share: (not made[share], -chances[share]))
        shares, chance = [best], chances[best]
        for share in others:
            chance *= chances[share] * made[share]
            shares += [share] * (chance > _TO_DECLARE_SEVERAL)
        return tuple(shares)

    def _measure(self, point: Hashable, rival: Player, common: Common) -> list[list[tuple[int, int]]]:
        key, unseen = (point, rival.seat), self._unseen or rival.hand.cards
        marks = self._marks.setdefault(key, [[] for _ in self._tactics.shares])
        if key not in self._measured and len(marks[0]) < _MOST_MARKS:
            self._measured.add(key)
            up = rival.hand.facing("up")
            for _ in range(1 if marks[0] else _FIRST_MARKS):
                if marks[0] and self._spent():
                    break
                pile = list(unseen)
                down = tuple([pile.pop(int(self._random() * len(pile))) for _ in rival.hand.down if pile])
                for share, own in enumerate(marks):
                    insort(own, self._tactics.promise(share, Held((*down, *up), down), common))
        return marks


def _part_beaten(marks: list[tuple[int, int]], own: tuple[int, int]) -> float:
    # A tie counts as half, and one more tie stands for the hands that were not drawn.
    return (bisect_left(marks, own) + bisect_right(marks, own) + 1) / (2 * len(marks) + 2)
