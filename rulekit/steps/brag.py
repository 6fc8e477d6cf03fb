"""The `<brag>` step."""

from fractions import Fraction
from typing import Any, Final

from rulekit.core.actions import ActionKind, Option
from rulekit.core.next import DONE, END_ROUND, Ask, Next
from rulekit.core.state import Round
from rulekit.core.step import Step
from rulekit.rules.base import attribute, rule_class
from rulekit.rules.numbers import Exact, chips_text, number_text, whole
from rulekit.rules.report import Report
from rulekit.rules.steps import Dealt
from rulekit.rules.variant import Variant
from rulekit.steps.chips import check_chips
from rulekit.steps.looking import LOOK, LOOK_KIND, deals_blind
from rulekit.steps.pot import FIRST_TO_SHOW, all_chips, cover_pot, fold, log_paid
from rulekit.steps.registry import register

STAKE: Final = "brag stake"
"""The note of the stake, which is the least that a blind player may put in."""

_TIMES = {1: "their least bet", 2: "twice their least bet"}


@register
@rule_class
class Brag(Step):
    """
    Betting with no calls, as at teen patti.

    It goes round until one player is left, or one of the last two pays for a show. A blind player puts in one or two
    stakes, and a player who has looked puts in two or four. Whoever runs out of chips plays for the pot as it then
    stands.
    """

    tag = "brag"
    family = "pot"
    actions = (
        ActionKind("fold", passive=True),
        ActionKind("raise", "amount", choices=("most",)),
        ActionKind("show"),
        LOOK_KIND,
    )
    lines = {
        "ask-show": "{who} pays {amount} for a show{note}",
        "pot-limit": "The pot has reached its limit of {amount}, so the betting ends",
    }
    stake: Exact = attribute(
        "amount",
        "The stake at the start. It then becomes what a blind player puts in, or half of what a player who has"
        " looked puts in.",
        1,
    )
    max_stake: Exact | None = attribute("amount", "The most that the stake may become.", None)
    max_pot: Exact | None = attribute("amount", "The betting ends once the pot holds this much.", None)
    show_price: int = attribute(
        "positive-count", "What a show costs, as a multiple of the smallest bet that the player could make.", 1
    )

    def begin(self, state: Round) -> Next:
        state.notes[STAKE] = self.stake
        for seat in state.live:
            if not state.seats[seat].stack:
                cover_pot(state, seat)
        return self._ask_after(state, -1)

    def least_bet(self, state: Round, seat: int) -> Exact:
        """The least that a seat must put in to stay, if it has the chips."""
        stake: Exact = state.notes[STAKE]
        return stake if state.hand(seat).is_blind else whole(2 * stake)

    def options(self, state: Round, seat: int) -> tuple[Option, ...]:
        stack = state.seats[seat].stack
        least = self.least_bet(state, seat)
        may_double = self.max_stake is None or 2 * state.notes[STAKE] <= self.max_stake
        most = whole(2 * least) if may_double and stack >= 2 * least else min(least, stack)
        options = [Option("fold"), Option("raise", min(least, stack), most, least, label="stake")]
        if len(_betting(state)) == 2:
            options.append(Option("show", cost=whole(min(self.show_price * least, stack))))
        if state.hand(seat).is_blind:
            options.append(LOOK)
        return tuple(options)

    def may_ask(self, state: Round) -> bool:
        return False

    def act(self, state: Round, seat: int, option: Option, value: Any) -> Next:
        if option.name == "look":
            state.look(seat)
            return Ask(seat, self.options(state, seat))
        if option.name == "show":
            _put_in(state, seat, option.cost or 0)
            log_paid(state, "ask-show", seat, option.cost or 0)
            return DONE
        if option.name == "raise":
            self._raise(state, seat, value)
        else:
            fold(state, seat)
        return END_ROUND if len(state.live) == 1 else self._ask_after(state, seat)

    def _raise(self, state: Round, seat: int, amount: Exact) -> None:
        is_blind = state.hand(seat).is_blind
        if amount > self.least_bet(state, seat):
            state.notes[STAKE] = amount if is_blind else whole(Fraction(amount, 2))
        state.notes[FIRST_TO_SHOW] = seat
        _put_in(state, seat, amount)
        all_in = "" if state.seats[seat].stack else "all in"
        state.log("raise", seat, amount, name="blind" if is_blind else "seen", text=all_in, adds=True)

    def _ask_after(self, state: Round, seat: int) -> Next:
        """Ask the next player who has chips, unless the betting is over."""
        betting = _betting(state)
        if len(betting) < 2:
            return DONE
        if self.max_pot is not None and all_chips(state) >= self.max_pot:
            state.log("pot-limit", amount=self.max_pot)
            return DONE
        following = next((other for other in betting if other > seat), betting[0])
        return Ask(following, self.options(state, following))

    def offers(self, variant: Variant) -> tuple[ActionKind, ...]:
        return tuple([kind for kind in self.actions if kind != LOOK_KIND or deals_blind(variant)])

    def sizes(self, state: Round, seat: int, option: Option) -> dict[str, Exact]:
        return {"most": option.max or 0}

    def check(self, variant: Variant, before: Dealt, report: Report) -> None:
        if not report.was_sound("brag"):
            return
        if not self.stake:
            report.error(self, "`stake` must be above 0, or the betting would never end", "stake")
        elif self.max_stake is not None and self.max_stake < self.stake:
            message = f"`max-stake` ({number_text(self.max_stake)}) is below `stake` ({number_text(self.stake)})"
            report.error(self, f"{message}; raise it, or leave it out", "max-stake")
        elif self.max_stake is not None and (reached := self._highest_stake(self.max_stake)) != self.max_stake:
            message = f"the stake only ever doubles, so it stops at {number_text(reached)}"
            report.warn(self, f"{message}; write that, or {number_text(2 * reached)}", "max-stake")
        if self.max_pot == 0:
            report.error(self, "`max-pot` must be above 0; for no limit, leave it out", "max-pot")
        check_chips(variant, self, "stake", [self.stake], report)

    def _highest_stake(self, most: Exact) -> Exact:
        stake = self.stake
        while 2 * stake <= most:
            stake *= 2
        return stake

    def describe(self, variant: Variant) -> list[str]:
        stake = f"The stake starts at {chips_text(self.stake)}"
        if deals_blind(variant):
            bets = "one or two stakes if blind, and two or four if not"
            stake += ", and becomes what a blind player puts in, or half of what another does"
        else:
            bets = "two or four stakes"
            stake += ", and becomes half of what a player puts in"
        if self.max_stake is not None:
            stake += f", up to {chips_text(self._highest_stake(self.max_stake))}"
        price = _TIMES.get(self.show_price) or f"{self.show_price} times their least bet"
        sentences = [
            f"From the button's left, round and round, each player folds or puts in {bets}.",
            f"{stake}.",
            f"When two are left, either may pay {price} for a show, which ends the betting.",
            "A player who runs out of chips plays for the pot as it then stands.",
        ]
        if self.max_pot is not None:
            sentences.append(f"The betting also ends once the pot holds {chips_text(self.max_pot)}.")
        return sentences


def _betting(state: Round) -> list[int]:
    """The seats that are still in, and have chips."""
    return [seat for seat in state.live if state.seats[seat].stack]


def _put_in(state: Round, seat: int, amount: Exact) -> None:
    """Pay into the pot. Bets here are never matched, so they are dead money."""
    state.pay(seat, amount)
    if not state.seats[seat].stack:
        cover_pot(state, seat)
