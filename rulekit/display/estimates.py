"""Estimates and chances as text, with no more digits than they deserve."""

import math


def estimate_text(mean: float, error: float | None, sign: str) -> tuple[str, str]:
    """A mean and its error. The error is given to two digits, and the mean to the same place."""
    places = max(0, 1 - math.floor(math.log10(error))) if error else 2
    return f"{mean:{sign},.{places}f}", "unknown" if error is None else f"{error:,.{places}f}"


def rate_text(rate: float) -> str:
    """How often something happened."""
    return f"{rate:.2%}" if rate >= 0.00005 else "<0.01%"


def chance_text(chance: float, places: int = 2) -> str:
    """A chance as a percentage. A long shot is never rounded into a certainty."""
    step = 10.0 ** -(places + 2)
    if 0 < chance < step:
        return f"<{step:.{places}%}"
    return f">{1 - step:.{places}%}" if 1 - step < chance < 1 else f"{chance:.{places}%}"


def with_error(mean: float, error: float | None, sign: str = "", unit: str = "") -> str:
    """An estimate as one text, such as `+0.125 ± 0.013`."""
    mean_text, error_text = estimate_text(mean, error, sign)
    if error is None:
        return f"{mean_text}{unit} (error unknown)"
    return f"{mean_text}{unit} ± {error_text}{unit}"


def percent_with_error(mean: float, error: float | None, sign: str = "") -> str:
    """An estimate of a part of 1, such as `0.53% ± 0.11%`."""
    return with_error(100 * mean, None if error is None else 100 * error, sign, "%")


def edge_text(edge: float, error: float, *, exact: bool, estimated: bool) -> str:
    """A house edge, and whether it is exact, an estimate, or calculated with something left out."""
    if estimated:
        return f"{percent_with_error(edge, error)}, an estimate"
    return f"{edge:.4%}, {'exact' if exact else 'not exact'}"
