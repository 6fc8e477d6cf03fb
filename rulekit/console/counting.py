"""What a card counter wins, at the console."""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

from rulekit.casino.counting.plays import EARLY, INSURANCE, NO_CARDS, Index
from rulekit.casino.counting.result import AtCount, Counting
from rulekit.console.columns import columns
from rulekit.display.estimates import estimate_text, rate_text
from rulekit.errors import printable
from rulekit.rules.numbers import Exact, number_text
from rulekit.rules.words import counted

_MOST_ROWS = 25
# The counts at either end that come up less often than this, together, share a row.
_TAIL = 0.003
_KINDS = (NO_CARDS, INSURANCE, "hard", "soft", "pair")


def report(result: Counting) -> list[str]:
    """The result as lines of plain text."""
    lines = [f"{result.title}, counting {result.bet}: {counted(result.rounds, 'round')}, seed {result.seed}"]
    if result.interrupted:
        lines.append("Interrupted: these are the results so far." if result.rounds else "Interrupted.")
    kind = "true count: the running count for each deck unseen, rounded down"
    kind = kind if result.true_count else f"running count, which starts at {_signed(result.start)}"
    lines += ["", *columns([("Rank", *result.tags), ("Tag", *map(_signed, result.tags.values()))])]
    lines += [f"System: {result.system}, with a betting correlation of {result.betting_correlation:.3f}"]
    lines += [f"Counts are by the {kind}."]
    if result.indices:
        lines += ["", *_indices(result.indices)]
    if result.rounds:
        heads = ("Count", "Frequency", "Player's edge", "Standard error", "Stake")
        lines += ["", *columns([heads, *map(_row, _pooled(result.by_count))], left=()), "", *_figures(result)]
        lines += ["", f"Path: {result.path} ({result.reason})"]
    lines += [f"Note: {note}." for note in result.notes]
    return list(map(printable, lines))


def _figures(result: Counting) -> list[str]:
    (low, high) = result.spread
    win = result.win_rate or 0
    error = result.stderr
    edge, off = estimate_text(
        100 * (result.house_edge or 0), result.house_edge_stderr and 100 * result.house_edge_stderr, ""
    )
    if result.house_edge_stderr is not None:
        off += "%"
    rows = [
        ("House edge at a flat stake", f"{edge}% ± {off}"),
        ("Average stake", f"{result.average_stake:.3g}"),
        ("Win rate", " ± ".join(estimate_text(win, error, "+")) + " a round"),
    ]
    if not result.average_stake:
        return [*columns(rows[:1]), "", "This counter never stakes."]
    if result.score_range and result.risk_of_ruin_range:
        risks = " to ".join(dict.fromkeys(map(rate_text, result.risk_of_ruin_range)))
        rows += [
            ("Standard deviation", f"{result.standard_deviation:.3g} a round"),
            ("SCORE", "{:,.1f} ({:,.1f} to {:,.1f})".format(result.score or 0, *result.score_range)),
            (f"Risk of ruin with {result.bankroll:,.0f}", f"{rate_text(result.risk_of_ruin or 0)} ({risks})"),
        ]
    unit = f"in least stakes of {number_text(result.least_stake)}"
    return [
        f"Estimates for a spread of {low}-{high}, {unit}, give or take one standard error:",
        *columns(rows, left=(0, 1)),
        "",
        _verdict(result),
    ]


def _verdict(result: Counting) -> str:
    if result.stderr is None or abs(result.win_rate or 0) < 3 * result.stderr:
        return "Whether this counter wins is not clear: the win rate is within three errors of 0. Play more --rounds."
    return "This counter beats the bet." if (result.win_rate or 0) > 0 else "This counter loses."


def _pooled(rows: Sequence[AtCount]) -> list[list[AtCount]]:
    """The counts in few enough groups to read."""
    below = 0.0
    usual = []
    for row in rows:
        if _TAIL - row.frequency < below < 1 - _TAIL:
            usual.append(row.count)
        below += row.frequency
    width = math.ceil((usual[-1] - usual[0] + 1) / _MOST_ROWS)
    return [list(group) for _, group in groupby(rows, lambda row: min(usual[-1], max(usual[0], row.count)) // width)]


def _row(rows: Sequence[AtCount]) -> tuple[str, ...]:
    rounds = sum(row.rounds for row in rows)
    ends = (rows[0], rows[-1])
    edge = sum(row.player_edge * row.rounds for row in rows) / rounds
    known = [row for row in rows if row.stderr is not None]
    error = math.hypot(*(row.rounds * (row.stderr or 0) for row in known)) / math.sqrt(
        rounds * sum(row.rounds for row in known) or 1
    )
    return (
        " to ".join(dict.fromkeys(_signed(row.count) for row in ends)),
        rate_text(sum(row.frequency for row in rows)),
        f"{edge:+.2%}",
        f"{error:.2%}" if known else "unknown",
        "-".join(dict.fromkeys(str(row.stake) for row in ends)),
    )


def _indices(indices: Sequence[Index]) -> list[str]:
    dealers = list(dict.fromkeys(index.dealer for index in indices))
    plays: dict[tuple[str, str, str], dict[str, str]] = defaultdict(dict)
    for index in sorted(indices, key=_place):
        plays[index.hand, index.below, index.action][index.dealer] = _signed(index.count)
    rows = [
        (hand, f"{action} / {below}", *(counts.get(dealer, "") for dealer in dealers))
        for (hand, below, action), counts in plays.items()
    ]
    return [
        "Indices, by what the dealer shows: the first action from this count up, and the second below it.",
        *columns([("Hand", "Actions", *dealers), *rows], left=(0, 1), gap=2),
    ]


def _place(index: Index) -> tuple[bool, int, int, str, str]:
    """The rows follow the round: a raise, insurance, an early surrender, and then the play of the hand."""
    hand = index.hand.removesuffix(EARLY)
    kind = next(kind for kind in _KINDS if hand.startswith(kind))
    total = hand.removeprefix(kind).strip()
    is_play = bool(total) and hand == index.hand
    return is_play, _KINDS.index(kind), -len(total) if total.isalpha() else len(total), total, index.action


def _signed(number: Exact) -> str:
    return f"+{number_text(number)}" if number > 0 else number_text(number)
