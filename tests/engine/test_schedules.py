"""A table whose players and games change, by hand or by a schedule."""

import random
import time
from fractions import Fraction
from pathlib import Path

import pytest
import xmlschema

import rulekit
from rulekit import IllegalAction, RulekitError, Table, paths
from rulekit.engine.game import state_of
from rulekit.engine.roster import Account, payments
from rulekit.engine.table import ledger_of, progress_of
from rulekit.format.catalog import shipped
from rulekit.format.scaling import scaled
from rulekit.format.schedules import describe_schedule, known_schedules, read_schedule, review_schedule
from rulekit.format.schema import elements_of
from rulekit.format.xsd import schema_text
from rulekit.rules.schedule import ScheduleRules
from rulekit.runs.plain import plain_choice
from tests.invariants import play_out

HOLDEM, HOUSE, STUD, DRAW = map(rulekit.load, ("holdem", "house", "seven-card-stud", "five-card-draw"))
ONE = '<games><game variant="holdem"/></games>'


def schedule(inside, more=""):
    return f'<schedule title="Test" {more}>{inside}</schedule>'


def passively(game):
    while not game.over:
        game.act(plain_choice(state_of(game)))
    return game


def button(table):
    return table.players[table.seating[-1]]


def test_the_game_changes_and_the_stacks_and_the_blinds_stay():
    table, buttons = Table(HOLDEM, [*"ABC"], seed=1), ""
    for variant in (None, STUD, HOUSE, None, DRAW, HOLDEM):
        before, game = table.stacks, table.deal(variant)
        assert game.variant == table.variant == (variant or game.variant)
        passively(game)
        assert [stack - payoff for stack, payoff in zip(game.stacks, game.payoffs, strict=True)] == [
            before[player] for player in table.seating
        ]
        buttons += button(table) * game.variant.for_pot
    # Five-card draw has no blinds either, so hold'em goes on from its own last round.
    assert buttons == "CABA"


def test_a_game_that_cannot_seat_the_players_is_refused_and_nothing_changes():
    table = Table(HOLDEM, 7, seed=1)
    before = table.to_json()
    with pytest.raises(IllegalAction, match="Five-Card Draw seats 2-6, and 7 are playing"):
        table.deal(DRAW)
    with pytest.raises(RulekitError, match=r"rulekit\.load"):
        table.deal("razz")
    assert table.to_json() == before


def test_players_join_sit_out_leave_and_come_back():
    table = Table(HOLDEM, [*"ABC"], seed=1)
    game = table.deal()
    table.join("D", 50)
    table.sit_out("A")
    with pytest.raises(IllegalAction, match="C is in this round"):
        table.leave("C")
    game.act("fold")
    game.act("fold")
    assert (table.leave("C"), table.players, table.seating, table.stacks) == (
        200,
        (*"ABD",),
        (0, 1, -1),
        [199, 201, 50],
    )
    table.deal().act("fold")
    assert ([table.players[player] for player in table.seating], table.winnings) == (["D", "B"], [-1, 0, 1])
    table.sit_out("A", False)
    table.join("C")
    passively(table.deal())
    # C's seat lies between the button and the small blind.
    assert [table.players[player] for player in table.seating] == [*"DAB"]
    passively(table.deal())
    assert [table.players[player] for player in table.seating] == [*"ABCD"]
    assert [(one.name, one.buy_ins, one.bought) for one in ledger_of(table)][2:] == [("C", 2, 400), ("D", 1, 50)]
    assert sum(one.net for one in ledger_of(table)) == 0


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda table: table.join("A"), "at the table already"),
        (lambda table: table.join(" "), "a name is a text"),
        (lambda table: table.join("Z", 0), "above 0"),
        (lambda table: [table.join(name) for name in "CDEFG"], "the table is full"),
        (lambda table: table.leave("Z"), "no player 'Z'"),
        (lambda table: (table.leave("A"), table.deal()), "too few players"),
    ],
)
def test_a_change_of_players_that_cannot_be_is_refused(call, message):
    with pytest.raises(RulekitError, match=message):
        call(Table(DRAW, [*"AB"]))


def test_horse_plays_an_orbit_of_each_game_at_one_limit():
    table, titles = Table(rulekit.load_schedule("H.O.R.S.E."), 3, seed=1), []
    for _ in range(16):
        game = table.deal()
        titles.append(game.variant.title[:5])
        assert game.options[-1].max in (4, 8)
        passively(game)
    assert titles == [title for title in ("Fixed", "Omaha", "Razz", "Seven", "Seven") for _ in range(3)] + ["Fixed"]
    with pytest.raises(IllegalAction, match="does not allow Five-Card Draw now"):
        table.deal(DRAW)


def test_each_dealer_in_turn_chooses_among_the_games_that_seat_everyone():
    table = Table(rulekit.load_schedule("dealers-choice"), 8, seed=1)
    assert [game.title for game in table.choices] == ["Fixed-Limit Texas Hold'em", "High Chicago", "Iron Cross"]
    for dealer, pick in ((7, 2), (0, None), (1, 0)):
        wanted = table.variant if pick is None else table.choices[pick]
        assert table.chooser == dealer
        game = table.deal(None if pick is None else wanted)
        assert (game.variant, table.seating[-1], table.choices, table.chooser) == (wanted, dealer, (), None)
        passively(game)
    table.sit_out(0)
    table.sit_out(2)
    assert (len(table.choices), table.chooser) == (8, 3)


def test_a_choice_may_last_an_orbit_and_then_passes_on():
    games = '<games order="choice" orbits="1"><game variant="holdem"/><game variant="house"/></games>'
    table, choosers = Table(read_schedule(schedule(games)), 3, seed=1), []
    for _ in range(7):
        choosers.append(table.chooser)
        passively(table.deal(HOUSE if table.chooser == 0 else None))
    assert (choosers, table.variant) == ([2, None, None, 0, None, None, 1], HOUSE)


def big_blind(game):
    return max(event.amount for event in game.events if event.kind == "blind")


@pytest.mark.parametrize(
    ("more", "blinds"), [("", [2, 2, 3, 3, 3, 3, 3]), ('tournament="yes"', [2, 2, 3, 3, 6, 6, 12])]
)
def test_levels_by_rounds_stay_at_the_last_but_double_in_a_tournament(more, blinds):
    table = Table(read_schedule(schedule(ONE + '<levels rounds="2" times="1 1.5"/>', more)), 3, seed=1)
    assert [big_blind(passively(table.deal())) for _ in blinds] == blinds


def test_levels_by_the_clock_count_from_the_first_deal_through_a_save_and_not_in_a_pause(monkeypatch):
    now = [1000.0]
    monkeypatch.setattr(time, "time", lambda: now[0])
    table, levels = Table(read_schedule(schedule(ONE + '<levels minutes="10" times="1 2 3"/>')), 3), []
    for wait, paused in ((5000, False), (599, False), (9000, True), (1, False), (600, False)):
        if paused:
            progress_of(table).run_clock(False)
        now[0] += wait
        table = Table.from_json(table.to_json())
        if paused:
            progress_of(table).run_clock(True)
        levels.append((big_blind(passively(table.deal())), table.level))
    assert levels == [(2, 1), (2, 1), (2, 1), (4, 2), (6, 3)]


@pytest.mark.parametrize("name", shipped())
def test_a_game_at_three_times_the_stakes_pays_three_times_as_much(name):
    variant = rulekit.load(name)
    small, large = (passively(rulekit.Game(rules, seed=1)) for rules in (variant, scaled(variant, 3)))
    for one, other in zip(small.events, large.events, strict=True):
        # Odd chips fall otherwise.
        assert abs(3 * (one.amount or 0) - (other.amount or 0)) <= 3 * (one.kind == "win")


def test_a_tournament_is_played_to_its_end_with_every_chip_and_place():
    table, rng = Table(rulekit.load_schedule("sit-and-go"), 6, seed=1), random.Random(1)
    while table.can_deal:
        play_out(table.deal(), rng)
        assert sum(table.stacks) == 9000
        assert [place is None for place in table.places] == [0 < stack < 9000 for stack in table.stacks]
    assert table.places[table.stacks.index(9000)] == 1 == table.places.count(1)
    for call, message in (
        (table.deal, "the tournament is over"),
        (lambda: table.rebuy(0), "no rebuys"),
        (lambda: table.join("Late"), "nobody may join"),
        (lambda: table.leave(0), "nobody may leave"),
        (lambda: table.sit_out(0), "dealt in"),
    ):
        with pytest.raises(IllegalAction, match=message):
            call()


def test_of_those_who_go_out_together_the_larger_stack_is_placed_higher_and_equal_ones_tie():
    cards = "2c 2d 7c As 3d 3c 8d Ah 4h Ac Ks Qd 4s Jh 5s 9c"
    table = Table(rulekit.load_schedule("sit-and-go"), stacks=[100, 100, 300, 500], cards=cards)
    game = table.deal()
    while not game.over:
        game.act(game.options[-1].name, game.options[-1].max)
    assert table.places == [3, 3, 2, 1]


REFUSED = [
    ("there are no games", schedule("<table/>")),
    ("`<games>` is empty", schedule("<games/>")),
    ("cannot load `holdum`: there is no such variant; did you mean `holdem`?", schedule(ONE.replace("em", "um"))),
    ("cannot load `/etc/hostname`: there is no such variant", schedule(ONE.replace("holdem", "/etc/hostname"))),
    ("did you mean `<levels>`?", schedule(ONE + '<levls rounds="2" times="1 2"/>')),
    ("as `rounds` or as `minutes`", schedule(ONE + '<levels times="1 2"/>')),
    ("at most 1,000,000", schedule(ONE + '<levels rounds="1" times="1 2000000"/>')),
    ("`rounds` or `orbits`", schedule(ONE.replace("<games", '<games rounds="1" orbits="1"'))),
    ("at most 32 games", schedule("<games>" + '<game variant="holdem"/>' * 33 + "</games>")),
    ("there may be 9 players, but Razz seats 2-8", schedule('<table seats="2-9"/>' + ONE.replace("holdem", "razz"))),
    ("no number of players suits", schedule(ONE.replace("</", '<game variant="joker-poker"/></'))),
    ("played against a dealer", schedule(ONE.replace("holdem", "house"), 'tournament="true"')),
    ("a stack of 5 cannot cover", schedule('<table stack="5"/>' + ONE.replace("holdem", "house"))),
    ("upgrade rulekit", schedule(ONE, 'format="2"')),
    ("the outer element must be `<schedule", "<variant/>"),
]


@pytest.mark.parametrize(("message", "text"), REFUSED, ids=[message for message, _ in REFUSED])
def test_one_mistake_in_a_schedule_is_refused_with_one_message(message, text):
    (problem,) = review_schedule(text).problems
    assert message in problem.message


def test_a_schedule_as_people_type_it_with_a_game_beside_it(tmp_path):
    (tmp_path / "mine.xml").write_text(rulekit.dumps(DRAW).replace("Five-Card", "My"), encoding="utf-8")
    typed = (
        '<Schedule Title="Test"><GAMES order="Choice"><game variant="mine"/><game variant="Seven Card Stud"/></GAMES>'
    )
    (tmp_path / "night.xml").write_text(typed + '<levels Minutes="7½" times="1, 2, 4"/></Schedule>', encoding="utf-16")
    loaded = rulekit.load_schedule(tmp_path / "night")
    assert ([game.title for game in loaded.games], loaded.seats) == (["My Draw", "Seven-Card Stud"], range(2, 9))
    assert "Each level lasts 7.5 min." in describe_schedule(loaded)[-1]
    with pytest.raises(RulekitError, match="use `load_schedule`"):
        rulekit.load(tmp_path / "night.xml")
    with pytest.raises(RulekitError, match="did you mean `horse`"):
        rulekit.load_schedule("hose")


def test_the_shipped_schedules_and_those_of_format_1_fit_the_schema_and_get_no_warning():
    schema = xmlschema.XMLSchema(paths.SCHEMA.with_name("schedule.xsd"))
    kept = (Path(__file__).parents[1] / "fixtures/format-1").glob("schedule*.xml")
    for path in (*known_schedules().values(), *kept):
        schema.validate(path)
        assert review_schedule(path.read_bytes())[1:] == ((), ())


@pytest.mark.parametrize("seed", range(5))
def test_the_payments_settle_every_net_with_the_house_taking_the_rest(seed):
    rng = random.Random(seed)
    nets = [Fraction(rng.randint(-9, 9), 2) for _ in range(6)]
    owed, paid = {**dict(zip("ABCDEF", nets, strict=True)), None: -sum(nets)}, []
    for payer, payee, amount in payments([Account(name, 1, 9, owed[name], True) for name in "ABCDEF"]):
        owed[payer], owed[payee] = owed[payer] + amount, owed[payee] - amount
        paid.append((payer, payee))
    assert (set(owed.values()), len(paid) < 7) == ({0}, True)
    assert {payer for payer, _ in paid}.isdisjoint(payee for _, payee in paid)


def test_the_published_schema_of_schedules_is_current():
    published = paths.SCHEMA.with_name("schedule.xsd").read_text(encoding="utf-8")
    assert published == schema_text(elements_of(ScheduleRules))


def test_the_example_in_the_manual_loads():
    page = (Path(__file__).parents[2] / "docs/schedules.md").read_text(encoding="utf-8")
    assert read_schedule(page.split("```xml")[1].split("```")[0]).title == "Friday Night"


def test_one_game_may_be_offered_at_two_stakes():
    games = '<games order="choice"><game variant="holdem" times="5"/><game variant="holdem"/></games>'
    for number, blind in enumerate([10, 2]):
        table = Table(read_schedule(schedule(games)), 3)
        assert big_blind(table.deal(table.choices[number])) == blind


def test_a_schedule_that_is_named_as_a_game_is_said_to_be_one():
    with pytest.raises(RulekitError, match="this is a schedule of games"):
        rulekit.load("horse")


@pytest.mark.parametrize(
    ("times", "levels", "stakes"), [("0.5", "1", ["0.5"]), ("1", "1 1.5", ["1.5"]), ("2", "1.5", [])]
)
def test_a_stake_that_comes_to_part_of_a_chip_gets_a_warning(times, levels, stakes):
    inside = f'<games><game variant="holdem" times="{times}"/></games><levels rounds="1" times="{levels}"/>'
    warnings = review_schedule(schedule(inside)).warnings
    assert [one.message.partition("a stake of ")[2].partition(",")[0] for one in warnings] == stakes


@pytest.mark.parametrize("order", ["rotation", "choice"])
def test_a_game_that_nobody_can_afford_any_longer_gives_way(order):
    games = f'<games order="{order}" rounds="3"><game variant="house"/><game variant="holdem"/></games>'
    table = Table(read_schedule(schedule(games), rulekit.load), 2, stacks=[15, 15], cards="T T 7 7 T T")
    passively(table.deal())
    assert (table.stacks, table.can_deal, table.chooser is None) == ([5, 5], True, order == "rotation")
    assert (table.deal().variant.title, progress_of(table).left) == (HOLDEM.title, 2)
