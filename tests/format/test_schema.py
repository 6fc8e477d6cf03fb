import shutil
import subprocess
import sys
from dataclasses import MISSING, fields

import pytest

import rulekit
from rulekit import paths
from rulekit.format.binding import field_name, rule_classes, slots
from rulekit.format.catalog import shipped
from rulekit.format.report import Node, Report
from rulekit.format.schema import elements
from rulekit.format.structure import validate
from rulekit.format.values import read_value
from tests.format.samples import FORMAT_1, ROOT


def test_every_element_has_a_rule_class():
    assert set(elements()) == set(rule_classes())


@pytest.mark.parametrize("tag", elements())
def test_a_rule_class_has_the_fields_defaults_and_children_of_its_element(tag):
    element, kind = elements()[tag], rule_classes()[tag]
    defaults = {field.name: field.default for field in fields(kind) if "children" not in field.metadata}
    expected = {"text": ""} if element.has_text else {"name": None} if tag == "variant" else {}
    for name, attribute in element.attributes.items():
        default = None if attribute.default is None else read_value(attribute.type, attribute.default)
        expected[field_name(name)] = MISSING if attribute.required else default
        assert attribute.doc and attribute.type.doc
    assert defaults == expected
    assert set(slots(kind)) == set(element.children)
    assert element.doc


def test_the_schema_has_the_last_word():
    deal, report = Node("deal", {"to": "nobody"}, line=3), Report("game.xml")
    validate(Node("variant", {"title": "Game"}, [Node("play", children=[Node("peek"), deal])]), report)
    assert {problem.line for problem in report.problems()} == {3}


@pytest.mark.skipif(not shutil.which("xmllint"), reason="xmllint is not installed")
def test_shipped_and_written_files_pass_plain_xmllint(tmp_path):
    def passes(*files):
        command = ["xmllint", "--noout", "--nonet", "--schema", paths.SCHEMA, *files]
        return subprocess.run(command, capture_output=True).returncode == 0

    files = [*shipped().values(), *FORMAT_1]
    for number, file in enumerate(files):
        (tmp_path / f"{number}.xml").write_text(rulekit.dumps(rulekit.load(file)), encoding="utf-8")
    assert passes(*files, *tmp_path.glob("*.xml"))
    (tmp_path / "bad.xml").write_text('<variant title="x"><play><dealer stand-on="17"/></play></variant>')
    assert not passes(tmp_path / "bad.xml")


def test_the_reference_in_the_docs_is_the_one_that_the_schema_gives(tmp_path):
    def is_current(page):
        command = [sys.executable, ROOT / "tools/format_reference.py", "--check", page]
        return subprocess.run(command, capture_output=True).returncode == 0

    page = ROOT / "docs/format.md"
    assert is_current(page), "run python tools/format_reference.py"
    stale = tmp_path / "format.md"
    stale.write_text(page.read_text(encoding="utf-8").replace("`max-cards`", "`most-cards`"), encoding="utf-8")
    assert not is_current(stale)
