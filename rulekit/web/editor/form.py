"""The form as data, made from the rule classes. The page draws whatever this describes."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import fields
from typing import Any

from rulekit.format.game_groups import GROUPS
from rulekit.format.schema import Attribute, Element, elements, field_name
from rulekit.format.write import to_element
from rulekit.rules import limits
from rulekit.rules.deck import STANDARD_RANKS
from rulekit.rules.rankings import BUILT_IN, ONLY_IF_LISTED, hand_orders
from rulekit.rules.values import CATEGORIES
from rulekit.rules.variant import FORMAT
from rulekit.scoring.conditions import Conditional
from rulekit.steps.registry import STEPS, load_installed
from rulekit.web.editor import wording
from rulekit.web.editor.draft import Draft
from rulekit.web.editor.themes import THEMES


def form() -> dict[str, Any]:
    """Every element with its fields, and the lists that the controls offer, as JSON."""
    load_installed()
    colors = (elements()["suit"].attributes["color"].type.pattern or "").split("|")
    return {
        "elements": {tag: _element(element) for tag, element in elements().items()},
        "rankings": BUILT_IN,
        "low_rankings": _low_rankings(),
        "colors": [color for color in colors if color.isalpha()],
        "order": list(elements()["variant"].children),
        "largest_file": limits.FILE_BYTES,
        "empty": {"pot": _empty(), "dealer": _empty(_usual_values()), "table": _empty()},
        "categories": CATEGORIES,
        "only_if_listed": sorted(ONLY_IF_LISTED),
        "groups": [{"key": group.key, "title": group.title} for group in GROUPS],
        "themes": [
            {"label": label, "suits": [dict(to_element(suit).items()) for suit in suits]}
            for label, suits in THEMES.items()
        ],
    }


def _low_rankings() -> list[str]:
    """The built-in rankings in which the lowest hand wins."""
    return [name for name, order in hand_orders((), STANDARD_RANKS).items() if order.low]


def _empty(children: Iterable[Draft] = ()) -> Draft:
    return Draft(tag="variant", attributes={"title": "My Game", "format": str(FORMAT)}, children=list(children))


def _usual_values() -> list[Draft]:
    # Without them a new dealer game would open on a complaint that its pictures and aces are worth nothing.
    values = [{"cards": "J Q K", "worth": "10"}, {"cards": "A", "worth": "11 1"}]
    return [Draft(tag="points", children=[Draft(tag="value", attributes=value) for value in values])]


def _element(element: Element) -> dict[str, Any]:
    kind = element.kind
    held = element.children
    defaults = {field.name: field.default for field in fields(kind)}
    return {
        "label": _element_label(element.tag),
        "doc": wording.HELP.get(f"<{element.tag}>")
        or re.sub(r"`<([\w-]+)>`", lambda tag: _element_label(tag[1]).lower(), element.doc),
        "doc_for_one": wording.FOR_ONE.get(f"<{element.tag}>"),
        "family": getattr(kind, "family", None) or wording.FAMILIES.get(element.tag),
        "needs": wording.NEEDS.get(f"<{element.tag}>"),
        "text": element.has_text,
        "before": _comes_before(element.tag),
        "fresh": wording.FRESH.get(element.tag, {}),
        "fields": [_field(element, element.attributes[name]) for name in _ordered(element, element.attributes)],
        "children": [
            # An implied child means the same left out as empty, so the page leaves it out until it is filled in.
            {"tag": tag, "many": held[tag].many, "implied": isinstance(defaults[held[tag].field], held[tag].kind)}
            for tag in _ordered(element, element.children)
        ],
    }


def _comes_before(tag: str) -> list[str]:
    """The steps that a new one must precede."""
    if tag not in STEPS or STEPS[tag].pays_out:
        return []
    return [*STEPS[tag].before, *wording.BEFORE.get(tag, ()), *(tag for tag, kind in STEPS.items() if kind.pays_out)]


def _field(element: Element, attribute: Attribute) -> dict[str, Any]:
    tag = element.tag
    name = attribute.name

    def worded(table: Mapping[str, str]) -> str | None:
        return table.get(f"{tag}.{name}") or table.get(name)

    condition = any("condition" in own.metadata and own.name == field_name(name) for own in fields(element.kind))
    rare = name not in wording.FIRST.get(tag, ()) and (
        name in wording.RARE_CONDITIONS if condition else not wording.FOLDED.isdisjoint((name, f"{tag}.{name}"))
    )
    if condition:
        fold: str | None = "rare" if rare else "conditions"
    elif attribute.group == "choice-of-cards":
        fold = None if name in wording.FIRST.get(tag, ()) else "cards"
    elif name in wording.OPENING:
        fold = "opening"
    else:
        fold = "more" if rare else None
    return {
        "name": name,
        "label": worded(wording.ATTRIBUTES) or _label(name),
        "doc": worded(wording.HELP) or attribute.doc,
        "doc_for_one": worded(wording.FOR_ONE),
        "needs": worded(wording.NEEDS),
        "condition": condition,
        "type": attribute.type.name,
        "choices": attribute.type.choices,
        "list": attribute.type.item is not None,
        "required": attribute.required,
        "default": attribute.default,
        "fold": fold,
    }


def _ordered(element: Element, names: Iterable[str]) -> list[str]:
    first = wording.FIRST.get(element.tag, ()) + wording.CONDITIONS * issubclass(element.kind, Conditional)
    return sorted(names, key=lambda name: first.index(name) if name in first else len(first) + (name == "name"))


def _element_label(tag: str) -> str:
    return wording.ELEMENTS.get(tag) or _label(tag)


def _label(name: str) -> str:
    return name.replace("-", " ").capitalize()
