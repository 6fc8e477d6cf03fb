"""One decision as a simple plan sees it, and the moves that it can make there."""

from functools import cached_property

from benchmarks.league.reading import Reading, reading_of
from benchmarks.league.starting_hands import BETTING_STEPS
from rulekit import Action, Option, View
from rulekit.engine.view import known_state
from rulekit.rules.numbers import Exact
from rulekit.runs.plain import plain_action

ALL_IN = 1000.0
"""The size of a bet, in pots, that stands for the greatest allowed."""

LEAST = 0.0
"""The size of a bet, in pots, that stands for the least allowed."""

_BETTING = ("fold", "check", "call", "raise", "bring-in", "look")
_WAYS_TO_CALL = ("check", "call", "bring-in", "stay", "show", "raise")
_SURE_OF_A_SHARE = 0.9
_MARGIN_TO_STAY = 0.1


class Spot:
    """The chips and the betting of a view. Its cards are read only if a plan asks."""

    def __init__(self, view: View) -> None:
        self.view = view
        self._options = {option.name: option for option in view.options}
        self._state = known_state(view)
        self.pot = -sum(view.payoffs)
        """Every chip that has been put in."""
        self.owed = self._cost_of_a_call()
        """What it costs to call."""
        this_round = []
        for event in reversed(view.events):
            if event.kind not in _BETTING:
                break
            this_round.append(event)
        self.raises = sum(event.kind == "raise" for event in this_round)
        """How many bets and raises there have been in this betting round. Forced bets do not count."""
        if self._state.step.tag == "brag":
            # Everyone who stays in has to bet, so the table has raised each time that the turn comes round again.
            self.raises = sum(event.kind == "raise" and event.seat == view.seat for event in this_round)
        self.checked_to = not self.raises and any(event.kind in ("check", "call") for event in this_round)
        """Whether someone has had the chance to bet in this round, and nobody has."""
        spoken = {event.seat for event in this_round if event.kind not in ("bring-in", "look")}
        self.behind = sum(seat != view.seat and seat not in spoken for seat in self._state.live)
        """How many others have yet to act in this betting round."""

    @property
    def is_betting(self) -> bool:
        """Whether the choice is how to bet. A plan looks at any blind cards before it comes to that."""
        return self._state.step.tag in BETTING_STEPS and "look" not in self._options

    @property
    def is_first_round(self) -> bool:
        """Whether no betting round has come before this one."""
        return all(step.tag not in BETTING_STEPS for step in self.view.variant.steps[: self.view.step])

    @property
    def may_follow_through(self) -> bool:
        """Whether the seat made the last raise of the first betting round, and now has one opponent in the second."""
        rounds_before = sum(step.tag in BETTING_STEPS for step in self.view.variant.steps[: self.view.step])
        raisers = [event.seat for event in self.view.events if event.kind == "raise"]
        return rounds_before == 1 and raisers[-1:] == [self.view.seat] and len(self._state.live) == 2

    @property
    def price(self) -> float:
        """The part of the pot that a call must win to break even."""
        return float(self.owed / (self.pot + self.owed)) if self.owed else 0.0

    @cached_property
    def reading(self) -> Reading:
        """How good the cards are."""
        return reading_of(self.view)

    @property
    def rank(self) -> float:
        """Where the hand stands, from 0 to 1."""
        return self.reading.rank

    def call(self) -> Action:
        """Stay in the cheapest way: as a rule by a check or a call."""
        return Action(next(name for name in _WAYS_TO_CALL if name in self._options))

    def give_up(self) -> Action:
        """Fold, unless there is nothing to call."""
        return Action("fold") if "fold" in self._options else self.call()

    def call_if(self, wanted: bool) -> Action:
        """Call if that is wanted, and otherwise give up."""
        return self.call() if wanted else self.give_up()

    def bet(self, pots: float) -> Action:
        """Bet or raise by so many times the pot after a call, or as near to that as is allowed; or else call."""
        option = self._options.get("raise")
        if not option:
            return self.call()
        if self._state.step.tag == "brag":
            return Action("raise", option.max if pots >= 1 else option.min)
        to_match = max(seat.bet for seat in self.view.seats)
        amount = int((to_match + pots * (self.pot + self.owed)) // option.step) * option.step
        return Action("raise", min(option.max, max(option.min, amount)))

    @cached_property
    def sensible_choice(self) -> Action:
        """Outside a betting round: what to draw, discard, pass, turn up, declare, buy or pay."""
        if "look" in self._options:
            return Action("look")
        option = self.view.options[0]
        match option.name:
            case "discard" | "pass":
                counts = range(option.min, option.max + 1)
                return Action(option.name, self.reading.cards_to_give_up(counts, self._state.step.tag != "discard"))
            case "expose":
                hidden = sorted(option.cards, key=self.reading.weakest_first.index)
                return Action("expose", tuple(hidden[: option.min]))
            case "declare":
                return self._declaration(option)
            case "buy":
                is_cheap = option.cost <= self.pot / 3
                return Action("buy" if is_cheap else "decline")
            case "pay":
                needed = option.cost / (self.pot + option.cost) + _MARGIN_TO_STAY * self._bets_remain()
                return Action("pay" if self.reading.chance >= needed else "fold")
        return plain_action(self.view)

    def _cost_of_a_call(self) -> Exact:
        if "fold" not in self._options:
            return 0
        if "stay" in self._options:
            # It is free, but a loser usually matches the pot.
            return self.pot
        option = next((self._options[name] for name in _WAYS_TO_CALL if name in self._options), None)
        return (option.cost or option.min or 0) if option else 0

    def _bets_remain(self) -> bool:
        return any(step.tag in BETTING_STEPS for step in self.view.variant.steps[self.view.step :])

    def _declaration(self, option: Option) -> Action:
        chances = dict(zip(option.choices, self.reading.share_chances, strict=True))
        sure = tuple(word for word, chance in chances.items() if chance > _SURE_OF_A_SHARE)
        return Action("declare", sure or (max(chances, key=chances.__getitem__),))
