"""Small files for the tests of the format, and ways to ask what is wrong with one."""

from pathlib import Path

import pytest

import rulekit
from rulekit.format.catalog import shipped

ROOT = Path(__file__).parents[2]
FORMAT_1 = sorted((ROOT / "tests/fixtures/format-1/variants").glob("*.xml"))

DEALER = """\
<variant title="Dealer">
  <table seats="1-7"/>
  <deck copies="6"/>
  <points target="21">
    <value name="pictures" cards="J Q K" worth="10"/>
    <value name="ace" cards="A" worth="11 1"/>
  </points>
  <play>
    <wager min="10" max="500"/>
    <deal name="hands" to="players" up="2"/>
    <deal name="bank" to="dealer" down="1" up="1"/>
    <peek/>
    <turn>
      <hit/>
      <stand/>
    </turn>
    <dealer stands-on="17"/>
    <settle></settle>
  </play>
</variant>
"""

POT = """\
<variant title="Pot">
  <table seats="2-6"/>
  <deck/>
  <betting size="2"/>
  <play>
    <blinds amounts="1 2"/>
    <deal name="hands" to="players" down="2"/>
    <bet name="first"/>
    <deal name="flop" to="board" burn="1" up="5"/>
    <bet name="last"/>
    <showdown>
      <share/>
    </showdown>
  </play>
</variant>
"""


def source(name):
    return shipped()[name].read_text(encoding="utf-8")


def edited(text, *pairs):
    """A text with each old part, which must be there, replaced once by the new part after it."""
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text
        text = text.replace(old, new, 1)
    return text


def problems(text, changes=None):
    with pytest.raises(rulekit.VariantError) as caught:
        rulekit.loads(text, changes=changes, file="game.xml")
    return caught.value.problems


def only_problem(text, changes=None):
    found = problems(text, changes)
    assert len(found) == 1, found
    return found[0]
