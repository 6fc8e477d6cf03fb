"""Sampled showdowns for games in which the hands bear on one another, or the way that a card faces matters."""

from collections.abc import Mapping, Sequence
from random import Random

from rulekit.bots.poker.deals import BLUFFING, Intent, Samples
from rulekit.bots.poker.keeping import without
from rulekit.bots.poker.passed import read_passes
from rulekit.bots.poker.playout import Outcome, Playout
from rulekit.bots.poker.reading import Opponent
from rulekit.bots.poker.spot import Spot
from rulekit.bots.poker.standing import Player, Standing
from rulekit.bots.poker.tactics import Tactics, with_cards
from rulekit.engine.view import known_state
from rulekit.rules.cards import Card
from rulekit.scoring.pots import share_winners, within_declarations
from rulekit.scoring.referee import Held
from rulekit.steps.declare import declarations

_MOVE_COST, _SEAT_COST, _PLAN_COST = 6.0, 14.0, 30.0
# A hand that has shed cards is the best of its own and so many more; a pick is worth two.
_MOST_SPARE, _CARDS_A_PICK = 8, 2


class TableSamples(Samples):
    """Deals every hand, plays the rest of the round for the whole table, and asks the referee."""

    budget = 450_000
    """Larger than a plain spot's, as wild cards spend much of it on filling the scoring tables."""
    long_budget = 1_500_000
    """About a second."""

    def __init__(self, spot: Spot, rng: Random) -> None:
        super().__init__(spot, rng)
        view = spot.view
        self._tactics = Tactics(view.variant, self._effort)
        self._standing = Standing(self._tactics, spot.unseen, rng, lambda: self._effort.spent > self.budget)
        self._playout = Playout(spot, self._tactics, self._standing, self._take)
        self._declared, self._passes = declarations(known_state(view)), read_passes(view)
        self._seen = {one.seat: spot.seen(one.seat) for one in spot.opponents}
        self._mine, self._common = spot.seen(spot.seat), spot.common
        self._on_table, self._most_held = view.boards, max(out.most for out in view.variant.dealt)
        self._unseen, self._dead = spot.unseen.copy(), spot.discards.copy()
        # A card that was passed, and has not been seen since, is in no other place than its taker could have put it.
        self._traced: dict[int, list[Card]] = {}
        for seat, cards in self._passes.untraced.items():
            for card in cards:
                if card in self._unseen:
                    self._traced.setdefault(seat, []).append(card)
                    if not self._unlimited:
                        self._unseen.remove(card)
        for seat in sorted(self._traced.keys() - self._seen.keys()):
            self._dead += self._traced.pop(seat)
        self._order = sorted(spot.opponents, key=lambda one: one.seat not in self._traced)
        level = view.seats[spot.seat].bet + spot.cost
        self._stacks = [float(max(0, seat.stack - max(0, level - seat.bet))) for seat in view.seats]
        self._stacks[spot.seat] -= float(spot.price)
        self._stake = float(spot.pot + spot.cost + spot.unpaid + spot.price) or 1.0

    def showdown(self, plans: Sequence[Intent], layerings: Sequence[Mapping[int, float]]) -> list[float]:
        """The part that each plan wins of each set of `Spot.layers`, plan by plan, in one deal that all share."""
        spot = self._spot
        self._pile, self._muck = self._unseen.copy(), self._dead.copy()
        self._tactics.forget()
        self._standing.next_deal()
        self._playout.next_deal()
        hands, traced = {spot.seat: self._mine}, self._traced.copy()
        for opponent in self._order:
            hands[opponent.seat] = self._holding(opponent, traced)
        showing = self._common.boards
        boards = {one.name: with_cards(showing[one.name], self._take(one.hidden)) for one in self._on_table}
        seats, counts = sorted(hands), sorted({count for layers in layerings for count in layers})
        results, self.prices = [], []
        for plan in plans:
            players = [Player(seat, hands[seat], self._stacks[seat], self._declared.get(seat, ())) for seat in seats]
            outcome = self._playout.play(players, boards, plan)
            parts = self._parts(outcome, counts)
            results += [sum([part * parts[count] for count, part in layers.items()]) for layers in layerings]
            # Prices are dead money, and so go to the main pot.
            self.prices.append((outcome.added * parts[counts[-1]] - outcome.paid) / self._stake)
            self._effort.spend(_PLAN_COST + _MOVE_COST * outcome.moves + _SEAT_COST * len(seats))
        return results

    def _parts(self, outcome: Outcome, counts: list[int]) -> dict[int, float]:
        """What the seat wins of a pot that the first so many opponents contest, for each of these counts."""
        spot, tactics, live = self._spot, self._tactics, {player.seat: player for player in outcome.players}
        parts = {count: float(not count) for count in counts}
        if spot.seat not in live:
            return parts
        declared = {seat: player.declared for seat, player in live.items() if player.declared}
        table: list[dict[int, int]] = [{} for _ in tactics.shares]
        for count, seat in enumerate([spot.seat, *(opponent.seat for opponent in spot.opponents)]):
            for share in tactics.shares if seat in live else ():
                contests = share in declared.get(seat, tactics.shares)
                table[share][seat] = tactics.strength(share, live[seat].hand, outcome.common) if contests else 0
            # Once the seat is beaten in all that it contests, the other hands need no judging.
            beaten = [max(one.values()) > one[spot.seat] for one in table]
            if not declared and any(beaten) and all(b or not s[spot.seat] for b, s in zip(beaten, table, strict=True)):
                break
            if count and count in parts:
                won = share_winners(within_declarations(table, declared)[0] if declared else table, list(table[0]))
                parts[count] = sum([1 / len(seats) for _, seats in won if spot.seat in seats]) / len(won)
        return parts

    def _holding(self, opponent: Opponent, traced: dict[int, list[Card]]) -> Held:
        """An opponent's hand now. Passed cards that it has not kept go to the muck, or in `traced` to its own taker."""
        seat, random, seen = opponent.seat, self._random, self._seen[opponent.seat]
        if not opponent.hidden:
            return seen
        shares = self._declared.get(seat) or self._tactics.shares
        share, honest = shares[int(random() * len(shares))], random() >= BLUFFING
        picks = opponent.picks + len(self._declared.get(seat, ()))
        if not (passed := traced.get(seat, [])) and not self._passes.shed[seat]:
            kept, picks = self._kept_in_draws(opponent, share, honest), picks if honest else 1
            seen = with_cards(seen, kept[len(opponent.up) :])
            return self._best_of(share, seen, len(opponent.up) + opponent.hidden - len(kept), int(picks + random()))
        spare = self._passes.shed[seat] + _CARDS_A_PICK * int(picks - 1 + random()) * honest
        down = self._sift(share, seen, opponent.hidden, min(spare, _MOST_SPARE), passed)
        rest = list(passed)
        for card in down:
            if card in rest:
                rest.remove(card)
        heir = self._passes.heirs.get(seat)
        if heir is None:
            self._muck += rest
        else:
            traced[heir] = traced.get(heir, []) + rest
        return with_cards(seen, down)

    def _best_of(self, share: int, seen: Held, count: int, picks: int) -> Held:
        """A hand with so many more down cards: the best of so many random sets."""
        if picks < 2 or not count:
            return with_cards(seen, self._take(count))
        tries = []
        for _ in range(picks):
            tries.append(self._take(count))
            self._put_back(tries[-1])
        best = max(tries, key=lambda cards: self._tactics.promise(share, with_cards(seen, cards), self._common))
        self._withdraw(best)
        return with_cards(seen, best)

    def _sift(self, share: int, seen: Held, count: int, spare: int, passed: list[Card]) -> list[Card]:
        """The down cards of a player who has kept the best so many of `spare` more, the passed cards among them."""
        fresh = self._take(max(0, count + spare - len(passed)))
        pool, up = fresh + passed, Held(tuple(seen.facing("up")))
        # They are sifted a few at a time, since a hand larger than any in the game is slow to judge.
        room = max(1, self._most_held - len(up.cards) - count)
        kept = pool[:count]
        for at in range(count, len(pool), room):
            hand = with_cards(up, kept + pool[at : at + room])
            order = self._tactics.order(share, hand, self._common, len(up.cards) + count)
            kept = without(order, up.cards)[:count]
        for card in kept:
            if card in fresh:
                fresh.remove(card)
        self._put_back(fresh)
        return kept


def sampler(spot: Spot, rng: Random) -> Samples:
    """The quickest sampler that knows all the rules that bear on a spot."""
    return (Samples if spot.plain else TableSamples)(spot, rng)
