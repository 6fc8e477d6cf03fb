"""A showdown as a pure function: each hand's claim to each share, and the division of a pot."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from mypy_extensions import mypyc_attr

from rulekit.rules.cards import Card
from rulekit.rules.compiling import packed
from rulekit.rules.numbers import Exact
from rulekit.rules.variant import Variant
from rulekit.scoring.patterns import Pattern
from rulekit.scoring.pots import divide_among_shares, divide_among_winners, share_winners, within_declarations
from rulekit.scoring.shares import BestHand, ShareJudge, share_judges
from rulekit.scoring.wilds import WildRanks, wild_for_one


class Held(NamedTuple):
    """A hand or a board, as it lay before the showdown."""

    cards: Sequence[Card]
    """All its cards."""
    down: Sequence[Card] = ()
    """The cards that were face down."""

    def facing(self, way: str | None) -> Sequence[Card]:
        """The cards that were `down`, or `up`; for None, all."""
        if way != "up":
            return self.down if way else self.cards
        up = list(self.cards)
        for card in self.down:
            up.remove(card)
        return up


class Common(NamedTuple):
    """What all the hands at a showdown share."""

    boards: Mapping[str, Held] = {}
    """The boards, by name."""
    wild: WildRanks = ()
    """The ranks that play has made wild for everyone."""


class Claim(NamedTuple):
    """A hand that qualifies for a share."""

    made: Pattern
    """What it makes."""
    judge: ShareJudge
    """The judge that has its wild cards."""
    hole: Sequence[Card]
    """The player's cards that it may use."""
    board: Sequence[Card]
    """The board cards that it may use."""

    @property
    def text(self) -> str:
        """The hand in words."""
        return self.judge.describe(self.made)

    def best(self) -> BestHand:
        """The hand, with the cards that make it."""
        return self.judge.named(self.made, self.hole, self.board)


class Part(NamedTuple):
    """One share of one pot."""

    share: int | None
    """Its number; None if nobody is left in any share, so that the pot's players divide it."""
    amount: Exact
    """Its chips."""
    won: dict[int, Exact]
    """What each winner gets, in the order in which odd chips are given."""


@mypyc_attr(serializable=True)
class Referee:
    """Judges the showdowns of one variant. Use it through `variant.derived`."""

    judges: tuple[ShareJudge, ...]
    """The judge of each share."""
    names: tuple[str, ...]
    """What the table calls each share. The one low share beside others is just `low`."""

    def __init__(self, variant: Variant) -> None:
        self._variant = variant
        self.judges = variant.derived(share_judges)
        self._ways = [_ways(variant, judge) for judge in self.judges]
        self._suits = [(suit := variant.deck.suit(judge.share.suit or "")) and suit.letter for judge in self.judges]
        lows = [judge for judge in self.judges if judge.ranker.order.low]
        # The one low share of a split pot is called just that, unless the file names it.
        plain = False
        if len(lows) == 1 and len(self.judges) > 1:
            share = lows[0].share
            plain = lows[0].label == share.ranking and share.name != share.ranking
        self.names = tuple(["low" if plain and judge is lows[0] else judge.label for judge in self.judges])

    def claim(self, number: int, hand: Held, common: Common) -> Claim | None:
        """A hand's claim to one share; None if it has none."""
        facing = self.judges[number].share.facing
        suit = self._suits[number]
        best: Claim | None = None
        wild = common.wild + wild_for_one(self._variant, hand.down) if self._variant.moving_wilds else common.wild
        for judge, names in self._ways[number]:
            hole: Sequence[Card] = hand.facing(facing) if facing else hand.cards
            board: list[Card] = []
            for name, held in common.boards.items():
                if names is None or name in names:
                    board += held.facing(facing) if facing else held.cards
            if suit:
                hole, board = ([card for card in cards if card.suit == suit] for cards in (hole, board))
            judge = judge.with_wild(wild)
            if (made := judge.pattern(hole, board)) and (not best or made.strength > best.made.strength):
                best = packed(Claim, (made, judge, hole, board))
        too_few = best and (suit or facing) and len(best.hole) + len(best.board) < best.judge.ranker.order.size
        return None if too_few else best

    def claims(self, hand: Held, common: Common) -> list[Claim | None]:
        """A hand's claim to each share."""
        return [self.claim(number, hand, common) for number in range(len(self.judges))]

    def words(self, claims: Sequence[Claim | None], declared: Collection[int] | None = None) -> str:
        """What a hand makes: `pair of kings, ...`, or with several shares `high: ...; low: ...`."""
        if len(claims) == 1 and not declared:
            return claims[0].text if claims[0] else ""
        named = [(number, claim) for number, claim in enumerate(claims) if claim and number in (declared or [number])]
        if len(claims) == 1:
            return named[0][1].text if named else ""
        return "; ".join([f"{self.names[number]}: {claim.text}" for number, claim in named])

    def divide(
        self,
        amount: Exact,
        claims: Mapping[int, Sequence[Claim | None]],
        declared: Mapping[int, Collection[int]] | None = None,
        by_cards: Mapping[int, Sequence[Card]] | None = None,
    ) -> tuple[list[Part], list[int]]:
        """
        Divide one pot.

        @param amount Its chips.
        @param claims The `claims` of each seat that contests it, in the order of the seats.
        @param declared The numbers of the shares that each seat has declared, if the game asks for that.
        @param by_cards Each seat's cards, if those and not position decide who gets an odd chip.
        @return The parts, and the seats that declared several shares and failed in one.
        """
        seats = list(claims)
        chip = self._variant.table.chip
        failed: list[int] = []
        strengths = [{seat: strength_of(claims[seat][at]) for seat in seats} for at in range(len(claims[seats[0]]))]
        if declared:
            strengths, failed = within_declarations(strengths, declared)
        shares = share_winners(strengths, seats)
        parts = []
        for at, chips in enumerate(divide_among_shares(amount, len(shares), chip)):
            share, winners = shares[at]
            if by_cards:
                by_suit = {seat: self.judges[share or 0].ranker.by_suit(by_cards[seat]) for seat in winners}
                winners.sort(key=by_suit.__getitem__, reverse=True)
            won = divide_among_winners(chips, len(winners), chip)
            parts.append(packed(Part, (share, chips, {seat: won[place] for place, seat in enumerate(winners)})))
        return parts, failed


def strength_of(claim: Claim | None) -> int:
    """How strong a claim is; 0 if there is none."""
    return claim.made.strength if claim else 0


def _ways(variant: Variant, judge: ShareJudge) -> list[tuple[ShareJudge, Collection[str] | None]]:
    """A judge for each of a share's alternatives, with the names of its boards; None for all."""
    ways = judge.share.ways(variant)
    return [(judge if way is judge.share else ShareJudge(variant, way), names) for way, names in ways]
