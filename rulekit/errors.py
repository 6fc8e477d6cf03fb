"""The errors that rulekit raises for bad input. Each one names its cause."""

from collections.abc import Iterable
from dataclasses import dataclass


class RulekitError(ValueError):
    """Input that rulekit cannot use. Every error of the library is one of these."""


class IllegalAction(RulekitError):
    """An action that the rules do not allow now. The message says what is allowed, and nothing has changed."""


class CardError(RulekitError):
    """Cards that cannot be read, or that the deck does not hold."""


class MissingExtra(RulekitError, ImportError):
    """A feature whose optional packages are not installed. The message says how to install them."""


@dataclass(frozen=True)
class Problem:
    """One thing wrong with a variant file."""

    file: str
    """The file's path, or a label for text that came from no file."""
    line: int | None
    """The line, from 1, where there is one."""
    message: str
    """The cause and, where it is known, what to write instead."""

    def __str__(self) -> str:
        return f"{self.file}: {self.message}" if self.line is None else f"{self.file}:{self.line}: {self.message}"


class VariantError(RulekitError):
    """A variant that cannot be loaded."""

    problems: tuple[Problem, ...]
    """Everything that is wrong with it, in file order."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))
