"""The steps of a game for a pot."""

from dataclasses import dataclass, field

from rulekit.rules.base import Rule, children
from rulekit.rules.numbers import Exact, Range
from rulekit.rules.steps import PotStep


@dataclass(frozen=True, kw_only=True)
class Ante(PotStep):
    """Chips paid before the cards."""

    tag = "ante"
    amount: Exact | None = None
    """What every seat pays."""
    amounts: tuple[Exact, ...] | None = None
    """What each seat pays, in place of `amount`. These are dead money."""
    dead: bool = False
    """Whether the antes go whole to the main pot, where even a short stack can win them."""


@dataclass(frozen=True, kw_only=True)
class Blinds(PotStep):
    """Live bets that open the next betting round."""

    tag = "blinds"
    amounts: tuple[Exact, ...]
    """The blinds by seat; a third is a straddle."""


@dataclass(frozen=True, kw_only=True)
class BetTerms(Rule):
    """The terms of a betting round. None leaves a term to its default."""

    limit: str | None = None
    """`fixed`, `pot-limit` or `no-limit`."""
    size: Exact | None = None
    """The fixed bet, or the least."""
    raises: int | None = None
    """The most `raise` actions in the round."""
    min_raise: Exact | None = None
    """The least increase."""
    max_raise: Exact | None = None
    """The greatest increase."""
    opener: str | None = None
    """`position`, `lowest-card`, `highest-card` or `best-hand`."""
    bring_in: Exact | None = None
    """The opener's forced bet."""


@dataclass(frozen=True, kw_only=True)
class Betting(BetTerms):
    """The defaults of every betting round."""

    tag = "betting"


@dataclass(frozen=True, kw_only=True)
class Bet(BetTerms, PotStep):
    """A betting round."""

    tag = "bet"


@dataclass(frozen=True, kw_only=True)
class Draw(PotStep):
    """Each player discards and is dealt as many."""

    tag = "draw"
    min: int = 0
    """The fewest cards to replace."""
    max: int | None = None
    """The most cards to replace; all of them by default."""
    price: Exact = 0
    """What each new card costs."""


@dataclass(frozen=True, kw_only=True)
class Discard(PotStep):
    """Each player discards, with no replacement."""

    tag = "discard"
    count: int = 1
    """How many cards."""


@dataclass(frozen=True, kw_only=True)
class Buy(PotStep):
    """Each player may buy more down cards."""

    tag = "buy"
    price: Exact
    """What each card costs."""
    max: int = 1
    """The most cards that one player may buy."""


@dataclass(frozen=True, kw_only=True)
class Share(Rule):
    """One share of each pot, and how it is won."""

    tag = "share"
    ranking: str = "high"
    """The ranking that judges it."""
    hole_cards: Range | None = None
    """How many of the player's own cards a hand takes."""
    board_cards: Range | None = None
    """How many board cards a hand takes."""
    board: str | None = None
    """The one board to use; by default the cards of all boards."""
    qualifier: str | None = None
    """The highest rank that an unpaired low hand may hold."""


@dataclass(frozen=True, kw_only=True)
class Showdown(PotStep):
    """The hands are shown and the pots are divided."""

    tag = "showdown"
    shares: tuple[Share, ...] = field(default=(Share(),), metadata=children(Share))
    """The shares of each pot."""
