"""The steps, actions and pay tables of a game against a dealer, in words."""

from rulekit.format.report import counted, listed
from rulekit.format.wording import cards_text, range_text, titled
from rulekit.format.wording.possible import compares, pays_blackjack
from rulekit.rules.conditions import Conditional, Pay
from rulekit.rules.dealer_steps import Dealer, Insurance, Move, Peek, Settle, SideBet, Split, Stake, Turn, Wager
from rulekit.rules.numbers import Exact, number_text, odds_text
from rulekit.rules.steps import Step
from rulekit.rules.variant import Variant

_FLAGS = {
    "soft": ("the hand is soft", "the hand is hard"),
    "pair": ("the cards are of one rank", "the cards are not of one rank"),
    "suited": ("the cards are of one suit", "the cards are not of one suit"),
    "same_color": ("the cards are of one colour", "the cards are not of one colour"),
    "blackjack": ("the hand is a blackjack", "the hand is not a blackjack"),
    "after_split": ("the hand came from a split", "the hand did not come from a split"),
    "doubled": ("the hand was doubled", "the hand was not doubled"),
}


def dealer_step_lines(variant: Variant, step: Step) -> list[str]:
    """What one step does."""
    match step:
        case Wager():
            return [f"Each player wagers {_stakes(variant, step)}."]
        case SideBet():
            return [f"Each player may place a side bet of {_stakes(variant, step)}."]
        case Insurance():
            offer = "Under an up card that has several worths and could make a blackjack, insurance is offered"
            return [f"{offer} for half the wager. It pays {odds_text(step.pays)} if the dealer has a blackjack."]
        case Peek():
            return ["The dealer checks for a blackjack, which ends the round."]
        case Turn():
            actions = listed(dict.fromkeys(move.tag for move in step.moves))
            return [f"Each hand but a blackjack plays until it stands, busts or reaches the target. It may {actions}."]
        case Dealer():
            return [_dealer_text(variant, step)]
        case Settle():
            return _settle_lines(variant, step)
    raise NotImplementedError(step.tag)


def pay_sections(variant: Variant) -> list[tuple[str, list[str]]]:
    """The heading and the lines of the turn's actions and of each pay table."""
    sections = [("Actions", [_move_text(variant, move) for move in turn.moves]) for turn in variant.steps_of(Turn)]
    for settle in variant.steps_of(Settle):
        if settle.rows:
            rows = [_row_text(variant, row) for row in settle.rows]
            sections.append(("Pay table", ["For a hand that is not bust, the first row that matches applies.", *rows]))
    for bet in variant.steps_of(SideBet):
        cards = "the player's first two cards" + " and the dealer's up card" * bet.with_dealer_up
        ranking = f", by the ranking {bet.ranking}" * any(row.category for row in bet.rows)
        opening = f"It is judged on {cards}{ranking}. The first row that matches applies; with none, it loses."
        heading = f"Side bet: {bet.name}" if bet.name else "Side bet"
        sections.append((heading, [opening, *(_row_text(variant, row) for row in bet.rows)]))
    return sections


def _stakes(variant: Variant, stake: Stake) -> str:
    least = number_text(stake.min or variant.table.chip)
    if stake.max is None:
        return f"{least} or more"
    return least if number_text(stake.max) == least else f"{least} to {number_text(stake.max)}"


def _dealer_text(variant: Variant, dealer: Dealer) -> str:
    total = number_text(dealer.stands_on)
    text = f"The dealer shows all cards and draws below {total}"
    if dealer.hits_soft or (variant.points and any(len(value.worth) > 1 for value in variant.points.values)):
        text += f", and {'also draws' if dealer.hits_soft else 'stands'} on a soft {total}"
    return text + (f", but stops at {counted(dealer.max_cards, 'card')}." if dealer.max_cards else ".")


def _settle_lines(variant: Variant, settle: Settle) -> list[str]:
    takes = "A dealer blackjack takes every stake from the hands that it beats."
    if settle.dealer_blackjack_takes == "wager":
        takes = (
            "From the hands that it beats, a dealer blackjack takes only the first wager, which rides on the player's"
            " first hand. Bust hands have lost already, and every other stake comes back."
        )
    if not compares(settle):
        return ["A bust has lost. Every other hand goes by the pay table.", takes]
    ties = "push" if settle.ties == "push" else f"go to the {settle.ties}"
    opening = "The pay table comes next. Only where no row applies, the" if settle.rows else "The"
    pays = f" and pays {odds_text(settle.blackjack_pays)}" * pays_blackjack(variant, settle)
    return [
        f"A bust has lost. {opening} higher total, or a dealer bust, wins 1:1; ties {ties};"
        f" and a blackjack beats any other total{pays}.",
        takes,
    ]


def _move_text(variant: Variant, move: Move) -> str:
    limits = _conditions(variant, move)
    if isinstance(move, Split):
        text = f"Split: make two hands of two cards of equal worth, up to {counted(move.hands, 'hand')}"
        after = " Each gets one card, and may then only stand or split again." * move.one_card
    else:
        after, text = (
            "",
            {
                "hit": "Hit: take a card",
                "stand": "Stand: take no more cards",
                "double": "Double: double the stake and take one card",
                "surrender": "Surrender: give up the hand for half its stake",
            }[move.tag],
        )
    if move.tag == "double" and move.count is None and not move.doubled:
        limits.insert(0, "the hand has 2 cards")
    if move.tag == "surrender" and not move.doubled:
        limits += ["the hand has not drawn"] * (move.count is None)
        limits += [_FLAGS["after_split"][1]] * (move.after_split is None)
    if move.name:
        text = text.replace(":", f" ({move.name}):", 1)
    return text + (f", if {listed(limits, 'and')}." if limits else ".") + after


def _row_text(variant: Variant, row: Pay) -> str:
    facts = _conditions(variant, row)
    if row.dealer_total:
        facts.append(f"the dealer's total is {range_text(row.dealer_total)}")
    if row.dealer_count:
        facts.append(f"the dealer has {range_text(row.dealer_count)} cards")
    if row.dealer_blackjack is not None:
        facts.append(f"the dealer has {'a' if row.dealer_blackjack else 'no'} blackjack")
    when = f"if {listed(facts, 'and')}" if facts else "in every other case"
    return titled(row, f"{_payout(row.odds)} {when}.")


def _payout(odds: Exact) -> str:
    return f"Pays {odds_text(odds)}" if odds > 0 else "Loses" if odds else "Pushes"


def _conditions(variant: Variant, rule: Conditional) -> list[str]:
    facts = []
    for name, wanted in rule.conditions.items():
        match name:
            case "total":
                facts.append(f"the total is {range_text(wanted)}")
            case "count":
                facts.append(f"the hand has {range_text(wanted)} card{'s' * (wanted.high != 1)}")
            case "holding":
                facts.append(f"the cards are {cards_text(wanted)}")
            case "suit":
                suit = variant.deck.suit(wanted)
                facts.append(f"the cards are all {suit.name if suit and suit.name else f'of the suit {wanted}'}")
            case "category":
                facts.append(f"the cards make {listed(category.replace('-', ' ') for category in wanted)}")
            case "dealer_up":
                facts.append(f"the dealer shows {cards_text(wanted, 'or')}")
            case _:
                facts.append(_FLAGS[name][not wanted])
    return facts
