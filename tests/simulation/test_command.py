"""`rulekit simulate` and its plot."""

import json
import re

import pytest
from lxml import etree
from PIL import Image

import rulekit
from rulekit.console.app import main
from rulekit.simulation.run import simulate


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(line, *more):
        with pytest.raises(SystemExit) as ending:
            main(["simulate", *line.split(), *more])
        out, err = capsys.readouterr()
        return ending.value.code, out, " ".join(re.sub(r"\x1b\[[0-9;]*m|│", "", err).split())

    return run


def test_json_is_what_the_library_finds(run):
    status, out, err = run("house --rounds 500 --seats 2 --seed 4 --set dealer.stands-on=16 --json")
    expected = simulate(rulekit.load("house", changes={"dealer.stands-on": 16}), 500, seats=2, seed=4)
    assert (status, json.loads(out), err) == (0, expected.to_json(), "")
    assert {"rounds", "players", "house_edge", "stderr", "path"} <= json.loads(out).keys()


@pytest.mark.parametrize(
    ("name", "counted"),
    [("house", "Hands"), ("baccarat", "Hands"), ("jacks-or-better", "Hands"), ("three-card-poker", "Stakes")],
)
def test_the_outcomes_are_headed_by_what_they_count(run, name, counted):
    _, out, _ = run(f"{name} --rounds 20 --seed 4 --bots caller")
    assert re.search(rf"Outcome +{counted} +Rate", out)
    assert (sum(map(int, re.findall(r"(\d+) +[\d.]+%\n", out))) == 20) == (counted == "Hands")


def test_the_report_labels_its_estimates_and_names_the_path(run):
    _, out, _ = run("house --rounds 100 --seed 4 --engine")
    assert out.startswith("House Blackjack: 100 rounds, seed 4\n")
    assert re.search(r"1\. strong +[-+]\d\.\d+ +\d\.\d+\n", out)
    assert re.search(r"Estimated house edge: -?\d+(\.\d)?% ± \d+(\.\d)?%", out)
    assert re.search(r"lose: bust +\d+ +\d+\.00%", out)
    assert out.endswith("Path: engine (the engine was asked for)\n")


@pytest.mark.parametrize("rounds", ["2000", "2,000", "2_000", "2 000", "2k", "2e3", "0.002M", " 2000.0 "])
def test_rounds_as_people_write_them(run, rounds):
    assert json.loads(run("sette-e-mezzo --json --rounds", rounds)[1])["rounds"] == 2000


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("kuhn --rounds many", 2, "whole number"),
        ("kuhn --rounds 2.000", 2, "whole number"),
        ("kuhn --rounds 0", 2, "from 1"),
        ("kuhn --rounds 1e99", 2, "from 1"),
        ("kuhn --seats 5", 2, "seats 2, not 5"),
        ("kuhn --bots nobody", 2, "no bot 'nobody'"),
        ("kuhn --workers 0", 2, "--workers"),
        ("kuhn --rounds 1e12 --plot a.gif", 2, ".svg or .png"),
        ("kuhn --rounds 1e12 --plot nowhere/a.png", 2, "no folder nowhere"),
        ("no-such-game", 1, "no-such-game"),
    ],
)
def test_a_bad_call_is_refused_before_any_round(run, line, status, message):
    ended, out, err = run(line)
    assert (ended, out) == (status, "")
    assert message in err


def test_the_svg_draws_each_players_running_result(tmp_path):
    title = "&lt;b&gt; &amp; [red]"
    variant = rulekit.loads(rulekit.dumps(rulekit.load("kuhn")).replace("Kuhn Poker", title))
    result = simulate(variant, 50, bots="random,caller", seed=1)
    result.plot(tmp_path / "plot.SVG")
    root = etree.parse(tmp_path / "plot.SVG").getroot()
    assert {"<b> & [red]", "1. random", "2. caller"} <= {text.text for text in root.iter("{*}text")}
    lines = [line.get("points").split() for line in root.iter("{*}polyline") if line.get("stroke-width") == "2"]
    for player, line in enumerate(lines):
        zero, *heights = (float(point.split(",")[1]) for point in line)
        nets = [point[player] for _, point in result.curve]
        scale = (max(heights) - min(heights)) / (max(nets) - min(nets))
        assert [(zero - height) / scale for height in heights] == pytest.approx(nets, abs=0.05)
    assert len(lines) == 2


@pytest.mark.parametrize("line", ["kuhn --bots random --rounds 50", "kuhn --bots caller --rounds 1"])
def test_the_png_holds_the_players_colours(run, tmp_path, line):
    assert run(line, "--plot", "plot.png")[0] == 0
    with Image.open(tmp_path / "plot.png") as image:
        assert {(0, 0x72, 0xB2), (0xD5, 0x5E, 0)} <= {color for _, color in image.getcolors(10**6)}
