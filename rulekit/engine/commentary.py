"""A view's events in words, with what an event alone does not say: why a row paid, and which shares went unclaimed."""

from collections.abc import Callable, Mapping, Sequence

from rulekit.core.events import Event
from rulekit.core.step import steps_of
from rulekit.engine.bets import rows_paid
from rulekit.engine.narration import sentence
from rulekit.engine.view import HandView, View
from rulekit.rules.cards import Card
from rulekit.rules.numbers import WithStake, odds_text
from rulekit.scoring.pay_rows import Row
from rulekit.scoring.shares import share_judges
from rulekit.steps.payouts import Payouts
from rulekit.steps.places import board_title
from rulekit.steps.search import is_searchable


def commentary(
    view: View, names: Sequence[str], card_text: Callable[[Card], str], lines: Mapping[str, str] | None = None
) -> list[str]:
    """A sentence for each of a view's events. `lines` are a front end's own words for some kinds of event."""
    # Two packages may word one kind of event differently, so this game's own steps come first.
    told, own = [], {kind: line for step in steps_of(view.variant) for kind, line in step.lines.items()}
    paid = rows_paid(view)
    for at, event in enumerate(view.events):
        if at in paid:
            event = event._replace(text=_why_it_paid(view, paid[at]))
        if event.board and event.seat is None and not view.variant.for_pot:
            event = event._replace(board=board_title(view.variant, event.board))
        shown = event._replace(name=_share_names(view).get(event.name, event.name)) if event.kind == "win" else event
        told.append(sentence(shown, names, card_text, {**own, **(lines or {})}) + _unclaimed(view, event))
    return told


def already_won(view: View, hand: HandView) -> str | None:
    """The pay row by which a hand wins as it stands, whatever the dealer turns up; None if there is none."""
    if not view.variant.derived(is_searchable) or hand.folded:
        return None
    if not view.dealer or view.over or hand.hidden or hand.surrendered or not hand.cards or not view.dealer.layout:
        return None
    row = view.variant.derived(Payouts).sure_row(hand, view.dealer.cards, view.dealer.first_up)
    return row.label(view.variant) if row and row.odds > 0 else None


def _why_it_paid(view: View, row: Row) -> str:
    at = f", at {odds_text(row.odds)}" if row.odds > 0 or isinstance(row.odds, WithStake) else ""
    return row.label(view.variant) + at


def _share_names(view: View) -> dict[str, str]:
    """What the table calls each share, by its label: the one low share beside a high one is just `low`."""
    judges = view.variant.derived(share_judges)
    lows = [judge for judge in judges if judge.ranker.order.low]
    plain = len(lows) == 1 < len(judges) and not lows[0].share.name and not lows[0].share.board
    return {judge.label: "low" if plain and judge is lows[0] else judge.label for judge in judges}


def _unclaimed(view: View, event: Event) -> str:
    if event.kind != "win" or not event.cards:
        return ""
    wins = [other for other in view.events if other.kind == "win" and other.pot == event.pot]
    missing = [name for label, name in _share_names(view).items() if label not in {win.name for win in wins}]
    return f"; no {' or '.join(missing)} qualified" if missing and event.name and event is wins[-1] else ""
