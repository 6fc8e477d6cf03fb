"""A variant that is already loaded, with some of its rules changed."""

from collections.abc import Iterable, Mapping

from rulekit.errors import VariantError
from rulekit.format.addresses import Addresses
from rulekit.format.load import parsed, read_tree
from rulekit.format.write import dumps
from rulekit.rules.report import Report
from rulekit.rules.variant import Variant
from rulekit.rules.words import quoted


def variation(
    variant: Variant, changes: Mapping[str, object] | None, add: Mapping[str, str] | None, remove: Iterable[str] | None
) -> Variant:
    """What `Variant.changed` gives. The rules are written as a file, which is then changed and read like any other."""
    written = dumps(variant)
    root, report, text = parsed(written, variant.title, most=len(written))
    if root is None:
        raise VariantError(report.problems())
    # The caller never saw that file, so a problem names its element, and no line.
    for node, address in Addresses(root).of_each().items():
        node.line = None
        node.path = None
        if node is not root:
            node.origin = f"in {quoted(address)}"
    return read_tree(root, Report(variant.title), text, changes, add, remove).variant
