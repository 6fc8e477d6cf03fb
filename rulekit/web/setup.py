"""From the lobby's form to a new sitting."""

from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from rulekit.bots.catalog import BUILT_IN
from rulekit.engine.game import starting_stacks
from rulekit.engine.names import same_name
from rulekit.errors import RulekitError, VariantError
from rulekit.format import catalog
from rulekit.format.load import load, loads_saved
from rulekit.format.numerals import typed_number
from rulekit.format.write import dumps
from rulekit.rules.numbers import Exact, chips_text
from rulekit.rules.schedule import Schedule
from rulekit.rules.variant import Variant
from rulekit.steps.bet import Bet
from rulekit.storage.records import tidy_player_name
from rulekit.storage.sitting import Player, Sitting
from rulekit.web.forms import Body
from rulekit.web.house_rules import under_house_rules
from rulekit.web.refusals import Refused
from rulekit.web.schedules import ScheduleForm, wanted_schedule

LARGEST_STACK = 10**9
"""The most chips that a player may choose to start with. A browser's numbers are exact far beyond it."""


class SeatForm(Body):
    """One player of a new table."""

    name: str = ""
    """The name; by default `Player 1`, `Computer 1` and so on."""
    bot: str | None = None
    """A built-in bot, or None for a person."""
    stack: int | float | str | None = None
    """The starting stack; by default the variant's."""


class RulesForm(Body):
    """What is to be played."""

    variant: str | None = None
    """The name of a shipped or saved variant. Never a path."""
    schedule: str | ScheduleForm | None = None
    """Or the name of a shipped or saved schedule, or one that is composed."""
    raises: int | str | None = None
    """The most raises in a betting round. None keeps the variant's, and an empty text lifts it."""
    max_raise: int | float | str | None = None
    """The largest raise. None keeps the variant's, and an empty text lifts it."""
    house_rules: Annotated[list[str], Field(max_length=100)] | None = None
    """The keys of house rules, each of which is added to every game that it fits."""


class TableForm(RulesForm):
    """A new table."""

    players: Annotated[list[SeatForm], Field(max_length=100)] | None = None
    """The players, clockwise; by default one person, and as many computers as the game needs."""
    make_room: str | None = None
    """The `token` of a refusal that offered to close an idle table."""


def named_variant(name: str) -> Variant:
    """The shipped or saved variant of exactly this name. It is looked up in a list, and never used as a path."""
    path = catalog.shipped().get(name) or catalog.saved().get(name)
    if path is None:
        raise Refused(404, f"there is no variant called {name!r:.60}")
    try:
        return load(path)
    except VariantError as error:
        raise VariantError(replace(problem, file=path.name) for problem in error.problems) from None


def wanted_rules(form: RulesForm) -> Variant | Schedule:
    """The game or the schedule that a form asks for. Raises `RulekitError`."""
    if (form.variant is None) == (form.schedule is None):
        raise Refused(422, "give a variant or a schedule, and not both")
    limited = form.raises is not None or form.max_raise is not None
    house_rules = form.house_rules or ()
    if form.schedule is None:
        variant = named_variant(form.variant or "")
        return under_house_rules(_with_raise_limit(variant, form) if limited else variant, house_rules)
    if limited:
        raise RulekitError("the games of a schedule keep their own raise limits")
    schedule = wanted_schedule(form.schedule)
    return replace(schedule, games=tuple(under_house_rules(game, house_rules) for game in schedule.games))


def known_bot(bot: str) -> str:
    """The name of a built-in bot. Raises `RulekitError` for any other."""
    if bot not in BUILT_IN:
        raise RulekitError(f"there is no computer player {bot!r:.40}; choose from {', '.join(BUILT_IN)}")
    return bot


def new_sitting(form: TableForm, seed: str, cards: str | None) -> Sitting:
    """The first round of the table that a form asks for. Raises `RulekitError` if the rules do not allow it."""
    rules = wanted_rules(form)
    seats = form.players
    if seats is None:
        seats = [SeatForm(), *[SeatForm(bot=next(iter(BUILT_IN)))] * (rules.seats[0] - 1)]
    starting_stacks(rules, len(seats), None)
    players: list[Player] = []
    for seat in seats:
        if seat.bot is not None:
            known_bot(seat.bot)
        alike = sum((player.bot is None) == (seat.bot is None) for player in players)
        name = tidy_player_name(seat.name.strip() or f"{'Computer' if seat.bot else 'Player'} {alike + 1}")
        if any(same_name(player.name, name) for player in players):
            raise RulekitError(f"two players are called {name}")
        players.append(Player(name, seat.bot, wanted_stack(rules, name, seat.stack)))
    if all(player.bot for player in players):
        raise RulekitError("at least one player must be a person")
    return Sitting(form.variant or "", rules if isinstance(rules, Schedule) else dumps(rules), players, seed, cards)


def wanted_stack(rules: Variant | Schedule, name: str, typed: int | float | str | None) -> Exact:
    """The starting stack that was typed for a player, or else the usual one. Raises `RulekitError`."""
    variant, usual = (rules.games[0], rules.stack) if isinstance(rules, Schedule) else (rules, rules.table.stack)
    stack = _optional(typed, f"{name}'s stack")
    chip = variant.table.chip
    if stack is None:
        stack = usual
    if stack != usual and (stack > LARGEST_STACK or stack % chip):
        raise RulekitError(f"{name}'s stack must be in steps of {chips_text(chip)}, up to {LARGEST_STACK:,}")
    if not variant.can_play(stack):
        raise RulekitError(f"{name}'s stack of {chips_text(stack)} is too small to play a round")
    return stack


def _optional(typed: int | float | str | None, field: str) -> Exact | None:
    try:
        return None if typed is None or not str(typed).strip() else typed_number(typed)
    except RulekitError as error:
        raise RulekitError(f"{field}: {error}") from None


def _with_raise_limit(variant: Variant, form: RulesForm) -> Variant:
    if not variant.rules_of(Bet):
        raise RulekitError(f"{variant.title} has no betting round, so it has no raise limit")
    raises = _optional(form.raises, "the number of raises")
    largest = _optional(form.max_raise, "the largest raise")
    if raises is not None and not (isinstance(raises, int) and 0 <= raises <= 99):
        raise RulekitError("the number of raises is a whole number from 0 to 99")
    if largest is not None and (largest <= 0 or largest > LARGEST_STACK or largest % variant.table.chip):
        chip = chips_text(variant.table.chip)
        raise RulekitError(f"the largest raise is from {chip} to {LARGEST_STACK:,}, in steps of {chip}")

    # The limits go on <betting>, and a round gets only what it must, so that the rules read well in the editor.
    shared: dict[str, Any] = {} if form.raises is None else {"raises": raises}
    shared |= {} if form.max_raise is None else {"max_raise": largest}

    def limited(bet: Bet) -> Bet:
        terms = bet.terms(variant)
        own: dict[str, Any] = dict.fromkeys(shared)
        if (
            raises
            and bet.follows_blinds(variant)
            and bet.raises is not None
            and bet.raises + 1 == variant.betting.raises
        ):
            # The file counts the big blind as one of the round's bets.
            own["raises"] = raises - 1
        if form.max_raise is not None and terms.limit == "fixed":
            # A fixed bet has no range to limit, so it becomes the least of a spread.
            own["limit"] = "no-limit"
        own |= {name: largest for name in ("size", "min_raise") if largest and (getattr(terms, name) or 0) > largest}
        return replace(bet, **own)

    steps = tuple(limited(step) if isinstance(step, Bet) else step for step in variant.play.steps)
    betting = replace(variant.betting, **shared)
    try:
        return loads_saved(dumps(replace(variant, betting=betting, play=replace(variant.play, steps=steps))))
    except VariantError as error:
        raise RulekitError(f"that raise limit does not suit this game: {error.problems[0].message}") from None
