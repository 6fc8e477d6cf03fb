"""Optional packages, and the one line that says how to get a missing one."""

from importlib.util import find_spec

from rulekit.errors import MissingExtra

_MODULES = {
    "fast": ("numba",),
    "web": ("fastapi", "uvicorn", "websockets", "segno"),
    "rl": ("gymnasium", "pettingzoo"),
    "openspiel": ("pyspiel", "open_spiel"),
    "cluster": ("distributed",),
}


def installed(extra: str) -> bool:
    """Whether every package of an extra is there. Imports none of them."""
    return all(find_spec(module) is not None for module in _MODULES[extra])


def require(extra: str, feature: str) -> None:
    """Raise `MissingExtra`, naming the feature that needs it, unless the extra is installed."""
    if not installed(extra):
        raise MissingExtra(f'{feature} needs the [{extra}] extra: in the rulekit folder, run pip install ".[{extra}]"')
