"""The `<deal>` step."""

from collections.abc import Sequence
from functools import partial
from itertools import cycle, dropwhile, takewhile
from math import inf
from typing import TypeAlias

from rulekit.core.events import Event
from rulekit.core.next import DONE, Next, Take
from rulekit.core.state import Round
from rulekit.core.step import Step
from rulekit.core.zones import Zone
from rulekit.rules import limits
from rulekit.rules.base import attribute, children, rule_class
from rulekit.rules.cards import Card
from rulekit.rules.compiling import cached
from rulekit.rules.places import places_of
from rulekit.rules.report import Report
from rulekit.rules.steps import Dealt, StepRule
from rulekit.rules.values import keywords
from rulekit.rules.variant import Variant
from rulekit.rules.words import counted, listed
from rulekit.scoring.conditions import Compound, Facts, rankings_read
from rulekit.scoring.selections import Selecting
from rulekit.steps import all_in, looking, up_cards
from rulekit.steps.hands import ORIGIN, contest, dealer_facts, takes_cards
from rulekit.steps.named_deals import note_deal, words_of_deals
from rulekit.steps.places import BOARD, DEALER, UP_CARD, board_phrase, board_place
from rulekit.steps.registry import register
from rulekit.steps.second_run import PUT_OFF, may_run_twice

_Hands: TypeAlias = Sequence[tuple[int, int]]

_PICKING_CARDS = ("draw", "discard", "pass", "expose")


@rule_class
class When(Compound):
    """
    Limits a deal to the hands that meet these conditions.

    If a deal has several, a hand needs to meet only one. Only in a game against a dealer.
    """

    tag = "when"


def _short_line(event: Event) -> str:
    return "{who} goes without {text}, as the deck has run out" if event.name else "The deck has run short, so {text}"


@register
@rule_class
class Deal(Step):
    """
    Burns, then deals one card at a time from seat 0 round the table, the down cards first.

    When the deck runs out, discards and burns are shuffled back.
    """

    tag = "deal"
    lines = {"short": _short_line, **up_cards.LINES, **looking.LINES}
    to: str = attribute(keywords("recipient", "players", "dealer", "board"), "Who gets the cards.")
    burn: int = attribute("count", "How many cards are first put aside unseen.", 0)
    down: int = attribute("count", "How many cards each gets face down.", 0)
    up: int = attribute("count", "How many cards each gets face up.", 0)
    blind: int = attribute("count", "How many cards each player gets that nobody sees until that player looks.", 0)
    outward: int = attribute("count", "How many cards each player gets that only the other players see.", 0)
    board: str | None = attribute("label", "The name of the board, if the game has several.", None)
    replace: bool = attribute("flag", "Whether the hand's cards are discarded first.", False)
    if_short: str | None = attribute(
        keywords("shortage", "share"),
        "If too few undealt and burnt cards are left for every player, the cards go face up to the board instead.",
        None,
    )
    whens: tuple[When, ...] = children(When, ())
    """The cases in which a hand gets the cards."""

    @cached
    def board_name(self) -> str:
        """The name of the board that is dealt to."""
        return (self.board or BOARD).casefold()

    @cached
    def face_down(self) -> int:
        """How many cards each gets that do not lie face up: the down cards, then the blind, then the outward."""
        return self.down + self.blind + self.outward

    @cached
    def each(self) -> int:
        """How many cards each gets."""
        return self.face_down + self.up

    def applies(self, facts: Facts) -> bool:
        """Whether a hand gets the cards."""
        return not self.whens or any(when.is_met(facts) for when in self.whens)

    def begin(self, state: Round) -> Next:
        if state.variant.for_pot and all_in.has_come_to_all_in(state):
            if may_run_twice(state):
                state.notes[PUT_OFF] = state.at
                return state.go_to(len(state.steps) - 1)
            self.turn_up_hands(state)
        hands: _Hands | None = None
        if self.to != "players":
            if self.whens and not self.applies(self._table_facts(state)):
                return DONE
        elif self.if_short and self.each * len(state.live) > unfolded(state):
            text = f"{counted(self.each, 'card')} will lie face up on the board, for all to share"
            state.log("short", text=text)
            return self._shared.begin(state)
        elif self.whens or self.replace or state.only_for is not None or state.variant.derived(_picks_hands):
            hands = self._hands(state)
            if not hands:
                return DONE
        if self.replace:
            self._discard(state, hands)
        return Take(self.burn, ("burn",), partial(self._burnt, hands)) if self.burn else self._deal(hands, state)

    def turn_up_hands(self, state: Round) -> None:
        """Show the hands before these cards are dealt, as nobody has a choice left."""
        all_in.turn_up_hands(state)

    def resume(self, state: Round) -> Next:
        return up_cards.next_trigger(state)

    @cached
    def _shared(self) -> "Deal":
        return Deal(to="board", burn=self.burn, up=self.each)

    def _table_facts(self, state: Round) -> Facts:
        return dealer_facts(state) if self.to == DEALER else contest(state, self.board_name).facts

    def _hands(self, state: Round) -> _Hands:
        """The seat and the number of each hand that gets the cards."""
        every = ((seat, *hand) for seat in state.players() for hand in enumerate(state.seats[seat].hands))
        return [
            (seat, number)
            for seat, number, hand in every
            if takes_cards(state, seat, number) and (not self.whens or self.applies(contest(state, hand).facts))
        ]

    def _discard(self, state: Round, hands: _Hands | None) -> None:
        zones = [(state.seats[seat].hands[number], number) for seat, number in hands or ()]
        for zone, number in zones or [(state.zone(self._place), 0)]:
            if zone.owner is not None:
                state.look(zone.owner)
            if zone.cards:
                cards, down = zone.remove(zone.cards)
                state.discard(cards)
                state.log("discard", zone.owner, None, cards, down, number, self._board)
        if self.to == DEALER:
            state.notes.pop(UP_CARD, None)

    def _burnt(self, hands: _Hands | None, state: Round, cards: tuple[Card, ...]) -> Next:
        if cards:
            state.discard(cards)
            state.log("burn", cards=cards, down=len(cards))
        return self._deal(hands, state)

    def _deal(self, hands: _Hands | None, state: Round) -> Next:
        count = self.each
        if hands:
            return Take(count * len(hands), [seat for seat, _ in hands], partial(self._to_hands, hands))
        if self.to == "players":
            seats = state.players()
            return Take(count * len(seats), seats, self._to_players)
        return Take(count, (self._place,), self._to_table)

    @cached
    def _place(self) -> str:
        return board_place(self.board_name) if self.to == "board" else DEALER

    @cached
    def _board(self) -> str | None:
        return self.board_name if self.to == "board" else None

    def _to_players(self, state: Round, cards: tuple[Card, ...]) -> Next:
        seats = state.players()
        if self.blind or self.outward:
            return self._to_hands([(seat, 0) for seat in seats], state, cards)
        down = self.down
        for turn, seat in enumerate(seats):
            state.give(seat, cards[turn :: len(seats)], down)
        return self._dealt(state, seats, cards)

    def _give(self, state: Round, seat: int, cards: tuple[Card, ...], hand: int) -> None:
        down = self.down
        if self.face_down == down:
            state.give(seat, cards, down, hand)
            return
        state.give(seat, cards[:down], down)
        state.give_blind(seat, cards[down : down + self.blind])
        state.give_outward(seat, cards[down + self.blind : self.face_down])
        state.give(seat, cards[self.face_down :], 0)

    def _to_hands(self, hands: _Hands, state: Round, cards: tuple[Card, ...]) -> Next:
        for turn, (seat, number) in enumerate(hands):
            self._give(state, seat, cards[turn :: len(hands)], number)
            if self.name and turn < len(cards):
                self._note(state, seat, state.seats[seat].hands[number])
        return self._dealt(state, tuple([seat for seat, _ in hands]), cards)

    def _to_table(self, state: Round, cards: tuple[Card, ...]) -> Next:
        if cards:
            down = self.down and min(self.down, len(cards))
            zone = state.zone(self._place)
            zone.add(cards, down)
            state.log("deal", cards=cards, down=down, board=self._board)
            if self.to == DEALER and down < len(cards):
                state.notes.setdefault(UP_CARD, cards[down])
            if self.name and not state.variant.for_pot:
                self._note(state, self._place, zone)
        return self._dealt(state, (None,), cards)

    def _note(self, state: Round, to: str | int, zone: Zone) -> None:
        """Remember the cards that were just dealt, if some rule asks for them by this deal's name."""
        if word := state.variant.derived(words_of_deals).get(id(self)):
            note_deal(state, word, to, zone, zone.marks.get(ORIGIN, 0))

    def _dealt(self, state: Round, seats: tuple[int | None, ...], cards: tuple[Card, ...]) -> Next:
        """End a deal that has gone round these seats, with None for the dealer or a board."""
        count = self.each
        if len(cards) < count * len(seats):
            for turn, seat in enumerate(seats):
                if lacking := count - len(cards[turn :: len(seats)]):
                    state.log("short", seat, board=self._board, name="deal", text=counted(lacking, "card"))
        if not state.variant.watches_up_cards:
            return DONE
        up_cards.came_up(state, list(zip(cycle(seats), cards[self.face_down * len(seats) :])))
        return up_cards.after_the_deal(state)

    def deals_up(self, before: Dealt) -> int:
        return self.up if self.to == "players" else 0

    def flow(self, before: Dealt) -> Dealt:
        def most(held: int, count: int) -> int:
            if not self.replace:
                return held + count
            return max(held, count) if self.whens else count

        count = self.each
        if self.to == "players":
            fewest = count if self.replace else before.fewest + count
            fewest = min(fewest, before.fewest) if self.whens else fewest
            return before._replace(fewest=fewest, most=most(before.most, count), up=most(before.up, self.up))
        if self.to == DEALER:
            return before._replace(dealer=most(before.dealer, count), dealer_up=most(before.dealer_up, self.up))
        boards = dict(before.boards) | {self.board_name: most(before.on_board(self.board_name), count)}
        return before._replace(boards=tuple(boards.items()))

    def check(self, variant: Variant, before: Dealt, report: Report) -> None:
        if self.to == DEALER and variant.for_pot:
            report.error(self, "a game for a pot has no dealer; deal to `players` or `board`", "to")
        elif self.board and self.to != "board" and report.sound("deal.to"):
            report.error(self, '`board` names a board to deal to; write `to="board"`, or remove it', "board")
        elif self.to == "board" and not _uses_boards(variant) and report.sound("wager", "side-bet"):
            message = "in a game of points a board is no part of any hand, and no bet is `on` one"
            report.error(self, f"{message}; deal to `players` or `dealer`, back it with `on`, or name it in `of`", "to")
        if self.if_short and (self.to != "players" or self.replace or not variant.for_pot) and report.sound("deal"):
            report.error(self, "`if-short` is for more cards to the players of a game for a pot; remove it", "if-short")
        if self.whens and variant.for_pot:
            report.error(self.whens[0], "`<when>` is for games against a dealer; remove it")
        if self.blind or self.outward:
            self._check_unseen(variant, report)
        if self.burn > limits.DEALT:
            report.error(self, f"a step may burn at most {limits.DEALT} cards", "burn")
        elif not (self.each or self.burn or self.replace) and report.sound("deal"):
            report.warn(self, 'this deals no cards; add `down="1"` or `up="1"`')

    def _check_unseen(self, variant: Variant, report: Report) -> None:
        unseen = "blind" if self.blind else "outward"
        later = list(dropwhile(lambda step: step is not self, variant.steps))[1:]
        if not variant.for_pot:
            report.error(self, f"`{unseen}` is for games for a pot; deal these cards `down`", unseen)
        elif self.to != "players" and report.sound("deal.to"):
            report.error(self, f"`{unseen}` is for the players' cards; deal these `down` or `up`", unseen)
        elif self.outward and (picking := _picking_cards(variant, later)):
            message = f"players cannot give up cards that they may not see, as `<{picking.tag}>` would have them do"
            report.error(self, f"{message}; deal the outward cards after it", "outward")
        elif self.blind and not any(step.tag in ("bet", "brag") for step in later) and report.sound("play"):
            report.warn(self, "no betting follows, so nobody can play these cards blind; deal them `down`", "blind")

    def rankings(self) -> list[str]:
        return rankings_read(self.whens)

    def deed(self, variant: Variant) -> str:
        counts = {"face down": self.down, "blind": self.blind, "facing outward": self.outward, "face up": self.up}
        faces = " and ".join(f"{counted(count, 'card')} {way}" for way, count in counts.items() if count)
        gets = f"gets {faces or 'no cards'}"
        return f"{gets} in place of the old hand" if self.replace else gets

    def describe(self, variant: Variant) -> list[str]:
        each = "each hand" if any(getattr(step, "hands", 1) > 1 for step in variant.steps) else "each player"
        who = {"players": each, "dealer": "the dealer"}.get(self.to) or board_phrase(variant, self.board_name)
        burn = f"{counted(self.burn, 'card')} {'is' if self.burn == 1 else 'are'} burnt, then " if self.burn else ""
        text = f"{burn}{who} {self.deed(variant)}"
        cases = [listed(when.clauses(variant), "and") for when in self.whens if all(one.asked for one in self.whens)]
        text = text[0].upper() + text[1:]
        if len(cases) > 1:
            return [
                f"{text} in any of these {len(cases)} cases.",
                *(f"Case {at}: {case}." for at, case in enumerate(cases, 1)),
            ]
        sentences = [f"{text}, if {cases[0]}." if cases else f"{text}."]
        if self.blind:
            sentences.append("Nobody sees blind cards until their owner looks, which does not end that player's turn.")
        if self.outward:
            sentences.append("Every player sees an outward card but its owner.")
        if self.if_short:
            cards = "the card is" if self.each == 1 else "the cards are"
            shared = f"{cards} dealt face up to the board for all to share"
            sentences.append(f"If the deck cannot give that to everyone, {shared}.")
        return sentences


def unfolded(state: Round) -> int | float:
    """How many cards could be dealt without those that players have folded."""
    if not state.variant.deck.copies:
        return inf
    events = takewhile(lambda event: event.kind != "shuffle", reversed(state.history()))
    folded = sum(len(event.cards) for event in events if event.kind == "fold")
    return len(state.variant.deck.cards) - folded - sum(len(zone.cards) for zone in state.zones())


def _picking_cards(variant: Variant, later: Sequence[StepRule]) -> StepRule | None:
    """The first of some steps, or of the triggers that they can set off, at which a player gives up cards."""
    steps = list(later)
    if any(step.deals_up(variant.dealt[-1]) for step in variant.steps):
        steps += [step for trigger in variant.triggers for step in trigger.steps]
    for step in steps:
        if step.tag in _PICKING_CARDS or (isinstance(step, Deal) and step.replace and step.to == "players"):
            return step
    return None


def _picks_hands(variant: Variant) -> bool:
    """Whether a deal to the players may find a seat with several hands or a finished one, or must note each hand."""
    if not variant.for_pot and variant.derived(words_of_deals):
        return True
    if any(step.repeated() for step in variant.steps):
        return True
    later = dropwhile(lambda step: step.tag not in ("turn", "settle"), variant.steps)
    late = any(step.tag == "deal" for step in later)
    return late or any(getattr(step, "hands", 1) > 1 for step in variant.steps if step.tag == "wager")


def _uses_boards(variant: Variant) -> bool:
    if variant.for_pot or not variant.points or any(getattr(step, "on", None) for step in variant.steps):
        return True
    places = variant.derived(places_of)
    named = {place for rule in variant.rules_of(Selecting) for place in rule.selector.places()}
    # An unknown place may be a misspelt board, and is reported by itself.
    return any(word not in places or any(deal.to == "board" for deal in places[word].deals) for word in named)
