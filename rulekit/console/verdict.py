"""A settled showdown as lines of text."""

from collections.abc import Iterator, Sequence

from rulekit.console.columns import columns
from rulekit.judging.judged import JudgedShowdown, PotWon
from rulekit.rules.numbers import Exact, chips_text
from rulekit.rules.variant import Variant
from rulekit.rules.words import listed
from rulekit.steps.places import BOARD
from rulekit.steps.second_run import SECOND_RUN
from rulekit.steps.up_cards import ranks_words


def verdict_lines(variant: Variant, verdict: JudgedShowdown) -> Iterator[str]:
    """The hands, each pot with its shares and winners, what each hand takes in all, and what was assumed."""
    yield variant.title
    for name, cards in verdict.boards.items():
        yield f"{_board_title(name)}: {' '.join(cards) or 'no cards'}"
    if verdict.wild or any(wild.follows for wild in variant.wilds):
        yield f"Made wild in play: {ranks_words(verdict.wild)}"
    yield ""
    rows = [("Hand", "Cards", "Paid", "Wins", "Makes")]
    for number, (hand, won) in enumerate(zip(verdict.hands, verdict.won, strict=True), 1):
        text = f"{hand.text} ({ranks_words(hand.wild)} wild)" if hand.wild else hand.text
        rows.append((str(number), " ".join(hand.cards), chips_text(hand.paid), chips_text(won), text))
    yield from columns(rows, left=(0, 1, 4))
    for number, pot in enumerate(verdict.pots):
        first_title = "Main pot" if len(verdict.pots) > 1 else "Pot"
        title = f"Side pot {number}" if number else first_title
        yield ""
        yield f"{title}: {chips_text(pot.amount)}, for {_hands(pot.hands)}"
        yield from (f"  {line}" for line in _pot_lines(pot))
    if verdict.payments or verdict.carried:
        yield ""
        yield from _payment_lines(verdict)
    if verdict.notes:
        yield ""
        yield from verdict.notes


def _board_title(name: str) -> str:
    return name.capitalize() if name == BOARD or name.startswith(SECOND_RUN) else f"Board {name}"


def _payment_lines(verdict: JudgedShowdown) -> Iterator[str]:
    bounties = [payment for payment in verdict.payments if payment.to is not None]
    for payment in verdict.payments:
        if payment.to is None:
            yield f"Hand {payment.hand + 1} pays {chips_text(payment.amount)} to the next pot."
    if bounties:
        _, each, winner = bounties[0]
        total = chips_text(each * len(bounties))
        yield f"Hand {(winner or 0) + 1} collects {total} in bounties, {chips_text(each)} from each other hand."
    if verdict.carried:
        yield f"Carried to the next round: {chips_text(verdict.carried)}"


def _pot_lines(pot: PotWon) -> Iterator[str]:
    for place in pot.left_out:
        yield f"Hand {place + 1} does not win or tie all that it declared, and is left out."
    for share in pot.shares:
        name = ", ".join(filter(None, [share.run, share.name]))
        if name:
            yield f"{name[0].upper()}{name[1:]}: {chips_text(share.amount)}{_odd(share.odd)}"
        if len(pot.hands) > 1 and not share.wins[0].best:
            yield "No hand is left in any share, so they divide it."
        for win in share.wins:
            how = f": {win.best.text} ({' '.join(win.best.cards)})" if win.best else ""
            how = ", which no other hand contests" if len(pot.hands) == 1 else how
            indent = "  " if name else ""
            yield f"{indent}Hand {win.hand + 1} takes {chips_text(win.amount)}{_odd(win.odd)}{how}"
    if pot.carried:
        cause = "Nobody qualifies" if pot.hands else "Nobody stays"
        yield f"{cause}, so {chips_text(pot.carried)} is carried."


def _hands(places: Sequence[int]) -> str:
    if not places:
        return "no hand"
    noun = "hands" if len(places) > 1 else "hand"
    return f"{noun} {listed([str(place + 1) for place in places], 'and')}"


def _odd(chips: Exact) -> str:
    if not chips:
        return ""
    return ", with the odd chip" if chips == 1 else f", with the odd {chips_text(chips)}"
