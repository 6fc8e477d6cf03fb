"""Which display each kind of object has."""

from html import escape


def html_of(shown: object) -> str:
    """An object's own text, as HTML."""
    return f"<pre>{escape(str(shown))}</pre>"
