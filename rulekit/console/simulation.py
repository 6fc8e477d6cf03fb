"""A simulation's progress and result, at the console."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

from rulekit.compute.progress import watching
from rulekit.console.columns import columns
from rulekit.display.estimates import estimate_text, rate_text
from rulekit.errors import printable
from rulekit.rules.variant import Variant
from rulekit.rules.words import counted
from rulekit.simulation.result import Simulation
from rulekit.steps.stakes import Stakes
from rulekit.steps.wager import Wager


@contextmanager
def progress_bar(rounds: int | None) -> Iterator[Callable[[int], None] | None]:
    """A bar on the error stream, if that is a terminal, and the function that moves it."""
    console = Console(stderr=True)
    if not console.is_interactive:
        yield None
        return
    parts = BarColumn(), TaskProgressColumn(), TextColumn("{task.description}"), TimeRemainingColumn()
    bar = Progress(*parts, console=console, transient=True, redirect_stdout=False, refresh_per_second=5)
    task = bar.add_task("Getting ready", total=None)
    with bar, watching(lambda what, done: bar.update(task, total=1, completed=done, description=f"Solving: {what}")):
        words = f" of {rounds:,} rounds" if rounds else " rounds"
        yield lambda done: bar.update(task, total=rounds, completed=done, description=f"{done:,}{words}")


def report(result: Simulation, variant: Variant) -> list[str]:
    """The result as lines of plain text."""
    played = counted(result.rounds, "round")
    if result.duplicate:
        played += " of duplicate deals"
    lines = [f"{result.title}: {played}, seed {result.seed}"]
    if result.interrupted:
        lines.append("Interrupted: these are the results so far." if result.rounds else "Interrupted.")
    if result.rounds:
        for paragraph in (_players(result), _edge(result), _bets(result), _outcomes(result, variant)):
            if paragraph:
                lines += ["", *paragraph]
        lines += ["", f"Path: {result.path} ({result.reason})"]
    lines += [f"Note: {note}." for note in result.notes]
    return list(map(printable, lines))


def _players(result: Simulation) -> list[str]:
    rows = [("Player", "Chips per round", "Standard error")]
    for number, player in enumerate(result.players, 1):
        rows.append((f"{number}. {player.bot}", *estimate_text(player.mean or 0, player.stderr, "+")))
    return columns(rows)


def _edge(result: Simulation) -> list[str]:
    if result.house_edge is None:
        return []
    edge, error = _percentages(result.house_edge, result.stderr)
    spread = "" if result.stderr is None else f" ± {error} (one standard error)"
    return [f"Estimated house edge: {edge}{spread} of the first wager"]


def _bets(result: Simulation) -> list[str]:
    """The table of the bets, where there is more than the first wager."""
    if len(result.bets) < 2:
        return []
    rows = [("Bet", "Rounds", "Estimated edge", "Standard error")]
    for bet in result.bets:
        edge, error = ("not made", "") if bet.house_edge is None else _percentages(bet.house_edge, bet.stderr)
        rows.append((bet.name, f"{bet.rounds:,}", edge, error))
    return columns(rows)


def _outcomes(result: Simulation, variant: Variant) -> list[str]:
    rows = [("Winning hand", "Rounds", "Rate") if variant.for_pot else ("Outcome", _settled(variant), "Rate")]
    for outcome in result.outcomes:
        name = outcome.name if variant.for_pot else f"{outcome.result}: {outcome.name}"
        rows.append((name, f"{outcome.times:,}", rate_text(outcome.rate)))
    return columns(rows)


def _percentages(edge: float, stderr: float | None) -> tuple[str, str]:
    """An edge and its error, as `estimate_text` gives them."""
    if stderr is None:
        return f"{100 * edge:,.2f}%", "unknown"
    edge_text, error_text = estimate_text(100 * edge, 100 * stderr, "")
    return f"{edge_text}%", f"{error_text}%"


def _settled(variant: Variant) -> str:
    """What the outcomes against a dealer count: hands, or stakes where one hand can have several."""
    on_other_boards = sum(bool(wager.on) for wager in variant.rules_of(Wager)[1:])
    return "Stakes" if len(variant.derived(Stakes).names) - on_other_boards > 1 else "Hands"
