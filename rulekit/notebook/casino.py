"""The displays of edges, strategy charts and counts."""

from rulekit.casino.chart import Cell, Chart
from rulekit.casino.chart_files import color_of
from rulekit.casino.counting.result import Counting
from rulekit.casino.results import Edge, SideBetEdge
from rulekit.display.estimates import edge_text, percent_with_error, rate_text, with_error
from rulekit.notebook.markup import Html, display, element, folded, grid, joined, paragraph, remarks, table
from rulekit.rules.numbers import number_text, odds_text
from rulekit.rules.words import counted

_CHART_CELL = "padding:0.1em 0.4em;min-width:1.6em;text-align:center"
# A count that comes up less often than this has no row.
_RARE = 0.001


def edge_html(edge: Edge) -> Html:
    """The edge of the first wager, and each side bet with its pay table folded away. It calculates nothing more."""
    parts = [paragraph("The expected loss for each chip of the first wager.")]
    if edge.upper_bound:
        parts.append(paragraph("It is the edge of a learned strategy, so best play may give a lower one."))
    if edge.without:
        parts.append(paragraph(f"The shoe is without {' '.join(edge.without)}."))
    parts.append(_basis(edge))
    parts += [folded(f"{name}: {_figure(bet)}", _pay_table(bet), _basis(bet)) for name, bet in edge.side_bets.items()]
    return display(f"House edge: {_figure(edge)}", *parts)


def side_bet_html(bet: SideBetEdge) -> Html:
    """A side bet's edge and its pay table."""
    return display(f"House edge: {_figure(bet)}", _pay_table(bet), _basis(bet))


def _figure(edge: Edge | SideBetEdge) -> str:
    return edge_text(edge.house_edge, edge.stderr, exact=edge.exact, estimated=bool(edge.rounds))


def _basis(edge: Edge | SideBetEdge) -> Html:
    sampled = f"estimated from {counted(edge.rounds, 'round')}; ± is one standard error" if edge.rounds else ""
    return remarks([sampled, *edge.notes])


def _pay_table(bet: SideBetEdge) -> Html:
    rows = []
    for row in bet.rows:
        chance = percent_with_error(row.probability, row.stderr) if row.stderr else _small_percent(row.probability)
        rows.append((row.name, odds_text(row.odds), chance if row.can_happen else "never", f"{row.value:+.4f}"))
    return table(("Result", "Pays", "Chance", "Value"), rows)


def _small_percent(chance: float) -> str:
    return f"1 in {1 / chance:,.0f}" if 0 < chance < 0.00001 else f"{chance:.4%}"


def chart_html(chart: Chart) -> Html:
    """A chart's advice, its grids side by side, and its legend."""
    parts = [paragraph(line) for line in chart.advice]
    if chart.sections and chart.columns != ("Any",):
        parts.append(paragraph(chart.axes))
    if not chart.sections and not chart.advice:
        parts.append(paragraph("The player never has a choice."))
    grids = []
    for heading, rows in chart.sections:
        lines = [element("tr", *(_chart_heading(column) for column in ("", *chart.columns)))]
        lines += [element("tr", _chart_heading(label), *map(_chart_cell, cells)) for label, cells in rows.items()]
        grids.append(element("div", element("b", heading), grid(lines), style="max-width:100%"))
    parts.append(element("div", *grids, style="display:flex;flex-wrap:wrap;gap:0.3em 2em"))
    parts.append(grid(_legend_row(meaning, cell) for meaning, cell in chart.legend.items()))
    return display(f"Strategy for {chart.title}", *parts)


def _chart_heading(text: str) -> Html:
    return element("th", text, style=f"{_CHART_CELL};white-space:nowrap")


def _chart_cell(cell: Cell | None) -> Html:
    if cell is None:
        return element("td", style=_CHART_CELL)
    colors = f"background:{color_of(cell)};color:#111111;border:1px solid #99a3a4"
    return element("td", cell.code, style=f"{_CHART_CELL};{colors}")


def _legend_row(meaning: str, cell: Cell | None) -> Html:
    symbol = _chart_cell(cell) if cell else _chart_heading("*")
    return element("tr", symbol, element("td", meaning, style="padding:0.1em 0.6em;text-align:left"))


def counting_html(result: Counting) -> Html:
    """What the counter wins, with the tags, the counts and the indices folded away."""
    low, high = result.spread
    about = f"{result.system}, with a spread of {low}-{high}, over {counted(result.rounds, 'round')}"
    tags = table(("Rank", *result.tags), [("Tag", *map(number_text, result.tags.values()))])
    parts = [
        paragraph(f"{about}, seed {result.seed}."),
        table((), _counting_figures(result), left=(0, 1)),
        folded(f"Tags, with a betting correlation of {result.betting_correlation:.3f}", tags),
        _by_count(result),
        _indices(result),
        remarks(
            [
                f"these are estimates, in least stakes of {number_text(result.least_stake)}; ± is one standard error",
                "the run was interrupted" if result.interrupted else "",
                *result.notes,
            ]
        ),
    ]
    return display(f"{result.title}, counting {result.bet}", *parts)


def _counting_figures(result: Counting) -> list[tuple[str, str]]:
    rows = []
    if result.house_edge is not None:
        rows.append(("House edge at a flat stake", percent_with_error(result.house_edge, result.house_edge_stderr)))
    if result.win_rate is not None:
        rows.append(("Win in a round", with_error(result.win_rate, result.stderr, "+")))
    if result.average_stake is not None:
        rows.append(("Average stake", f"{result.average_stake:.3g}"))
    if result.score is not None and result.score_range:
        least, most = result.score_range
        rows.append(("SCORE", f"{result.score:,.1f} ({least:,.1f} to {most:,.1f})"))
    if result.risk_of_ruin is not None and result.risk_of_ruin_range:
        risks = " to ".join(map(rate_text, result.risk_of_ruin_range))
        rows.append((f"Risk of ruin with {result.bankroll:,.0f}", f"{rate_text(result.risk_of_ruin)} ({risks})"))
    return rows


def _by_count(result: Counting) -> Html:
    rows = [
        (f"{at.count:+}", rate_text(at.frequency), percent_with_error(at.player_edge, at.stderr, "+"), str(at.stake))
        for at in result.by_count
        if at.frequency >= _RARE
    ]
    kind = "true" if result.true_count else "running"
    rare = "rarer counts are in by_count" if len(rows) < len(result.by_count) else ""
    return folded(
        f"By {kind} count", table(("Count", "Frequency", "Player's edge", "Stake"), rows, ()), remarks([rare])
    )


def _indices(result: Counting) -> Html:
    if not result.indices:
        return joined([])
    rows = [(index.hand, index.dealer, f"{index.count:+}", index.action, index.below) for index in result.indices]
    return folded("Indices", table(("Hand", "Dealer", "Count", "From there up", "Below it"), rows, left=(0, 3, 4)))
