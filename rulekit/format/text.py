"""From the bytes of a file, however an editor saved it, to plain text."""

import codecs
import re
from contextlib import suppress

# UTF-32 comes first because its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)


def decode(data: bytes) -> str:
    """
    The text of a file in UTF-8, UTF-16, UTF-32, the encoding that its XML declaration names, or Windows-1252.

    The bytes count for more than the declaration, which editors leave as it was when they save in another encoding.
    It never raises. The text is as `plain_lines` leaves it.
    """
    return plain_lines(_characters(data))


def plain_lines(text: str) -> str:
    """A text with line feeds for line ends, and with no byte-order mark or end-of-file padding."""
    return text.lstrip("\ufeff").rstrip("\x00\x1a").replace("\r\n", "\n").replace("\r", "\n")


def _characters(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    start = data[:64]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if abs(even - odd) > len(start) / 4:
        return data.decode("utf-16-be" if even > odd else "utf-16-le", "replace")
    data = data.removeprefix(codecs.BOM_UTF8)
    with suppress(UnicodeDecodeError):
        return data.decode("utf-8")
    if declared := re.search(rb"""<\?xml[^>]{0,80}encoding\s*=\s*["']([\w.-]{1,30})""", data[:2000], re.IGNORECASE):
        with suppress(LookupError, ValueError):
            name = codecs.lookup(declared[1].decode()).name
            # Files that say Latin-1 hold Windows' quotes and dashes in practice, and browsers read them so too.
            if name != "iso8859-1" and not name.startswith("utf") and "escape" not in name:
                return data.decode(name)
    return data.decode("cp1252", "replace")
