"""The solver of table games gives what a walk of the engine's whole tree does."""

import random
from collections import Counter
from itertools import product

import pytest

import rulekit
from rulekit.casino.methods import calculated_edge
from rulekit.casino.table import edges, showdown, solver, strategy
from rulekit.casino.table.budget import WorkBudget
from rulekit.casino.table.problem import BetProblem
from rulekit.casino.table.side_bets import rests_on_choices
from rulekit.steps.side_bet import SideBet
from tests.casino.table.walking import best_value, check_by_walking, root, small_game


@pytest.mark.parametrize("seed", range(40))
def test_a_random_small_game(seed, monkeypatch):
    monkeypatch.setattr(solver, "MANY_BOARDS", 0)
    monkeypatch.setattr(showdown, "FEW_HANDS", 100 * (seed % 2))
    monkeypatch.setattr(strategy, "SOLVES_SINGLY", 4)
    rng = random.Random(seed)
    check_by_walking(small_game(rng, range(20, 400)), rng)


@pytest.mark.parametrize("shape", [pytest.param("holdem", marks=pytest.mark.long), "draw", "any"])
def test_no_more_work_is_foreseen_than_is_done(shape, monkeypatch, games=12):
    monkeypatch.setattr(solver, "MANY_BOARDS", 0)
    monkeypatch.setattr(solver, "PIECE", 20_000)
    stages, rng = [], random.Random(shape)
    monkeypatch.setattr(WorkBudget, "expect", lambda budget, work, _: stages.append(work * budget.like_pieces))
    for _ in range(games):
        variant = small_game(rng, range(10**4, 10**8), ranks=(3, 5), cards=2, shape=shape)
        stages.clear()
        edges.solve_watched(variant, WorkBudget())
        foreseen, *done = stages
        assert foreseen <= max(done), rulekit.dumps(variant)


def test_a_hand_whose_cards_have_all_been_discarded():
    variant = rulekit.loads("""<variant title="Empty" format="1">
      <deck ranks="Q K A"><suit letter="h"/><suit letter="s"/></deck><table seats="1"/><ranking size="2"/>
      <play>
        <wager/><deal to="players" up="1"/><deal to="dealer" down="1" up="1"/><draw max="1"/><discard/>
        <settle><pay kicker="A" odds="push"/></settle>
      </play>
    </variant>""")
    assert rulekit.house_edge(variant).house_edge == pytest.approx(-best_value(root(variant)))


@pytest.mark.parametrize("shape", ["holdem", "boards", "any"])
def test_a_side_bet_played_forward_gives_what_working_back_does(shape, monkeypatch, games=3):
    monkeypatch.setattr(solver, "MANY_BOARDS", 0)
    rng, variants = random.Random(shape), []
    while len(variants) < games:
        variant = small_game(rng, range(10**3, 10**8), ranks=(3, 5), cards=2, shape=shape)
        if (bet := variant.rule_of(SideBet)) and not rests_on_choices(variant, bet):
            variants.append(variant)
    backward = list(map(figures, variants))
    monkeypatch.setattr(edges, "MANY_ROWS", 0)
    for variant, found in zip(variants, backward, strict=True):
        assert figures(variant) == pytest.approx(found, abs=1e-12), rulekit.dumps(variant)


@pytest.mark.parametrize("wild", ["", '<wild cards="6h"/>'])
@pytest.mark.parametrize("row", ['category="flush"', 'category="flush" result="win"'])
def test_a_long_table_on_a_board_is_counted_without_a_number_for_each_row(wild, row, monkeypatch):
    monkeypatch.setattr(solver, "MANY_BOARDS", 0)
    hands = product(["three-of-a-kind", "pair", "straight-flush", "high-card"], "6789TJA")
    rows = "".join(f'<pay category="{category}" rank="{rank}" odds="2:1"/>' for category, rank in hands)
    file = f"""<variant title="Long" format="1"><deck ranks="6 7 8 9 T J A"/><ranking size="3"/>{wild}<play><wager/>
      <side-bet name="Side">{rows}<pay {row} odds="1:1"/></side-bet>
      <deal to="players" up="1"/><deal to="dealer" down="1"/><deal to="board" up="4"/><settle/></play></variant>"""

    def counts():
        variant = rulekit.loads(file)
        return [row.combinations for row in edges.bet_edge(variant, variant.rule_of(SideBet)).rows]

    with monkeypatch.context() as patch:
        patch.delattr(edges, "solve")
        forward = counts()
    monkeypatch.setattr(edges, "MANY_ROWS", 100)
    assert forward == counts()
    assert forward[-2] > 0


def figures(variant):
    edge = calculated_edge(rulekit.loads(rulekit.dumps(variant)))
    return [edge.house_edge, *(row.probability for bet in edge.side_bets.values() for row in bet.rows)]


@pytest.mark.parametrize("shape", [pytest.param("holdem", marks=pytest.mark.long), "draw", "any"])
def test_the_endings_give_what_dealing_card_by_card_does(shape, monkeypatch, games=12):
    rng, used = random.Random(shape), Counter()
    variants = [small_game(rng, range(10**4, 10**8), ranks=(3, 5), cards=2, shape=shape) for _ in range(games)]
    with monkeypatch.context() as patch:
        patch.setattr(solver, "MANY_BOARDS", 0)
        for name in ("Outlook", "showdown_chances", "drawn_values"):
            real = getattr(solver, name)
            patch.setattr(solver, name, lambda *given, real=real, name=name: used.update([name]) or real(*given))
        by_endings = list(map(figures, variants))
    monkeypatch.setattr(solver, "MANY_BOARDS", float("inf"))
    for name in ("is_a_showdown", "ends_with_the_hand"):
        monkeypatch.setattr(BetProblem, name, lambda *_: False)
    for variant, found in zip(variants, by_endings, strict=True):
        assert found == pytest.approx(figures(variant), abs=1e-9), rulekit.dumps(variant)
    assert used[{"holdem": "Outlook", "draw": "drawn_values", "any": "showdown_chances"}[shape]]
