"""Answers the requests of `earlier.EarlierBot`. It runs with an earlier rulekit, so it keeps to documented names."""

import os
import pickle
import signal
import sys
from functools import lru_cache
from pathlib import Path

import rulekit

_loads = lru_cache(rulekit.loads)
_make_bot = lru_cache(rulekit.make_bot)


def main() -> None:
    """Answer until the input ends."""
    if not Path(rulekit.__file__).is_relative_to(os.environ["PYTHONPATH"]):
        raise SystemExit("that commit has no rulekit of its own")
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    while sys.stdin.buffer.peek():
        try:
            reply = (None, *_answer(*pickle.load(sys.stdin.buffer)))
        except rulekit.RulekitError as error:
            reply = (str(error), None, None)
        pickle.dump(reply, sys.stdout.buffer)
        sys.stdout.buffer.flush()


def _answer(
    bot: tuple[str, str], rules: str, seats: int, seed: str, actions: list[tuple[str, object]]
) -> tuple[tuple[object, ...], tuple[str, object]]:
    """The position that the actions lead to, and the bot's choice there."""
    game = rulekit.Game(_loads(rules), seats, seed=seed)
    for action in actions:
        game.act(*action)
    view = game.view(game.to_act)
    name, argument = _make_bot(*bot).choose(view)
    if isinstance(argument, tuple | list):
        argument = tuple(map(str, argument))
    return (view.seat, tuple(map(str, view.seats[view.seat].cards)), view.payoffs), (name, argument)


if __name__ == "__main__":
    main()
