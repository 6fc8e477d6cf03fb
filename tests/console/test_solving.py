"""The progress of a long calculation."""

from rulekit.console.solving import _Pace


def test_the_time_left_goes_by_the_latest_part_if_that_was_slow():
    pace = _Pace()
    reports = [("shoes", 0, 100), ("shoes", 0.5, 100.1), ("shoes", 0.6, 160.1), ("shoes", 0.9, 190.1), ("more", 1, 200)]
    assert [pace.left(*report) for report in reports] == ["", "", ", about 4 min left", ", about 10 s left", ""]
