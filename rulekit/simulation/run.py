"""Many rounds of a variant, played by bots."""

from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial

from rulekit.casino.kernel_choice import simulation_job, tuned_reason
from rulekit.casino.play import PLAYED_OUT_CHOICES, get_ready, ready_best_player
from rulekit.rules.variant import Variant
from rulekit.rules.words import counted
from rulekit.runs.bets import find_bet, further_bets
from rulekit.runs.dispatch import Job
from rulekit.runs.plan import ENOUGH_GROUPS, Plan, plan_for
from rulekit.runs.rounds import play_block
from rulekit.runs.sharing import checked_options, play_plan
from rulekit.runs.totals import Totals
from rulekit.simulation.players import Player, entrants
from rulekit.simulation.result import Simulation, summarise

_HANDS_WORTH_A_POLICY = 30


def simulate(
    variant: Variant,
    rounds: int = 10_000,
    *,
    seats: int | None = None,
    bots: Player | Iterable[Player] | None = None,
    bet: str | Iterable[str] | None = None,
    duplicate: bool = False,
    seed: int | str | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    scheduler: str | None = None,
    engine: bool = False,
    progress: Callable[[int], object] | None = None,
) -> Simulation:
    """
    Play many rounds, each from fresh stacks and any carried pot, with the button moving. Ctrl-C returns those so far.

    @param variant The rules, from `rulekit.load`.
    @param rounds How many. With duplicate deals, it is rounded up to a multiple of the seats.
    @param seats How many play: by default one for each bot, and at least the fewest that the variant allows.
    @param bots Names such as `strong` (the default) or `module:name`, classes, or objects; repeated to fill the seats.
    @param bet The name of a side bet or of a wager on a board, or several names. Every player stakes the least on it.
    @param duplicate Whether each deal is played once with each player in each seat, which cancels much of the luck.
    @param seed Fixes the result, whatever the workers.
    @param workers How many processes play: by default one for each core, unless the run is too short to gain by it.
    @param executor Plays the rounds, in place of local processes. It is left open.
    @param scheduler The address of a Dask scheduler, whose cluster then plays them.
    @param engine Play through the engine, even where the compiled kernel could stand in for it.
    @param progress Called now and then with the number of rounds played so far.
    @return The result. Raises `RulekitError` for a bad call, or if a bot fails or breaks the rules.
    """
    plan = make_plan(variant, rounds, seats, bots, duplicate, seed, bet)
    options = checked_options(workers, executor, scheduler, engine, progress)
    totals, path, reason, notes = play_plan(
        plan,
        options,
        kernel_job=partial(simulation_job, plan),
        engine_job=partial(_engine_job, plan, options.workers),
        empty=partial(Totals.empty, len(plan.players)),
    )
    if path == "tuned":
        reason = tuned_reason(plan) or reason
    if plan.deals * plan.plays != rounds:
        notes = (f"duplicate deals need a multiple of {plan.plays} rounds", *notes)
    stretches = totals.players[0].groups
    if plan.session and stretches < min(ENOUGH_GROUPS, totals.rounds // plan.plays):
        independent = counted(stretches, "independent run")
        notes = (*notes, f"carried pots join these rounds into {independent}, too few for a reliable standard error")
    return summarise(plan, totals, path, reason, notes)


def make_plan(
    variant: Variant,
    rounds: int,
    seats: int | None,
    bots: Player | Iterable[Player] | None,
    duplicate: bool,
    seed: int | str | None,
    bet: str | Iterable[str] | None = None,
) -> Plan:
    """The plan that the arguments of `simulate` mean. Raises `RulekitError` if they mean none."""
    plan = plan_for(variant, rounds, entrants(bots), seed, seats=seats, duplicate=duplicate)
    if bet is None:
        return plan
    names = [bet] if isinstance(bet, str) or not isinstance(bet, Iterable) else list(bet)
    asked = [find_bet(variant, name) for name in names]
    places = [variant.steps.index(step) for step in further_bets(variant) if step in asked]
    return replace(plan, bets=frozenset(places))


def _engine_job(plan: Plan, workers: int | None) -> Job[Totals]:
    """What plays the blocks on the engine. Before a long run `strong` finds its whole strategy, just once."""
    variant = plan.variant
    strong_hands = plan.deals * plan.plays * sum(player.is_strong for player in plan.players)
    if variant.for_pot or strong_hands <= _HANDS_WORTH_A_POLICY:
        return partial(play_block, plan)
    if strong_hands <= PLAYED_OUT_CHOICES:
        get_ready(variant)
        return partial(play_block, plan)
    ready = ready_best_player(variant, workers)
    players = tuple(ready if player.is_strong and player.travels else player for player in plan.players)
    return partial(play_block, replace(plan, players=players))
