"""The pay table of a side bet, with the chance of each row."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement
from math import comb
from typing import Any

from rulekit.analysis.edge.classes import Classes
from rulekit.analysis.edge.limits import MOST_SIDE_BET_DEALS, check
from rulekit.analysis.edge.tables import Groundwork
from rulekit.rules.cards import Card
from rulekit.rules.numbers import Exact, odds_text
from rulekit.rules.variant import Variant
from rulekit.scoring.hands import DealerHand
from rulekit.scoring.pay_rows import Pay
from rulekit.steps.side_bet import SideBet

_ANY_DEALER = DealerHand(None, 0, 0, False)


@dataclass(frozen=True)
class SideBetRow:
    """One way for a side bet to end."""

    name: str
    """The row's name, or else its conditions."""
    probability: float
    """The chance that it is the first row to match."""
    odds: Exact
    """What each staked chip wins: 0 is a push and -1 a loss."""

    @property
    def value(self) -> float:
        """What the row adds to the expected net win of one chip."""
        return self.probability * float(self.odds)


@dataclass(frozen=True)
class SideBetEdge:
    """The odds of one side bet."""

    rows: tuple[SideBetRow, ...]
    """The file's rows, and last the case that none matches."""
    notes: tuple[str, ...] = ()
    """Each rule that was not solved exactly."""

    @property
    def house_edge(self) -> float:
        """The expected loss for each chip of the bet."""
        return 0.0 - sum(row.value for row in self.rows)

    @property
    def exact(self) -> bool:
        """Whether every rule was solved exactly."""
        return not self.notes

    def to_json(self) -> dict[str, Any]:
        """The table as data that `json.dumps` accepts."""
        rows = [
            {"name": row.name, "probability": row.probability, "odds": odds_text(row.odds), "value": row.value}
            for row in self.rows
        ]
        return {"house_edge": self.house_edge, "exact": self.exact, "notes": list(self.notes), "rows": rows}


def side_bet_edges(variant: Variant) -> dict[str, SideBetEdge]:
    """The odds of each side bet from a full shoe, by name. Use it through `variant.derived`."""
    return {bet.label: _edge(variant, bet) for bet in variant.rules_of(SideBet)}


def _edge(variant: Variant, bet: SideBet) -> SideBetEdge:
    tables, classes = variant.derived(Groundwork), Classes(variant, bet.rows)
    on_dealer = any((row.dealer_total, row.dealer_count, row.dealer_blackjack) != (None,) * 3 for row in bet.rows)
    on_up = any(row.dealer_up for row in bet.rows)
    ups = int(tables.order.shown > 0 and (bet.with_dealer_up or on_up))
    kinds = len(classes.cards)
    check(kinds**ups * comb(kinds + 1, 2), MOST_SIDE_BET_DEALS, f"deals for the bet {bet.label}")
    if on_dealer:
        tables.check_size()
    short = tables.may_run_out(tables.seat_hands)
    judge = _Judge(variant, bet, classes, on_up)
    chances = [0.0] * (len(bet.rows) + 1)
    for up, up_chance in _deals(classes, (), ups):
        ends: dict[Hashable, list[tuple[DealerHand, float]]] = {(): [(_ANY_DEALER, 1)]}
        for cards, chance in _deals(classes, up, 2):
            key = tuple([classes.plain[classes.of[card]] for card in cards]) if on_dealer else ()
            if key not in ends:
                ends[key] = _ends(tables, bet, up, cards, short)
            for dealer, share in ends[key]:
                chances[judge.row(cards, up, dealer)] += up_chance * chance * share
    notes = list(tables.notes) if on_dealer else []
    if on_dealer and short:
        notes.append(f"The shoe may run out before the dealer finishes, and {bet.label} is judged as if no one drew.")
    rows = [*((_label(row), row.odds) for row in bet.rows), ("anything else", -1)]
    found = [SideBetRow(label, chance, odds) for (label, odds), chance in zip(rows, chances, strict=True)]
    return SideBetEdge(tuple(found), tuple(notes))


class _Judge:
    """Asks for the row of each deal once, however its cards are shared between the seat and the dealer."""

    def __init__(self, variant: Variant, bet: SideBet, classes: Classes, on_up: bool) -> None:
        self._variant, self._bet, self._of, self._on_up = variant, bet, classes.of, on_up
        self._known: dict[Hashable, int] = {}

    def row(self, cards: tuple[Card, ...], up: tuple[Card, ...], dealer: DealerHand) -> int:
        """The place of the row that matches; past the last one if none does."""
        judged = cards + up if self._bet.with_dealer_up else cards
        key = dealer, self._on_up and up, *sorted([self._of[card] for card in judged])
        if key not in self._known:
            row = self._bet.row(self._variant, cards, DealerHand(up[0] if up else None, *dealer[1:]))
            self._known[key] = self._bet.rows.index(row) if row else len(self._bet.rows)
        return self._known[key]


def _deals(classes: Classes, gone: Sequence[Card], count: int) -> Iterator[tuple[tuple[Card, ...], float]]:
    """Each set of up to two cards, with its chance."""
    left, taken = classes.without(gone).tolist(), not classes.unlimited
    total = sum(left)
    for kinds in combinations_with_replacement(range(len(left)), count):
        chance = left[kinds[0]] / total if kinds else 1.0
        if count == 2:
            one, other = kinds
            chance *= (left[other] - taken if one == other else 2 * left[other]) / (total - taken)
        if chance > 0:
            yield tuple([classes.cards[kind] for kind in kinds]), chance


def _ends(
    tables: Groundwork, bet: SideBet, up: Sequence[Card], cards: Sequence[Card], short: bool
) -> list[tuple[DealerHand, float]]:
    """A final hand of the dealer's for each kind that the bet tells apart, with its chance."""
    dealer, classes = tables.dealer(up, short), tables.classes
    chances = dealer.chances(classes.without([*up, *cards])[None] @ classes.to_worths)[0].tolist()
    hands: dict[Hashable, DealerHand] = {}
    ends: dict[DealerHand, float] = defaultdict(float)
    for hand, chance in zip(dealer.outcomes, chances, strict=True):
        ends[hands.setdefault(tuple(row.fits(hand) for row in bet.rows), hand)] += chance
    return list(ends.items())


def _label(row: Pay) -> str:
    if row.name:
        return row.name
    on_dealer: dict[str, Any] = {"dealer_total": row.dealer_total, "dealer_count": row.dealer_count}
    words = []
    for field, wanted in (row.conditions | on_dealer | {"dealer_blackjack": row.dealer_blackjack}).items():
        name = field.replace("_", " ")
        if isinstance(wanted, bool):
            words.append(name if wanted else f"not {name}")
        elif wanted and field == "category":
            words.append(" or ".join(wanted))
        elif wanted is not None:
            words.append(f"{name} {' '.join(wanted) if isinstance(wanted, tuple) else wanted}")
    return ", ".join(words) or "any cards"
