"""The house rules that the lobby offers for a game or a schedule, and adding those that the host has chosen."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import Any

from rulekit.engine.documents import rules_from
from rulekit.errors import RulekitError, VariantError
from rulekit.format.house_rules import HOUSE_RULES, with_house_rules
from rulekit.format.load import loads_saved
from rulekit.format.write import dumps
from rulekit.rules.variant import Variant

IN_ROOMS = ("muck",)
"""The house rules of a new room whose host names none."""

HOUSE_RULES_NEWS = "The host has changed the house rules to:"
"""How the log begins to tell of a change of house rules."""


def house_rules_json(games: Sequence[Variant]) -> list[dict[str, Any]]:
    """Each house rule that some of these games have, or could. One that is `fixed` can be added to none of them."""
    offered = []
    for rule in HOUSE_RULES:
        fits = any(rule.fits(game) for game in games)
        if fits or any(rule.is_in(game) for game in games):
            offered.append({"key": rule.key, "title": rule.title, "about": rule.about, "fixed": not fits})
    return offered


@lru_cache(maxsize=128)
def house_rules_of_xml(xml: str) -> list[dict[str, Any]]:
    """`house_rules_json` for one game's XML. Every screen of a room asks for it, so it is cached."""
    return house_rules_json([rules_from(xml)])


def house_rules_news(variant: Variant) -> str:
    """A line for the log, which tells the players what house rules a game has."""
    titles = [rule.title.lower() for rule in HOUSE_RULES if rule.is_in(variant)]
    return f"{HOUSE_RULES_NEWS} {', '.join(titles) or 'none'}"


def under_house_rules(variant: Variant, keys: Collection[str]) -> Variant:
    """A game with those of some house rules that fit it, checked as a file is. Raises `RulekitError`."""
    changed = with_house_rules(variant, keys)
    if changed is variant:
        return variant
    try:
        return loads_saved(dumps(changed))
    except VariantError as error:
        raise RulekitError(f"those house rules do not suit {variant.title}: {error.problems[0].message}") from None
