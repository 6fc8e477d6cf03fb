"""Many rounds of a variant, played by bots."""

import secrets
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from contextlib import suppress
from functools import partial
from itertools import chain, cycle, islice

from rulekit.analysis import jit
from rulekit.analysis.counts import MOST_WORKERS, checked_count
from rulekit.analysis.coverage import is_table_game
from rulekit.bots.table_games import get_ready
from rulekit.core.stream import seed_bytes
from rulekit.engine.game import starting_stacks
from rulekit.errors import RulekitError, require_kind
from rulekit.rules.variant import Variant
from rulekit.simulation.dispatch import Collect, Job, packed, play_here, play_on
from rulekit.simulation.plan import Plan
from rulekit.simulation.players import Player, entrants
from rulekit.simulation.result import Simulation, summarise
from rulekit.simulation.rounds import play_block
from rulekit.simulation.totals import Totals
from rulekit.simulation.tuned.choice import tuned_job
from rulekit.simulation.tuned.order import Untuned
from rulekit.simulation.workers import Workers, dask_cluster, local_processes, uninterrupted

MOST_ROUNDS = 10**15
"""The longest run."""

_HANDS_WORTH_A_POLICY = 30
_TUNED_HANDS_WORTH_WORKERS = 50_000_000


def simulate(
    variant: Variant,
    rounds: int = 10_000,
    *,
    seats: int | None = None,
    bots: Player | Iterable[Player] | None = None,
    duplicate: bool = False,
    seed: int | str | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    scheduler: str | None = None,
    engine: bool = False,
    progress: Callable[[int], object] | None = None,
) -> Simulation:
    """
    Play many rounds, each from fresh stacks, with the button moving. Ctrl-C returns the result so far.

    @param variant The rules, from `rulekit.load`.
    @param rounds How many. With duplicate deals, it is rounded up to a multiple of the seats.
    @param seats How many play: by default one for each bot, and at least the fewest that the variant allows.
    @param bots Names such as `strong` (the default) or `module:name`, classes, or objects; repeated to fill the seats.
    @param duplicate Whether each deal is played once with each player in each seat, which cancels much of the luck.
    @param seed Fixes the result, whatever the workers.
    @param workers How many processes play: by default one for each core, unless the run is too short to gain by it.
    @param executor Plays the rounds, in place of local processes. It is left open.
    @param scheduler The address of a Dask scheduler, whose cluster then plays them.
    @param engine Play through the engine, even where the compiled kernel could stand in for it.
    @param progress Called now and then with the number of rounds played so far.
    @return The result. Raises `RulekitError` for a bad call, or if a bot fails or breaks the rules.
    """
    plan = make_plan(variant, rounds, seats, bots, duplicate, seed)
    if workers is not None:
        workers = checked_count("workers", workers, MOST_WORKERS)
    if executor is not None and scheduler is not None:
        raise RulekitError("give an executor or a scheduler, not both")
    if executor is not None and not hasattr(executor, "submit"):
        raise RulekitError(f"an executor is a concurrent.futures.Executor, not {executor!r:.60}")
    if progress is not None and not callable(progress):
        raise RulekitError(f"progress is a function of the rounds played, not {progress!r:.60}")
    require_kind(scheduler, str | None, "a scheduler is given by its address, such as tcp://127.0.0.1:8786")
    totals, notes = Totals.empty(len(plan.players)), []
    if plan.deals * plan.plays != rounds:
        notes.append(f"duplicate deals need a multiple of {plan.plays} rounds")

    def collect(block: Totals) -> None:
        with uninterrupted():
            totals.merge(block)
        if progress:
            progress(totals.rounds)

    path, reason = "tuned", "a compiled kernel, over tables built from the rules"
    with suppress(KeyboardInterrupt):
        try:
            if engine:
                raise Untuned("the engine was asked for")
            _share_out(plan, tuned_job(plan), True, collect, notes, workers, executor, scheduler)
        except Untuned as why:
            path, reason, totals = "engine", str(why), Totals.empty(len(plan.players))
        # Not in the handler above, or a bot's error would seem to have come from it.
        if path == "engine":
            strong = sum(player.is_strong for player in plan.players)
            if is_table_game(variant) and strong * rounds > _HANDS_WORTH_A_POLICY:
                get_ready(variant)
            _share_out(plan, partial(play_block, plan), False, collect, notes, workers, executor, scheduler)
    return summarise(plan, totals, path, reason, tuple(dict.fromkeys(notes)))


def make_plan(
    variant: Variant,
    rounds: int,
    seats: int | None,
    bots: Player | Iterable[Player] | None,
    duplicate: bool,
    seed: int | str | None,
) -> Plan:
    """The plan that the arguments of `simulate` mean. Raises `RulekitError` if they mean none."""
    rounds, players = checked_count("rounds", rounds, MOST_ROUNDS), entrants(bots)
    if seats is None:
        seats = max(len(players), len(starting_stacks(variant, None, None)))
    seats = len(starting_stacks(variant, seats, None))
    if len(players) > seats:
        raise RulekitError(f"{len(players)} bots need at least {len(players)} seats, not {seats}")
    for player in players:
        player.bot(0)
    if seed is None:
        seed = secrets.randbelow(10**9)
    seed_bytes(seed)  # Refuses a bad seed here, and not in a worker.
    duplicate = bool(duplicate) and seats > 1
    deals = -(-rounds // seats) if duplicate else rounds
    seated = tuple(islice(cycle(players), seats))
    return Plan(variant, seated, deals, duplicate, seed if isinstance(seed, str) else int(seed))


def _share_out(
    plan: Plan,
    job: Job,
    tuned: bool,
    collect: Collect,
    notes: list[str],
    workers: int | None,
    executor: Executor | None,
    scheduler: str | None,
) -> None:
    blocks, count = plan.blocks(tuned), workers or jit.cores()
    elsewhere = executor is not None or scheduler is not None
    if staying := [player.name for player in plan.players if not player.travels]:
        if elsewhere or (workers or 1) > 1:
            notes.append(
                f"{staying[0]} is a ready-made bot, so this process played every round; give its class instead"
            )
        count, elsewhere = 1, False
    if not elsewhere and count == 1:
        play_here(job, blocks, collect)
    elif executor is not None:
        play_on(Workers(executor, count), packed(job), blocks, collect)
    elif scheduler is not None:
        with dask_cluster(scheduler) as cluster:
            play_on(cluster, packed(job), blocks, collect)
    else:
        if workers is None and not tuned:
            play_here(job, blocks, collect, plan.deals)
        elif workers is None and plan.deals * len(plan.players) < _TUNED_HANDS_WORTH_WORKERS:
            play_here(job, blocks, collect)
        if first := list(islice(blocks, count)):
            blocks = chain(first, blocks)
            try:
                parcel = packed(job)
            except RulekitError as error:
                notes.append(f"{error}, so this process played every round")
                play_here(job, blocks, collect)
            else:
                with local_processes(len(first), kernel_only=tuned) as pool:
                    play_on(pool, parcel, blocks, collect, cancel=False)
