"""
A chat bot's table, saved between messages. Each run is one message: `python examples/chat_bot.py FILE NAME MESSAGE`.

The messages are `deal`, `join`, `leave`, `cards`, `hint`, and any move, such as `call`, `half pot` or `hit`.
Change `GAME` to play another game, such as `casino` for blackjack.
"""

import sys
from pathlib import Path

import rulekit

GAME = "holdem"
COMPUTER = "Computer"


def reply(saved: str | None, name: str, message: str, variant: str = GAME) -> tuple[str, str]:
    """The table after a player's message, and the answer that only they may see."""
    table = rulekit.Table.from_json(saved) if saved else rulekit.Table(rulekit.load(variant), [name, COMPUTER])
    command = message.strip().lower()
    if command == "join":
        table.join(name)
    elif command == "leave":
        table.leave(name)
    elif command == "deal":
        table.deal()

    game = table.game
    names = table.seat_names
    if not game or name not in names:
        return table.to_json(), "Say deal to start the next round."
    seat = names.index(name)
    if command == "hint":
        return table.to_json(), "\n".join(rulekit.hint(game.view(seat)).lines())
    if command not in ("join", "leave", "deal", "cards"):
        game.act(rulekit.parse_action(message, game.view(seat)))
    while game.to_act is not None and names[game.to_act] == COMPUTER:
        game.act(rulekit.make_bot("strong").choose(game.view(game.to_act)))

    view = game.view(seat)
    story = [rulekit.narrate(event, names) for event in view.events]
    return table.to_json(), "\n".join([*story, "", view.text(names)])


if __name__ == "__main__":
    file = Path(sys.argv[1])
    try:
        text, answer = reply(file.read_text() if file.exists() else None, sys.argv[2], " ".join(sys.argv[3:]))
    except rulekit.RulekitError as error:
        sys.exit(str(error))
    file.write_text(text)
    print(answer)
