"""
The one way in which a low package calls a higher one.

A view prints as the table, and a variant can be changed, though the words and the reader lie in higher packages. Such
a method calls a function here, which imports what it needs only when it is called. The import checks exempt this module
and no other, so it holds nothing but these calls.
"""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rulekit.engine.view import View
    from rulekit.rules.variant import Variant


def changed_variant(
    variant: "Variant",
    changes: Mapping[str, object] | None,
    add: Mapping[str, str] | None,
    remove: Iterable[str] | None,
) -> "Variant":
    """A variant with some rules set, added and removed, and checked like a file."""
    from rulekit.format.variation import variation

    return variation(variant, changes, add, remove)


def view_as_text(view: "View", names: object) -> str:
    """The table in plain text, with a name for each seat if those are given."""
    from rulekit.display.plain_view import plain_view

    return plain_view(view, names)


def as_html(shown: object) -> str:
    """The HTML by which a notebook shows a variant, a view or a result."""
    from rulekit.notebook.displays import html_of

    return html_of(shown)
