"""Setting attributes from outside the file: `changes=` and `--set`."""

import sys
from collections.abc import Mapping
from decimal import Decimal
from numbers import Number

from rulekit.errors import RulekitError
from rulekit.format.addresses import Addresses
from rulekit.format.schema import Element
from rulekit.rules import limits
from rulekit.rules.numbers import Range, exact, number_text
from rulekit.rules.report import Report
from rulekit.rules.words import quoted, suggestion


def apply_changes(
    changes: Mapping[str, object], addresses: Addresses, report: Report, known: Mapping[str, Element]
) -> None:
    """Set each `ELEMENT.ATTRIBUTE` to its value, or for None leave it out. It is then checked like any other."""
    if not isinstance(changes, Mapping):
        raise RulekitError(f'changes are a dict, such as {{"dealer.stands-on": 16}}, not {changes!r:.60}')
    for key, value in changes.items():
        if report.full:
            return
        try:
            _change(str(key), value, addresses, known)
        except RulekitError as error:
            report.at_line(None, f"cannot {'unset' if value is None else 'set'} {quoted(str(key))}: {error}")


def _change(key: str, value: object, addresses: Addresses, known: Mapping[str, Element]) -> None:
    address, _, attribute = (part.strip() for part in key.rpartition("."))
    if not address or not attribute:
        raise RulekitError("write ELEMENT.ATTRIBUTE, such as `dealer.stands-on`")
    attribute = attribute.lower()
    takers = {tag for tag, element in known.items() if attribute in element.attributes}
    if value is not None:
        text = _text(value)
        changed = addresses.find_or_create(address, takers)
        changed.attributes[attribute] = text
        changed.changes[attribute] = f"{key}={text}"
        return
    node = addresses.find(address, takers)
    tag = node.tag if node else address.lower()
    if node and attribute in node.attributes:
        del node.attributes[attribute]
        node.changes[attribute] = f"{key}=None"
    elif tag not in takers:
        raise RulekitError(f"`<{tag}>` has no such attribute; {suggestion(attribute, known[tag].attributes)}")


def _text(value: object) -> str:
    value = _without_numpy(value)
    if isinstance(value, list | tuple):
        return " ".join(map(_item, value[: limits.LIST_LENGTH + 1]))
    return _item(value)


def _without_numpy(value: object) -> object:
    """A NumPy bool as Python's, and a row of an array as a list. NumPy's numbers need nothing."""
    # It is slow to import, and no value can be its own unless the caller has imported it.
    numpy = sys.modules.get("numpy")
    if numpy and isinstance(value, numpy.bool_):
        return bool(value)
    if numpy and isinstance(value, numpy.ndarray) and value.ndim == 1:
        return list(value)
    return value


def _item(value: object) -> str:
    value = _without_numpy(value)
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str | Range):
        return str(value)[: limits.FILE_BYTES]
    if not isinstance(value, Number | Decimal):
        raise RulekitError(f"a value is a text, a number, a bool, a list of them or None, not {type(value).__name__}")
    number = exact(value)
    if max(abs(number.numerator), number.denominator) >= 10 ** (limits.DIGITS + limits.DECIMALS):
        raise RulekitError(f"a number may have at most {limits.DIGITS} digits, and {limits.DECIMALS} after the point")
    return number_text(number)
