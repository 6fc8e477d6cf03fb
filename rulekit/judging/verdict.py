"""Settling one showdown from its hands, its board and what each player paid."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain

from rulekit.engine.carried_pot import may_carry
from rulekit.errors import CardError, RulekitError
from rulekit.judging.judged import JudgedHand, JudgedShowdown, PotWon, ShareWon, Win
from rulekit.judging.payments import bounty_payments, losers_payments
from rulekit.judging.ranking import common_cards, read_ranks, share_number
from rulekit.judging.two_runs import read_second_run, tables_by_run
from rulekit.judging.typed import (
    Boards,
    TypedCards,
    board_as_dealt,
    cards_typed,
    check_in_deck,
    facing_matters,
    read_boards,
    read_hand,
)
from rulekit.rules.cards import Card
from rulekit.rules.numbers import Exact, number_text, whole
from rulekit.rules.variant import Variant
from rulekit.rules.words import counted
from rulekit.scoring.pots import Pot, divide_among_shares, form_pots
from rulekit.scoring.referee import Part, Referee
from rulekit.scoring.wilds import wild_for_one
from rulekit.steps.ante import Ante
from rulekit.steps.bet import Bet
from rulekit.steps.brag import Brag
from rulekit.steps.declare import Declare
from rulekit.steps.showdown import Showdown
from rulekit.steps.showing import Claims
from rulekit.steps.stay import Stay

USUAL_CHIPS = 100
"""How many chips each player is taken to have paid, unless that is given."""

_DEAD_MONEY = "Leave a price or a dead ante out of --paid, and give their total as --dead-money."
_FOLDED = re.compile(r"(?i)^(fold(ed|s)?|muck(ed|s)?)\b:? ?|^-$")


def judge(
    variant: Variant,
    hands: Sequence[str],
    board: Boards = None,
    paid: Sequence[Exact] | None = None,
    declared: Sequence[str] | None = None,
    wild: str | None = None,
    dead_money: Exact = 0,
    second_run: Boards = None,
) -> JudgedShowdown:
    """
    Settle a showdown as the engine would. Raises `RulekitError` for one that cannot be read, or cannot have happened.

    @param variant The rules of a game for a pot.
    @param hands Each player's cards, from the left of the button. One that starts with `fold` is out.
    @param board The board.
    @param paid What each player put in; or one amount for all.
    @param declared The shares that each declared, in a game that asks.
    @param wild The ranks that are wild by following another card, in place of those that the hands' order gives.
    @param dead_money Chips beyond those paid that go whole to the main pot, such as the price of staying in.
    @param second_run The cards that were dealt again, if the board was run twice.
    @return The verdict.
    """
    showdown = variant.rule_of(Showdown)
    if not showdown:
        raise RulekitError(f"{variant.title} is played against a dealer, so it has no showdown for a pot")
    if not 2 <= len(hands) <= variant.seats[-1]:
        raise RulekitError(f"give from 2 to {variant.seats[-1]} hands, not {len(hands)}")
    texts = list(map(cards_typed, hands))
    boards = read_boards(variant, board)
    again = read_second_run(variant, showdown, second_run, boards)
    dealt = [read_hand(variant, _FOLDED.sub("", text), f"hand {at}") for at, text in enumerate(texts, 1)]
    live = [at for at, text in enumerate(texts) if not _FOLDED.match(text)]
    check_in_deck(variant.deck, chain(*(one.held.cards for one in dealt), *boards.values(), *again.values()))
    if not live and not (variant.rule_of(Stay) and showdown.unclaimed == "carry"):
        raise RulekitError("every hand has folded; at least one must be still in")
    chips = _paid(variant, paid, dead_money, len(texts), live)
    choices = _declared(variant, declared, len(texts), live)
    notes = _check_hands(variant, dealt, live, boards) + _assumed(variant, texts, paid, declared, wild)
    notes += _about_the_chips(variant, chips, dead_money)
    common = common_cards(variant, boards, read_ranks(variant, wild), _up_cards(variant, dealt, boards) * (not wild))
    referee = variant.derived(Referee)
    runs = {
        run: {at: referee.claims(dealt[at].held, table) for at in live}
        for run, table in tables_by_run(variant, common, again).items()
    }
    cards = [one.held.cards for one in dealt]
    formed = _pots(variant, chips, live, dead_money)
    pots = [_pot_won(variant, showdown, pot, runs, choices, cards) for pot in formed]
    payments = losers_payments(showdown, formed, [pot.winners for pot in pots])
    payments += bounty_payments(showdown, cards, pots[0].winners)
    if payments:
        notes.append("Every stack is taken to cover its payment. A player with fewer chips pays only those.")
    if any(payment.to is not None for payment in payments):
        notes.append("A bounty is paid by everyone who was dealt in, so write fold for each player who is out.")
    players = []
    for at, (held, _) in enumerate(dealt):
        text = _makes(referee, runs, at, choices) if at in live else "folded"
        own = tuple([rank for rank, _ in wild_for_one(variant, held.down) if at in live])
        players.append(JudgedHand(held.cards, at not in live, chips[at], text, own))
    return JudgedShowdown(players, boards | again, tuple(dict(common.wild)), pots, notes, payments)


def _pots(variant: Variant, chips: list[Exact], live: list[int], dead_money: Exact) -> list[Pot]:
    if not live or _only_brags(variant):
        return [Pot(whole(sum(chips) + dead_money), tuple(live))]
    return form_pots(chips, live, dead_money)


def _pot_won(
    variant: Variant,
    showdown: Showdown,
    pot: Pot,
    runs: dict[str, Claims],
    declared: dict[int, set[int]],
    cards: Sequence[Sequence[Card]],
) -> PotWon:
    if not pot.seats:
        return PotWon(pot.amount, (), [], [], pot.amount)
    if len(pot.seats) == 1:
        uncontested = ShareWon("", pot.amount, 0, [Win(pot.seats[0], pot.amount, 0, None)])
        return PotWon(pot.amount, pot.seats, [uncontested], [])
    referee = variant.derived(Referee)
    by_cards = {at: cards[at] for at in pot.seats} if showdown.odd_chips == "suit" else None
    amounts = divide_among_shares(pot.amount, len(runs), variant.table.chip)
    shares = []
    left_out = set[int]()
    carried: Exact = 0
    for amount, (run, claims) in zip(amounts, runs.items(), strict=True):
        parts, failed = referee.divide(amount, {at: claims[at] for at in pot.seats}, declared, by_cards)
        left_out.update(failed)
        if parts[0].share is None and showdown.unclaimed == "carry":
            carried = whole(carried + amount)
        else:
            shares += [_share(referee, part, parts[-1].amount, claims, run) for part in parts]
    return PotWon(pot.amount, pot.seats, shares, sorted(left_out), carried)


def _share(referee: Referee, part: Part, least: Exact, claims: Claims, run: str) -> ShareWon:
    wins = []
    for at, amount in part.won.items():
        claim = None if part.share is None else claims[at][part.share]
        wins.append(Win(at, amount, whole(amount - min(part.won.values())), claim and claim.best()))
    name = "" if part.share is None or len(referee.names) == 1 else referee.names[part.share]
    return ShareWon(name, part.amount, whole(part.amount - least), wins, run)


def _makes(referee: Referee, runs: dict[str, Claims], place: int, declared: dict[int, set[int]]) -> str:
    """What a hand makes on each run, in words."""
    texts = []
    for run, claims in runs.items():
        words = referee.words(claims[place], declared.get(place)) or "no qualifying hand"
        texts.append(f"{run}: {words}" if run else words)
    return "; ".join(texts)


def _about_the_chips(variant: Variant, chips: list[Exact], dead_money: Exact) -> list[str]:
    notes = []
    if len(set(chips)) > 1 and _only_brags(variant):
        notes.append(
            "These bets are not matched, so they make one pot. A player who ran out of chips plays only for the pot"
            " as it then stood: judge that part by itself."
        )
    elif len(set(chips)) > 1 and not dead_money and _has_dead_money(variant):
        notes.append(f"All that was paid is taken for live bets. {_DEAD_MONEY}")
    if not dead_money and may_carry(variant):
        notes.append("No pot is taken to have been carried in; --dead-money gives one.")
    return notes


def _only_brags(variant: Variant) -> bool:
    """Whether all the betting is brag's, in which nobody matches a bet."""
    return bool(variant.rule_of(Brag)) and not variant.rule_of(Bet)


def _has_dead_money(variant: Variant) -> bool:
    priced = any(getattr(rule, "price", None) for rule in variant.walk())
    return priced or bool(variant.rule_of(Brag)) or any(ante.dead or ante.amounts for ante in variant.rules_of(Ante))


def _paid(variant: Variant, paid: Sequence[Exact] | None, dead: Exact, count: int, live: list[int]) -> list[Exact]:
    chips = list(paid or [whole(USUAL_CHIPS * variant.table.chip)])
    chips *= count if len(chips) == 1 else 1
    if len(chips) != count:
        raise RulekitError(f"{count} hands need {count} amounts paid, or one for all, not {len(chips)}")
    if min(*chips, dead) < 0 or not (any(chips) or dead):
        raise RulekitError("no amount paid may be below 0, and one must be above it")
    if live and not _only_brags(variant) and max(chips) > (most := max(chips[at] for at in live)):
        message = f"a hand that folded cannot have paid more than the {number_text(most)} of any still in"
        raise RulekitError(f"{message}. {_DEAD_MONEY}" if _has_dead_money(variant) else message)
    return chips


def _declared(variant: Variant, declared: Sequence[str] | None, count: int, live: list[int]) -> dict[int, set[int]]:
    if declared is None:
        return {}
    if not variant.rule_of(Declare):
        raise RulekitError(f"nobody declares in {variant.title}; the cards speak")
    if len(declared) not in (count, len(live)):
        raise RulekitError(
            f"{counted(len(live), 'hand')} must each declare, with commas between them, not {len(declared)}"
        )
    found = {}
    for at, text in zip(range(count) if len(declared) == count else live, declared, strict=True):
        if at in live and text.strip().casefold() in ("both", "all"):
            found[at] = set(range(len(variant.derived(Referee).names)))
        elif at in live:
            found[at] = _shares_named(variant, text)
    return found


def _shares_named(variant: Variant, text: str) -> set[int]:
    """The shares of a text. A name may have spaces in it, so the longest that fits is tried first."""
    with suppress(RulekitError):
        return {share_number(variant, text)}
    words = re.findall(r"[^\s+/&]+", text) or [""]
    found = set[int]()
    longest = max(len(name.split()) for name in variant.derived(Referee).names)
    while words:
        for length in range(longest, 0, -1):
            with suppress(RulekitError):
                found.add(share_number(variant, " ".join(words[:length])))
                break
        else:
            if not found or words[0].casefold() != "and":
                share_number(variant, words[0])
        del words[:length]
    return found


def _check_hands(
    variant: Variant, dealt: Sequence[TypedCards], live: list[int], boards: dict[str, tuple[Card, ...]]
) -> list[str]:
    """Refuse a hand with more cards than the game gives, and note those with fewer."""
    end = variant.dealt[-1]
    notes = []
    shared = sum(map(len, boards.values())) - end.on_board()
    for at, (held, _) in enumerate(dealt):
        most = end.most - max(0, shared) if at in live else max(out.most for out in variant.dealt)
        if (count := len(held.cards)) > most:
            why = f" beside the {counted(shared, 'shared card')}" if shared > 0 and at in live else ""
            raise CardError(f"hand {at + 1}: {count} cards are named, and a player ends with at most {most}{why}")
        if at in live and not count:
            raise CardError(f"hand {at + 1}: no cards are named; write fold for a player who is out")
        if at in live and count < end.fewest - max(0, shared):
            notes.append(f"Hand {at + 1} has {counted(count, 'card')} of {end.fewest}, and is judged as it stands.")
    if shared < 0:
        notes.append(f"The board lacks {counted(-shared, 'card')}, and the hands are judged as they stand.")
    return notes


def _assumed(
    variant: Variant, texts: list[str], paid: Sequence[Exact] | None, declared: Sequence[str] | None, wild: str | None
) -> list[str]:
    notes = []
    if not paid:
        notes.append(
            f"Each player is taken to have paid {number_text(USUAL_CHIPS * variant.table.chip)}; --paid says otherwise."
        )
    if facing_matters(variant) and not all("[" in text or _FOLDED.match(text) for text in texts):
        notes.append("Each hand is read in the order dealt. To say which cards were down, write them as [As Kd].")
    if not wild and any(rule.follows for rule in variant.wilds):
        notes.append("The rank that follows is worked out from the up cards given, folded ones too; --wild names it.")
    if declared is None and variant.rule_of(Declare):
        notes.append("Nothing was declared, so every hand contests every share; --declare says otherwise.")
    return notes


def _up_cards(variant: Variant, hands: Sequence[TypedCards], boards: dict[str, tuple[Card, ...]]) -> list[Card]:
    """Every card that came face up, in order."""
    every = [*hands, *(board_as_dealt(variant, name, cards) for name, cards in boards.items())]
    return [card for *_, card in sorted((when, at, card) for at, one in enumerate(every) for when, card in one.up)]
