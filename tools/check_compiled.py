"""
Builds the wheel with the compiled engine, outside the checkout, and runs the engine's tests on it.

Arguments go to pytest in place of those tests. The C compiler does not optimise, unless `MYPYC_OPT_LEVEL` says so.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

_ROOT = Path(__file__).resolve().parent.parent
_NOT_SOURCE = shutil.ignore_patterns(".*", "__pycache__", "node_modules", "build", "dist")
_TESTS = (
    *("-q", "-n", "auto", "-m", "not long"),
    *("tests/engine", "tests/playthroughs", "tests/steps", "tests/test_arguments.py", "tests/test_helpers.py"),
    *("tests/format/test_schema.py", "tests/interop/phh/test_replay.py", "tests/scoring/test_best_hands.py"),
)


def _python(folder: Path, *arguments: object, **settings: str) -> None:
    environment = os.environ | {"PYTHONPATH": str(folder), "RULEKIT_HOME": str(folder / ".home")} | settings
    if subprocess.run([sys.executable, *map(str, arguments)], cwd=folder, env=environment).returncode:
        sys.exit(f"failed: python {' '.join(map(str, arguments))}")


def main(arguments: list[str]) -> None:
    """Build and test, and exit with a message at the first thing that fails."""
    with tempfile.TemporaryDirectory() as name:
        source, tested, options = Path(name, "source"), Path(name, "tested"), Path(name, "setup.cfg")
        shutil.copytree(_ROOT, source, ignore=_NOT_SOURCE)
        options.write_text(f"[build_ext]\nparallel = {os.cpu_count()}\n", encoding="utf-8")
        _python(
            source,
            *("-m", "pip", "install", "--quiet", "--no-deps", "--target", tested, "."),
            PYTHONPATH="",
            HATCH_BUILD_HOOKS_ENABLE="1",
            MYPYC_OPT_LEVEL=os.environ.get("MYPYC_OPT_LEVEL", "0"),
            DIST_EXTRA_CONFIG=str(options),
        )
        if left := [file for ending in ("*.so", "*.pyd") for file in source.rglob(ending)]:
            sys.exit(f"failed: the build left {left[0].name} among the sources")
        # The wheel takes the place of the package, so that nothing else can be imported under its name.
        shutil.rmtree(source / "rulekit")
        shutil.copytree(source, tested, ignore=_NOT_SOURCE, dirs_exist_ok=True)
        _python(tested, "-c", "from rulekit.engine.build import BUILD; assert BUILD == 'compiled', BUILD")
        _python(tested, "-m", "pytest", *(arguments or _TESTS))


if __name__ == "__main__":
    main(sys.argv[1:])
