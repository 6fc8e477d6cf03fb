import random
from fractions import Fraction
from unittest.mock import patch

import pytest

import rulekit
from rulekit import calculate_score, compare, deal_card


def test_deal_card_chooses_among_the_thirteen_values():
    with patch("random.choice", return_value=7) as choice:
        assert deal_card() == 7
    assert sorted(choice.call_args.args[0]) == [2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10, 11]


def test_the_deck_behind_deal_card_is_unlimited():
    with patch("random.choice", side_effect=max):
        assert [deal_card() for _ in range(20)] == [11] * 20


def test_deal_card_follows_the_global_seed():
    def deal():
        random.seed(3)
        return [deal_card() for _ in range(20)]

    assert deal() == deal()


@pytest.mark.parametrize(
    ("cards", "score"),
    [
        ([11, 10], 0),
        ([10, 11], 0),
        ([10, 5, 6], 21),
        ([11, 5, 5], 21),
        ([11, 6], 17),
        ([11, 11], 12),
        ([11, 11, 10], 12),
        ([11, 11, 11, 8], 21),
        ([11, 10, 10], 21),
        ([11, 10, 10, 5], 26),
        ([10, 10, 2], 22),
        ([1, 10], 11),
    ],
)
def test_calculate_score(cards, score):
    given = list(cards)
    assert calculate_score(given) == score
    assert given == cards


@pytest.mark.parametrize(
    ("player", "dealer", "result", "reason"),
    [
        (18, 18, "draw", "tie"),
        (0, 0, "draw", "tie"),
        (23, 23, "draw", "tie"),
        (21, 0, "lose", "dealer blackjack"),
        (0, 21, "win", "blackjack"),
        (22, 25, "lose", "bust"),
        (22, 17, "lose", "bust"),
        (12, 22, "win", "dealer bust"),
        (20, 19, "win", "higher total"),
        (19, 20, "lose", "lower total"),
    ],
)
def test_compare(player, dealer, result, reason):
    assert compare(player, dealer) == (result, reason)


def test_a_whole_round_through_the_helpers():
    with patch("random.choice", side_effect=[11, 5, 10, 6, 10, 4, 3]):
        player, dealer = [deal_card(), deal_card()], [deal_card(), deal_card()]
        player += [deal_card(), deal_card()]
        while calculate_score(dealer) < 17:
            dealer.append(deal_card())
    assert (calculate_score(player), calculate_score(dealer)) == (20, 19)
    assert compare(20, 19).result == "win"


def test_the_helpers_follow_another_variant():
    sette = rulekit.load("sette-e-mezzo")
    with patch("random.choice", side_effect=min):
        assert deal_card(variant=sette) == Fraction(1, 2)
    assert calculate_score([7, 0.5], variant=sette) == 0
    assert calculate_score([3, 0.5], variant=sette) == Fraction(7, 2)
    assert compare(8, 5, variant=sette).result == "lose"
    assert compare(18, 18, variant=rulekit.load("pontoon")).result == "lose"


def test_the_helpers_refuse_what_has_no_score():
    with pytest.raises(rulekit.RulekitError, match="not scored by points"):
        deal_card(rulekit.load("holdem"))
    with pytest.raises(rulekit.RulekitError, match="not a number"):
        calculate_score(["ace"])
    with pytest.raises(rulekit.RulekitError, match="above 0"):
        calculate_score([-1])
