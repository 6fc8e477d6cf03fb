"""Replaying histories, and saying how each one went."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from rulekit.engine.game import Game
from rulekit.errors import RulekitError
from rulekit.interop.phh.files import find_files, read_file, split_hands
from rulekit.interop.phh.history import History, read_history
from rulekit.interop.phh.referee import Referee
from rulekit.rules.numbers import Exact, Number, exact, json_number, number_text, whole


@dataclass(frozen=True)
class Replay:
    """How the replay of one hand went."""

    file: str
    """The file's path, or a label for text that came from no file."""
    hand: str | None = None
    """The hand's heading, in a file of several."""
    status: Literal["ok", "mismatch", "illegal"] = "illegal"
    """`mismatch` if `finishing_stacks` differs; `illegal` if an action is refused, or the hand cannot be read."""
    stacks: tuple[Exact | None, ...] | None = None
    """The stacks after the last action, with None for an unknown one; None for an illegal hand."""
    payoffs: tuple[Exact, ...] | None = None
    """Each player's net chips. In an unfinished hand, chips that are bet count as spent."""
    finished: bool = False
    """Whether the history goes on until the pot is won."""
    action: int | None = None
    """The number of the refused action, from 1."""
    error: str | None = None
    """What is wrong, unless the status is `ok`."""
    game: Game | None = field(default=None, compare=False, repr=False)
    """The game of a finished hand, for its events."""

    def to_json(self) -> dict[str, Any]:
        """The result as data that `json.dumps` accepts."""
        chips = {
            name: amounts and [None if amount is None else json_number(amount) for amount in amounts]
            for name, amounts in (("stacks", self.stacks), ("payoffs", self.payoffs))
        }
        ending = {"finished": self.finished, "action": self.action, "error": self.error}
        return {"file": self.file, "hand": self.hand, "status": self.status} | chips | ending


def replay_phh(text: str | bytes, *, chip: Number | None = None, file: str = "<text>") -> Iterator[Replay]:
    """
    Replay each hand of a PHH text. What is wrong with a hand, or with the text, is in the results and is not raised.

    @param text What a `.phh` or `.phhs` file holds.
    @param chip The unit in which bets are made and pots divided. By default 1, or 0.01 for a hand with decimals.
    @param file What the results call the text.
    @return One result for each hand.
    """
    if not isinstance(text, str | bytes):
        raise RulekitError(f"replay_phh takes the text of a file, not {type(text).__name__}")
    return _replay_text(text, chip_size(chip), file)


def replay_files(*paths: str | os.PathLike[str], chip: Number | None = None) -> Iterator[Replay]:
    """Like `replay_phh`, for files, and for the `.phh` and `.phhs` files in and below folders."""
    return _replay_paths(map(Path, paths), chip_size(chip))


def chip_size(chip: Number | None) -> Exact | None:
    """A caller's chip, made exact. Raises `RulekitError` unless it is a number above 0."""
    size = None if chip is None else exact(chip)
    if size is not None and size <= 0:
        raise RulekitError("the chip must be above 0")
    return size


def stacks_text(stacks: Sequence[Exact | None]) -> str:
    """Stacks in a row, with `inf` for an unknown one."""
    return " ".join("inf" if stack is None else number_text(stack) for stack in stacks)


def _replay_paths(paths: Iterable[Path], chip: Exact | None) -> Iterator[Replay]:
    for path in paths:
        try:
            files = find_files(path)
        except RulekitError as error:
            yield Replay(str(path), error=str(error))
            continue
        for file in files:
            try:
                yield from _replay_text(read_file(file), chip, str(file))
            except RulekitError as error:
                yield Replay(str(file), error=str(error))


def _replay_text(text: str | bytes, chip: Exact | None, file: str) -> Iterator[Replay]:
    try:
        hands = split_hands(text)
    except RulekitError as error:
        yield Replay(file, error=str(error))
        return
    for heading, table in hands:
        yield _replay_hand(table, chip, Replay(file, heading))


def _replay_hand(table: Mapping[str, Any], chip: Exact | None, blank: Replay) -> Replay:
    try:
        history = read_history(table, chip)
        referee = Referee(history)
    except RulekitError as error:
        return replace(blank, error=str(error))
    for at, text in enumerate(history.texts):
        try:
            if at == len(history.entries):
                raise RulekitError(history.fault)
            referee.play(history.entries[at])
        except RulekitError as error:
            written = " ".join(text.partition("#")[0].split())
            return replace(blank, action=at + 1, error=f"action {at + 1} ({written[:60]!r}): {error}")
    readings = []
    for finished, payoffs in referee.outcomes():
        pairs = zip(history.stacks, payoffs, strict=True)
        stacks = tuple(None if start is None else whole(start + net) for start, net in pairs)
        game = referee.game if finished else None
        result = replace(blank, status="ok", stacks=stacks, payoffs=tuple(payoffs), finished=finished, game=game)
        if history.finishing_stacks is None or _agree(history.finishing_stacks, stacks):
            return result
        readings.append(replace(result, status="mismatch", error=_mismatch(history, stacks, finished)))
    return readings[0]


def _agree(recorded: Sequence[Exact | None], stacks: Sequence[Exact | None]) -> bool:
    return all(None in pair or pair[0] == pair[1] for pair in zip(recorded, stacks, strict=True))


def _mismatch(history: History, stacks: Sequence[Exact | None], finished: bool) -> str:
    recorded = history.finishing_stacks or ()
    pairs = zip(stacks, recorded, strict=True)
    gaps = [ours - theirs for ours, theirs in pairs if ours is not None and theirs is not None]
    if not finished:
        hint = "; the history stops before the pot is won"
    elif min(gaps) >= 0:
        hint = f"; {number_text(sum(gaps))} is missing, which may be a rake"
    elif sum(gaps) == 0 and max(max(gaps), -min(gaps)) < history.terms.chip:
        hint = f"; the history divides a chip of {number_text(history.terms.chip)}, so give a smaller chip"
    else:
        hint = ""
    return f"the replay ends with {stacks_text(stacks)}, but finishing_stacks is {stacks_text(recorded)}{hint}"
