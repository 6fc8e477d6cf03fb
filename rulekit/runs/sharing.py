"""Who plays a run's blocks: a kernel or the engine, in this process, in a worker pool or on a cluster."""

import multiprocessing
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager, suppress
from itertools import chain, islice
from typing import Any, NamedTuple, Protocol, Self, TypeAlias, TypeVar

from rulekit.compute import jit
from rulekit.compute.counts import MOST_WORKERS, checked_count
from rulekit.errors import RulekitError, require_kind
from rulekit.runs.dispatch import Collect, Job, packed, play_here, play_on
from rulekit.runs.failures import NoKernel
from rulekit.runs.plan import Block, Plan
from rulekit.runs.workers import Workers, dask_cluster, local_processes, uninterrupted

PlayBlocks: TypeAlias = Callable[[Job[Any], Iterator[Block], Collect[Any]], None]
"""Plays some blocks of a job, and hands each result to a function, in the order of the blocks."""

_KERNEL_HANDS_WORTH_WORKERS = 50_000_000


class _Sums(Protocol):
    rounds: int

    def merge(self, block: Self) -> None: ...


_S = TypeVar("_S", bound=_Sums)


class RunOptions(NamedTuple):
    """The arguments of `simulate` that say how a run is to be played, and not what."""

    workers: int | None
    """How many processes play; None to leave that to the length of the run."""
    executor: Executor | None
    """An executor that plays in place of local processes."""
    scheduler: str | None
    """The address of a Dask scheduler whose cluster plays."""
    engine: bool
    """Whether the engine plays even where a kernel could."""
    progress: Callable[[int], object] | None
    """Called now and then with the number of rounds played."""


def checked_options(
    workers: int | None,
    executor: Executor | None,
    scheduler: str | None,
    engine: bool,
    progress: Callable[[int], object] | None,
) -> RunOptions:
    """A caller's `RunOptions`. Raises `RulekitError` if they make no sense."""
    if workers is not None:
        workers = checked_count("workers", workers, MOST_WORKERS)
    if executor is not None and scheduler is not None:
        raise RulekitError("give an executor or a scheduler, not both")
    if executor is not None and not hasattr(executor, "submit"):
        raise RulekitError(f"an executor is a concurrent.futures.Executor, not {executor!r:.60}")
    if progress is not None and not callable(progress):
        raise RulekitError(f"progress is a function of the rounds played, not {progress!r:.60}")
    require_kind(scheduler, str | None, "a scheduler is given by its address, such as tcp://127.0.0.1:8786")
    return RunOptions(workers, executor, scheduler, engine, progress)


def play_plan(
    plan: Plan,
    options: RunOptions,
    kernel_job: Callable[[], Job[_S]],
    engine_job: Callable[[], Job[_S]],
    empty: Callable[[], _S],
) -> tuple[_S, str, str, tuple[str, ...]]:
    """
    Play a plan until it ends, or until Ctrl-C.

    @param plan What is played.
    @param options How it is played.
    @param kernel_job Makes the kernel's job. It, or that job, may raise `NoKernel`.
    @param engine_job Makes the engine's job.
    @param empty Makes the totals of no rounds.
    @return The totals, the path (`tuned` or `engine`), the reason for that path, and any notes.
    """
    totals = empty()
    notes: list[str] = []

    def collect(block: _S) -> None:
        with uninterrupted():
            totals.merge(block)
        if options.progress:
            options.progress(totals.rounds)

    path = "tuned"
    reason = "a compiled kernel, over tables built from the rules"
    with suppress(KeyboardInterrupt):
        try:
            if options.engine:
                raise NoKernel("the engine was asked for")
            _share_out(plan, options, kernel_job(), collect, notes, by_kernel=True)
        except NoKernel as refusal:
            path = "engine"
            reason = str(refusal)
            totals = empty()
        # Not in the handler above, or a bot's error would seem to have come from it.
        if path == "engine":
            _share_out(plan, options, engine_job(), collect, notes, by_kernel=False)
    return totals, path, reason, tuple(dict.fromkeys(notes))


@contextmanager
def worker_pool(workers: int | None) -> Iterator[PlayBlocks]:
    """
    Local processes that stay for several jobs: so many, or by default one for each core.

    A process that is itself somebody's worker plays alone, since the cores are shared out already and it may not be
    allowed children. So does one whose job cannot be sent, as with a step from outside that holds an open file.
    """
    count = workers or jit.cores()
    if count == 1 or multiprocessing.parent_process():
        yield play_here
        return
    with local_processes(count) as pool:

        def play_blocks(job: Job[Any], blocks: Iterator[Block], collect: Collect[Any]) -> None:
            try:
                parcel = packed(job)
            except RulekitError:
                play_here(job, blocks, collect)
            else:
                play_on(pool, parcel, blocks, collect, cancel=False)

        yield play_blocks


def _share_out(
    plan: Plan, options: RunOptions, job: Job[_S], collect: Collect[_S], notes: list[str], *, by_kernel: bool
) -> None:
    """Play all of a plan's blocks where the options say, and add a note if that cannot be done."""
    blocks = plan.blocks(by_kernel)
    count = options.workers or jit.cores()
    staying = [player.name for player in plan.players if not player.travels]
    if staying:
        if options.executor is not None or options.scheduler is not None or (options.workers or 1) > 1:
            notes.append(
                f"{staying[0]} is a ready-made bot, so this process played every round;"
                " give its class, or a function that makes it"
            )
        play_here(job, blocks, collect)
    elif options.executor is not None:
        play_on(Workers(options.executor, count), packed(job), blocks, collect)
    elif options.scheduler is not None:
        with dask_cluster(options.scheduler) as cluster:
            play_on(cluster, packed(job), blocks, collect, cancel=False)
    elif count == 1:
        play_here(job, blocks, collect)
    else:
        # Unless workers were asked for, none is started for a run that would be over by the time that they are ready.
        if options.workers is None and not by_kernel:
            play_here(job, blocks, collect, plan.deals)
        elif options.workers is None and plan.deals * len(plan.players) < _KERNEL_HANDS_WORTH_WORKERS:
            play_here(job, blocks, collect)
        _play_the_rest(job, blocks, collect, notes, count, by_kernel=by_kernel)


def _play_the_rest(
    job: Job[_S], blocks: Iterator[Block], collect: Collect[_S], notes: list[str], count: int, *, by_kernel: bool
) -> None:
    """Play any blocks that are left on local processes: so many, or one for each block if that is fewer."""
    first = list(islice(blocks, count))
    if not first:
        return
    blocks = chain(first, blocks)
    try:
        parcel = packed(job)
    except RulekitError as error:
        notes.append(f"{error}, so this process played every round")
        play_here(job, blocks, collect)
    else:
        with local_processes(len(first), kernel_only=by_kernel) as pool:
            play_on(pool, parcel, blocks, collect, cancel=False)
