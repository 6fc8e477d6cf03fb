"""The checks of a showdown's shares."""

import re
from collections.abc import Collection, Sequence

from rulekit.rules import limits
from rulekit.rules.base import Rule
from rulekit.rules.deck import PACK
from rulekit.rules.report import Report, misspelt
from rulekit.rules.steps import DEALING
from rulekit.rules.variant import Variant
from rulekit.rules.words import closest, counted, listed, name_word, quoted
from rulekit.scoring.possible import short_hand_warning
from rulekit.scoring.qualifiers import fault_in_qualifier
from rulekit.scoring.shares import Share, choices, takes
from rulekit.steps.bet import Bet
from rulekit.steps.deal import Deal


def check_shares(variant: Variant, showdown: Rule, shares: Sequence[Share], report: Report) -> None:
    """Every share can be won, and can be judged in good time."""
    if crowded := next((share for share in shares if len(share.usings) > limits.SHARES), None):
        report.error(crowded.usings[limits.SHARES], f"a share may have at most {limits.SHARES} `<using>` elements")
        return
    if len(shares) > limits.SHARES:
        report.error(shares[limits.SHARES], f"a pot may have at most {limits.SHARES} shares")
        return
    boards_sound = report.sound(*DEALING) and report.sound("deal.board")
    judged = boards_sound and report.sound("ranking", "wild", "share", "using", "variant.*", "discard", *PACK)
    for share in shares:
        if share.board and share.board.casefold() not in variant.boards:
            if boards_sound and re.fullmatch(r"[0-9]+(\+|-[0-9]+)?", share.board):
                advice = f'for a number of cards write `board-cards="{share.board}"`'
                report.error(share, f"`board` names one of several boards; {advice}", "board")
            elif boards_sound:
                unknown_board(share, "board", share.board, variant.boards, report)
        elif _boards_are_known(variant, share, report) and judged:
            _check_share(variant, share, share if id(share) in report.nodes else showdown, report)
    if boards_sound and report.sound("share", "using"):
        _check_boards_used(variant, shares, report)
    if judged and any(bet.terms(variant).opener == "best-hand" for bet in variant.rules_of(Bet)):
        showing = max(out.up for out in variant.dealt)
        order = variant.hand_order(shares[0].ranking)
        _check_choices(choices(order, Share(), showing, 0), showdown, report)
    if not report.failed and (cause := too_slow(variant, variant.seats[-1])):
        report.warn(showdown, f"the largest tables are refused: {cause}")


def unknown_board(rule: Rule, attribute: str, name: str, known: Collection[str], report: Report) -> None:
    """Report that an attribute names none of the known boards."""
    message = f"unknown board {quoted(name)}"
    if known:
        report.unknown(rule, message, attribute, name, known)
    else:
        report.error(rule, f"{message}; nothing is dealt to a board", attribute)


def _boards_are_known(variant: Variant, share: Share, report: Report) -> bool:
    known = list(map(name_word, variant.boards))
    unknown = [(using, word) for using in share.usings for word in using.boards or () if word.casefold() not in known]
    for using, word in unknown if report.sound(*DEALING, "deal.board") else ():
        unknown_board(using, "boards", word, known, report)
    return not unknown


def _check_boards_used(variant: Variant, shares: Sequence[Share], report: Report) -> None:
    ways = [boards for share in shares for _, boards in share.ways(variant)]
    used = dict.fromkeys(name for boards in ways for name in boards or variant.boards)
    # A board may be there only to say what is wild.
    wild = [wild.board.casefold() for wild in variant.wilds if wild.board]
    firsts = {deal.board_name: deal for deal in reversed(variant.rules_of(Deal)) if deal.to == "board"}
    for name, deal in firsts.items():
        if name not in (*used, *wild):
            meant = closest(deal.board_name, used)
            advice = f"did you mean `{meant}`?" if meant else None
            advice = advice or f"deal to {listed(map(quoted, used))}, or add a `<share>` for it"
            message = f"no share uses the board {quoted(deal.board_name)}; {advice}"
            report.slipped(deal, message, "board", misspelt(deal.board_name, meant), warning=True)


def _check_share(variant: Variant, share: Share, where: Rule, report: Report) -> None:
    if cause := bad_qualifier(variant, share):
        report.error(where, cause, "qualifier")
        return
    for (way, boards), using in zip(share.ways(variant), share.usings or [where], strict=True):
        _check_way(variant, way, _on_boards(variant, boards), using, report)
    _check_choices(_choices(variant, share), where, report)
    size = variant.hand_order(share.ranking).size
    out = variant.dealt[-1]
    deals = variant.rules_of(Deal)
    most = {
        "up": out.up + sum(deal.up for deal in deals if deal.to == "board" or deal.if_short),
        "down": sum(deal.face_down for deal in deals) + (out.most - out.fewest) + out.most * _passes(variant),
    }
    if share.facing and most[share.facing] < size:
        message = f"a hand takes {counted(size, 'card')}, and at most {most[share.facing]} can be face {share.facing}"
        report.warn(where, f"nobody can win this share: {message}; use a ranking of a smaller `size`", "facing")


def _passes(variant: Variant) -> bool:
    return any(step.tag == "pass" for step in variant.steps)


def _on_boards(variant: Variant, boards: Sequence[str] | None) -> int:
    return sum(map(variant.dealt[-1].on_board, boards or variant.boards))


def _choices(variant: Variant, share: Share) -> int:
    order = variant.hand_order(share.ranking)
    most = variant.dealt[-1].most
    return sum(choices(order, way, most, _on_boards(variant, boards)) for way, boards in share.ways(variant))


def _check_way(variant: Variant, share: Share, board: int, where: Rule, report: Report) -> None:
    order = variant.hand_order(share.ranking)
    out = variant.dealt[-1]
    ways = takes(share, order.size, out.most, board)
    supply = f"a player has {counted(out.most, 'card')} and the board {board}"
    if not ways:
        at = None
        if share.board_cards and (share.board_cards.low > board or not share.hole_cards):
            at = "board-cards"
        elif share.hole_cards:
            at = "hole-cards"
        advice = "change `hole-cards`, `board-cards` or the deals" if at else "leave the players some cards"
        report.error(where, f"no hand can be formed: {supply}, and a hand takes at most {order.size}; {advice}", at)
    elif (size := sum(ways[0])) < order.size and share.highest_low_card:
        message = f"no hand can qualify: that takes {counted(order.size, 'card')}, and this share gets {size}"
        report.error(where, f"{message}; deal more, or use a ranking of that `size`", "qualifier")
    elif warning := short_hand_warning(order, size):
        report.warn(where, warning)


def bad_qualifier(variant: Variant, share: Share) -> str | None:
    """Why a share's qualifier names no hand of its ranking; None if it names one, or there is none."""
    if share.least_hand:
        return fault_in_qualifier(variant, share.least_hand, share.ranking)
    qualifier = share.highest_low_card
    order = variant.hand_order(share.ranking)
    if not qualifier:
        return None
    if not order.low:
        advice = 'give the least hand, as in `qualifier="pair 9"`, or write `ranking="ace-to-five"`'
        return f"{quoted(share.ranking)} is not a low ranking; {advice}"
    if qualifier not in order.order:
        return f"unknown rank {quoted(qualifier)}; the ranks are `{' '.join(order.order)}`"
    if order.order.index(qualifier) + 1 < order.size:
        return f"no hand can qualify: there are not {order.size} different ranks up to `{qualifier}`; raise it"
    return None


def _check_choices(count: int, where: Rule, report: Report) -> None:
    if count > limits.CHOICES:
        message = f"a hand could be picked in {count:,} ways, and at most {limits.CHOICES:,} are compared"
        report.error(where, f"{message}; deal fewer cards")


def too_slow(variant: Variant, seats: int) -> str | None:
    """Why a round with so many seats is refused, if it is. Any file that loads may be played with two."""
    each = variant.derived(_choices_per_seat)
    if seats <= 2 or seats * each <= limits.ROUND_CHOICES:
        return None
    return (
        f"with {seats} seats, a round could compare {seats * each:,} ways to pick a hand, and the most is"
        f" {limits.ROUND_CHOICES:,}; seat at most {max(2, limits.ROUND_CHOICES // each)}, or use fewer cards or shares"
    )


def _choices_per_seat(variant: Variant) -> int:
    shares = variant.rules_of(Share)
    count = sum(_choices(variant, share) for share in shares)
    for step, before in zip(variant.steps, variant.dealt, strict=False):
        if shares and isinstance(step, Bet) and step.terms(variant).opener == "best-hand":
            count += choices(variant.hand_order(shares[0].ranking), Share(), before.up, 0)
    return count
