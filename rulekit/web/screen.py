"""What the browser is told of a table. Every card in it comes from one view."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from rulekit.casino.counting.system import cards_seen, hi_lo
from rulekit.core.events import Event
from rulekit.core.step import Line
from rulekit.display.commentary import already_won, commentary, joined
from rulekit.display.long_deals import shortened
from rulekit.engine.standings import pot_given_out
from rulekit.engine.table import Table
from rulekit.engine.view import View, known_state
from rulekit.engine.wilds import wild_now
from rulekit.rules.cards import UNKNOWN, Card
from rulekit.rules.deck import Deck
from rulekit.rules.numbers import json_number
from rulekit.rules.variant import Variant
from rulekit.storage.dealing import is_finished
from rulekit.storage.sitting import Sitting
from rulekit.web.casino import casino
from rulekit.web.layout import layout
from rulekit.web.pot import card_text, pot
from rulekit.web.schedules import choice_json, schedule_json
from rulekit.web.stakes import odds, stakes

# The log says what the buttons say.
_BUTTON_WORDS: dict[str, Line] = {
    "hit": "{who} draws",
    **dict.fromkeys(
        ("wager", "stake"), lambda event: "{who} bets {amount} on {name}" if event.name else "{who} bets {amount}"
    ),
}

_RESULTS = ("win", "forfeit", "match", "carry", "bounty")


def screen(
    table: str, version: int, sitting: Sitting, lifted: int | None = None, *, lingering: bool = False
) -> dict[str, Any]:
    """
    A table as JSON.

    @param table Its id.
    @param version Its version, which the next change must name.
    @param sitting The table.
    @param lifted Where people share the screen, the seat that has lifted the curtain. It counts only on its turn.
    @param lingering Whether it counts after that turn too, so that the person can look at new cards.
    @return The one person's view; or with several, an onlooker's unless the curtain is lifted.
    """
    played = sitting.table
    variant = sitting.variant
    seating = sitting.seating
    game = played.game
    people = sitting.people
    view = None
    if game:
        lingering = lingering and len(people) > 1 and game.to_act not in (None, lifted)
        if len(people) == 1:
            view = game.view(people[0])
        elif lingering or lifted == game.to_act:
            view = game.view(lifted)
        else:
            view = game.view(None)
    if view is None or view.to_act is None:
        next_round = "choose" if sitting.person_chooses else "deal"
        waiting = "finished" if is_finished(played) else next_round
    elif lingering:
        waiting = "look"
    elif view.to_act not in people:
        waiting = "computer"
    else:
        # A secret choice is made behind the curtain even if every card is face up.
        private = known_state(view).step.in_secret or any(hand.hidden for hand in view.seats[view.to_act].hands)
        waiting = "curtain" if private and view.seat != view.to_act else "person"
    winnings = sitting.winnings
    places = played.places
    re_entering = sitting.re_entering
    asked = game.view(game.to_act) if game and waiting == "person" else None
    return {
        "id": table,
        "version": version,
        **heading(sitting.name, variant, sitting.round),
        "players": [
            {
                "id": place,
                "name": player.name,
                "bot": player.bot,
                "seat": seating.index(place) if place in seating else None,
                "buy_in": json_number(player.buy_in),
                "stack": json_number(stack),
                "winnings": json_number(winnings[place]),
                "place": places[place],
                "broke": (not game or game.over) and not variant.can_play(stack),
                "may_record": may_record(sitting, place),
                "may_show": sitting.may_show(place),
                "may_rebuy": place in re_entering,
            }
            for place, (player, stack) in enumerate(zip(sitting.players, sitting.stacks, strict=True))
        ],
        "waiting": waiting,
        **decision(asked, people),
        **felt(view, [sitting.players[place].name for place in seating]),
        "notices": sitting.notices,
        **between_rounds(played, sitting.news),
        "may_join": not sitting.closed_to_joining,
        "schedule": schedule_json(played),
        "choice": choice_json(played, played.chooser or 0) if waiting == "choose" else None,
    }


def heading(name: str, variant: Variant, number: int) -> dict[str, Any]:
    """The keys of a screen that say which game and which round it is."""
    table = {"stakes": variant.derived(stakes), "stack": json_number(variant.table.stack), "suits": suits(variant.deck)}
    return {"variant": name, "title": variant.title, **table, "round": number}


def between_rounds(table: Table, news: Sequence[str]) -> dict[str, Any]:
    """The keys for the pot that waits for the next round, and for the `news` since the latest one was dealt."""
    given_out = pot_given_out(table) if table.game and table.game.over else None
    return {"carried": json_number(table.carried), "news": [*news, given_out] if given_out else list(news)}


def decision(view: View | None, bettors: Sequence[int]) -> dict[str, Any]:
    """The keys that put a question to the seat of a view, with any layout for these seats; with no view, to nobody."""
    if view is None:
        return {"options": [], "odds": [], "layout": None}
    return {
        "options": [option.to_json() for option in view.options],
        "odds": odds(view.variant, view.variant.steps[view.step]),
        "layout": layout(view, bettors),
    }


def felt(view: View | None, names: Sequence[str]) -> dict[str, Any]:
    """The keys that show a round, whose seats have these names; with no view, an empty table."""
    if view is None:
        empty = dict.fromkeys(("button", "view", "casino", "pot", "count"))
        return empty | {"won": [], "values": {}, "wild": [], "log": [], "results": []}
    return {"view": view.to_json(), **beside_view(view, names)}


def beside_view(view: View, names: Sequence[str], sentences: dict[Event, str] | None = None) -> dict[str, Any]:
    """`felt` without the view itself. Views of one round may share the `sentences` of its log."""
    variant = view.variant
    seen = _seen(view)
    wild = wild_now(known_state(view), None)
    values = variant.derived(_values)
    log = commentary(view, names, lambda card: card_text(variant.deck, card), _lines(variant.deck), sentences)
    return {
        "button": len(names) - 1 if variant.for_pot else None,
        "casino": casino(view),
        "pot": pot(view, log),
        "count": _count(view),
        "won": [[already_won(view, hand) for hand in seat.hands] for seat in view.seats],
        "values": {card: values[card] for card in seen},
        "wild": [card for card in seen if wild and card.among(wild)],
        "log": shortened(view, names, partial(card_text, variant.deck), log),
        "results": _results(view, names, log),
    }


def may_record(sitting: Sitting, place: int) -> bool:
    """Whether a player is a person who has just won a round, is ahead, and has not yet saved a record of it."""
    if place not in sitting.seating or not sitting.game.over or sitting.players[place].bot or place in sitting.recorded:
        return False
    return sitting.game.payoffs[sitting.seating.index(place)] > 0 and sitting.winnings[place] > 0


def suits(deck: Deck) -> list[dict[str, str]]:
    """The suits of a deck as JSON."""
    return [
        {"letter": s.letter, "name": s.name or s.letter, "symbol": s.symbol or s.letter, "color": s.color}
        for s in deck.suits
    ]


def _results(view: View, names: Sequence[str], log: Sequence[str]) -> list[dict[str, Any]]:
    """Who won and why, once a round is over: each sentence, with the seat whose bet it settles, or None for a pot."""
    sentences = joined(view, names, log, lambda card: card_text(view.variant.deck, card)) if view.over else {}
    results = []
    for at, text in sentences.items():
        event = view.events[at]
        if event.result or event.kind in _RESULTS:
            results.append({"text": text, "seat": event.seat if event.result else None})
    return results


def _count(view: View) -> dict[str, Any] | None:
    """The Hi-Lo count of what a view has seen, in a game that it suits. Unbalanced tags have no true count."""
    system = view.variant.derived(hi_lo)
    if system is None:
        return None
    deck = system.deck
    seen = cards_seen(view)
    running = system.running(seen)
    decks = (len(deck.cards) - len(seen)) / len(deck.pack)
    return {"running": running, "true": None if system.surplus else system.count(running, len(seen)), "decks": decks}


def _lines(deck: Deck) -> dict[str, Line]:
    """The page's own words for some events."""

    def choice(event: Event) -> str:
        words = " ".join(card_text(deck, Card(word)) if word in deck.pack else word for word in event.text.split())
        return "{who} chooses to " + words.replace("{", "{{").replace("}", "}}") if words else "{who} has chosen"

    return _BUTTON_WORDS | {"choose": choice}


def _values(variant: Variant) -> dict[Card, list[int | float]]:
    return {card: [json_number(value) for value in variant.face_values(card)] for card in variant.deck.pack}


def _seen(view: View) -> list[Card]:
    return sorted({card for event in view.events for card in event.cards} - {UNKNOWN})
