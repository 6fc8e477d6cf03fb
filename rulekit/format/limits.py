"""The limits of a variant file, under the name that the docs give them."""

from rulekit.rules.limits import *  # noqa: F403
