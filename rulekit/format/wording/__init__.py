"""The words for each kind of step, and the phrases that they share."""

from collections.abc import Iterable

from rulekit.format.report import listed
from rulekit.rules.base import Rule
from rulekit.rules.numbers import Range, number_text


def range_text(span: Range) -> str:
    """A range in words: `3`, `9 to 11` or `6 or more`."""
    low = number_text(span.low)
    if span.high is None:
        return f"{low} or more"
    return low if span.high == span.low else f"{low} to {number_text(span.high)}"


def cards_text(names: Iterable[str], last: str | None = None) -> str:
    """Ranks or cards with `10` for `T`: in a row, or as in a sentence with `last` before the final one."""
    words = ["10" + name[1:] if name[0] == "T" and len(name) <= 2 else name for name in names]
    return listed(words, last) if last else " ".join(words)


def titled(rule: Rule, sentence: str) -> str:
    """A sentence about a rule, after the rule's name if it has one."""
    return f"{rule.name[0].upper()}{rule.name[1:]}: {sentence[0].lower()}{sentence[1:]}" if rule.name else sentence
