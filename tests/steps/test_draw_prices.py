"""The `price` of a draw: in chips or in first wagers, for each card or as a list."""

import pytest

import rulekit
from rulekit.console.prompts import cards_prompt, hold_prompt
from rulekit.format.scaling import scaled
from rulekit.steps.draw import Draw

FILE = """<variant title="Oasis" format="1"><table stack="{stack}"/><play>
  <wager min="5"/><deal to="players" down="3"/><deal to="dealer" down="3"/><draw {draw}/>
  <turn><raise times="2"/><fold/></turn><settle/></play></variant>"""
POT = """<variant title="Dear" format="1"><play>
  <ante amount="5"/><deal to="players" down="3"/><draw {draw}/><bet/><showdown/></play></variant>"""


def oasis(draw, stack=200):
    return rulekit.loads(FILE.format(draw=draw, stack=stack))


def at_the_draw(variant, wager=10):
    game = rulekit.Game(variant, seats=1, seed=1)
    game.act("wager", wager)
    return game


@pytest.mark.parametrize(
    ("price", "paid"),
    [("3", [0, 3, 6, 9]), ("1x", [0, 10, 20, 30]), ("0.5x", [0, 5, 10, 15]), ("1x 2x 1x", [0, 10, 20, 10]),
     ("0 4 7", [0, 0, 4, 7])],
)  # fmt: skip
def test_what_each_number_of_cards_costs(price, paid):
    for count, chips in enumerate(paid):
        game = at_the_draw(oasis(f'price="{price}"'))
        (option,) = game.options
        assert option.cost_of(count) == chips
        game.act("discard", option.cards[:count])
        game.act("fold")
        assert game.payoffs[0] == -10 - chips


@pytest.mark.parametrize(
    ("typed", "tidy"),
    [("1X", "1x"), ("1 ×", "1x"), ("0,5x", "0.5x"), ("1x, 2x, 3x", "1x 2x 3x"), ("1x,2x,3x", "1x 2x 3x"),
     ("free 1x 2x", "0x 1x 2x"), ("1; 2; 3", "1 2 3"), ("1,2,3", "1 2 3"), ("50 100 150", "50 100 150"),
     ("1 000", "1000"), ("0,5", "0.5"), ("7 ½", "7.5"), ("0x", "0")],
)  # fmt: skip
def test_prices_as_people_type_them(typed, tidy):
    variant = oasis(f'price="{typed}"')
    assert str(variant.rule_of(Draw).price) == tidy
    assert rulekit.loads(rulekit.dumps(variant)) == variant


@pytest.mark.parametrize(
    ("file", "draw", "message"),
    [(FILE, 'price="1 2x 3x"', "mixes chips and first wagers"), (FILE, 'price="-1x"', "such as 1x"),
     (FILE, 'price="1x 2x"', "2 prices, but up to 3 cards"), (FILE, 'min="3" price="1x 2x"', "2 prices"),
     (FILE, 'max="1" price="1 2"', "2 prices, but up to 1 card"), (POT, 'price="1x"', "no first wager")],
)  # fmt: skip
def test_a_bad_price_is_refused(file, draw, message):
    with pytest.raises(rulekit.VariantError, match=message):
        rulekit.loads(file.format(draw=draw, stack=200))


def test_a_short_stack_is_offered_what_leaves_it_the_raise():
    (option,) = at_the_draw(oasis('price="1x 2x 3x"', stack=55)).options
    assert (option.max, option.to_json()["costs"]) == (2, [10, 20])


def test_the_wager_leaves_the_price_of_a_forced_draw():
    (wager,) = rulekit.Game(oasis('min="2" price="1x"', stack=100), seats=1).options
    assert wager.max == 20


def test_the_rules_give_the_price():
    assert "any cards, for as much as the first wager each" in str(rulekit.describe(oasis('price="1x"')))
    listed = "paying nothing for 1 card, 2 times the first wager for 2 cards or 3 times the first wager for 3 cards"
    assert listed in str(rulekit.describe(oasis('price="0 2x 3x"')))


def test_only_a_price_in_chips_grows_with_the_stakes():
    assert str(scaled(oasis('price="1 2 4"'), 3).rule_of(Draw).price) == "3 6 12"
    assert str(scaled(oasis('price="1x"'), 3).rule_of(Draw).price) == "1x"


def test_a_list_is_dead_money_in_a_game_for_a_pot():
    game = rulekit.Game(rulekit.loads(POT.format(draw='price="1 3 4"')), seats=2, seed=1)
    start = game.variant.table.stack
    game.act("discard", game.options[0].cards[:2])
    assert sorted(seat.stack for seat in game.view(0).seats) == [start - 8, start - 5]
    strong = rulekit.make_bot("strong")
    while not game.over:
        game.act(*strong.choose(game.view(game.to_act)))
    assert sum(game.payoffs) == 0


def test_the_console_tells_each_price_of_a_list():
    (option,) = at_the_draw(oasis('min="2" price="1x 2x 1x"')).options
    assert "(2 for 20, 3 for 10)" in cards_prompt(option, "", None)
    assert "(2 for 20, 3 for 10)" in hold_prompt(option)


def test_a_list_needs_a_max_where_the_hand_may_have_hit():
    file = """<variant title="Swap"><points/><deck ranks="2-9"/><play><wager/><deal to="players" up="2"/>
      <turn><hit/><stand/></turn><draw {draw}/><dealer/><settle/></play></variant>"""
    with pytest.raises(rulekit.VariantError, match="a list of prices needs `max`"):
        rulekit.loads(file.format(draw='price="1x 3x"'))
    game = rulekit.Game(rulekit.loads(file.format(draw='price="1x 3x" max="2"')), cards="2 3 4")
    game.act("wager", 10)
    game.act("hit")
    game.act("stand")
    assert game.options[0].costs == (10, 30)
