"""Learning environments: `GymnasiumEnv` for one learner, and `PettingZooEnv` for a learner in every seat."""

from typing import TYPE_CHECKING

from rulekit.extras import require, require_pettingzoo
from rulekit.helptext import explain

require("rl", "A learning environment")

from rulekit.interop.rl.gymnasium_env import GymnasiumEnv  # noqa: E402

if TYPE_CHECKING:
    from rulekit.interop.rl.pettingzoo_env import PettingZooEnv

__all__ = ["GymnasiumEnv", "PettingZooEnv"]

explain(*(globals().get(name) for name in __all__))

if not TYPE_CHECKING:
    # A type checker that saw this would take any misspelt name for that one.
    def __getattr__(name: str) -> type["PettingZooEnv"]:
        # It is imported on first use, so that `GymnasiumEnv` works where PettingZoo cannot be installed.
        if name != "PettingZooEnv":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        require_pettingzoo()
        from rulekit.interop.rl.pettingzoo_env import PettingZooEnv

        explain(PettingZooEnv)
        return PettingZooEnv
