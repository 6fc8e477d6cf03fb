"""Handing blocks to an executor, and taking their totals back in order."""

import pickle
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from functools import lru_cache
from typing import TypeAlias

from rulekit.errors import RulekitError
from rulekit.simulation.plan import Block
from rulekit.simulation.totals import Totals
from rulekit.simulation.workers import uninterrupted

Job: TypeAlias = Callable[[Block], Totals]
"""Plays any block of one run."""

Collect: TypeAlias = Callable[[Totals], None]
"""Takes each block's totals, in the order of the blocks."""

_AHEAD = 4
_WORTH_WORKERS = 2.0


def play_here(job: Job, blocks: Iterator[Block], collect: Collect, deals: int | None = None) -> None:
    """Play blocks in this process. Given the run's `deals`, stop once the rest proves worth starting workers for."""
    for block in blocks:
        start = time.perf_counter()
        collect(job(block))
        left = 0 if deals is None else deals - block.first - block.deals
        # The first block says little, since it also builds the bots' tables.
        if block.first and (time.perf_counter() - start) / block.deals * left > _WORTH_WORKERS:
            return


def packed(job: Job) -> bytes:
    """A job as bytes that another process can play. Raises `RulekitError` if a bot's class cannot be pickled."""
    import cloudpickle

    try:
        return bytes(cloudpickle.dumps(job))
    except Exception as error:  # Pickling runs the user's own code.
        raise RulekitError(f"a bot cannot be sent to other processes ({type(error).__name__}: {error})") from error


def play_on(
    executor: Executor, workers: int, job: bytes, blocks: Iterator[Block], collect: Collect, *, cancel: bool = True
) -> None:
    """
    Play blocks on an executor. Only a few are out at a time, so memory does not grow with the run.

    If the run ends early, those are cancelled. A pool whose processes are about to be killed needs `cancel` off:
    before Python 3.12 it may print a traceback for each cancelled future.
    """
    out: deque[Future[Totals]] = deque()
    try:
        for block in blocks:
            with uninterrupted():
                out.append(_submitted(executor, job, block))
            if len(out) >= _AHEAD * workers:
                collect(_result(out.popleft()))
        while out:
            collect(_result(out.popleft()))
    finally:
        while cancel and out:
            out.pop().cancel()


def play_packed(job: bytes, block: Block) -> Totals:
    """What a worker runs."""
    return _unpacked(job)(block)


# A worker keeps the job, and with it the tables that hang on its variant, from one block to the next.
@lru_cache(maxsize=2)
def _unpacked(job: bytes) -> Job:
    try:
        unpacked: Job = pickle.loads(job)
    except (ImportError, AttributeError) as error:
        raise RulekitError(f"a worker lacks the same rulekit or bots as this process: {error}") from None
    return unpacked


def _submitted(executor: Executor, job: bytes, block: Block) -> Future[Totals]:
    try:
        return executor.submit(play_packed, job, block)
    except BrokenExecutor as error:
        raise _lost(error) from error
    except RuntimeError as error:
        raise RulekitError(f"the executor takes no work: {error}") from error


def _result(future: Future[Totals]) -> Totals:
    try:
        return future.result()
    except RulekitError:
        raise
    except Exception as error:  # Each kind of executor has errors of its own.
        raise _lost(error) from error


def _lost(error: BaseException) -> RulekitError:
    return RulekitError(f"a worker stopped before its rounds were played ({type(error).__name__}: {error})")
