"""Follows the manual's pages on odds: runs their Python and their commands, and loads their XML."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

import rulekit
from rulekit.casino.estimate import effort
from rulekit.console.app import main
from rulekit.format.catalog import shipped

ROOT = Path(__file__).parents[2]
WITH_PYTHON = ["house-edge", "table-games", "pai-gow", "counting", "simulation", "equity", "hand-histories"]
PAGES = [*WITH_PYTHON, "pay-tables", "report"]
LEFT_OUT = "…"
# Read before any test runs, since tests get shorter estimates than the manual shows.
USERS_EFFORT = effort.USUAL


def blocks(page, language):
    text = (ROOT / "docs" / f"{page}.md").read_text(encoding="utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def shipped_text(name):
    return shipped()[name].read_text(encoding="utf-8")


def commands_with_output():
    """Each command that a page shows with its output."""
    for page in PAGES:
        for block in blocks(page, "console"):
            command, shown = block.split("\n", 1)
            yield pytest.param(command.removeprefix("$ "), shown, id=f"{page}: {command}")


def bare_commands():
    """Each command that a page shows without its output."""
    return [line for page in PAGES for block in blocks(page, "sh") for line in block.splitlines()]


def run(command):
    program, *arguments = shlex.split(command)
    assert program == "rulekit"
    with pytest.raises(SystemExit) as stopped:
        main(arguments)
    return stopped.value.code


def trimmed(text):
    return "\n".join(line.rstrip() for line in text.strip().splitlines())


def with_after(text, pattern, addition):
    """The text of a file, with something added after the first match of a pattern."""
    changed, times = re.subn(pattern, lambda match: match[0] + addition, text, count=1)
    assert times == 1
    return changed


@pytest.fixture
def readers_folder(tmp_path, monkeypatch):
    """A working folder with the files that the pages tell their reader to make."""
    monkeypatch.chdir(tmp_path)
    (side_bet,) = blocks("report", "xml")
    (pay_tables,) = blocks("pay-tables", "xml")
    Path("twenty.xml").write_text(with_after(shipped_text("casino"), "<wager[^>]*/>", side_bet), encoding="utf-8")
    Path("pairs.xml").write_text(pay_tables, encoding="utf-8")
    (hand,) = blocks("hand-histories", "toml")
    Path("hand.phh").write_text(hand, encoding="utf-8")
    Path("bad.phh").write_text(hand.replace("cbr 12", "cbr 11"), encoding="utf-8")


@pytest.mark.long
@pytest.mark.parametrize("page", WITH_PYTHON)
def test_the_python_runs_as_shown(page, readers_folder):
    result = doctest.testfile(str(ROOT / "docs" / f"{page}.md"), module_relative=False, encoding="utf-8")
    assert result.attempted > 0
    assert result.failed == 0


@pytest.mark.long
@pytest.mark.parametrize(("command", "shown"), list(commands_with_output()))
def test_a_command_prints_what_is_shown(command, shown, readers_folder, capsys, monkeypatch):
    monkeypatch.setattr(effort, "USUAL", USERS_EFFORT)
    status = run(command)
    printed = trimmed(capsys.readouterr().out)
    pattern = ".*".join(re.escape(part.strip("\n")) for part in trimmed(shown).split(LEFT_OUT))
    assert re.fullmatch(pattern, printed, re.DOTALL), printed
    assert status == (1 if ": illegal: " in shown else 0)


@pytest.mark.long
@pytest.mark.parametrize("command", bare_commands())
def test_a_command_that_is_shown_without_output_works(command, readers_folder):
    # The last --rounds on a line is the one that counts, and the engine has nothing to compile.
    briefly = "--rounds 100" if command.startswith("rulekit report") else "--rounds 100 --engine"
    assert run(f"{command} {briefly}") == 0
    for written in re.findall(r"--(?:save|plot) (\S+)", command):
        assert Path(written).stat().st_size > 0


def test_the_side_bet_on_a_repeat_is_exact():
    (side_bet,) = blocks("table-games", "xml")
    variant = rulekit.loads(with_after(shipped_text("andar-bahar"), "<wager[^>]*/>", side_bet))
    bet = rulekit.house_edge(variant).side_bets["Five or fewer"]
    assert bet.exact
    assert bet.hit_rate == pytest.approx(1 - (46 * 45 * 44) / (51 * 50 * 49))


def test_the_steps_that_set_a_hand_play_and_queen_high_pushes():
    steps, queen_high = blocks("pai-gow", "xml")
    text, times = re.subn("<set>.*</settle>", steps, shipped_text("pai-gow"), flags=re.DOTALL)
    assert times == 1
    for file, payoff in [(text, 19), (with_after(text, "<settle[^>]*>", queen_high), 0)]:
        game = rulekit.Game(rulekit.loads(file), cards="Ks Kh Ad Qc 9d 6s 3c  Qs Jh 9c 7c 5d 4s 2c")
        game.act("wager", 20)
        game.act("set", "Ad Qc")
        assert game.payoffs == [payoff]
