"""`parse_action`, the way in."""

import re

from rulekit.core.actions import Action
from rulekit.engine.view import View
from rulekit.errors import IllegalAction, is_control, require_kind
from rulekit.parsing.answers import allowed, understand
from rulekit.parsing.layout import Layout, placing

_LONGEST = 1000
# A whole word must follow, or `I do` would be short for `double`.
_SPEAKER = re.compile(r"(?i)^(ok(ay)?,? |please )?(i(['’]?(ll|m)| will| am)? )?(?=[a-z]{3}|(in|go)\b)")
_PLEASE = re.compile(r"(?i)(?<=\w),? (please|pls)$")


def parse_action(text: str, view: View) -> Action:
    """
    The action that a player's words mean, such as `call`, `bet 16`, `half pot`, `all in` or `hold As Kd`.

    Where bets back boards, a text such as `banker 50 tie 5` is an answer to each of them. This gives the answer to the
    bet that is asked for now, and the same text may be given again for the next.

    @param text What the player typed: anything that the console takes for a move, or that an option or a hint prints.
    @param view That player's view.
    @return An action that `Game.act` accepts. Raises `IllegalAction` otherwise, with a message for the player.
    """
    require_kind(text, str, "parse_action needs a player's words as text")
    require_kind(view, View, "parse_action needs a view, such as game.view(seat)")
    if view.over:
        raise IllegalAction("the round is over")
    if not view.options:
        raise IllegalAction("you are not in this round" if view.seat is None else "it is not your turn")
    answer = tidied(text, view)
    layout = Layout(view, repeated=True)
    if answer and layout.bets and not layout.is_plain(answer):
        return placing(view.options, layout.read(answer).get(view.step))
    return allowed(understand(answer, view), view)


def tidied(text: str, view: View) -> str:
    """A player's words on one line, without a full stop, an `I` or a `please`, or a printed `Hint:` or label."""
    if len(text) > _LONGEST:
        raise IllegalAction("that is too long for a move")
    answer = " ".join("".join(" " if is_control(char) else char for char in text).split())
    answer = re.sub(r"(?i)^hint: (?=.)|(?<=[^.! ]) ?[.!]+$", "", answer)
    answer = _PLEASE.sub("", _SPEAKER.sub("", answer))
    for option in view.options:
        if option.label:
            answer = re.sub(rf"(?i) \({re.escape(option.label)}\)$", "", answer)
    # A hint for a draw says the same thing twice, as in `hold As Kd (discard 7h 2c)`.
    return re.sub(r"(?i)^hold .* \((discard .*|stand pat)\)$", r"\1", answer)
