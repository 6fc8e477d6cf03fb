import runpy
from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_play_a_round(capsys):
    runpy.run_path(EXAMPLES / "play_a_round.py")
    assert capsys.readouterr().out.splitlines() == ["Player: 3d Kc 2s 4c", "Dealer: 4h Qs 7d", "Result: -20"]


def test_custom_variant(capsys):
    runpy.run_path(EXAMPLES / "custom_variant.py")
    assert capsys.readouterr().out.splitlines() == [
        "Thirty-One: 28 against 29 pays -10",
        "Thirty-One: 28 against 25 pays 10",
    ]
