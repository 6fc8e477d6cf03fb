"""The displays of equities and equilibria."""

from itertools import islice

from rulekit.display.estimates import chance_text, percent_with_error
from rulekit.notebook.markup import Html, display, folded, paragraph, remarks, table
from rulekit.poker.equilibrium.solution import Solution
from rulekit.poker.equity.result import Equity
from rulekit.rules.words import counted

_MOST_ROWS = 40
_WORTH_SHOWING = 0.0005


def equity_html(result: Equity) -> Html:
    """Each hand's chances, whether they are exact, and what was assumed."""
    is_split = len(result.shares) > 1
    headings = ["Hand", "Equity", "Win", "Tie"]
    if is_split:
        headings = ["Hand", "Equity", "Scoop", "Split", *(f"Best {share}" for share in result.shares)]
    rows = []
    for player in result.players:
        equity = chance_text(player.equity) if result.exact else percent_with_error(player.equity, player.stderr)
        chances = [player.win, player.tie, *(player.shares if is_split else ())]
        rows.append([player.hand, equity, *map(chance_text, chances)])
    boards = [
        paragraph(f"Board {name}: {cards}" if len(result.boards) > 1 else f"Board: {cards}")
        for name, cards in result.boards.items()
    ]
    if result.exact:
        title = f"Equity, exact over {counted(result.deals, 'deal')}"
    else:
        title = f"Equity, estimated from {counted(result.deals, 'random deal')}"
    notes = ["" if result.exact else "± is one standard error", *result.notes]
    if result.carried:
        notes.insert(0, f"nobody qualifies in {chance_text(result.carried)} of deals, and that pot is carried")
    return display(title, *boards, table(headings, rows), remarks(notes))


def solution_html(solution: Solution) -> Html:
    """What each seat wins, how near that is to an equilibrium, and the start of the strategies."""
    first, second = solution.values
    situations = list(islice(solution.rows(), _MOST_ROWS + 1))
    rows = []
    for seat, cards, play, chances in situations[:_MOST_ROWS]:
        actions = [f"{action} ({chance:.1%})" for action, chance in chances.items() if chance >= _WORTH_SHOWING]
        rows.append((str(seat), cards, play or "first to act", ", ".join(actions)))
    more = f"these are the first {_MOST_ROWS}; rows() and to_csv() give them all" if situations[_MOST_ROWS:] else ""
    return display(
        f"Equilibrium, to within {solution.exploitability:.2g} chips a round",
        paragraph(f"Seat 0 wins {first:+.4f} chips a round, and seat 1 {second:+.4f}."),
        paragraph(f"{counted(solution.information_sets, 'information set')}, {solution.iterations:,} iterations."),
        folded("Strategies", table(("Seat", "Cards", "After", "Plays"), rows, left=(0, 1, 2, 3)), remarks([more])),
        remarks(solution.notes),
    )
