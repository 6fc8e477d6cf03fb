"""Plays a round with random legal actions, and checks what must hold in every variant."""

import json
import pickle
from collections import Counter

import pytest

from rulekit import Action, Game, IllegalAction
from rulekit.core.events import Event
from rulekit.core.step import InSecret
from rulekit.core.zones import EVERYONE, ONLY
from rulekit.display.commentary import commentary
from rulekit.display.narration import narrate
from rulekit.engine.game import state_of
from rulekit.engine.view import known_state
from rulekit.steps import STEPS
from rulekit.steps.carrying import sources_of

ALL_ACTIONS = list(dict.fromkeys(action.name for kind in STEPS.values() for action in kind.actions))
MOST_ACTIONS = 5000


def random_action(option, rng):
    if option.only is not None:
        return Action(option.name, rng.choice(option.only))
    if option.cards is not None:
        return Action(option.name, rng.sample(option.cards, rng.randint(option.min, option.max)))
    if option.choices is not None:
        return Action(option.name, rng.sample(option.choices, rng.randint(option.min, option.max)))
    if option.min is None:
        return Action(option.name)
    between = option.min + option.step * rng.randint(0, int((option.max - option.min) // option.step))
    return Action(option.name, rng.choice([option.min, option.min, option.max, between]))


def play_out(game, rng):
    while not game.over:
        game.act(random_action(rng.choice(game.options), rng))
    return game


def play_checked(game, rng):
    """Play a game to its end under every invariant."""
    twins = []
    for turn in range(MOST_ACTIONS):
        check_cards(game)
        check_chips(game)
        if game.over:
            break
        if turn < 3 or rng.random() < 0.3:
            check_options(game, rng)
            check_refusals(game, rng)
            check_view(game, rng)
        if len(twins) < 4 and rng.random() < 0.4:
            twins += [game.copy(), pickle.loads(pickle.dumps(game))]
        action = random_action(rng.choice(game.options), rng)
        if turn < 8 and any(zone.down for zone in state_of(game).shared.values()):
            check_secrets(game, action, rng)
        if state_of(game).step.in_secret:
            check_choice_is_secret(game, action, rng)
        for each in (game, *twins):
            each.act(action)
    assert game.over
    assert game.options == ()
    check_view(game, rng)
    for twin in twins:
        assert (twin.over, twin.events, twin.stacks) == (True, game.events, game.stacks)
    names = [f"P{seat}" for seat in range(len(game.stacks))]
    assert all(narrate(event, names) for event in game.view(0).events)
    assert all(commentary(game.view(0), names, str))
    return game


def check_cards(game):
    state, deck = state_of(game), game.variant.deck
    on_table = [card for zone in state.zones() for card in zone.cards]
    if deck.copies:
        shoe = state.source
        assert Counter([*on_table, *shoe.top, *shoe.pile, *shoe.discards, *state.aside]) == Counter(deck.cards)
    else:
        assert set(on_table) <= set(deck.cards)


def check_chips(game):
    state = state_of(game)
    amounts = [state.middle] + [chips for seat in game.view().seats for chips in (seat.stack, seat.bet, seat.paid)]
    assert all(chips >= 0 and (type(chips) is int or chips.denominator > 1) for chips in amounts)
    from_dealer = sum(event.amount for event in game.events if event.kind.startswith("settle"))
    assert sum(amounts) == sum(state.start) + state.carried + from_dealer
    if game.variant.for_pot and game.over:
        assert sum(game.payoffs) + game.carried == state.carried
        earlier, by_seat = sources_of(state)
        assert earlier in (0, state.carried)
        assert min(by_seat) >= 0
        assert earlier + sum(by_seat) == game.carried
    elif game.over:
        assert sum(game.payoffs) == from_dealer - state.middle


def check_options(game, rng):
    assert game.options
    for option in game.options:
        game.copy().act(random_action(option, rng))
        if option.takes == "amount":
            for amount in (None, option.min, option.max):
                game.copy().act(option.name, amount)


def check_refusals(game, rng):
    offered = {option.name for option in game.options}
    refused = [Action(rng.choice([name for name in ALL_ACTIONS if name not in offered]))]
    for option in game.options:
        if option.cards is not None:
            refused += [Action(option.name, [*option.cards, option.cards[0]]), Action(option.name, 3)]
        elif option.takes != "amount":
            refused.append(Action(option.name, 1))
        else:
            refused += [Action(option.name, option.min / 2), Action(option.name, option.max + option.step)]
    before = pickle.dumps(game)
    for action in refused:
        with pytest.raises(IllegalAction):
            game.act(action)
    assert pickle.dumps(game) == before


def check_view(game, rng):
    """A game whose unseen cards are all dealt afresh looks the same, and plays on."""
    seat = rng.choice([None, *range(len(game.stacks))])
    view = game.view(seat)
    json.dumps(view.to_json())
    other = Game.from_view(view, seed=rng.getrandbits(32))
    assert other.view(seat) == view
    check_cards(other)
    check_chips(play_out(other, rng))

    # Whatever the hidden cards are, the view is the same.
    altered = game.copy()
    state, stranger = state_of(altered), game.variant.deck.cards[0]
    for zone in state.zones():
        zone.cards = tuple(
            card if seen == EVERYONE or seen & ONLY[seat] else stranger
            for card, seen in zip(zone.cards, zone.seen, strict=True)
        )
    for at, (place, seen, _) in enumerate(state.secrets):
        if not seen & ONLY[seat]:
            state.secrets[at] = place, seen, Event("other", cards=(stranger,))
    state.choices = {other: choice if other == seat else Action("other") for other, choice in state.choices.items()}
    has_outward = any(event.name == "outward" for event in view.events)
    for event in view.events:
        # Only outward cards, or a step at which cards are passed, let a second seat see face-down cards.
        if (event.seat is None or event.seat != seat) and not game.variant.rule_of(InSecret) and not has_outward:
            assert set(event.cards[: event.down]) <= {"??"}
    state.source.pile.reverse()
    assert altered.view(seat) == view


def check_choice_is_secret(game, action, rng):
    """Until all have chosen, nobody else can tell one choice from another, even from all that lies behind a view."""
    seat, step, twins = game.to_act, state_of(game).step, [game.copy(), game.copy()]
    twins[0].act(action)
    twins[1].act(random_action(rng.choice(game.options), rng))
    if state_of(twins[0]).step is step and (state_of(twins[0]).choices or not isinstance(step, InSecret)):
        for other in {None, *range(len(game.stacks))} - {seat}:
            one, two = (twin.view(other) for twin in twins)
            assert (one.to_json(), pickle.dumps(known_state(one))) == (two.to_json(), pickle.dumps(known_state(two)))


def check_secrets(game, action, rng):
    """With other cards face down on the table, an action leads to a choice that looks the same to every seat."""
    told, twins = len(game.events), [game.copy(), game.copy()]
    for zone in state_of(twins[1]).shared.values():
        cards = zip(zone.cards, zone.seen, strict=True)
        zone.cards = tuple(card if seen == EVERYONE else rng.choice(game.variant.deck.pack) for card, seen in cards)
    for twin in twins:
        twin.act(action)
    # A peek, a show and a shuffle are meant to depend on them.
    events = [event for twin in twins for event in twin.events[told:] if event.seat is None]
    if not all(twin.over for twin in twins) and not any(event.kind in ("peek", "show", "shuffle") for event in events):
        assert twins[0].view(twins[0].to_act) == twins[1].view(twins[0].to_act)
