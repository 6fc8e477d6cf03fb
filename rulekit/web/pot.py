"""What the felt shows of a game for a pot, beyond the view itself. All of it is worked out from that view."""

from collections.abc import Mapping, Sequence
from typing import Any

from rulekit.core.events import Event
from rulekit.core.step import Step
from rulekit.display.cross import cross_of
from rulekit.display.options import openers_needed
from rulekit.engine.view import View, known_state
from rulekit.engine.wilds import own_changes, own_wild_ranks, wild_now
from rulekit.rules.cards import JOKER, UNKNOWN, Card
from rulekit.rules.deck import Deck
from rulekit.rules.numbers import json_number
from rulekit.rules.variant import Variant
from rulekit.rules.words import listed
from rulekit.scoring.hand_names import hand_name, rank_word
from rulekit.scoring.qualifiers import qualifier_text
from rulekit.scoring.referee import Common, Held, Referee
from rulekit.steps.brag import STAKE, Brag
from rulekit.steps.declare import Declare, declarations
from rulekit.steps.opening import opening_ranking
from rulekit.steps.passing import Pass
from rulekit.steps.pay_or_fold import PayOrFold
from rulekit.steps.places import boards_on_table
from rulekit.steps.second_run import RUN_TWICE, second_board, split_runs
from rulekit.steps.showing import as_it_lay
from rulekit.steps.up_cards import wild_ranks

_MOST_TRIGGERS = 2


def pot(view: View, log: Sequence[str]) -> dict[str, Any] | None:
    """The wild cards, the news, the cross and the decision in hand, as JSON; None in a game against a dealer."""
    variant = view.variant
    if not variant.for_pot:
        return None
    state = known_state(view)
    # After the showdown a board is everyone's, so it is not marked for the one who happens to look.
    on_boards = wild_now(state, None if view.over else view.seat)
    choice = None if view.seat is None else state.choices.get(view.seat)
    return {
        "wild": _wild_words(view),
        "wild_in_hands": [_among(seat.cards, wild_now(state, at)) for at, seat in enumerate(view.seats)],
        "wild_on_boards": _among([card for board in view.boards for card in board.cards], on_boards),
        "new": [card for _, cards in _unplayed(view) for card in cards],
        "chosen": list(choice.argument) if choice and isinstance(choice.argument, tuple) else [],
        "news": _news(view, log),
        "cross": [cell._asdict() for cell in variant.derived(cross_of)],
        "asked": _asked(view),
        "made": [_made(view, seat) for seat in range(len(view.seats))],
        "outward": [known_state(view).hand(seat).outward_places() for seat in range(len(view.seats))],
        "stake": json_number(state.notes[STAKE]) if not view.over and isinstance(state.step, Brag) else None,
        "boards": _board_titles(view),
    }


def has_new_cards(view: View) -> bool:
    """Whether a pass or a trigger has given the view's seat down cards since it last acted."""
    return bool(_unplayed(view))


def card_text(deck: Deck, card: Card) -> str:
    """A card as the page writes it: `10♥`."""
    if card == UNKNOWN:
        return "(down)"
    suit = None if card == JOKER else deck.suit(card.suit)
    return card if suit is None else ("10" if card.rank == "T" else card.rank) + (suit.symbol or suit.letter)


def _among(cards: Sequence[Card], wild: Mapping[str, str]) -> list[Card]:
    return [card for card in cards if card.among(wild)]


def _board_titles(view: View) -> list[str]:
    """What is written beside each board. The one board of a game is called the first run once there is a second."""
    names = [board.name for board in view.boards]
    if len(names) == 2 and names[1] == second_board(names[0]):
        return ["First run", "Second run"]
    return names


def _wild_words(view: View) -> str | None:
    """What is wild now; None in a game where nothing ever is."""
    state = known_state(view)
    variant = view.variant

    def words(name: str, role: str) -> str:
        one = (
            rank_word(name, plural=True)
            if name in (*variant.deck.ranks, JOKER)
            else card_text(variant.deck, Card(name))
        )
        return f"{one} (bug)" if role == "bug" else one

    parts = [words(*each) for each in wild_now(state, None).items()]
    if own := own_wild_ranks(state, view.seat):
        parts.append(f"{words(*own[0])} in your hand")
    elif any(wild.lowest for wild in variant.moving_wilds):
        parts.append("each hand's lowest down rank")
    if parts:
        return listed(parts, "and")
    return "none yet" if variant.moving_wilds else None


def _decisions(variant: Variant) -> frozenset[str]:
    """The kinds of event that a seat's own choice makes."""
    return frozenset(["choose", *(kind.name for step in variant.rules_of(Step) for kind in step.offers(variant))])


def _unplayed(view: View) -> list[tuple[int, tuple[Card, ...]]]:
    """The place and the down cards of each pass and trigger that has reached the view's seat since it last acted."""
    found: list[tuple[int, tuple[Card, ...]]] = []
    decisions = view.variant.derived(_decisions)
    triggered = False
    for at, event in enumerate(view.events if view.seat is not None and not view.over else ()):
        if event.seat != view.seat:
            triggered = triggered and event.seat is None
        elif event.kind == "trigger":
            triggered = True
        elif event.kind in decisions:
            found = []
        elif event.down and (event.kind == "receive" or (event.kind == "deal" and triggered)):
            found.append((at, event.cards[: event.down]))
    return found


def _news(view: View, log: Sequence[str]) -> list[dict[str, Any]]:
    """What nobody should miss: a short deck for the rest of the round, and the rest until more cards come."""
    events = view.events
    since = _latest_deal(view)
    own = list(own_changes(view.variant, view.seat, events))[1:]

    def latest(kind: str, count: int) -> list[tuple[int, str, str]]:
        return [(at, kind, log[at]) for at in range(since, len(events)) if events[at].kind == kind][-count:]

    def outcome(at: int, kind: str, text: str) -> tuple[int, str, str]:
        """A trigger that asked for a price gives way to the answer."""
        answered = any(
            event.kind in ("pay", "fold") and event.seat == events[at].seat for event in events[at + 1 :][:1]
        )
        return (at + 1, kind, log[at + 1]) if answered else (at, kind, text)

    found = [(at, "short", log[at]) for at, event in enumerate(events) if _tells_of_shortage(event)]
    found = list({text: (at, kind, text) for at, kind, text in found}.values())
    if not view.over:
        # These come before the first deal, and are news until the next.
        if not any(event.kind == "deal" for event in events[:since]):
            found += [(at, "blinds", log[at]) for at, event in enumerate(events) if _is_unusual_post(event)]
            found += [(at, "carried", log[at]) for at, event in enumerate(events) if event.kind == "carried"]
        found += latest("wild", 1) + [outcome(*one) for one in latest("trigger", _MOST_TRIGGERS)]
        found += [(at, "wild", f"Now {ranks} are wild in your hand") for at, ranks in own[-1:] if at >= since]
        found += [(at, "receive", log[at]) for at, _ in _unplayed(view) if events[at].kind == "receive"]
    elif any(event.kind == "show" for event in events):
        found += latest("wild", 1)
    return [{"at": at, "kind": kind, "text": text} for at, kind, text in sorted(found)]


def _is_unusual_post(event: Event) -> bool:
    return event.kind in ("dead-button", "no-blind", "dead-blind") or (event.kind == "blind" and bool(event.name))


def _tells_of_shortage(event: Event) -> bool:
    return event.kind == "short" or (event.kind == "shuffle" and bool(event.text))


def _latest_deal(view: View) -> int:
    """The place of the first deal that no betting has parted from the latest one."""
    start = 0
    bet = False
    for at, event in enumerate(view.events):
        if event.kind in ("check", "call", "raise", "bring-in"):
            bet = True
        elif bet and event.kind in ("deal", "receive", "expose"):
            start = at
            bet = False
    return start


def _made(view: View, seat: int) -> list[dict[str, str]]:
    """What a seat's hand made for each share at the showdown, with its kickers apart."""
    if not view.over or not any(event.kind == "show" and event.seat == seat and event.text for event in view.events):
        return []
    state = known_state(view)
    boards = {name: as_it_lay(zone) for name, zone in boards_on_table(state).items()}
    table = Common(boards, wild_ranks(state))
    if RUN_TWICE not in state.notes:
        return _made_with(view, seat, table, "")
    first, second = split_runs(view.variant, table)
    return _made_with(view, seat, first, "1st: ") + _made_with(view, seat, second, "2nd: ")


def _made_with(view: View, seat: int, table: Common, run: str) -> list[dict[str, str]]:
    state = known_state(view)
    referee = view.variant.derived(Referee)
    claims = referee.claims(as_it_lay(state.hand(seat)), table)
    declared = declarations(state).get(seat)
    made = []
    for number, claim in enumerate(claims):
        if claim and (not declared or number in declared):
            name = hand_name(claim.judge.ranker.order, claim.made)
            share = f"{referee.names[number]}: " if len(claims) > 1 else ""
            words = ", ".join(filter(None, [name.kind, name.ranks]))
            made.append({"words": run + share + words, "kickers": name.kickers})
    return made


def _asked(view: View) -> dict[str, Any]:
    """What the question to the seat that is to act needs, beyond its options."""
    state = known_state(view)
    asked = dict[str, Any]()
    if view.to_act is None:
        return asked
    step = state.step
    triggers = [event for event in view.events if event.kind == "trigger"]
    if state.only_for is not None and state.callers and triggers and triggers[-1].seat == view.to_act:
        asked["cause"] = card_text(view.variant.deck, triggers[-1].cards[0])
    if least := openers_needed(view):
        asked["openers"] = qualifier_text(view.variant, least, opening_ranking(view.variant))
    elif isinstance(step, Pass):
        asked["taker"] = step.taker(state.live, view.to_act)
    elif isinstance(step, PayOrFold):
        asked["matches_pot"] = isinstance(step.price, str)
    elif isinstance(step, Declare) and view.seat == view.to_act:
        referee = view.variant.derived(Referee)
        common = Common({board.name: Held(board.cards) for board in view.boards}, wild_ranks(state))
        claims = referee.claims(as_it_lay(state.hand(view.to_act)), common)
        asked["shares"] = [
            {"name": name, "makes": claim.text if claim else None}
            for name, claim in zip(referee.names, claims, strict=True)
        ]
    return asked
