"""The rest of one sampled round, played for the whole table by rules of thumb, with no more betting."""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from rulekit.bots.poker.deals import Intent
from rulekit.bots.poker.keeping import without
from rulekit.bots.poker.spot import Spot
from rulekit.bots.poker.standing import Player, Standing
from rulekit.bots.poker.tactics import Tactics, parted, turned_up, with_cards
from rulekit.engine.view import known_state
from rulekit.rules.cards import Card
from rulekit.rules.steps import StepRule
from rulekit.scoring.referee import Common, Held
from rulekit.scoring.wilds import wild_for_all
from rulekit.steps.buy import Buy
from rulekit.steps.deal import Deal, unfolded
from rulekit.steps.declare import Declare
from rulekit.steps.discard import Discard
from rulekit.steps.draw import Draw
from rulekit.steps.expose import Expose
from rulekit.steps.passing import Pass
from rulekit.steps.pay_or_fold import PayOrFold
from rulekit.steps.places import BOARD
from rulekit.steps.pot import all_chips
from rulekit.steps.up_cards import DUE, UP_CARDS

_PLAYED = (Deal, Draw, Discard, Buy, Pass, Expose, Declare, PayOrFold)
_MOST_RUNS = 64
# A price that takes a smaller chance than this is paid without a look at the cards.
_CHEAP = 0.1
# How far a hand's standing now foretells the showdown. The rest of its chance is an even one.
_FORETOLD = 0.7
_NOTHING = Held((), ())


class Outcome(NamedTuple):
    """A sampled round as it reaches the showdown."""

    players: list[Player]
    """Those still in."""
    common: Common
    """The boards and the wild cards."""
    added: float
    """The prices that all have paid on the way."""
    paid: float
    """The seat's own part of those."""
    moves: int
    """A count of the work: how many times a player took a step."""


class Playout:
    """Plays sampled rounds on from one spot."""

    def __init__(self, spot: Spot, tactics: Tactics, standing: Standing, take: Callable[[int], list[Card]]) -> None:
        state = known_state(spot.view)
        self._spot, self._tactics, self._standing, self._fresh = spot, tactics, standing, take
        self._state, self._variant = state, state.variant
        self._later = [step for step in state.variant.steps[state.place + 1 :] if isinstance(step, _PLAYED)]
        self._last_draw = next((step for step in reversed(self._later) if isinstance(step, Draw)), None)
        self._triggers = {
            card: [at for at, trigger in enumerate(state.variant.triggers) if card.among(trigger.cards)]
            for card in (state.variant.deck.pack if state.variant.triggers else ())
        }
        self._start = float(all_chips(state) + spot.cost + spot.unpaid + spot.price), unfolded(state)
        self._supplies: dict[Hashable, list[Card]] = {}

    def next_deal(self) -> None:
        """Start a new deal. Within one, each seat and board gets the same cards whatever the plan, so luck cancels."""
        self._supplies.clear()

    def play(self, players: list[Player], boards: dict[str, Held], plan: Intent) -> Outcome:
        """Carry out a plan, and play on to the showdown. The players, who are in order of seat, are changed."""
        state = self._state
        self._live, self._boards = players, boards
        self._me = next(player for player in players if player.seat == self._spot.seat)
        (self._pot, self._room), self._paid, self._moves, self._street = self._start, 0.0, 0, -1
        self._used: dict[Hashable, int] = {}
        self._muck: list[Card] = []
        self._up: list[Card] = list(state.notes.get(UP_CARDS, ()))
        self._due: list[tuple[int, int]] = [(seat, number) for seat, _, number in state.notes.get(DUE, ())]
        self._runs = 0
        self._follow(plan)
        for step in state.steps[state.at + 1 :] if state.only_for is not None else ():
            self._run(step, [self._me])
        self._run_triggers()
        for street, later in enumerate(self._later):
            self._street = street
            self._run(later, self._live)
            self._run_triggers()
        return Outcome(self._live, self._common(shown=True), self._pot - self._start[0], self._paid, self._moves)

    def _follow(self, plan: Intent) -> None:
        """Finish the step in play, with the seat's own part in it as planned."""
        step, me = self._state.step, self._me
        if isinstance(step, Pass | Expose | Declare):
            # Those who have chosen already did so in secret, so every choice is made up afresh.
            self._in_secret(step, plan)
            return
        if isinstance(step, Draw | Discard):
            self._replace(me, without(me.hand.cards, plan.kept), isinstance(step, Draw))
        elif isinstance(step, Buy):
            me.hand = with_cards(me.hand, self._take(me.seat, plan.new))
        if self._state.only_for is None:
            self._run(step, [player for player in self._live if player.seat > me.seat])

    def _run(self, step: StepRule, players: Sequence[Player]) -> None:
        # Once the seat has folded or is alone, nothing more can matter to it.
        if len(self._live) < 2 or self._me not in self._live:
            return
        self._moves += len(players)
        if isinstance(step, Deal):
            self._deal(step, players)
        elif isinstance(step, Pass | Expose | Declare):
            self._in_secret(step, None)
        elif isinstance(step, Draw | Discard):
            for player in players:
                self._discard(step, player)
        elif isinstance(step, Buy):
            for player in players:
                if step.price <= min(player.stack, self._pot / 2):
                    self._charge(player, float(step.price))
                    player.hand = with_cards(player.hand, self._take(player.seat, 1))
        elif isinstance(step, PayOrFold):
            for player in players:
                self._pay_or_fold(step, player)

    def _run_triggers(self) -> None:
        while self._due and self._runs < _MOST_RUNS:
            (seat, number), self._runs = self._due.pop(0), self._runs + 1
            for step in self._variant.triggers[number].steps:
                if own := [player for player in self._live if player.seat == seat]:
                    self._run(step, own)

    def _deal(self, step: Deal, players: Sequence[Player]) -> None:
        down, count = step.down, step.down + step.up
        if step.to != "players":
            self._to_board(step.board_name, down, count)
        elif step.if_short and count * len(self._live) > self._room:
            self._to_board(BOARD, 0, count)
        else:
            dealt = [self._take(player.seat, count) for player in players]
            for player, cards in zip(players, dealt, strict=True):
                player.hand = with_cards(player.hand, cards[:down], cards[down:])
            for at in range(down, count) if self._variant.watches_up_cards else ():
                for player, cards in zip(players, dealt, strict=True):
                    self._came_up(player, cards[at : at + 1])

    def _to_board(self, name: str, down: int, count: int) -> None:
        cards = self._take(name, count)
        self._boards = {**self._boards, name: with_cards(self._boards.get(name, _NOTHING), cards[:down], cards[down:])}
        self._up += cards[down:]

    def _came_up(self, player: Player, cards: list[Card]) -> None:
        self._up += cards
        for card in cards if self._triggers else ():
            self._due += [(player.seat, number) for number in self._triggers[card]]

    def _discard(self, step: Draw | Discard, player: Player) -> None:
        common, held = self._common(), len(player.hand.cards)
        share = self._aim(step, player, common)
        if isinstance(step, Discard):
            count = min(step.count, held)
            cards = self._tactics.order(share, player.hand, common, held - count)
        else:
            cards, keep = self._tactics.draw(share, player.hand, common, self._last_draw in (step, None))
            count = max(step.min, (held - keep) * (step.price <= self._pot / 2))
            count = min(count, held, held if step.max is None else step.max)
            if step.price:
                count = min(count, int(player.stack // step.price))
                self._charge(player, float(step.price * count))
        self._replace(player, cards[held - count :], isinstance(step, Draw))

    def _replace(self, player: Player, cards: Sequence[Card], drawing: bool) -> None:
        hand, down, _ = parted(player.hand, cards)
        new = self._take(player.seat, len(cards) * drawing)
        player.hand = with_cards(hand, new[: len(down)], new[len(down) :])
        self._came_up(player, new[len(down) :])
        self._muck += cards
        self._room += len(cards)

    def _in_secret(self, step: Pass | Expose | Declare, plan: Intent | None) -> None:
        live, common, tactics = self._live, self._common(), self._tactics
        planned = {self._me.seat: plan} if plan else {}
        self._moves += len(live)
        if isinstance(step, Declare):
            for player in live:
                own = planned.get(player.seat)
                player.declared = own.shares if own else self._standing.declaration(id(step), player, live, common)
            return
        if isinstance(step, Expose):
            for player in live:
                own, share = planned.get(player.seat), self._aim(step, player, common) if tactics.by_facing else 0
                cards = own.shown if own else tactics.show(share, player.hand, common, step.count)
                player.hand = turned_up(player.hand, cards)
            return
        parts = []
        for player in live:
            keep = max(0, len(player.hand.cards) - step.count)
            if own := planned.get(player.seat):
                cards = without(player.hand.cards, own.kept)
            else:
                cards = tactics.order(self._aim(step, player, common), player.hand, common, keep)[keep:]
            parts.append(parted(player.hand, cards))
        seats = tuple([player.seat for player in live])
        for giver, (_, down, up) in zip(seats, parts, strict=True):
            at = seats.index(step.taker(seats, giver))
            live[at].hand = with_cards(parts[at][0], down, up)

    def _pay_or_fold(self, step: PayOrFold, player: Player) -> None:
        price = min(player.stack, self._pot if isinstance(step.price, str) else float(step.price))
        if not price or len(self._live) < 2:
            return
        needed = price / (self._pot + price)
        if needed > _CHEAP:
            chances = self._standing.chances((id(step), self._street), player, self._live, self._common())
            if _FORETOLD * sum(chances) / len(chances) + (1 - _FORETOLD) / len(self._live) < needed:
                self._live = [other for other in self._live if other is not player]
                self._muck += player.hand.cards
                return
        self._charge(player, price)

    def _charge(self, player: Player, price: float) -> None:
        player.stack -= price
        self._pot += price
        self._paid += price * (player is self._me)

    def _aim(self, step: StepRule, player: Player, common: Common) -> int:
        """The share that a player keeps cards for."""
        if player.declared or len(self._tactics.shares) == 1:
            return player.declared[0] if player.declared else 0
        chances = self._standing.chances((id(step), self._street), player, self._live, common)
        return chances.index(max(chances))

    def _common(self, shown: bool = False) -> Common:
        """What the players can see; or if all is `shown`, what the showdown has."""
        boards = self._boards
        if not shown and any(board.down for board in boards.values()):
            boards = {name: Held(tuple(board.facing("up"))) for name, board in boards.items()}
        if not self._variant.moving_wilds:
            return Common(boards)
        return Common(boards, wild_for_all(self._variant, self._up, {name: one.cards for name, one in boards.items()}))

    def _take(self, place: Hashable, count: int) -> list[Card]:
        supply, used = self._supplies.setdefault(place, []), self._used.get(place, 0)
        if used + count > len(supply):
            supply += self._fresh(used + count - len(supply))
        cards = supply[used : used + count]
        self._used[place] = used + len(cards)
        while len(cards) < count and self._muck:
            cards.append(self._muck.pop(0))
        self._room -= len(cards)
        return cards
