"""The kernel's tables for a run, from the disk cache where they are there."""

import io
import json
from dataclasses import replace
from fractions import Fraction

import numpy as np

from rulekit.cache import Entry
from rulekit.casino.blackjack.kernel.dealing import ENDLESS_SHOE
from rulekit.casino.blackjack.kernel.player_graph import LONGEST_HAND
from rulekit.casino.blackjack.kernel.tables import TotalsTables, build_tables
from rulekit.casino.blackjack.policy import strategy
from rulekit.casino.counting.playbook import Playbook
from rulekit.casino.results import TooLarge
from rulekit.rules.base import spelled_out
from rulekit.rules.numbers import whole
from rulekit.rules.variant import Variant
from rulekit.runs.failures import NoKernel
from rulekit.runs.plan import Plan


def fitting_tables(plan: Plan, book: Playbook | None = None) -> TotalsTables:
    """The tables of a plan, or of a counter. Raises `NoKernel` if there are none that the kernel can follow."""
    try:
        tables = cached_tables(plan.variant, book) if book else plan.variant.derived(cached_tables)
    except TooLarge as error:
        raise NoKernel(f"the strategy cannot be calculated: {error}") from None
    # The longest round must fit well within the array that stands for an unlimited deck.
    hands_with_the_dealer = len(plan.players) * tables.most_hands + 1
    if hands_with_the_dealer * LONGEST_HAND > ENDLESS_SHOE // 2:
        raise NoKernel("the file allows too many hands for the kernel")
    return tables


def cached_tables(variant: Variant, book: Playbook | None = None) -> TotalsTables:
    """A variant's tables, from the disk if they are there. With no book, use it through `variant.derived`."""
    key = spelled_out(variant)
    if book:
        # Of a playbook, only the bet and the plays go into the tables.
        key += f" {book.step} {[replace(index, gain=0) for index in book.indices]}"
    entry = Entry("tables", key)
    stored = entry.read()
    if stored is not None:
        return _from_archive(stored)
    tables = build_tables(variant, strategy(variant), book)
    entry.write(_to_archive(tables))
    return tables


def _to_archive(tables: TotalsTables) -> bytes:
    """A NumPy archive of the arrays, with all the other fields as one text of JSON."""
    fields = tables._asdict()
    others = {name: value for name, value in fields.items() if not isinstance(value, np.ndarray)}
    arrays = {name: value for name, value in fields.items() if name not in others}
    archive = io.BytesIO()
    np.savez_compressed(archive, others=json.dumps(others, default=str), **arrays)
    return archive.getvalue()


def _from_archive(archive: bytes) -> TotalsTables:
    with np.load(io.BytesIO(archive), allow_pickle=False) as stored:
        arrays = dict(stored)
    others = json.loads(str(arrays.pop("others")))
    others["unit"] = whole(Fraction(others["unit"]))
    others["wager"] = whole(Fraction(others["wager"]))
    others["outcomes"] = tuple(map(tuple, others["outcomes"]))
    return TotalsTables(**arrays, **others)
