"""The executors that rulekit starts itself: local processes, and a client of a Dask cluster."""

import atexit
import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing.context import SpawnContext, SpawnProcess
from types import ModuleType
from typing import Any

from rulekit import extras
from rulekit.errors import RulekitError

_PATIENCE = 10
_STARTING = threading.Lock()


@contextmanager
def local_processes(workers: int, *, kernel_only: bool = False) -> Iterator[Executor]:
    """
    Processes that leave Ctrl-C to their parent, and end with the block, whatever they are doing.

    @param workers How many.
    @param kernel_only Whether they run none of the user's code, and so have nothing to tidy up when they end.
    @return The executor.
    """
    context = _Context()
    pool = ProcessPoolExecutor(workers, context, _prepare, (kernel_only,))
    try:
        yield pool
    except BaseException:
        with uninterrupted():
            for process in context.started:
                if process.pid is not None:
                    process.kill()
            pool.shutdown()
        raise
    pool.shutdown()


@contextmanager
def dask_cluster(address: str) -> Iterator[tuple[Executor, int]]:
    """An executor on the cluster whose scheduler is at an address, and how many tasks that runs at once."""
    extras.require("cluster", "A scheduler")
    import distributed

    dask: Any = distributed
    try:
        client = dask.Client(address.strip(), timeout=_PATIENCE, set_as_default=False)
    except (OSError, ValueError) as error:
        raise RulekitError(f"no Dask scheduler answers at {address!r:.100}: {error}") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=_PATIENCE)
        except TimeoutError:
            raise RulekitError(f"the Dask scheduler at {address} has no workers") from None
        yield client.get_executor(pure=False), sum(client.nthreads().values())


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Put off a Ctrl-C until the end of the block."""
    if threading.current_thread() is not threading.main_thread() or not callable(signal.getsignal(signal.SIGINT)):
        yield
        return
    pressed = []
    theirs = signal.signal(signal.SIGINT, lambda *_: pressed.append(True))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, theirs)
    if pressed:
        signal.raise_signal(signal.SIGINT)


class _Worker(SpawnProcess):
    def start(self) -> None:
        # A spawned process first runs its parent's script again, which with no main guard would start a simulation
        # of its own. It is shown an empty script; what it needs from the real one is pickled by value.
        with _STARTING, _deaf():
            script, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
            try:
                super().start()
            finally:
                sys.modules["__main__"] = script


class _Context(SpawnContext):
    def __init__(self) -> None:
        self.started: list[_Worker] = []

    def Process(self, *arguments: Any, **named: Any) -> _Worker:  # type: ignore[override]
        self.started.append(_Worker(*arguments, **named))
        return self.started[-1]


@contextmanager
def _deaf() -> Iterator[None]:
    # A child inherits the mask, so not even a Ctrl-C while it starts up makes it print a traceback.
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    theirs = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, theirs)


def _prepare(kernel_only: bool) -> None:
    if kernel_only:
        # Numba makes objects by the hundred thousand. Scanning them, and freeing them at exit, takes half a second.
        gc.set_threshold(200_000)
        atexit.register(os._exit, 0)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
