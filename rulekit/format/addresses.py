"""How a change says which element it means: by its `name`, by its tag, or by its tag and number, as in `bet:2`."""

import re
from collections import Counter
from collections.abc import Collection

from rulekit.errors import RulekitError
from rulekit.rules.report import XmlNode
from rulekit.rules.words import closest, counted, listed, quoted

CREATED = ("table", "deck", "wild", "betting")
"""The elements that a change creates, if it needs one that the file leaves out."""

_MOST_CHOICES = 12


class Addresses:
    """Finds the elements of one file. They keep the numbers that they had before anything was added or removed."""

    def __init__(self, root: XmlNode) -> None:
        self._root = root
        self._by_tag: dict[str, list[XmlNode]] = {root.tag: [root]}
        # The parts of a file may come in any order, and a number must not depend on that.
        for part in sorted(root.children, key=lambda part: part.tag != "play"):
            for node in part.walk():
                self._by_tag.setdefault(node.tag, []).append(node)

    def find(self, address: str, takers: Collection[str] | None = None) -> XmlNode | None:
        """
        The one element that an address means. Raises `RulekitError`, with the choices, for none or for several.

        @param address A name, a tag, or a tag and a number.
        @param takers Where an attribute is to be set, the tags that have it.
        @return The element; None for one of the `CREATED` that the file leaves out.
        """
        wanted = _key(address)
        nodes = list(self._root.walk())
        named = [node for node in nodes if _name(node) == wanted]
        found = named or [node for node in nodes if node.tag == wanted] or self._numbered(wanted, nodes)
        # A side bet may share its name with one of its rows, and stands for its rows where it has no such attribute.
        if takers is not None:
            inside = [node for outer in named for node in outer.walk() if node.tag in takers]
            found = [node for node in found if node.tag in takers] or inside or found
        elif named and set(named) <= set(named[0].walk()):
            found = named[:1]
        if len(found) > 1:
            raise RulekitError(self._several(found))
        if not found and wanted not in CREATED:
            raise RulekitError(self._unknown(address))
        return found[0] if found else None

    def find_or_create(self, address: str, takers: Collection[str] | None = None) -> XmlNode:
        """Like `find`, but an element that the file leaves out is put into it."""
        node = self.find(address, takers)
        if node is None:
            node = XmlNode(_key(address))
            self._root.children.append(node)
        return node

    def of_each(self) -> dict[XmlNode, str]:
        """The plainest address of each element that has one. One that was added has no number."""
        nodes = list(self._root.walk())
        names = Counter(map(_name, nodes))
        tags = Counter(node.tag for node in nodes)
        addresses = {}
        for node in nodes:
            numbered = self._by_tag.get(node.tag, [])
            if _name(node) and names[_name(node)] == 1:
                addresses[node] = node.attributes["name"]
            elif tags[node.tag] == 1 and node.tag not in names:
                addresses[node] = node.tag
            elif node in numbered:
                addresses[node] = f"{node.tag}:{numbered.index(node) + 1}"
        return addresses

    def _numbered(self, wanted: str, nodes: list[XmlNode]) -> list[XmlNode]:
        """The element of an address such as `bet:2`; none for an address of another form."""
        parts = re.fullmatch(r"([\w-]+) ?: ?(-?[0-9]{1,9})", wanted)
        if not parts or parts[1] not in self._by_tag:
            return []
        tag = parts[1]
        number = int(parts[2])
        numbered = self._by_tag[tag]
        if not 1 <= number <= len(numbered):
            choices = f"`{tag}:1`" if len(numbered) == 1 else f"from `{tag}:1` to `{tag}:{len(numbered)}`"
            raise RulekitError(f"the game has {counted(len(numbered), f'`<{tag}>` element')}; choose {choices}")
        if numbered[number - 1] not in nodes:
            raise RulekitError("that element is removed")
        return [numbered[number - 1]]

    def _several(self, found: list[XmlNode]) -> str:
        addresses = self.of_each()
        shown = found[:_MOST_CHOICES]
        where = ""
        if all(node.line for node in shown):
            where = f", on lines {listed((str(node.line) for node in shown), 'and')}"
        choices = [quoted(addresses[node]) for node in shown if node in addresses]
        advice = [f"choose {listed(choices)}"] if choices else []
        if len(found) > len(shown):
            advice.append("a later number")
        if any(node not in addresses for node in shown):
            advice.append("give the one that you add its own `name`")
        return f"{len(found)} elements match{where}; {', or '.join(advice)}"

    def _unknown(self, address: str) -> str:
        addresses = self.of_each()
        names = [one for node, one in addresses.items() if _key(one) == _name(node)]
        present = {node.tag for node in self._root.walk()}
        tags = [one for node, one in addresses.items() if one == node.tag and one not in names]
        tags += [tag for tag in CREATED if tag not in present]
        repeated = [tag for tag, nodes in self._by_tag.items() if len(nodes) > 1 and tag in present]
        choices = [*map(quoted, names + tags), *(f"`{tag}:1` to `{tag}:{len(self._by_tag[tag])}`" for tag in repeated)]
        meant = closest(address, names + tags + repeated)
        guess = f"did you mean `{meant}`? Choose" if meant else "choose"
        return f"no element has the name or tag {quoted(address)}; {guess} from {listed(choices)}"


def _key(name: str) -> str:
    return " ".join(name.casefold().split())


def _name(node: XmlNode) -> str | None:
    return _key(node.attributes.get("name", "")) or None
