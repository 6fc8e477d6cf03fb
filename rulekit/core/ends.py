"""How a step ends. This is never compiled, so mypyc leaves the check of a `Next` to the loop, which names the step."""

from enum import Enum


class End(Enum):
    """The ways in which a step ends."""

    STEP = "step"
    """See `DONE`."""
    ROUND = "round"
    """See `END_ROUND`."""
