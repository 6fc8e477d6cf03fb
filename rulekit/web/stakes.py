"""The few words about a game that are printed on its felt and on its button in the lobby."""

from collections.abc import Iterable

from rulekit.rules.numbers import Exact, chips_text, number_text, odds_text
from rulekit.rules.steps import StepRule
from rulekit.rules.variant import Variant
from rulekit.rules.words import counted
from rulekit.scoring.judge import Judge
from rulekit.scoring.pay_rows import shown_rows
from rulekit.scoring.qualifiers import qualifier_text
from rulekit.steps.ante import Ante
from rulekit.steps.bet import Bet
from rulekit.steps.blinds import Blinds
from rulekit.steps.brag import Brag
from rulekit.steps.dealer import Dealer
from rulekit.steps.insurance import Insurance
from rulekit.steps.opening import opening_ranking
from rulekit.steps.settle import Settle
from rulekit.steps.showdown import Showdown
from rulekit.steps.side_bet import SideBet
from rulekit.steps.wager import Wager


def stakes(variant: Variant) -> list[str]:
    """The forced bets and the limits, or the wagers and the dealer's rule, as short phrases."""
    words = [*_wagers(variant), *_dealers_rules(variant)]
    words += [f"Blinds {_list(blinds.amounts)}" for blinds in variant.rules_of(Blinds)]
    words += [f"Ante {_list(ante.amounts or [ante.amount or 0])}" for ante in variant.rules_of(Ante)]
    bets = [bet.terms(variant) for bet in variant.rules_of(Bet)]
    words += dict.fromkeys(f"Bring-in {chips_text(bet.bring_in)}" for bet in bets if bet.bring_in)
    if sizes := [bet.size or 0 for bet in bets if bet.limit == "fixed"]:
        words.append(f"Limit {_list(dict.fromkeys(sizes))}")
    for bet in bets:
        if bet.limit == "pot-limit":
            words.append("Pot limit")
        if bet.limit != "fixed" and bet.max_raise:
            words.append(f"Raises up to {chips_text(bet.max_raise)}")
        elif bet.limit == "no-limit":
            words.append("No limit")
    return list(dict.fromkeys([*words, *_brag_stakes(variant), *_caps(variant), *_other_prices(variant)]))


def odds(variant: Variant, step: StepRule) -> list[tuple[str, str]]:
    """What the bet that a step offers pays for, and at what odds."""
    if isinstance(step, Insurance):
        return [("dealer blackjack", odds_text(step.pays))]
    rows = shown_rows(step.rows) if isinstance(step, SideBet) else []
    return [(row.title(variant), odds_text(row.odds)) for row in rows]


def _wagers(variant: Variant) -> list[str]:
    def limits(wager: Wager) -> str:
        most = " or more" if wager.max is None else f" to {chips_text(wager.max)}"
        return chips_text(wager.min or variant.table.chip) + most

    wagers = variant.rules_of(Wager)
    words = []
    chosen = [wager for wager in wagers if not wager.times]
    alike = len(chosen) > 1 and len(set(map(limits, chosen))) == 1
    for wager in wagers:
        if wager.times:
            words.append(f"{wager.label} {number_text(wager.times)}× {wagers[0].label}")
        else:
            words.append(f"{'Bets' if alike else wager.name or wager.on or 'Bets'} {limits(wager)}")
        if wager.hands > 1:
            words.append(f"On each of {counted(wager.hands, 'hand')}")
    return words


def _dealers_rules(variant: Variant) -> list[str]:
    dealer = variant.rule_of(Dealer)
    points = variant.points
    words = []
    if dealer and points:
        total = number_text(dealer.stands_on)
        words.append(f"Dealer hits soft {total}" if dealer.hits_soft else f"Dealer stands on {total}")
    elif dealer and dealer.qualifies:
        words.append(f"Dealer qualifies with {dealer.least_hand(variant)}")
    settles = variant.rules_of(Settle)
    if settles and variant.has_target and variant.derived(Judge).has_dealer:
        # A row that may fit a blackjack pays it otherwise, and the pay table says how.
        rows = (row for settle in settles for row in settle.rows)
        if all(row.blackjack is False for row in rows):
            words.append(f"Blackjack pays {odds_text(settles[-1].blackjack_pays)}")
    return words


def _brag_stakes(variant: Variant) -> list[str]:
    words = []
    for brag in variant.rules_of(Brag):
        most = " or more" if brag.max_stake is None else f" to {chips_text(brag.max_stake)}"
        words.append(f"Stake {chips_text(brag.stake)}{most}")
        if brag.max_pot is not None:
            words.append(f"Pot up to {chips_text(brag.max_pot)}")
    return words


def _other_prices(variant: Variant) -> list[str]:
    """What else a player must know before putting chips in: openers, a straddle, what losers pay, and bounties."""
    words = []
    for bet in variant.rules_of(Bet):
        if bet.opens_with:
            words.append(f"Opens with {qualifier_text(variant, bet.opens_with, opening_ranking(variant))}")
    words += [f"Straddle {chips_text(blinds.straddle)}" for blinds in variant.rules_of(Blinds) if blinds.straddle]
    for showdown in variant.rules_of(Showdown):
        if showdown.losers_pay is not None:
            price = "the pot" if isinstance(showdown.losers_pay, str) else chips_text(showdown.losers_pay)
            most = "" if showdown.max_loss is None else f", up to {chips_text(showdown.max_loss)}"
            words.append(f"Losers pay {price}{most}")
        words += [f"{'-'.join(one.holding)} bounty {chips_text(one.amount)}" for one in showdown.bounties]
    return words


def _caps(variant: Variant) -> list[str]:
    rounds = variant.rules_of(Bet)
    caps = [bet.terms(variant).raises for bet in rounds]
    if None in caps or not caps:
        return ["Some rounds are capped"] if any(cap is not None for cap in caps) else []
    # Players count the big blind as the first bet.
    bets = {(cap or 0) + bet.follows_blinds(variant) for bet, cap in zip(rounds, caps, strict=True)}
    if len(bets) == 1 and len(set(caps)) > 1:
        return [f"Cap of {counted(bets.pop(), 'bet')}"]
    noun = "raise" if set(caps) == {1} else "raises"
    return [f"Cap of {'/'.join(map(str, dict.fromkeys(caps)))} {noun}"]


def _list(amounts: Iterable[Exact]) -> str:
    return "/".join(chips_text(amount) for amount in amounts if amount) or "0"
