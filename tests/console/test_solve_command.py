import json

import pytest

from rulekit.console.app import main


def run(capsys, *arguments):
    with pytest.raises(SystemExit) as ended:
        main(["solve", *arguments])
    out, err = capsys.readouterr()
    return ended.value.code, out + err


def test_a_short_strategy_is_printed_and_a_long_one_is_saved(capsys, tmp_path):
    code, text = run(capsys, "kuhn")
    assert (code, "Seat 0 wins -0.055" in text, "Seat 1, after they check:" in text) == (0, True, True)
    code, text = run(capsys, "leduc", "--save", str(tmp_path / "leduc.csv"))
    assert (code, "add --strategy" in text, "first to act" in text) == (0, True, False)
    assert len((tmp_path / "leduc.csv").read_text().splitlines()) == 1 + 672


@pytest.mark.parametrize(("name", "why"), [("folder.csv", "not a plain file"), ("file/new/x.csv", "not a folder")])
def test_a_file_that_cannot_be_written_is_refused_before_the_work(capsys, tmp_path, name, why):
    (tmp_path / "folder.csv").mkdir()
    (tmp_path / "file").touch()
    code, text = run(capsys, "kuhn", "--save", str(tmp_path / name))
    assert (code, why in " ".join(text.split()), "Exploitability" in text) == (1, True, False)


def test_the_figures_as_json(capsys):
    found = json.loads(run(capsys, "kuhn", "--exploitability", "0.0005", "--json", "--strategy")[1])
    assert found["values"] == pytest.approx([-1 / 18, 1 / 18], abs=found["exploitability"])
    assert (found["exploitability"] <= 0.0005, found["information_sets"], len(found["strategy"])) == (True, 12, 12)


def test_against_a_bot(capsys):
    assert json.loads(run(capsys, "kuhn", "--against", "caller", "--json")[1])["exploitability"] == pytest.approx(1 / 3)
    assert "This is an estimate" in run(capsys, "kuhn", "--against", "random")[1]


@pytest.mark.parametrize(
    ("call", "code", "words"),
    [
        ("holdem", 1, "too large"),
        ("holdem --against caller", 1, "too large"),
        ("kuhn --exploitability 0", 2, "above 0"),
        ("kuhn --save kuhn.txt", 2, ".csv"),
        ("kuhn --against nobody", 2, "no bot"),
        ("kuhn --against caller --strategy", 2, "cannot be given"),
        ("kuhn --samples 5", 2, "for --against"),
    ],
)
def test_a_refusal_names_its_cause(capsys, call, code, words):
    ended, text = run(capsys, *call.split())
    assert (ended, words in text) == (code, True)
