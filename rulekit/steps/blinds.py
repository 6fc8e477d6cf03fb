"""The `<blinds>` step."""

from typing import Any, Final, NamedTuple

from rulekit.core.actions import ActionKind, Option
from rulekit.core.events import Event
from rulekit.core.next import DONE, Ask, Next
from rulekit.core.state import Round
from rulekit.core.step import Step
from rulekit.rules.base import attribute, rule_class
from rulekit.rules.compiling import packed
from rulekit.rules.numbers import Exact, chips_text, number_text, whole
from rulekit.rules.report import Report
from rulekit.rules.steps import DEALING, Dealt
from rulekit.rules.variant import Variant
from rulekit.rules.words import listed
from rulekit.scoring.betting import NO_BIDS, Bids, forced_bets
from rulekit.steps.chips import check_chips
from rulekit.steps.pot import BIDS, IN_FRONT, log_paid
from rulekit.steps.registry import register

OPENER: Final = "opener"
"""The note of the seat that opens the next betting round, if it goes by position."""

POSTS: Final = "posts"
"""The note of a round's `Posts`, where they are not the usual ones."""


class Posts(NamedTuple):
    """How a round's blinds differ from those of its rules, because players have come or gone."""

    dead_small: bool = False
    """Whether the small blind falls on an empty seat, so that seat 0 has the big blind."""
    owe_big: tuple[int, ...] = ()
    """The seats that post a live big blind to be dealt in."""
    owe_small: tuple[int, ...] = ()
    """The seats that pay a small blind which they missed, as dead money."""
    dead_button: bool = False
    """Whether the button lies at an empty seat, after the last. That changes no bet, and is only announced."""


USUAL_POSTS: Final = Posts()
"""The blinds as the rules list them."""


def posts_of(state: Round) -> Posts:
    """How a round's blinds differ from the usual ones."""
    posts: Posts = state.notes.get(POSTS, USUAL_POSTS)
    return posts


def _blind_line(event: Event) -> str:
    reason = " to be dealt in" if event.name else ""
    return "{who} posts a blind of {amount}" + reason + "{note}"


@register
@rule_class
class Blinds(Step):
    """Live bets. The next betting round opens left of the last blind, and the largest counts as its first full bet."""

    tag = "blinds"
    family = "pot"
    actions = (ActionKind("straddle"), ActionKind("decline", passive=True))
    lines = {
        "straddle": "{who} straddles for {amount}{note}",
        "blind": _blind_line,
        "dead-blind": "{who} pays {amount} to the pot for a missed small blind{note}",
        "dead-button": "The button is dead, so {who} acts last",
        "no-blind": "The small blind is dead, so nobody posts it",
    }
    amounts: tuple[Exact, ...] = attribute(
        "amounts",
        "The blinds, starting from seat 0. A third amount is a forced straddle. With two seats the first two swap.",
    )
    straddle: Exact = attribute(
        "amount",
        "A live blind that the player after the blinds may choose to post. It is not offered in a game of two players.",
        0,
    )

    @property
    def has_small(self) -> bool:
        """Whether the first blind is a small one, which the big blind follows."""
        return len(self.amounts) > 1 and self.amounts[0] <= self.amounts[1]

    @property
    def big(self) -> Exact:
        """The big blind."""
        return self.amounts[1 if self.has_small else 0]

    def big_blind_seat(self, seats: int) -> int:
        """Which of so many seats posts the big blind, unless the small one is dead."""
        seat = 1 if self.has_small else 0
        return 1 - seat if seats == 2 else seat

    def begin(self, state: Round) -> Next:
        posts = posts_of(state)
        settles_debts = POSTS in state.notes and self is state.variant.rule_of(Blinds)
        if settles_debts:
            _announce_empty_seats(state, posts)
            self._make_up_small_blinds(state, posts)
        price = state.notes.get(BIDS, NO_BIDS).price
        for number, blind in forced_bets(self.amounts, len(state.seats), posts.dead_small):
            _post(state, number, blind)
            # A short blind does not lower the price.
            price = max(price, blind, state.seats[number].stakes.get(IN_FRONT, 0))
            state.notes[OPENER] = number + 1
        if settles_debts:
            for number in posts.owe_big:
                # A straddle counts toward it.
                _post(state, number, self.big - state.seats[number].stakes.get(IN_FRONT, 0), "entry")
        state.notes[BIDS] = packed(Bids, (price, price, 0, 0, ()))
        return self._offer_straddle(state) if self.straddle else DONE

    def _offer_straddle(self, state: Round) -> Next:
        seat = state.notes.get(OPENER, 0)
        if len(state.seats) > 2 and seat in state.live and (options := self.options(state, seat)):
            return Ask(seat, options)
        return DONE

    def options(self, state: Round, seat: int) -> tuple[Option, ...]:
        player = state.seats[seat]
        posted = player.stakes.get(IN_FRONT, 0)
        reach = min(self.straddle, posted + player.stack)
        if reach <= state.notes[BIDS].price:
            return ()
        return Option("straddle", cost=whole(reach - posted)), Option("decline", label="to straddle")

    def may_ask(self, state: Round) -> bool:
        return bool(self.straddle)

    def act(self, state: Round, seat: int, option: Option, value: Any) -> Next:
        if option.name == "decline":
            state.log("decline", seat, name=option.label)
            return DONE
        state.seats[seat].stake(IN_FRONT, option.cost or 0)
        log_paid(state, "straddle", seat, state.seats[seat].stakes[IN_FRONT])
        # As with any blind, one that is short does not lower the price.
        state.notes[BIDS] = Bids(self.straddle, self.straddle)
        state.notes[OPENER] = seat + 1
        return DONE

    def offers(self, variant: Variant) -> tuple[ActionKind, ...]:
        return self.actions if self.straddle else ()

    def _make_up_small_blinds(self, state: Round, posts: Posts) -> None:
        for number in posts.owe_small:
            paid = min(self.amounts[0], state.seats[number].stack)
            if paid and not state.seats[number].out:
                state.pay(number, paid)
                log_paid(state, "dead-blind", number, paid)

    def check(self, variant: Variant, before: Dealt, report: Report) -> None:
        check_chips(variant, self, "amounts", self.amounts, report)
        betting = [step for step in variant.steps if step.tag in ("blinds", "bet")]
        if betting[-1] is self and report.sound("play", "bet"):
            report.error(self, "blinds open a betting round; put a `<bet/>` after them, or use `<ante>`")
        if self.straddle and report.was_sound("blinds", "table.seats", *DEALING):
            self._check_straddle(variant, before, report)

    def _check_straddle(self, variant: Variant, before: Dealt, report: Report) -> None:
        largest = max(self.amounts)
        if self.straddle <= largest:
            message = f"a straddle must be above the largest blind, which is {number_text(largest)}"
            report.error(self, f"{message}; it is usually twice that", "straddle")
        elif before.most:
            report.error(self, "a straddle is posted before the cards; move `<blinds>` above the deal", "straddle")
        elif variant.seats[-1] <= max(2, len(self.amounts)):
            report.warn(self, "no table of this game has a player after the blinds to straddle", "straddle")
        check_chips(variant, self, "straddle", [self.straddle], report)

    def describe(self, variant: Variant) -> list[str]:
        amounts = listed(map(chips_text, self.amounts), "and")
        sentences = [f"From the button's left, the players post blinds of {amounts}."]
        if self.straddle:
            sentences.append(
                f"Unless only two are playing, the next player may straddle for {chips_text(self.straddle)}."
                " That is a live blind, and the last."
            )
        return sentences


def _announce_empty_seats(state: Round, posts: Posts) -> None:
    if posts.dead_button:
        state.log("dead-button", len(state.seats) - 1)
    if posts.dead_small:
        state.log("no-blind")


def _post(state: Round, number: int, blind: Exact, name: str = "") -> None:
    """Have a seat that is still in put up a live blind, or all that it has."""
    seat = state.seats[number]
    paid = min(blind, seat.stack)
    if paid > 0 and not seat.out:
        seat.stake(IN_FRONT, paid)
        log_paid(state, "blind", number, paid, name)
