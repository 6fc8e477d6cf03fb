"""A view's events in words, with what an event alone does not say: why a row paid, and which shares went unclaimed."""

from collections.abc import Callable, Mapping, Sequence

from rulekit.core.events import Event
from rulekit.core.step import Line, steps_of
from rulekit.engine.bets import rows_paid
from rulekit.engine.narration import sentence
from rulekit.engine.reasons import reason
from rulekit.engine.view import HandView, View, known_state
from rulekit.engine.wilds import own_changes
from rulekit.rules.cards import Card
from rulekit.scoring.referee import Referee
from rulekit.steps.declare import declarations
from rulekit.steps.payouts import Payouts
from rulekit.steps.paytable import SHOWN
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
    # Two packages may word one kind of event differently, so this game's own steps come first.
    told, own = [], {kind: line for step in steps_of(view.variant) for kind, line in step.lines.items()}
    variant, paid, hands = view.variant, rows_paid(view), dict(known_state(view).notes.get(SHOWN, ()))
    wilds, known = dict(own_changes(variant, view.seat, view.events)), {} if known is None else known
    for at, event in enumerate(view.events):
        said, who = event, None
        if at in paid or at in hands:
            said = event._replace(text=reason(variant, event, paid.get(at), hands.get(at)))
        elif event.kind == "win":
            said = event._replace(name=_share_names(view).get(event.name, event.name))
        elif event.board and event.seat is None and not variant.for_pot:
            who = board_phrase(variant, event.board).replace("the", "The", 1)
        more = f"; {wilds[at]}" if at in wilds else _unclaimed(view, event)
        if said not in known:
            known[said] = sentence(said, names, card_text, {**own, **(lines or {})}, who)
        told.append(known[said] + more)
    return told


def already_won(view: View, hand: HandView) -> str | None:
    """The pay row by which a hand wins as it stands, whatever the dealer turns up; None if there is none."""
    if not view.variant.derived(is_searchable) or hand.folded:
        return None
    if not view.dealer or view.over or hand.hidden or hand.surrendered or not hand.cards or not view.dealer.layout:
        return None
    row = view.variant.derived(Payouts).sure_row(hand, view.dealer.cards, view.dealer.first_up)
    return row.label(view.variant) if row and row.odds > 0 else None


def _share_names(view: View) -> dict[str, str]:
    """What the table calls each share, by its label."""
    referee = view.variant.derived(Referee)
    return {judge.label: name for judge, name in zip(referee.judges, referee.names, strict=True)}


def _unclaimed(view: View, event: Event) -> str:
    if event.kind != "win" or not event.cards:
        return ""
    wins = [other for other in view.events if other.kind == "win" and other.pot == event.pot]
    missing = [name for label, name in _share_names(view).items() if label not in {win.name for win in wins}]
    words = "; nobody is left in {}" if declarations(known_state(view)) else "; no {} qualified"
    return words.format(" or ".join(missing)) if missing and event.name and event is wins[-1] else ""
