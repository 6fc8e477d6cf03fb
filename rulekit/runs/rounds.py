"""Playing a block of rounds through the engine, and adding up what they gave."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from rulekit.core.actions import Action, Option
from rulekit.core.events import Event
from rulekit.core.shoe import Shoe
from rulekit.core.stream import Stream
from rulekit.engine.carried_pot import parts_after
from rulekit.engine.carry_over import CarryOver
from rulekit.engine.game import Game, starting_stacks, state_of
from rulekit.engine.rotation import orbit
from rulekit.engine.view import View
from rulekit.errors import IllegalAction, RulekitError
from rulekit.rules.numbers import Exact, whole
from rulekit.rules.variant import Variant
from rulekit.runs.bets import bet_result, further_bets
from rulekit.runs.failures import failure_text
from rulekit.runs.plan import Block, Plan
from rulekit.runs.protocol import Bot, observer
from rulekit.runs.totals import Ratio, Totals
from rulekit.steps.wager import Wager

UNCONTESTED = "no showdown"
"""The outcome of a round that the last player in won."""

UNCLAIMED = "no hand qualified"
"""The outcome of a showdown at which every share was left empty."""

CARRIED = "pot carried"
"""The outcome of a round that nobody opened or stayed in, and whose pot went on to the next."""


class PlayedRound(NamedTuple):
    """A finished round of a run."""

    game: Game
    """The round."""
    seating: list[int]
    """The player of each seat."""
    results: list[Exact]
    """What each seat won. A player's part of a carried pot counts as theirs until somebody wins it."""


def play_block(plan: Plan, block: Block) -> Totals:
    """Play a block with bots of its own. Raises `RulekitError` if one of them fails or breaks the rules."""
    seeds = Stream(f"{plan.seed}/bots/{block.first}")
    bots = [player.bot(seeds.below(2**32)) for player in plan.players]
    scorekeeper = _Scorekeeper(plan.variant, len(plan.players))
    grouped = plan.grouped
    session = plan.session
    marks = set(plan.marks(block))
    for done, (plays, ends_a_group) in enumerate(play_deals(plan, block, bots), 1):
        for played in plays:
            scorekeeper.add(played)
        pot_goes_on = any(played.game.carried for played in plays)
        ends_a_session = done == block.deals or (session and done % session == 0)
        if ends_a_session or ((ends_a_group or not grouped) and not pot_goes_on):
            scorekeeper.close_group()
        if done in marks:
            scorekeeper.mark_the_curve()
    return scorekeeper.totals


def play_deals(plan: Plan, block: Block, bots: Sequence[Bot]) -> Iterator[tuple[list[PlayedRound], bool]]:
    """For each deal: its finished rounds, and whether it ends a shoe or an orbit."""
    variant = plan.variant
    seats = len(plan.players)
    carried = plan.carried
    seatings = orbit(variant, seats)
    stacks = starting_stacks(variant, seats)
    session = plan.session
    left_over: CarryOver | None = None
    # Each player's part of the carried pot. With duplicate deals, each seating has a pot of its own.
    pots: dict[int, list[Exact]] = {}
    for done, deal in enumerate(range(block.first, block.first + block.deals), 1):
        if session and deal % session == 0:
            left_over = None
            pots = {}
        # A full shoe has its own seed, so that its cards do not depend on how the earlier rounds were played.
        # A ready-made bot goes on from block to block, so it is told of the shuffle with which a later block starts.
        start = left_over or CarryOver(Shoe(variant.deck, Stream(f"{plan.seed}/cards/{deal}")), carried and deal > 0)
        plays = []
        for play in range(plan.plays):
            parts = pots.get(play)
            pot = whole(sum(parts)) if parts else 0
            if plan.duplicate:
                # Each player gets each seat's cards, and with them what that seat saw in earlier rounds.
                seating = [(seat + play) % seats for seat in range(seats)]
                remembering = list(range(seats))
                game = start._replace(shoe=start.shoe.copy()).deal(variant, stacks, remembering, pot=pot)
            else:
                seating = list(seatings[deal % plan.orbit])
                remembering = seating
                game = start.deal(variant, stacks, remembering, pot=pot)
            _play(game, plan, bots, seating, number=deal * plan.plays + play + 1)
            results = game.payoffs
            if pot or game.carried:
                before = parts or [0] * seats
                pots[play] = parts_after(game, before, seating)
                for seat, player in enumerate(seating):
                    results[seat] += pots[play][player] - before[player]
            plays.append(PlayedRound(game, seating, results))
        if carried:
            left_over = CarryOver.after(game, remembering)
            yield plays, left_over.shuffled
        else:
            yield plays, done % plan.orbit == 0


class _Scorekeeper:
    """Adds rounds to `totals` a group at a time. A group is the rounds that count as one observation for the errors."""

    def __init__(self, variant: Variant, seats: int) -> None:
        self.totals = Totals.empty(seats)
        self._for_pot = variant.for_pot
        self._bets = further_bets(variant)
        self._on_boards = {bet.label for bet in self._bets if isinstance(bet, Wager)}
        self._hands = (variant.rule_of(Wager) or Wager()).hands
        self._open_group()

    def add(self, played: PlayedRound) -> None:
        """Add a finished round to the open group."""
        self._rounds += 1
        game, seating, payoffs = played
        for player, payoff in zip(seating, payoffs, strict=True):
            self._nets[player] += payoff
        if self._for_pot:
            self.totals.outcomes.update([("win", hand) for hand in _winning_hands(game.events)])
        else:
            # The house has whatever the players lost, by any step.
            self._house -= sum(payoffs)
            self._add_against_the_dealer(game.events)

    def close_group(self) -> None:
        """Add the open group to the totals, and start another."""
        for player, net in zip(self.totals.players, self._nets, strict=True):
            player.add(net, self._rounds)
        self.totals.house.add(self._house, self._wagers)
        for name, (lost, staked) in self._further.items():
            self.totals.bets.setdefault(name, Ratio()).add(lost, staked)
        self.totals.rounds += self._rounds
        self._open_group()

    def mark_the_curve(self) -> None:
        """Note each player's running result, with the open group."""
        nets = tuple(player.top + net for player, net in zip(self.totals.players, self._nets, strict=True))
        self.totals.curve.append((self.totals.rounds + self._rounds, nets))

    def _open_group(self) -> None:
        self._rounds = 0
        self._nets: list[Exact] = [0] * len(self.totals.players)
        self._house: Exact = 0
        self._wagers: Exact = 0
        self._further: dict[str, tuple[Exact, Exact]] = {}

    def _add_against_the_dealer(self, events: Sequence[Event]) -> None:
        has_further_bets = False
        for event in events:
            if event.kind == "side-bet" or (event.kind == "wager" and event.name in self._on_boards):
                has_further_bets = True
            elif event.kind == "wager":
                self._wagers += (event.amount or 0) * self._hands
            elif event.kind == "settle" and event.name not in self._on_boards:
                self.totals.outcomes[event.result, event.text] += 1
        if has_further_bets:
            self._add_further_bets(events)

    def _add_further_bets(self, events: Sequence[Event]) -> None:
        """Each has an edge of its own, so what it won is no part of the first wager's result."""
        for bet in self._bets:
            net, staked = bet_result(bet, events)
            if staked:
                lost_before, staked_before = self._further.get(bet.label, (0, 0))
                self._further[bet.label] = lost_before - net, staked_before + staked
                self._house += net
                self.totals.rounds_with[bet.label] += 1


def _winning_hands(events: Sequence[Event]) -> set[str]:
    """The outcomes of a round for a pot."""
    hands = {_winning_hand(event) for event in events if event.kind == "win" and event.category}
    if hands:
        return hands
    kinds = {event.kind for event in events}
    if "carry" in kinds and not kinds & {"show", "win"}:
        return {CARRIED}
    return {UNCLAIMED if "show" in kinds else UNCONTESTED}


def _winning_hand(win: Event) -> str:
    """A win's category, after the name of any share. A share that one card decides goes by that card's rank."""
    if not win.name:
        return win.category
    return f"{win.name}: {win.text if len(win.cards) == 1 else win.category}"


def _play(game: Game, plan: Plan, bots: Sequence[Bot], seating: Sequence[int], number: int) -> None:
    """Have the bots play a round, which has this `number` in the run, and show them its end."""

    def blame(seat: int, fault: str) -> str:
        player = seating[seat]
        return f"in round {number:,} of seed {plan.seed}, player {player + 1} ({plan.players[player].name}) {fault}"

    def call(method: Callable[[View], object], seat: int) -> object:
        view = game.view(seat)
        try:
            return method(view)
        except (Exception, SystemExit) as error:
            raise RulekitError(blame(seat, f"failed: {failure_text(error)}")) from error

    while (seat := game.to_act) is not None:
        if plan.bets and state_of(game).place in plan.bets:
            # The first option of a bet is to make it, and with no amount that is the least.
            game.act(game.options[0])
            continue
        action = call(bots[seating[seat]].choose, seat)
        if not isinstance(action, Action | Option | str):
            raise IllegalAction(blame(seat, f"chose {action!r:.80}, which is not an Action such as Action('call')"))
        try:
            game.act(action)
        except IllegalAction as error:
            raise IllegalAction(blame(seat, f"chose {action!r:.80}: {error}")) from None
    for seat, player in enumerate(seating):
        if observe := observer(bots[player]):
            call(observe, seat)
