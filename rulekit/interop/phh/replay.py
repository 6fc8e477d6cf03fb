"""Replaying histories, and saying how each one went."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from pathlib import Path
from typing import Any, Literal

from rulekit.engine.game import Game
from rulekit.errors import RulekitError, printable
from rulekit.interop.phh.files import find_files, read_file, split_hands
from rulekit.interop.phh.history import History, read_history
from rulekit.interop.phh.replayer import Replayer
from rulekit.rules.numbers import Exact, Number, exact, json_number, number_text, whole
from rulekit.upward import as_html

# With no final stacks to check it by, more than this part of the pot is taken for another meaning of `winnings`.
_MOST_RAKE = Fraction(1, 5)
_MOST_CONFIRMED_RAKE = Fraction(1, 2)
_UNUSED_WINNINGS = "winnings is passed over, since it is neither what was won nor that less a rake"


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
    rake: Exact = 0
    """What the room kept, by the hand's `winnings`. `stacks` and `payoffs` are after it."""
    warnings: tuple[str, ...] = ()
    """Each field that was passed over, and each house rule that had to be assumed."""

    def to_json(self) -> dict[str, Any]:
        """The result as data that `json.dumps` accepts."""
        chips = {
            name: amounts and [None if amount is None else json_number(amount) for amount in amounts]
            for name, amounts in (("stacks", self.stacks), ("payoffs", self.payoffs))
        }
        ending: dict[str, Any] = {"finished": self.finished, "action": self.action, "error": self.error}
        ending |= {"rake": json_number(self.rake), "warnings": list(self.warnings)}
        return {"file": self.file, "hand": self.hand, "status": self.status} | chips | ending

    def __repr__(self) -> str:
        hand = "" if self.hand is None else f", hand {self.hand}"
        return printable(f"<Replay of {self.file}{hand}: {self.status}>")

    def _repr_html_(self) -> str:
        return as_html(self)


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
        return _replay_history(history, {}, replace(blank, warnings=history.warnings))
    except RulekitError as error:
        return replace(blank, error=str(error))


def _replay_history(history: History, all_in: Mapping[int, Exact], blank: Replay) -> Replay:
    replayer = Replayer(history, all_in)
    for at, text in enumerate(history.texts):
        try:
            if at == len(history.entries):
                raise RulekitError(history.fault)
            replayer.play(history.entries[at])
        except RulekitError as error:
            if at < len(history.entries) and (more := replayer.maybe_all_in()):
                guesses = (f"p{seat + 1} is taken to be all in for {number_text(more[seat])}" for seat in more)
                again = _replay_history(history, {**all_in, **more}, _warned(blank, guesses))
                if again.action is None or again.action > at + 1:
                    return again
            written = " ".join(text.partition("#")[0].split())
            return replace(blank, action=at + 1, error=f"action {at + 1} ({written[:60]!r}): {error}")
    readings = list(_readings(history, replayer, _warned(blank, replayer.warnings), guessed=bool(all_in)))
    return next((reading for reading in readings if reading.status == "ok"), readings[-1])


def _warned(replay: Replay, warnings: Iterable[str]) -> Replay:
    return replace(replay, warnings=(*replay.warnings, *warnings))


def _readings(history: History, replayer: Replayer, blank: Replay, *, guessed: bool) -> Iterator[Replay]:
    """Each way to understand how the hand ends, the likelier first. The last is the one to report if none fits."""
    outcomes = replayer.outcomes()
    for finished, gross in [*outcomes, outcomes[0]]:
        explained = list(_rakes(history, replayer.game, guessed)) if finished else []
        unused = [_UNUSED_WINNINGS] if finished and history.winnings and not explained else []
        none: list[Exact] = [0] * len(gross)
        for rakes in [*explained, none]:
            payoffs = tuple(whole(net - rake) for net, rake in zip(gross, rakes, strict=True))
            pairs = zip(history.stacks, payoffs, strict=True)
            stacks = tuple(None if start is None else whole(start + net) for start, net in pairs)
            fits = history.finishing_stacks is None or _agree(history.finishing_stacks, stacks)
            yield replace(
                _warned(blank, unused),
                status="ok" if fits else "mismatch",
                stacks=stacks,
                payoffs=payoffs,
                finished=finished,
                error=None if fits else _mismatch(history, stacks, finished),
                game=replayer.finished_game() if finished else None,
                rake=whole(sum(rakes)),
            )


def _rakes(history: History, game: Game, guessed: bool) -> Iterator[list[Exact]]:
    """What the room may have kept from each player, by `winnings`, which writers fill in three ways."""
    if not history.winnings:
        return
    if all(won == max(net, 0) for won, net in zip(history.winnings, game.payoffs, strict=True)):
        yield [0] * len(history.stacks)
    confirmed = history.finishing_stacks and None not in (*history.stacks, *history.finishing_stacks)
    # Where an all-in is a guess, so is the size of the pot.
    most_unconfirmed = 0 if guessed else _MOST_RAKE
    most = _MOST_CONFIRMED_RAKE if confirmed else most_unconfirmed
    for kinds in (("win",), ("win", "return")):
        taken: list[Exact] = [0] * len(history.stacks)
        for event in game.events:
            if event.kind in kinds and event.seat is not None:
                taken[event.seat] += event.amount or 0
        rakes = [gross - net for gross, net in zip(taken, history.winnings, strict=True)]
        if min(rakes) >= 0 and sum(rakes) <= sum(taken) * most:
            yield rakes


def _agree(recorded: Sequence[Exact | None], stacks: Sequence[Exact | None]) -> bool:
    return all(None in pair or pair[0] == pair[1] for pair in zip(recorded, stacks, strict=True))


def _mismatch(history: History, stacks: Sequence[Exact | None], finished: bool) -> str:
    recorded = history.finishing_stacks or ()
    pairs = zip(stacks, recorded, strict=True)
    gaps = [ours - theirs for ours, theirs in pairs if ours is not None and theirs is not None]
    if not finished:
        hint = "; the history stops before the pot is won"
    elif min(gaps) >= 0:
        hint = f"; {number_text(sum(gaps))} is missing, which may be a rake; if so, the hand needs winnings"
    elif sum(gaps) == 0 and max(max(gaps), -min(gaps)) < history.terms.chip:
        hint = f"; the history divides a chip of {number_text(history.terms.chip)}, so give a smaller chip"
    else:
        hint = ""
    return f"the replay ends with {stacks_text(stacks)}, but finishing_stacks is {stacks_text(recorded)}{hint}"
