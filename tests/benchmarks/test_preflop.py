import pytest

from benchmarks.decisions import first_decision
from benchmarks.league.preflop import all_in_calls, best_hands_folded, main
from rulekit import Action

HAND = """
[{number}]
variant = 'NT'
antes = [0, 0, 0, 0]
blinds_or_straddles = [5, 10, 0, 0]
min_bet = 10
starting_stacks = [1000, 1000, 1000, 1000]
actions = ['d dh p1 2c7d', 'd dh p2 3c8d', 'd dh p3 4c9d', 'd dh p4 AsAd', {actions}]
"""


class ByCards:
    """Stays in with a pair, and otherwise folds."""

    def choose(self, view):
        one, other = view.seats[view.seat].cards
        return Action("call" if one.rank == other.rank else "fold")


@pytest.mark.long
def test_each_half_of_a_file_is_compared_with_the_bot(tmp_path, capsys):
    first = HAND.format(number=1, actions="'p3 f', 'p4 cbr 25', 'p1 f', 'p2 f'")
    second = HAND.format(number=2, actions="'p3 cc', 'p4 cc', 'p1 f', 'p2 cc', 'd db 2h3h4h', 'p2 cc'")
    path = tmp_path / "hands.phhs"
    path.write_text(first + second)
    main([str(path), "--bot=caller"])
    first_half, second_half, rest = capsys.readouterr().out.split("\n\n")
    assert "| Opens, first in on the button | 1 | 100.0% ± 0.0% | 0.0% ± 0.0% |" in first_half
    assert "| Folds the big blind to an open | 1 | 100.0% ± 0.0% | 0.0% ± 0.0% |" in first_half
    assert "| Limps first in, outside the blinds | 2 | 0.0% ± 0.0% | 100.0% ± 0.0% |" in first_half
    assert "| Makes the same kind of move as they did | 4 |  | 75.0% ± 21.7% |" in second_half
    assert "100.0% of hands" in rest


def test_a_file_with_no_such_hand_is_refused(tmp_path, capsys):
    path = tmp_path / "hands.phhs"
    path.write_text(HAND.format(number=1, actions="'p3 f'").replace("4c9d", "????"))
    with pytest.raises(SystemExit):
        main([str(path)])
    assert "no hand of no-limit hold'em" in capsys.readouterr().err


@pytest.mark.long
def test_every_hand_is_tried():
    calls = all_in_calls(ByCards())
    assert (sum(calls), len(calls)) == (13 * 6, 1326)
    folded = best_hands_folded(ByCards())
    assert sum(folded) / len(folded) == 16 / 40


@pytest.mark.long
def test_a_first_decision_is_timed_in_a_fresh_process():
    line = first_decision("kuhn")
    assert line.ours.startswith("decision ")
    assert line.target == "at most 2 s"
