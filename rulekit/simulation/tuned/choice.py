"""Whether the kernel can stand in for the engine."""

from functools import partial

from rulekit.analysis import jit
from rulekit.analysis.coverage import KERNEL, TABLE_GAMES, is_table_game
from rulekit.bots.dealer import side_bets_worth_taking
from rulekit.simulation.dispatch import Job
from rulekit.simulation.plan import Plan
from rulekit.simulation.tuned.order import Untuned, opening


def tuned_job(plan: Plan) -> Job:
    """
    What plays the plan's blocks through the kernel. Raises `Untuned`, with the reason, if it cannot.

    Numba is slow to import, so that is left to whoever plays a block, and the job too may raise `Untuned`.
    """
    if plan.variant.for_pot:
        raise Untuned("the kernel plays only against a dealer")
    at_a_table = is_table_game(plan.variant)
    if gap := (TABLE_GAMES if at_a_table else KERNEL).gap(plan.variant):
        raise Untuned(f"the kernel does not model {gap}")
    if other := next((player for player in plan.players if not player.is_strong), None):
        raise Untuned(f"the kernel plays only as strong does, and not as {other.name}")
    if plan.duplicate:
        raise Untuned("the kernel plays no duplicate deals")
    if not at_a_table:
        opening(plan.variant, len(plan.players))
    if not jit.enabled():
        raise Untuned(f"the kernel needs the [fast] extra, and {jit.SWITCH} unset")
    if at_a_table:
        from rulekit.simulation.table_games.choice import table_job

        return table_job(plan)

    from rulekit.analysis.edge import TooLarge
    from rulekit.simulation.tuned.cache import cached_tables
    from rulekit.simulation.tuned.dealing import ENDLESS_SHOE, play_block
    from rulekit.simulation.tuned.players import LONGEST_HAND

    if side_bets_worth_taking(plan.variant):
        raise Untuned("strong takes a side bet here, and the kernel plays none")
    try:
        tables = plan.variant.derived(cached_tables)
    except TooLarge as error:
        raise Untuned(f"the strategy cannot be calculated: {error}") from None
    if (len(plan.players) * tables.most_hands + 1) * LONGEST_HAND > ENDLESS_SHOE // 2:
        raise Untuned("the file allows too many hands for the kernel")
    return partial(play_block, plan, tables)
