"""The `<wager>` step."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

from rulekit.core.actions import ActionKind, Option
from rulekit.core.events import Event
from rulekit.core.next import DONE, END_ROUND, Next
from rulekit.core.state import Round
from rulekit.core.step import SeatBySeat, Step
from rulekit.core.zones import Zone
from rulekit.rules import limits
from rulekit.rules.base import attribute, rule_class
from rulekit.rules.compiling import cached
from rulekit.rules.numbers import Exact, Range, number_text, whole
from rulekit.rules.report import Report
from rulekit.rules.steps import DEALING, Dealt
from rulekit.rules.variant import Variant
from rulekit.rules.words import counted, listed, quoted, range_text
from rulekit.scoring.judge import Judge
from rulekit.scoring.pay_rows import Row
from rulekit.scoring.selections import Selecting
from rulekit.scoring.sight import Scoring
from rulekit.steps.chips import check_chips
from rulekit.steps.hands import ORIGIN, RESTING, is_finished
from rulekit.steps.places import board_title
from rulekit.steps.registry import register
from rulekit.steps.stakes import WAGER, Staked, Stakes, Way, first_wager, wager_note


@rule_class
class Staking(SeatBySeat, Selecting):
    """A step at which each seat may put up chips against the dealer."""

    family = "dealer"
    min: Exact | None = attribute("positive", "The least stake. By default one chip.", None)
    max: Exact | None = attribute("positive", "The greatest stake. By default the whole stack.", None)
    on: str | None = attribute(
        "label", "The board that the bet backs, in place of the seat's hand. It plays against the other board.", None
    )

    @property
    def label(self) -> str:
        """What the bet is called at the table."""
        raise NotImplementedError

    @cached
    def key(self) -> str:
        """Where a seat keeps the stake, if it lies on none of its hands."""
        return f"{self.tag.replace('-', ' ')}: {self.label}"

    def offer(self, spare: Exact, chip: Exact, label: str = "") -> tuple[Option, ...]:
        """The option to stake, if so many chips are enough."""
        least = self.min or chip
        most = self.max
        if most is None or spare < most:
            most = max(least, whole(spare - spare % chip))
        return (_staking(self.tag, least, most, chip, label),) if spare >= least else ()

    def optional(self, state: Round, seat: int) -> tuple[Option, ...]:
        """The options of a bet that may be declined. It may not take the chips that the seat's hands will need."""
        spare = state.seats[seat].stack - state.variant.derived(Stakes).kept_back(state, seat)
        offer = self.offer(spare, state.variant.table.chip, self.label)
        return offer and (*offer, Option("decline", label=self.label))

    def check(self, variant: Variant, before: Dealt, report: Report) -> None:
        least = self.min or variant.table.chip
        if report.sound(f"{self.tag}.min", "table.chip") and self.max is not None and least > self.max:
            message = f"the least stake ({number_text(least)}) is above `max` ({number_text(self.max)})"
            report.error(self, f"{message}; lower `min` or raise `max`", "min" if self.min else "max")
        check_chips(variant, self, "min", [self.min], report)
        if self.on and report.sound(*DEALING, "deal.board"):
            boards = [board_title(variant, board) for board in variant.boards]
            if self.on.casefold() not in variant.boards:
                message = f"there is no board {quoted(self.on)}"
                is_first = self is next(bet for bet in variant.rules_of(Staking) if bet.on == self.on)
                if is_first and boards:
                    report.unknown(self, message, "on", self.on, boards)
                elif is_first:
                    advice = f'deal to it with `<deal to="board" board="{self.on}" up="1"/>`'
                    report.error(self, f"{message}; {advice}", "on")
            elif len(boards) > 2 and report.sound("wager.on", "side-bet.on") and self._needs_other_board(variant):
                message = (
                    f"a backed board plays against the other one, but there are {listed(map(quoted, boards), 'and')}"
                )
                report.error(self, f"{message}; deal to two at most, or say which with `against`", "on")
        bets = [bet for bet in variant.rules_of(Staking) if bet.on or bet.tag != "wager"]
        twin = next((bet for bet in bets if bet.label.casefold() == self.label.casefold()), self)
        if any(bet is self for bet in bets) and twin is not self and report.sound(f"{self.tag}.name"):
            kind = "side bets" if twin.tag == self.tag and self.tag != "wager" else "bets"
            report.error(self, f"two {kind} are called {quoted(self.label)}; give each its own `name`", "name")

    def paying_rows(self, variant: Variant) -> Sequence[Row]:
        """The rows that may pay it."""
        rows = (rule for step in variant.steps if step.tag == "settle" for rule in step.walk())
        return [row for row in rows if isinstance(row, Row) and row.is_for(self.label)]

    def _needs_other_board(self, variant: Variant) -> bool:
        """Whether it can win only by the usual comparison, or has a row that reads an opposing hand."""
        if self.against:
            return False
        rows = self.paying_rows(variant)
        asked = [one for row in rows for one in row.requirements(self.selector) if not one.selector.against]
        sights = [one.condition.tells_apart(Scoring(variant), one.value) for one in asked]
        return any(sight.other or sight.result for sight in sights) or not any(row.odds > 0 for row in rows)

    def limits_text(self, variant: Variant) -> str:
        """The stakes allowed, in words."""
        return range_text(Range(self.min or variant.table.chip, self.max))


@lru_cache(maxsize=512)
def _staking(name: str, least: Exact, most: Exact, chip: Exact, label: str) -> Option:
    return Option(name, least, most, chip, label=label)


def _wager_line(event: Event) -> str:
    return "{who} wagers {amount} on {name}" if event.name else "{who} wagers {amount}"


@register
@rule_class
class Wager(Staking, Staked):
    """
    Each seat chooses its stake against the dealer. A seat that cannot cover the minimum sits out.

    A seat must keep enough chips for the smallest raises that reach the showdown. Any further wager either backs a
    board or is a multiple of the first.
    """

    tag = "wager"
    before = ("side-bet", "deal", "insurance", "peek", "switch", "turn", "draw", "discard", "dealer", "settle")
    why_before = "the wager opens the round"
    actions = (ActionKind("wager", "amount", passive=True), ActionKind("decline", passive=True))
    lines = {"wager": _wager_line, "stake": _wager_line, "sit-out": "{who} sits out"}
    times: Exact | None = attribute(
        "positive",
        "Makes this an extra stake of this many times the first wager, which is placed without asking.",
        None,
    )
    hands: int = attribute("positive-count", "How many hands each seat plays, at equal stakes.", 1)

    @property
    def label(self) -> str:
        return self.name or self.on or "Wager"

    def is_first(self, variant: Variant) -> bool:
        """Whether this is the wager that opens the round, by which the edge is measured."""
        return self is variant.rule_of(Wager)

    def least_stack(self, chip: Exact) -> Exact:
        return 0 if self.times else self.min or chip

    def chips_needed(self, variant: Variant) -> Exact:
        if not self.is_first(variant):
            return 0
        if self.on:
            return min(wager.least_stack(variant.table.chip) for wager in variant.rules_of(Wager))
        return self.least_stack(variant.table.chip) * variant.derived(_outlay)

    def stake_names(self, variant: Variant) -> list[str]:
        return [self.label]

    def ways_on(self, raised: bool) -> Sequence[Sequence[Way]]:
        return [[Way(self.times or 0, raised)]]

    def begin(self, state: Round) -> Next:
        if self.times:
            return self._match(state, self.times)
        for number, seat in enumerate(state.seats):
            if not state.variant.can_play(seat.stack) and self.is_first(state.variant):
                state.drop(number)
                state.log("sit-out", number)
        return self.after(-1, state) if state.live else END_ROUND

    def _match(self, state: Round, times: Exact) -> Next:
        key = state.variant.derived(Stakes).key(self.label)
        for seat in state.live:
            player = state.seats[seat]
            for number, hand in enumerate(player.hands):
                # A double or a split may have used the chips that were kept back for this.
                amount = whole(min(times * first_wager(state, seat), player.stack))
                if amount and not is_finished(state, hand) and RESTING not in hand.marks:
                    player.stack = whole(player.stack - amount)
                    hand.back(key, amount)
                    state.log("stake", seat, amount, hand=number, name=self.label)
        return DONE

    def options(self, state: Round, seat: int) -> tuple[Option, ...]:
        if self.on:
            return self.optional(state, seat)
        stack = state.seats[seat].stack
        chip = state.variant.table.chip
        outlay = state.variant.derived(_outlay)
        spare = stack if outlay == 1 else whole(Fraction(stack) / outlay)
        return self.offer(spare, chip, self.name if self.name and state.variant.derived(Stakes).told else "")

    def act(self, state: Round, seat: int, option: Option, value: Any) -> Next:
        player = state.seats[seat]
        if self.on:
            if option.name == "wager":
                player.stake(self.key, value)
            state.log(option.name, seat, value, name=self.label)
            return self.after(seat, state)
        state.notes[wager_note(seat)] = value
        for number in range(self.hands):
            if number:
                player.hands.append(Zone(seat))
                player.hands[number].marks = {ORIGIN: number}
            player.stack = whole(player.stack - value)
            player.hands[number].back(WAGER, value)
            state.log("stake" if number else "wager", seat, value, hand=number, name=option.label)
        return self.after(seat, state)

    def offers(self, variant: Variant) -> tuple[ActionKind, ...]:
        wager, decline = self.actions
        if not self.on:
            return () if self.times else (wager,)
        return wager._replace(passive=self.is_first(variant)), decline

    def follows(self, variant: Variant, earlier: Sequence[Step]) -> Step | None:
        if self.is_first(variant):
            return super().follows(variant, earlier)
        return None if self.times else next((step for step in earlier if step.tag == "deal"), None)

    def check(self, variant: Variant, before: Dealt, report: Report) -> None:
        if report.sound("wager.on", "wager.times", "wager.*") and (mistake := self._mistake(variant)):
            report.error(self, *mistake)
            report.distrust("wager")
            return
        super().check(variant, before, report)
        sound = report.sound("wager.min", "wager.max", "table.chip", "table.stack", "raise.times")
        if sound and (needed := self.chips_needed(variant)) > variant.table.stack:
            later = ""
            if variant.derived(_outlay) > 1:
                later = f" and the stakes that follow it, {number_text(needed)} in all"
            message = f"no starting stack ({number_text(variant.table.stack)}) covers the least wager{later}"
            report.error(self, f"{message}; lower `min`, or raise `stack` on `<table>`", "min")

    def _mistake(self, variant: Variant) -> tuple[str, str | None] | None:
        """What is wrong with its attributes for its place among the wagers, and the attribute at fault."""
        first = variant.rules_of(Wager)[0]
        if self.hands > limits.WAGER_HANDS:
            return f"a seat may start with at most {limits.WAGER_HANDS} hands", "hands"
        if self.hands > 1 and (self.on or self is not first):
            return "`hands` belongs on the first wager, and only if that is on the seat's own cards", "hands"
        if self.times and (self is first or first.on or self.on):
            return "`times` multiplies an earlier `<wager>` on the seat's own cards, and backs the same hand", "times"
        if self.times and (self.min or self.max):
            return "a wager with `times` is not chosen, so it has no limits; remove them", "min" if self.min else "max"
        if self is not first and not self.times and not self.on:
            advice = 'give it `on="..."` too' if first.on else 'give this one `times="1"` or `on="..."`, or remove it'
            return f"a round has only one `<wager>` that is chosen for the seat's own cards, the first; {advice}", None
        others = (step.stake_names(variant) for step in variant.rules_of(Staked) if not getattr(step, "on", None))
        if self.on and any(name.casefold() == self.label.casefold() for names in others for name in names):
            return f"a stake on the seat's own cards is also called {quoted(self.label)}; choose another name", "name"
        return None

    def describe(self, variant: Variant) -> list[str]:
        if self.times:
            times = "as much again" if self.times == 1 else f"{number_text(self.times)} times the first wager"
            return [f"Each player also stakes {times}."]
        if self.on:
            other = variant.derived(Judge).other_board(self.on)
            against = f", against {board_title(variant, other)}" if other and not self.against else ""
            return [f"Each player may wager {self.limits_text(variant)} on the {self.on} hand{against}."]
        text = f"Each player wagers {self.limits_text(variant)}"
        if self.hands > 1:
            text += f" on each of {counted(self.hands, 'hand')}"
        if any(step.tag == "raise" for step in variant.walk()) and variant.derived(_outlay) > self.hands:
            text += ", and must keep enough back to raise"
        return [f"{text}."]


def _outlay(variant: Variant) -> Exact:
    """The chips that a seat must hold for each one of its first wager."""
    first = variant.rules_of(Wager)[0]
    return first.hands * (1 + variant.derived(Stakes).need(0))
