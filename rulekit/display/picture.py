"""The table of a view, as lines of text."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from rulekit.display.bets import bets
from rulekit.display.cross import cross_of
from rulekit.display.hands import hand_text
from rulekit.display.notation import PlainNotation
from rulekit.display.parts import parts_seen
from rulekit.display.wilds import MARK, wild_parts
from rulekit.engine.view import HandView, View, known_state
from rulekit.engine.wilds import wild_now
from rulekit.rules.cards import UNKNOWN
from rulekit.rules.numbers import chips_text, magnitude
from rulekit.rules.words import listed
from rulekit.scoring.referee import Referee
from rulekit.steps.blinds import posts_of
from rulekit.steps.brag import STAKE, Brag
from rulekit.steps.declare import declarations
from rulekit.steps.places import BOARD, board_title
from rulekit.steps.second_run import FIRST_RUN, RUN_TWICE, second_board
from rulekit.steps.stakes import Stakes
from rulekit.steps.wager import Staking

_CELL = 6


class TableRow(NamedTuple):
    """One row of the table, such as a board or a hand."""

    to_act: bool
    """Whether it is the hand to act."""
    label: str
    """Whose it is, or what."""
    parts: list[str]
    """Its cards, and then what else is said of it."""


def picture(
    view: View, names: Sequence[str], notation: PlainNotation, width: int, *, lone_pot: bool = True, so_far: str = ""
) -> list[str]:
    """The `table_rows` as lines of text, with `>` at the hand to act."""
    rows = table_rows(view, names, notation, lone_pot=lone_pot, so_far=so_far)
    indent = max(len(row.label) for row in rows) + 1
    return [
        line
        for turn, label, parts in rows
        for line in _flowed(f"{'>' if turn else ' '} {label and label + ':':<{indent}} ", parts, notation, width)
    ]


def table_rows(
    view: View, names: Sequence[str], notation: PlainNotation, *, lone_pot: bool, so_far: str = ""
) -> list[TableRow]:
    """
    What is wild, the dealer, the boards, the pots and each seat.

    The whole pot has a row if `lone_pot`. In a game for a pot, the words `so_far` follow the viewer's own cards.
    """
    rows = []
    state = known_state(view)
    wild = view.wild
    if parts := wild_parts(view, names, notation):
        rows.append((False, f"Wild ({MARK})", parts))
    if view.dealer and view.dealer.layout:
        in_parts = _set_hand(view, None, notation, wild)
        rows.append(
            (False, "Dealer", in_parts or [_hand(view.dealer, notation, wild, _made(view, view.dealer, None, 0))])
        )
    rows += [(False, label, [line]) for label, line in _cross(view, notation)]
    crossed = {cell.board for cell in view.variant.derived(cross_of)}
    for board in (board for board in view.boards if board.layout and board.name not in crossed):
        rows.append((False, _board_label(view, board.name), [_hand(_whole_run(view, board), notation, wild)]))
    rows += [(False, label, [text]) for label, text in _pots(view, lone_pot)]
    for number, seat in enumerate(view.seats):
        for at, hand in enumerate(seat.hands):
            label = names[number] + (f" hand {at + 1}" if len(seat.hands) > 1 else "")
            cards = _hand(hand, notation, wild_now(state, number), _made(view, hand, number, at, so_far))
            in_parts = [] if hand.folded else _set_hand(view, number, notation, wild)
            parts = [*(in_parts or [cards]), *_unseen(view, number), _declared(view, number), *_chips(view, number, at)]
            rows.append(((number, at) == (view.to_act, view.hand), label, list(filter(None, parts))))
    return [TableRow(*row) for row in rows]


def _flowed(start: str, parts: Sequence[str], notation: PlainNotation, width: int) -> list[str]:
    """A row in one line or, if that is too long, with its chips under its cards, and those in as many as they need."""
    whole = start + " | ".join(parts)
    indent = " " * notation.width(start)
    if notation.width(whole) < width:
        return [whole]
    lines: list[str] = []
    for pieces, gap in ((parts[0].split("  "), "  "), (parts[1:], " | ")):
        for at, piece in enumerate(pieces):
            if at and notation.width(lines[-1] + gap + piece) < width:
                lines[-1] += gap + piece
            else:
                lines.append((indent if lines else start) + piece)
    return lines


def _board_label(view: View, name: str) -> str:
    title = board_title(view.variant, name)
    if backs_boards(view):
        title += " hand"
    elif name == BOARD and RUN_TWICE in known_state(view).notes:
        title = FIRST_RUN
    return title[:1].upper() + title[1:]


def _whole_run(view: View, board: HandView) -> HandView:
    """A board. That of a second run gets the earlier cards too, which it shares with the first."""
    for first in view.boards if RUN_TWICE in known_state(view).notes else ():
        if second_board(first.name) == board.name:
            shared = len(first.layout) - len(board.layout)
            return board._replace(
                cards=first.cards[:shared] + board.cards,
                layout=first.layout[:shared] + board.layout,
                face_down=first.face_down[:shared] + board.face_down,
            )
    return board


def _pots(view: View, lone_pot: bool) -> Iterator[tuple[str, str]]:
    """The label and the text of the whole pot and its parts, of brag's stake, and of a pot that is carried."""
    state = known_state(view)
    notes = []
    if state.carried:
        notes.append(f"{chips_text(state.carried)} carried over")
    if live := view.pot - sum(pot.amount for pot in view.pots):
        notes.append(f"including bets of {chips_text(live)}")
    if view.pot and lone_pot:
        yield "Pot", chips_text(view.pot) + (f" ({', '.join(notes)})" if notes else "")
    if len(view.pots) > 1:
        for number, pot in enumerate(view.pots):
            yield f"Side pot {number}" if number else "Main pot", chips_text(pot.amount)
    if not view.over and isinstance(state.step, Brag):
        yield "Stake", chips_text(state.notes[STAKE])
    if view.carried:
        yield "Next pot", chips_text(view.carried)


def _unseen(view: View, seat: int) -> Iterator[str]:
    """Words for a hand that its owner has not seen, or has not shown."""
    if not view.variant.for_pot or not any(view.seats[seat].hands[0].face_down):
        return
    hand = known_state(view).hand(seat)
    outward = hand.outward_places()
    if hand.is_blind:
        yield "blind"
    if outward:
        yield "facing outward" if len(outward) == len(hand.cards) else f"{len(outward)} facing outward"
    if any(event[:2] == ("muck", seat) for event in view.events):
        yield "mucked"


def backs_boards(view: View) -> bool:
    """Whether the players bet on boards, as at baccarat."""
    return any(bet.on for bet in view.variant.rules_of(Staking))


def _made(view: View, hand: HandView, seat: int | None, number: int, so_far: str = "") -> str:
    """What a hand makes, unless it is a single card, which speaks for itself."""
    cards = len(hand.layout) + sum(len(board.layout) for board in view.boards)
    if cards <= 1 or hand.folded:
        return ""
    if view.variant.for_pot:
        return so_far if seat == view.seat else ""
    return hand_text(view, seat, number)


def _cards(hand: HandView, notation: PlainNotation, wild: Collection[str]) -> list[str]:
    # Brackets tell a player which of the cards that they know are face down, where that is not plain.
    mixed = len(set(hand.face_down)) > 1 or hand.hidden
    return [
        ("[{}]" if down and mixed and card != UNKNOWN else "{}").format(notation.card(card) + MARK * card.among(wild))
        for card, down in zip(hand.layout, hand.face_down, strict=True)
    ]


def _hand(hand: HandView, notation: PlainNotation, wild: Collection[str], made: str = "") -> str:
    notes = [made] if made else []
    if hand.total is not None:
        total = notation.total(hand.total)
        if hand.soft and not hand.blackjack:
            total = f"soft {total}"
        notes = [f"showing {total}" if hand.hidden else total]
    marks = {"blackjack": hand.blackjack, "bust": hand.bust, "surrendered": hand.surrendered, "folded": hand.folded}
    notes += [mark for mark, holds in marks.items() if holds]
    parts = _cards(hand, notation, wild)
    if notes:
        parts.append(f"({', '.join(notes)})")
    return "  ".join(parts)


def _set_hand(view: View, seat: int | None, notation: PlainNotation, wild: Collection[str]) -> list[str]:
    """Each part of a hand that has been set, with what it makes and how it fared; none for any other hand."""
    texts = []
    for part in parts_seen(view, seat):
        cards = " ".join(notation.card(card) + (MARK if card.among(wild) else "") for card in part.cards)
        fared = f", {part.result}s" if part.result else ""
        texts.append(f"{part.label} {cards} ({part.makes}{fared})")
    return texts


def _cross(view: View, notation: PlainNotation) -> list[tuple[str, str]]:
    """The label and the line of each row of a cross of boards, with a dot for each card that is still to come."""
    cells = view.variant.derived(cross_of)
    dealt = {board.name: _cards(board, notation, view.wild) for board in view.boards} if cells else {}
    texts = {(cell.row, cell.column): next(iter(dealt[cell.board][cell.card :]), ".") for cell in cells}
    width = max(_CELL, max(map(notation.width, texts.values()), default=0) + 2)
    rows = []
    for row in sorted({row for row, _ in texts}):
        line = [texts.get((row, column), "") for column in range(max(at for on, at in texts if on == row) + 1)]
        padded = "".join(text + " " * (width - notation.width(text)) for text in line)
        rows.append(("Cross" * (len(line) > 1 and all(line)), padded.rstrip()))
    return rows


def _declared(view: View, seat: int) -> str:
    shares = () if view.seats[seat].out else declarations(known_state(view)).get(seat, ())
    names = [view.variant.derived(Referee).names[share] for share in shares]
    return f"declared {listed(names, 'and')}" if names else ""


def _chips(view: View, number: int, hand: int) -> Iterator[str]:
    seat = view.seats[number]
    for_pot = view.variant.for_pot
    if seat.out and (for_pot or not seat.hands[hand].layout):
        yield "out"
    if not view.over and not for_pot:
        yield _stakes(view, number, hand)
    elif not view.over and seat.bet:
        yield f"bet {chips_text(seat.bet)}"
    if hand == 0:
        yield f"chips {chips_text(seat.stack)}" if seat.stack or view.over else "all in"
        if for_pot and number == len(view.seats) - 1:
            yield "dead button" if posts_of(known_state(view)).dead_button else "button"
        if view.over and not for_pot and (net := view.payoffs[number]):
            yield f"{'won' if net > 0 else 'lost'} {chips_text(magnitude(net))}"


def _stakes(view: View, seat: int, hand: int) -> str:
    """The bets on a hand, by name. Those that lie on no hand go with the first."""
    named = view.variant.derived(Stakes).told
    parts = []
    for bet in bets(view, seat):
        if (bet.hand or 0) == hand:
            name = bet.name if named or bet.hand is None else "bet"
            free = f" ({chips_text(bet.free)} free)" if bet.free else ""
            parts.append(f"{name} {chips_text(bet.amount)}{free}")
    return ", ".join(parts)
