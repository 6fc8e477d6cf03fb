from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from rulekit.scoring.pots import divide_among_shares, divide_among_winners, form_pots, share_winners


def test_side_pots_hold_what_folded_players_paid():
    assert form_pots([10, 50, 30, 50], [0, 1, 3], 7) == [(47, (0, 1, 3)), (100, (1, 3))]


def test_a_seat_that_paid_only_dead_money_can_win_only_that():
    assert form_pots([0, 20, 20], [0, 1, 2], 5) == [(5, (0, 1, 2)), (40, (1, 2))]


def test_a_share_with_no_qualifier_in_the_pot_is_left_out():
    strengths = [{0: 1, 1: 5, 2: 5}, {0: 9, 1: 0, 2: 0}]
    assert share_winners(strengths, [0, 1, 2]) == [(0, [1, 2]), (1, [0])]
    assert share_winners(strengths, [1, 2]) == [(0, [1, 2])]
    assert share_winners(strengths[1:], [1, 2]) == [(None, [1, 2])]


def test_odd_chips():
    assert divide_among_winners(11, 3, 1) == [4, 4, 3]
    assert divide_among_winners(35, 3, 5) == [15, 10, 10]
    assert divide_among_winners(Fraction(15, 2), 2, 1) == [4, Fraction(7, 2)]
    assert divide_among_shares(11, 3, 1) == [5, 3, 3]


@given(st.fractions(0, 100, max_denominator=4), st.integers(1, 9), st.sampled_from([1, 5, Fraction(1, 2)]))
def test_division_loses_nothing(amount, parts, chip):
    winnings = divide_among_winners(amount, parts, chip)
    assert sum(winnings) == sum(divide_among_shares(amount, parts, chip)) == amount
    assert winnings == sorted(winnings, reverse=True)
    assert winnings[0] - winnings[-1] <= chip
