"""`rule_class` gives what a frozen dataclass has."""

import dataclasses
import pickle

import pytest

import rulekit
from rulekit.rules.base import Rule, attribute, rule_class


def declare(decorate):
    @decorate
    class Parent(Rule):
        """A rule with a required field."""

        count: int = attribute("count", "How many.")

    @decorate
    class Child(Parent):
        """A rule with one more."""

        up: bool = attribute("flag", "Whether face up.", False)

    return Parent, Child


PLAIN = dataclasses.dataclass(frozen=True, kw_only=True)


@pytest.mark.parametrize("decorate", [rule_class, PLAIN])
def test_a_rule_is_a_frozen_value(decorate):
    parent, child = declare(decorate)
    rule = child(count=2)
    assert repr(child(name="a", count=2, up=True)) == "declare.<locals>.Child(name='a', count=2, up=True)"
    assert {rule, child(up=False, count=2)} == {rule}
    assert rule not in (child(count=2, up=True), child(count=3), parent(count=2), (None, 2, False))
    assert dataclasses.replace(rule, up=True) == child(count=2, up=True)
    with pytest.raises(dataclasses.FrozenInstanceError):
        rule.count = 3
    with pytest.raises(TypeError, match="count"):
        child()
    with pytest.raises(TypeError, match="down"):
        child(count=2, down=True)


def test_a_variant_is_equal_to_its_pickle():
    variant = rulekit.load("casino")
    copy = pickle.loads(pickle.dumps(variant))
    assert copy == variant
    assert hash(copy) == hash(variant)
