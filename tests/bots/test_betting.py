"""What `strong` does in spots where every good player agrees, and what its hints say there."""

import re
from collections import Counter

import pytest

import rulekit
from rulekit import Action, Game, hint, make_bot
from rulekit.bots.exploiting import exploit
from rulekit.bots.poker.betting import history
from rulekit.bots.poker.betting.spot import spot_at
from rulekit.bots.poker.ranges import street
from rulekit.engine.view import known_state
from rulekit.format.catalog import shipped
from rulekit.steps.pot import all_chips

POKER = [name for name in shipped() if rulekit.load(name).for_pot]
HOLDEM = rulekit.load("holdem")


def table(variant, hands, *actions, then="", **options):
    """The view of the seat to act. Each seat's hand is given, with None for cards that do not matter."""
    variant = rulekit.load(variant) if isinstance(variant, str) else variant
    named = {card for hand in [*hands, then] if hand for card in hand.split()}
    spare = iter([card for card in variant.deck.cards if card not in named])
    size = max(len(hand.split()) for hand in hands if hand)
    dealt = [hand.split() if hand else [next(spare) for _ in range(size)] for hand in hands]
    later = [next(spare) if card == "x" else card for card in then.split()]
    game = Game(
        variant,
        len(hands),
        cards=[card for turn in zip(*dealt, strict=True) for card in turn] + later,
        seed=1,
        **options,
    )
    for action in actions:
        game.act(Action(*action.split(maxsplit=1)))
    return game.view(game.to_act)


def kinds(view, bot="strong"):
    found = Counter()
    for action, chance in make_bot(bot).chances(view).items():
        found[action.name] += chance
    return found


def first_in(hand, seat, **options):
    hands = [hand if other == seat else None for other in range(6)]
    return table(HOLDEM, hands, *["fold"] * (seat - 2), **options)


def by_range(view):
    """How often the seat to act folds, calls and raises with all the hands that it could hold."""
    reading = history.reading_of(view)
    decision = history.Situation(spot_at(view.variant, reading.chips, view.seat, view.step), view.step)
    return reading.sound_plan(decision).chances @ reading.matchup(decision).weights


@pytest.mark.parametrize("hand", ["As Ad", "Js Jd", "Ah Kc"])
def test_the_best_hands_are_always_raised_first_in(hand):
    assert [kinds(first_in(hand, seat)) for seat in (2, 3, 4, 5)] == [{"raise": 1}] * 4


def test_a_late_seat_opens_more_hands_and_nobody_limps():
    early, late = first_in("Kd 9c", 2), first_in("Kd 9c", 5)
    assert (kinds(early), kinds(late)) == ({"fold": 1}, {"raise": 1})
    assert by_range(early) == pytest.approx([0.83, 0, 0.17], abs=0.02)
    assert by_range(late) == pytest.approx([0.58, 0, 0.42], abs=0.02)
    assert "position" in hint(late).reason


@pytest.mark.parametrize(("hand", "action"), [("Ks Td", "fold"), ("Ks Kd", "call")])
def test_a_hundred_big_blinds_are_called_only_with_the_best(hand, action):
    assert kinds(table(HOLDEM, [hand, None], "raise 200")) == {action: 1}


def test_nines_fold_to_a_fourth_bet_all_in():
    hands = [None, None, None, "9s 9d", None, None]
    assert kinds(table(HOLDEM, hands, "raise 5", "raise 16", *["fold"] * 4, "raise 200")) == {"fold": 1}


def test_ten_big_blinds_are_played_near_the_equilibrium_of_all_in_or_fold():
    pushing = table(HOLDEM, [None, "Qs 9d"], stacks=[20, 20])
    assert hint(pushing).text == "raise to 20"
    assert by_range(pushing) == pytest.approx([0.42, 0, 0.58], abs=0.05)
    assert by_range(table(HOLDEM, ["Qs 9d", None], "raise 20", stacks=[20, 20]))[1] == pytest.approx(0.38, abs=0.05)


RIVER = ["raise 4", "call", *["check"] * 5]
BOARD = "x Ks 9d 6c x 2h x Jd"


@pytest.mark.parametrize("bet", [4, 8, 16])
def test_even_a_range_that_has_checked_throughout_meets_a_last_bet_about_as_often_as_a_bluff_needs(bet):
    folds = by_range(table(HOLDEM, ["7s 7d", None], *RIVER, f"raise {bet}", then=BOARD))[0]
    assert folds == pytest.approx(bet / (8 + bet), abs=0.15)


def test_the_best_and_the_worst_hands_bet_the_same_amount_and_those_between_check():
    best, between, worst = (table(HOLDEM, [None, hand], *RIVER, then=BOARD) for hand in ("Qs Ts", "As 7d", "4s 3d"))
    assert hint(best).action == hint(worst).action == ("raise", 6)
    assert kinds(between) == {"check": 1}
    assert re.search("as a bluff.* 6 ÷ 14 = 43% .*mixed here: bet 70% and check 30%", hint(worst).reason)


def test_a_hint_names_a_draw_the_price_and_what_the_bet_says():
    advice = hint(table(HOLDEM, ["8s 7s", None], "raise 6", "call", "check", "raise 12", then="x As Ks 2d"))
    assert advice.action.name != "fold"
    assert "a flush draw (9 outs)" in advice.reason
    assert "Expect that bet from about" in advice.reason
    folding = hint(table(HOLDEM, ["8h 7c", None], "raise 6", "call", "check", "raise 12", then="x As Ks 2d"))
    assert "A call costs 12 for a pot of 24, so you need 12 ÷ 36 = 33%." in folding.reason
    assert "±" not in folding.lines()[2]


def test_a_player_who_is_all_in_is_not_bluffed():
    hands = [None, "4s 3d", None]
    view = table(HOLDEM, hands, "call", "call", *["check"] * 6, then=BOARD, stacks=[200, 200, 2])
    assert kinds(view) == {"check": 1}


def test_the_characters_lean_their_own_ways():
    def opens(bot):
        return [kinds(first_in(hand, 3), bot).most_common(1)[0][0] for hand in ("Ad Tc", "Kd 9c")]

    assert opens("strong") == ["raise", "fold"]
    assert opens("tight") == ["fold", "fold"]
    assert opens("loose") == ["raise", "call"]
    assert opens("reckless") == ["raise", "raise"]


@pytest.mark.long
def test_leduc_is_played_by_its_equilibrium():
    assert exploit(rulekit.load("leduc"), "strong").exploitability < 0.05


def test_at_guts_a_fuller_table_takes_a_better_hand():
    assert kinds(table("guts", ["Ks 4d", None])) == {"stay": 1}
    assert kinds(table("guts", ["Ks 4d", *[None] * 5])) == {"fold": 1}
    # When a loser pays only a small part of the pot, less will do.
    assert kinds(table("guts", ["Ks 4d", *[None] * 3], pot=900)) == {"stay": 1}


@pytest.mark.long
def test_an_opener_is_known_to_have_openers():
    tens = ["2c 2d 7h 8s 9c", "Ts Td 3c 4d 6h"]
    assert "may not open" in hint(table("jackpots", tens)).reason
    assert hint(table("jackpots", ["Js Jd 7h 8s 9c", tens[1]], "raise")).win < 0.35
    assert hint(table("jackpots", ["As Ad Ah 8s 9c", tens[1]])).action.name == "raise"


def test_with_outward_cards_it_goes_by_the_card_that_it_sees_and_by_the_others_play():
    assert hint(table("indian-poker", ["As", "3d"])).action.name == "raise"
    assert hint(table("indian-poker", ["As", "3d"], "raise")).action.name == "fold"
    assert hint(table("indian-poker", ["As", "3d"])) == hint(table("indian-poker", ["2s", "3d"]))
    checked_to, bet_into = (hint(table("indian-poker", ["8s", "3d"], action)).win for action in ("check", "raise"))
    assert checked_to > bet_into + 0.15


def test_at_brag_it_looks_once_a_seen_player_has_bet():
    def second_player(hand, *actions):
        return hint(table("teen-patti", [None, hand], *actions)).text

    assert second_player("2s 5d 9c", "raise 1") == second_player("As Ad Ac", "raise 1") == "raise 1"
    assert second_player("2s 5d 9c", "look", "raise 2") == "look"
    assert second_player("2s 5d 9c", "look", "raise 2", "look") == "fold"
    assert second_player("8s 8d 9c", "look", "raise 2", "look") == "show"
    assert second_player("As Ad Ac", "look", "raise 2", "look") == "raise 4"


@pytest.mark.long
def test_the_house_rules_of_a_home_game():
    def button(hand):
        return table("home-holdem", [None, None, hand], "decline")

    assert hint(table("home-holdem", ["As Ad", None, None])).text == "decline"
    assert (kinds(button("7s 2d")), kinds(button("7s 3d"))) == ({"raise": 1}, {"fold": 1})
    assert "bounty of 20" in hint(button("7s 2d")).reason
    assert hint(table("home-holdem", ["As Ad", None], "raise 200", "call")).text == "run-twice"


@pytest.mark.long
@pytest.mark.parametrize("name", POKER)
def test_its_count_of_the_chips_and_cards_is_the_engines_and_no_cache_changes_its_play(name):
    variant = rulekit.load(name)
    seats = min(3, variant.seats[-1])
    game = Game(variant, stacks=[60, 17, 40][:seats], seed=name)
    bots = [make_bot(spec, 1) for spec in ("caller", "reckless", "loose")]
    while not game.over:
        view = game.view(game.to_act)
        reading = history.reading_of(view)
        assert reading.chips.stacks == [seat.stack for seat in view.seats]
        assert reading.chips.pot == all_chips(known_state(view))
        for seat in reading.chips.live:
            assert reading.cards.ranges[seat].holdings.cards.shape[1] == len(view.seats[seat].hands[0].layout)
        game.act(bots[game.to_act].choose(view))
    warm = make_bot("strong").chances(view)
    history._READINGS.count = 10**9
    street._recent_street.cache_clear()
    assert make_bot("strong").chances(view) == warm


def test_heads_up_the_bring_in_is_a_full_bet_that_says_nothing():
    hands = ["9c 4d 2s", "7c 5d Jh"]
    assert hint(table("seven-card-stud", hands)).text == "raise to 4"
    assert hint(table("seven-card-stud", [*hands, "Ac Kd Qh"])).text == "bring-in"
    assert hint(table("seven-card-stud", hands, "raise")).action.name != "fold"


def test_a_huge_bet_is_met_only_as_often_as_a_bluff_needs():
    assert by_range(table(HOLDEM, ["7s 7d", None], *RIVER, "raise 196", then=BOARD))[1] < 0.08


@pytest.mark.parametrize(
    "steps",
    [
        '<deal to="players" up="2"/><bet/><draw/><bet/><draw/><bet/>',
        '<deal to="players" blind="2"/><stay/><bet/>',
        '<bet/><deal to="players" down="1" outward="1"/><brag max-pot="20"/>',
    ],
)
def test_hands_with_no_hidden_card_or_none_that_is_seen(steps):
    text = f'<variant title="Own" format="1"><play><ante amount="1"/>{steps}<showdown/></play></variant>'
    game = Game(rulekit.loads(text), 3, seed=2)
    while not game.over:
        view = game.view(game.to_act)
        if view.options[0].takes == "none":
            game.copy().act(hint(view).action)
        game.act(make_bot("caller").choose(view))
    assert sum(game.payoffs) == 0


def test_a_player_with_next_to_no_chips_left_is_never_bluffed():
    moves = ("raise 7", "raise 23", "call", "fold", "check", "check", "check", "raise 40", "call", "raise 133")
    view = table("omaha", [None, "5h 6c 3d 2c", None], *moves, then="x Th 4c Qs x Jd x Jc")
    assert set(kinds(view)) == {"fold"}


def test_a_hint_does_not_advise_a_bluff_into_the_raiser():
    moves = ("fold", "fold", "fold", "raise 5", "fold", "call")
    view = table("holdem", [None, "8h 7h", None, None, None, None], *moves, then="x Qs 5c 3h")
    advice = hint(view)
    assert (advice.action.name, set(kinds(view))) == ("check", {"check", "raise"})
    assert "Play is mixed" in advice.reason
