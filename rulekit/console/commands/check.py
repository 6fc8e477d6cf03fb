"""`rulekit check`."""

import json
from typing import Annotated, Any

import typer

from rulekit.console.edits import Additions, Changes, Edits, Removals, parse_edits, schedule_file
from rulekit.console.options import Json, expanded
from rulekit.errors import Problem, VariantError, printable
from rulekit.format.catalog import find
from rulekit.format.load import Review, read_file, review
from rulekit.format.schedules import ScheduleReview, beside, review_schedule


def command(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Variants or schedules, as files or names.")],
    changes: Changes = None,
    add: Additions = None,
    remove: Removals = None,
    as_json: Json = False,
) -> None:
    """Report every problem in variant and schedule files. A file that passes always plays to the end."""
    edits = parse_edits(changes, add, remove)
    failed = False
    for file in expanded(files):
        found = _review(file, edits)
        failed |= bool(found.problems)
        if as_json:
            lists = {"problems": list(map(_json, found.problems)), "warnings": list(map(_json, found.warnings))}
            print(json.dumps({"file": file, "ok": not found.problems} | lists))
            continue
        for problem in sorted(found.problems + found.warnings, key=lambda problem: problem.line or 0):
            print(problem.explained())
        if not found.problems:
            print(f"{printable(file)}: ok")
    if failed:
        raise typer.Exit(1)


def _review(file: str, edits: Edits) -> Review | ScheduleReview:
    try:
        if schedule := schedule_file(file, edits):
            return review_schedule(read_file(schedule), beside(schedule), str(schedule))
        path = find(file)
        return review(read_file(path), changes=edits.changes, add=edits.add, remove=edits.remove, file=str(path))
    except VariantError as error:
        return Review(None, error.problems, ())


def _json(problem: Problem) -> dict[str, Any]:
    return {"line": problem.line, "message": problem.message, "source": problem.source}
