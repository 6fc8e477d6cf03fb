"""The wrong kind of argument gets an error that says what to give."""

from pathlib import Path

import pytest

import rulekit


@pytest.mark.parametrize(
    "call",
    [
        rulekit.Game,
        rulekit.Table,
        rulekit.deal_card,
        rulekit.dumps,
        rulekit.house_edge,
        rulekit.simulate,
        lambda variant: rulekit.calculate_score([10], variant),
        lambda variant: rulekit.compare(20, 19, variant),
        lambda variant: rulekit.equity(variant, ["random", "random"]),
    ],
)
def test_a_name_in_place_of_a_variant(call):
    with pytest.raises(rulekit.RulekitError, match=r"a variant from rulekit\.load\(\), not 'house'"):
        call("house")


@pytest.mark.parametrize("cards", [11, "11"])
def test_one_value_in_place_of_a_hand(cards):
    with pytest.raises(rulekit.RulekitError, match="as a list"):
        rulekit.calculate_score(cards)


def test_a_path_in_place_of_a_hand_history():
    with pytest.raises(rulekit.RulekitError, match="the text of a file"):
        rulekit.replay_phh(Path("hand.phh"))
