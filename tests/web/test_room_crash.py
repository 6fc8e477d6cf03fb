"""Rooms on a real `rulekit serve`, which is killed in the middle of their play."""

import pytest

from benchmarks.rooms import SEATS, play_a_night


@pytest.mark.long
def test_a_kill_loses_no_acknowledged_move_and_every_guest_resumes():
    night = play_a_night(5, seconds=1, thinking=0.02)
    assert (night.failures, night.lost, night.resumed) == ([], 0, 5 * SEATS)
    assert night.moves >= 5
