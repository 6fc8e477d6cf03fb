"""How good one seat's cards are, in any game for a pot. The same cards always get the same answer."""

from collections import Counter
from collections.abc import Callable
from functools import cached_property, lru_cache, partial
from itertools import islice
from random import Random

from benchmarks.league.keeping import best_choice, least_useful
from benchmarks.league.showdowns import Holding, Layout, layout_of, pot_parts, showdowns, with_later_deals
from benchmarks.league.starting_hands import StartingHands, first_bet, percentile
from rulekit import Variant, View
from rulekit.engine.view import known_state
from rulekit.rules.cards import UNKNOWN, Card
from rulekit.steps.draw import Draw

_SAMPLES = 24
# Plans tell good hands apart more finely than bad ones, so those get more samples.
_GOOD = 0.7
_SAMPLES_IF_GOOD = 72
_DRAWING_HANDS = 200


class Reading:
    """One seat's hand against the others that are still in. It takes no notice of how they have bet."""

    def __init__(self, variant: Variant, place: int, layout: Layout, gone: tuple[Card, ...]) -> None:
        """
        Read a hand.

        @param place Where the round is among the variant's steps.
        @param layout The cards as they lie, with the seat's own hand first.
        @param gone The cards that the seat has seen leave play.
        """
        self._variant = variant
        self._place = place
        self._layout = layout
        self._gone = gone
        self._choices: dict[tuple[range, bool], tuple[Card, ...]] = {}

    @cached_property
    def rank(self) -> float:
        """
        Where the hand stands, from 0 to 1.

        In the first betting round, and before a draw, that is among all the hands that it could be. Otherwise it is the
        chance that it is the best at the table as the cards lie.
        """
        variant = self._variant
        if draw := _next_draw(variant, self._place):
            worth = _worth_after(draw, variant, self._at_showdown, self._unseen)
            return percentile(variant.derived(_drawing_hands), worth) ** (1 + self._draws_made)
        hand = self._layout.hands[0]
        if self._place <= first_bet(variant) and not hand.more_down:
            return variant.derived(StartingHands).rank(hand.down + hand.up)
        return self._part_of_pot(self._layout)

    @cached_property
    def chance(self) -> float:
        """The part of the pot that it takes from random hands, once all the cards are dealt."""
        if _next_draw(self._variant, self._place):
            return (0.2 + 0.6 * self.rank) ** (len(self._layout.hands) - 1)
        return self._part_of_pot(self._at_showdown)

    @cached_property
    def share_chances(self) -> list[float]:
        """For each share, the chance of winning or tying it against random hands."""
        deals = list(islice(showdowns(self._variant, self._at_showdown, self._unseen, self._rng()), _SAMPLES))
        shares = range(len(deals[0][0]))
        return [sum(0 < deal[0][at] == max(hand[at] for hand in deal) for deal in deals) / _SAMPLES for at in shares]

    @cached_property
    def weakest_first(self) -> list[Card]:
        """Its cards, in the order in which it would miss them least."""
        return least_useful(self._variant, self._layout, 0)

    def cards_to_give_up(self, counts: range, replaced: bool) -> tuple[Card, ...]:
        """The best cards to discard or pass, given how many may go and whether new ones come for them."""
        if (counts, replaced) not in self._choices:
            choice = best_choice(self._variant, self._at_showdown, self._unseen, counts, replaced)
            self._choices[counts, replaced] = choice.cards
        return self._choices[counts, replaced]

    @cached_property
    def _at_showdown(self) -> Layout:
        return with_later_deals(self._layout, self._variant, self._place)

    @cached_property
    def _unseen(self) -> list[Card]:
        holdings = [*self._layout.hands, *(board for _, board in self._layout.boards)]
        seen = Counter([card for holding in holdings for card in holding.down + holding.up])
        deck = self._variant.deck
        in_play = Counter(deck.cards) - seen
        # Discards come back when the deck runs out.
        unseen = in_play - Counter(self._gone)
        if unseen.total() < self._at_showdown.unknown:
            unseen = in_play
        return list(unseen.elements()) or list(deck.pack)

    @property
    def _draws_made(self) -> int:
        return sum(step.tag in ("draw", "pass") for step in self._variant.steps[: self._place])

    def _rng(self) -> Random:
        return Random(repr(self._layout))

    def _part_of_pot(self, layout: Layout) -> float:
        deals = showdowns(self._variant, layout, self._unseen, self._rng())
        parts = [pot_parts(deal)[0] for deal in islice(deals, _SAMPLES)]
        if sum(parts) > _GOOD * _SAMPLES:
            parts += [pot_parts(deal)[0] for deal in islice(deals, _SAMPLES_IF_GOOD - _SAMPLES)]
        # After each draw the others hold better than random cards: about the best of one more hand.
        return (sum(parts) / len(parts)) ** (1 + self._draws_made)


def reading_of(view: View) -> Reading:
    """The reading of a view's own hand. Views that show the same cards share one."""
    state = known_state(view)
    others = [seat for seat in state.live if seat != view.seat]
    layout = layout_of(state, [view.seat, *others])
    gone = [
        card for event in view.events if event.kind in ("fold", "discard") for card in event.cards if card != UNKNOWN
    ]
    return view.variant.derived(_readings)(view.step, layout, tuple(gone))


def _readings(variant: Variant) -> Callable[[int, Layout, tuple[Card, ...]], Reading]:
    return lru_cache(maxsize=512)(partial(Reading, variant))


def _next_draw(variant: Variant, place: int) -> Draw | None:
    return next((step for step in variant.steps[place + 1 :] if isinstance(step, Draw)), None)


def _worth_after(draw: Draw, variant: Variant, layout: Layout, unseen: list[Card]) -> float:
    hand = layout.hands[0]
    held = len(hand.down + hand.up)
    most = held if draw.max is None else min(held, draw.max)
    return best_choice(variant, layout, unseen, range(min(draw.min, most), most + 1), replaced=True).worth


def _drawing_hands(variant: Variant) -> list[float]:
    """What some random hands are worth after the game's first draw, in order."""
    rng = Random(0)
    draw = _next_draw(variant, -1)
    assert draw
    place = variant.steps.index(draw)
    held = variant.dealt[place].fewest
    deck = list(variant.deck.cards or variant.deck.pack)
    boards = with_later_deals(Layout(()), variant, -1).boards
    worths = []
    for _ in range(_DRAWING_HANDS):
        rng.shuffle(deck)
        hands = with_later_deals(Layout((Holding(tuple(deck[:held])),)), variant, place).hands
        worths.append(_worth_after(draw, variant, Layout(hands, boards), deck[held:]))
    return sorted(worths)
