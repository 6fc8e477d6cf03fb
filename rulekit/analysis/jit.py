"""
The one door to Numba, which compiles the kernels of the tuned path.

Importing this module does not import Numba; using one of its decorators does. So keep kernels in a module of their
own, and import that module only once `ready()` is true. Numba notices a change only in the file that holds a kernel,
so a kernel and everything that it calls belong in one file.
"""

import os
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar, cast

from rulekit import extras, paths

SWITCH = "RULEKIT_NO_FAST"
"""The environment variable that, set to anything but `0` or nothing, turns the tuned path off."""

_F = TypeVar("_F", bound=Callable[..., Any])
_SETTING = threading.Lock()


def enabled() -> bool:
    """Whether Numba is installed and not switched off. Imports nothing."""
    return os.environ.get(SWITCH, "") in ("", "0") and extras.installed("fast")


def ready() -> bool:
    """Whether kernels can run. Imports Numba, which may be installed and yet refuse the NumPy beside it."""
    return enabled() and _imports()


def cores() -> int:
    """How many cores this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def kernel(function: _F) -> _F:
    """
    Compile a function when it is first called, and keep the machine code under `paths.cache()`.

    It runs without the GIL, so threads that call it use all cores. Integer division by zero is not checked. A cache
    that is damaged or cannot be written costs only the time to compile.
    """
    import numba

    compiled: Any = numba.njit(nogil=True, error_model="numpy")(function)
    if compiled is not function:  # NUMBA_DISABLE_JIT hands the function back as it is.
        # Numba reads the folder from a global setting, which other users of Numba in this process must get back.
        config: Any = numba.config
        with _SETTING, suppress(RuntimeError, OSError):
            theirs, config.CACHE_DIR = config.CACHE_DIR, str(paths.cache() / "kernels")
            try:
                disk = _forgiving_cache()(function)
                # Where that folder cannot be written, Numba picks another, such as the install's own.
                if disk.cache_path.startswith(config.CACHE_DIR):
                    compiled._cache = disk
            finally:
                config.CACHE_DIR = theirs
    return cast(_F, compiled)


def inner(function: _F) -> _F:
    """
    Compile a function that only kernels call, and that makes no arrays.

    It counts no references to the arrays that it is lent, so it compiles sooner and slices them at no cost.
    """
    import numba

    options: dict[str, Any] = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "_nrt": False}
    return cast(_F, numba.njit(error_model="numpy", **options)(function))


def inline(function: _F) -> _F:
    """Compile a small function into the kernels that call it."""
    import numba

    return cast(_F, numba.njit(nogil=True, error_model="numpy", inline="always")(function))


@cache
def _imports() -> bool:
    try:
        import numba  # noqa: F401
    except (ImportError, OSError):
        return False
    return True


@cache
def _forgiving_cache() -> Any:
    from numba.core.caching import FunctionCache

    strict: Any = FunctionCache

    class _Cache(strict):  # type: ignore[misc]
        def load_overload(self, sig: object, target_context: object) -> Any:
            try:
                return super().load_overload(sig, target_context)
            except Exception:  # Unpickling a damaged file can raise anything.
                with suppress(OSError):
                    self.flush()
                return None

        def save_overload(self, sig: object, data: object) -> None:
            with suppress(Exception):
                super().save_overload(sig, data)

    return _Cache
