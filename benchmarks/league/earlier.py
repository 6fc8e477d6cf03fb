"""
A bot of an earlier commit, which plays in a process of its own.

That process deals the same round from its seed and its actions, and gives the bot only the view of its seat.
"""

import io
import os
import pickle
import subprocess
import sys
import tarfile
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import rulekit
from rulekit import Action, Bot, RulekitError, View

_CHECKOUT = Path(__file__).resolve().parents[2]


class UnknownRules(RulekitError):
    """The earlier commit refuses a game, or plays it differently."""


class EarlierBot:
    """Asks the earlier code. It must be told to `follow` the round before each choice."""

    def __init__(self, source: str, name: str, seed: str) -> None:
        """Name a bot, as `make_bot` knows it in the folder that `source_of` gave."""
        self._source = source
        self._bot = (name, seed)
        self._round: tuple[str, list[tuple[str, object]]] = ("", [])

    def follow(self, seed: str, actions: Sequence[Action]) -> None:
        """Take note of a round's seed, and of its actions so far."""
        self._round = (seed, [_in_plain_types(action) for action in actions])

    def choose(self, view: View) -> Action:
        """The earlier bot's action. Raises `UnknownRules` if its engine does not come to the same position."""
        process = _process(self._source, os.getpid())
        request = (self._bot, view.variant.derived(rulekit.dumps), len(view.seats), *self._round)
        try:
            pickle.dump(request, process.stdin)
            process.stdin.flush()
            problem, position, action = pickle.load(process.stdout)
        except (EOFError, BrokenPipeError):
            raise RulekitError("the process of the earlier commit has stopped") from None
        if not problem and position != (view.seat, view.seats[view.seat].cards, view.payoffs):
            problem = "its engine plays this round differently"
        if problem:
            raise UnknownRules(f"the earlier commit cannot play {view.variant.title}: {problem}")
        return Action(*action)


def choice_of(bot: Bot, view: View, seed: str, actions: Sequence[Action]) -> Action:
    """Any bot's choice, in a form that can be hashed, in the round that has this seed and these actions so far."""
    if isinstance(bot, EarlierBot):
        bot.follow(seed, actions)
    return Action(*_in_plain_types(bot.choose(view)))


def source_of(commit: str) -> str:
    """A temporary folder with the files of a commit. It lasts as long as this process."""
    return _unpacked(commit).name


@cache
def _unpacked(commit: str) -> TemporaryDirectory[str]:
    try:
        archive = subprocess.run(["git", "archive", "--end-of-options", commit], cwd=_CHECKOUT, capture_output=True)
    except FileNotFoundError:
        raise RulekitError("a bot of an earlier commit needs git") from None
    if archive.returncode:
        raise RulekitError(f"git cannot give the commit {commit}: {archive.stderr.decode(errors='replace').strip()}")
    folder = TemporaryDirectory(prefix="rulekit-league-")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extraction_filter = getattr(tarfile, "data_filter", None)
        files.extractall(folder.name)
    return folder


@cache
def _process(source: str, owner: int) -> subprocess.Popen[bytes]:
    """The process that plays for one of ours, which is its `owner`. It ends when that one does."""
    script = Path(__file__).with_name("earlier_process.py")
    variables = os.environ | {"PYTHONPATH": source, "RULEKIT_HOME": str(Path(source, "home"))}
    return subprocess.Popen(
        [sys.executable, "-P", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=variables
    )


def _in_plain_types(action: Action) -> tuple[str, object]:
    name, argument = action
    if isinstance(argument, Iterable) and not isinstance(argument, str):
        return name, tuple(map(str, argument))
    return name, argument
