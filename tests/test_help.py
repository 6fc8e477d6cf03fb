"""What `help` says of the public names."""

import pydoc
import re
from importlib import import_module

import pytest

import rulekit
from rulekit.format.schema import elements

PACKAGES = ("rulekit", "rulekit.analysis.edge", "rulekit.interop.rl", "rulekit.interop.openspiel", "rulekit.steps")


def help_of(thing):
    return pydoc.render_doc(thing, renderer=pydoc.plaintext)


def test_a_class_explains_its_attributes():
    assert "stack: The chips behind." in help_of(rulekit.SeatView)
    assert "to_act: The seat that must choose" in help_of(rulekit.View)
    assert "title: The game's name, for people." in help_of(rulekit.Variant)


@pytest.mark.parametrize(
    ("name", "first"), [("Edge", "house_edge"), ("Solution", "values"), ("RankedHand", "category")]
)
def test_a_result_shows_no_private_parameters(name, first):
    text = help_of(getattr(rulekit, name))
    assert f"{name}({first}: " in text
    assert re.findall(r"[( ]_[a-z_]+: ", text) == []


def test_a_function_has_plain_sections():
    text = " ".join(help_of(rulekit.load).split())
    assert "Args: variant: A path, or the name" in text
    assert text.endswith("Returns: The rules.")


def test_the_help_of_an_element_in_a_file_lists_no_python_attributes():
    assert "Attributes:" in rulekit.Variant.__doc__
    assert elements()["variant"].doc == rulekit.Variant.__doc__.split("\n")[0]


@pytest.mark.long
@pytest.mark.parametrize("name", PACKAGES)
def test_no_help_has_markup_or_filler(name):
    package = import_module(name)
    for thing in (package, *(getattr(package, one) for one in package.__all__)):
        text = help_of(thing)
        assert [noise for noise in ("@param", "@return", "Alias for field", "Unfit") if noise in text] == [], thing
