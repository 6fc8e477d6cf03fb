"""`parse_action`: what players type, and what rulekit itself prints."""

from random import Random

import pytest

import rulekit
from rulekit import Action, Game, IllegalAction, parse_action
from rulekit.bots.advice import Hint
from rulekit.core.actions import checked, random_action
from rulekit.display.options import adds, option_text
from rulekit.format.catalog import shipped


def view_after(name, *moves, seats=None, cards=None, **changes):
    game = Game(rulekit.load(name, changes=changes), seats, seed=1, cards=cards)
    for move in moves:
        game.act(parse_action(move, game.view(game.to_act)))
    return game.view(game.to_act)


@pytest.mark.parametrize(
    ("text", "action"),
    [
        *((text, ("raise", 20)) for text in ("raise to 20", "Raises to 20.", "r 20", "20", "bet $20", "Hint: bet 20.")),
        *((text, ("call", None)) for text in ("call 1", "c", " CALL!\n", "calls 1")),
        *((text, ("raise", 200)) for text in ("all in", "all-in", "raise all in")),
        *((text, ("raise", 6)) for text in ("pot", "raise pot", "3bb", "raise to 3 BB", "3.2bb")),
        *((text, ("raise", 4)) for text in ("half", "half pot", "1/2 pot", "raise", "raise to 4-200")),
    ],
)
def test_words_before_the_flop(text, action):
    assert parse_action(text, view_after("holdem")) == Action(*action)


@pytest.mark.parametrize(
    ("text", "action"),
    [
        *((text, ("call", None)) for text in ("I call", "ok, I'll call!!", "call, please", "limp", "I’ll call...")),
        *((text, ("fold", None)) for text in ("i fold", "I'm out", "fold pls")),
        *((text, ("raise", 200)) for text in ("im all in", "ALL IN!!", "I go all in", "max", "bet the max")),
        *((text, ("raise", 18)) for text in ("min", "min raise", "minraise", "raise min", "10% pot")),
        *((text, ("raise", 25)) for text in ("25 chips", "25$", "reraise to 25", "raise by 15", "raise by $15")),
        *((text, ("raise", 25)) for text in ("3/4 pot", "bet 75% of the pot", "0.75 pot", "0.79x pot")),
        ("2x pot", ("raise", 50)),
    ],
)
def test_what_people_type_in_a_chat(text, action):
    assert parse_action(text, view_after("holdem", "raise 10")) == Action(*action)


@pytest.mark.parametrize(
    ("cards", "text", "name"),
    [
        ("8 6 8 9", "Hit me!", "hit"),
        ("8 6 8 9", "I'll stand pat", "stand"),
        ("8 6 8 9", "dd", "double"),
        ("8 6 8 9", "I give up", "surrender"),
        *(("8 A 8 9", text, "decline") for text in ("no insurance", "no thanks", "nope")),
        *(("8 A 8 9", text, "insure") for text in ("yes please", "i", "I'm in")),
    ],
)
def test_what_people_type_at_blackjack(cards, text, name):
    assert parse_action(text, view_after("casino", "10", cards=cards)) == Action(name)


@pytest.mark.parametrize("text", ["please", "ok", "I", "!!", "...", "I do", "I won't fold", "fold?", "20 pot", "by 20"])
def test_chatter_is_no_move(text):
    for view in (view_after("holdem"), view_after("casino"), view_after("casino", "10", cards="8 6 8 9")):
        with pytest.raises(IllegalAction):
            parse_action(text, view)


def test_the_name_of_a_bet_comes_before_a_limit():
    assert parse_action("max", view_after("casino")) == Action("wager", 500)
    assert parse_action("max", view_after("baccarat", **{"Tie.name": "Max Tie"})) == Action("decline")


def test_sizes_go_by_the_pot_after_a_call_and_stay_within_the_limits():
    flop = ("raise 10", "call")
    assert [parse_action(text, view_after("holdem", *flop)).argument for text in ("pot", "half", "b")] == [20, 10, 2]
    facing_a_bet = view_after("holdem", *flop, "bet 16")
    assert [parse_action(text, facing_a_bet).argument for text in ("pot", "half")] == [68, 42]
    assert parse_action("pot", view_after("holdem", "raise 90", "call")).argument == 110


@pytest.mark.parametrize(
    ("name", "moves", "text", "message"),
    [
        ("holdem", [], "check", "'check' is not an option; you may fold, call 1, raise to 4-200"),
        ("holdem", [], "call 5", "to call costs 1; you may fold, call 1, raise to 4-200"),
        ("holdem", [], ":)", "':)' is not an option; you may fold, call 1, raise to 4-200"),
        ("holdem", [], "raise by lots", "'lots' is not a number; you may raise to 4-200"),
        ("holdem", [], "1bb", "that is too low; you may raise to 4-200"),
        ("holdem", [], "", "choose an option; you may fold, call 1, raise to 4-200"),
        ("holdem", ["c", "c"], "bet 999", "that is too high; you may bet 2-198"),
        ("holdem", ["fold"], "call", "the round is over"),
        ("holdem", [], "9" * 2000, "that is too long for a move"),
        ("kuhn", [], "3bb", "this game has no big blind; you may bet 1"),
        ("house", [], "pot", "this amount does not go by a pot; you may wager 10-500"),
        ("baccarat", ["decline"], "banker 10", "it is too late to bet on Banker; choose from Player"),
    ],
)
def test_a_refusal_says_what_is_allowed(name, moves, text, message):
    with pytest.raises(IllegalAction) as refusal:
        parse_action(text, view_after(name, *moves))
    assert str(refusal.value).startswith(message)


def test_only_the_seat_to_act_may_speak():
    game = Game(rulekit.load("holdem"), 2)
    with pytest.raises(IllegalAction, match="it is not your turn"):
        parse_action("fold", game.view(1 - game.to_act))
    with pytest.raises(IllegalAction, match="it is not your turn"):
        rulekit.hint(game.view(1 - game.to_act))
    with pytest.raises(IllegalAction, match="you are not in this round"):
        parse_action("fold", game.view())
    with pytest.raises(rulekit.RulekitError, match="needs a view"):
        parse_action("fold", game)


def test_a_draw():
    view = view_after("jacks-or-better", "5", cards="As Ks 2d Qs Js")
    for text in ("hold As Ks Qs Js", "3", "discard 2d", "Hint: hold As Ks Qs Js (discard 2d)."):
        assert parse_action(text, view) == Action("discard", ("2d",))
    assert parse_action("stand pat", view) == Action("discard", ())


def test_one_text_answers_every_bet_of_a_layout():
    game = Game(rulekit.load("baccarat"), seed=1)
    while not game.over:
        game.act(parse_action("banker 50 tie 5", game.view(0)))
    assert [(event.name, event.amount) for event in game.events if event.kind in ("wager", "side-bet")] == [
        ("Banker", 50),
        ("Tie", 5),
    ]


def test_all_in_covers_a_straddle():
    view = view_after("home-holdem", seats=3, **{"table.stack": 4})
    assert parse_action("all in", view) == Action("straddle")


def turns(name, rounds):
    rng = Random(name)
    variant = rulekit.load(name)
    for seed in range(rounds):
        game = Game(variant, min(3, variant.seats[-1]), seed=seed)
        while not game.over:
            yield game, game.view(game.to_act), rng
            game.act(random_action(rng.choice(game.options), rng.randrange))


@pytest.mark.long
@pytest.mark.parametrize("name", shipped())
def test_every_option_and_advice_is_taken_as_it_is_printed(name):
    for _, view, rng in turns(name, 4):
        for option in view.options:
            action = random_action(option, rng.randrange)
            advice = Hint(action, None, 0, "", adds=adds(option))
            meant = Action(option.name, checked(option, action.argument, view.variant.deck))
            assert parse_action(advice.text, view) == parse_action(advice.lines()[0], view) == meant
            for text in (str(option), option_text(option, view), f"{option} ({option.label})".removesuffix(" ()")):
                if option.takes in ("cards", "choice") and option.min and not option.only:
                    with pytest.raises(IllegalAction, match="say which"):
                        parse_action(text, view)
                else:
                    assert parse_action(text, view).name == option.name


@pytest.mark.long
@pytest.mark.parametrize("name", shipped())
def test_any_text_is_refused_or_can_be_played(name):
    amounts = "pot half by min max 3/4 0% please I 3bb 2x 1 2 10 0 -5 1e9 1/0 nan ² ٣"
    words = f"raise bet to hold all in As ?? high tie on none pat ( . \x1b {amounts}".split()
    for game, view, rng in turns(name, 1):
        for _ in range(30):
            try:
                action = parse_action(" ".join(rng.choices(words, k=rng.randrange(4))), view)
            except IllegalAction as error:
                assert str(error).isprintable()
                assert len(str(error)) < 300
            else:
                game.copy().act(action)
