"""The executors that rulekit starts itself: local processes, and a client of a Dask cluster."""

import atexit
import gc
import logging
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from typing import Any, NamedTuple

from rulekit import extras
from rulekit.errors import RulekitError

_PATIENCE = 10
_DASK_LOGS = ("tornado.application", "distributed.batched", "distributed.client", "distributed.comm.tcp")
# Windows lets one process wait for only so many others.
_MOST_ON_WINDOWS = 60
# A shell adds the signal's number to this, for a program that one has ended.
_STATUS_OF_A_SIGNAL = 128


class Workers(NamedTuple):
    """Whatever plays the blocks."""

    executor: Executor
    """What takes them."""
    at_once: int
    """How many it plays at a time."""
    check: Callable[[], None] = lambda: None
    """Called now and then during a wait. It raises `RulekitError` if the wait would never end."""


@contextmanager
def local_processes(workers: int, *, kernel_only: bool = False) -> Iterator[Workers]:
    """
    Processes that leave Ctrl-C to their parent, and end with the block, whatever they are doing.

    Unlike those of `multiprocessing`, they do not run the caller's script again, so that needs no main guard.

    @param workers How many.
    @param kernel_only Whether they run none of the user's code, and so have nothing to tidy up when they end.
    @return The workers.
    """
    import loky

    workers = min(workers, _MOST_ON_WINDOWS) if sys.platform == "win32" else workers
    with _sigterm_as_exit(), _awaiting_feeders():
        pool = loky.ProcessPoolExecutor(workers, initializer=_prepare, initargs=(kernel_only, os.getpid()))
        try:
            with uninterrupted(), _ctrl_c_blocked():
                # The first task starts every process.
                pool.submit(int)
            yield Workers(pool, workers)
        except BaseException:
            with uninterrupted():
                pool.shutdown(kill_workers=True)
            raise
        pool.shutdown()


@contextmanager
def _awaiting_feeders() -> Iterator[None]:
    """
    After a block, wait a moment for the threads that fed its queues.

    They free the queues' semaphores. If the program ends halfway through that, loky prints a warning of a leak.
    """
    before = set(threading.enumerate())
    try:
        yield
    finally:
        for thread in set(threading.enumerate()) - before:
            if thread.name == "QueueFeederThread":
                thread.join(timeout=1)


@contextmanager
def dask_cluster(address: str) -> Iterator[Workers]:
    """The workers of the cluster whose scheduler is at an address."""
    extras.require("cluster", "A scheduler")
    import distributed

    dask: Any = distributed
    try:
        client = dask.Client(address.strip(), timeout=_PATIENCE, set_as_default=False)
    except (OSError, ValueError) as error:
        raise RulekitError(f"no Dask scheduler answers at {address!r:.100}: {error}") from error

    def wait_for_a_worker(otherwise: str) -> None:
        try:
            client.wait_for_workers(1, timeout=_PATIENCE)
        except TimeoutError:
            raise RulekitError(f"the Dask scheduler at {address} {otherwise}") from None
        except Exception as error:  # A client that has lost its scheduler fails in several ways.
            raise RulekitError(f"the Dask scheduler at {address} no longer answers: {error}") from error

    try:
        wait_for_a_worker("has no workers")
        threads = sum(client.nthreads().values())
        yield Workers(client.get_executor(pure=False), threads, lambda: wait_for_a_worker("has lost all its workers"))
    finally:
        # A run that ends early leaves results on their way, and Dask logs an error for each that closing cuts off.
        with _unlogged(*_DASK_LOGS):
            client.close()


@contextmanager
def _unlogged(*names: str) -> Iterator[None]:
    def drop(_: logging.LogRecord) -> bool:
        return False

    for name in names:
        logging.getLogger(name).addFilter(drop)
    try:
        yield
    finally:
        for name in names:
            logging.getLogger(name).removeFilter(drop)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Put off a Ctrl-C, or a SIGTERM that Python handles, until the end of the block."""
    with _put_off(signal.SIGTERM), _put_off(signal.SIGINT):
        yield


@contextmanager
def _put_off(number: signal.Signals) -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread() or not callable(signal.getsignal(number)):
        yield
        return
    received = []
    handler = signal.signal(number, lambda *_: received.append(True))
    try:
        yield
    finally:
        signal.signal(number, handler)
    if received:
        signal.raise_signal(number)


@contextmanager
def _sigterm_as_exit() -> Iterator[None]:
    """Have a SIGTERM that would kill this process outright raise `SystemExit`, so that its workers are ended first."""
    if threading.current_thread() is not threading.main_thread() or signal.getsignal(signal.SIGTERM) != signal.SIG_DFL:
        yield
        return

    def leave(number: int, _: object) -> None:
        # `timeout` sends a second one, to the whole process group.
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        sys.exit(_STATUS_OF_A_SIGNAL + number)

    signal.signal(signal.SIGTERM, leave)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)


@contextmanager
def _ctrl_c_blocked() -> Iterator[None]:
    # A child inherits the mask, so not even a Ctrl-C while it starts up makes it print a traceback.
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    # The first child would start this helper, which lifts the mask as it starts.
    resource_tracker.ensure_running()
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _prepare(kernel_only: bool, parent: int) -> None:
    if kernel_only:
        # Numba makes objects by the hundred thousand. Scanning them, and freeing them at exit, takes half a second.
        gc.set_threshold(200_000)
        atexit.register(os._exit, 0)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()


def _end_with(parent: int) -> None:
    import psutil

    # A parent that is killed cannot end its children, so each watches for that itself.
    with suppress(psutil.Error):
        process = psutil.Process(parent)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.5)
    os._exit(1)
