"""The warnings of `rulekit check`, for a command whose figures a slip in the file would spoil."""

import sys

from rulekit import paths
from rulekit.console.edits import Edits
from rulekit.format.catalog import find
from rulekit.format.load import read_file, review


def print_warnings(name: str, edits: Edits) -> None:
    """Print the warnings of a variant, with some changes, on the error stream."""
    path = find(name)
    # A shipped game has none, and the search for rows that never match may take longer than its edge.
    if path.parent == paths.SHIPPED_VARIANTS and not edits.options:
        return
    found = review(read_file(path), changes=edits.changes, add=edits.add, remove=edits.remove, file=str(path))
    for warning in found.warnings:
        print(warning.explained(), file=sys.stderr)
