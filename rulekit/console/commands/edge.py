"""`rulekit edge`."""

import json
import os
from pathlib import Path
from typing import Annotated

import typer

from rulekit.console.options import Changes, Json, expanded, load_variant
from rulekit.errors import RulekitError, printable


def command(
    variants: Annotated[
        list[str], typer.Argument(metavar="VARIANT...", help="Files, or the names of shipped or saved variants.")
    ],
    chart: Annotated[bool, typer.Option("--chart", help="Print the strategy chart.")] = False,
    save: Annotated[
        list[Path] | None,
        typer.Option("--save", metavar="FILE", help="Save the chart as .csv, .svg or .png. May be given many times."),
    ] = None,
    changes: Changes = None,
    as_json: Json = False,
) -> None:
    """Calculate the house edge and the best strategy of games against a dealer."""
    # The matrices are small: more threads would take longer to start than they could save.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from rulekit.analysis.coverage import is_table_game
    from rulekit.analysis.edge import house_edge, strategy_chart
    from rulekit.analysis.edge.chart_files import FORMATS
    from rulekit.analysis.edge.order import Order
    from rulekit.console.edge_report import Result, print_chart, report
    from rulekit.console.solving import solving_shown

    variants = expanded(variants)
    if save and len(variants) > 1:
        raise typer.BadParameter("a file holds one chart, so name one variant", param_hint="--save")
    for path in save or ():
        if path.suffix.lower() not in FORMATS:
            raise typer.BadParameter(f"end the file's name in {' or '.join(FORMATS)}", param_hint="--save")
    loaded = [load_variant(name, changes) for name in variants]
    for variant in loaded:
        if not is_table_game(variant):
            variant.derived(Order)
    results, charts = [], []
    for name, variant in zip(variants, loaded, strict=True):
        try:
            with solving_shown(variant):
                # The work for a chart also gives the edge, so it comes first.
                charts += [strategy_chart(variant)] if chart or save else []
                results.append(Result(name, variant, house_edge(variant)))
        except RulekitError as error:
            raise RulekitError(f"{name}: {error}") from None
    if as_json:
        for at, (name, variant, edge) in enumerate(results):
            drawn = {"chart": charts[at].to_json()} if chart else {}
            print(json.dumps({"variant": name, "title": variant.title} | edge.to_json() | drawn))
    else:
        print("\n".join(report(results)))
        for each in charts if chart else ():
            print_chart(each)
    for path in save or ():
        from rulekit.files import user_path, write_atomically

        write_atomically(user_path(path), FORMATS[path.suffix.lower()](charts[0]))
        if not as_json:
            print(printable(f"Saved the chart as {path}"))
