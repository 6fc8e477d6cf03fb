"""One round of any variant."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from numbers import Integral
from typing import Any, cast

from mypy_extensions import mypyc_attr

from rulekit.core.actions import Action, Argument, Option
from rulekit.core.earlier import Earlier
from rulekit.core.events import Event
from rulekit.core.loop import answer, follow
from rulekit.core.next import DONE, Ask
from rulekit.core.redeal import redeal
from rulekit.core.shoe import Shoe
from rulekit.core.source import CardSource
from rulekit.core.state import Round
from rulekit.core.stream import Stream
from rulekit.engine import documents
from rulekit.engine.documents import Document, count, need, typed
from rulekit.engine.earlier_rules import earlier_rules
from rulekit.engine.memory import earlier_document, read_earlier
from rulekit.engine.passed import with_passed_cards
from rulekit.engine.past import (
    MOST_ACTIONS,
    Past,
    kept,
    plain,
    read_action,
    read_actions,
    read_shoe,
    shoe_document,
    written,
)
from rulekit.engine.view import View, known_state
from rulekit.errors import IllegalAction, RulekitError, StorageError
from rulekit.format.load import checked_variant
from rulekit.rules.compiling import Given
from rulekit.rules.numbers import Exact, Number, Range, exact
from rulekit.rules.schedule import Schedule
from rulekit.rules.variant import Variant
from rulekit.steps.blinds import POSTS, USUAL_POSTS, Posts, posts_of
from rulekit.steps.carrying import carried_on
from rulekit.steps.shares import too_slow
from rulekit.upward import as_html


@mypyc_attr(allow_interpreted_subclasses=True)
class Game:
    """One round. It runs the variant's steps until a seat must choose, and goes on when `act` is called."""

    __slots__ = ("_past", "_state", "variant")

    variant: Variant
    """The rules."""

    def __init__(
        self,
        variant: Variant,
        seats: Given[int | None] = None,
        *,
        seed: Given[int | str | None] = None,
        stacks: Sequence[Number] | None = None,
        cards: str | Iterable[str] | None = None,
        source: CardSource | None = None,
        pot: Given[Number] = 0,
    ) -> None:
        """
        Start a round.

        @param variant The rules, from `rulekit.load`.
        @param seats How many play: by default as many as `stacks`, or else the fewest that the variant allows.
        @param seed Fixes the shuffle, which otherwise comes from the operating system.
        @param stacks Each seat's chips, in place of the variant's starting stack.
        @param cards Cards to put on top of the deck, burns included. A bare rank is any card of that rank.
        @param source Where the cards come from, in place of `seed` and `cards`.
        @param pot Chips that an earlier round has `carried`, in a game for a pot.
        """
        variant = checked_variant(variant)
        usual = stacks is None and (seats is None or type(seats) is int)
        chips = variant.derived(_usual_stacks)(seats) if usual else starting_stacks(variant, seats, stacks)
        if source is None:
            source = Shoe(variant.deck, Stream(seed), cards)
        elif seed is not None or cards is not None:
            raise RulekitError("give a source, or a seed and cards, not both")
        self.variant = variant
        self._state = Round(variant, source, chips, 0 if pot == 0 else _checked_pot(variant, pot))
        self._past = Past(source.copy()) if type(source) is Shoe else None
        _begin(self._state)

    @classmethod
    def from_view(cls, view: Given[View], *, seed: Given[int | str | None] = None) -> "Game":
        """A game that looks the same from the view's seat, with the cards that it has not seen dealt afresh."""
        if not isinstance(view, View):
            raise RulekitError(f"from_view needs a view from game.view(seat), not {view!r:.60}")
        if view.to_act is None and not view.over:
            raise RulekitError("from_view needs a view in which a seat is to act, not one of a chance node")
        stream = Stream(seed)
        known, gone = with_passed_cards(known_state(view), stream)
        return cls._of(redeal(known, stream, gone))

    @property
    def over(self) -> bool:
        """Whether the round has ended."""
        return self._state.waiting is None

    @property
    def to_act(self) -> int | None:
        """The seat that must choose, from 0; None when the round is over."""
        ask = self._state.waiting
        return ask.seat if isinstance(ask, Ask) else None

    @property
    def options(self) -> tuple[Option, ...]:
        """What that seat may do."""
        ask = self._state.waiting
        return ask.options if isinstance(ask, Ask) else ()

    @property
    def stacks(self) -> list[Exact]:
        """Each seat's chips, without those it has bet."""
        return [seat.stack for seat in self._state.seats]

    @property
    def payoffs(self) -> list[Exact]:
        """Each seat's net chips since the round began. Until it is over, chips that are bet count as spent."""
        return self._state.payoffs()

    @property
    def carried(self) -> Exact:
        """The chips that stay in the pot for the next round. There are none until this one is over."""
        return carried_on(self._state)

    @property
    def events(self) -> tuple[Event, ...]:
        """Everything that has happened, hidden cards included. Give a player `view(seat).events` instead."""
        return self._state.history()

    def act(self, action: Given[str | Action | Option], argument: Argument = None) -> None:
        """
        Play the turn of the seat to act. Raises `IllegalAction`, and changes nothing, unless it is allowed.

        @param action An option or its name, or an `Action`.
        @param argument The amount (a `raise` is to that amount, and none is the least allowed), the cards or the words.
        """
        if argument is not None or type(action) is not str:
            action, argument = plain(action, argument)
        follow(self._state, answer(self._state, action, argument))
        if self._past:
            self._past.actions.append((action, argument if argument is None else kept(argument)))

    def view(self, seat: Given[int | None] = None) -> View:
        """What a seat may know now; with no seat, what an onlooker may."""
        return View(self._state, seat)

    def copy(self) -> "Game":
        """An independent game in the same position, with the same cards to come."""
        return self._of(self._state.copy(self._state.source.copy()), self._past and self._past.copy())

    def to_json(self) -> str:
        """The round as text, at any moment. It tells every card, dealt or to come, so it is for no player's eyes."""
        return documents.as_text(documents.sealed("game", game_document(self)))

    @classmethod
    def from_json(cls, text: Given[str | bytes]) -> "Game":
        """The round that `to_json` wrote, in this release or an earlier one. Raises `StorageError` if it cannot."""
        with documents.opened("game", documents.from_text("game", text)) as body:
            game = replayed(body)
        if not game:
            raise StorageError("this release plays the actions of this saved game differently, so it cannot go on")
        return cls._of(game._state, game._past)

    def __copy__(self) -> "Game":
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return self._of, (self._state, self._past)

    def __repr__(self) -> str:
        status = "over" if self.over else f"seat {self.to_act} to {', '.join(map(str, self.options))}"
        return f"<Game of {self.variant.title}: {status}>"

    def _repr_html_(self) -> str:
        return as_html(self.view())

    @classmethod
    def _of(cls, state: Round, past: Past | None = None) -> "Game":
        game: Game = cast(Any, cls).__new__(cls)
        game.variant = state.variant
        game._state = state
        game._past = past
        return game


def starting_stacks(
    variant: Variant | Schedule, seats: Any = None, stacks: Any = None, *, may_wait: bool = False
) -> tuple[Exact, ...]:
    """
    Each seat's chips, from what a caller asked for. Raises `RulekitError` if the variant cannot seat that.

    A table that `may_wait` for more players can have fewer than the variant needs.
    """
    allowed = (variant if isinstance(variant, Schedule) else checked_variant(variant)).seats
    if stacks is not None:
        if isinstance(stacks, str) or not isinstance(stacks, Iterable):
            raise RulekitError(f"stacks is a list with the chips of each seat, not {stacks!r:.40}")
        stacks = list(stacks)
    if seats is None:
        seats = allowed.start if stacks is None else len(stacks)
    fewest = 0 if may_wait else allowed.start
    if not isinstance(seats, (int, Integral)) or not fewest <= int(seats) < allowed.stop:
        raise RulekitError(f"{variant.title} seats {Range(allowed[0], allowed[-1])}, not {seats!r:.40}")
    players = int(seats)
    if isinstance(variant, Variant) and (cause := too_slow(variant, players)):
        raise RulekitError(cause)
    if stacks is None:
        return (variant.stack if isinstance(variant, Schedule) else variant.table.stack,) * players
    chips = tuple(map(exact, stacks))
    if len(chips) != players:
        raise RulekitError(f"{players} seats need {players} stacks, not {len(chips)}")
    if min(chips, default=1) <= 0:
        raise RulekitError("every stack must be above 0")
    return chips


def _usual_stacks(variant: Variant) -> Callable[[Any], tuple[Exact, ...]]:
    return cache(partial(starting_stacks, variant))


def _checked_pot(variant: Variant, pot: Any) -> Exact:
    chips = exact(pot)
    if chips < 0:
        raise RulekitError("a pot cannot be below 0")
    if chips and not variant.for_pot:
        raise RulekitError(f"{variant.title} is played against a dealer, so it has no pot")
    return chips


def _begin(state: Round) -> None:
    if state.carried:
        state.log("carried", amount=state.carried)
    follow(state, DONE)


def start_round(
    variant: Variant,
    stacks: Sequence[Exact],
    shoe: Shoe,
    shuffled: bool,
    earlier: Earlier | None = None,
    posts: Posts = USUAL_POSTS,
    pot: Exact = 0,
) -> Game:
    """A round at a table. If a cut card has had the shoe `shuffled`, its first event says so."""
    state = Round(variant, shoe, starting_stacks(variant, None, stacks), _checked_pot(variant, pot))
    game = Game._of(state, Past(shoe.copy(), shuffled, earlier))
    state.earlier = earlier
    if posts != USUAL_POSTS:
        state.notes[POSTS] = posts
    if shuffled:
        state.log("shuffle")
    _begin(state)
    return game


def may_show(game: Game, seat: int) -> bool:
    """Whether a round for a pot is over, and a seat still holds cards that it did not have to show."""
    state = game._state
    return game.over and game.variant.for_pot and seat in state.live and state.hand(seat).down > 0


def show_hand(game: Game, seat: int) -> None:
    """Turn up a hand that was mucked, or that won uncalled. Raises `IllegalAction` unless the seat `may_show`."""
    if not may_show(game, seat):
        raise IllegalAction("you have no hidden hand to show now")
    game._state.show(game._state.hand(seat))
    if game._past:
        game._past.shown += (seat,)


def game_document(game: Game) -> Document:
    """What a saved game holds: its start, its actions, and the chips that those must lead to."""
    if not (past := game._past):
        raise RulekitError("a game from a view or a hand history has no deal of its own, so it cannot be saved")
    if len(past.actions) > MOST_ACTIONS:
        raise StorageError(f"a round of over {MOST_ACTIONS:,} actions cannot be saved")
    return {
        "variant": documents.rules_text(game.variant),
        "stacks": list(map(str, game._state.start)),
        "shoe": shoe_document(past.shoe),
        "shuffled": past.shuffled,
        **({"seen": earlier_document(past.earlier, len(game.stacks))} if past.earlier else {}),
        **_posts_document(posts_of(game._state)),
        **({"pot": str(game._state.carried)} if game._state.carried else {}),
        "actions": [written(*action) for action in past.actions],
        **({"shown": list(past.shown)} if past.shown else {}),
        "payoffs": list(map(str, game.payoffs)),
        "over": game.over,
    }


def replayed(document: Document, upto: int | None = None) -> Game | None:
    """The round of a `game_document`, or just `upto` so many actions; None if they do not lead where they did."""
    variant = documents.rules_from(typed(document["variant"], str))
    as_dealt = earlier_rules(variant, len(typed(document["stacks"], list)))
    if as_dealt is variant:
        return _replayed(variant, document, upto)
    corrected = _replayed(variant, document, None)
    if corrected is None:
        return _replayed(as_dealt, document, upto)
    return corrected if upto is None else _replayed(variant, document, upto)


def _replayed(variant: Variant, document: Document, upto: int | None) -> Game | None:
    actions = read_actions(document["actions"])
    stacks = list(map(documents.number, typed(document["stacks"], list)))
    payoffs = list(map(documents.number, typed(document["payoffs"], list)))
    over = typed(document["over"], bool)
    shoe = read_shoe(document["shoe"], variant.deck)
    earlier = read_earlier(document.get("seen"), shoe)
    posts = _read_posts(document.get("posts"), len(stacks))
    pot = documents.number(document.get("pot", "0"))
    need(pot == 0 or (pot > 0 and variant.for_pot))
    shown = [count(seat, len(stacks)) for seat in typed(document.get("shown", []), list)]
    game = start_round(variant, stacks, shoe, typed(document["shuffled"], bool), earlier, posts, pot)
    try:
        for parts in actions[:upto]:
            game.act(read_action(parts, game.options))
        for seat in shown if game.over else ():
            show_hand(game, seat)
    except IllegalAction:
        return None
    return game if upto is not None or (game.payoffs, game.over) == (payoffs, over) else None


def _posts_document(posts: Posts) -> Document:
    if posts == USUAL_POSTS:
        return {}
    return {
        "posts": {
            "dead_small": posts.dead_small,
            "owe_big": list(posts.owe_big),
            "owe_small": list(posts.owe_small),
            "dead_button": posts.dead_button,
        }
    }


def _read_posts(document: Any, seats: int) -> Posts:
    if document is None:
        return USUAL_POSTS
    need(seats > 2)
    owe_big = tuple([count(seat, seats) for seat in typed(document["owe_big"], list)])
    owe_small = tuple([count(seat, seats) for seat in typed(document["owe_small"], list)])
    return Posts(typed(document["dead_small"], bool), owe_big, owe_small, typed(document["dead_button"], bool))


def state_of(game: Game) -> Round:
    """The whole state behind a game, for the table that carries its shoe on."""
    return game._state


def shoe_of(game: Game) -> Shoe:
    """The shoe from which a table's round is dealt."""
    shoe = game._state.source
    assert isinstance(shoe, Shoe)
    return shoe


def forget_seen(game: Game, seats: Sequence[int]) -> None:
    """Leave these seats knowing no more of earlier rounds than an onlooker does, in the saved game too."""
    if game._past and (earlier := game._past.earlier):
        private = {seat: cards for seat, cards in earlier.private.items() if seat not in seats}
        game._past.earlier = Earlier(earlier.played, earlier.public, private)
        game._state.earlier = game._state.earlier and game._past.earlier
