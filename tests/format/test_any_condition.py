"""`check` is right about a condition that it has never been told of, since it goes by what that says it tells apart."""

import os
import random
import re
import shutil
import subprocess
import sys
from itertools import count, product

import pytest

import rulekit
from rulekit.format.load import review
from rulekit.rules.cards import Card
from rulekit.scoring import keys
from rulekit.scoring.conditions import Condition, Facts
from rulekit.scoring.hands import Holding
from rulekit.scoring.paying import Paying
from rulekit.scoring.sight import Scoring, Sight
from rulekit.steps.side_bet import SideBet
from tests.conditions import CONDITIONS, INVENTED, invented_conditions, random_value, with_condition
from tests.format.samples import DEALER, ROOT, edited
from tests.format.test_endings import HIT, turn
from tests.invariants import play_out
from tests.strategies import dealer_file, table_file

RISING = "same-color"
SPREAD = "pair"
ENDS_ALIKE = "suited"
SMALL = edited(
    DEALER,
    *('<deck copies="6"/>', '<deck copies="6" ranks="2 3 4 A"><suit letter="h"/><suit letter="s"/></deck>'),
    *('<value name="pictures" cards="J Q K" worth="10"/>', ""),
    *('target="21"', 'target="13"', 'stands-on="17"', 'stands-on="9"'),
)
TITLES = count()
PLAY_A_RISING_HAND = """
import rulekit
from rulekit.display.commentary import commentary
game = rulekit.Game(rulekit.load("game.xml"), 1, cards="2h 3h 3s 4h")
for action in ("wager", "side-bet", "stand"):
    game.act(action)
print(*commentary(game.view(0), ["Ann"], str))
"""


@pytest.fixture
def invented():
    with invented_conditions():
        yield


def reviewed(text):
    return review(re.sub('title="[^"]*"', f'title="Invented {next(TITLES)}"', text, count=1))


def said(text):
    _, problems, warnings = reviewed(text)
    return [one.message for one in (*problems, *warnings)]


def with_rows(*rows, tag="pay"):
    return edited(SMALL, "<settle>", "<settle>" + "".join(f'<{tag} {row} odds="2:1"/>' for row in rows))


def with_side_bet(*rows):
    written = "".join(f'\n<pay name="row {number}" {row} odds="2:1"/>' for number, row in enumerate(rows))
    return edited(SMALL, "<deal", f'<side-bet with-dealer-up="true">{written}\n</side-bet><deal')


def dead_rows(warnings):
    return {re.search(r"row \d+", one.source)[0] for one in warnings if "never match" in one.message}


def test_rows_that_are_called_dead_are_just_those_that_no_three_cards_meet_first(invented):
    rng, small, found = random.Random(0), rulekit.loads(SMALL), 0
    names = [RISING, RISING, SPREAD, "total", "soft", "suit"]
    for _ in range(12):
        rows = [{name: random_value(name, small, rng) for name in rng.sample(names, 2)} for _ in range(5)]
        written = [" ".join(f'{name}="{value}"' for name, value in row.items()) for row in rows]
        variant, _, warnings = reviewed(with_side_bet(*written))
        table = variant.rule_of(SideBet).rows
        every = [Facts(Scoring(variant).scorer, Holding(cards), None) for cards in product(small.deck.pack, repeat=3)]
        paying = {next((row.name for row in table if row.holds(facts)), None) for facts in every}
        assert dead_rows(warnings) == {row.name for row in table} - paying, written
        found += len(dead_rows(warnings))
    assert found > 5


@pytest.mark.parametrize(
    "rows",
    [
        (f'{RISING}="true" holding="2 3 4"',),
        (f'{RISING}="false" holding="2 3 4"',),
        (f'{RISING}="true"', 'holding="2 3"'),
        (f'{RISING}="true"', 'suit="h"'),
        (f'{SPREAD}="true"', 'holding="2 2"'),
        (f'{ENDS_ALIKE}="true"', 'suit="h"'),
        (f'{ENDS_ALIKE}="false"', 'count="3"'),
        (f'{RISING}="true" after-split="true" holding="2 4"',),
    ],
)
def test_a_row_that_can_pay_gets_no_warning(invented, rows):
    assert said(edited(with_rows(*rows), "<hit/>", "<hit/><split/>")) == []


def test_half_of_a_pair_may_meet_a_row_that_the_pair_does_not():
    row = '<settle><pay holding="K 3" after-split="true" odds="2:1"/>'
    assert said(edited(DEALER, "<settle>", row, "<hit/>", '<hit/><split pair="false"/>')) == []


def test_a_bonus_may_be_for_a_bust_hand():
    assert said(with_rows('total="14+"', tag="bonus")) == []
    assert "no hand that is not bust" in said(with_rows('total="14+"'))[0]
    assert "no hand meets all" in said(with_rows('total="40+"', tag="bonus"))[0]


def test_a_row_that_cannot_pay_is_found(invented):
    assert "no hand that is not bust" in said(with_rows(f'{RISING}="true" holding="2 2"'))[0]
    assert "row 1 of this table takes" in said(with_rows(f'{SPREAD}="true"', 'holding="2 4"'))[0]


def test_a_condition_on_both_hands_may_hold_with_no_opposing_hand(invented):
    text = '<variant title="Alone"><play><wager/><deal to="players" up="5"/><settle>{}</settle></play></variant>'
    assert said(text.format(f'<pay {ENDS_ALIKE}="false" odds="1:1"/>')) == []
    assert "there is no opposing hand" in said(text.format('<pay other-count="2" odds="1:1"/>'))[0]


def test_a_longer_list_hides_a_shorter_only_if_the_condition_says_so(monkeypatch):
    def has_all(facts, names):
        return all(any(card.among([name]) for card in facts.hand.cards) for name in names)

    monkeypatch.setitem(INVENTED, "dealer-up", Condition(has_all, lambda *_: "all", lambda *_: "all"))
    rows = with_rows('dealer-up="2 3"', 'dealer-up="2"')
    assert "row 1 of this table takes" in said(rows)[0]
    with invented_conditions():
        assert said(rows) == []


def test_a_hand_with_no_action_is_found_only_if_there_is_one(invented):
    def moves(written):
        return edited(SMALL, "<hit/>", written, "<stand/>", "")

    assert said(moves(f'<hit {SPREAD}="true"/><stand {SPREAD}="false"/>')) == []
    assert reviewed(moves(f'<hit {RISING}="true"/><stand {RISING}="false"/>')).problems == ()
    stuck = moves(f'<hit {RISING}="true"/><stand holding="2 2"/><stand {SPREAD}="true"/><stand count="3+"/>')
    first, second = map(Card, re.search(r"such as `(\w+) (\w+)` has no action", said(stuck)[0]).groups())
    assert "234A".index(first.rank) - "234A".index(second.rank) in (0, 1)


def test_a_hand_is_said_to_draw_for_ever_only_if_it_may(invented):
    assert reviewed(turn(HIT + f'<stand {RISING}="false"/>')).problems == ()
    assert reviewed(turn(HIT + f'<stand {SPREAD}="true"/>', "2 3 5")).problems == ()
    assert "never end" in said(turn(HIT + f'<stand {RISING}="false" count="2-3"/>'))[0]


def test_a_condition_is_refused_just_where_it_would_give_away_a_hidden_card(invented):
    def refusals(text):
        return [problem.message for problem in reviewed(text).problems]

    peeking = edited(SMALL, "<hit/>", f'<hit/><double {ENDS_ALIKE}="true"/>')
    assert "`suited` would give away the dealer's hidden cards" in refusals(peeking)[0]
    assert refusals(edited(peeking, 'down="1" up="1"', 'up="2"')) == []
    assert refusals(edited(SMALL, "<hit/>", f'<hit/><double {RISING}="true"/>')) == []
    assert refusals(with_rows(f'{ENDS_ALIKE}="true"')) == []

    extra_card = edited(SMALL, "<peek/>", f'<deal to="dealer" up="1"><when {RISING}="true"/></deal>')
    face_up = edited(extra_card, 'down="1" up="1"', 'up="2"')
    assert "would give away the dealer's hidden cards" in refusals(extra_card)[0]
    assert refusals(face_up) == []
    assert "has no one meaning here" in refusals(edited(face_up, RISING, ENDS_ALIKE))[0]


@pytest.mark.parametrize(
    "points", ['<points><value cards="J Q K" worth="10"/><value cards="A" worth="1"/></points>', ""]
)
@pytest.mark.parametrize(
    "steps",
    [
        "<turn><raise {}/><check/></turn>",
        "<turn {}><raise/><check/></turn>",
        '<deal to="players" up="1"><when {}/></deal><turn><raise/><check/></turn>',
        '<settle><pay {} odds="1:1"/></settle><turn><raise/><check/></turn>',
    ],
)
def test_no_kind_of_rule_may_read_both_hands_while_the_dealer_has_a_hidden_card(invented, points, steps):
    asking = steps.format(f'{ENDS_ALIKE}="true"')
    deals = '<deal to="players" up="2"/><deal to="dealer" down="1" up="1"/>'
    text = f'<variant title="Hidden">{points}<play><wager/>{deals}{asking}<dealer/><settle/></play></variant>'
    with pytest.raises(rulekit.VariantError, match="would give away the dealer's hidden cards"):
        rulekit.loads(text)
    assert rulekit.loads(edited(text, 'down="1" up="1"', 'up="2"'))


def test_a_new_condition_on_the_made_hand_is_tested_on_the_hand_that_is_claimed(monkeypatch):
    def ends_in_a_two(facts, wanted):
        return (facts.best().ranks[-1] == 0) is wanted

    def sight(scoring, _):
        return Sight(hand=(keys.Made(scoring.ranker),))

    monkeypatch.setitem(INVENTED, SPREAD, Condition(ends_in_a_two, str, str, sight=sight, by_ranking=True))
    rows = f'<pay category="flush" {SPREAD}="true" odds="9:1"/><pay category="flush" odds="2:1"/>'
    text = f'<variant title="Low end"><play><wager/><deal to="players" up="6"/><settle>{rows}</settle></play></variant>'
    with invented_conditions():
        variant = rulekit.loads(text)
        scorer = Scoring(variant).scorer
        hand = Holding(tuple(map(Card, ["Ah", "Qh", "9h", "7h", "5h", "2h"])))
        paid = Paying(variant, variant.steps[-1].rows).paid(Facts(scorer, hand, None), scorer.dealer_hand((), None), -1)
    assert paid.row.odds == 9


@pytest.mark.parametrize("name", CONDITIONS)
def test_no_row_of_a_random_game_with_a_condition_is_called_dead_and_then_pays(name):
    assert_dead_rows_never_pay(name, [table_file, dealer_file])


@pytest.mark.long
@pytest.mark.parametrize("name", INVENTED)
def test_nor_is_one_with_an_invented_condition(invented, name):
    assert_dead_rows_never_pay(name, [table_file, dealer_file] * 2)


def assert_dead_rows_never_pay(name, authors):
    rng, numbers = random.Random(name), count()
    for author in authors:
        for _ in range(30):
            try:
                text = with_condition(author(rng), rng, name, tags=("pay", "bonus"), tries=1)
            except rulekit.VariantError:
                continue  # The author took an invented condition for the one that it stands in for.
            if text:
                break
        else:
            continue
        variant, _, warnings = reviewed(
            re.sub("<(pay|bonus)", lambda tag: f'\n{tag[0]} name="row {next(numbers)}"', text)
        )
        table = rulekit.Table(variant, seed=1, rebuy=True)
        for _ in range(15):
            assert dead_rows(warnings).isdisjoint(event.text for event in play_out(table.deal(), rng).events)
    assert next(numbers), "no game took the condition"


@pytest.mark.long
def test_the_conditions_of_the_docs_take_one_file(tmp_path):
    for folder in ("rulekit", "schemas", "variants", "schedules", "docs", "tools"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    page = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    rising, its_test, last_card, longer, its_key = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    sight = re.search("`(sight=.*?)`", page)[1]
    fields = rising.replace("\n    )\n", f"\n        {sight},\n    )\n") + last_card + longer
    opening = "@rule_class\nclass Conditional"
    source = tmp_path / "rulekit/scoring/conditions.py"
    code = source.read_text(encoding="utf-8")
    code = edited(code, opening, its_test + its_key + opening, "    soft: bool", f"{fields}    soft: bool")
    code = edited(code, "from dataclasses import ", "from dataclasses import dataclass, ")
    source.write_text(code, encoding="utf-8")
    rows = '<pay rising="true" odds="5:1"/><pay last-card="A" odds="2:1"/><pay rising="true" total="9" odds="9:1"/>'
    rows += '<pay longer="true" against="dealer-up" odds="1:1"/>'
    game = edited(SMALL, "<deal", f'<side-bet with-dealer-up="true">{rows}</side-bet><deal')
    (tmp_path / "game.xml").write_text(game, encoding="utf-8")

    def python(*arguments):
        settings = os.environ | {"PYTHONPATH": str(tmp_path)}
        done = subprocess.run([sys.executable, *arguments], cwd=tmp_path, env=settings, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return " ".join((done.stdout + done.stderr).split())

    python("tools/format_reference.py")
    checked = python("-m", "rulekit", "check", "game.xml")
    assert checked.count("can never match") == 1
    assert "row 1 of this table takes its hands first" in checked
    rules = python("-m", "rulekit", "rules", "game.xml")
    assert "Pays 5:1 if the cards rise in rank." in rules
    assert "Pays 1:1 if the cards outnumber the dealer's up card." in rules
    assert "rising, at 5:1" in python("-c", PLAY_A_RISING_HAND)
    assert "last-card" in python("-c", "from rulekit.web.editor import form; print(form.form())")
