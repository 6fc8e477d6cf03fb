"""The schema as data: the elements, their attributes, and the type of each."""

from functools import cache
from typing import NamedTuple

from lxml import etree

from rulekit import paths

_XS = {"xs": "http://www.w3.org/2001/XMLSchema"}


class ValueType(NamedTuple):
    """A simple type of the schema."""

    name: str
    """Its name."""
    doc: str
    """What it accepts, in words."""
    choices: tuple[str, ...]
    """Its keywords, or those of its items, if it is made of keywords."""
    item: str | None
    """The type of its items, if it is a list."""
    pattern: str | None = None
    """The regular expression that its tidy values match, where the schema has one that Python reads alike."""


class Attribute(NamedTuple):
    """An attribute of an element."""

    name: str
    """Its name."""
    type: ValueType
    """Its type."""
    required: bool
    """Whether it must be given."""
    default: str | None
    """What it is when left out, where one value says that."""
    group: str | None
    """The attribute group that it comes from, such as `conditions`."""
    doc: str
    """What it means."""


class Element(NamedTuple):
    """An element of the format."""

    tag: str
    """Its tag."""
    attributes: dict[str, Attribute]
    """Its attributes, by name."""
    children: tuple[str, ...]
    """The tags that it may hold."""
    needs_child: bool
    """Whether it must hold at least one."""
    has_text: bool
    """Whether it holds text."""
    doc: str
    """What it means."""


@cache
def _document() -> etree._Element:
    return etree.fromstring(paths.SCHEMA.read_bytes())


def validator() -> etree.XMLSchema:
    """A validator of tidy files. It keeps a log of errors, so each caller gets its own."""
    return etree.XMLSchema(_document())


@cache
def elements() -> dict[str, Element]:
    """Every element of the format by tag, in the schema's order."""
    root = _document()
    simple = {node.attrib["name"]: node for node in root.iterfind("xs:simpleType", _XS)}
    types = {name: _value_type(name, simple) for name in simple}
    groups = {node.attrib["name"]: node for node in root.iterfind("xs:attributeGroup", _XS)}
    found = {}
    for node in root.iterfind("xs:element", _XS):
        attributes = {}
        for part in node.iter("{*}attribute", "{*}attributeGroup"):
            group = part.get("ref")
            for one in groups[group].iterfind("xs:attribute", _XS) if group else (part,):
                name, required = one.attrib["name"], one.get("use") == "required"
                attributes[name] = Attribute(
                    name, types[one.attrib["type"]], required, one.get("default"), group, _doc(one)
                )
        tag = node.attrib["name"]
        children = tuple(child.attrib["ref"] for child in node.iterfind(".//xs:element", _XS))
        needs_child = node.find(".//xs:choice[@minOccurs='1']", _XS) is not None
        has_text = node.find(".//xs:simpleContent", _XS) is not None
        found[tag] = Element(tag, attributes, children, needs_child, has_text, _doc(node))
    return found


def _value_type(name: str, simple: dict[str, etree._Element]) -> ValueType:
    item = next((node.attrib["itemType"] for node in simple[name].iterfind(".//xs:list", _XS)), None)
    choices = tuple(node.attrib["value"] for node in simple[item or name].iterfind(".//xs:enumeration", _XS))
    patterns = (node.attrib["value"] for node in simple[name].iterfind(".//xs:pattern", _XS))
    return ValueType(name, _doc(simple[name]), choices, item, next((one for one in patterns if "\\p" not in one), None))


def _doc(node: etree._Element) -> str:
    return node.findtext("xs:annotation/xs:documentation", "", _XS)
