"""From a valid XML tree to rule objects."""

from typing import Any

from lxml import etree

from rulekit.format.binding import field_name, slots
from rulekit.format.schema import elements
from rulekit.format.values import read_value
from rulekit.rules.base import Rule


def build(node: etree._Element, kind: type[Rule]) -> Any:
    """The rule that a valid element stands for."""
    element = elements()[kind.tag]
    given = {field_name(name): read_value(element.attributes[name].type, text) for name, text in node.items()}
    if element.has_text:
        given["text"] = " ".join((node.text or "").split())
    for child in node:
        slot = slots(kind)[str(child.tag)]
        rule = build(child, slot.kind)
        given[slot.field] = (*given.get(slot.field, ()), rule) if slot.many else rule
    return kind(**given)
