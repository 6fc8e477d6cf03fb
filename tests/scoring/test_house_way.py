"""The house way, line by line."""

import random

import pytest

import rulekit
from rulekit.scoring.house_way import HOUSE_WAY
from rulekit.scoring.parts import Setter
from tests.set_games import pai_gow

PAI_GOW = pai_gow()

# For the words with which each line starts, hands on either side of it, with the ranks that go in front.
CASES = {
    "Five of a kind with": {"As Ah Ad Ac joker Kd Kc": "KK"},
    "Any other five": {"As Ah Ad Ac joker Qd Qc": "AA", "As Ah Ad Ac joker Kd 2c": "AA"},
    "Four of a kind with": {"2s 2h 2d 2c 3d 3c As": "33", "As Ah Ad Ac 3d 3c 3s": "33"},
    "Four of a kind, 2s": {"6s 6h 6d 6c 2d 3c 4s": "43", "7s 7h 7d 7c 2d 3c 4s": "77"},
    "Four of a kind, 7s": {"Ts Th Td Tc Kd 3c 4s": "K4", "7s 7h 7d 7c joker 3c 4s": "A4", "Ts Th Td Tc Qd 3c 4s": "TT"},
    "Four of a kind, jacks": {"Ks Kh Kd Kc Ad 3c 4s": "A4", "Js Jh Jd Jc Kd Qc 4s": "JJ"},
    "Any other four": {"As Ah Ad joker Kd Qc 4s": "AA"},
    "Three of a kind twice": {"9s 9h 9d 4c 4d 4s Ac": "99"},
    "Three of a kind and": {"Ks Kh Kd 4c 4d 9s 9c": "99"},
    "A full house whose": {"9s 9h 9d 2c 2d As Kc": "AK", "9s 9h 9d 2c 2d As Qc": "22", "9s 9h 9d 3c 3d As Kc": "33"},
    "Any other full house": {"4s 4h 4d Kc Kd 9s 2c": "KK", "4s 4h 4d Ac joker 9s 8c": "AA"},
    "Three pairs": {"4s 4h 9d 9c Jd Js Ac": "JJ"},
    "Two pairs, one 10s": {"Ts Th 6d 6c Kd 3s 2c": "K3", "3s 3h 2d 2c Ad 9s 8c": "A9", "3s 3h 2d 2c Qd Js 8c": "22"},
    "Two pairs, one jacks": {"Ks Kh 6d 6c Ad 3s 2c": "A3", "Js Jh 6d 6c Kd 3s 2c": "66", "Js Jh 7d 7c Ad 3s 2c": "77"},
    "Two pairs, each": {"Ts Th 7d 7c joker 3s 2c": "A3", "8s 8h 7d 7c Kd 3s 2c": "77"},
    "Any other two pairs": {"As Ah 2d 2c Kd 9s 8c": "22", "9s 9h 8d 8c 7d 6s 5c": "88", "Qs Qh Jd Jc Ad 3s 2c": "JJ"},
    "A straight, a flush": {
        "9s 8h 7d 6c 5d 3s 2c": "32",
        "Ts 9s 8h 7d 6c 5d 2c": "T2",
        "Kh Qh 9h 7h 4h 2h 3c": "K3",
        "9s 8h 7d 6c 5d Ks Kc": "KK",
        "9s 9h 8h 7d 6c 5d 2c": "92",
        "9s 9h 9d 8h 7d 6c 5d": "99",
        "Kh 9h 8h 7h 5h 6c Ad": "AK",
        "joker 8h 7d 6c 5d Ks Qc": "KQ",
    },
    "Three aces": {"As Ah Ad Qc 9d 6s 2c": "AQ", "As Ah joker Qc 9d 6s 2c": "AQ"},
    "Any other three": {"Ks Kh Kd Qc 9d 6s 2c": "Q9"},
    "One pair": {"2s 2h Ad Qc 9d 6s 3c": "AQ", "As joker Qc 9d 7h 6s 2c": "Q9"},
    "No pair": {"As Qc 9d 7h 6s 3d 2c": "Q9", "joker Qc 9d 7h 6s 3d 2c": "Q9"},
}


def front_of(hand, variant=PAI_GOW):
    _, front = variant.derived(Setter).dealers_way(variant.deck.read(hand))
    return sorted("A" if card == "joker" else card.rank for card in front)


@pytest.mark.parametrize("line", HOUSE_WAY, ids=lambda line: line.words[:32])
def test_each_line_sets_its_hands_and_leaves_their_neighbours(line):
    (hands,) = [hands for start, hands in CASES.items() if line.words.startswith(start)]
    rng = random.Random(line.words)
    for hand, front in hands.items():
        assert front_of(rng.sample(hand.split(), 7)) == sorted(front), hand


def test_of_equal_fronts_the_one_that_leaves_the_best_back_is_played():
    back, front = PAI_GOW.derived(Setter).dealers_way(PAI_GOW.deck.read("Kh 9h 7h 4h 2h 9c 3d"))
    assert (set(back), set(front)) == ({"Kh", "9h", "7h", "4h", "2h"}, {"9c", "3d"})


def test_a_line_that_would_foul_is_passed_over():
    # With a joker that is fully wild, the two highest other cards would be a pair of kings in front of the nines.
    wild = pai_gow(wild_as="any")
    setting = wild.derived(Setter).dealers_way(wild.deck.read("9s 9h joker Kd 7c 4s 2h"))
    assert setting in list(wild.derived(Setter).settings(wild.deck.read("9s 9h joker Kd 7c 4s 2h")))
    assert front_of("9s 9h joker Kd 7c 4s 2h", wild) == ["9", "9"]


def test_several_decks_can_deal_more_of_a_kind():
    shoe = pai_gow(deck_copies=2)
    assert front_of("3s 3s 3h 3h 3d Ad Ac", shoe) == ["A", "A"]
    assert front_of("3s 3s 3h 3h 3d 3d 3c", shoe) == ["3", "3"]


def test_the_rules_in_words_give_every_line():
    rules = dict(rulekit.describe(PAI_GOW))["The house way"]
    assert [line.words for line in HOUSE_WAY] == list(rules[1:-1])
