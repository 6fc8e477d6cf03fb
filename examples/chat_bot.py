"""
A chat bot's table, saved between messages. Each run is one message: `python examples/chat_bot.py FILE NAME MESSAGE`.

The messages are `deal`, `join`, `leave`, `cards`, and any action, such as `call` or `raise 20`.
"""

import sys
from pathlib import Path

import rulekit


def reply(saved: str | None, name: str, message: str) -> tuple[str, str]:
    """The table after a player's message, and the answer that only they may see."""
    table = rulekit.Table.from_json(saved) if saved else rulekit.Table(rulekit.load("holdem"), [name, "Computer"])
    word, _, argument = message.partition(" ")
    if word == "join":
        table.join(name)
    elif word == "leave":
        table.leave(name)
    elif word == "deal":
        table.deal()
    game, names = table.game, [table.players[player] if player >= 0 else "Someone" for player in table.seating]
    if not game or name not in names:
        return table.to_json(), "Say deal to start the next round."
    if word not in ("join", "leave", "deal", "cards"):
        if game.to_act != names.index(name):
            raise rulekit.IllegalAction("it is not your turn")
        game.act(word, argument or None)
    while game.to_act is not None and names[game.to_act] == "Computer":
        game.act(rulekit.make_bot("strong").choose(game.view(game.to_act)))
    view = game.view(names.index(name))
    lines = [rulekit.narrate(event, names) for event in view.events]
    return table.to_json(), "\n".join([*lines, ", ".join(map(str, view.options))])


if __name__ == "__main__":
    file = Path(sys.argv[1])
    try:
        text, answer = reply(file.read_text() if file.exists() else None, sys.argv[2], " ".join(sys.argv[3:]))
    except rulekit.RulekitError as error:
        sys.exit(str(error))
    file.write_text(text)
    print(answer)
