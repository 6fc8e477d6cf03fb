"""The random numbers of a game."""

import os
import struct
from hashlib import blake2b
from numbers import Integral
from typing import TypeVar

from mypy_extensions import mypyc_attr

from rulekit.errors import RulekitError

_T = TypeVar("_T")
_WORDS = struct.Struct("<8Q").unpack


def seed_bytes(seed: object) -> bytes:
    """A caller's seed as a key. A number and its text are the same seed. Raises `RulekitError` for anything else."""
    if type(seed) is int:
        return b"%d" % seed
    if not isinstance(seed, (int, str, Integral)):
        raise RulekitError(f"a seed is a whole number or a text, not {seed!r:.60}")
    return str(seed if isinstance(seed, str) else int(seed)).encode(errors="replace")


@mypyc_attr(serializable=True, acyclic=True)
class Stream:
    """
    A stream of random numbers: BLAKE2b of a seed and a counter.

    Unlike `random.Random` it costs almost nothing to start or copy, it gives the same numbers in every version of
    Python, and the cards already seen say nothing about those to come.
    """

    __slots__ = ("_block", "_key", "_unused", "_words")

    def __init__(self, seed: object = None) -> None:
        self._key = os.urandom(32) if seed is None else seed_bytes(seed)
        self._block = 0
        self._unused = 0
        self._words: tuple[int, ...] = ()

    def below(self, limit: int) -> int:
        """A number from 0 up to `limit`, which is left out. The bias is under `limit` in 2**64."""
        if not self._unused:
            self._words = self._next_block()
            self._unused = 8
        self._unused -= 1
        return self._words[self._unused] % limit

    def take(self, pile: list[_T], count: int) -> list[_T]:
        """Remove and return so many items at random, or all that there are."""
        taken: list[_T] = []
        while pile and len(taken) < count:
            at = self.below(len(pile))
            taken.append(pile[at])
            pile[at] = pile[-1]
            pile.pop()
        return taken

    def choose(self, pile: tuple[_T, ...]) -> tuple[_T, ...]:
        """One or more independent draws: as many as there are random numbers to hand."""
        if self._unused:
            return (pile[self.below(len(pile))],)
        size = len(pile)
        return tuple([pile[word % size] for word in self._next_block()[::-1]])

    def copy(self) -> "Stream":
        """A stream that goes on with the same numbers."""
        twin = Stream.__new__(Stream)
        twin._key = self._key
        twin._block = self._block
        twin._words = self._words
        twin._unused = self._unused
        return twin

    def place(self) -> tuple[bytes, int, int]:
        """Its key, how many blocks of numbers it has made, and how many of the last block's are still to come."""
        return self._key, self._block, self._unused

    @staticmethod
    def at(key: bytes, block: int, unused: int) -> "Stream":
        """The stream that is at a `place`."""
        stream = Stream.__new__(Stream)
        stream._key = key
        stream._block = block - 1
        stream._words = stream._next_block()
        stream._unused = unused
        return stream

    def _next_block(self) -> tuple[int, ...]:
        self._block += 1
        return _WORDS(blake2b(b"%d:%b" % (self._block, self._key)).digest())
