"""A pot that is carried from round to round at a table."""

import json
import random

import pytest

import rulekit
from rulekit import IllegalAction, StorageError, Table
from rulekit.engine.documents import sealed
from rulekit.engine.standings import pot_given_out, pot_if_play_stops
from rulekit.engine.table import ledger_of, people_of, roster_of
from rulekit.format.schedules import read_schedule
from rulekit.storage.dealing import deal_with_news
from rulekit.storage.salvage import sitting_chips
from tests.engine.test_schedules import passively, schedule
from tests.invariants import play_out

GUTS, JACKPOTS, HOLDEM, HOUSE = map(rulekit.load, ("guts", "jackpots", "holdem", "house"))
# Two cards for each of three seats, of which the first has the best and the last the worst.
FIRST_SEAT_WINS = "As Ks 7c Ad Kd 2d"
GUTS_ALONE = '<games><game variant="guts"/></games>'


def guts(table, *staying):
    """Play a round in which the players of these names stay."""
    game = table.deal()
    while not game.over:
        game.act("stay" if table.players[table.seating[game.to_act]] in staying else "fold")
    return game


def nets(table):
    return [account.net for account in ledger_of(table)]


def resealed(table, change):
    document = json.loads(table.to_json())
    change(document)
    body = {key: value for key, value in document.items() if key not in ("format", "kind", "checksum")}
    return json.dumps(sealed("table", body))


def test_a_pot_grows_until_it_is_won():
    table = Table(GUTS, [*"ABC"], stacks=[10, 10, 10])
    guts(table)
    guts(table)
    assert (table.stacks, table.carried, table.winnings, nets(table)) == ([8, 8, 8], 6, [-2, -2, -2], [0, 0, 0])
    guts(table, "B")
    assert (table.stacks, table.carried, nets(table)) == ([7, 16, 7], 0, [-3, 6, -3])


def test_the_ledger_gives_the_losers_back_what_they_matched():
    table = Table(GUTS, [*"ABC"], stacks=[10, 10, 3], cards=FIRST_SEAT_WINS)
    guts(table, *"ABC")
    assert (table.stacks, table.carried, nets(table)) == ([12, 6, 0], 5, [2, -1, -1])
    assert pot_if_play_stops(table) == "The carried pot of 5 goes back: B gets 3 and C gets 2"


def test_a_round_in_play_holds_the_pot_and_the_ledger_leaves_it_out_through_a_save():
    table = Table(GUTS, [*"AB"], stacks=[10, 10])
    guts(table)
    table.deal().act("stay")
    table = Table.from_json(table.to_json())
    assert (table.carried, nets(table)) == (0, [0, 0])
    table.game.act("fold")
    assert (table.stacks, table.carried) == ([8, 12], 0)


def test_a_player_who_leaves_leaves_their_part_for_whoever_wins_it():
    table = Table(GUTS, [*"ABC"], stacks=[10, 10, 10])
    guts(table)
    assert (table.leave("C"), table.carried, nets(table)) == (9, 3, [0, 0, 0])
    table.join("D", 10)
    guts(table, "D")
    assert (table.stacks, nets(table)) == ([8, 8, 15], [-2, -2, -1, 5])


def test_the_pot_goes_back_when_too_few_are_left_and_to_those_who_have_gone_too():
    table = Table(GUTS, [*"ABC"], stacks=[10, 10, 10])
    guts(table)
    table.leave("C")
    guts(table)
    assert (table.leave("B"), table.stacks, table.carried, nets(table)) == (10, [10], 0, [0, 0, 0])
    assert pot_given_out(table) == "Out of the carried pot, A gets 2, B gets 2 and C gets 1"


def test_the_pot_goes_back_when_too_few_have_chips_but_waits_for_those_who_sit_out_or_buy_in():
    for rebuy, stacks, carried in ((False, [13, 0], 0), (True, [11, 0], 2)):
        table = Table(GUTS, [*"AB"], stacks=[10, 3], cards="As Ks Ad Kd", rebuy=rebuy)
        guts(table, *"AB")
        table.sit_out("A")
        assert (table.stacks, table.carried, table.can_deal) == (stacks, carried, False)


def test_the_pot_goes_on_into_another_game_for_a_pot():
    table = Table(GUTS, [*"AB"], stacks=[10, 10])
    guts(table)
    table.deal(HOLDEM).act("fold")
    assert (sorted(table.stacks), table.carried) == ([8, 12], 0)


def test_the_pot_goes_back_before_a_game_against_a_dealer_and_may_pay_for_its_wager():
    table = Table(GUTS, [*"ABC"], stacks=[10, 10, 10])
    guts(table)
    table.leave("C")
    game = table.deal(HOUSE)
    assert [stack - payoff for stack, payoff in zip(game.stacks, game.payoffs, strict=True)] == [10, 10]
    assert (nets(table), [person.in_pot for person in people_of(table)]) == ([0, 0, 0], [0, 0, 0])


def test_a_deal_that_is_refused_leaves_the_pot_where_it_is():
    table = Table(GUTS, [*"AB"], stacks=[5, 5])
    guts(table)
    with pytest.raises(IllegalAction, match="too few players have the chips"):
        table.deal(HOUSE)
    assert (table.stacks, table.carried) == ([4, 4], 2)


@pytest.mark.parametrize("order", ["rotation", "choice"])
def test_a_schedule_waits_until_the_pot_is_won(order):
    games = f'<games order="{order}" rounds="1"><game variant="guts"/><game variant="holdem"/></games>'
    table = Table(read_schedule(schedule(games)), [*"ABC"])
    guts(table)
    table = Table.from_json(table.to_json())
    with pytest.raises(IllegalAction, match="does not allow"):
        table.deal(HOLDEM)
    assert (table.choices, deal_with_news(table), table.variant.title) == ((), [], "Guts")
    for action in ("stay", "fold", "fold"):
        table.game.act(action)
    assert (table.carried, table.chooser) == (0, 0 if order == "choice" else None)
    assert table.deal(HOLDEM).variant.title == HOLDEM.title


@pytest.mark.parametrize(("actions", "stacks", "carried"), [(1, [9, 9], 2), (2, [8, 8], 4)])
def test_the_pot_outlives_a_round_that_cannot_be_replayed(actions, stacks, carried):
    table = Table(GUTS, [*"AB"], stacks=[10, 10])
    guts(table)
    game = table.deal()
    for _ in range(actions):
        game.act("fold")
    table = Table.from_json(resealed(table, lambda saved: saved["round"].update(actions=[["hit"]])))
    assert (table.game, table.stacks, table.carried) == (None, stacks, carried)
    guts(table, "A")
    assert sum(table.stacks) == 20


def test_a_save_whose_parts_are_more_than_its_pot_is_damaged():
    table = Table(GUTS, [*"AB"])
    guts(table)
    with pytest.raises(StorageError, match="damaged"):
        Table.from_json(resealed(table, lambda saved: saved["people"][0].update(in_pot="9")))


def test_the_ledger_that_is_salvaged_from_a_table_has_its_pot():
    table = Table(GUTS, [*"ABC"], stacks=[10, 10, 10], cards=FIRST_SEAT_WINS)
    guts(table, *"AB")
    assert nets(sitting_chips(json.dumps({"format": 1, "table": json.loads(table.to_json())}))) == [2, -1, -1]


def test_whoever_takes_over_a_seat_buys_its_part_of_the_pot():
    table = Table(GUTS, [*"AB"], stacks=[10, 10])
    guts(table)
    roster_of(table).hand_over(1, "Computer", table.game)
    guts(table, "A")
    assert [(one.name, one.net) for one in ledger_of(table)] == [("A", 2), ("Computer", -2), ("B", 0)]


def tournament(stacks, cards=None):
    rest = '<levels rounds="9"><level ante="1"/></levels><prizes buy-in="10" shares="70 30"/>'
    rules = read_schedule(schedule(GUTS_ALONE + rest, 'tournament="true"'))
    return Table(rules, [*"ABC"][: len(stacks)], stacks=stacks, cards=cards)


@pytest.mark.parametrize(("stacks", "after", "carried"), [([1, 9, 9], [1, 9, 9], 0), ([1, 1], [1, 1], 0)])
def test_in_a_tournament_a_round_that_nobody_wins_puts_nobody_out(stacks, after, carried):
    table = tournament(stacks)
    guts(table)
    assert (table.stacks, table.carried, set(table.places), table.can_deal) == (after, carried, {None}, True)


def test_in_a_tournament_a_player_whose_side_pot_nobody_wins_plays_on():
    qualifying = rulekit.loads(
        """<variant title="Pairs"><table seats="2-4"/><ranking size="2" categories="pair high-card"/>
        <play><ante amount="5"/><deal to="players" down="2"/>
        <showdown unclaimed="carry"><share qualifier="pair 2"/></showdown></play></variant>"""
    )
    rules = read_schedule(schedule(GUTS_ALONE, 'tournament="true"'), lambda _: qualifying)
    table = Table(rules, [*"ABCD"], stacks=[2, 2, 5, 9], cards="As Ks Qs Js Ad 2d 3d 4d")
    table.deal()
    assert (table.stacks, table.carried, table.places) == ([8, 0, 3, 7], 0, [None, 4, None, None])


def test_in_a_tournament_a_loser_who_pays_the_last_chips_to_the_pot_is_out_and_gets_none_back():
    table = tournament([7, 10, 3], FIRST_SEAT_WINS)
    guts(table, *"AC")
    assert (table.stacks, table.carried, table.places) == ([9, 9, 0], 2, [None, None, 3])
    assert nets(table) == [5, 5, -10]


def test_the_last_player_of_a_tournament_takes_the_pot():
    table = tournament([10, 3, 2], FIRST_SEAT_WINS)
    guts(table, *"ABC")
    assert (table.stacks, table.carried, table.places, nets(table)) == ([15, 0, 0], 0, [1, 2, 3], [11, -1, -10])


def change_players(tables, rng, names):
    """Make the same random change to each of some tables that are alike."""
    players = tables[0].players
    name = rng.choice(names)
    stack = rng.choice([1, 3, 12, 40])
    change = rng.choice(["join", "join", "leave", "sit_out", "rebuy", None, None])
    for table in tables:
        if change == "join" and name not in players:
            table.join(name, stack)
        elif change == "sit_out" and name in players:
            table.sit_out(name, stack == 1)
        elif change in ("leave", "rebuy") and name in players:
            getattr(table, change)(name)


@pytest.mark.parametrize("seed", [*range(3), *(pytest.param(seed, marks=pytest.mark.long) for seed in range(3, 20))])
def test_the_stacks_and_the_pot_add_up_whoever_comes_or_goes_and_whatever_is_played(seed):
    rng = random.Random(seed)
    games = [None] * 6 + [GUTS, GUTS, GUTS, JACKPOTS, JACKPOTS, rulekit.load("archie"), HOLDEM, HOUSE]
    # The twin is never saved or read between the end of a round and the next change.
    table, twin = (Table(GUTS, [*"ABC"], stacks=[5, 20, 30], seed=seed, rebuy=seed % 3 == 0) for _ in range(2))
    house = 0
    pots = 0
    for _ in range(40):
        change_players([table, twin], rng, "ABCDE")
        variant = rng.choice(games)
        waiting = table.carried
        try:
            game = table.deal(variant)
        except IllegalAction:
            assert table.carried == waiting
            continue
        choices = rng.random()
        for one in (game, twin.deal(variant)):
            if choices < 0.3:
                passively(one)
            else:
                play_out(one, random.Random(choices))
        assert sum(game.payoffs) + game.carried == waiting or not game.variant.for_pot
        house -= 0 if game.variant.for_pot else sum(game.payoffs)
        table = Table.from_json(table.to_json())
        people = people_of(table)
        pots += table.carried > 0
        assert sum(table.stacks) + table.carried + house == sum(person.bought - person.taken for person in people)
        assert sum(nets(table)) + house == 0
        assert min(table.stacks + [person.in_pot for person in people]) >= 0
    assert pots
    assert twin.to_json() == table.to_json()


@pytest.mark.parametrize("seed", range(3))
def test_a_tournament_of_carried_pots_ends_with_every_chip_and_place(seed):
    games = '<table stack="12"/><games rounds="2"><game variant="guts"/><game variant="jackpots"/></games>'
    rules = read_schedule(schedule(games + '<levels rounds="4" times="1 2"/>', 'tournament="true"'))
    table = Table(rules, 4, seed=seed)
    rng = random.Random(seed)
    while table.can_deal:
        play_out(table.deal(), rng)
        table = Table.from_json(table.to_json())
        assert sum(table.stacks) + table.carried == 48
        assert [place is None for place in table.places] == [0 < stack < 48 for stack in table.stacks]
    assert table.places[table.stacks.index(48)] == 1
