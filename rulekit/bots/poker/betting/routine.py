"""The choices that do not depend on the cards: straddling, running it twice, the bring-in, and playing blind."""

from rulekit.bots.poker.betting.history import RoundReading
from rulekit.bots.poker.betting.spot import skips_the_bring_in
from rulekit.core.actions import Action
from rulekit.engine.view import View, known_state
from rulekit.rules.numbers import chips_text
from rulekit.steps.brag import Brag

# At brag a player stays blind for at most so many turns.
_BLIND_TURNS = 2


def routine_choice(view: View, seat: int, reading: RoundReading) -> tuple[Action, str] | None:
    """The action and its reason, if the choice is such a one."""
    options = {option.name: option for option in view.options}
    if "straddle" in options:
        return Action("decline"), (
            "A straddle puts chips in on cards that you have not seen, from an early position. Acting last in one"
            " betting round does not make up for that."
        )
    if "run-twice" in options:
        return Action("run-twice"), (
            "On average you win the same either way. Two runs only make the result less a matter of luck."
        )
    if "raise" in options and "look" not in options and skips_the_bring_in(view.variant, reading.chips, view.step):
        return Action("raise", options["raise"].min), (
            "You must put chips in anyway, and there is only one opponent. A full bet costs little more than the"
            " bring-in and may win the antes at once. Make it with every hand, so that it says nothing."
        )
    if "bring-in" in options:
        return Action("bring-in"), (
            "Bring it in for the least with every hand. That risks little with a weak one, and hides a strong one,"
            " which can still raise later."
        )
    if "look" not in options:
        return None
    if not isinstance(known_state(view).step, Brag):
        return Action("look"), "Looking costs nothing here, and you play better for knowing your cards."
    return _blind_at_brag(view, seat, reading)


def _blind_at_brag(view: View, seat: int, reading: RoundReading) -> tuple[Action, str]:
    chips = reading.chips
    least = next(option.min or 0 for option in view.options if option.name == "raise")
    has_seen_and_stayed = any(event.kind == "raise" and event.name == "seen" for event in view.events)
    if has_seen_and_stayed:
        return Action("look"), (
            "A player has looked and still put chips in, which says a good hand. Unseen cards are behind that, so"
            " look, and go on only with good ones."
        )
    if least * len(chips.live) > chips.pot or chips.turns[seat] >= _BLIND_TURNS:
        return Action("look"), (
            f"With {chips.pot:g} in the pot and {chips_text(least)} to put in again, it is time to learn whether your"
            " hand is worth more chips. Looking is free, though it doubles your price."
        )
    return Action("raise", least), (
        f"Stay blind for now. Nobody has bet on cards that they have seen, so your chance is as good as anyone's, and"
        f" you pay {chips_text(least)} for a pot of {chips.pot:g} where looking would make it {chips_text(2 * least)}."
    )
