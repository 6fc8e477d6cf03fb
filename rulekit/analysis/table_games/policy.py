"""The best choice in every position of a table game, as one table that the bots and the kernel share."""

import json
import threading
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rulekit.analysis.table_games.cache import Arrays, Results
from rulekit.analysis.table_games.edges import solve_watched
from rulekit.analysis.table_games.effort import Effort
from rulekit.analysis.table_games.judging import Judging
from rulekit.analysis.table_games.purse import Purse
from rulekit.analysis.table_games.solver import Decision
from rulekit.analysis.table_games.spots import mixed
from rulekit.rules.variant import Variant

_NAME = "policy"
_solving = threading.Lock()


class Page(NamedTuple):
    """The part of a policy for one step and one purse."""

    number: int
    """What is added to the scrambled key of a position, to find its entry."""
    need: int
    """As in a `Decision`."""
    usual: int
    """The choice of a position that has no entry."""


class Policy:
    """
    The strategy whose edge `house_edge` gives. It takes no notice of the other seats' cards.

    At a turn, a position's entry holds a choice. At a draw it holds the number of cards to discard, and there is a
    second entry, whose key has that of what the best discard leaves added to it.
    """

    keys: NDArray[np.uint64]
    """The keys of the entries, in order."""
    choices: NDArray[np.uint8]
    """What each holds."""

    def __init__(self, arrays: Arrays) -> None:
        self.keys, self.choices = arrays["keys"], arrays["choices"]
        self._pages = {name: Page(*page) for name, page in json.loads(str(arrays["pages"])).items()}

    def page(self, at: int, purse: Purse) -> Page | None:
        """The page for a step and a purse; None if best play never comes there."""
        return self._pages.get(_page_name(at, purse))

    def look_up(self, page: Page, keys: NDArray[np.uint64], left: NDArray[np.uint64] | None = None) -> list[int]:
        """The choices for some positions; or at a draw, for each thing that may be `left`, 1 if it is the best."""
        wanted = _entries(page.number, keys, left)
        places = np.searchsorted(self.keys, wanted).tolist()
        found = [at < len(self.keys) and self.keys[at] == key for at, key in zip(places, wanted, strict=True)]
        return [int(self.choices[at]) if has else page.usual for at, has in zip(places, found, strict=True)]


def known_policy(variant: Variant) -> Policy | None:
    """A variant's policy, if it has been worked out before."""
    return variant.derived(policy) if variant.derived(Results).find(_NAME) else None


def policy(variant: Variant, *, quick: bool = False) -> Policy:
    """A variant's policy. Raises `TooLarge`; with `quick`, as `TooSlow` if it would take long."""
    results = variant.derived(Results)
    # A worker's threads all ask at once, and each solve takes its own memory.
    with _solving:
        if not (arrays := results.find(_NAME)):
            solve_watched(variant, effort := Effort(quick=quick), recorder := _Recorder())
            arrays = results.keep(_NAME, recorder.arrays(), effort)
    return Policy(arrays)


class _Recorder:
    def __init__(self) -> None:
        self._pages: dict[str, Page] = {}
        self._keys, self._choices = [np.zeros(0, np.uint64)], [np.zeros(0, np.uint8)]

    def __call__(self, decision: Decision, _: Judging) -> None:
        best, left = decision.best.astype(np.uint8), decision.left
        first = Page(len(self._pages), decision.need, int(np.bincount(best).argmax()) if left is None else 0)
        page = self._pages.setdefault(_page_name(decision.at, decision.purse), first)
        rows = np.flatnonzero(best != page.usual)
        self._keys.append(_entries(page.number, decision.spots.rows(rows).keys()))
        self._choices.append(best[rows])
        if left is not None:
            self._keys.append(_entries(page.number, decision.spots.keys(), left))
            self._choices.append(np.ones(len(left), np.uint8))

    def arrays(self) -> Arrays:
        keys, choices = np.concatenate(self._keys), np.concatenate(self._choices)
        order = np.argsort(keys)
        return {"keys": keys[order], "choices": choices[order], "pages": np.array(json.dumps(self._pages))}


def _entries(page: int, keys: NDArray[np.uint64], left: NDArray[np.uint64] | None = None) -> NDArray[np.uint64]:
    return mixed(keys) + np.uint64(page) + (np.uint64(0) if left is None else left)


def _page_name(at: int, purse: Purse) -> str:
    return json.dumps([at, purse.stakes, purse.raised], default=str)
