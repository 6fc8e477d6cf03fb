"""`python -m benchmarks [ROW ...]`: run rulekit and its peers on the same work, and print a Markdown table."""

import argparse
import os
import platform
import sys
from contextlib import suppress
from importlib import import_module, metadata
from pathlib import Path

_ROWS = {
    "holdem": ("engine", "pokerkit", "open-spiel"),
    "blackjack": ("engine", "gymnasium", "open-spiel"),
    "environment": ("environment", "gymnasium"),
    "simulate": ("kernels", "numba", "gymnasium"),
    "count": ("kernels", "numba", "gymnasium"),
    "equity": ("kernels", "numba", "eval7"),
    "workers": ("commands", "numba"),
    "growth": ("commands", "numba"),
    "edge": ("commands",),
    "removal": ("commands",),
    "hints": ("hints",),
    "decisions": ("decisions",),
    "first_decisions": ("decisions",),
    "table_edges": ("table_games",),
    "estimates": ("table_games",),
    "table_hints": ("table_games",),
    "table_rounds": ("table_games", "numba", "gymnasium"),
    "solve": ("equilibria", "open-spiel"),
    "start": ("commands", "pokerkit"),
    "rooms": ("rooms", "uvicorn", "websockets"),
}


def main(arguments: list[str] | None = None) -> None:
    """Run the chosen rows. With `--check`, exit with 1 if a target is missed."""
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description="Measure rulekit against its peers.")
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of: {' '.join(_ROWS)}; by default all")
    parser.add_argument("--seconds", type=float, default=2, help="how long each contestant runs (default: 2)")
    parser.add_argument("--check", action="store_true", help="exit with 1 if a target is missed")
    parser.add_argument("--installed", action="store_true", help="measure the installed rulekit, not the checkout")
    asked = parser.parse_args(arguments)
    if asked.installed:
        checkout = Path(__file__).resolve().parents[1]
        sys.path.sort(key=lambda folder: Path(folder).resolve() == checkout)
        os.environ["PYTHONSAFEPATH"] = "1"
    rows = list(dict.fromkeys(asked.rows or _ROWS))
    if unknown := [row for row in rows if row not in _ROWS]:
        parser.error(f"there is no row {unknown[0]!r}; the rows are {' '.join(_ROWS)}")
    if not 0.01 <= asked.seconds <= 600:
        parser.error("--seconds is from 0.01 to 600")
    try:
        versions = {name: metadata.version(name) for row in rows for name in _ROWS[row][1:]}
    except metadata.PackageNotFoundError as error:
        parser.error(f'{error.name} is missing: in the rulekit folder, run pip install ".[bench]"')

    packages = "".join(f", {name} {version}" for name, version in versions.items())
    packages += f"; the {import_module('rulekit.engine.build').BUILD} engine"
    print(
        f"{_processor()}, {os.cpu_count()} cores, {platform.system()}; Python {platform.python_version()}{packages}\n"
    )
    print("| Work | rulekit | Compared with | Ratio |\n|---|---|---|---|", flush=True)
    missed = []
    for row in rows:
        for line in getattr(import_module(f"benchmarks.{_ROWS[row][0]}"), row)(asked.seconds):
            print(f"| {' | '.join(line[:4])} |", flush=True)
            missed += [f"{line.work}: should be {line.target}"] * (line.met is False)
    if asked.check and missed:
        raise SystemExit("\n".join(missed))


def _processor() -> str:
    with suppress(OSError, StopIteration), Path("/proc/cpuinfo").open() as facts:
        return next(fact for fact in facts if fact.startswith("model name")).partition(":")[2].strip()
    return platform.processor() or platform.machine()


if __name__ == "__main__":
    main()
