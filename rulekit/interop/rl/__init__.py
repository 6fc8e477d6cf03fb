"""Learning environments: `GymnasiumEnv` for one seat against a dealer, and `PettingZooEnv` for any variant."""

from rulekit.extras import require

require("rl", "A learning environment")

from rulekit.interop.rl.gymnasium_env import GymnasiumEnv  # noqa: E402
from rulekit.interop.rl.pettingzoo_env import PettingZooEnv  # noqa: E402

__all__ = ["GymnasiumEnv", "PettingZooEnv"]
