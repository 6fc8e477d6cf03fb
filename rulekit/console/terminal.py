"""The screen and the keyboard of a console game."""

import os
import re
import shutil
import sys

from rich.cells import cell_len

from rulekit.errors import is_control

QUIT = ("q", "quit", "exit")
"""The answers that leave the game."""

_LONGEST_ANSWER = 1000
_NARROWEST = 30
_YES_OR_NO = {"y": True, "yes": True, "n": False, "no": False}
_STYLES = {"bold": "1", "dim": "2", "red": "31", "green": "32", "yellow": "33", "blue": "94"}


def shown_width(text: str) -> int:
    """How many columns some text takes, styled or not."""
    return cell_len(re.sub(r"\x1b\[\d+m", "", text))


class Leaving(Exception):
    """The player has quit, or the input has ended."""


class Terminal:
    """Writes lines and reads answers, whether a person or a pipe is at the other end."""

    def __init__(self) -> None:
        self._screen = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
        self._color = self._screen and not os.environ.get("NO_COLOR")
        if self._screen and sys.platform == "win32":
            import colorama

            # A Windows console prints escapes as they are, and clears nothing, until it is asked to obey them.
            colorama.just_fix_windows_console()

    @property
    def width(self) -> int:
        """How many columns a line may take. In a pipe there is no limit."""
        return max(_NARROWEST, shutil.get_terminal_size().columns) if self._screen else sys.maxsize

    def can_show(self, text: str) -> bool:
        """Whether the output has these characters."""
        if text.isascii():
            return True
        try:
            text.encode(sys.stdout.encoding or "ascii")
        except UnicodeEncodeError:
            return False
        return os.environ.get("TERM") != "linux"

    def styled(self, text: str, style: str) -> str:
        """Text in `bold`, `dim` or a colour, where the screen has it."""
        return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if self._color and style in _STYLES else text

    def say(self, *lines: str) -> None:
        """Write lines."""
        for line in lines:
            print(line)

    def tell(self, *sentences: str) -> None:
        """Write sentences. One that is too long for the screen is broken between words."""
        width = self.width
        for sentence in sentences:
            indent = " " * (len(sentence) - len(sentence.lstrip(" ")) + 2)
            line, *words = re.split(r"(?<=\S)(?= +\S)", sentence)
            for word in words:
                if shown_width(line + word) < width:
                    line += word
                else:
                    print(line)
                    line = indent + word.lstrip(" ")
            print(line)

    def clear(self, *, secrets: bool = False) -> None:
        """Clear the screen. With `secrets`, what has scrolled off it goes too."""
        if self._screen:
            scrollback = "\x1b[3J" if secrets else ""
            print("\x1b[H\x1b[2J" + scrollback, end="")
        else:
            print("\n" * (100 if secrets and sys.stdout.isatty() else 0))

    def ask(self, prompt: str) -> str:
        """One line from the player. Raises `Leaving` at the end of the input."""
        print(prompt, end=" ", flush=True)
        line = sys.stdin.readline() if sys.stdin else ""
        if not line:
            print()
            raise Leaving
        typed = line[:_LONGEST_ANSWER].replace("\ufeff", "")
        answer = "".join(" " if is_control(char) else char for char in typed).strip()
        if not sys.stdin.isatty():
            print(answer)
        return answer

    def confirm(self, question: str, *, enter_agrees: bool = False) -> bool:
        """Ask until the answer is yes or no. An empty one is yes if `enter_agrees`."""
        while (answer := self.ask(f"{question} [y/n]:").lower()) not in _YES_OR_NO:
            if answer in QUIT:
                return False
            if enter_agrees and not answer:
                return True
            self.say("Please answer y or n.")
        return _YES_OR_NO[answer]
