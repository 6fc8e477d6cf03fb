"""The arrays behind the poker player, held to the referee and to plain counting."""

import numpy as np
import pytest

import rulekit
from rulekit import Game
from rulekit.bots.poker.betting.history import reading_of
from rulekit.bots.poker.ranges.equity import against_all, best_of, best_part, top_of
from rulekit.bots.poker.ranges.evaluator import Evaluator, Laid, SharedCards
from rulekit.bots.poker.ranges.numbering import Numbering
from rulekit.format.catalog import shipped
from rulekit.scoring.referee import Common, Held, Referee, strength_of
from rulekit.scoring.wilds import wild_for_all

POKER = [name for name in shipped() if rulekit.load(name).for_pot]


def places(strengths):
    """Each strength's place among the different ones, with 0 for no hand."""
    return np.unique(np.append(strengths, 0), return_inverse=True)[1].tolist()


@pytest.mark.long
@pytest.mark.parametrize("name", POKER)
def test_the_evaluator_orders_hands_as_the_referee_does(name):
    variant = rulekit.load(name)
    cards, ranks = variant.derived(Numbering).cards, variant.derived(Numbering).ranks
    final = variant.dealt[-1]
    rng = np.random.default_rng(1)
    # Half the hands come from a few suits, so that flushes are common.
    weights = rng.random((600, len(cards)))
    weights[::2] += [0.5 * (card.suit == cards[0].suit) for card in cards]
    decks = iter(np.argsort(-weights, axis=1).T[:, None, :])
    boards = {name: Laid([], [next(decks) for _ in range(count)]) for name, count in final.boards}
    hands = Laid([next(decks) for _ in range(final.most - final.up)], [next(decks) for _ in range(final.up)])
    wild = [(ranks[boards[rule.board].up[0]], rule.as_) for rule in variant.moving_wilds if rule.board]
    found = variant.derived(Evaluator).strengths(hands, SharedCards(boards, wild))

    def held(laid, deal):
        return Held(*([cards[column[0, deal]] for column in laid.facing(way)] for way in (None, "down")))

    expected = []
    for deal in range(600):
        shown = {name: held(laid, deal) for name, laid in boards.items()}
        common = Common(shown, wild_for_all(variant, [], {name: board.cards for name, board in shown.items()}))
        expected.append(list(map(strength_of, variant.derived(Referee).claims(held(hands, deal), common))))
    assert [places(strengths) for strengths in found] == [places(column) for column in zip(*expected, strict=True)]


@pytest.mark.parametrize("name", ["holdem", "omaha-hi-lo"])
def test_a_profile_gives_the_chance_that_counting_does_on_the_last_card(name):
    game = Game(rulekit.load(name), seed=5)
    while len(game.view().boards[0].cards) < 5:
        game.act(rulekit.make_bot("caller").choose(game.view(game.to_act)))
    view = game.view(0)
    reading = reading_of(view)
    street, holdings = reading.street(view.step), reading.cards.ranges[0].holdings
    chances = street.prospects(holdings, {holdings}).profiles[holdings] @ street.by_grade(holdings)

    cards, alive = view.variant.derived(Numbering).cards, street.alive[holdings]
    common = Common({"board": Held(view.boards[0].cards)})
    claims = [
        view.variant.derived(Referee).claims(Held([cards[n] for n in hand]), common) for hand in holdings.hidden[alive]
    ]
    strengths = np.array([list(map(strength_of, by_share)) for by_share in claims])
    results = (np.sign(strengths[:, None] - strengths[None]) + 1) / 2
    unclaimed = (strengths[:, None] == 0) & (strengths[None] == 0)
    counted = np.where(unclaimed, results[..., :1], results).mean(axis=(1, 2))
    assert chances[alive] == pytest.approx(counted, abs=1e-5)


def test_the_best_of_several_ranges_is_found_by_grade():
    ranges = np.array([[0.5, 0.5, 0], [0.2, 0.3, 0.5]])
    assert best_of(ranges).sum(axis=0) == pytest.approx([0.1, 0.4, 0.5])
    assert top_of(ranges[1], 0.6) == pytest.approx([0, 1 / 6, 5 / 6])


def test_hands_that_tie_for_the_last_place_share_it():
    assert best_part(np.array([3.0, 2, 2, 1]), np.full(4, 0.25), 0.5) == pytest.approx([1, 0.5, 0.5, 0])


def test_a_hand_that_is_all_or_nothing_does_as_well_against_many_as_against_one():
    chances = [np.array([0.3, 0.3])] * 3
    assert against_all(chances, np.array([1e-9, 1e9])) == pytest.approx([0.3, 0.3**3])
