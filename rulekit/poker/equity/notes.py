"""The notes of a result, which say what was assumed about the cards and about the players' choices."""

from rulekit.judging.typed import facing_matters
from rulekit.poker.equity.slots import forces_a_draw, may_be_final, order_matters, triggers_deal
from rulekit.rules.variant import Variant
from rulekit.rules.words import cards_text, counted, listed
from rulekit.scoring.referee import Referee
from rulekit.steps.bet import Bet
from rulekit.steps.buy import Buy
from rulekit.steps.deal import Deal
from rulekit.steps.declare import Declare
from rulekit.steps.discard import Discard
from rulekit.steps.draw import Draw
from rulekit.steps.expose import Expose
from rulekit.steps.passing import Pass
from rulekit.steps.pay_or_fold import PayOrFold
from rulekit.steps.showdown import Showdown
from rulekit.steps.stay import Stay

BY_EQUITY = "A percentage takes the hands in the order of their estimated equity against one random hand."
"""The note of a question with a percentage in it."""


def shared_note(count: int) -> str:
    """The note of a question in which each hand gets so many cards fewer, because the deck is short."""
    return f"The deck runs short, so each hand gets {counted(count, 'card')} fewer, and shares what is on the board."


def reading_notes(variant: Variant) -> list[str]:
    """How the cards were read, and which are wild."""
    notes = []
    if order_matters(variant):
        notes.append("Each hand's cards are read in the order dealt. Those in square brackets are face down.")
    if triggers_deal(variant):
        notes.append(
            "A card that an up card earns is written straight after that deal. An up ?? may earn one at random."
        )
    for wild in variant.moving_wilds:
        if wild.follows:
            notes.append(
                f"The rank dealt face up next after the last up {cards_text(wild.follows, 'or')}"
                " is wild. Cards go round the hands in the order given, and dead cards are passed over."
            )
        elif wild.lowest:
            notes.append("The lowest down card is found at the showdown, so a card to come can change what is wild.")
    return notes


def choice_notes(variant: Variant, dealt: int, kept: int, *, cards_move: bool, undecided: bool) -> list[str]:
    """
    What the players are taken to choose.

    @param variant The rules.
    @param dealt How many cards a player is dealt.
    @param kept How many of them are left at the showdown.
    @param cards_move Whether the engine plays the steps that move cards.
    @param undecided Whether a hand has more cards than it keeps.
    @return The notes.
    """
    notes = []
    if any(isinstance(step, Draw) for step in variant.steps):
        notes.append("Each hand keeps the cards named and is filled once at random; nobody draws again.")
    if cards_move and _ways_to_give_up_cards(variant):
        notes.append(_keeping_note(variant, dealt, kept))
    elif variant.rule_of(Pass):
        note = f"A hand of {counted(kept, 'card')} is final, as is a range, so the passing is over."
        if undecided:
            note += f" Any other holds {dealt}, and keeps whichever turn out best."
        notes.append(note)
    elif undecided:
        notes.append(
            "A hand that has yet to discard keeps whichever cards turn out best, which flatters it."
            f" Name only the {kept} kept to fix the choice."
        )
    if variant.rule_of(Expose) and facing_matters(variant):
        notes.append("A player who must turn cards up takes the first that are held face down.")
    if variant.rule_of(Buy):
        notes.append(f"Only a hand written with more than {dealt} cards has bought; ?? is a card not yet seen.")
    if any(isinstance(step, Draw) and not step.min for trigger in variant.triggers for step in trigger.steps):
        notes.append("Nobody takes a draw that an up card offers.")
    if variant.rule_of(PayOrFold):
        notes.append("Everyone who must pay or fold pays. The price is left out of the figures.")
    return notes + declaring_notes(variant) + card_room_notes(variant)


def card_room_notes(variant: Variant) -> list[str]:
    """What is assumed of the rules that decide whether there is a showdown, and what is paid beside its pot."""
    notes = []
    if variant.rule_of(Stay):
        notes.append("Everyone stays.")
    if any(bet.opens_with for bet in variant.rules_of(Bet)):
        notes.append("The pot has been opened. A hand that is dealt at random need not be good enough to open it.")
    if any(deal.blind or deal.outward for deal in variant.rules_of(Deal)):
        notes.append("A card counts whether or not its owner has seen it. Write ?? for one that you do not know.")
    for showdown in variant.rules_of(Showdown):
        if showdown.losers_pay is not None:
            notes.append("What a loser pays to the next pot is left out of the figures.")
        if showdown.runs == 2:
            notes.append("The board is run once. A second run would change no hand's equity, only its other chances.")
        if showdown.bounties:
            notes.append("Bounties are left out of the figures.")
    return notes


def declaring_notes(variant: Variant) -> list[str]:
    """What the players are taken to declare, in a game where they do."""
    if not variant.rule_of(Declare):
        return []
    return ["The cards speak: each hand contests every share, as if everyone declared with all the cards in view."]


def _ways_to_give_up_cards(variant: Variant) -> list[str]:
    """The verbs for what a player may be forced to do with some cards."""
    forced = {"pass": variant.rule_of(Pass), "discard": variant.rule_of(Discard), "draw": forces_a_draw(variant)}
    return [verb for verb, applies in forced.items() if applies]


def _keeping_note(variant: Variant, dealt: int, kept: int) -> str:
    note = f"A player who must {listed(_ways_to_give_up_cards(variant))} keeps the cards that make the best hand"
    note += " as they stand"
    share_names = variant.derived(Referee).names
    if len(share_names) > 1:
        note += f", for {share_names[0]}"
    note += ", with no thought for what they may become."
    if variant.rule_of(Pass):
        note += " The hands sit in the order given, each on the left of the one before."
    if kept < dealt and may_be_final(variant):
        note += f" Write a hand of {counted(kept, 'card')} for one that is final."
    return note
