"""Writing a finished game as PHH."""

from collections.abc import Iterator, Sequence, Sized
from typing import Any

import tomli_w

from rulekit.core.events import Event
from rulekit.engine.game import Game, state_of
from rulekit.errors import RulekitError
from rulekit.interop.phh.games import size_fields, terms_of
from rulekit.interop.phh.history import CHIP_FIELD, usual_chip
from rulekit.interop.phh.replay import replay_phh
from rulekit.rules.cards import UNKNOWN, Card
from rulekit.rules.numbers import Exact, number_text
from rulekit.steps.all_in import ALL_IN
from rulekit.steps.blinds import posts_of
from rulekit.steps.second_run import RUN_TWICE

_VERBS = {"fold": "f", "check": "cc", "call": "cc", "bring-in": "pb", "raise": "cbr", "discard": "sd"}

# What PHH has no way to say, by the kind of event that tells of it.
_NOT_RECORDED = {
    "carried": "a pot that was carried over from the hand before",
    "carry": "a pot that is carried to the next hand",
    "bounty": "a bounty",
}


def write_phh(game: Game, players: Sequence[str] | None = None) -> str:
    """
    A finished game as the text of a `.phh` file, with every player's cards in it.

    @param game A game whose rules are those of one of PHH's eleven variants, at any stakes and under any name.
    @param players The name of each seat's player.
    @return The text. Raises `RulekitError` if the game is not over, or if PHH cannot express it.
    """
    if not isinstance(game, Game):
        raise RulekitError(f"write_phh needs a Game, not {game!r:.60}")
    return _written(game, players, None)


def phh_as_seen(game: Game, players: Sequence[str], seat: int | None) -> str:
    """Like `write_phh`, with `??` for each card that a seat, or for None an onlooker, never saw."""
    view = game.view(seat)
    events = view.events
    if not any(event.kind == "discard" for event in events):
        # With no draw, a hand that is shown tells what was dealt.
        shown = {event.seat for event in events if event.kind == "show" and UNKNOWN not in event.cards}
        pairs = zip(game.events, events, strict=True)
        events = tuple(real if real.kind == "deal" and real.seat in shown else seen for real, seen in pairs)
    return _written(game, players, _with_final_mucks(events, [one.hands[0].layout for one in view.seats]))


def _written(game: Game, players: Sequence[str] | None, seen: Sequence[Event] | None) -> str:
    start = state_of(game).start
    straddler = next((event.seat for event in game.events if event.kind == "straddle"), None)
    terms = terms_of(game.variant, len(start), posts_of(state_of(game)), straddler)
    if not game.over:
        raise RulekitError("the game is not over")
    if what := _not_recorded(game):
        raise RulekitError(f"PHH cannot express this hand of {game.variant.title}: it has no way to record {what}")
    if players is not None and (
        isinstance(players, str) or not isinstance(players, Sized) or len(players) != len(start)
    ):
        raise RulekitError(f"players is a list of {len(start)} names, one for each seat")
    sizes = {
        "blinds_or_straddles": terms.blinds,
        "bring_in": terms.bring_in,
        "min_bet": terms.small_bet,
        "small_bet": terms.small_bet,
        "big_bet": terms.big_bet,
    }
    stakes: dict[str, Any] = {"antes": terms.antes} | {name: sizes[name] for name in size_fields(terms.code)}
    raises = [event.amount or 0 for event in game.events if event.kind == "raise"]
    amounts = [*terms.antes, *terms.blinds, terms.bring_in, terms.small_bet, terms.big_bet, *start, *raises]
    if endless := [amount for amount in (*amounts, terms.chip) if "/" in number_text(amount)]:
        raise RulekitError(f"PHH cannot express {number_text(endless[0])} chips, since its amounts are decimals")
    ending: dict[str, Any] = {"finishing_stacks": game.stacks}
    if terms.chip != usual_chip(amounts):
        ending[CHIP_FIELD] = terms.chip
    names = {} if players is None else {"players": list(map(str, players))}

    def text(events: Sequence[Event]) -> str:
        return (
            tomli_w.dumps({"variant": terms.code, "ante_trimming_status": terms.live_antes})
            + _amount_fields(stakes | {"starting_stacks": start})
            + tomli_w.dumps({"actions": list(_actions(events))} | names)
            + _amount_fields(ending)
        )

    # Rules that PHH has no field for may tell in one hand and not in another: a short stack that pays its blind
    # before its ante, or a deck with no card left to draw.
    whole = text(_with_final_mucks(game.events, [seat.hands[0].cards for seat in state_of(game).seats]))
    check = next(replay_phh(whole))
    if check.status != "ok":
        raise RulekitError(f"PHH cannot express this hand of {game.variant.title}: read back, {check.error}")
    return whole if seen is None else text(seen)


def _not_recorded(game: Game) -> str | None:
    """The first thing that happened in a round for which PHH has no field or action."""
    if RUN_TWICE in state_of(game).notes:
        return "a board that was run twice"
    return next((_NOT_RECORDED[event.kind] for event in game.events if event.kind in _NOT_RECORDED), None)


def _with_final_mucks(events: Sequence[Event], hands: Sequence[tuple[Card, ...]]) -> list[Event]:
    """
    The events of a round, with a muck only where the player has no more to do with the hand.

    In PHH a muck is final. So a hand that was shown afterwards, or that took a side pot which nobody contested, is
    shown in its turn. `hands` are each seat's last cards, as far as the reader may know them.
    """
    stay_in = {event.seat for event in events if event.kind in ("show", "win")}
    mucked = set()
    written = []
    for event in events:
        if event.kind == "muck" and event.seat is not None and event.seat in stay_in:
            mucked.add(event.seat)
            written.append(Event("show", event.seat, cards=hands[event.seat]))
        elif event.kind != "show" or event.seat not in mucked:
            written.append(event)
    return written


def _amount_fields(fields: dict[str, Exact | Sequence[Exact]]) -> str:
    # tomli-w would give each amount a line of its own.
    return "".join(
        f"{name} = [{', '.join(map(number_text, value))}]\n"
        if isinstance(value, Sequence)
        else f"{name} = {number_text(value)}\n"
        for name, value in fields.items()
    )


def _actions(events: Sequence[Event]) -> Iterator[str]:
    # A game that was replayed from a history has no early `show`, so where hands are turned up is worked out below.
    events = [event for event in events if event.name != ALL_IN]
    events = _in_phh_order([event for event in events if event.kind in (*_VERBS, "deal", "show", "muck")])
    showing = [event.seat for event in events if event.kind == "show"]
    tabled = _all_in_at(events)
    hands: dict[int | None, tuple[Card, ...]] = {}
    shown: set[int | None] = set()
    for at, event in enumerate(events):
        if at == tabled:
            yield from (f"{_player(seat)} sm {''.join(hands[seat])}" for seat in showing)
            shown.update(showing)
        player = _player(event.seat)
        cards = "".join(event.cards)
        if event.kind == "deal":
            hands[event.seat] = hands.get(event.seat, ()) + event.cards
            if event.down:
                shown.discard(event.seat)
            yield f"d db {cards}" if event.seat is None else f"d dh {player} {cards}"
        elif event.kind == "show":
            if event.seat not in shown or event.cards != hands[event.seat]:
                yield f"{player} sm {cards}"
        elif event.kind == "muck":
            yield f"{player} sm"
        elif event.kind == "raise":
            yield f"{player} cbr {number_text(event.amount or 0)}"
        else:
            yield f"{player} {_VERBS[event.kind]} {cards if event.kind == 'discard' else ''}".rstrip()


def _player(seat: int | None) -> str:
    return "d" if seat is None else f"p{seat + 1}"


def _in_phh_order(events: Sequence[Event]) -> list[Event]:
    # The engine replaces each player's discards at once. PHH lists all of a draw's discards, and then its new cards.
    ordered: list[Event] = []
    drawn: list[Event] = []
    drawer = None
    for event in events:
        if event.kind == "deal" and drawer is not None:
            drawn.append(event)
            continue
        if event.kind != "discard" or (event.seat or 0) <= (drawer or 0):
            ordered += drawn
            drawn = []
        drawer = event.seat if event.kind == "discard" else None
        ordered.append(event)
    return ordered + drawn


def _all_in_at(events: Sequence[Event]) -> int | None:
    # Where the hands are turned up: after the last bet, if there are cards to come and no draw.
    if any(event.kind == "discard" for event in events):
        return None
    last_bet = max((at for at, event in enumerate(events) if event.kind in _VERBS), default=None)
    seats = len({event.seat for event in events} - {None})
    after = seats if last_bet is None else last_bet + 1
    return after if after < len(events) and events[after].kind == "deal" else None
