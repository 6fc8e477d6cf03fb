"""Which build of the engine is running."""

from types import FunctionType
from typing import Final

from rulekit.core.loop import follow

BUILD: Final = "plain" if isinstance(follow, FunctionType) else "compiled"
"""`compiled` if the engine was compiled by mypyc, and `plain` if it runs as Python."""
