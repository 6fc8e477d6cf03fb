"""Totals that neither bust nor wrap, and games that the lower total wins."""

import random
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

import rulekit
from rulekit.casino.methods import calculated_wager, strategy_chart
from rulekit.casino.repeats import walk as walking
from rulekit.casino.results import NotModelled, TooLarge
from rulekit.format.describe import describe
from rulekit.helpers import compare
from rulekit.runs.bets import find_bet
from rulekit.scoring.scorer import Scorer

PLAIN = 'target="none"'
LOW = 'target="none" best="low"'
VALUES = '<value cards="J Q K" worth="10"/><value cards="A" worth="11 1"/>'
TRENTE_VALUES = '<value cards="J Q K" worth="10"/><value cards="A" worth="1"/>'
TRENTE = f"""<variant title="Trente et Quarante"><deck copies="6"/>
  <points target="none" best="low">{TRENTE_VALUES}</points>
  <play>
    <wager name="Noir" on="Noir"/><wager name="Rouge" on="Rouge"/>
    <repeat><deal to="board" board="Noir" up="1"/><until total="31+"/></repeat>
    <repeat><deal to="board" board="Rouge" up="1"/><until total="31+"/></repeat>
    <settle><pay result="tie" total="31" odds="lose 1:2"/></settle>
  </play></variant>"""


def duel(points, steps="", rows="", deck=""):
    deals = '<deal to="players" up="2"/><deal to="dealer" up="2"/>'
    play = f"<play><wager/>{deals}{steps}<settle>{rows}</settle></play>"
    return rulekit.loads(f'<variant title="Duel">{deck}<points {points}>{VALUES}</points>{play}</variant>')


def played(variant, cards):
    game = rulekit.Game(variant, cards=cards)
    game.act("wager", 10)
    while not game.over:
        game.act(game.options[0].name)
    return next(event for event in game.view(0).events if event.result)


@pytest.mark.parametrize(
    ("points", "cards", "won", "reason"),
    [
        (PLAIN, "A A K K", 10, "higher total"),
        (PLAIN, "A K 9 9", 10, "higher total"),
        (LOW, "A A 2 2", 10, "lower total"),
        (LOW, "K K A K", -10, "higher total"),
        (LOW, "A 4 2 3", 0, "tie"),
        ('modulo="10" best="low"', "K 2 2 3", 10, "lower total"),
    ],
)
def test_the_usual_comparison(points, cards, won, reason):
    payout = played(duel(points), cards)
    assert payout.amount == won
    assert reason in payout.text


@pytest.mark.parametrize(("cards", "won"), [("2 3 4 5", 50), ("2 3 4 4", 20), ("4 5 2 3", -10)])
def test_result_and_margin_follow_the_lower_total(cards, won):
    rows = '<pay margin="4" odds="5:1"/><pay result="win" odds="2:1"/>'
    assert played(duel(LOW, rows=rows), cards).amount == won


@pytest.mark.parametrize(("points", "best"), [(PLAIN, max), (LOW, min)])
def test_a_hand_has_the_best_of_all_its_sums(points, best):
    scorer = duel(points).derived(Scorer)
    rng = random.Random(1)
    aces_and_more = [card for card in scorer.worths if card.rank in "A5K"]
    for _ in range(100):
        cards = rng.choices(aces_and_more, k=rng.randint(0, 8))
        sums = set(map(sum, product(*map(scorer.worths.get, cards))))
        tally = scorer.tally(cards)
        assert (tally.total, tally.soft, tally.bust) == (best(sums), len(sums) > 1, False)


def test_the_rules_in_words():
    words = str(describe(duel(LOW)))
    for said in ("the sum of its cards", "as low as it can", "could also count higher", "lower total wins 1:1"):
        assert said in words
    assert "blackjack" not in words


@pytest.mark.parametrize("typed", ["none", " None ", "unlimited"])
def test_no_target_is_written_back(typed):
    variant = duel(f'target="{typed}" best="low"')
    assert LOW in rulekit.dumps(variant)
    assert rulekit.loads(rulekit.dumps(variant)) == variant


@pytest.mark.parametrize(
    ("points", "steps", "cause"),
    [
        ('best="low"', "", r"lower total cannot win where hands aim at a target \(21\)"),
        ('target="nome"', "", "did you mean `none`"),
        (PLAIN, "<peek/>", "none where totals have no target"),
        (PLAIN, "<turn><hit/><stand/></turn>", "could hit for ever"),
        (PLAIN, '<turn><hit total="0-9999"/><stand/></turn>', "could hit for ever"),
        (PLAIN, '<turn><hit of="dealer" total="0-16"/><stand/></turn>', "could hit for ever"),
        (PLAIN, '<turn><hit count="2-99999"/></turn>', "no way to stop"),
        (PLAIN, '<dealer stands-on="501"/>', "at most 500 times the least worth"),
    ],
)
def test_what_is_refused(points, steps, cause):
    with pytest.raises(rulekit.VariantError, match=cause):
        duel(points, steps, deck='<deck copies="unlimited"/>')


def test_a_total_bounds_a_plain_sum_for_the_player_and_the_dealer():
    variant = duel(PLAIN, '<turn><hit total="0-24"/><stand/></turn><dealer stands-on="25"/>')
    assert played(variant, "K K Q Q 6 5").amount == 10
    assert played(variant, "K K Q Q 5 6").amount == -10


def test_a_dealer_with_no_most_cards_is_not_called_exact():
    with pytest.raises(NotModelled, match="max-cards"):
        calculated_wager(duel(PLAIN, "<dealer/>"))


def test_a_score_of_nothing_is_no_blackjack():
    assert compare(0, 5, duel(LOW)) == ("win", "lower total")
    assert compare(0, 5, rulekit.load("baccarat")) == ("lose", "lower total")


def test_the_best_play_is_told_from_the_lowest_total():
    new_hand = '<deal to="dealer" up="2" replace="true"/>'
    variant = duel(LOW, f'<turn><raise times="1"/><check/></turn>{new_hand}', deck='<deck copies="unlimited"/>')
    words = str(strategy_chart(variant).to_json())
    # Of the dealer's 169 hands, 79 are above 13 and 76 are below it.
    assert "Raise with a total of 13 or better" in words
    assert "less" not in words


def test_a_short_trente_et_quarante_loses_only_half_of_the_lowest_tie():
    reaches = Counter({0: Fraction(1)})
    for total, worth in product(range(7), [2, 3, 4, 5]):
        reaches[total + worth] += reaches[total] * Fraction(1, 4)
    file = TRENTE.replace("31", "7").replace("<repeat>", '<repeat max="4">').replace(TRENTE_VALUES, "")
    variant = rulekit.loads(file, changes={"deck.copies": "unlimited", "deck.ranks": "2-5"})
    endings = walking.walk(variant, find_bet(variant, "Noir")).endings
    assert -sum(ending.net * chance for ending, chance in endings.items()) == reaches[7] ** 2 / 2


def test_a_bet_that_is_too_large_is_refused_before_its_cards_are_tried(monkeypatch):
    tried = []
    deal = walking._Walk._deal
    monkeypatch.setattr(walking._Walk, "_deal", lambda *given: tried.append(deal(*given)))
    variant = rulekit.loads(TRENTE)
    with pytest.raises(TooLarge, match="too many ways to deal"):
        walking.walk(variant, find_bet(variant, "Noir"), most_work=3000)
    assert len(tried) < 1000
