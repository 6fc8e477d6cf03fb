import shutil
import subprocess
import sys
from dataclasses import fields

import pytest

import rulekit
from rulekit import paths
from rulekit.format.catalog import shipped
from rulekit.format.schema import elements, field_name
from rulekit.format.xsd import schema_text, validate
from rulekit.rules.report import Report, XmlNode
from rulekit.rules.values import read_value
from tests.format.samples import FORMAT_1, ROOT


def test_the_published_schema_is_the_one_that_the_declarations_give():
    assert paths.SCHEMA.read_text(encoding="utf-8") == schema_text(), "run: python tools/format_reference.py"


@pytest.mark.parametrize("tag", elements())
def test_every_element_and_attribute_has_help_and_every_default_reads_back(tag):
    element = elements()[tag]
    assert element.doc.endswith(".")
    defaults = {field.name: field.default for field in fields(element.kind)}
    for name, attribute in element.attributes.items():
        assert attribute.doc.endswith(".")
        assert attribute.default is None or read_value(attribute.type, attribute.default) == defaults[field_name(name)]


def test_the_schema_has_the_last_word():
    deal, report = XmlNode("deal", {"to": "nobody"}, line=3), Report("game.xml")
    validate(XmlNode("variant", {"title": "Game"}, [XmlNode("play", children=[XmlNode("peek"), deal])]), report)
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

    page = ROOT / "docs/format-reference.md"
    assert is_current(page), "run python tools/format_reference.py"
    stale = tmp_path / "format-reference.md"
    stale.write_text(page.read_text(encoding="utf-8").replace("`max-cards`", "`most-cards`"), encoding="utf-8")
    assert not is_current(stale)
