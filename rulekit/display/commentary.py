"""A view's events in words, with what an event alone does not say: why a row paid, and which shares went unclaimed."""

from collections.abc import Callable, Mapping, Sequence

from rulekit.core.events import Event
from rulekit.core.step import Line, steps_of
from rulekit.display.bets import rows_paid
from rulekit.display.narration import sentence
from rulekit.display.reasons import reason
from rulekit.engine.view import HandView, View, known_state
from rulekit.engine.wilds import own_changes
from rulekit.rules.cards import Card
from rulekit.scoring.referee import Referee
from rulekit.steps.declare import declarations
from rulekit.steps.payouts import Payouts
from rulekit.steps.paytable import SHOWN, TIED, settlement_line
from rulekit.steps.places import board_phrase
from rulekit.steps.search import is_searchable


def commentary(
    view: View,
    names: Sequence[str],
    card_text: Callable[[Card], str],
    lines: Mapping[str, Line] | None = None,
    known: dict[Event, str] | None = None,
) -> list[str]:
    """
    A sentence for each of a view's events.

    `lines` are a front end's own words for some kinds of event. One that words many views of a round keeps `known`.
    """
    variant = view.variant
    own = _own_lines(view) | dict(lines or {})
    wilds = dict(own_changes(variant, view.seat, view.events))
    known = {} if known is None else known
    told = []
    for at, (event, said) in enumerate(zip(view.events, _explained(view, card_text), strict=True)):
        if said not in known:
            who = None
            if event.board and event.seat is None and not variant.for_pot:
                who = board_phrase(variant, event.board).replace("the", "The", 1)
            known[said] = sentence(said, names, card_text, own, who)
        told.append(known[said] + (f"; {wilds[at]} are wild in this hand" if at in wilds else _unclaimed(view, event)))
    return told


def joined(view: View, names: Sequence[str], told: Sequence[str], card_text: Callable[[Card], str]) -> dict[int, str]:
    """
    A view's `commentary` by the place of each event, in which a hand's stakes that end alike share a sentence.

    That sentence has the place of the first of those stakes, and the others have none.
    """
    events = _explained(view, card_text)
    sentences = dict(enumerate(told))
    alike: dict[tuple[object, ...], list[int]] = {}
    start = 0
    for at, event in enumerate(events):
        if not event.result:
            # What follows is settled at another time.
            start = at
        elif event.kind == "settle" and event.name:
            alike.setdefault((start, event.seat, event.hand, event.result, event.text), []).append(at)
    for first, *others in alike.values():
        if others:
            line = settlement_line(events[first], *(events[at] for at in others))
            sentences[first] = sentence(events[first], names, str, {"settle": line})
        for at in others:
            del sentences[at]
    return sentences


def has_tied(view: View, seat: int | None, before: int | None = None) -> bool:
    """Whether a seat plays on after a tie, as at war: now, or when the event at a place happened."""
    before = len(view.events) if before is None else before
    return any(tied == seat and since <= before for tied, since in known_state(view).notes.get(TIED, ()))


def _own_lines(view: View) -> dict[str, Line]:
    """Two packages may word one kind of event differently, so this game's own steps come first."""
    return {kind: line for step in steps_of(view.variant) for kind, line in step.lines.items()}


def _explained(view: View, card_text: Callable[[Card], str]) -> list[Event]:
    """The events, with the full reason for each settlement and the table's name for each share."""
    paid = rows_paid(view)
    hands = dict(known_state(view).notes.get(SHOWN, ()))
    events = list(view.events)
    for at, event in enumerate(events):
        if event.kind == "win":
            events[at] = event._replace(name=_share_names(view).get(event.name, event.name))
        elif event.result:
            text = reason(view.variant, event, paid.get(at), hands.get(at), card_text)
            if event.kind == "settle" and has_tied(view, event.seat, at):
                text = f"after a tie, {text}" if at in hands else f"{text} after a tie"
            events[at] = event._replace(text=text)
    return events


def already_won(view: View, hand: HandView) -> str | None:
    """The pay row by which a hand wins as it stands, whatever the dealer turns up; None if there is none."""
    if not view.variant.derived(is_searchable) or hand.folded:
        return None
    if not view.dealer or view.over or hand.hidden or hand.surrendered or not hand.cards or not view.dealer.layout:
        return None
    row = view.variant.derived(Payouts).sure_row(hand, view.dealer.cards, view.dealer.first_up)
    return row.title(view.variant) if row and row.odds > 0 else None


def _share_names(view: View) -> dict[str, str]:
    """What the table calls each share, by its label."""
    referee = view.variant.derived(Referee)
    return {judge.label: name for judge, name in zip(referee.judges, referee.names, strict=True)}


def _unclaimed(view: View, event: Event) -> str:
    if event.kind != "win" or not event.cards:
        return ""
    wins = [
        other for other in view.events if other.kind == "win" and (other.pot, other.board) == (event.pot, event.board)
    ]
    missing = [name for label, name in _share_names(view).items() if label not in {win.name for win in wins}]
    words = "; nobody is left in {}" if declarations(known_state(view)) else "; no {} qualified"
    return words.format(" or ".join(missing)) if missing and event.name and event is wins[-1] else ""
