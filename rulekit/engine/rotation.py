"""
Who has the button and who posts which blind, from round to round.

It follows the dead-button rule of the Tournament Directors Association: the big blind moves to the next player in every
round, and the small blind and the button follow it, even to an empty seat. What a player owes on coming in is as in
Robert's Rules of Poker. A player is a place at the table, which stays theirs while they are away.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from rulekit.engine.documents import Document, count, need, typed
from rulekit.rules.variant import Variant
from rulekit.steps.blinds import USUAL_POSTS, Blinds, Posts

DRAWS = 2**32
"""How many values the draw for the first button can take."""


class Lineup(NamedTuple):
    """The players of one round."""

    players: tuple[int, ...]
    """Who has each seat. In a game for a pot the last has the button."""
    posts: Posts
    """How its blinds differ from the usual ones."""
    after: "Rotation"
    """The rotation once it has been dealt."""


@dataclass(frozen=True)
class Rotation:
    """Where the button and the blinds have got to. A game with no blinds leaves them where they are."""

    draw: int = 0
    """The first button is this many players on from the last player."""
    button: int | None = None
    """Who acted last in the latest round for a pot; None before the first."""
    small: int | None = None
    """Whose small blind it was in the latest round with blinds, posted or dead; None before the first."""
    big: int | None = None
    """Who posted the big blind in that round."""
    paid_up: frozenset[int] = frozenset()
    """The players who owe no big blind: they have been dealt in since it last passed their place."""
    missed_small: frozenset[int] = frozenset()
    """The players who were away when the small blind came to their place, or passed it."""

    def lineup(self, variant: Variant, able: Sequence[int]) -> Lineup:
        """The next round of a game, for the players who are `able` to play it: one or more, in clockwise order."""
        if not variant.for_pot:
            return Lineup(tuple(able), USUAL_POSTS, self)
        blinds = variant.rule_of(Blinds)
        if blinds and self.big is not None:
            return self._move_blinds(self.big, blinds, able, variant.seats[0])
        button = able[(self.draw - 1) % len(able)] if self.button is None else next_after(self.button, able)
        players = _clockwise_from(next_after(button, able), able)
        return Lineup(players, USUAL_POSTS, self.starting_from(players, blinds))

    def starting_from(self, players: Sequence[int], blinds: Blinds | None) -> "Rotation":
        """The rotation after a round in which these players had the seats, and posted any blinds as usual."""
        if not blinds or len(players) < 2:
            return replace(self, button=players[-1])
        seat = blinds.big_blind_seat(len(players))
        return replace(self, button=players[-1], small=players[seat - 1], big=players[seat], paid_up=frozenset(players))

    def owing_nothing(self, player: int) -> "Rotation":
        """The rotation with a player let off any blinds that they would post to be dealt in."""
        return replace(self, paid_up=self.paid_up | {player}, missed_small=self.missed_small - {player})

    def document(self) -> Document:
        """The rotation as JSON."""
        return vars(self) | {"paid_up": sorted(self.paid_up), "missed_small": sorted(self.missed_small)}

    @classmethod
    def read(cls, document: Any, people: int) -> "Rotation":
        """The rotation of a `document`, at a table that has had so many players."""

        def place(name: str) -> int | None:
            return None if document[name] is None else count(document[name], people)

        def places(name: str) -> frozenset[int]:
            return frozenset(count(at, people) for at in typed(document[name], list))

        need((place("small") is None) == (place("big") is None))
        draw = count(document["draw"], DRAWS)
        return cls(draw, place("button"), place("small"), place("big"), places("paid_up"), places("missed_small"))

    def _move_blinds(self, last_big: int, blinds: Blinds, able: Sequence[int], fewest: int) -> Lineup:
        big = next_after(last_big, able)
        passed_over = {at for at in self.paid_up if _is_between(at, last_big, big)}
        paid_up = (self.paid_up - passed_over) | {big}
        missed_small = (self.missed_small | passed_over) - {big}
        if last_big not in able:
            missed_small |= {last_big}

        if len(able) <= 2:
            # Two players post a blind in every round, so neither posts to be dealt in.
            small = next_after(big, able)
            pair = (big, small) if blinds.big_blind_seat(2) == 0 else (small, big)
            after = Rotation(self.draw, pair[-1], small, big, paid_up, missed_small - {small})
            return Lineup(pair, USUAL_POSTS, after)

        has_small = blinds.big_blind_seat(len(able)) > 0
        dead_small = has_small and last_big not in able
        if has_small:
            able = self._without_those_who_wait(able, last_big, max(3, fewest))
        players = _clockwise_from(last_big if has_small and not dead_small else big, able)
        posts = Posts(
            dead_small=dead_small,
            owe_big=tuple(seat for seat, at in enumerate(players) if at not in paid_up),
            owe_small=tuple(seat for seat, at in enumerate(players) if at in missed_small and has_small),
            dead_button=has_small and self._is_button_dead(players, last_big),
        )
        after = Rotation(self.draw, players[-1], last_big, big, paid_up | set(players), missed_small - set(players))
        return Lineup(players, posts, after)

    def _is_button_dead(self, players: Sequence[int], small: int) -> bool:
        """Whether the last small blind, who is due the button, is away, and nobody has come in behind them."""
        assert self.small is not None
        return self.small not in players and not _is_between(players[-1], self.small, small)

    def _without_those_who_wait(self, able: Sequence[int], small: int, fewest: int) -> Sequence[int]:
        """Nobody comes in between the button and the small blind, unless the game needs them. They wait one round."""
        assert self.small is not None
        others = [at for at in able if not _is_between(at, self.small, small)]
        return others if len(others) >= fewest else able


def next_after(last: int, players: Sequence[int]) -> int:
    """The first of some players who is clockwise from another."""
    return next((at for at in players if at > last), players[0])


def orbit(variant: Variant, seats: int) -> list[tuple[int, ...]]:
    """Who has each seat in as many rounds as there are players, at a table to which nobody comes or goes."""
    rotation = Rotation()
    seatings = []
    for _ in range(seats):
        lineup = rotation.lineup(variant, range(seats))
        seatings.append(lineup.players)
        rotation = lineup.after
    return seatings


def _clockwise_from(first: int, players: Sequence[int]) -> tuple[int, ...]:
    return tuple(sorted(players, key=lambda at: at < first))


def _is_between(at: int, start: int, end: int) -> bool:
    """Whether a place lies clockwise after one place and before another."""
    return start < at < end if start < end else at > start or at < end
