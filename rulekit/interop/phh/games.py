"""The eleven games of PHH: each is a shipped variant file, played at the stakes that a history gives."""

from collections.abc import Hashable
from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

from rulekit.errors import RulekitError
from rulekit.format.catalog import shipped
from rulekit.format.load import load
from rulekit.rules.betting import Betting
from rulekit.rules.numbers import Exact, Range
from rulekit.rules.steps import StepRule
from rulekit.rules.variant import TableRules, Variant
from rulekit.scoring.shares import share_judges
from rulekit.steps.ante import Ante
from rulekit.steps.bet import Bet
from rulekit.steps.blinds import Blinds, Posts
from rulekit.steps.deal import Deal
from rulekit.steps.draw import Draw
from rulekit.steps.showdown import Showdown

FILES = {
    "FT": "limit-holdem",
    "NT": "holdem",
    "NS": "short-deck",
    "PO": "omaha",
    "FO/8": "omaha-hi-lo",
    "F7S": "seven-card-stud",
    "F7S/8": "seven-card-stud-hi-lo",
    "FR": "razz",
    "N2L1D": "deuce-to-seven-single-draw",
    "F2L3D": "deuce-to-seven-triple-draw",
    "FB": "badugi",
}
"""The shipped file of each PHH variant code."""

_RECORDED = (Ante, Blinds, Deal, Bet, Draw, Showdown)


class Terms(NamedTuple):
    """What a history says about its table."""

    code: str
    """The PHH variant code."""
    antes: tuple[Exact, ...]
    """One for each seat, reversed with two seats."""
    live_antes: bool
    """Whether a short stack wins only as much of each ante as it paid."""
    blinds: tuple[Exact, ...]
    """Listed like the antes. A negative one is posted by a player who has just sat down."""
    bring_in: Exact
    """The bring-in, or 0."""
    small_bet: Exact
    """The size of the early betting rounds."""
    big_bet: Exact
    """The size of the later ones."""
    chip: Exact
    """The unit in which bets are made and pots divided."""


@cache
def shipped_rules(code: str) -> Variant:
    """The shipped file of a variant code, as it stands."""
    return load(shipped()[FILES[code]])


@cache
def size_fields(code: str) -> tuple[str, ...]:
    """The fields, other than `antes`, in which a history of this variant gives its stakes."""
    rules = shipped_rules(code)
    first = _bets(rules)[0]
    sizes = ("small_bet", "big_bet") if first.limit == "fixed" else ("min_bet",)
    return ("bring_in" if first.bring_in else "blinds_or_straddles", *sizes)


@lru_cache(maxsize=256)
def rules_for(terms: Terms, common_cards: int = 0) -> Variant:
    """
    The shipped rules with a history's seats and stakes, and with no cap on raises.

    @param terms The seats and stakes.
    @param common_cards In stud, how many of the last deals are one card for all, because the deck runs out.
    @return The rules. Raises `RulekitError` if the deck is too small for the seats.
    """
    rules = shipped_rules(terms.code)
    seats = len(terms.antes)
    deals = rules.rules_of(Deal)
    most = (len(rules.deck.cards) - _dealt(rules, "board")) // deals[0].each
    if seats > most:
        raise RulekitError(f"the deck of {terms.code} can deal to {most} players at most, not {seats}")
    steps: list[StepRule] = []
    if any(terms.antes):
        live = terms.live_antes and len(set(terms.antes)) == 1
        steps.append(Ante(amount=terms.antes[0]) if live else Ante(amounts=terms.antes))
    if any(terms.blinds):
        steps.append(Blinds(amounts=tuple(max(blind, -blind) for blind in terms.blinds)))
    small = _bets(rules)[0].size
    shared = deals[1:][-common_cards:] if common_cards else ()
    for step in rules.steps:
        if isinstance(step, Bet):
            bet = step.terms(rules)
            size = terms.small_bet if bet.size == small else terms.big_bet
            steps.append(replace(bet, size=size, raises=None, bring_in=terms.bring_in if bet.bring_in else None))
        elif isinstance(step, Deal):
            # The history says whether a card was shared, since some rooms shuffle the folded cards back instead.
            deal = replace(step, if_short=None)
            steps.append(replace(deal, to="board", down=0, up=1) if any(step is one for one in shared) else deal)
        elif not isinstance(step, Ante | Blinds):
            steps.append(step)
    table = TableRules(seats=Range(seats, seats), chip=terms.chip)
    return replace(rules, table=table, betting=Betting(), play=replace(rules.play, steps=tuple(steps)))


def terms_of(variant: Variant, seats: int, posts: Posts, straddler: int | None) -> Terms:
    """
    The PHH game that a round is, judged by its rules. Raises `RulekitError` if it is none of them.

    @param variant The rules.
    @param seats How many were dealt in.
    @param posts How the round's blinds differ from the usual ones.
    @param straddler The seat that chose to straddle, if one did.
    @return The game, with the round's seats and stakes.
    """
    refusal = f"PHH cannot express {variant.title}"
    bets = _bets(variant, seats + 1 if posts.dead_small else seats)
    ante = variant.rule_of(Ante)
    if not variant.for_pot:
        raise RulekitError(f"{refusal}: it records only poker for a pot, and this game is played against the house")
    if other := next((step for step in variant.steps if not isinstance(step, _RECORDED)), None):
        raise RulekitError(f"{refusal}: it has no way to record `<{other.tag}>`")
    if not bets:
        raise RulekitError(f"{refusal}: it records only poker with betting rounds")
    if any(deal.blind or deal.outward for deal in variant.rules_of(Deal)):
        raise RulekitError(f"{refusal}: it has no way to record cards that their owner has not seen")
    if any(bet.opens_with for bet in bets):
        raise RulekitError(f"{refusal}: none of its games asks for a hand to open with")
    antes, blinds = _forced_by_seat(variant, seats, posts, straddler)
    stakes = Terms(
        code="",
        antes=antes,
        live_antes=bool(ante and not ante.dead and not ante.amounts and not posts.owe_small),
        blinds=blinds,
        bring_in=bets[0].bring_in or 0,
        small_bet=bets[0].size or 0,
        big_bet=bets[-1].size or 0,
        chip=variant.table.chip,
    )
    own = variant.derived(_essence)
    nearest: list[str] = []
    for code in FILES:
        theirs = shipped_rules(code).derived(_essence)
        differences = [part for part in own if own[part] != theirs[part]]
        if not differences:
            return stakes._replace(code=code)
        if "deals and draws" not in differences and (not nearest or len(differences) < len(nearest) - 1):
            nearest = [code, *differences]
    if nearest:
        raise RulekitError(
            f"{refusal}: it differs from the nearest game, {nearest[0]}, in its {' and '.join(nearest[1:])}"
        )
    raise RulekitError(f"{refusal}: its deals and draws are those of none of {', '.join(FILES)}")


def _forced_by_seat(
    variant: Variant, seats: int, posts: Posts, straddler: int | None
) -> tuple[tuple[Exact, ...], tuple[Exact, ...]]:
    """A round's antes and blinds as PHH lists them. A small blind that is made up is dead money, and so an ante."""

    def by_seat(amounts: tuple[Exact, ...]) -> list[Exact]:
        paid = amounts[1:] if posts.dead_small else amounts
        return list((paid + (0,) * seats)[:seats])

    antes = by_seat(())
    if ante := variant.rule_of(Ante):
        antes = by_seat(ante.amounts) if ante.amounts else [ante.amount or 0] * seats
    blinds = by_seat(())
    if step := variant.rule_of(Blinds):
        blinds = by_seat(step.amounts)
        for seat in posts.owe_small:
            antes[seat] += step.amounts[0]
        for seat in posts.owe_big:
            blinds[seat] = max(blinds[seat], step.big) if blinds[seat] else -step.big
        if straddler is not None:
            blinds[straddler] = step.straddle
    return tuple(antes), tuple(blinds)


def _bets(variant: Variant, seats: int | None = None) -> list[Bet]:
    return [bet.terms(variant, seats) for bet in variant.rules_of(Bet)]


def _dealt(variant: Variant, to: str) -> int:
    return sum(deal.each for deal in variant.rules_of(Deal) if deal.to == to)


def _essence(variant: Variant) -> dict[str, Hashable]:
    # All that a variant code fixes. Names, burns, caps on raises, seats, amounts and `if-short` are left out.
    deck = variant.deck
    bets = _bets(variant)
    hole = _dealt(variant, "players")
    board = _dealt(variant, "board")
    order: list[Hashable] = []
    forced = []
    for step in variant.steps:
        if isinstance(step, Ante | Blinds):
            forced.append(step.tag if "bet" not in order else "late")
        elif isinstance(step, Deal):
            order.append((step.to, step.down, step.up))
        elif isinstance(step, Draw):
            order.append((step.min, hole if step.max is None else min(step.max, hole), step.price))
        else:
            order.append(step.tag)
    first = bets[0]
    last = bets[-1]
    # Fixed limit has a small bet for two rounds and then a big one. Other limits have one size.
    sizes = [first.size if at < 2 or first.limit != "fixed" else last.size for at in range(len(bets))]
    limits = [
        (
            bet.limit,
            bet.size == size,
            bet.min_raise,
            bet.max_raise,
            bet.opener,
            bet.opener_ties == "suit",
            bool(bet.bring_in),
        )
        for bet, size in zip(bets, sizes, strict=True)
    ]
    odd_forced = "late" in forced or len(set(forced)) < len(forced) or bool(first.bring_in and "blinds" in forced)
    shares = []
    for judge in variant.derived(share_judges) if variant.rule_of(Showdown) else ():
        ranking = judge.ranker.order
        possible = tuple(category for category in ranking.categories if category != "five-of-a-kind")
        rules = judge.share.qualifier, judge.share.suit, judge.share.facing, judge.share.usings
        shares.append((replace(ranking, categories=possible), rules, tuple(judge.takes(hole, board))))
    return {
        "deals and draws": (tuple(order), len(variant.boards)),
        "deck": (deck.cards, deck.copies, deck.penetration),
        "wild cards": bool(variant.wilds),
        "triggers": bool(variant.triggers),
        "betting": (tuple(limits), odd_forced),
        "showdown": (tuple(shares), *(step.odd_chips for step in variant.rules_of(Showdown))),
    }
