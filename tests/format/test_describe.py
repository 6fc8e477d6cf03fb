"""The rules in words say only what can happen."""

import pytest

import rulekit
from rulekit.format.describe import describe
from tests.format.samples import DEALER, edited

HOLDEM = "straight flush, four of a kind, full house, flush, straight, three of a kind, two pair, pair, high card."


def words(variant):
    return "\n".join(line for section in describe(variant) for line in section.lines)


def with_rows(*rows):
    return rulekit.loads(edited(DEALER, "<settle>", "<settle>" + "".join(f'<pay {row} odds="2:1"/>' for row in rows)))


@pytest.mark.parametrize(
    ("rows", "applies"),
    [
        ([], True),
        (['count="5+"'], True),
        (['blackjack="true" suited="true"'], True),
        (['blackjack="true" dealer-total="20"'], True),
        (['blackjack="true" dealer-up="A"'], True),
        (['blackjack="true" dealer-blackjack="false"'], False),
        (['total="21"'], False),
        (['suited="true"', 'suited="false"'], False),
    ],
)
def test_the_blackjack_payout_is_given_only_if_it_can_apply(rows, applies):
    assert ("3:2" in words(with_rows(*rows))) == applies


def test_the_comparison_applies_only_where_no_row_does():
    pontoon = words(rulekit.load("pontoon"))
    assert "Only where no row applies" in pontoon
    assert "3:2" not in pontoon
    assert "higher total" not in words(with_rows(""))


@pytest.mark.parametrize(
    ("name", "changes", "categories"),
    [
        ("holdem", {}, HOLDEM),
        ("holdem", {"deck.jokers": 1}, f"five of a kind, {HOLDEM}"),
        ("holdem", {"deck.copies": 2}, f"five of a kind, {HOLDEM}"),
        ("deuces-wild", {}, f"five of a kind, {HOLDEM}"),
        ("razz", {}, "high card, pair, two pair, three of a kind, full house, four of a kind."),
        ("leduc", {}, "pair, high card."),
    ],
)
def test_the_categories_that_can_be_made_run_from_best_to_worst(name, changes, categories):
    assert f"From best to worst: {categories}" in words(rulekit.load(name, changes=changes))


def test_a_dealer_blackjack_that_takes_the_wager_says_what_comes_back():
    text = words(rulekit.loads(DEALER, changes={"settle.dealer-blackjack-takes": "wager"}))
    assert "first hand. Bust hands have lost already, and every other stake comes back." in text
