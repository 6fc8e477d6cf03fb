"""What `judge` finds: each hand, each pot with its shares and winners, and what is paid beside them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from rulekit.judging.payments import Payment
from rulekit.rules.cards import Card
from rulekit.rules.numbers import Exact, json_number, whole
from rulekit.scoring.shares import BestHand


class JudgedHand(NamedTuple):
    """One player."""

    cards: Sequence[Card]
    """Their cards."""
    folded: bool
    """Whether they are out."""
    paid: Exact
    """What they put in."""
    text: str
    """What their hand makes, in words."""
    wild: tuple[str, ...]
    """The ranks that are wild in this hand alone."""


class Win(NamedTuple):
    """What one hand takes of one share."""

    hand: int
    """The hand's place, from 0."""
    amount: Exact
    """The chips."""
    odd: Exact
    """The odd chips: how many more it takes than the share's last winner."""
    best: BestHand | None
    """What it won with; None where no hands were compared."""


class ShareWon(NamedTuple):
    """One share of one pot."""

    name: str
    """Its name; empty where the pot is not divided into shares."""
    amount: Exact
    """Its chips."""
    odd: Exact
    """The odd chips: how many more it has than the pot's last share."""
    wins: list[Win]
    """Who takes them."""
    run: str = ""
    """`first run` or `second run`, where the board was run twice."""


class PotWon(NamedTuple):
    """The main pot or a side pot."""

    amount: Exact
    """Its chips."""
    hands: tuple[int, ...]
    """The places of the hands that can win it."""
    shares: list[ShareWon]
    """The shares that are won."""
    left_out: list[int]
    """The places of the hands that declared several shares and failed."""
    carried: Exact = 0
    """The chips that nobody contests or qualifies for, and that stay for the next round."""

    @property
    def winners(self) -> set[int]:
        """The places of the hands that take some of it."""
        return {win.hand for share in self.shares for win in share.wins}


class JudgedShowdown(NamedTuple):
    """A settled showdown."""

    hands: list[JudgedHand]
    """The players, from the left of the button."""
    boards: dict[str, tuple[Card, ...]]
    """The boards."""
    wild: tuple[str, ...]
    """The ranks that play has made wild for everyone."""
    pots: list[PotWon]
    """The pots, the main one first."""
    notes: list[str]
    """What was assumed."""
    payments: list[Payment]
    """What the losers pay to the next pot, and what is paid in bounties."""

    @property
    def carried(self) -> Exact:
        """All the chips that go on to the next round."""
        from_losers = sum(payment.amount for payment in self.payments if payment.to is None)
        return whole(from_losers + sum(pot.carried for pot in self.pots))

    @property
    def won(self) -> list[Exact]:
        """All the chips that each hand takes from the pots."""
        wins = [win for pot in self.pots for share in pot.shares for win in share.wins]
        return [whole(sum(win.amount for win in wins if win.hand == place)) for place in range(len(self.hands))]

    def to_json(self) -> dict[str, Any]:
        """The verdict as data that `json.dumps` accepts."""
        plain: dict[str, Any] = _plain({"won": self.won, "carried": self.carried, **self._asdict()})
        return plain


def _plain(value: Any) -> Any:
    if isinstance(value, Win):
        best = value.best or BestHand((), "", "")
        return _plain({"hand": value.hand, "amount": value.amount, "odd": value.odd, **best._asdict()})
    if isinstance(value, dict) or hasattr(value, "_asdict"):
        return {key: _plain(part) for key, part in (value if isinstance(value, dict) else value._asdict()).items()}
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    if value is None or isinstance(value, bool):
        return value
    return str(value) if isinstance(value, str) else json_number(value)
