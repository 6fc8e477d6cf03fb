"""Loading a variant."""

import os
from collections.abc import Mapping

from lxml import etree

from rulekit.errors import Problem, VariantError
from rulekit.format.build import build
from rulekit.format.catalog import find, shipped
from rulekit.format.schema import validator
from rulekit.rules.variant import Variant


def load(variant: str | os.PathLike[str] | None = None, *, changes: Mapping[str, object] | None = None) -> Variant:
    """
    Read a variant file. Raises `VariantError`, with every problem, if it is not a playable game.

    @param variant A path, or the name of a shipped or saved variant. By default the house rules.
    @param changes Attributes to set first, such as `{"dealer.stands-on": 16}`.
    @return The rules.
    """
    path = shipped()["house"] if variant is None else find(variant)
    return loads(path.read_bytes(), changes=changes, file=str(path))


def loads(text: str | bytes, *, changes: Mapping[str, object] | None = None, file: str = "<text>") -> Variant:
    """Like `load`, from the text of a file. Problems are reported under the name `file`."""
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
    try:
        root = etree.fromstring(text.encode() if isinstance(text, str) else text, parser)
    except etree.XMLSyntaxError as error:
        raise VariantError([Problem(file, error.lineno, error.msg)]) from None
    for key, value in (changes or {}).items():
        name, _, attribute = key.rpartition(".")
        nodes = [node for node in root.iter() if node.get("name") == name] or list(root.iter(name))
        if not nodes and name in ("table", "deck", "wild", "betting"):
            nodes = [etree.SubElement(root, name)]
        if len(nodes) != 1:
            raise VariantError([Problem(file, None, f"{name} names {len(nodes)} elements")])
        nodes[0].set(attribute, str(value).lower() if isinstance(value, bool) else str(value))
    schema = validator()
    if not schema.validate(root):
        raise VariantError(Problem(file, error.line, error.message) for error in schema.error_log)
    variant: Variant = build(root, Variant)
    return variant
