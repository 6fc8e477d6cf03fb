"""A hand as a player would describe it: what it has made, and what it is drawing to."""

from collections import Counter

from rulekit.bots.poker.keeping import Keeper
from rulekit.bots.poker.position import PotPosition
from rulekit.rules.cards import Card
from rulekit.rules.words import counted, listed
from rulekit.scoring.hand_names import hand_phrase, rank_word
from rulekit.scoring.patterns import Pattern
from rulekit.scoring.referee import Claim, Common, Held, Referee
from rulekit.steps.deal import Deal
from rulekit.steps.draw import Draw

_DRAWN_TO = {"flush": "flush", "straight-flush": "flush", "straight": "straight"}
# Fewer outs than a gutshot's make no draw worth naming.
_FEWEST_OUTS = 3


def hand_in_words(position: PotPosition) -> str:
    """Such as `top pair (kings)` or `ace high and a flush draw (9 outs)`. Before there is a hand, it is the cards."""
    referee = position.view.variant.derived(Referee)
    hand = position.seen(position.seat)
    common = position.common
    if not any(board.cards for board in common.boards.values()) and position.view.variant.boards:
        return " ".join(hand.cards)
    parts = []
    for share, name in enumerate(referee.names):
        words = _for_one_share(position, share, hand, common)
        if len(referee.names) == 1:
            return words or f"{' '.join(hand.cards)}, which does not qualify"
        parts.append(f"{words or 'nothing'} for {name}")
    return listed(parts, "and")


def is_drawing(position: PotPosition) -> bool:
    """Whether a hand has a draw that a player would name: to a straight, to a flush, or to a low."""
    referee = position.view.variant.derived(Referee)
    hand = position.seen(position.seat)
    common = position.common
    for share, judge in enumerate(referee.judges):
        if judge.ranker.order.low or _draw(position, share, hand, common, referee.claim(share, hand, common)):
            return True
    return False


def kept_in_words(position: PotPosition, kept: tuple[Card, ...]) -> str:
    """What some cards that are kept at a draw are, such as `a pair of kings`; nothing if they have no plain name."""
    judges = position.view.variant.derived(Referee).judges
    if len(judges) > 1 or not kept or position.boards:
        return ""
    ranker = judges[0].with_wild(position.common.wild).ranker
    order = ranker.order
    made = ranker.best(kept)
    if len(kept) >= order.size or (made.category != "high-card" and not order.low):
        return hand_phrase(order, made)
    if order.low:
        return "your lowest cards that do not match"
    heights = sorted(map(ranker.height, kept))
    if len(kept) > 2 and len({card.suit for card in kept}) == 1 and "flush" in order.categories:
        return "a draw to a flush"
    if len(kept) > 2 and heights[-1] - heights[0] < order.size and "straight" in order.categories:
        return "a draw to a straight"
    return "your high cards, as you have no pair" if ranker.best(position.hole).category == "high-card" else ""


def _for_one_share(position: PotPosition, share: int, hand: Held, common: Common) -> str:
    """The words for one share; nothing if the hand neither qualifies nor draws to it."""
    variant = position.view.variant
    referee = variant.derived(Referee)
    judge = referee.judges[share]
    order = judge.ranker.order
    claim = referee.claim(share, hand, common)
    if order.low and any(isinstance(later.step, Draw) for later in position.coming):
        ordered, keep = Keeper(judge.ranker, variant.deck).sort(hand.cards, last=False)
        if keep < order.size:
            kept = "-".join(card.rank for card in reversed(ordered[:keep]))
            return f"a {order.size - keep}-card draw to {kept}" if keep else "no card worth keeping"
    made = ""
    if claim:
        made = _with_a_board(claim) or _phrase(claim)
    draw = _draw(position, share, hand, common, claim) if _cards_will_come(position) else ""
    return f"{made} with {draw}" if made and draw else made or draw


def _phrase(claim: Claim) -> str:
    order = claim.judge.ranker.order
    if order.low and len(claim.made.ranks) < order.size and claim.made.category == "pair":
        unpaired = sorted(set(claim.made.ranks), reverse=True)
        return f"only {'-'.join(order.order[rank] for rank in unpaired)}, as a card is paired"
    if order.low and claim.made.category == "high-card":
        ranks = "-".join(order.order[rank] for rank in claim.made.ranks)
        if order.distinct:
            return f"a {len(claim.made.ranks)}-card hand ({ranks})"
        return ranks if len(claim.made.ranks) < order.size else f"{hand_phrase(order, claim.made)} ({ranks})"
    return hand_phrase(order, claim.made)


def _with_a_board(claim: Claim) -> str:
    """A player's name for a high hand of pairs or less that is made with a board; nothing for any other."""
    ranker = claim.judge.ranker
    order = ranker.order
    has_wild_card = any(card in ranker.wild for card in (*claim.hole, *claim.board))
    is_pairs_or_less = claim.made.category in ("high-card", "pair", "two-pair")
    if order.low or has_wild_card or len(claim.board) < 3 or not claim.hole or not is_pairs_or_less:
        return ""
    on_board = Counter(card.rank for card in claim.board)
    pairs = [order.order[rank] for rank in _paired_ranks(claim.made)]
    own = [rank for rank in pairs if on_board[rank] < 2]
    paired = " on a paired board" if len(pairs) > len(own) else ""
    if not own:
        return f"{rank_word(max(claim.hole, key=ranker.height).rank)} high{paired}"
    if len(own) > 1:
        return ""
    (rank,) = own
    above = sum(order.order.index(other) > order.order.index(rank) for other in on_board)
    names = rank_word(rank, plural=True)
    if rank in on_board:
        place = {0: "top pair", 1: "second pair"}.get(above, "a low pair")
        return f"{place} ({names}){paired}"
    return f"pocket {names} under {counted(above, 'overcard')}{paired}" if above else f"an overpair ({names}){paired}"


def _paired_ranks(made: Pattern) -> list[int]:
    return [rank for rank, cards in Counter(made.ranks).items() if cards > 1]


def _cards_will_come(position: PotPosition) -> bool:
    to_hand = any(isinstance(later.step, Deal | Draw) for later in position.coming)
    return to_hand or any(position.board_needs.values())


def _draw(position: PotPosition, share: int, hand: Held, common: Common, claim: Claim | None) -> str:
    """The straight, flush or qualifying low that one more card would make, with its outs; nothing if there is none."""
    referee = position.view.variant.derived(Referee)
    judge = referee.judges[share]
    is_low = judge.ranker.order.low
    if claim and (is_low or claim.made.category not in ("high-card", "pair", "two-pair", "three-of-a-kind")):
        return ""
    wild = claim.judge.ranker.wild if claim else judge.ranker.wild
    outs: Counter[str] = Counter()
    for card in position.unseen:
        if card not in wild and (better := _with_another(position, share, hand, common, card)):
            kind = "low" if is_low else _DRAWN_TO.get(better.made.category)
            if kind and _uses_own_cards(better):
                outs[kind] += 1
    if outs.total() < _FEWEST_OUTS:
        return ""
    return f"a {listed(sorted(outs), 'and')} draw ({outs.total()} outs)"


def _with_another(position: PotPosition, share: int, hand: Held, common: Common, card: Card) -> Claim | None:
    """The hand's claim if a card came to the share's next board, or else to the hand."""
    referee = position.view.variant.derived(Referee)
    own_board = referee.judges[share].share.board
    growing = [name for name, needs in position.board_needs.items() if needs]
    if not growing:
        return referee.claim(share, Held((*hand.cards, card), hand.down), common)
    name = own_board.casefold() if own_board else growing[0]
    boards = {**common.boards, name: Held((*common.boards[name].cards, card))}
    return referee.claim(share, hand, Common(boards, common.wild))


def _uses_own_cards(claim: Claim) -> bool:
    board_alone = claim.judge.pattern((), claim.board) if claim.board else None
    return board_alone is None or board_alone.category != claim.made.category
