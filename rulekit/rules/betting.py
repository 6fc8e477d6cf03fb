"""The terms of betting, which a game gives once and each of its rounds may change."""

from functools import partial

from rulekit.rules.base import Rule, attribute, rule_class
from rulekit.rules.numbers import Exact
from rulekit.rules.values import keywords

_term = partial(attribute, default=None, group="bet-terms")


@rule_class
class BetTerms(Rule):
    """The terms of a betting round. None leaves a term to its default."""

    limit: str | None = _term(
        keywords("limit", "fixed", "pot-limit", "no-limit"), "How large a bet may be. By default no-limit."
    )
    size: Exact | None = _term("positive", "The fixed bet, or the least. By default the largest blind, or one chip.")
    raises: int | None = _term(
        "count", "The most raises in the round, an opening bet included. By default there is no cap."
    )
    min_raise: Exact | None = _term(
        "positive", "The least that a raise adds. By default as much as the last full raise."
    )
    max_raise: Exact | None = _term("positive", "The most that a raise adds.")
    opener: str | None = _term(
        keywords("opener", "position", "lowest-card", "highest-card", "best-hand"),
        "Who speaks first; by default position. Up cards are judged by the first share's ranking. Suits break a tie "
        "between single cards.",
    )
    opener_ties: str | None = _term(
        keywords("tie-break", "position", "suit"),
        "What breaks a tie between the best hands showing. By default it is position. With suit, it is the suit of"
        " the highest card, or of the lowest card in a low ranking.",
    )
    cap_heads_up: bool | None = _term(
        "flag",
        "Whether the cap on raises still applies when two players are left. By default it does. A cap that has been"
        " reached is never lifted.",
    )
    bring_in: Exact | None = _term(
        "amount",
        "The opener posts this or raises to the bet size, and may not fold. Give 0 to turn off a bring-in from the"
        " game's betting defaults.",
    )


@rule_class
class Betting(BetTerms):
    """The defaults for every betting round."""

    tag = "betting"
