import runpy
from pathlib import Path

import pytest

import rulekit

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


def test_chat_bot():
    reply = runpy.run_path(EXAMPLES / "chat_bot.py")["reply"]
    saved, answer = reply(None, "North", "cards")
    assert answer == "Say deal to start the next round."
    saved, _ = reply(saved, "East", "join")
    saved, answer = reply(saved, "North", "deal")
    assert "East gets 2 cards" in answer
    with pytest.raises(rulekit.IllegalAction, match="not your turn"):
        reply(saved, "North", "fold")
    assert "East raises to 20" in reply(saved, "East", "raise 20")[1]


def test_the_chat_bot_plays_blackjack_too():
    reply = runpy.run_path(EXAMPLES / "chat_bot.py")["reply"]
    saved, answer = reply(None, "North", "deal", "house")
    assert "North may wager 10-500" in answer
    assert reply(saved, "North", "hint")[1].startswith("Hint: wager 10.")
    with pytest.raises(rulekit.IllegalAction, match="too high; you may wager 10-500"):
        reply(saved, "North", "bet 900")
    assert "North wagers 25" in reply(saved, "North", "bet 25")[1]
