from decimal import Decimal
from fractions import Fraction

import pytest

import rulekit
from rulekit.rules.numbers import Range
from tests.format.samples import DEALER, POT, edited, only_problem, problems, source


@pytest.mark.parametrize(
    ("key", "value", "old", "new"),
    [
        ("dealer.stands-on", 16, '"17"', '"16"'),
        ("Dealer.Stands-On", " 16 ", '"17"', '"16"'),
        ("dealer.hits-soft", True, "<dealer ", '<dealer hits-soft="true" '),
        ("ace.worth", 1, '"11 1"', '"1"'),
        ("ACE.worth", [Fraction(1, 2), 11.0], '"11 1"', '"0.5 11"'),
        ("pictures.cards", ("K", "Q", "J", 9), '"J Q K"', '"K Q J 9"'),
        ("table.chip", 0.1, "<table ", '<table chip="0.1" '),
        ("table.chip", 1e-5, "<table ", '<table chip="0.00001" '),
        ("table.chip", Decimal("2.50"), "<table ", '<table chip="2.5" '),
        ("table.seats", Range(2, 3), '"1-7"', '"2-3"'),
        ("settle.blackjack-pays", Fraction(4, 3), "<settle>", '<settle blackjack-pays="4:3">'),
        ("settle.blackjack-pays", 1.2, "<settle>", '<settle blackjack-pays="6:5">'),
    ],
)
def test_a_change_is_the_same_as_editing_the_file(key, value, old, new):
    assert rulekit.loads(DEALER, changes={key: value}) == rulekit.loads(edited(DEALER, old, new))


def test_a_name_counts_before_a_tag_and_may_hold_a_point():
    text = edited(POT, '"flop"', '"blinds"', '"hands"', '"no. 1"')
    steps = rulekit.loads(text, changes={"blinds.up": 4, "no. 1.down": 3}).steps
    assert (steps[1].down, steps[3].up) == (3, 4)


def test_an_omitted_table_deck_wild_or_betting_is_created():
    bare = edited(POT, '<table seats="2-6"/>', "", "<deck/>", "", '<betting size="2"/>', "")
    changes = {"table.stack": 9, "deck.jokers": 1, "wild.as": "bug", "wild.cards": "joker 2", "betting.raises": 1}
    variant = rulekit.loads(bare, changes=changes)
    assert (variant.table.stack, variant.deck.jokers, variant.betting.raises) == (9, 1, 1)
    assert [(wild.cards, wild.as_) for wild in variant.wilds] == [(("joker", "2"), "bug")]


def test_a_name_means_the_element_that_has_the_attribute():
    bet = '<side-bet name="Pair" max="{}"><pay name="pair" pair="true" odds="{}"/><pay odds="push"/></side-bet>'
    before, after = (DEALER.replace("<deal ", bet.format(*each) + "<deal ", 1) for each in ((50, "5:1"), (60, "6:1")))
    assert rulekit.loads(before, changes={"pair.odds": "6:1", "pair.max": 60}) == rulekit.loads(after)
    with pytest.raises(rulekit.RulekitError, match="3 elements match"):
        rulekit.load("side-bets", changes={"Pairs.odds": "6:1"})


def test_a_change_can_mend_a_file():
    assert rulekit.loads(edited(DEALER, '"17"', '"x"'), changes={"dealer.stands-on": 17}) == rulekit.loads(DEALER)


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("deal.up", 4, "2 elements match, on lines 7 and 9; choose `hands` or `flop`"),
        ("flpo.up", 4, "did you mean `flop`? Choose from `hands`, `first`, `flop`, `last`, `variant`, `table`"),
        ("points.target", 4, "no element has the name or tag `points`"),
        ("flop", 4, "write ELEMENT.ATTRIBUTE"),
        ("flop.upp", 4, "did you mean `up`? (set by `flop.upp=4`)"),
        ("flop.up", "four", "not `four` (set by `flop.up=four`)"),
        ("flop.up", True, "not `true`"),
        ("flop.up", {}, "not dict"),
        ("flop.upp", None, "cannot unset `flop.upp`: `<deal>` has no such attribute; did you mean `up`?"),
        ("flop.up", float("nan"), "not a number"),
        pytest.param("flop.up", 10**5000, "at most 12 digits", id="huge"),
        ("table.chip", Fraction(1, 3), "not `1/3`"),
        ("hands.down", 9, "the deck has 52 cards"),
        ("variant.title", "a\x1bb", "control character U+001B"),
    ],
)
def test_a_bad_change_says_why(key, value, message):
    assert message in only_problem(POT, {key: value}).message


def test_all_bad_changes_are_reported():
    assert len(problems(source("house"), {"a.b": 1, "dealer.x": 1, "wager.min": "x"})) == 3
