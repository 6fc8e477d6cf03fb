"""The `<bet>` step."""

from dataclasses import fields, replace
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise, takewhile
from typing import Any, Final, Self

from rulekit.core.actions import ActionKind, Option
from rulekit.core.next import DONE, END_ROUND, Ask, Next
from rulekit.core.state import Round
from rulekit.core.step import Step
from rulekit.core.zones import Seat, Zone
from rulekit.rules.base import Rule, attribute, rule_class
from rulekit.rules.betting import BetTerms
from rulekit.rules.cards import Card
from rulekit.rules.deck import PACK
from rulekit.rules.numbers import Exact, chips_text, number_text, whole
from rulekit.rules.report import Report
from rulekit.rules.steps import DEALING, Dealt, StepRule
from rulekit.rules.values import keywords
from rulekit.rules.variant import Variant
from rulekit.rules.words import counted, listed
from rulekit.scoring.betting import NO_BIDS, Bids, Limits, opener_by_cards
from rulekit.scoring.qualifiers import fault_in_qualifier, qualifier_text
from rulekit.scoring.shares import share_judges
from rulekit.steps.blinds import OPENER, POSTS, Blinds, posts_of
from rulekit.steps.carrying import UNOPENED
from rulekit.steps.chips import check_chips
from rulekit.steps.looking import LOOK, LOOK_KIND, deals_blind
from rulekit.steps.opening import fits_openings, has_openers, note_opening, opening_ranking
from rulekit.steps.pot import (
    BIDS,
    FIRST_TO_SHOW,
    IN_FRONT,
    all_chips,
    clockwise,
    collect_bets,
    fold,
    log_paid,
    raise_by_pot,
)
from rulekit.steps.registry import register
from rulekit.steps.up_cards import wild_ranks

_LIMITS: Final = "limits"
_TO_SPEAK: Final = "to speak"
_POT_PARTS = {"half-pot": Fraction(1, 2), "pot": Fraction(1)}
_OPENERS = {
    "lowest-card": "The lowest up card opens",
    "highest-card": "The highest up card opens",
    "best-hand": "The best hand showing opens",
}


@register
@rule_class
class Bet(BetTerms, Step):
    """A betting round. What it leaves out comes from the game's betting defaults."""

    tag = "bet"
    family = "pot"
    actions = (
        ActionKind("fold"),
        ActionKind("check", passive=True),
        ActionKind("call", passive=True),
        ActionKind("raise", "amount"),
        ActionKind("bring-in", passive=True),
        LOOK_KIND,
    )
    lines = {
        "fold": "{who} folds",
        "check": "{who} checks",
        "call": "{who} calls {amount}{note}",
        "bring-in": "{who} brings it in for {amount}{note}",
        "return": "{who} takes back {amount}, uncalled",
    }
    opens_with: tuple[str, ...] | None = attribute(
        "hand",
        "The weakest hand that may make the first bet. A player's own cards are judged, by the first share's ranking.",
        None,
    )
    unopened: str = attribute(
        keywords("unopened", "play-on", "carry"),
        "What happens if nobody bets: play goes on, or the round ends and the pot is carried to the next round.",
        "play-on",
    )

    def terms(self, variant: Variant, seats: int | None = None) -> Self:
        """
        The round with the game's defaults filled in. Its `limit`, `size` and `opener` are never None.

        Where the number of `seats` is given, a blind that none of them posts does not set the size.
        """
        blinds = [amount for step in variant.rules_of(Blinds) for amount in step.amounts[:seats]]
        terms: dict[str, Any] = {"limit": "no-limit", "size": max([variant.table.chip, *blinds]), "opener": "position"}
        for given in (variant.betting, self):
            for term in fields(BetTerms):
                if term.name != "name" and (value := getattr(given, term.name)) is not None:
                    terms[term.name] = value
        return replace(self, **terms)

    def follows_blinds(self, variant: Variant) -> bool:
        """Whether blinds open the round."""
        steps = [step for step in variant.steps if isinstance(step, Bet | Blinds)]
        return any(isinstance(before, Blinds) and step is self for before, step in pairwise(steps))

    def begin(self, state: Round) -> Next:
        state.notes.setdefault(BIDS, NO_BIDS)
        seats = len(state.seats)
        if POSTS in state.notes and posts_of(state).dead_small:
            seats += 1
        known: dict[tuple[int, int], Limits] = state.variant.derived(_limits_by_round)
        state.notes[_LIMITS] = known.get((id(self), seats)) or _limits(self, state.variant, seats)
        _lift_cap(state)
        to_speak = clockwise(state, self.opener_of(state, state.notes.pop(OPENER, 0)))
        state.notes[FIRST_TO_SHOW] = to_speak[0]
        return _ask(self, state, to_speak)

    def opener_of(self, state: Round, by_position: int) -> int:
        """The seat that speaks first, if it has chips."""
        terms = state.notes[_LIMITS].terms
        variant = state.variant
        if terms.opener == "position" or not (showing := self.showing(state)):
            return by_position
        judge = variant.derived(share_judges)[0].with_wild(wild_ranks(state))
        return opener_by_cards(terms, showing, judge.ranker, variant.deck)

    def showing(self, state: Round) -> dict[int, tuple[Card, ...]]:
        """The up cards of each seat that has some."""
        return {seat: cards for seat in state.live if (cards := state.hand(seat).facing(down=False))}

    def options(self, state: Round, seat: int) -> tuple[Option, ...]:
        bids: Bids = state.notes[BIDS]
        player = state.seats[seat]
        bet = player.stakes.get(IN_FRONT, 0)
        price = bids.price
        answerable = _can_answer(state, player, price)
        owed = price - bet if answerable else _owed_to_short_stacks(state, player, price)
        if owed is None:
            return ()
        limits: Limits = state.notes[_LIMITS]
        pot = all_chips(state) if limits.by_pot else 0
        acted_at = bids.acted[seat] if bids.acted else None
        may_raise = answerable and (acted_at is None or limits.reopens(bids, price - acted_at))
        if self.opens_with and not price:
            # One who cannot open is still asked, so that nobody can tell.
            may_raise = may_raise and has_openers(state, seat, self.opens_with)
        options = _offer(limits, bids, bet, player.stack, owed, pot, may_raise)
        return (*options, LOOK) if player.hands[0].is_blind else options

    def may_ask(self, state: Round) -> bool:
        return False

    def act(self, state: Round, seat: int, option: Option, value: Any) -> Next:
        name = option.name
        if name == "fold":
            fold(state, seat)
            if len(state.live) == 1:
                collect_bets(state)
                return END_ROUND
            _lift_cap(state)
        elif name == "check":
            state.log("check", seat)
        elif name == "raise":
            if self.opens_with and not state.notes[BIDS].price:
                note_opening(state, seat, self.opens_with)
            _raise(state, seat, value)
        elif name == "look":
            state.look(seat)
            return Ask(seat, self.options(state, seat))
        else:
            state.seats[seat].stake(IN_FRONT, option.cost or 0)
            log_paid(state, name, seat, option.cost or 0)
            if name == "bring-in":
                state.notes[BIDS] = Bids(state.notes[_LIMITS].terms.bring_in or 0)
        return _ask(self, state, state.notes[_TO_SPEAK])

    def offers(self, variant: Variant) -> tuple[ActionKind, ...]:
        terms = self.terms(variant)
        *offered, raising, bring_in, look = self.actions
        offered.append(raising._replace(choices=() if terms.limit == "fixed" else (*_POT_PARTS, "most")))
        if terms.bring_in:
            offered.append(bring_in)
        if deals_blind(variant):
            offered.append(look)
        return tuple(offered)

    def agrees(self, state: Round, zone: Zone) -> bool:
        return not self.opens_with or fits_openings(state, zone)

    def sizes(self, state: Round, seat: int, option: Option) -> dict[str, Exact]:
        parts = {name: raise_by_pot(state, seat, part, option.step or 1) for name, part in _POT_PARTS.items()}
        return parts | {"most": option.max or 0}

    def check(self, variant: Variant, before: Dealt, report: Report) -> None:
        if not report.was_sound("bet", "betting", "blinds", "table.chip"):
            return

        def giver(attribute: str) -> Rule:
            own, shared = (getattr(rule, attribute.replace("-", "_")) for rule in (self, variant.betting))
            return variant.betting if own is None and shared is not None else self

        terms = self.terms(variant)
        size = terms.size or 0
        for name, least in (("size", size), ("min-raise", terms.min_raise)):
            if least and terms.max_raise and least > terms.max_raise:
                message = f"`{name}` ({number_text(least)}) is above `max-raise` ({number_text(terms.max_raise)})"
                at = name if giver(name) is self and getattr(self, name.replace("-", "_")) else "max-raise"
                report.error(giver(at), f"{message}; lower the one or raise the other", at)
        if terms.bring_in and self.follows_blinds(variant):
            report.error(giver("bring-in"), "a round opens with blinds or with a bring-in; remove one", "bring-in")
        elif terms.bring_in and terms.bring_in >= size:
            message = f"`bring-in` must be below `size` ({number_text(size)}), to which the first raise completes it"
            report.error(giver("bring-in"), message, "bring-in")
        for name in ("size", "min-raise", "max-raise", "bring-in"):
            check_chips(variant, giver(name), name, [getattr(giver(name), name.replace("-", "_"))], report)
        if report.was_sound(*DEALING) and terms.opener != "position" and not before.up:
            message = f"no player has an up card for `{terms.opener}` at this bet, so it opens by position"
            report.warn(self, message, "opener")
        if self.opens_with or self.unopened == "carry":
            self._check_opening(variant, before, report)

    def _check_opening(self, variant: Variant, before: Dealt, report: Report) -> None:
        name = "opens-with" if self.opens_with else "unopened"
        if self.follows_blinds(variant) or self.terms(variant).bring_in:
            message = "blinds or a bring-in open this round, whatever the cards are"
            report.error(self, f"{message}; use an `<ante>` instead, or remove `{name}`", name)
        elif not self.opens_with or not report.was_sound(*DEALING, "ranking", "share", "variant.*", *PACK):
            return
        elif before.most <= sum([getattr(step, "outward", 0) for step in self._steps_before(variant)]):
            advice = 'put a `<deal to="players" down="5"/>` first'
            report.error(self, f"the players see no cards of their own to open with; {advice}", name)
        elif fault := fault_in_qualifier(variant, self.opens_with, opening_ranking(variant)):
            report.error(self, fault, name)

    def _steps_before(self, variant: Variant) -> list[StepRule]:
        return list(takewhile(lambda step: step is not self, variant.steps))

    def describe(self, variant: Variant) -> list[str]:
        sentences = [self.limits_sentence(variant), self.opener_sentence(variant), *self.opening_sentences(variant)]
        return [" ".join(sentences)]

    def opening_sentences(self, variant: Variant) -> list[str]:
        """What it takes to make the first bet, and what follows if nobody does, where the rules say."""
        sentences = []
        if self.opens_with:
            least = qualifier_text(variant, self.opens_with, opening_ranking(variant))
            sentences.append(f"The first bet takes {least} or better.")
        if self.unopened == "carry":
            sentences.append("If nobody bets, the round ends and the pot is carried to the next.")
        return sentences

    def limits_sentence(self, variant: Variant, *, with_size: bool = True) -> str:
        """How much may be bet, and how often. Without its size, it is for a place that shows that beside it."""
        terms = self.terms(variant)
        size = chips_text(terms.size or 0) if with_size else "as shown"
        if terms.limit == "fixed":
            parts = [f"Fixed-limit betting: bets and raises are {size}"]
        else:
            parts = [f"{(terms.limit or '').capitalize()} betting: the least bet is {size}"]
            if terms.min_raise:
                parts.append(f"the least raise is {chips_text(terms.min_raise)}")
            if terms.max_raise:
                parts.append(f"the greatest bet or raise is {chips_text(terms.max_raise)}")
        if terms.raises is not None:
            counting = " over the blind" if self.follows_blinds(variant) else ", an opening bet included"
            parts.append(f"the cap is {counted(terms.raises, 'raise')}{counting if terms.raises else ''}")
            if terms.cap_heads_up is False and terms.raises > 0:
                parts.append("two players have no cap")
        return f"{listed(parts, 'and')}."

    def opener_sentence(self, variant: Variant) -> str:
        """Who opens, and with what bring-in."""
        terms = self.terms(variant)
        leader = "last blind" if self.follows_blinds(variant) else "button"
        opener = _OPENERS.get(terms.opener or "") or f"The player left of the {leader} opens"
        if terms.opener == "best-hand" and terms.opener_ties == "suit":
            opener += ", by suit in a tie"
        if terms.bring_in:
            opener += f", with a bring-in of {chips_text(terms.bring_in)} or a full bet"
        return f"{opener}."


def _ask(bet: Bet, state: Round, seats: tuple[int, ...]) -> Next:
    """Ask the first of the seats still to speak that has something to decide."""
    while seats:
        seat = seats[0]
        seats = seats[1:]
        if state.seats[seat].stack and (options := bet.options(state, seat)):
            state.notes[_TO_SPEAK] = seats
            return Ask(seat, options)
    is_passed_out = bet.unopened == "carry" and _nobody_opened(state)
    collect_bets(state)
    if is_passed_out:
        state.notes[UNOPENED] = True
        return END_ROUND
    return DONE


def _nobody_opened(state: Round) -> bool:
    """Whether a betting round has had no bet, though there were players with the chips for one."""
    with_chips = [seat for seat in state.live if state.seats[seat].stack]
    return not state.notes[BIDS].price and len(with_chips) > 1


def _raise(state: Round, seat: int, amount: Exact) -> None:
    """Raise to an amount, after which everyone else is to speak again."""
    player = state.seats[seat]
    notes = state.notes
    limits: Limits = notes[_LIMITS]
    before: Bids = notes[BIDS]
    bids, full = limits.after_raise(before, amount)
    if not full:
        # Whoever is not still to speak has met the old price.
        acted = enumerate(before.acted or (None,) * len(state.seats))
        bids = bids._replace(acted=tuple([old if at in notes[_TO_SPEAK] else before.price for at, old in acted]))
    notes[BIDS] = bids
    notes[FIRST_TO_SHOW] = seat
    notes[_TO_SPEAK] = clockwise(state, seat)[1:]
    player.stake(IN_FRONT, amount - player.stakes.get(IN_FRONT, 0))
    name = ""
    if not before.price:
        name = "bet"
    elif before.short and full:
        name = "complete"
    log_paid(state, "raise", seat, amount, name)


def _limits_by_round(variant: Variant) -> dict[tuple[int, int], Limits]:
    """The limits of each betting round, by its `id` and the number of seats. A dead small blind counts as one."""
    most_blinds = max([len(step.amounts) for step in variant.rules_of(Blinds)], default=0)
    found = {}
    for bet in variant.rules_of(Bet):
        by_blinds = [_limits(bet, variant, posted) for posted in range(most_blinds + 1)]
        for seats in range(variant.seats[-1] + 2):
            found[id(bet), seats] = by_blinds[min(seats, most_blinds)]
    return found


def _limits(bet: Bet, variant: Variant, seats: int) -> Limits:
    return Limits(bet.terms(variant, seats), variant.table.chip)


def _lift_cap(state: Round) -> None:
    """Take the cap off a round that has come down to two players, if its terms say so and the cap is not reached."""
    if len(state.live) != 2:
        return
    limits: Limits = state.notes[_LIMITS]
    if limits.terms.cap_heads_up is False and not limits.capped(state.notes[BIDS]):
        state.notes[_LIMITS] = limits.uncapped


def _can_answer(state: Round, player: Seat, price: Exact) -> bool:
    """Whether an opponent could call a raise."""
    for other in state.seats:
        if other.out or other is player:
            continue
        # The stack alone nearly always settles it, which spares looking the bet up.
        if other.stack > price or other.stack + other.stakes.get(IN_FRONT, 0) > price:
            return True
    return False


def _owed_to_short_stacks(state: Round, player: Seat, price: Exact) -> Exact | None:
    """What a player must add when nobody can go beyond the price; None if there is nothing left to decide."""
    others = [other for other in state.seats if not other.out and other is not player]
    bet = player.stakes.get(IN_FRONT, 0)
    reach = max([other.stakes.get(IN_FRONT, 0) + other.stack for other in others])
    # Against all-in players alone, there is no more to match than they have put in.
    return None if bet >= reach else (price if any(other.stack for other in others) else reach) - bet


@lru_cache(maxsize=4096)
def _offer(
    limits: Limits, bids: Bids, bet: Exact, stack: Exact, owed: Exact, pot: Exact, may_raise: bool
) -> tuple[Option, ...]:
    """The options of a seat that has bet so much, has this stack, and owes this."""
    price = bids.price
    if owed:
        options = [Option("fold"), Option("call", cost=whole(min(owed, stack)))]
    elif limits.terms.bring_in and not price:
        price = limits.terms.bring_in
        options = [Option("bring-in", cost=min(price, stack))]
    else:
        options = [Option("check")]
    if may_raise and bet + stack > price and not limits.capped(bids):
        options.append(Option("raise", *limits.raise_range(bids, bet, stack, pot), limits.chip))
    return tuple(options)
