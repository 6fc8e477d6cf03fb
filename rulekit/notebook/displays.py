"""Which display each kind of object has."""

from pkgutil import resolve_name

# They are given by name, so that showing a view never waits for the solvers to be imported.
_DISPLAYS = {
    "Variant": "games:variant_html",
    "View": "games:view_html",
    "Chart": "casino:chart_html",
    "Counting": "casino:counting_html",
    "Edge": "casino:edge_html",
    "SideBetEdge": "casino:side_bet_html",
    "Equity": "poker:equity_html",
    "Solution": "poker:solution_html",
    "Exploit": "play:exploit_html",
    "Hint": "play:hint_html",
    "Replay": "play:replay_html",
    "Simulation": "play:simulation_html",
}


def html_of(shown: object) -> str:
    """The HTML of a variant, a view or a result."""
    kind = next(kind.__name__ for kind in type(shown).__mro__ if kind.__name__ in _DISPLAYS)
    display = resolve_name(f"{__package__}.{_DISPLAYS[kind]}")
    return str(display(shown))
