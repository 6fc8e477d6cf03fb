"""Each question about a game against a dealer, put to the solver that takes that kind of game."""

from rulekit.analysis.coverage import is_table_game
from rulekit.analysis.edge import chart, house, policy, values
from rulekit.analysis.edge.cells import Chart
from rulekit.analysis.edge.limits import NotModelled
from rulekit.analysis.edge.part_dealt import Without, read_gone
from rulekit.engine.view import View
from rulekit.format.load import checked_variant
from rulekit.rules.variant import Variant


def house_edge(variant: Variant, without: Without = None) -> house.Edge:
    """
    Calculate the house edge of a game against a dealer, and of each of its other bets.

    @param variant The rules.
    @param without Cards or ranks to take out of the shoe first, such as `5 5 Kh`. The play is then solved afresh.
    @return The figures. Raises `TooLarge` for a game that is too large, and `RulekitError` for a game for a pot.
    """
    gone = read_gone(checked_variant(variant).deck, without)
    if not is_table_game(variant):
        return house.house_edge(variant, gone)
    from rulekit.analysis.table_games.edges import table_edge

    return table_edge(variant, gone)


def strategy_chart(variant: Variant) -> Chart:
    """The best play, summed up for a person. Raises `TooLarge` for a game that is too large to solve."""
    if not is_table_game(checked_variant(variant)):
        return chart.strategy_chart(variant)
    from rulekit.analysis.table_games.chart import table_chart

    return table_chart(variant)


def action_values(view: View) -> dict[str, values.ActionValue]:
    """
    The value of each option of a seat that plays against a dealer, from a shoe less every card that it has seen.

    A `raise` is that of the best size, and each other size is named with its chips, as in `raise 30`. At a draw each
    set of cards to keep is named, as in `hold Ah Kh`.

    @param view The view of the seat to act.
    @return The values by the options' names, best first. Raises `TooLarge` for a game that is too large to solve.
    """
    if not isinstance(view, View) or not view.options or not is_table_game(view.variant):
        return values.action_values(view)
    from rulekit.analysis.table_games.values import valued_actions

    return {name: value for name, (_, value) in valued_actions(view).items()}


def strategy(variant: Variant) -> policy.Strategy:
    """The fixed strategy of a game of totals, whose edge `house_edge` gives. Raises `TooLarge` if there is none."""
    if is_table_game(checked_variant(variant)):
        raise NotModelled(f"the play of {variant.title} rests on more than totals; use `rulekit.hint` or `strong`")
    return policy.strategy(variant)
