"""The build hook that compiles the engine with mypyc. `pyproject.toml` lists the modules, and leaves it turned off."""

import os
import tempfile
from typing import Any

from hatch_mypyc import plugin


class CompiledEngine(plugin.MypycBuildHook):
    """hatch-mypyc's hook, with options that a table cannot give. It leaves nothing in the checkout."""

    config_separation = False
    """All the modules share one library."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        """Compile. `MYPYC_OPT_LEVEL=0` is quicker to build, and slower to run."""
        with tempfile.TemporaryDirectory() as cache:
            self.config["mypy-args"] = [
                "--ignore-missing-imports",
                "--follow-imports=silent",
                "--always-true=COMPILING",
                f"--cache-dir={cache}",
            ]
            self.config["options"] = {
                "opt_level": os.environ.get("MYPYC_OPT_LEVEL", "2"),
                "debug_level": "0",
                # Only with `separate` does mypyc allow for subclasses that it cannot see, such as steps from outside.
                "separate": [(self.normalized_included_files, "rulekit")],
            }
            super().initialize(version, build_data)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        """Remove the compiled modules from beside their sources, where they would hide every later edit."""
        self.clean([version])
