"""Follows the pages on writing a game: saves each file, makes each edit, and runs each command that they show."""

import io
import re
import shlex
from pathlib import Path

import pytest

from rulekit.console.app import main
from rulekit.format.catalog import shipped
from rulekit.format.load import review
from tests.format.samples import ROOT, edited, source

DOCS = ROOT / "docs"
WITH_COMMANDS = ["tutorial.md", "format.md", "dealer-games.md", "pot-games.md", "limits.md", "schedules.md"]
WITH_VARIANTS = ["format.md", "dealer-games.md", "pot-games.md", "card-room.md"]


def text_of(page):
    return (DOCS / page).read_text(encoding="utf-8")


def blocks(page):
    """Each block of code: the file that the page says to save it as, its language and its text."""
    return re.findall(r"(?:`([\w-]+\.xml)`:\n\n)?```(\w+)\n(.*?)```", text_of(page), re.DOTALL)


def side(diff, left_out):
    return "".join(line[1:] for line in diff.splitlines(keepends=True) if not line.startswith(left_out))


def bare(xml):
    """The elements alone, without comments or layout."""
    return re.sub(r"<!--.*?-->|\s", "", xml, flags=re.DOTALL)


@pytest.mark.parametrize("page", WITH_COMMANDS)
def test_the_commands_give_what_the_page_shows(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    file = None
    commands = 0
    for name, kind, body in blocks(page):
        if kind == "xml" and name:
            file = Path(name)
            file.write_text(body, encoding="utf-8")
        elif kind == "diff":
            text = file.read_text(encoding="utf-8")
            assert text.count(side(body, "+")) == 1, body
            file.write_text(text.replace(side(body, "+"), side(body, "-")), encoding="utf-8")
        elif kind == "console":
            for typed, command, shown in re.findall(r"^\$ (?:printf '(.*)' \| )?rulekit (.*)\n([^$]+)", body, re.M):
                arguments = shlex.split(command)
                if arguments[0] == "new":
                    file = Path(arguments[1])
                monkeypatch.setattr("sys.stdin", io.StringIO(typed.replace("\\n", "\n")))
                with pytest.raises(SystemExit) as stopped:
                    main(arguments)
                printed = capsys.readouterr().out
                assert stopped.value.code == bool(re.search(r"\.xml:\d+: (?!warning)", shown)), command
                assert all(line in printed for line in shown.splitlines()), printed
                commands += 1
    assert commands == text_of(page).count("\n$ ") > 0


@pytest.mark.parametrize("page", WITH_VARIANTS)
def test_each_example_is_a_sound_game_or_comes_from_a_shipped_one(page):
    games = [bare(source(name)) for name in shipped()]
    examples = [body for _, kind, body in blocks(page) if kind == "xml"]
    assert examples
    for example in examples:
        if example.startswith("<variant"):
            found = review(example)
            assert not [*found.problems, *found.warnings], example
        else:
            excerpt = ".*".join(re.escape(part) for part in bare(example).split("…"))
            assert any(re.search(excerpt, game) for game in games), example


@pytest.mark.parametrize(
    "page", sorted({*WITH_COMMANDS, *WITH_VARIANTS, "format-reference.md", "blinds.md", "steps.md"})
)
def test_every_link_to_a_heading_of_the_page_finds_it(page):
    text = text_of(page)
    headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
    anchors = {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}
    linked = set(re.findall(r"\]\(#([^)]+)", text))
    for other in [*ROOT.glob("*.md"), *DOCS.glob("*.md")]:
        linked.update(re.findall(rf"[(/]{re.escape(page)}#([^)]+)", other.read_text(encoding="utf-8")))
    assert linked - anchors == set()


def table_after(heading, page):
    """What the second column says to write, in each row of the table under a heading."""
    section = text_of(page).split(f"# {heading}\n")[1].split("\n#")[0]
    return re.findall(r"^\| [^|]+ \| (?:Add )?`([^`]+)` \|$", section, re.MULTILINE)


def test_each_action_in_the_table_of_blackjack_rules_can_be_added_to_a_game():
    actions = [xml for xml in table_after("Blackjack", "dealer-games.md") if not xml.startswith("<settle")]
    assert len(actions) == 10
    for action in actions:
        assert not review(edited(source("casino"), "<hit/>", f"<hit/>{action}")).problems, action


def test_each_hand_in_the_table_of_conditions_can_be_paid():
    conditions = table_after("Describe a hand", "dealer-games.md")
    assert len(conditions) == 8
    for condition in conditions:
        game = source("casino" if re.search("total|holding", condition) else "ultimate-holdem")
        bet = f'<side-bet name="New" judges="final-hand"><pay {condition} odds="1:1"/></side-bet>'
        found = review(edited(game, "<deal ", f"{bet}<deal "))
        assert not [*found.problems, *found.warnings], condition
