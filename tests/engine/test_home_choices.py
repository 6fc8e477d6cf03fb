"""Worked examples of passing, exposing and declaring, of shares that count only some cards, and of house settings."""

import pytest

import rulekit
from rulekit import IllegalAction
from tests.engine.pot_games import check_down, offer, play, rules, start
from tests.engine.test_home_dealing import held, told

ANTE, FIVE = '<ante amount="1"/>', '<deal to="players" down="5"/>'
HIGH_LOW = '<showdown><share/><share ranking="ace-to-five"/></showdown>'
WHEEL, FLUSH, SIX_LOW, KINGS = "As 2d 3c 4h 5s", "Kh Qh 9h 8h 7h", "Ad 2c 3d 4d 6s", "Ks Kd Qs Js 9c"


def test_cards_pass_at_once_to_the_next_seat_still_in_and_face_as_before():
    steps = f'{ANTE}<deal to="players" down="2" up="1"/><bet/><pass count="2"/><bet/>'
    game = start(rules(steps), [9] * 4, ["As Ks Qs", "Ah Kh Qh", "Ad Kd Qd", "Ac Kc Qc"])
    play(game, "raise 1, fold, call, call, pass As Qs, pass Ad Kd")
    assert (held(game, 0), told(game, 3)[-2:]) == ("As Ks Qs", ["A has chosen", "C has chosen"])
    play(game, "pass Kc Qc")
    assert [held(game, seat) for seat in (0, 2, 3)] == ["Ks Kc Qc", "Qd As Qs", "Ac Ad Kd"]
    # The passer still knows the down card, and the third player does not.
    assert [game.view(seat).seats[2].hands[0].layout for seat in (0, 3)] == [("Qd", "As", "Qs"), ("Qd", "??", "Qs")]
    assert {"A passes As Qs to the left", "C is passed As Qs"} <= set(told(game, 2))
    assert rulekit.Game.from_view(game.view(0), seed=1).view(2).seats[2].cards == ("Qd", "As", "Qs")


def test_a_pass_to_the_right_and_one_of_the_wrong_size():
    game = start(rules(f'{ANTE}<deal to="players" down="1"/><pass to="right"/><bet/>'), [1, 9, 9], ["As", "Ks", "Qs"])
    with pytest.raises(IllegalAction, match="too few cards; you may pass 1 card"):
        game.act("pass")
    play(game, "pass As, pass Ks, pass Qs")
    assert [held(game, seat) for seat in range(3)] == ["Ks", "Qs", "As"]


def test_chosen_cards_turn_up_at_once_and_decide_who_opens():
    head = '<wild follows="Q"/><on-up cards="K"><pay-or-fold price="1"/></on-up>'
    steps = f'{ANTE}<deal to="players" down="2" up="1"/><expose/><bet opener="best-hand"/>'
    game = start(rules(steps, head), [9, 9], ["Qs 5h 9c", "Ks 3d 2c"])
    with pytest.raises(IllegalAction, match="you hold no 9c"):
        game.act("expose", "9c")
    assert play(game, "expose Qs").view(1).seats[0].cards == ("9c",)
    play(game, "expose Ks")
    assert [seat.hands[0].layout for seat in game.view().seats] == [("Qs", "??", "9c"), ("Ks", "??", "2c")]
    assert (offer(game), game.view().wild) == ("1: check, raise to 1-8", ())


def test_anaconda_from_the_deal_to_the_showdown():
    game = start("anaconda", [200] * 2, ["As Ah Ad 2c 3c 4d 9h", "Ks Kh Ac 7d 8d 2h 5s"])
    play(game, "check, check, pass 2c 3c 4d, pass Ac 7d 2h, discard 7d 2h, discard 2c 3c")
    for mine, theirs in zip(["9h", "As", "Ah", "Ad"], ["Ks", "Kh", "8d", "5s"], strict=True):
        play(game, f"expose {mine}, expose {theirs}, check, check")
    assert told(game)[-3:] == [
        "A shows As Ah Ad 9h Ac (four of a kind, aces, nine kicker)",
        "B shows Ks Kh 8d 5s 4d (pair of kings, eight-five-four kickers)",
        "A wins 2 from the pot with four of a kind, aces, nine kicker (As Ah Ad Ac 9h)",
    ]


def declared(hands, calls, stacks=None, showdown=HIGH_LOW, ante=12):
    variant = rules(f'<ante amount="{ante}"/>{FIVE}<declare/>', showdown=showdown)
    return play(start(variant, stacks or [ante] * len(hands), hands), ", ".join(f"declare {one}" for one in calls))


@pytest.mark.parametrize(
    ("hands", "calls", "stacks"),
    [
        ([WHEEL, KINGS, SIX_LOW], ["high low", "high", "low"], [36, 0, 0]),
        ([WHEEL, KINGS, SIX_LOW], ["low", "high", "low"], [18, 18, 0]),
        # A hand contests only what it declared, and a share that nobody declared goes to the other.
        ([FLUSH, KINGS, SIX_LOW], ["low", "high", "low"], [0, 18, 18]),
        ([FLUSH, KINGS, SIX_LOW], ["high", "high", "high"], [36, 0, 0]),
        # A tie is enough for one who declared both.
        ([WHEEL, "Ah 2c 3d 4d 5c", KINGS], ["high low", "low", "high"], [27, 9, 0]),
        # One who fails is left out of both, and then stands in nobody's way.
        ([WHEEL, FLUSH, SIX_LOW], ["high low", "high", "low"], [0, 18, 18]),
        ([WHEEL, FLUSH], ["high low", "high"], [0, 24]),
        # Each of two is the other's undoing.
        ([WHEEL, FLUSH, KINGS], ["high low", "high low", "low"], [0, 0, 36]),
        ([WHEEL, FLUSH], ["high low", "high low"], [12, 12]),
    ],
)
def test_declarations(hands, calls, stacks):
    assert declared(hands, calls).stacks == stacks


def test_a_failed_declaration_of_both_is_judged_pot_by_pot():
    game = declared([FLUSH, WHEEL, SIX_LOW, KINGS], ["high", "high low", "low", "high"], [2, 12, 12, 12])
    assert [line.partition(" with")[0] for line in told(game)[-5:]] == [
        "B does not win or tie all that was declared, and is left out of the pot",
        "A wins 4 from the pot (high)",
        "C wins 4 from the pot (low)",
        "B wins 15 from side pot 1 (high)",
        "B wins 15 from side pot 1 (low)",
    ]


def test_both_fails_with_a_low_that_does_not_qualify():
    game = declared([FLUSH, KINGS], ["high low", "high"], showdown=HIGH_LOW.replace('five"', 'five" qualifier="8"'))
    assert (game.stacks, told(game)[-1].rpartition("; ")[2]) == ([0, 24], "nobody is left in low")


def test_a_declaration_is_secret_until_all_are_made_and_is_one_or_more_shares():
    showdown = HIGH_LOW.replace("<share/>", '<share name="Best Hand"/>')
    game = start(rules(f"{ANTE}{FIVE}<declare/><bet/>", showdown=showdown), [9, 9], [WHEEL, FLUSH])
    for wrong in (None, "middle"):
        with pytest.raises(IllegalAction, match="you may declare 1-2 of Best-Hand low"):
            game.act("declare", wrong)
    game.act("declare", "LOW, best-hand")
    assert [told(game, seat)[-1] for seat in (0, 1)] == ["A chooses to declare Best-Hand low", "A has chosen"]
    assert told(play(game, "declare low"))[-2:] == ["A declares Best Hand and low", "B declares low"]


@pytest.mark.parametrize(
    ("second", "payoffs"),
    [
        ("2s 7d Ks 8h 9d Jc 4c", [0, 0]),
        ("2h 7d Ks 8h 9d Jc 3s", [0, 0]),
        # The spades are all face up, so the high hand takes the whole pot.
        ("2h 7d Ks 8s 9d Jc 4c", [1, -1]),
    ],
)
def test_the_highest_spade_in_the_hole_takes_half(second, payoffs):
    assert check_down(start("chicago", [200] * 2, ["Ah Ad As 5c 6d Th Qc", second])).payoffs == payoffs


def test_a_player_with_too_few_such_cards_does_not_contest_the_share():
    head, share = (
        '<ranking size="2" categories="high-card"/>',
        '<showdown><share suit="hearts" facing="up"/></showdown>',
    )
    variant = rules(f'{ANTE}<deal to="players" down="1" up="2"/><deal to="board" up="1"/>', head, share)
    assert start(variant, [9, 9], ["Kh Ah As", "2c 2h 3h"], "9c").payoffs == [-1, 1]
    assert start(variant, [9, 9], ["Kh Ah As", "2c 2h 3h"], "9h").payoffs == [1, -1]


@pytest.mark.parametrize(("hand", "text"), [("Ah Kc Kd", "flush"), ("9c 9d 2c", "three of a kind")])
def test_each_player_takes_the_best_alternative_with_its_own_counts(hand, text):
    boards = '<deal to="board" board="top row" up="4"/><deal to="board" board="low" up="3"/>'
    ways = '<using boards="top-row" hole-cards="1"/><using boards="low"/>'
    variant = rules(
        f'{ANTE}<deal to="players" down="3"/>{boards}', "", f'<showdown><share hole-cards="2">{ways}</share></showdown>'
    )
    game = start(variant, [9, 9], [hand, "3c 4d 6s"], "2h 7h Jh Qh 9s Ts 5c")
    assert next(event.text for event in game.events if event.kind == "show").startswith(text)


def test_a_four_flush_beats_a_four_straight_and_both_beat_a_pair_only_where_they_are_listed():
    hands = ["2h 4h 7h 9h 3c", "Tc Jd Qs Kc 5d", "As Ad 8c 6d 2c"]
    game = check_down(start("soko", [200] * 3, hands))
    assert [event.text for event in game.events if event.kind == "show"][:2] == [
        "four-flush, 9-7-4-2, three kicker",
        "four-straight, king high, five kicker",
    ]
    assert game.payoffs == [2, -1, -1]
    assert start(rules(ANTE + FIVE), [9] * 3, hands).payoffs == [-1, -1, 2]


@pytest.mark.parametrize(
    ("showdown", "stacks"),
    [
        ("<showdown/>", [2, 1, 0]),
        ('<showdown odd-chips="suit"/>', [1, 2, 0]),
        ('<showdown odd-chips="suit"><share ranking="ace-to-five"/></showdown>', [2, 1, 0]),
    ],
)
def test_the_odd_chip_goes_by_position_or_by_suit(showdown, stacks):
    hands = ["Ac 2d 3c 4h 5s", "As 2c 3d 4d 5c", "Kh Qd 9h 8h 7h"]
    assert start(rules(ANTE + FIVE, showdown=showdown), [1] * 3, hands).stacks == stacks


@pytest.mark.parametrize(("ties", "opener"), [("position", 0), ("suit", 1)])
def test_tied_up_cards_open_by_position_or_by_suit(ties, opener):
    variant = rules(f'{ANTE}<deal to="players" up="2"/><bet opener="best-hand" opener-ties="{ties}"/>')
    assert start(variant, [9, 9], ["Ah 9s", "As 9c"]).to_act == opener


@pytest.mark.parametrize(
    ("cap", "stacks", "script", "may_raise"),
    [
        ("true", [50] * 2, "raise, raise", False),
        ("false", [50] * 2, "raise, raise, raise, raise", True),
        ("false", [50] * 3, "raise, raise", False),
        ("false", [50] * 3, "raise, fold, raise, raise", True),
        ("false", [50] * 3, "raise, raise, fold", False),
    ],
)
def test_two_players_may_have_no_cap_unless_it_was_reached_with_more(cap, stacks, script, may_raise):
    variant = rules(f"{ANTE}{FIVE}<bet/>", f'<betting limit="fixed" size="2" raises="2" cap-heads-up="{cap}"/>')
    assert ("raise" in offer(play(start(variant, stacks), script))) == may_raise


def test_a_game_from_a_view_keeps_passed_cards_where_they_can_have_gone():
    steps = f'{ANTE}<deal to="players" down="3"/><pass/><discard count="1"/><bet/><deal to="board" up="12"/><bet/>'
    game = start(rules(steps, seats="3"), [9] * 3, ["As Ks Qs", "Ah Kh Qh", "Ad Kd Qd"])
    view = play(game, "pass As, pass Ah, pass Ad, discard Ks, discard Kh, discard Kd").view(0)
    guesses = [rulekit.Game.from_view(view, seed=seed) for seed in range(90)]
    assert all(guess.view(0) == view for guess in guesses)
    # The taker has kept two cards of three.
    assert 45 < sum("As" in held(guess, 1) for guess in guesses) < 75
    for guess in guesses:
        assert "As" not in (*held(guess, 2).split(), *play(guess, "check, check, check").view().boards[0].cards)


def test_to_turn_up_one_of_two_like_cards_does_not_tell_the_passer_of_the_other():
    variant = rules(f'{ANTE}<deal to="players" down="2"/><pass/><expose/><bet/>', '<deck copies="2"/>')
    games = [start(variant, [9, 9], ["As Ks", other]) for other in ("As Qh", "2c Qh")]
    twins, single = (play(game, "pass As, pass Qh, expose Ks, expose As").view(0) for game in games)
    assert twins == single
