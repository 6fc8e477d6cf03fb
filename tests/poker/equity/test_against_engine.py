"""Every path must give what the engine pays, deal for deal, on variant files made at random."""

import random
from collections import Counter
from fractions import Fraction

import pytest

import rulekit
from rulekit.format.catalog import shipped
from rulekit.poker.equity.job import Job
from rulekit.poker.equity.program import ProgramOutline
from rulekit.poker.equity.question import read_question
from rulekit.rules.values import CATEGORIES

ANTE = 720
TABLED = [category for category in CATEGORIES if category != "four-flush"]


def least_hand(rng, ranks):
    category = rng.choice(["high-card", "pair", "pair", "two-pair", "three-of-a-kind", "straight", "flush"])
    return f"{category} {rng.choice(ranks)}" if rng.random() < 0.7 else category


def random_file(rng):
    ranks = sorted(rng.sample("23456789TJQKA", rng.randint(5, 8)), key="23456789TJQKA".index)
    letters = "cdhsmf"[: rng.choice([1, 2, 3, 4, 4, 4, 6])]
    copies, jokers = rng.choice([1, 1, 1, 2, 4, "unlimited"]), rng.choice([0, 0, 1, 2])
    wild = []
    if jokers and rng.random() < 0.6:
        wild.append('<wild cards="joker" as="bug"/>')
    if rng.random() < 0.4:
        cards = rng.choice(ranks) + rng.choice(["", rng.choice(letters)])
        wild.append(f'<wild cards="{cards}" as="{rng.choice(["any", "any", "bug"])}"/>')
    boards = {f"b{number}": rng.randint(1, 5 - number) for number in range(rng.choice([0, 1, 1, 1, 2]))}
    hole = rng.randint(1, 4) if boards else rng.randint(3, 7)
    rankings, shares = [], []
    for number in range(rng.choice([1, 1, 2, 3])):
        like = rng.choice(["high", "high", "high", "ace-to-five", "deuce-to-seven", "badugi"])
        ranking, share = f'name="r{number}" like="{like}" size="{rng.choice([2, 3, 3, 4, 4, 5, 5])}"', ""
        if like != "badugi" and rng.random() < 0.3:
            ranking += f' categories="{" ".join(rng.sample(TABLED[:-1], 5))} high-card"'
        if rng.random() < 0.2:
            ranking += f' order="{" ".join(rng.sample(ranks, len(ranks)))}" best="{rng.choice(["high", "low"])}"'
        elif like != "high" and rng.random() < 0.5:
            share += f' qualifier="{rng.choice(ranks[-3:])}"'
        elif like == "high" and rng.random() < 0.6:
            share += f' qualifier="{least_hand(rng, ranks)}"'
        if boards and rng.random() < 0.5:
            share += f' {rng.choice(["hole", "board"])}-cards="{rng.choice(["1", "2", "0-1", "1-2", "2+"])}"'
        if len(boards) > 1 and rng.random() < 0.7:
            share += f' board="{rng.choice(list(boards))}"'
        rankings.append(f"<ranking {ranking}/>")
        shares.append(f'<share ranking="r{number}"{share}/>')
    facing = rng.choice(["down", "down", "blind", "outward"])
    unclaimed = rng.choice(["share", "carry"])
    suits = "".join(f'<suit name="suit-{letter}" letter="{letter}"/>' for letter in letters)
    dealt = "".join(f'<deal to="board" board="{name}" up="{count}"/>' for name, count in boards.items())
    return f"""<variant title="Random" format="1"><table seats="2-{rng.randint(2, 4)}" stack="{2 * ANTE}"/>
        <deck ranks="{" ".join(ranks)}" copies="{copies}" jokers="{jokers}">{suits}</deck>
        {"".join(wild + rankings)}
        <play><ante amount="{ANTE}"/><deal to="players" {facing}="{hole}"/>{dealt}
        <showdown unclaimed="{unclaimed}">{"".join(shares)}</showdown></play></variant>"""


def random_variant(rng):
    while True:
        try:
            return rulekit.loads(random_file(rng))
        except rulekit.VariantError:
            continue


def partly_known(rng, variant):
    pile = rng.sample(variant.deck.cards, len(variant.deck.cards))

    def some(most):
        return [pile.pop() for _ in range(min(len(pile), rng.choice([0, 0, rng.randint(0, most)])))]

    hands = [some(variant.steps[1].each) or "random" for _ in range(variant.seats[-1])]
    return read_question(variant, hands, {deal.board: some(deal.up) for deal in variant.steps[2:-1]}, None)


@pytest.mark.parametrize("seed", range(40))
def test_each_path_gives_what_the_engine_pays(seed):
    rng = random.Random(seed)
    variant = random_variant(rng)
    question = partly_known(rng, variant)
    job, seats = Job(question, samples=60, seed=seed), len(question.hands)
    assert ProgramOutline(question, job.deals).fits
    rows = [row for turn in zip(*job.deals.hands, strict=True) for row in turn]
    rows += [row for board in job.deals.boards.values() for row in board]
    takings, carried = [], 0
    for places in job.batch(0, job.count).T:
        game = rulekit.Game(variant, seats, cards=[job.deals.cards[places[row]] for row in rows])
        takings.append([Fraction(payoff + ANTE, seats * ANTE) for payoff in game.payoffs])
        carried += bool(game.carried)
    paid = [
        (own.count(1) / job.count, sum(0 < part < 1 for part in own) / job.count, float(sum(own) / job.count))
        for own in zip(*takings, strict=True)
    ]
    for path in ("plain", "base", "tuned"):
        found = job.run(path, 1)
        assert [(hand.win, hand.tie, hand.equity) for hand in found.players] == paid, path
        assert found.carried == carried / job.count, path


def test_the_random_files_have_high_qualifiers_and_carried_pots():
    showdowns = [random_variant(random.Random(seed)).steps[-1] for seed in range(40)]
    qualified = [showdown for showdown in showdowns if any(share.least_hand for share in showdown.shares)]
    assert Counter(showdown.unclaimed for showdown in qualified) >= Counter(share=3, carry=3)


WITHOUT_TABLES = {"anaconda", "baseball", "chicago", "follow-the-queen", "iron-cross", "low-hole-wild", "soko"}


@pytest.mark.parametrize("name", [one for one in shipped() if rulekit.load(one).for_pot and one not in WITHOUT_TABLES])
def test_every_other_shipped_game_has_tables_that_agree_with_the_scoring(name):
    variant = rulekit.load(name)
    question = read_question(variant, ["random"] * min(3, variant.seats[-1]), None, None)
    job = Job(question, samples=200, seed=1)
    assert ProgramOutline(question, job.deals).fits
    assert job.run("plain", 1).players == job.run("base", 1).players == job.run("tuned", 1).players


@pytest.mark.parametrize(
    ("name", "changes", "hands", "board"),
    [
        ("crazy-pineapple", {}, ["AsKsQs", "9h9d", "random"], "2s"),
        ("friday-night", {}, ["Am ?? ?? ??", "joker", "random"], "3m"),
        ("anaconda", {}, ["As Ks Qs 2d 2c", "random", "QQ+"], None),
        ("baseball", {}, ["9s ?? 4h ?? 2c 7d 8d", "?? ?? 3h Qc Jc 5d"], None),
        ("razz", {}, ["random"] * 8, None),
        ("soko", {"ranking.categories": "flush straight two-pair four-straight pair high-card"}, ["5s6d", "2c"], None),
        ("omaha-hi-lo", {}, ["random"] * 10, "2s 3s"),
        ("holdem", {"deck.jokers": 1, "wild.as": "bug"}, ["joker", "AKs,22+"], "2s 3s"),
        ("holdem", {"flop.up": 7}, ["AKs", "random"], None),
        ("holdem", {"deck.copies": "unlimited"}, ["AA,AKs", "AsAs", "22+"], None),
    ],
)
def test_the_paths_agree_on_uneven_hands_and_large_tables(name, changes, hands, board):
    job = Job(read_question(rulekit.load(name, changes=changes), hands, board, None), samples=150, seed=2)
    assert job.run("plain", 1).players == job.run("base", 1).players == job.run("tuned", 1).players
