"""The steps of a game against a dealer."""

from dataclasses import dataclass, field
from fractions import Fraction

from rulekit.rules.base import children
from rulekit.rules.conditions import Conditional, Pay
from rulekit.rules.numbers import Exact
from rulekit.rules.steps import DealerStep


@dataclass(frozen=True, kw_only=True)
class Stake(DealerStep):
    """A step at which each seat puts up chips."""

    min: Exact | None = None
    """The least stake; one chip by default."""
    max: Exact | None = None
    """The greatest stake, if there is one."""


@dataclass(frozen=True, kw_only=True)
class Wager(Stake):
    """Each seat chooses its stake."""

    tag = "wager"


@dataclass(frozen=True, kw_only=True)
class SideBet(Stake):
    """An optional bet on a seat's first two cards."""

    tag = "side-bet"
    with_dealer_up: bool = False
    """Whether the dealer's up card is judged with them."""
    ranking: str = "high"
    """The ranking that a `category` condition uses."""
    rows: tuple[Pay, ...] = field(default=(), metadata=children(Pay))
    """The pay table. With no matching row the bet loses."""

    @property
    def label(self) -> str:
        """What the bet is called at the table."""
        return self.name or "Side bet"


@dataclass(frozen=True, kw_only=True)
class Insurance(DealerStep):
    """A bet of half the stake that the dealer has a blackjack."""

    tag = "insurance"
    pays: Exact = 2
    """What each chip of insurance wins."""


@dataclass(frozen=True, kw_only=True)
class Peek(DealerStep):
    """A dealer blackjack ends the round here."""

    tag = "peek"


@dataclass(frozen=True, kw_only=True)
class Move(Conditional):
    """An action that a turn allows. Its tag is the action's name."""


@dataclass(frozen=True, kw_only=True)
class Hit(Move):
    """Take a card."""

    tag = "hit"


@dataclass(frozen=True, kw_only=True)
class Stand(Move):
    """Take no more cards."""

    tag = "stand"


@dataclass(frozen=True, kw_only=True)
class Double(Move):
    """Double the stake and take one more card."""

    tag = "double"


@dataclass(frozen=True, kw_only=True)
class Split(Move):
    """Make two hands from two cards of equal worth."""

    tag = "split"
    hands: int = 2
    """The most hands that the seat may hold."""
    one_card: bool = False
    """Whether each new hand gets one card, and may then only stand or split again."""


@dataclass(frozen=True, kw_only=True)
class Surrender(Move):
    """Give up the hand for half its stake."""

    tag = "surrender"


@dataclass(frozen=True, kw_only=True)
class Turn(DealerStep):
    """Each hand acts until it is finished."""

    tag = "turn"
    moves: tuple[Move, ...] = field(default=(), metadata=children(Move))
    """The actions allowed."""


@dataclass(frozen=True, kw_only=True)
class Dealer(DealerStep):
    """The dealer shows the hole card and draws."""

    tag = "dealer"
    stands_on: Exact = 17
    """The dealer draws below this total."""
    hits_soft: bool = False
    """Whether the dealer also draws on a soft total equal to it."""
    max_cards: int | None = None
    """The dealer stops at this many cards, whatever the total."""


@dataclass(frozen=True, kw_only=True)
class Settle(DealerStep):
    """Every bet is paid or taken."""

    tag = "settle"
    blackjack_pays: Exact = Fraction(3, 2)
    """What each chip staked on a winning blackjack wins."""
    ties: str = "push"
    """Who wins equal hands: `push`, `dealer` or `player`."""
    dealer_blackjack_takes: str = "all"
    """`all` of a seat's stakes, or only its first `wager`."""
    rows: tuple[Pay, ...] = field(default=(), metadata=children(Pay))
    """Payouts that come before the usual comparison."""
