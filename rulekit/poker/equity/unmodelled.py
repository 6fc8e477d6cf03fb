"""
Equity under a rule that the calculation does not model, such as a step from outside.

Nothing can be assumed of such a rule, so whole rounds are played on the engine, betting and all, with every player
passive. A hand's equity is estimated from the part of the pot that the engine pays it.
"""

from fractions import Fraction

from rulekit.core.events import Event
from rulekit.core.state import Round
from rulekit.core.step import Step
from rulekit.core.stream import Stream
from rulekit.errors import RulekitError
from rulekit.poker.equity.named_rounds import CardsToCome, RoundScript, play_at_random, unnamed_shoe
from rulekit.poker.equity.notes import card_room_notes, declaring_notes, reading_notes
from rulekit.poker.equity.question import EquityQuestion
from rulekit.poker.equity.result import Equity, Takings, from_takings, share_labels
from rulekit.poker.equity.slots import order_matters
from rulekit.rules.cards import UNKNOWN
from rulekit.steps.bet import Bet
from rulekit.steps.brag import Brag
from rulekit.steps.declare import Declare
from rulekit.steps.places import board_place
from rulekit.steps.stay import Stay

_USUAL_SAMPLES = 10_000


def equity_of_unmodelled_game(
    question: EquityQuestion, gap: str, *, samples: int | None, exact: bool, seed: int | str | None
) -> Equity:
    """An estimate from passive rounds. `gap` is the rule that is not modelled, and the options are `equity`'s."""
    if exact or any(hand.range for hand in question.hands):
        wanted = "no exact count" if exact else "no ranges"
        raise RulekitError(
            f"equity does not model {gap}, so it can only sample rounds of this game, and takes {wanted}"
        )
    stream = Stream(seed)
    count = samples or _USUAL_SAMPLES
    labels = share_labels(question)
    takings = [Takings() for _ in question.hands]
    for _ in range(count):
        events = _events_of_a_round(question, stream)
        wins = [event for event in events if event.kind == "win"]
        # A carry that gives no reason is of what the losers pay, which is no part of this pot.
        unclaimed = [event for event in events if event.kind == "carry" and event.text]
        pot = sum(event.amount or 0 for event in wins + unclaimed)
        if not pot:
            raise RulekitError(f"equity does not model {gap}, and a round of this game can end with no pot to win")
        for seat, taken in enumerate(takings):
            own_wins = [win for win in wins if win.seat == seat]
            taken.parts[Fraction(sum(win.amount or 0 for win in own_wins), pot)] += 1
            shares_won = {win.name or labels[0] for win in own_wins if win.cards}
            for share, label in enumerate(labels):
                if label in shares_won:
                    taken.shares[share] += 1
    return from_takings(question._replace(notes=_notes(question, gap)), takings, count, exact=False, path="engine")


def _notes(question: EquityQuestion, gap: str) -> tuple[str, ...]:
    variant = question.variant
    picked = "the first that are held" if order_matters(variant) else "picked at random"
    method = (
        f"Equity does not model {gap}, so rounds were played: each hand is first dealt the cards named. Everyone"
        f" then checks or calls, and any cards that must be picked are {picked}."
    )
    return (method, *reading_notes(variant), *declaring_notes(variant), *card_room_notes(variant))


def _events_of_a_round(question: EquityQuestion, stream: Stream) -> tuple[Event, ...]:
    stack = question.variant.table.stack
    # A pot this large is there even in a game with no forced bets, and its odd chips weigh nothing.
    state = Round(question.variant, unnamed_shoe(question, stream), (stack,) * len(question.hands), stack * 10**9)
    state.steps = tuple([step for step in state.steps if not _keeps_from_the_showdown(step)])
    play_at_random(state, _named_cards(question, stream), RoundScript())
    return state.history()


def _keeps_from_the_showdown(step: Step) -> bool:
    """Whether a step would have a passive player give up a share or the hand, or have the pot go unopened."""
    return isinstance(step, Declare | Stay | Brag) or (isinstance(step, Bet) and bool(step.opens_with))


def _named_cards(question: EquityQuestion, stream: Stream) -> CardsToCome:
    """The first cards of each hand and board, whichever step deals them."""
    named: CardsToCome = {}
    for seat, hand in enumerate(question.hands):
        if question.variant.derived(order_matters):
            cards = [slot.card for slot in hand.slots]
        else:
            # They are shuffled, since the order of typing must not decide which of them a passive player gives up.
            as_typed = [*hand.known, *[UNKNOWN] * hand.unknown]
            cards = stream.take(as_typed, len(as_typed))
        named[seat, None] = tuple(cards)
    for name, board in question.boards.items():
        named[board_place(name), None] = tuple(slot.card for slot in board.slots) or board.known
    return named
