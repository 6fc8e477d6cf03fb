"""The cards that a hand uses, and the words for it."""

import pytest

import rulekit
from rulekit.scoring.shares import share_judges


def best(name, hole, board="", share=0, **changes):
    variant = rulekit.load(name, changes={key.replace("_", "."): value for key, value in changes.items()})
    made = share_judges(variant)[share].best(variant.deck.read(hole), variant.deck.read(board))
    return made and ("".join(card[0] for card in made.cards), made.text)


@pytest.mark.parametrize(
    ("cards", "used", "text"),
    [
        ("Ts Js Qs Ks As 9s Ad", "AKQJT", "royal flush"),
        ("6s 6d 6h 6c Kd 2c 2d", "6666K", "four of a kind, sixes, king kicker"),
        ("9s 9d 9h Kc Kd Kh 2d", "KKK99", "full house, kings full of nines"),
        ("2h 9h Th Kh 4h 3h Ad", "KT943", "flush, king high, K-10-9-4-3"),
        ("Ah 2d 3c 4s 5h Kd Qd", "5432A", "straight, five high"),
        ("Ah 2d 3c 4s 5h 6d Qd", "65432", "straight, six high"),
        ("7h 7d 7c As 5h 2d Qd", "777AQ", "three of a kind, sevens, ace-queen kickers"),
        ("4h 4d Kc Ks Ah 2d 2c", "KK44A", "two pair, kings and fours, ace kicker"),
        ("Th Td Kc 8s 3h 2d 6c", "TTK86", "pair of tens, king-eight-six kickers"),
        ("Qh Kd Ac 2s 3h 8d 9c", "AKQ98", "ace high, A-K-Q-9-8"),
        ("Qh Qd", "QQ", "pair of queens"),
        ("2h 3h 4h 5h", "5432", "five high, 5-4-3-2"),
    ],
)
def test_high_hands(cards, used, text):
    assert best("holdem", cards) == (used, text)


@pytest.mark.parametrize(
    ("name", "cards", "used", "text"),
    [
        ("razz", "Ah 2h 3h 4h 5h Kd Kc", "5432A", "five low, 5-4-3-2-A"),
        ("razz", "Ah Ad 3h 3c 5h 5d Kc", "AAK53", "pair of aces, king-five-three kickers"),
        ("deuce-to-seven-single-draw", "Ah 2d 3h 4h 5h", "A5432", "ace low, A-5-4-3-2"),
        ("deuce-to-seven-single-draw", "7h 2h 3h 4h 5h", "75432", "flush, seven high, 7-5-4-3-2"),
        ("badugi", "Kc Qd Jh Ts", "KQJT", "badugi, K-Q-J-10"),
        ("badugi", "Ac 2d 3h 4h", "32A", "three-card hand, 3-2-A"),
        ("badugi", "9c 2c 3c 4c", "2", "one-card hand, 2"),
        ("short-deck", "Ah 6d 7c 8s 9h", "9876A", "straight, nine high"),
        ("deuces-wild", "2h Ks Kd 2c Kh", "KKK22", "five of a kind, kings"),
        ("deuces-wild", "2h As 9s 7s 4s", "A2974", "flush, ace high, A-K-9-7-4"),
        ("deuces-wild", "2h 2s 2d 2c 7h", "72222", "five of a kind, sevens"),
        ("kuhn", "Qs", "Q", "queen high"),
        ("leduc", "Js Jh", "JJ", "pair of jacks"),
    ],
)
def test_other_rankings(name, cards, used, text):
    assert best(name, cards) == (used, text)


def test_omaha_takes_exactly_two_and_three():
    assert best("omaha", "Ah Ks Kd 3c", "2h 7h 9h Jh 4c") == ("KKJ97", "pair of kings, jack-nine-seven kickers")


def test_each_share_picks_its_own_cards():
    hole, board = "Ah 2d Ks Kd", "3c 4d 8h Kc 9s"
    assert best("omaha-hi-lo", hole, board)[0] == "KKK98"
    assert best("omaha-hi-lo", hole, board, share=1) == ("8432A", "eight low, 8-4-3-2-A")
    assert best("omaha-hi-lo", hole, "3c 4d Th Kc 9s", share=1) is None


def test_a_wild_card_is_judged_anew_for_each_share():
    cards = "joker Am 3s 4f 7l"
    assert best("friday-night", cards)[1] == "pair of aces, seven-four-three kickers"
    assert best("friday-night", cards, share=1)[1] == "seven low, 7-4-3-2-A"


@pytest.mark.parametrize(
    ("cards", "text"),
    [
        ("joker Ks Kd 7h 2c", "pair of kings, ace-seven-two kickers"),
        ("joker As Ad Ah Ac", "five of a kind, aces"),
        ("joker 9s 8d 7h 6c", "straight, ten high"),
        ("joker Ah 9h 7h 2h", "flush, ace high, A-K-9-7-2"),
    ],
)
def test_the_bug(cards, text):
    assert best("five-card-draw", cards, deck_jokers=1, wild_as="bug")[1] == text
