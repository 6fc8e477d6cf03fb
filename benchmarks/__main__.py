"""`python -m benchmarks [ROW ...]`: run rulekit and its peers on the same work, and print a Markdown table."""

import argparse
import sys

from benchmarks import engine

_ROWS = {"holdem": engine.holdem, "blackjack": engine.blackjack}


def main() -> None:
    """Run the chosen rows."""
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of: {' '.join(_ROWS)}; by default all")
    parser.add_argument("--seconds", type=float, default=2, help="how long each contestant runs (default: 2)")
    asked = parser.parse_args()
    print("| Work | rulekit | Compared with | Ratio | Target |\n|---|---|---|---|---|")
    for name in asked.rows or _ROWS:
        for line in _ROWS[name](asked.seconds):
            print("|", " | ".join(line[:5]), "|")
            sys.stdout.flush()


if __name__ == "__main__":
    main()
