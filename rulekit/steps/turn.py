"""The `<turn>` step."""

from collections.abc import Sequence
from functools import partial
from typing import Any, Final, cast

from rulekit.core.actions import ActionKind, Option
from rulekit.core.next import DONE, END_ROUND, Ask, Next
from rulekit.core.state import Round
from rulekit.core.step import Step
from rulekit.core.zones import Zone
from rulekit.rules.base import children, rule_class
from rulekit.rules.compiling import cached
from rulekit.rules.numbers import Exact, whole
from rulekit.rules.report import Report
from rulekit.rules.steps import DEALING, Dealt, StepRule
from rulekit.rules.variant import Variant
from rulekit.rules.words import listed
from rulekit.scoring.conditions import Conditional, rankings_read
from rulekit.scoring.scorer import Scorer
from rulekit.scoring.sight import Scoring
from rulekit.steps.hands import (
    DISCARDS,
    FOLDED,
    ORIGIN,
    RESTING,
    SETTLED,
    SURRENDERED,
    contest,
    first_two,
    leave_if_done,
    parts_with_cards,
)
from rulekit.steps.moves import Effect, Move, Raise
from rulekit.steps.offers import Offers
from rulekit.steps.places import REPLACED
from rulekit.steps.registry import kinds_of, register
from rulekit.steps.search import HandSearch, is_searchable
from rulekit.steps.stakes import ADDED, FREE, Staked, Stakes, Way, first_wager, main_stake

_MOVES = cast(list[type[Move]], kinds_of(Move))
_PASSIVE = ("stand", "check", "fold")
_ALWAYS_OPEN = ("hit", "raise", *_PASSIVE)
_MOST_SIZES: Final = 10
_PASSED_OVER: Final = "passed over at"
_BUST: Final = "bust"
_FIRST_EVENT: Final = "first event of the turn"


@register
@rule_class
class Turn(Conditional, Staked):
    """
    Each hand acts. Only the actions listed are allowed, and a hand that fails the turn's conditions is passed over.

    A raise, check, fold or surrender ends a hand's turn. In a game of points, a hand acts until it stands, busts or
    reaches the target, and a blackjack does not act. A soft hand at the target may play on if a pay row asks for a
    number of cards. A turn may also come before the peek, for an early surrender, or before the players' cards, for a
    raise.
    """

    tag = "turn"
    family = "dealer"
    why_before = "the players act before the dealer shows or draws"
    actions = tuple(
        ActionKind(move.tag, "amount" if move is Raise else "none", move.tag in _PASSIVE) for move in _MOVES
    )
    lines = {move.tag: move.line for move in _MOVES if move.line}
    moves: tuple[Move, ...] = children(Move, (), needed=True)
    """The actions allowed."""

    def begin(self, state: Round) -> Next:
        state.notes[_FIRST_EVENT] = len(state.events)
        for seat in state.live if self.asked else ():
            for hand in state.seats[seat].hands:
                if not self.is_met(contest(state, hand).facts):
                    hand.marks = {**hand.marks, _PASSED_OVER: (state.place, state.passes)}
        return self._from(0, 0, state)

    def options(self, state: Round, seat: int) -> tuple[Option, ...]:
        return state.variant.derived(self._offers).of(state, seat, _hand_in_play(state)).options

    def act(self, state: Round, seat: int, option: Option, value: Any) -> Next:
        number = _hand_in_play(state)
        player = state.seats[seat]
        hand = player.hands[number]
        effect = (
            self._effects.get(option.name)
            or state.variant.derived(self._offers).of(state, seat, number).moves[option.name].effect
        )
        if effect.replaces:
            return self._replace(state, seat, number, effect)
        if paid := value or option.cost:
            player.stack = whole(player.stack - paid)
        if value:
            hand.back(state.variant.derived(Stakes).key(option.label), value)
            state.log(option.name, seat, value, hand=number, name=option.label, text=f"on {option.label}", adds=True)
        else:
            state.log(option.name, seat, paid, hand=number, text=FREE if effect.free else "")
        if effect.splits:
            state.show(hand)
            if not number and not state.variant.derived(parts_with_cards):
                state.notes[f"split by {seat}"] = first_two(state, seat)
        player.hands[number : number + 1] = _changed(hand, effect)
        if effect.gives_up and (FOLDED in hand.marks or state.variant.derived(self._is_followed)):
            leave_if_done(state, seat)
        then = self._finished if effect.ends else self._from
        return (
            state.deal(seat, effect.cards, 0, partial(then, seat, number), number)
            if effect.cards
            else then(seat, number, state)
        )

    def _replace(self, state: Round, seat: int, number: int, effect: Effect) -> Next:
        """Put a hand's cards face up out of play, and deal it as many, which face the same way as the old ones did."""
        hand = state.seats[seat].hands[number]
        cards, down = hand.remove(hand.cards)
        state.zone(REPLACED).add(cards)
        state.log("replace", seat, cards=cards, hand=number)
        hand.marks = {**hand.marks, **dict.fromkeys(effect.marks, True), DISCARDS: cards}
        return state.deal(seat, len(cards), down, partial(self._from, seat, number), number)

    def _offers(self, variant: Variant) -> Offers:
        return Offers(variant, self.moves)

    def _is_followed(self, variant: Variant) -> bool:
        """Whether the seats that are still in after it get or choose more."""
        later = self._later_steps(variant)
        return any(step.tag in ("deal", "turn", "draw", "discard", "repeat") for step in later)

    @cached
    def _effects(self) -> dict[str, Effect]:
        """The effect of each action that has the same one on every hand."""
        effects = {move.tag: {other.effect for other in self.moves if other.tag == move.tag} for move in self.moves}
        return {name: found.pop() for name, found in effects.items() if len(found) == 1}

    def _from(self, seat: int, number: int, state: Round, *, dealt: bool = False) -> Next:
        """Ask the first hand that has a choice, from this hand of this seat on."""
        while seat < len(state.seats):
            player = state.seats[seat]
            if player.out or number == len(player.hands):
                seat = seat + 1
                number = 0
                continue
            hand = player.hands[number]
            if not hand.marks or _takes_part(state, hand):
                if len(hand.cards) == 1 and "after_split" in hand.marks and not dealt:
                    return state.deal(seat, 1, 0, partial(self._from, seat, number, dealt=True), number)
                if options := state.variant.derived(self._offers).of(state, seat, number).options:
                    return Ask(seat, options, number)
                _note_bust(state, seat, number)
            number = number + 1
            dealt = False
        return DONE if state.live else END_ROUND

    def _finished(self, seat: int, number: int, state: Round) -> Next:
        _note_bust(state, seat, number)
        return self._from(seat, number + 1, state)

    def agrees(self, state: Round, zone: Zone) -> bool:
        # A hand that is still face down is not bust, and has a choice now or ended its turn as it was seen to.
        seat = zone.owner
        ask = state.waiting
        if seat is None or state.seats[seat].out or state.step is not self or not isinstance(ask, Ask):
            return True
        hands = state.seats[seat].hands
        if seat > ask.seat or (len(hands) > 1 and (seat, hands.index(zone)) != (ask.seat, ask.hand)):
            return True
        if state.variant.derived(Scorer).tally(zone.cards).bust:
            return seat != ask.seat and not state.variant.derived(is_searchable)
        options, moves = state.variant.derived(self._offers).of(state, seat, hands.index(zone))
        if seat == ask.seat or not state.variant.derived(is_searchable):
            return seat != ask.seat or bool(options)
        endings = {move.tag: move.effect for move in self.moves if move.effect.ends}
        events = state.history()[state.notes[_FIRST_EVENT] :]
        if ended := [event.kind for event in events if event.seat == seat and event.kind in endings]:
            return ended[0] in moves or not state.source.has_cards()
        if not _takes_part(state, zone):
            return True
        return not moves or sum(len(held.cards) for held in state.zones()) == len(state.variant.deck.cards)

    def offers(self, variant: Variant) -> tuple[ActionKind, ...]:
        # A one-card hand that may split again may stand, whatever the turn lists.
        names = [move.tag for move in self.moves]
        if variant.points:
            names.append("stand")
        sizes = tuple(dict.fromkeys(f"{times}x" for move in self._raises for times in _multiples(move)))
        kinds = {kind.name: kind._replace(choices=sizes if kind.takes == "amount" else ()) for kind in self.actions}
        return tuple(kinds[name] for name in dict.fromkeys(names))

    def sizes(self, state: Round, seat: int, option: Option) -> dict[str, Exact]:
        multiples = sorted({times for move in self._raises for times in _multiples(move)})
        return {f"{times}x": whole(times * first_wager(state, seat)) for times in multiples}

    @cached
    def _raises(self) -> list[Raise]:
        return [move for move in self.moves if isinstance(move, Raise)]

    def stake_names(self, variant: Variant) -> list[str]:
        return [move.stake for move in self._raises if move.stake]

    def ways_on(self, raised: bool) -> Sequence[Sequence[Way]]:
        stays = [Way(0, raised)]
        if self.raised not in (None, raised) or not self._raises:
            return [stays]
        moves = [move for move in self.moves if move.raised in (None, raised) and not move.effect.gives_up]
        ways = [(move, Way(move.times.low, True) if isinstance(move, Raise) else stays[0]) for move in moves]
        sure = [way for move, way in ways if move.asked.keys() <= {"raised"} and not move.effect.cost]
        # A raise with conditions may take the place of a later one that has none.
        free = [way for way in sure if not way.cost]
        positions = [[way, *free] for _, way in ways if way.cost]
        if sure:
            positions.append(sure)
        may_be_passed_over = bool(self.asked.keys() - {"raised"})
        if may_be_passed_over or not sure:
            positions.append(stays)
        return positions

    def follows(self, variant: Variant, earlier: Sequence[Step]) -> Step | None:
        since = earlier[max((at for at, step in enumerate(earlier) if step.tag == "settle"), default=0) :]
        hidden = variant.points or any(out.dealer > out.dealer_up for out in variant.dealt)
        return next((step for step in since if step.tag == "dealer"), None) if hidden else None

    def check(self, variant: Variant, before: Dealt, report: Report) -> None:
        if not before.most and report.was_sound(*DEALING) and report.sound("side-bet.*", "settle.*"):
            self._check_with_no_cards(variant, report)
        if self.moves and self._is_early(variant) and all(move.effect.gives_up for move in self.moves):
            report.warn(self, "a hand that may give up here has to; to let it play on, add `<check/>`")
        if (
            variant.has_target
            and self.deals_cards
            and not any(step.tag == "dealer" for step in variant.steps)
            and report.sound("play", "dealer")
            and self is next(turn for turn in variant.rules_of(Turn) if turn.deals_cards)
        ):
            report.warn(self, 'the dealer never draws; add `<dealer stands-on="17"/>` after the turn')
        for move in self.moves:
            move.check(report)

    def _check_with_no_cards(self, variant: Variant, report: Report) -> None:
        """Before the players' cards there may be a choice about the stakes, and no other."""
        will_get_cards = any(out.most for out in variant.dealt)
        is_about_stakes = not any(move.effect.needs_cards or move.tag == "stand" for move in self.moves)
        if not (will_get_cards and is_about_stakes):
            only = ", or allow only `<raise>`, `<check>`, `<fold>` and `<surrender>`" if will_get_cards else ""
            report.error(self, f'the players hold no cards here; put `<turn>` after a `<deal to="players">`{only}')
            return
        for rule in (self, *self.moves):
            for name, sight in rule.sights(Scoring(variant)).items():
                if sight.hand and report.sound("turn", rule.tag):
                    attribute = name.replace("_", "-")
                    cause = f"the players hold no cards here, so `{attribute}` is the same for every hand"
                    report.warn(rule, f"{cause}; to go by the dealer's card, write `dealer-up`", attribute)

    def check_choices(self, variant: Variant, report: Report) -> None:
        """Report a hand that could be left with nothing to do. The points and the cards must be sound."""
        if any(not move.asked and move.tag in _ALWAYS_OPEN for move in self.moves):
            return
        if not is_searchable(variant) or self is not variant.rules_of(Turn)[-1]:
            if all(move.asked for move in self.moves):
                advice = "to make sure that each has one, add `<check/>` or `<fold/>`"
                report.warn(self, f"every action has conditions, and a hand that meets none is passed over; {advice}")
            return
        search = HandSearch(variant)
        if stuck := search.stuck():
            hand, up, costly = stuck
            facts = f"`{' '.join(hand.cards)}`"
            if hand.after_split:
                facts += " after a split"
            if up:
                facts += f" against `{up}`"
            cause = f"can only {listed(costly)}, which it may not have the chips for" if costly else "has no action"
            report.error(self, f"a hand such as {facts} {cause}; allow it to `<hit>` or `<stand>`")
        elif search.unsure:
            report.warn(self, "there are too many hands to be sure that each has an action; one with none will stand")

    def rankings(self) -> list[str]:
        return rankings_read((self, *self.moves))

    def describe(self, variant: Variant) -> list[str]:
        only = f" This is only if {listed(self.clauses(variant), 'and')}." if self.asked else ""
        if not self._plays_on(variant):
            *others, final = (move.choice(variant) for move in self.moves)
            opening = f"If {listed(self.clauses(variant), 'and')}, the player" if self.asked else "Each player"
            if moment := self._moment(variant):
                opening = f"{moment}, {opening[0].lower()}{opening[1:]}"
            choices = f"chooses: {'; '.join(others)}; or {final}" if others else f"must {final}"
            return [" ".join([f"{opening} {choices}.", *self._early_remarks(variant)])]
        actions = listed(dict.fromkeys(move.tag for move in self.moves))
        if not variant.has_target:
            return [f"Each hand plays until it has no more to do. It may {actions}.{only}"]
        hand = "Each hand" if self._raises else "Each hand but a blackjack"
        return [f"{hand} plays until it stands, busts or reaches the target. It may {actions}.{only}"]

    def sections(self, variant: Variant) -> list[tuple[str, list[str]]]:
        turns = [turn for turn in variant.rules_of(Turn) if turn._plays_on(variant)]
        for number, turn in enumerate(turns, 1):
            if turn is self:
                heading = f"Actions {number}" if len(turns) > 1 else "Actions"
                return [(heading, [move.describe(variant) for move in self.moves])]
        return []

    @cached
    def deals_cards(self) -> bool:
        """Whether any of its moves takes a card from the shoe."""
        return any(move.effect.needs_cards for move in self.moves)

    def is_before_cards(self, variant: Variant) -> bool:
        """Whether the players hold no cards yet at this turn."""
        return any(step is self and not before.most for step, before in zip(variant.steps, variant.dealt, strict=False))

    def is_before_peek(self, variant: Variant) -> bool:
        """Whether the players hold cards at this turn, and the dealer has yet to look for a blackjack."""
        return not self.is_before_cards(variant) and any(step.tag == "peek" for step in self._later_steps(variant))

    def _later_steps(self, variant: Variant) -> Sequence[StepRule]:
        at = next((at for at, step in enumerate(variant.steps) if step is self), 0)
        return variant.steps[at + 1 :]

    def _is_early(self, variant: Variant) -> bool:
        """Whether, in a game with a target, it is one choice that is made before the hands are played."""
        is_followed = any(step.tag in ("peek", "turn") for step in self._later_steps(variant))
        return variant.has_target and not self.deals_cards and (is_followed or self.is_before_cards(variant))

    def _moment(self, variant: Variant) -> str:
        """When the turn comes, if that is unusually soon."""
        if self.is_before_cards(variant):
            return "Before getting any cards"
        return "Before the dealer checks for a blackjack" if self.is_before_peek(variant) else ""

    def _early_remarks(self, variant: Variant) -> list[str]:
        """Sentences on what the choices of an early turn mean for the rest of the round."""
        if not self._is_early(variant):
            return []
        remarks = []
        if any(move.tag == "check" for move in self.moves) and any(move.effect.gives_up for move in self.moves):
            remarks.append("To check is to play on.")
        if not self._raises and not self.is_before_cards(variant):
            remarks.append("A blackjack is not asked.")
        stakes = variant.derived(Stakes)
        matching = dict.fromkeys(move.tag for move in variant.rules_of(Move) if move.effect.cost)
        if matching and any(stakes.key(move.stake) == ADDED for move in self._raises):
            remarks.append(f"The raise joins the first wager, so a {listed(matching)} matches both.")
        return remarks

    def _plays_on(self, variant: Variant) -> bool:
        if not variant.points or self._is_early(variant):
            return False
        return any(move.tag not in ("raise", "check", "fold") for move in self.moves)


def _hand_in_play(state: Round) -> int:
    return state.waiting.hand if isinstance(state.waiting, Ask) else 0


def _takes_part(state: Round, hand: Zone) -> bool:
    marks = hand.marks
    if SURRENDERED in marks or SETTLED in marks or _BUST in marks or RESTING in marks:
        return False
    return _PASSED_OVER not in marks or marks[_PASSED_OVER] != (state.place, state.passes)


def _multiples(move: Raise) -> list[int]:
    """The sizes of a raise that a tree or a learner is offered: the lowest few, and the greatest."""
    low = int(move.times.low)
    high = int(move.times.high or move.times.low + _MOST_SIZES)
    if high <= low:
        return []
    return [*range(low + 1, min(high, low + _MOST_SIZES)), high]


def _changed(hand: Zone, effect: Effect) -> list[Zone]:
    """The hands that an effect leaves, with their stakes and marks."""
    hands = [hand]
    stake = main_stake(hand) if effect.splits or effect.stake != 1 else 0
    if effect.splits:
        hands = [Zone(hand.owner) for _ in hand.cards]
        hands[0].stakes = hand.stakes
        hands[0].stake = hand.stake
        for half, card in zip(hands, hand.cards, strict=True):
            half.add((card,))
            half.marks = {mark: hand.marks[mark] for mark in (ORIGIN, DISCARDS, "raised") if mark in hand.marks}
    for each in hands:
        for mark in effect.marks:
            each.marks = {**each.marks, mark: True}
        if stake and (more := effect.stake * stake - main_stake(each)):
            each.back(FREE if effect.free else ADDED, more)
    if effect.gives_up is not None:
        hand.marks = {**hand.marks, SURRENDERED: effect.gives_up} | ({FOLDED: True} if effect.gives_up == 1 else {})
    return hands


def _note_bust(state: Round, seat: int, number: int) -> None:
    hand = state.seats[seat].hands[number]
    if state.variant.derived(Scorer).tally(hand.cards).bust:
        state.show(hand)
        hand.marks = {**hand.marks, _BUST: True}
        state.log("bust", seat, hand=number)
