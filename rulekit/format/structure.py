"""Holding a tree to the schema. What does not fit is reported and left out, so that the rest can be checked."""

import re
from collections.abc import Mapping
from contextlib import suppress

from rulekit.errors import Slip
from rulekit.format.numerals import Unreadable
from rulekit.format.other_cards import advice_on_other_cards
from rulekit.format.schema import Element
from rulekit.format.spelling import tidy_text, tidy_value
from rulekit.rules import limits
from rulekit.rules.report import Report, XmlNode
from rulekit.rules.variant import FORMAT
from rulekit.rules.words import closest, listed, quoted
from rulekit.steps.registry import STEPS

_Elements = Mapping[str, Element]
# A stand-in for each type of required attribute keeps an element in the game when its own value is lost.
_STAND_INS = {"label": "?", "letter": "x", "cards": "A", "odds": "1:1", "payout": "push"}
# What people call an attribute, where that is nothing like its name.
_OTHER_NAMES: dict[str, Mapping[str, tuple[str, ...]]] = {
    "deck": dict.fromkeys(("decks", "packs", "count", "number"), ("copies",)),
    "deal": dict.fromkeys(("cards", "count", "number"), ("up", "down")),
    "discard": dict.fromkeys(("cards", "number"), ("count",)),
    "draw": dict.fromkeys(("cards", "count"), ("max",)) | {"cost": ("price",)},
    "buy": dict.fromkeys(("cards", "count"), ("max",)) | {"cost": ("price",)},
    "pass": dict.fromkeys(("cards", "number"), ("count",)) | {"direction": ("to",)},
    "expose": dict.fromkeys(("cards", "number"), ("count",)),
    "pay-or-fold": dict.fromkeys(("amount", "cost"), ("price",)),
    "bet": dict.fromkeys(("openers", "opens", "open-with"), ("opens-with",)),
    "brag": dict.fromkeys(("boot", "size", "min"), ("stake",)) | {"pot-limit": ("max-pot",), "max": ("max-stake",)},
    "showdown": dict.fromkeys(("run-it-twice", "run-twice"), ("runs",)) | {"carry": ("unclaimed",)},
    "bounty": dict.fromkeys(("cards", "hand"), ("holding",)) | dict.fromkeys(("price", "pays"), ("amount",)),
    "repeat": dict.fromkeys(("times", "count", "passes", "limit"), ("max",)),
    "game": dict.fromkeys(("file", "title"), ("variant",)),
    "table": {"players": ("seats",), "chips": ("stack", "chip")},
    "value": dict.fromkeys(("points", "value"), ("worth",)),
}
# The same, on any element that has the attribute that is meant.
_NAMES_ANYWHERE = {"vs": "against", "versus": "against", "spread": "gap", "from": "of", "using": "of", "cards": "of"}
# The optional attributes that a value typed between the tags may be meant for. Required ones come first.
_MAIN = {
    "ante": ("amount", "amounts"),
    "deck": ("copies",),
    "points": ("target",),
    "wager": ("min",),
    "insurance": ("pays",),
    "dealer": ("stands-on",),
    "discard": ("count",),
    "pass": ("count",),
    "expose": ("count",),
    "using": ("boards",),
    "draw": ("max",),
    "wild": ("cards",),
}


def is_root(root: XmlNode, tag: str, report: Report) -> bool:
    """Whether a tree is a `variant` or a `schedule` in a format that this release reads. If not, that is reported."""
    version = root.attributes.get("format", "").strip()
    if root.tag.endswith(f"}}{tag}"):
        report.error(root, f"a {tag} file has no namespace; remove `xmlns`")
    elif root.tag == "schedule" and tag != "schedule":
        report.error(root, "this is a schedule of games, and one game is wanted here; in Python use `load_schedule`")
    elif root.tag != tag:
        report.error(root, f'the outer element must be `<{tag} title="...">`, not {quoted(f"<{root.tag}>")}')
    elif re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,9})?", version) and float(version) > FORMAT:
        message = f"this file is in format {version}, and this rulekit reads format {FORMAT}; upgrade rulekit"
        report.error(root, message, "format")
    else:
        return True
    return False


def check_elements(node: XmlNode, report: Report, elements: _Elements) -> None:
    """Leave only the elements that may stand where they are. A mistyped tag is read as the one it is close to."""
    element = elements[node.tag]
    kept: list[XmlNode] = []
    room = element.children
    for child in node.children:
        if child.tag not in room and not _mend_tag(child, element, report, elements):
            report.distrust(node.tag)
        elif _is_wager(child, node):
            example = '`<wager min="10" max="500"/>`'
            report.error(child, f"`<bet>` is a betting round for a pot; against a dealer the stake is a {example}")
            report.distrust("wager")
        elif not room[child.tag].many and (first := next((one for one in kept if one.tag == child.tag), None)):
            where = f" on line {first.line}" if first.line else ""
            report.error(child, f"there is already a `<{child.tag}>`{where}; merge the two")
        else:
            check_elements(child, report, elements)
            kept.append(child)
    if node.tag == "variant" and not any(child.tag == "play" for child in kept):
        if report.sound("variant", "play"):
            report.error(node, "there is no `<play>`; add one, with the steps of a round")
        report.distrust("play")
        kept.append(XmlNode("play"))
    elif element.needs_child and not node.children:
        report.slipped(node, f"`<{node.tag}>` is empty; put {_tags(element)} inside it", None, Slip("empty"))
    node.children = kept


def check_values(node: XmlNode, report: Report, elements: _Elements, game: XmlNode | None = None) -> None:
    """
    Give every attribute and text of one element its strict spelling, and leave out those that have none.

    Given the root of the `game` that it is part of, advice can name that game's own places.
    """
    node.typed = node.typed or dict(node.attributes)
    element = elements[node.tag]
    tidy = {}
    content, meant_by_text = _tidy_content(node, element, report)
    meant = {meant_by_text}
    for name, text in node.attributes.items():
        if name not in element.attributes:
            meant.add(_unknown_attribute(node, name, report, elements, game or node))
            continue
        kind = element.attributes[name].type
        try:
            tidy[name] = tidy_value(kind, text)
        except Unreadable as error:
            report.slipped(node, f"`{name}`: {error}", name, error.slip)
            continue
        if kind.name not in ("label", "symbol") and (
            odd := re.search(r"(?<![\d.,])[1-9]\d{0,2}\.\d\d0(?![\d.,])", text)
        ):
            thousands = odd[0].replace(".", "")
            report.warn(node, f"`{odd[0]}` is read as {float(odd[0]):g}; for thousands write `{thousands}`", name)
    for name, attribute in element.attributes.items():
        if attribute.required and name not in tidy:
            if name not in node.attributes and name not in meant:
                report.error(node, f'`<{node.tag}>` needs `{name}="..."`. {attribute.doc}', name)
            tidy[name] = _STAND_INS.get(attribute.type.name) or (*attribute.type.choices, "1")[0]
    if tidy.get("format", str(FORMAT)) != str(FORMAT):
        report.error(node, f"`format`: this rulekit reads format {FORMAT}, not {tidy.pop('format')}", "format")
    node.attributes = tidy
    node.text = content


def _is_wager(node: XmlNode, parent: XmlNode) -> bool:
    """Whether this is a `<bet>` that stands for the stake of a game against a dealer."""
    if node.tag != "bet":
        return False
    tags = {child.tag for child in parent.children} - {"bet"}
    if {STEPS[tag].family for tag in tags if tag in STEPS} - {None} != {"dealer"}:
        return False
    return "wager" not in tags or not {"min", "max"}.isdisjoint(node.attributes)


def _mend_tag(node: XmlNode, parent: Element, report: Report, elements: _Elements) -> bool:
    if parent.tag == "repeat" and node.tag in STEPS:
        report.error(node, f"`<{node.tag}>` cannot stand inside `<repeat>`: {_why_not_repeated(node.tag)}")
        return False
    if homes := [f"`<{element.tag}>`" for element in elements.values() if node.tag in element.children]:
        report.error(node, f"`<{node.tag}>` belongs inside {listed(homes)}, not `<{parent.tag}>`")
        return False
    meant = None if report.full else closest(node.tag, parent.children)
    if meant:
        advice = f"did you mean `<{meant}>`?"
    elif node.tag in parent.attributes:
        advice = f'write it as an attribute: `<{parent.tag} {node.tag}="...">`'
    else:
        advice = f"`<{parent.tag}>` holds {_tags(parent) if parent.children else 'no elements'}"
    slip = Slip("tag", node.tag, meant) if meant else None
    report.slipped(node, f"unknown element {quoted(f'<{node.tag}>')}; {advice}", None, slip)
    node.tag = meant or node.tag
    return meant is not None


def _why_not_repeated(tag: str) -> str:
    if tag == "repeat":
        return "repeats do not nest; put one after the other"
    if STEPS[tag].family == "pot":
        return "it is a step of a game for a pot, and a repeat is for games against a dealer"
    return "it is played once in a round; move it before the repeat, or after it"


def _unknown_attribute(node: XmlNode, name: str, report: Report, elements: _Elements, game: XmlNode) -> str | None:
    known = elements[node.tag].attributes
    homes = [f"`<{element.tag}>`" for element in elements.values() if name in element.attributes]
    others = _OTHER_NAMES.get(node.tag, {}).get(name) or [one for one in known if name in one.split("-")]
    if _NAMES_ANYWHERE.get(name) in known and not others:
        others = [_NAMES_ANYWHERE[name]]
    # On a row, `ranking` is no slip for `rank`.
    meant = None if report.full or others or name == "ranking" else closest(name, known)
    if name.startswith("dealer-") and homes == ["`<pay>`", "`<bonus>`"] and "total" in known:
        meant = None
        advice = "only `<pay>` may ask that, since here it would give away the hole card"
    elif not report.full and (on_other_cards := advice_on_other_cards(node, name, elements[node.tag], game)):
        meant = None
        advice = on_other_cards
    elif others:
        meant = others[0] if len(others) == 1 else None
        advice = f"did you mean {listed(map(quoted, others))}?"
    elif meant:
        advice = f"did you mean `{meant}`?"
    elif 0 < len(homes) <= 3:
        advice = f"it belongs on {listed(homes)}"
    else:
        advice = f"`<{node.tag}>` takes {listed(map(quoted, known), 'and')}"
    slip = Slip("attribute", name, meant) if meant else None
    report.slipped(node, f"unknown attribute {quoted(name)}; {advice}", name, slip)
    report.distrust(node.tag, meant)
    return meant


def _tidy_content(node: XmlNode, element: Element, report: Report) -> tuple[str, str | None]:
    """An element's text, and the attribute that stray text was meant for."""
    if element.has_text:
        try:
            return tidy_text(node.text, limits.TEXT_LENGTH), None
        except Unreadable as error:
            report.error(node, f"`<{node.tag}>`: {error}")
    elif stray := " ".join(node.text.split()):
        required = [name for name, attribute in element.attributes.items() if attribute.required]
        for name in () if node.tag in ("variant", "schedule") else (*required, *_MAIN.get(node.tag, ())):
            with suppress(Unreadable):
                if name in node.attributes:
                    continue
                written = quoted(f'{name}="{tidy_value(element.attributes[name].type, stray)}"')
                report.error(node, f"`<{node.tag}>` holds no text; write it as an attribute, {written}", name)
                return "", name
        report.error(node, f"stray text {quoted(stray)} inside `<{node.tag}>`; a note is written `<!-- so -->`")
    return "", None


def _tags(element: Element) -> str:
    return listed(f"`<{tag}>`" for tag in element.children)
