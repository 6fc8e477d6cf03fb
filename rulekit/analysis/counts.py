"""The numbers of deals, rounds and workers that a caller asks for."""

from numbers import Integral

from rulekit.errors import RulekitError

MOST_WORKERS = 1024
"""The most threads or processes that may be asked for."""


def checked_count(name: str, value: object, most: int) -> int:
    """A caller's count. Raises `RulekitError`, with its name, unless it is a whole number from 1 to `most`."""
    # 1e6 is how people write a million.
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, Integral) or not 1 <= int(value) <= most:
        raise RulekitError(f"{name} is a whole number from 1 to {most:,}, not {value!r:.40}")
    return int(value)
