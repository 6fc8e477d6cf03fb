"""`rulekit.count`, `rulekit count` and the `counter` bot."""

import json
import math
import re
import statistics
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from lxml import etree

import rulekit
from rulekit.casino.counting import playbook as playbooks
from rulekit.casino.counting.effects import best_system, fit
from rulekit.casino.counting.forecast import counts_of, forecast
from rulekit.casino.counting.playbook import playbook
from rulekit.casino.counting.sums import Noted, summed
from rulekit.casino.counting.system import read_system
from rulekit.casino.removal import effects_of_removal, require_removable
from rulekit.casino.results import TooLarge
from rulekit.console.app import main
from rulekit.rules.deck import Deck
from rulekit.runs.totals import Ratio
from tests.casino.blackjack.walking import loaded

HI_LO = dict.fromkeys("23456", 1) | dict.fromkeys("789", 0) | dict.fromkeys("TJQKA", -1)
SMALL = {"deck.ranks": "5 6 9 T A", "deck.copies": 6}
# The edges of `casino`, whole and without one card, from Eric Farmer's analyser.
FULL = 0.330268
WITHOUT = [0.260994, 0.247071, 0.216857, 0.185075, 0.252077, 0.290129, 0.341295, 0.371634, *[0.422207] * 4, 0.423679]


@pytest.fixture(scope="module")
def small():
    return rulekit.load("casino", changes=SMALL)


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(line, *more):
        with pytest.raises(SystemExit) as ending:
            main(["count", *line.split(), *more])
        out, err = capsys.readouterr()
        return ending.value.code, out, " ".join(re.sub(r"\x1b\[[0-9;]*m|│", "", err).split())

    return run


@pytest.mark.long
def test_hi_lo_has_its_known_correlation_and_indices_and_beats_the_game():
    result = rulekit.count(loaded("casino"), "hi-lo", (1, 12), 4_000_000, seed=1, workers=1)
    expected = statistics.correlation(list(HI_LO.values()), [FULL - edge for edge in WITHOUT])
    assert (result.tags, result.betting_correlation) == (HI_LO, pytest.approx(expected, abs=1e-4))
    found = {(index.hand, index.dealer, index.action): index.count for index in result.indices}
    # Don Schlesinger's.
    assert found["insurance", "A", "insure"] == 3
    assert [found[f"hard {total}", up, "stand"] for total, up in ((16, "10"), (15, "10"), (12, "3"), (12, "2"))] == [
        0,
        4,
        2,
        3,
    ]
    assert found["hard 9", "2", "double"] == 1
    assert result.win_rate > 5 * result.stderr
    edges = {row.count: row for row in result.by_count}
    assert edges[-3].player_edge < -3 * edges[-3].stderr < 3 * edges[3].stderr < edges[3].player_edge
    best = rulekit.count(loaded("casino"), "best", rounds=1, indices=False)
    assert (sum(best.tags.values()), best.betting_correlation > 0.99, best.tags["5"]) == (0, True, 3)


@pytest.mark.parametrize("engine", [False, True])
@pytest.mark.parametrize("name", ["casino", "war"])
def test_a_flat_stake_without_indices_gives_just_what_simulate_does(small, name, engine):
    variant = small if name == "casino" else loaded(name)
    options = {"rounds": 700 if engine else 250_000, "seed": 5, "workers": 1, "engine": engine}
    counted, plain = (
        rulekit.count(variant, "T=-1 5=1", "1", indices=False, **options),
        rulekit.simulate(variant, **options),
    )
    assert counted.path == plain.path == ("engine" if engine else "tuned")
    assert (counted.house_edge, counted.house_edge_stderr) == pytest.approx((plain.house_edge, plain.stderr))
    assert (counted.win_rate, counted.average_stake) == pytest.approx((-plain.house_edge, 1))


def test_the_counter_bot_wins_what_count_says_on_the_same_cards(small):
    counted = rulekit.count(small, rounds=500, seed=2, workers=1, engine=True)
    (played,) = rulekit.simulate(small, 500, bots="counter", seed=2, workers=1).players
    assert counted.average_stake > 1.5
    assert (5 * counted.win_rate, 5 * counted.stderr) == pytest.approx((played.mean, played.stderr))


def test_the_counter_bot_takes_a_side_bet_of_a_table_game_only_at_a_good_count():
    variant = rulekit.load("baccarat", changes={"deck.ranks": "3 4 7 8 K", "deck.copies": 3})
    book, taken = playbooks.playbook(variant, bet="banker  seven"), set()
    table, bot = rulekit.Table(variant, 1, seed=1, rebuy=True), rulekit.make_bot("counter")
    for _ in range(40):
        game = table.deal()
        stake = 5 * book.stake(book.system.count_in(game.view(0)))
        while not game.over:
            game.act(bot.choose(game.view(0)))
        staked = {event.name: event.amount for event in game.events if event.kind in ("wager", "side-bet")}
        assert (staked["Banker"], staked.get("Banker Seven", 0)) == (10, stake)
        taken.add(stake)
    assert taken == {0, 5}


def test_the_figures_follow_from_the_rounds_whatever_the_workers(small):
    result = rulekit.count(small, spread=(0, 8), rounds=250_000, bankroll=50, seed=3, workers=1)
    with ThreadPoolExecutor(2) as pool:
        assert result == rulekit.count(small, spread="0 to 8", rounds=250_000, bankroll=50, seed=3, executor=pool)
    rows, win, deviation = result.by_count, result.win_rate, result.standard_deviation
    assert win == pytest.approx(sum(row.frequency * row.stake * row.player_edge for row in rows))
    assert (rows[0].stake, rows[-1].stake, sum(row.rounds for row in rows)) == (0, 8, 250_000)
    assert deviation == pytest.approx(result.stderr * 500, rel=0.1)
    assert result.score_range[0] < result.score == pytest.approx(1e6 * (win / deviation) ** 2)
    assert result.risk_of_ruin_range[1] > result.risk_of_ruin == pytest.approx(math.exp(-100 * win / deviation**2))
    expected = forecast(playbooks.playbook(small).system)
    shares = dict(zip(expected.counts.tolist(), expected.frequency, strict=True))
    assert sum(abs(row.frequency - shares.get(row.count, 0)) for row in rows) < 0.2


def test_a_shoe_is_one_observation_however_its_rounds_are_handed_over(small):
    book, rng, wanted, shoe = playbooks.playbook(small), np.random.default_rng(1), Ratio(), []
    counts, nets, cuts = rng.integers(-9, 30, 300), rng.integers(-2, 3, 300) / 2, rng.random(300) < 0.2
    for at, (count, net, cut) in enumerate(zip(counts.tolist(), nets.tolist(), cuts, strict=True), 1):
        shoe.append(Fraction(net) * book.stake(count))
        if cut or at == 300:
            wanted.add(sum(shoe), len(shoe))
            shoe = []
    parts = [Noted(*(each[at : at + 7] for each in (counts, nets, cuts))) for at in range(0, 300, 7)]
    assert summed(book, parts, True).spread == wanted


@pytest.mark.parametrize(
    "given", ["Hi Lo", "HILO", "2-6=+1, 10-A=−1", "2 3 4 5 6: 1; t,j,q,k,ace: -1.0", HI_LO, {"2-6": 1, "T-A": "-1"}]
)
def test_tags_as_people_write_them(given):
    assert read_system(loaded("casino").deck, given).tags == HI_LO


def test_true_and_running_counts_round_down():
    deck = loaded("casino").deck
    hi_lo, ko, halves = (read_system(deck, name) for name in ("hi-lo", "KO", "2 7=.5 3 4 6=1 5=1.5 9=-.5 T-A=-1"))
    assert (ko.start, ko.running(deck.cards), ko.count(-3, 200)) == (-20, 4, -3)
    assert [hi_lo.count(running, 156) for running in (-4, -3, -1, 0, 5, 6)] == [-2, -1, -1, 0, 1, 2]
    for system in (hi_lo, ko, halves):
        cases = list(product(range(-40, 41), range(0, 313, 13)))
        wanted = [system.count(Fraction(running, system.parts), seen) for running, seen in cases]
        assert counts_of(system, *np.array(cases).T).tolist() == wanted


def test_a_side_bet_that_no_rank_favours_is_said_to_be_so(run):
    status, out, _ = run("dragon-tiger --bet tie --rounds 50k --seed 1")
    assert (status, "no tags by rank can follow it" in out, "never stakes" in out) == (0, True, True)


def test_the_command_prints_and_plots_what_the_library_finds(run, small, tmp_path, monkeypatch):
    monkeypatch.setattr("rulekit.console.edits.Edits.load", lambda *_: small)
    status, out, err = run("casino --spread 1-4 --rounds 100k --seed 4 --bankroll 2k --json --plot count.svg")
    result = rulekit.count(small, spread=(1, 4), rounds=100_000, seed=4, bankroll=2000)
    assert (status, json.loads(out), err) == (0, result.to_json(), "")
    assert "True count" in "".join(etree.parse(tmp_path / "count.svg").getroot().itertext())
    out = run("casino --spread 1-4 --rounds 100k --seed 4")[1]
    assert re.search(r"Win rate +[-+]0\.\d+ ± 0\.\d+ a round", out)
    assert re.search(r"hard 16 +stand / hit +[-+]?\d+", out)
    assert "unknown" in run("casino --rounds 1")[1]


def test_what_was_solved_is_read_back_from_the_disk_unless_it_is_damaged(home, monkeypatch):
    def book():
        return playbooks.playbook(rulekit.load("war", changes={"deck.ranks": "2 3 4"}))

    first = book()
    with monkeypatch.context() as patch:
        patch.setattr(playbooks, "effects_of_removal", None)
        assert book() == first
    (file,) = (home / "cache" / "playbooks").iterdir()
    file.write_bytes(file.read_bytes().replace(b"0.", b"1."))
    assert book() == first


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("holdem", "only a game against a dealer"),
        ("single-deck", "--set deck.penetration=0.75"),
        ("house", "nothing to count"),
        ("casino --system zen", "use hi-lo, ko, best, or tags"),
        ("casino --system 2-6=1,X=1", "`X` is not among the ranks"),
        ("casino --system 2-6=1,5=2", "5 is given two tags"),
        ("casino --system 5=1e9", "a tag is a number from -20 to 20"),
        ("casino --system 2-A=1", "the same tag"),
        ("casino --spread 12-1", "such as 1-12"),
        ("casino --spread 1-101", "at most 100 times its least stake of 5"),
        ("casino --bankroll 0", "above 0"),
        ("casino --plot x.pdf", ".svg or .png"),
        ("baccarat --bet Dragon", "use `Banker`, `Player`, `Tie`"),
    ],
)
def test_a_bad_call_is_refused_with_its_cause(run, line, cause):
    status, out, err = run(line)
    assert (status, out) == (2, "")
    assert cause in err


def test_a_bet_that_can_only_be_estimated_is_neither_counted_nor_given_effects_of_removal():
    text = rulekit.dumps(rulekit.load("casino", changes=SMALL)).replace("<turn>", '<discard count="1"/><turn>')
    variant = rulekit.loads(text)
    cause = "too small to be estimated, and the solver does not model `<discard>`"
    with pytest.raises(TooLarge, match=f"Wager cannot be counted: .*{cause}"):
        rulekit.count(variant, rounds=1)
    with pytest.raises(TooLarge, match=cause):
        effects_of_removal(variant)
    with pytest.raises(TooLarge, match=cause):
        require_removable(variant, ())


def test_a_side_bet_that_can_only_be_estimated_does_not_keep_the_wager_from_being_counted():
    side_bet = '<side-bet name="Long" first="3"><pay total="20" odds="9:1"/></side-bet><deal '
    variant = rulekit.loads(rulekit.dumps(rulekit.load("casino", changes=SMALL)).replace("<deal ", side_bet, 1))
    assert playbook(variant, indices=False).correlation > 0.9
    with pytest.raises(TooLarge, match="Long cannot be counted"):
        playbook(variant, bet="Long")


def test_any_wrong_argument_is_taken_or_refused(small):
    wrongs = [2.5, -1, "holdem", "\x1b[2J", b"x", object(), [], [None, None], {"a": None}, {5: math.nan}, math.inf]
    refused = 0
    for name, wrong in product(["system", "spread", "rounds", "bet", "bankroll"], wrongs):
        try:
            rulekit.count(small, **{"rounds": 1, "indices": False, "engine": True, name: wrong})
        except rulekit.RulekitError as error:
            refused += "\x1b" not in str(error)
    assert refused == 5 * len(wrongs) - 1


@pytest.mark.parametrize(("jokers", "rank", "tags"), [(0, "7", (-12, 1)), (1, "*", (-1, 0))])
def test_a_bet_on_one_rank_gets_tags_that_follow_it(jokers, rank, tags):
    deck = Deck(jokers=jokers)
    rank = deck.pack[-1].rank if rank == "*" else rank
    effects = {card.rank: 0.01 * (card.rank == rank) for card in deck.pack}
    system = best_system(deck, effects)
    assert (system.tags[rank], system.tags["2"]) == tags
    assert fit(system, effects).correlation > 0.99


def test_a_bet_on_suits_is_not_called_safe_by_a_count_of_ranks():
    for changes, noted in (({}, False), ({"Banker Seven.suited": True}, True)):
        variant = rulekit.load("baccarat", changes={"deck.ranks": "3 4 K"} | changes)
        notes = playbook(variant, "3=1 K=-1", "Banker Seven").notes
        assert any("miss the suits" in note for note in notes) == noted
