"""The rows of a pay table."""

from collections.abc import Container, Sequence

from rulekit.rules.base import attribute, rule_class
from rulekit.rules.compiling import cached
from rulekit.rules.numbers import Exact, Range, odds_text
from rulekit.rules.variant import Variant
from rulekit.rules.words import listed, range_text, runs_of
from rulekit.scoring.conditions import BLACKJACK, COUNT, TOTAL, Compound, Conditional, covers_range, so_many
from rulekit.scoring.declaring import Condition, condition, either, short_way
from rulekit.scoring.hand_names import rank_word
from rulekit.scoring.kind_names import kind_name
from rulekit.scoring.selection_words import alternatives_text, first_cards_text, is_one_card, suit_of_one_card
from rulekit.scoring.selections import OPPOSING, Selector


@rule_class
class Row(Compound):
    """A row of a pay table. It matches when all its conditions hold."""

    dealer_total: Range | None = condition(
        "range",
        "The dealer's final total.",
        short_way(
            TOTAL,
            OPPOSING,
            lambda _, span: f"the dealer's total is {range_text(span)}",
            lambda _, span: f"a dealer total of {range_text(span)}",
            only_in_rows=True,
        ),
    )
    dealer_count: Range | None = condition(
        "count-range",
        "The number of cards in the dealer's final hand.",
        short_way(
            COUNT,
            OPPOSING,
            lambda _, span: f"the dealer has {range_text(span)} cards",
            lambda _, span: so_many(span, "dealer card"),
            only_in_rows=True,
        ),
    )
    dealer_blackjack: bool | None = condition(
        "flag",
        "Whether the dealer has a blackjack.",
        short_way(
            BLACKJACK,
            OPPOSING,
            either(("the dealer has a blackjack", "the dealer has no blackjack")),
            either(("dealer blackjack", "no dealer blackjack")),
            only_in_rows=True,
        ),
    )
    parts_won: Range | None = condition(
        "count-range",
        "How many parts of a set hand beat the dealer's. The last settlement's rule for ties decides equal parts.",
        Condition(
            lambda facts, span: facts.other.parts is not None and facts.other.parts.results.count("win") in span,
            lambda _, span: f"the hand wins {so_many(span, 'part')}",
            lambda _, span: f"{so_many(span, 'part')} won",
            given="dealer",
            covers=covers_range,
        ),
    )
    stake: str | None = attribute("label", "The one stake that the row is for. By default any.", None)
    odds: Exact = attribute("payout", "What the row pays on the whole stake.")
    label: str | None = attribute(
        "label", "What pay tables, results and reports show for the row. Several rows may have the same.", None
    )

    @cached
    def on_dealer(self) -> frozenset[str]:
        """The conditions that it puts on the opposing hand, once that is finished, or on the cards of some places."""
        return frozenset(self.asked.keys() - self.conditions.keys())

    def takes_claims(self) -> bool:
        """Whether it may pay for a hand that is claimed in place of the cards' best, as any with a `category` may."""
        return bool(self.category)

    def is_for(self, stake: str) -> bool:
        """Whether it may pay the stake of this name."""
        return self.stake is None or self.stake.casefold() == stake.casefold()

    def asks(self, variant: Variant, without: Container[str] = ()) -> str:
        """What it asks for, in a few words, such as `six or more cards`, leaving out some conditions."""
        own = briefs(variant, self, without)
        return (
            ", ".join([*_with_its_cards(variant, self, self.selector, own), *self.asks_besides(variant)])
            or "any other hand"
        )

    def asks_besides(self, variant: Variant) -> list[str]:
        """What its `<and>` elements ask for, in a few words for each condition."""
        words = []
        for inner, selector in zip(self.ands, self.selectors()[1:], strict=True):
            words += _with_its_cards(variant, inner, selector, briefs(variant, inner))
        return words

    def own_title(self) -> str | None:
        """What the file calls the row: its `label`, or else its `name`; None if it has neither."""
        return self.label or self.name

    def title(self, variant: Variant) -> str:
        """What results and reports call the row: its `own_title`, or else what it `asks`."""
        return self.own_title() or self.asks(variant)

    def felt_text(self, variant: Variant) -> str:
        """What a player reads beside its odds: its `label`, or else what it `asks`, which a `name` may not tell."""
        return self.label or self.asks(variant)

    def shares_a_line_with(self, other: "Row") -> bool:
        """Whether the two have one label, and the same odds and stake, so that as neighbours they are shown as one."""
        if not self.label or self.label != other.label:
            return False
        is_same_stake = (self.stake or "").casefold() == (other.stake or "").casefold()
        return is_same_stake and odds_text(self.odds) == odds_text(other.odds)


def rows_by_line(rows: Sequence[Row]) -> dict[int, list[Row]]:
    """The rows behind each line of a pay table as it is shown, by the place of the first of them."""
    lines: dict[int, list[Row]] = {}
    start = 0
    for place, row in enumerate(rows):
        if not row.shares_a_line_with(rows[start]):
            start = place
        lines.setdefault(start, []).append(row)
    return lines


def shown_rows(rows: Sequence[Row]) -> list[Row]:
    """One row for each line of a pay table as it is shown."""
    return [rows[place] for place in rows_by_line(rows)]


def briefs(variant: Variant, element: Conditional, without: Container[str] = ()) -> list[str]:
    """A few words for each condition that is an attribute of one element, leaving out some."""
    words = {}
    for name, (known, value) in element.written.items():
        if name not in without:
            words[name] = known.brief(variant, value)
            if name == "suit" and all(map(is_one_card, element.selector.selections())):
                words[name] = suit_of_one_card(words[name])
            if element.against and (known.needs_other or name == "result"):
                words[name] += f" against {alternatives_text(variant, element.selector.opponents())}"
    if element.category and "category" in words:
        words.pop("rank", None)
        opening = f"{words.pop('result')} with " if "result" in words else ""
        words["category"] = opening + kind_name(variant, element.category, element.rank, article=bool(opening))
    elif element.pair and element.rank and words.keys() >= {"pair", "rank"}:
        runs = runs_of(element.rank, variant.deck.ranks)
        ranks = listed(" to ".join(rank_word(rank, plural=True) for rank in run) for run in runs)
        words["pair"] += f" ({ranks})"
        del words["rank"]
    return list(words.values())


def _with_its_cards(variant: Variant, element: Conditional, selector: Selector, words: list[str]) -> list[str]:
    """An element's `briefs`, of which the last says which cards are meant, if the element does."""
    if not words or not (element.of or element.first):
        return words
    selections = selector.selections()
    # With no `of` in the row, it is the stake that says whose first cards they are.
    cards = alternatives_text(variant, selections) if selector.of else f"the {first_cards_text(selections[0])}"
    return [*words[:-1], f"{words[-1]} in {cards}"]


@rule_class
class Pay(Row):
    """A row of a pay table. It matches when all its conditions hold."""

    tag = "pay"


@rule_class
class Bonus(Row):
    """
    A pay row that is paid on top of the hand's result, win or lose, unless the hand folded or surrendered.

    Each stake gets at most one bonus.
    """

    tag = "bonus"
