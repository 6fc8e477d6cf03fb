"""Tournaments with prizes, late entry and re-entry."""

import random
from fractions import Fraction

import pytest

import rulekit
from rulekit import IllegalAction, Table
from rulekit.engine.roster import payments
from rulekit.engine.standings import is_worth_re_entering, may_re_enter
from rulekit.engine.table import ledger_of, roster_of, why_not_join
from rulekit.format.schedules import read_schedule
from tests.engine.test_schedules import passively
from tests.invariants import play_out

# One card each, and the highest takes the pot. With stacks no larger than the ante, a round needs no choice.
HIGH_CARD = rulekit.loads(
    """<variant title="High Card"><table seats="2-8" stack="100"/><ranking size="1" categories="high-card"/>
    <play><ante amount="100"/><deal to="players" down="1"/><showdown/></play></variant>"""
)
OPEN = 'late-entry="2" re-entries="1"'


def tournament(more="", shares="50 30 20", level='ante="100"', variant=HIGH_CARD, rounds=2):
    prizes = f'<prizes buy-in="20" shares="{shares}"/>' if shares else ""
    levels = f'<levels rounds="{rounds}">{f"<level {level}/>" * 3}</levels>'
    games = '<table stack="100"/><games><game variant="game"/></games>'
    text = f'<schedule title="Test" tournament="true" {more}>{games}{levels}{prizes}</schedule>'
    return read_schedule(text, lambda _: variant)


def nets(table):
    return [account.net for account in ledger_of(table)]


def test_the_ledger_is_in_money_by_place():
    table = Table(tournament(), [*"ABCD"], stacks=[100, 60, 40, 20], cards="A 2 3 4")
    table.deal()
    assert (table.places, table.prizes, nets(table)) == ([1, 2, 3, 4], [40, 24, 16], [20, 4, -4, -20])
    assert sorted(payments(ledger_of(table))) == [("C", "B", 4), ("D", "A", 20)]


def test_without_prizes_the_ledger_is_in_chips():
    table = Table(tournament(shares=""), 3, cards="A 2 3")
    table.deal()
    assert (table.prizes, nets(table)) == ([], [200, -100, -100])


def test_two_out_at_once_on_the_last_paid_place_divide_it():
    table = Table(tournament(), stacks=[100, 80, 50, 50], cards="A 2 3 4")
    table.deal()
    assert (table.places, nets(table)) == ([1, 2, 3, 3], [20, 4, -12, -12])


def test_equal_places_divide_theirs_to_the_hundredth():
    table = Table(tournament(), 4, cards="A 2 3 4")
    table.deal()
    assert table.places == [1, 2, 2, 2]
    assert nets(table) == [20, Fraction("-6.66"), Fraction("-6.67"), Fraction("-6.67")]


def test_with_fewer_players_than_paid_places_the_whole_pool_is_still_paid():
    table = Table(tournament(), 2, cards="A 2")
    table.deal()
    assert (table.prizes, nets(table)) == ([25, 15], [5, -5])


def test_a_tournament_that_stops_early_divides_the_open_prizes_by_the_independent_chip_model():
    table = Table(tournament(), stacks=[300, 400, 300, 100, 100], cards="A 2 3 4 5")
    assert nets(Table(tournament(), 5)) == [0] * 5
    table.deal()
    assert (table.stacks, table.places) == ([700, 300, 200, 0, 0], [None, None, None, 4, 4])
    first = Fraction(7, 12)
    second = Fraction(3, 12) * Fraction(7, 9) + Fraction(2, 12) * Fraction(7, 10)
    assert abs(nets(table)[0] + 20 - (50 * first + 30 * second + 20 * (1 - first - second))) < Fraction(1, 100)
    assert (nets(table)[3:], sum(nets(table))) == ([-20, -20], 0)


def test_places_shift_with_late_entry_and_re_entry():
    # D goes out in the first round, and C in the second.
    table = Table(tournament(OPEN), [*"ABCD"], stacks=[900, 900, 200, 100], cards="A 2 3 4  5 6 A")
    table.deal()
    table.deal()
    assert (table.places, may_re_enter(table)) == ([None, None, 3, 4], [2, 3])
    table.join("E")
    assert (table.places, table.prizes) == ([None, None, 4, 5, None], [50, 30, 20])
    table = Table.from_json(table.to_json())
    table.rebuy("D")
    assert (table.places, table.stacks[3:], table.prizes) == ([None, None, 5, None, None], [100, 100], [60, 36, 24])
    assert [account.bought for account in ledger_of(table)] == [20, 20, 20, 40, 20]
    table.deal()
    assert sorted(table.seating) == [0, 1, 3, 4]


def test_entry_closes_when_a_round_of_a_later_level_is_dealt():
    table = Table(tournament(OPEN), [*"ABC"], stacks=[900, 900, 100], cards="A 2 3")
    for _ in range(4):
        table.deal()
    assert (table.level, why_not_join(table), may_re_enter(table)) == (2, None, [2])
    table.deal()
    before = table.to_json()
    with pytest.raises(IllegalAction, match="late entry ended with level 2"):
        table.join("D")
    with pytest.raises(IllegalAction, match="re-entry ended with level 2"):
        table.rebuy("C")
    assert table.to_json() == before


def test_the_last_one_out_may_enter_again_once_but_nobody_joins_a_tournament_that_is_won():
    table = Table(tournament(OPEN), [*"AB"], cards="A 2  2 A")
    table.deal()
    with pytest.raises(IllegalAction, match="the tournament is over"):
        table.join("C")
    with pytest.raises(IllegalAction, match="A is not out"):
        table.rebuy("A")
    table.rebuy("B")
    assert table.places == [None, None]
    table.deal()
    with pytest.raises(IllegalAction, match="B has entered 2 times, which is the most"):
        table.rebuy("B")
    assert (table.places, nets(table)) == ([1, 2], [Fraction("17.5"), Fraction("-17.5")])


def test_a_late_entrant_posts_nothing_to_be_dealt_in():
    table = Table(tournament(OPEN, level='blinds="1 2"', variant=rulekit.load("holdem")), 4, seed=1)
    passively(table.deal())
    table.join("Late")
    game = table.deal()
    assert (len(game.stacks), [event.amount for event in game.events if "blind" in event.kind]) == (5, [1, 2])


def test_one_who_leaves_before_the_start_pays_nothing_and_one_who_comes_back_pays_once():
    table = Table(tournament(), [*"ABC"], cards="A 2")
    table.leave("B")
    table.leave("C")
    table.join("B")
    table.deal()
    assert [(account.bought, account.net) for account in ledger_of(table)] == [(20, 5), (20, -5), (0, 0)]


def test_a_player_whose_seat_is_taken_over_still_pays_and_wins_for_it():
    table = Table(tournament(OPEN), [*"ABC"], stacks=[200, 200, 200], cards="A 2 3  4 5 A")
    table.deal()
    roster_of(table).hand_over(1, "Computer", table.game)
    table = Table.from_json(table.to_json())
    with pytest.raises(IllegalAction, match="has entered already"):
        table.join("B")
    table.deal()
    assert (table.places, may_re_enter(table)) == ([1, 2, 2], [2])
    assert [(one.name, one.net) for one in ledger_of(table)] == [("A", 10), ("Computer", 0), ("C", -5), ("B", -5)]


@pytest.mark.parametrize(("ante", "enters"), [(10, True), (11, False)])
def test_a_computer_enters_again_only_for_a_stack_worth_playing(ante, enters):
    table = Table(
        tournament(OPEN, level=f'ante="{ante}"', rounds=20), 2, cards="A 2 2 A A 3 3 A " + "K 4 4 K Q 5 5 Q J 6"
    )
    while table.can_deal:
        table.deal()
    assert (table.places, is_worth_re_entering(table, 1)) == ([1, 2], enters)


@pytest.mark.parametrize("seed", range(4))
def test_the_money_adds_up_and_the_places_are_in_order_whoever_enters(seed):
    rng = random.Random(seed)
    rules = tournament('late-entry="3" re-entries="2"', "47 29 17 7", 'blinds="5 10"', rulekit.load("holdem"), 3)
    table = Table(rules, 3, seed=seed)
    entries = 3
    while table.can_deal:
        play_out(table.deal(), rng)
        for player in may_re_enter(table):
            if rng.random() < 0.5:
                table.rebuy(player)
                entries += 1
        if not why_not_join(table) and len(table.players) < 8 and rng.random() < 0.6:
            table.join(f"Late {entries}")
            entries += 1
        table = Table.from_json(table.to_json())
        assert (sum(table.stacks), sum(table.prizes), sum(nets(table))) == (100 * entries, 20 * entries, 0)
        places = [place or 0 for place in table.places]
        assert all(place == 1 + sum(other < place for other in places) for place in places if place)
    assert None not in table.places
