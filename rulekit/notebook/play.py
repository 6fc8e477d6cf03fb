"""The displays of what comes from play: simulations, hints, best replies and replayed hands."""

from typing import TYPE_CHECKING

from rulekit.display.estimates import percent_with_error, rate_text, with_error
from rulekit.notebook.markup import Html, display, folded, paragraph, remarks, table
from rulekit.rules.numbers import chips_text
from rulekit.rules.words import counted

if TYPE_CHECKING:
    from rulekit.bots.advice import Hint
    from rulekit.bots.exploiting import Exploit
    from rulekit.interop.phh.replay import Replay
    from rulekit.simulation.result import Simulation


def simulation_html(result: "Simulation") -> Html:
    """What each player won and each bet cost, with how the rounds ended folded away."""
    players = [
        (f"{number}. {player.bot}", with_error(player.mean, player.stderr, "+"))
        for number, player in enumerate(result.players, 1)
        if player.mean is not None
    ]
    parts = [table(("Player", "Chips per round"), players)]
    bets = []
    for bet in result.bets:
        edge = "not made" if bet.house_edge is None else percent_with_error(bet.house_edge, bet.stderr)
        bets.append((bet.name, f"{bet.rounds:,}", edge))
    if bets:
        parts.append(table(("Bet", "Rounds", "House edge"), bets))
    outcomes = [(end.result, end.name, f"{end.times:,}", rate_text(end.rate)) for end in result.outcomes]
    parts.append(folded("Outcomes", table(("Result", "By", "Times", "Rate"), outcomes, left=(0, 1))))
    notes = [
        "these are estimates; ± is one standard error",
        "each deal was played with each player in each seat" if result.duplicate else "",
        "the run was interrupted" if result.interrupted else "",
        *result.notes,
    ]
    return display(f"{result.title}: {counted(result.rounds, 'round')}, seed {result.seed}", *parts, remarks(notes))


def hint_html(hint: "Hint") -> Html:
    """A hint's own lines."""
    first, *others = hint.lines()
    return display(first, *map(paragraph, others))


def exploit_html(result: "Exploit") -> Html:
    """What a best reply wins, and how far that can be trusted."""
    first, second = result.best_replies
    notes = []
    asked = f"the bot was asked {counted(result.samples, 'time')} in each of {result.information_sets:,} situations"
    if result.stderr:
        notes.append(f"this is an estimate, and tends to be high: {asked}")
    elif result.samples:
        notes.append(f"{asked}, so this is exact if it leaves nothing to chance")
    if result.thinned:
        notes.append("the reply had only some bet sizes, and with every size it may win more")
    figure = with_error(result.exploitability, result.stderr) if result.stderr else f"{result.exploitability:.4f}"
    return display(
        f"Exploitability: {figure} chips a round",
        paragraph(f"A best reply wins {first:+.4f} in seat 0, and {second:+.4f} in seat 1."),
        remarks(notes),
    )


def replay_html(replay: "Replay") -> Html:
    """How a hand's replay went, with each player's chips."""
    parts = [paragraph(replay.error)] if replay.error else []
    if replay.stacks and replay.payoffs:
        rows = [
            (f"p{number}", chips_text(net), "unknown" if stack is None else chips_text(stack))
            for number, (net, stack) in enumerate(zip(replay.payoffs, replay.stacks, strict=True), 1)
        ]
        parts.append(table(("Player", "Net", "Stack"), rows))
    notes = [
        "the history stops before the pot is won" if replay.stacks and not replay.finished else "",
        f"the room kept {chips_text(replay.rake)}" if replay.rake else "",
        *replay.warnings,
    ]
    where = replay.file if replay.hand is None else f"{replay.file}, hand {replay.hand}"
    return display(f"Replay of {where}: {replay.status}", *parts, remarks(notes))
