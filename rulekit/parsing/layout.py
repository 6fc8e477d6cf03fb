"""Where bets back boards, a player places them all with one answer, such as `banker 50 tie 5`."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from rulekit.core.actions import Action, Option, checked
from rulekit.display.bets import bets
from rulekit.engine.view import View, known_state
from rulekit.errors import IllegalAction
from rulekit.format.numerals import typed_amount
from rulekit.parsing.amounts import LIMIT
from rulekit.parsing.answers import understand
from rulekit.rules.numbers import Exact, chips_text
from rulekit.rules.words import listed
from rulekit.steps.side_bet import SideBet
from rulekit.steps.stakes import Stakes
from rulekit.steps.wager import Staking

_NO_BETS = ("none", "nothing", "pass")
_FILLERS = ("on", "and", "bet", "wager")


class Layout:
    """The bets that the seat to act has yet to choose. Each goes by its step's place in the round."""

    bets: dict[int, Staking]
    """The bets; none unless one is asked for now, in a game in which some bet backs a board."""

    def __init__(self, view: View, *, repeated: bool = False) -> None:
        """If one answer is `repeated` for each bet in turn, it may name those that it has already placed."""
        every = {at: step for at, step in enumerate(view.variant.steps) if isinstance(step, Staking)}
        chosen = {at: bet for at, bet in every.items() if at >= view.step and (bet.on or isinstance(bet, SideBet))}
        self.bets = chosen if view.step in chosen and any(bet.on for bet in every.values()) else {}
        self._earlier = {at: bet for at, bet in every.items() if repeated and at < view.step}
        self._view = view
        self._variant = view.variant
        self._seat = view.to_act or 0

    def usual(self, last: Mapping[int, Exact]) -> dict[int, Exact]:
        """What Enter places: the last bets if they can be placed again, or else the least on the first."""
        with suppress(IllegalAction):
            if again := self._allowed({at: amount for at, amount in last.items() if at in self.bets}):
                return again
        return self._allowed({self._view.step: None})

    def text(self, amounts: Mapping[int, Exact]) -> str:
        """Some bets, as they would be typed."""
        return ", ".join(f"{self.bets[at].label} {chips_text(amounts[at])}" for at in sorted(amounts))

    def is_plain(self, answer: str) -> bool:
        """Whether an answer is only to the one bet that the engine asks for, as `20` and `decline` are."""
        names = {at: _words(bet.label) for at, bet in self.bets.items()}
        if LIMIT.fullmatch(answer.lower()) and _meant(_words(answer), names):
            return False
        try:
            _, amount = understand(answer, self._view)
        except IllegalAction:
            return False
        return not isinstance(amount, str)

    def read(self, answer: str) -> dict[int, Exact]:
        """The bets that an answer places. Raises `IllegalAction` unless all of them can be placed."""
        if answer.lower() in _NO_BETS:
            return {}
        items = self._items(_words(answer))
        if not items:
            raise IllegalAction(f"name a bet; {self._names()}")
        every = self._earlier | self.bets
        amounts: dict[int, str | None] = {}
        items = items[::-1] if isinstance(items[0], str) else items
        for before, item in zip([None, *items], items, strict=False):
            if isinstance(item, int):
                if item in amounts:
                    raise IllegalAction(f"{every[item].label} is named twice")
                amounts[item] = None
            elif isinstance(before, int):
                amounts[before] = item
            else:
                raise IllegalAction(f"say which bet {item!r:.20} is for; {self._names()}")
        for at in amounts.keys() & self._earlier.keys():
            self._require_placed(self._earlier[at], amounts.pop(at))
        return self._allowed(amounts)

    def _require_placed(self, bet: Staking, typed: str | None) -> None:
        """Raise `IllegalAction` unless a bet whose turn has passed is on the table, for any amount that is given."""
        placed = [one.amount for one in bets(self._view, self._seat) if one.name == bet.label]
        if not placed or (typed is not None and typed_amount(typed) not in placed):
            raise IllegalAction(f"it is too late to bet on {bet.label}; {self._names()}")

    def _allowed(self, amounts: Mapping[int, Exact | str | None]) -> dict[int, Exact]:
        variant = self._variant
        stack = self._view.seats[self._seat].stack
        spare = stack - variant.derived(Stakes).kept_back(known_state(self._view), self._seat)
        placed: dict[int, Exact] = {}
        for at, typed in amounts.items():
            bet = self.bets[at]
            if not (offer := bet.offer(spare, variant.table.chip)):
                raise IllegalAction(f"you have too few chips for {bet.label}")
            try:
                placed[at] = checked(offer[0], typed_amount(typed) if isinstance(typed, str) else typed, variant.deck)
            except IllegalAction as error:
                raise IllegalAction(f"on {bet.label}, {error.cause}; you may {replace(offer[0], name='bet')}") from None
        if (total := sum(placed.values())) > spare:
            raise IllegalAction(f"those bets come to {chips_text(total)}, and you can stake {chips_text(spare)}")
        return placed

    def _items(self, words: list[str]) -> list[int | str]:
        """The bets that some words name, and the amounts as typed, in their order."""
        every = self._earlier | self.bets
        names = {at: _words(bet.label) for at, bet in every.items()}
        longest = max(map(len, names.values()))
        items: list[int | str] = []
        while words:
            for count in range(min(longest, len(words)), 0, -1):
                if found := _meant(words[:count], names):
                    break
            if len(found) > 1:
                raise IllegalAction(f"{words[0]!r:.40} could be {listed(every[at].label for at in found)}")
            if not found and words[0] not in _FILLERS:
                if not _is_amount(words[0]):
                    raise IllegalAction(f"there is no bet {words[0]!r:.40}; {self._names()}")
                items.append(words[0].removeprefix("$"))
            items = items + list(found)
            words = words[count:]
        return items

    def _names(self) -> str:
        return f"choose from {listed((bet.label for bet in self.bets.values()), 'and')}"


def placing(options: Sequence[Option], amount: Exact | None) -> Action:
    """The action that places one bet of the layout, or with no amount declines it."""
    return Action(options[0].name, amount) if amount else Action("decline")


def _words(text: str) -> list[str]:
    # A comma between digits belongs to a number, and a hyphen before one is a minus.
    return re.sub(r"[;:=]|(?<!\d),|,(?!\d)|-(?=[^\W\d])", " ", text.casefold()).split()


def _is_amount(word: str) -> bool:
    return bool(re.match(r"[-+$.]*\d", word))


def _meant(typed: list[str], names: Mapping[int, list[str]]) -> list[int]:
    """The bets that some words are the name of; or else the start of each word of; or else of some run of words."""

    def start(words: list[str]) -> bool:
        pairs = zip(typed, words, strict=False)
        return len(words) == len(typed) and all(b.startswith(a) and (a == b or not _is_amount(a)) for a, b in pairs)

    exactly = [at for at, name in names.items() if name == typed]
    if exactly or _is_amount(typed[0]) or (len(typed) == 1 and typed[0] in _FILLERS):
        return exactly
    return [at for at, name in names.items() if start(name)] or [
        at
        for at, name in names.items()
        if not _is_amount(typed[-1]) and any(start(name[skip : skip + len(typed)]) for skip in range(len(name)))
    ]
