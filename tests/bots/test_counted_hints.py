import pytest

import rulekit
from rulekit import Game, Table
from rulekit.analysis.edge import TooLarge, action_values
from rulekit.bots.plain import plain_action


def after_rounds(name, rounds, cards=None, seats=1, seed=1, **changes):
    table = Table(rulekit.load(name, changes=changes), seats, cards=cards, seed=seed, rebuy=True)
    for _ in range(rounds):
        game = table.deal()
        while not game.over:
            game.act(plain_action(game.view(game.to_act)))
    return table.deal()


def test_insurance_pays_when_the_tens_are_still_to_come():
    game = after_rounds("casino", 3, "9 9 8 8  9 9 8 8  A A 7 7  2 A 3 4", **{"deck.copies": 1})
    while game.options[0].name != "insure":
        game.act(plain_action(game.view(0)))
    view = game.view(0)
    assert len(view.seen) == 12
    hint = rulekit.hint(view)
    assert hint.values["insure"] == pytest.approx(3 * 16 / 37 - 1)
    assert (hint.action.name, hint.exact) == ("insure", True)
    twins = [Game.from_view(view, seed=seed) for seed in range(30)]
    assert all(twin.view(0) == view for twin in twins)


@pytest.mark.parametrize("name", ["european", "dragon-tiger"])
def test_a_bet_is_worth_what_the_shoe_that_is_left_gives(name):
    view = after_rounds(name, 3, **{"deck.copies": 2}).view(0)
    edge, hint = rulekit.house_edge(view.variant, without=view.seen), rulekit.hint(view)
    assert hint.values["wager"] == pytest.approx(-edge.house_edge)
    assert abs(edge.house_edge - rulekit.house_edge(view.variant).house_edge) > 1e-5


def test_a_hand_is_valued_without_the_cards_that_have_gone():
    # No four or five is left, so a 16 improves only with an ace, a two or a three.
    game = after_rounds("single-deck", 2, "T T 4 4 5 5  T T 4 4 5 5  J 6 Q K", **{"deck.penetration": "0.9"})
    game.act("wager")
    view = game.view(0)
    fresh = Game(view.variant, cards="J 6 Q K")
    fresh.act("wager")
    assert sorted(card.rank for card in view.seen) == sorted("TTTT44445555")
    assert list(action_values(fresh.view(0))) == ["hit", "stand"]
    assert list(action_values(view)) == ["stand", "hit"]


@pytest.mark.parametrize("name", ["single-deck", "war"])
def test_hints_last_to_the_end_of_a_shoe_and_say_when_it_may_run_out(name):
    table = Table(rulekit.load(name, changes={"deck.copies": 1, "deck.penetration": "1"}), 2, seed=3, rebuy=True)
    reasons = []
    while not any("about to run out" in reason for reason in reasons):
        assert table.rounds < 60
        game = table.deal()
        while not game.over:
            view = game.view(game.to_act)
            if len(view.seen) > 38 and view.seat == 0:
                hint = rulekit.hint(view)
                reasons.append(hint.reason)
                if "about to run out" in hint.reason:
                    assert not hint.exact
                    with pytest.raises(TooLarge, match="about to run out"):
                        action_values(view)
            game.act(plain_action(view))
    assert name == "war" or any("shuffled back" in reason for reason in reasons)
