"""The checks of home poker games, and the ways in which people write their rules."""

import pytest

import rulekit
from rulekit.format.load import review
from tests.format.samples import edited, only_problem, source

EXTRA = '<deal to="players" down="1"/> </on-up>'


def game(name):
    return lambda *pairs: edited(source(name), *pairs)


baseball, queen, cross, chicago = map(game, ("baseball", "follow-the-queen", "iron-cross", "chicago"))
anaconda, declare, house, war = map(game, ("anaconda", "stud-declare", "house", "war"))

REFUSED = [
    ("a table of 7 needs 53, with the 4 that `<on-up>` can add", baseball('seats="2-6"', 'seats="2-7"')),
    ("a table of 6 needs 54, with the 12 that", baseball(EXTRA, EXTRA.replace("1", "3"))),
    ("a table of 8 needs 56", chicago(' if-short="share"', "")),
    ("a table of 9 needs 55", chicago('seats="2-8"', 'seats="2-9"')),
    ("at most 30 cards, with all that `<on-up>` can add", baseball(EXTRA, EXTRA.replace("1", "9"))),
    ("for one player", baseball(EXTRA, EXTRA.replace("players", "board"))),
    ("cannot be shared", baseball(EXTRA, EXTRA.replace("/>", ' if-short="share"/>'))),
    ("for ever", baseball(EXTRA, EXTRA.replace("down", "up"), "<wild", '<deck copies="unlimited"/><wild')),
    ("`<bet>` belongs inside `<play>`, not `<on-up>`", baseball(EXTRA, "<bet/>" + EXTRA)),
    ("`<on-up>` belongs inside `<variant>`", queen("<showdown/>", f'<on-up cards="4">{EXTRA}<showdown/>')),
    ("`<on-up>` is empty", baseball(EXTRA, "</on-up>")),
    ("unknown card `X`", baseball('cards="4"', 'cards="X"')),
    ("`<on-up>` is for games for a pot", house("<play>", f'<on-up cards="4">{EXTRA}<play>')),
    ("`price`: ", baseball('price="pot"', 'price="half"')),
    ("`cards` and `follows` are different rules", queen('follows="Q"', 'follows="Q" cards="2"')),
    ("`follows` is for games for a pot", war("<play>", '<wild follows="Q"/><play>')),
    ("unknown board `center`; did you mean `centre`?", cross('<wild board="centre"', '<wild board="center"')),
    ("unknown board `colum`; did you mean `column`?", cross('"column centre"', '"colum centre"')),
    ("no hand can be formed", cross('"row centre"', '"row centre" board-cards="4"')),
    ("unknown suit `spads`", chicago('suit="s"', 'suit="spads"')),
    ("`if-short` is for more cards to the players", cross('board="row"', 'board="row" if-short="share"')),
    ("a player holds only 7 cards here", anaconda('count="3"', 'count="8"')),
    ("the players hold no cards here", anaconda("<ante", "<expose/><ante")),
    ("nothing to choose between", queen("<showdown/>", "<declare/><showdown/>")),
    ("both be declared as `high`", declare('name="low"', 'name="High"')),
    ("only one `<declare>`", declare("<declare/>", "<declare/><declare/>")),
]

WARNED = [
    ("these steps never run", anaconda("<play>", f'<on-up cards="4">{EXTRA}<play>')),
    ("that buys all it may needs 54", baseball(EXTRA, '<buy price="1" max="3"/></on-up>')),
    ("none follows another", anaconda("<play>", '<wild follows="Q"/><play>')),
    (
        "nobody can win this share",
        chicago('ranking="one-card" suit', 'ranking="high" suit', 'share ranking="high"', 'share ranking="one-card"'),
    ),
    ("only 0 cards face down", anaconda("<showdown/>", "<expose/><expose/><showdown/>")),
    ("no share uses the board `column`", cross('<using boards="column centre"/>', "")),
]

SPELLINGS = [
    (baseball, 'price="pot"', 'PRICE=" The Pot "'),
    (baseball, 'cards="4"', 'cards="fours"'),
    (queen, 'follows="Q"', 'follows="Queen"'),
    (cross, '"row centre"', '"Row, Centre"'),
    (chicago, 'facing="down"', 'facing="Face Down"'),
    (chicago, 'suit="s"', 'suit="♠"'),
    (anaconda, 'to="left"', 'to="Clockwise"'),
]


@pytest.mark.parametrize(("message", "text"), REFUSED, ids=[message for message, _ in REFUSED])
def test_one_mistake_is_refused_with_one_message(message, text):
    assert message in only_problem(text).message


@pytest.mark.parametrize(("message", "text"), WARNED, ids=[message for message, _ in WARNED])
def test_a_likely_slip_gets_one_warning(message, text):
    variant, _, (warning,) = review(text)
    assert variant and message in warning.message


def test_a_shared_last_card_makes_room_for_what_triggers_add():
    last = '<deal to="players" down="1"/> <bet'
    assert review(baseball('seats="2-6"', 'seats="2-7"', last, last.replace("/>", ' if-short="share"/>')))[1:] == (
        (),
        (),
    )


@pytest.mark.parametrize(("file", "clean", "typed"), SPELLINGS, ids=[typed for *_, typed in SPELLINGS])
def test_a_rule_as_people_type_it(file, clean, typed):
    assert rulekit.loads(file(clean, typed)) == rulekit.loads(file())


def test_a_board_with_a_space_in_its_name_can_be_listed():
    text = cross().replace('"row"', '"Top Row"')
    one, other = (
        rulekit.loads(text.replace('"row centre"', typed)) for typed in ('"top row, centre"', '"top-row centre"')
    )
    assert one == other == rulekit.loads(rulekit.dumps(one))
