"""All that a report says of a game, gathered from the solvers and from simulation."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from hashlib import sha256
from math import sqrt
from typing import NamedTuple

import numpy as np

from rulekit.analysis.coverage import is_table_game
from rulekit.analysis.edge import Chart, TooLarge, strategy_chart
from rulekit.analysis.progress import in_parts, report_progress
from rulekit.analysis.table_games.strategy import SOLVES_SINGLY
from rulekit.bots.table_games import get_ready
from rulekit.errors import RulekitError
from rulekit.maths.bets import Bet, Offer, calculated, offers
from rulekit.maths.played import by_net, estimated, play_every_bet, rows_of
from rulekit.rules.numbers import Exact, whole
from rulekit.rules.variant import Variant
from rulekit.simulation.run import make_plan, simulate
from rulekit.simulation.table_games.dealing import Dealing, least_wager
from rulekit.simulation.tuned.choice import tuned_job
from rulekit.simulation.tuned.order import Untuned

KERNEL_ROUNDS = 10_000_000
"""The rounds that are simulated by default, where a kernel plays them."""

ENGINE_ROUNDS = 20_000
"""The same on the engine."""

BESIDE_A_KERNEL = 10_000
"""The most rounds that the engine plays to confirm the other bets, where a kernel confirms the first wager."""

SEARCHED_ROUNDS = 1_000
"""The same where there is no strategy, so that each choice is found by playing rounds out."""

_AT_ONCE = 1_000_000
_ENOUGH_WAGERS = 100


class Source(NamedTuple):
    """Where the rules came from."""

    name: str
    """The file's name."""
    content: bytes
    """Its bytes."""
    changes: Sequence[str] = ()
    """Each `ELEMENT.ATTRIBUTE=VALUE` that was set on top."""

    @property
    def digest(self) -> str:
        """The SHA-256 of the file."""
        return sha256(self.content).hexdigest()


class Check(NamedTuple):
    """A calculated house edge, and what simulated rounds gave."""

    bet: str
    """The bet's name."""
    rounds: int
    """In how many rounds it was made."""
    calculated: float
    """Its edge."""
    simulated: float
    """What it lost in them."""
    stderr: float
    """The standard error of that, by the bet's calculated standard deviation."""

    @property
    def errors_apart(self) -> float:
        """The difference, in standard errors."""
        return (self.simulated - self.calculated) / max(self.stderr, 1e-9)


@dataclass(frozen=True)
class Maths:
    """The content of a report."""

    variant: Variant
    """The rules."""
    source: Source
    """Their file."""
    bets: Sequence[Bet]
    """The first wager, and the other bets."""
    chart: Chart | None
    """The strategy; None if the game is not solved."""
    checks: Sequence[Check]
    """A simulation of each bet that was calculated."""
    seed: int
    """That of all simulated rounds."""


def gather(variant: Variant, source: Source, rounds: int | None = None, seed: int = 1) -> Maths:
    """Work out the maths of a game against a dealer. What the solvers decline is estimated."""
    if variant.for_pot:
        raise RulekitError(f"{variant.title} is not played against a dealer, so it has no house edge to report")
    steps, chart, fresh = offers(variant), None, _from_full_shoes(variant)
    with suppress(TooLarge):
        chart = strategy_chart(variant)
    found = [_calculated(variant, offer) for offer in steps]
    main, unsolved = found[0], any(isinstance(bet, str) for bet in found)
    by_kernel = isinstance(main, Bet) and _has_kernel(fresh)
    on_engine = rounds or (ENGINE_ROUNDS if chart else SEARCHED_ROUNDS)
    if by_kernel and not unsolved:
        on_engine = min(on_engine, BESIDE_A_KERNEL) * (len(steps) > 1)
    if chart and is_table_game(variant) and on_engine > SOLVES_SINGLY:
        get_ready(variant)
    ends = play_every_bet(variant, on_engine, seed)
    bets = [
        estimated(variant, offer, tally, f"{bet} These figures are estimates, from {tally.total():,} rounds.")
        if isinstance(bet, str)
        else bet
        for offer, bet, tally in zip(steps, found, ends, strict=True)
    ]
    simulated = list(map(by_net, ends))
    if by_kernel and not bets[0].rows:
        simulated[0] = _kernel_nets(fresh, rounds or KERNEL_ROUNDS, seed)
    if bets[0].figures and not bets[0].rows:
        remark = f"The outcomes are too many to count, so their chances are from {simulated[0].total():,} rounds."
        bets[0] = replace(bets[0], rows=rows_of(variant, steps[0], simulated[0]), remarks=[remark])
    elif by_kernel:
        simulated[0] = _kernel_mean(fresh, rounds or KERNEL_ROUNDS, seed)
    checks = [_check(bet, nets) for bet, nets in zip(found, simulated, strict=True) if isinstance(bet, Bet) and nets]
    return Maths(variant, source, bets, chart, checks, seed)


def _calculated(variant: Variant, offer: Offer) -> Bet | str:
    """A bet's figures, or why there are none."""
    try:
        return calculated(variant, offer)
    except TooLarge as error:
        cause = str(error).partition(". ")[0].partition("; ")[0].replace("`", "")
        return f"{cause[0].upper()}{cause[1:]}."


def _from_full_shoes(variant: Variant) -> Variant:
    """The game as it is calculated: with no cut card, and with chips enough."""
    stack = max(variant.table.stack, _ENOUGH_WAGERS * least_wager(variant))
    same = replace(variant, deck=replace(variant.deck, penetration=None), table=replace(variant.table, stack=stack))
    return variant if same == variant else same


def _has_kernel(variant: Variant) -> bool:
    try:
        tuned_job(make_plan(variant, KERNEL_ROUNDS, None, None, False, 1))
    except Untuned:
        return False
    return variant.seats[0] == 1


def _kernel_mean(variant: Variant, rounds: int, seed: int) -> Counter[Exact]:
    """The first wager's mean result, as if every round had ended so."""
    result = simulate(
        variant, rounds, seed=seed, workers=1, progress=lambda done: report_progress("simulated rounds", done / rounds)
    )
    if result.interrupted:
        raise KeyboardInterrupt
    return Counter({-Fraction(result.house_edge or 0): result.rounds})


def _kernel_nets(variant: Variant, rounds: int, seed: int) -> Counter[Exact]:
    """How often a table game's first wager ends with each net result."""
    dealing, found = Dealing(variant, 1, str(seed)), Counter[Exact]()
    for start in in_parts(range(0, rounds, _AT_ONCE), "simulated rounds"):
        nets, unit = dealing.chips(dealing.play(min(_AT_ONCE, rounds - start))[0])
        for net, times in zip(*np.unique(nets, return_counts=True), strict=True):
            found[whole(Fraction(int(net) * unit) / least_wager(variant))] += int(times)
    return found


def _check(bet: Bet, nets: Counter[Exact]) -> Check:
    rounds, lost = nets.total(), -sum(net * times for net, times in nets.items())
    edge, deviation = bet.figures["house_edge"], bet.figures["standard_deviation"]
    return Check(bet.name, rounds, edge, float(lost / rounds), deviation / sqrt(rounds))
