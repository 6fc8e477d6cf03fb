"""Making a computer player from its name, or from the user's own module."""

import importlib
import inspect
import sys
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

from rulekit.bots.counter import CardCounter
from rulekit.bots.players import Caller, RandomBot, Strong
from rulekit.bots.poker.styles import LOOSE, RECKLESS, TIGHT
from rulekit.bots.solved import Solved
from rulekit.errors import RulekitError
from rulekit.runs.protocol import Bot

BUILT_IN: Mapping[str, Callable[[int | str | None], Bot]] = {
    "strong": Strong,
    "loose": partial(Strong, style=LOOSE),
    "tight": partial(Strong, style=TIGHT),
    "reckless": partial(Strong, style=RECKLESS),
    "caller": Caller,
    "random": RandomBot,
    "counter": CardCounter,
}
"""The players that come with rulekit and play any game, by name, the default first."""

NAMED: Mapping[str, Callable[[int | str | None], Bot]] = {**BUILT_IN, "solved": Solved}
"""All the players that come with rulekit, by name, with those that play only some games."""


def make_bot(spec: str, seed: int | str | None = None) -> Bot:
    """
    A computer player. A plug-in is imported and run, so never pass a name that a stranger gave.

    @param spec A key of `NAMED`, such as `strong`, or a plug-in as `module:name` or `file.py:name`. The name is a
    class, a function that returns a bot, or a bot.
    @param seed Fixes the player's choices. A plug-in gets it if it has a parameter called `seed`.
    @return The player. Raises `RulekitError`, naming the cause, if there is none to be made.
    """
    if not isinstance(spec, str):
        raise RulekitError(f"a bot is named by a text, such as 'strong', not by {spec!r:.60}")
    spec = spec.strip()
    if built_in := NAMED.get(spec.casefold()):
        return built_in(seed)
    source, _, name = (part.strip() for part in spec.rpartition(":"))
    if not source or not name:
        raise RulekitError(f"there is no bot {spec!r:.80}; use {', '.join(NAMED)}, or module:name for your own")
    module = _imported(source)
    found: Any = module
    for part in name.split("."):
        if not hasattr(found, part):
            bots = [key for key, value in vars(module).items() if value is not Bot and isinstance(value, Bot)]
            others = f"; it has {', '.join(bots)}" if bots else ""
            raise RulekitError(f"{source} has no {name!r:.80}{others}")
        found = getattr(found, part)
    return bot_from(found, spec, seed)


def bot_from(given: Any, name: str, seed: int | str | None = None) -> Bot:
    """A bot itself, or the one that a class or function makes. Raises `RulekitError`, with this name, if neither."""
    bot: Any = _made(name, given, seed) if callable(given) and not is_bot(given) else given
    if not is_bot(bot):
        raise RulekitError(f"{name} is not a bot: {bot!r:.60} is not an object with a choose(view) method")
    made: Bot = bot
    return made


def is_bot(thing: object) -> bool:
    """Whether something is a bot that is ready to play, as a class of bots is not."""
    return not isinstance(thing, type) and callable(getattr(thing, "choose", None))


def _imported(source: str) -> ModuleType:
    """The module of a plug-in, which is named by its file, or as for `import` from the current folder."""
    path = Path(source)
    if path.suffix == ".py":
        if not path.is_file():
            raise RulekitError(f"there is no file {source}")
        folder = str(path.absolute().parent)
        name = path.stem
    else:
        folder = str(Path.cwd())
        name = source
    # The folder comes first for this import alone. It then stays last, where it can hide no installed package
    # and where unpickling still finds the module.
    sys.path.insert(0, folder)
    importlib.invalidate_caches()
    try:
        module = importlib.import_module(name)
    except (Exception, SystemExit) as error:
        # What is missing may be the module or a package that it is in, or else something that it imports.
        if isinstance(error, ModuleNotFoundError) and f"{name}.".startswith(f"{error.name}."):
            raise RulekitError(f"there is no module {source!r:.80} in the current folder or installed") from None
        raise RulekitError(f"importing {source} failed: {type(error).__name__}: {error}") from error
    finally:
        sys.path.remove(folder)
    if folder not in sys.path:
        sys.path.append(folder)
    own = Path(folder, f"{name}.py")
    if own.is_file() and own.resolve() != Path(getattr(module, "__file__", None) or "").resolve():
        raise RulekitError(f"another module is already called {name}; rename {own.name}")
    return module


def _made(spec: str, factory: Callable[..., object], seed: int | str | None) -> object:
    """What a class or a function makes. It is given the seed if it has a parameter of that name."""
    try:
        seeded = "seed" in inspect.signature(factory).parameters
    except (TypeError, ValueError):
        seeded = False
    try:
        return factory(seed=seed) if seeded else factory()
    except Exception as error:
        given = "a seed" if seeded else "no arguments"
        raise RulekitError(f"calling {spec} with {given} failed: {type(error).__name__}: {error}") from error
